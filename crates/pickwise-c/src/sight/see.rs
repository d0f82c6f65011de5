//! Whom observers see.

use pickwise::sight::Seen;

use super::{PwObserver, PwVision, observers_of, visions_of};
use crate::abi::{List, guard, shared};
use crate::{PwBool, PwFilter, PwScene, PwStatus, PwVec3, flagged, with_filter};

/// An owner that an observer sees.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwSeen {
    /// The owner, which for a target without one is the target's id.
    pub id: u64,
    /// The id of the owner's target that shows most.
    pub part: u64,
    /// The centre of that target.
    pub at: PwVec3,
    /// From the eye to that centre.
    pub distance: f64,
    /// A point of that target which is in view and not hidden, such as the head above a wall: where to aim.
    pub glimpse: PwVec3,
    /// An estimate of the share of the owner that shows, above 0 and up to 1. Only the shape test measures it.
    pub exposure: f64,
    /// The observer's position in the list of observers.
    pub observer: u32,
    /// The position of the weightiest cone that holds `glimpse`, unless only the near radius does.
    pub cone: u32,
    /// Whether `cone` is given.
    pub has_cone: PwBool,
}

impl From<Seen> for PwSeen {
    fn from(seen: Seen) -> Self {
        let Seen { id, part, distance, exposure, .. } = seen;
        let (at, glimpse, observer) = (seen.at.into(), seen.glimpse.into(), seen.observer as u32);
        let (has_cone, cone) = flagged(seen.cone.map(|cone| cone as u32));
        Self { id, part, at, distance, glimpse, exposure, observer, cone, has_cone }
    }
}

/// Lists the owners of targets that each observer sees, by observer and then by id. The filter's `blockers` are added
/// to the vision's. Many observers use every core, unless the filter has a `line_of_sight`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_see(
    scene: *const PwScene,
    observers: *const PwObserver,
    observer_count: usize,
    visions: *const PwVision,
    vision_count: usize,
    filter: *const PwFilter,
    seen: *mut PwSeen,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        let (scene, visions) = (shared(scene)?, visions_of(visions, vision_count)?);
        let observers = observers_of(observers, observer_count, &visions)?;
        let observers: Vec<_> = observers.into_iter().map(|(_, observer)| observer).collect();
        with_filter(filter, &mut |filter| {
            let (list, mut found) = (List::new("seen", seen, capacity, count)?, Vec::new());
            match observers.as_slice() {
                [observer] => scene.see(observer, filter, &mut found)?,
                observers => scene.see_many(observers, filter, &mut found)?,
            }
            list.fill(found)
        })
    })
}
