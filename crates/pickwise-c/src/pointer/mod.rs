//! Hover, press and release for one device.

mod report;
mod settings;

use std::mem::MaybeUninit;
use std::sync::RwLock;

use pickwise::pointer::{Pointer, Report};
pub use report::*;
pub use settings::*;

use crate::abi::{Fault, List, Out, Result, choose, create, destroy, exclusive, guard, init, load, read, shared};
use crate::{PwAim, PwBool, PwFilter, PwRule, PwScene, PwStatus, PwVec2, PwVec3, aim_of, rule_of, with_filter};

pub(crate) struct Device {
    pub pointer: Pointer,
    last: Report,
}

/// Turns one device's samples into hover, press and release. Times are seconds on any clock, and may repeat but not
/// run backwards. Wherever a function gives a `PwPointerReport`, that may be NULL.
pub struct PwPointer(RwLock<Device>);
handle!(PwPointer, Device, "pointer");

/// The body of a function that moves a pointer on. `step` leaves its report in `last`.
unsafe fn advance(
    pointer: *mut PwPointer,
    report: *mut PwPointerReport,
    step: &mut dyn FnMut(&mut Pointer, &mut Report) -> Result,
) -> PwStatus {
    guard(|| {
        let report = Out::optional("report", report)?;
        let Device { pointer, last } = &mut *exclusive(pointer)?;
        step(pointer, last)?;
        report.put(&*last)
    })
}

fn keep(report: pickwise::Result<Report>, last: &mut Report) -> Result {
    *last = report?;
    Ok(())
}

/// Makes a pointer for one kind of device.
#[unsafe(export_name = "pw_pointer_new_v2")]
pub unsafe extern "C" fn pw_pointer_new(
    preset: MaybeUninit<PwPointerPreset>,
    pointer: *mut *mut PwPointer,
) -> PwStatus {
    create(pointer, || {
        let pointer = Pointer::new(choose("preset", preset)?.into());
        Ok(Device { last: pointer.report(), pointer })
    })
}

/// Frees a pointer. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_free(pointer: *mut PwPointer) -> PwStatus {
    destroy(pointer)
}

/// Reads the settings, into a struct of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_settings(
    pointer: *const PwPointer,
    settings: *mut PwPointerSettings,
    size: usize,
) -> PwStatus {
    guard(|| init("settings", settings, size, shared(pointer)?.pointer.settings().into()))
}

/// Changes the settings, and keeps the rules, the hover, the press and the offset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_set_settings(
    pointer: *mut PwPointer,
    settings: *const PwPointerSettings,
) -> PwStatus {
    guard(|| {
        let pointer = &mut exclusive(pointer)?.pointer;
        let old = *pointer.settings();
        Ok(pointer.set_settings(load("settings", settings)?.over(old)?)?)
    })
}

/// Reads the rules for an aim by ray and by pixel, into structs of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_rules(
    pointer: *const PwPointer,
    ray_rule: *mut PwRule,
    pixel_rule: *mut PwRule,
    size: usize,
) -> PwStatus {
    guard(|| {
        let settings = *shared(pointer)?.pointer.settings();
        init("ray_rule", ray_rule, size, settings.ray_rule.into())?;
        init("pixel_rule", pixel_rule, size, settings.pixel_rule.into())
    })
}

/// Changes the rules. Either may be NULL to stay as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_set_rules(
    pointer: *mut PwPointer,
    ray_rule: *const PwRule,
    pixel_rule: *const PwRule,
) -> PwStatus {
    guard(|| {
        let pointer = &mut exclusive(pointer)?.pointer;
        let mut settings = *pointer.settings();
        settings.ray_rule = rule_of(ray_rule)?.unwrap_or(settings.ray_rule);
        settings.pixel_rule = rule_of(pixel_rule)?.unwrap_or(settings.pixel_rule);
        Ok(pointer.set_settings(settings)?)
    })
}

