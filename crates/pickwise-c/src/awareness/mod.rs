//! Meters that fill while an observer sees an owner.

mod meter;
mod settings;

use std::sync::RwLock;

pub use meter::*;
use pickwise::awareness::{Awareness, Event};
pub use settings::*;

use crate::abi::{List, Out, create, destroy, exclusive, guard, init, load, read, shared};
use crate::{PwBool, PwFilter, PwObserver, PwScene, PwStatus, PwVec3, PwVision, observers_of, visions_of, with_filter};

pub(crate) struct Watch {
    pub meters: Awareness,
    events: Vec<Event>,
}

/// The meters of any number of observers, each for every owner that it has seen lately.
pub struct PwAwareness(RwLock<Watch>);
handle!(PwAwareness, Watch, "awareness");

/// Starts with the default settings, and nobody aware of anything.
#[unsafe(export_name = "pw_awareness_new_v2")]
pub unsafe extern "C" fn pw_awareness_new(awareness: *mut *mut PwAwareness) -> PwStatus {
    create(awareness, || Ok(Watch { meters: Awareness::new(), events: Vec::new() }))
}

/// Frees the meters. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_free(awareness: *mut PwAwareness) -> PwStatus {
    destroy(awareness)
}

/// Reads the settings, into a struct of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_settings(
    awareness: *const PwAwareness,
    settings: *mut PwAwarenessSettings,
    size: usize,
) -> PwStatus {
    guard(|| init("settings", settings, size, shared(awareness)?.meters.settings().into()))
}

/// Changes the settings and keeps the meters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_set_settings(
    awareness: *mut PwAwareness,
    settings: *const PwAwarenessSettings,
) -> PwStatus {
    guard(|| {
        let meters = &mut exclusive(awareness)?.meters;
        let old = *meters.settings();
        Ok(meters.set_settings(load("settings", settings)?.over(old)?)?)
    })
}

/// Scales how fast an owner fills every meter: less than 1 in the dark, 0 for unseen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_set_factor(awareness: *mut PwAwareness, owner: u64, factor: f64) -> PwStatus {
    guard(|| Ok(exclusive(awareness)?.meters.set_factor(owner, factor)?))
}

/// Gives one observer a factor for an owner in place of the owner's own. NULL takes it away again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_set_pair_factor(
    awareness: *mut PwAwareness,
    observer: u64,
    owner: u64,
    factor: *const f64,
) -> PwStatus {
    guard(|| {
        let factor = if factor.is_null() { None } else { Some(read("factor", factor)?) };
        Ok(exclusive(awareness)?.meters.set_pair_factor(observer, owner, factor)?)
    })
}

/// Raises a meter to at least `level`, from 0 to 1, as for a noise, a wound or a shout from another guard. `at` becomes
/// the last known position. The next update changes the stage and has the events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_alert(
    awareness: *mut PwAwareness,
    observer: u64,
    owner: u64,
    at: *const PwVec3,
    level: f64,
) -> PwStatus {
    guard(|| Ok(exclusive(awareness)?.meters.alert(observer, owner, read("at", at)?, level)?))
}

/// Moves the meters on to `time`, and looks again. Each observer needs an `id` of its own. One that is left out sees
/// nothing, and its meters drain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_update(
    awareness: *mut PwAwareness,
    scene: *const PwScene,
    time: f64,
    observers: *const PwObserver,
    observer_count: usize,
    visions: *const PwVision,
    vision_count: usize,
    filter: *const PwFilter,
) -> PwStatus {
    guard(|| {
        let Watch { meters, events } = &mut *exclusive(awareness)?;
        let (scene, visions) = (shared(scene)?, visions_of(visions, vision_count)?);
        let observers = observers_of(observers, observer_count, &visions)?;
        with_filter(filter, &mut |filter| Ok(meters.update(&scene, time, &observers, filter, events)?))
    })
}

/// Lists the events of the last update, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_events(
    awareness: *const PwAwareness,
    events: *mut PwAwarenessEvent,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| List::new("events", events, capacity, count)?.fill(&shared(awareness)?.events))
}

/// One observer's meter for one owner. It is not `found`, and not written, when it is empty and the owner unseen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_meter(
    awareness: *const PwAwareness,
    observer: u64,
    owner: u64,
    meter: *mut PwMeter,
    found: *mut PwBool,
) -> PwStatus {
    guard(|| {
        let (meter, value) = (Out::new("meter", meter)?, shared(awareness)?.meters.meter(observer, owner));
        Out::new("found", found)?.put(value.is_some())?;
        value.map_or(Ok(()), |value| meter.put(value))
    })
}

/// Lists every meter, by observer and then by owner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_meters(
    awareness: *const PwAwareness,
    meters: *mut PwMeter,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| List::new("meters", meters, capacity, count)?.fill(shared(awareness)?.meters.meters()))
}

/// Drops an observer's meters and factors at once, without events: for a guard who is knocked out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_forget_observer(awareness: *mut PwAwareness, observer: u64) -> PwStatus {
    guard(|| exclusive(awareness).map(|mut watch| watch.meters.forget_observer(observer)))
}

/// Drops every meter and factor for an owner at once, without events: for a player who respawns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_forget_owner(awareness: *mut PwAwareness, owner: u64) -> PwStatus {
    guard(|| exclusive(awareness).map(|mut watch| watch.meters.forget_owner(owner)))
}
