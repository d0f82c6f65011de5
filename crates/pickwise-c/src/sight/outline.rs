//! The polygon of what an observer can see.

use pickwise::sight::Outline;

use super::{PwObserver, PwVision, observer_of};
use crate::abi::{List, guard, init, load, shared};
use crate::{PwFilter, PwScene, PwStatus, PwVec3, with_filter};

/// How the outline of a field of view is traced.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwOutline {
    /// Set by `pw_outline_init`.
    pub struct_size: u32,
    /// The most degrees between two rays, from 0.01 to 45.
    pub step: f64,
    /// How far the outline may stray from a corner or a wall, as a share of the range, from 1e-6 to 1.
    pub tolerance: f64,
    /// How far below the eye the corners are put once the walls have cut them: the eye's height, for the floor.
    pub drop: f64,
}
settings!(PwOutline = Outline: step, tolerance, drop);

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_outline_init(outline: *mut PwOutline, size: usize) -> PwStatus {
    guard(|| init("outline", outline, size, PwOutline::default()))
}

/// Lists the corners of what an observer can see at the height of its eye. A fan of triangles from the eye fills
/// them. Of the filter, only `blockers` and `line_of_sight` apply. `outline` may be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_outline(
    scene: *const PwScene,
    observer: *const PwObserver,
    vision: *const PwVision,
    filter: *const PwFilter,
    outline: *const PwOutline,
    corners: *mut PwVec3,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        let (scene, mut room) = (shared(scene)?, None);
        let observer = observer_of(observer, vision, &mut room)?;
        let outline =
            if outline.is_null() { Outline::default() } else { load("outline", outline)?.over(Outline::default())? };
        with_filter(filter, &mut |filter| {
            let (list, mut found) = (List::new("corners", corners, capacity, count)?, Vec::new());
            scene.outline(&observer, filter, &outline, &mut found)?;
            list.fill(found)
        })
    })
}