/// Takes a sample. The first, and one that comes a second or more after the last, hovers at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_aim(
    pointer: *mut PwPointer,
    scene: *const PwScene,
    time: f64,
    aim: *const PwAim,
    filter: *const PwFilter,
    report: *mut PwPointerReport,
) -> PwStatus {
    advance(pointer, report, &mut |pointer, last| {
        let (scene, mut room) = (shared(scene)?, None);
        let aim = aim_of(aim, &mut room)?;
        with_filter(filter, &mut |filter| keep(pointer.aim(&scene, time, aim, filter), last))
    })
}

/// Says that there is no sample at `time`. The hover and the press outlive that by the `grace` setting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_lose(
    pointer: *mut PwPointer,
    scene: *const PwScene,
    time: f64,
    report: *mut PwPointerReport,
) -> PwStatus {
    advance(pointer, report, &mut |pointer, last| keep(pointer.lose(&*shared(scene)?, time), last))
}

/// Presses what is hovered, or what was hovered before the press jerked the aim. The answer is in `picked`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_press(
    pointer: *mut PwPointer,
    scene: *const PwScene,
    time: f64,
    report: *mut PwPointerReport,
) -> PwStatus {
    advance(pointer, report, &mut |pointer, last| keep(pointer.press(&*shared(scene)?, time), last))
}

/// Lets go. `picked` is what was pressed, wherever the aim is now, unless that press was cancelled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_release(
    pointer: *mut PwPointer,
    scene: *const PwScene,
    time: f64,
    report: *mut PwPointerReport,
) -> PwStatus {
    advance(pointer, report, &mut |pointer, last| keep(pointer.release(&*shared(scene)?, time), last))
}

/// Hovers the next candidate, for things in line, and the best again after the last. It holds until the aim moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_step(
    pointer: *mut PwPointer,
    scene: *const PwScene,
    filter: *const PwFilter,
    report: *mut PwPointerReport,
) -> PwStatus {
    advance(pointer, report, &mut |pointer, last| {
        let scene = shared(scene)?;
        with_filter(filter, &mut |filter| keep(pointer.step(&scene, filter), last))
    })
}

/// Ends the press and the hover at once, as when a window loses focus. The clock may then start afresh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_cancel(pointer: *mut PwPointer, report: *mut PwPointerReport) -> PwStatus {
    advance(pointer, report, &mut |pointer, last| keep(Ok(pointer.cancel()), last))
}

/// Lists the events of the last call that gave a report, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_events(
    pointer: *const PwPointer,
    events: *mut PwPointerEvent,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| List::new("events", events, capacity, count)?.fill(shared(pointer)?.last.events()))
}

/// Fills `points`, up to 65,536, with a laser that leaves along the device's own ray and bends to end on the hover.
/// With no hover, it is not `found` and they are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_curve(
    pointer: *const PwPointer,
    points: *mut PwVec3,
    point_count: usize,
    found: *mut PwBool,
) -> PwStatus {
    guard(|| {
        if point_count > 1 << 16 {
            return Err(Fault::invalid("point_count", &format!("must be at most 65,536, not {point_count}")));
        }
        let (points, mut curve) = (List::exact("points", points, point_count)?, vec![[0.0; 3]; point_count]);
        let hovers = shared(pointer)?.last.curve(&mut curve);
        Out::new("found", found)?.put(hovers)?;
        if hovers { points.fill(curve) } else { Ok(()) }
    })
}

/// Says which thing the last press was meant for. The offset is learned from these calls alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_confirm(pointer: *mut PwPointer, scene: *const PwScene, id: u64) -> PwStatus {
    guard(|| Ok(exclusive(pointer)?.pointer.confirm(&*shared(scene)?, id)?))
}

/// The learned correction that is added to the aim, in degrees right and up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_offset(pointer: *const PwPointer, offset: *mut PwVec2) -> PwStatus {
    guard(|| Out::new("offset", offset)?.put(shared(pointer)?.pointer.offset()))
}

/// Restores a stored offset. Zero starts the learning afresh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_set_offset(pointer: *mut PwPointer, offset: *const PwVec2) -> PwStatus {
    guard(|| Ok(exclusive(pointer)?.pointer.set_offset(read("offset", offset)?)?))
}
