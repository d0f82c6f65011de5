//! The zones and the order of a lap, to draw for a designer.

use pickwise::targeting::{Chart, Stop};

use super::{PwFrame, PwTargeter, PwTargetingCandidate, with_frame};
use crate::abi::{List, Result, guard, shared};
use crate::{PwBool, PwScene, PwStatus, PwVec2, PwVec3};

/// A target's place in a lap.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwStop {
    /// The target.
    pub candidate: PwTargetingCandidate,
    /// The position of its zone.
    pub zone: u32,
    /// Its tier.
    pub tier: i32,
}

/// A corner of a zone's outline: on screen, or on the floor of the world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PwZoneCorner {
    /// A corner of the zone's closed polygon in device pixels.
    pub pixel: PwVec2,
    /// A corner of a volume's closed outline in the world, level with the player.
    pub floor: PwVec3,
    /// The position of the zone.
    pub zone: u32,
    /// Whether `pixel` is given.
    pub has_pixel: PwBool,
    /// Whether `floor` is given.
    pub has_floor: PwBool,
}

unsafe fn with_chart(
    targeter: *const PwTargeter,
    scene: *const PwScene,
    frame: *const PwFrame,
    list: &dyn Fn(Chart) -> Result,
) -> PwStatus {
    guard(|| with_frame(frame, &mut |frame| list(shared(targeter)?.chart(&*shared(scene)?, frame)?)))
}

/// Lists the order of a fresh lap, best first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_chart_order(
    targeter: *const PwTargeter,
    scene: *const PwScene,
    frame: *const PwFrame,
    stops: *mut PwStop,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    with_chart(targeter, scene, frame, &|chart| {
        let convert =
            |stop: &Stop| PwStop { candidate: (&stop.candidate).into(), zone: stop.zone as u32, tier: stop.tier };
        List::new("stops", stops, capacity, count)?.fill(chart.order.iter().map(convert))
    })
}

/// Lists the outlines of the tab zones, zone by zone: first its corners on screen, then any on the floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_chart_zones(
    targeter: *const PwTargeter,
    scene: *const PwScene,
    frame: *const PwFrame,
    corners: *mut PwZoneCorner,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    with_chart(targeter, scene, frame, &|chart| {
        let all = chart.zones.iter().zip(0..).flat_map(|(patch, zone)| {
            let blank = PwZoneCorner { zone, ..PwZoneCorner::default() };
            let pixels = patch.pixels.iter().map(move |&at| PwZoneCorner { pixel: at.into(), has_pixel: 1, ..blank });
            pixels.chain(patch.floor.iter().map(move |&at| PwZoneCorner { floor: at.into(), has_floor: 1, ..blank }))
        });
        List::new("corners", corners, capacity, count)?.fill(all)
    })
}
