//! Where to draw the marks of a target.

use pickwise::targeting::Indicator;

use super::PwTargeter;
use crate::abi::{Out, guard, shared};
use crate::{PwBool, PwCamera, PwScene, PwStatus, PwVec2, PwVec3, camera_of, flagged};

/// A mark at the screen's edge that points the way to a target.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PwEdge {
    /// Where to draw it, in device pixels.
    pub pixel: PwVec2,
    /// Which way it points, x right and y down, with a length of one.
    pub dir: PwVec2,
}

/// The marks of a target, around the upright box that holds all of its enabled parts.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwIndicator {
    /// The owner.
    pub id: u64,
    /// The centre of the ring, at the foot of the box.
    pub ring: PwVec3,
    /// The ring's radius, which is 0 for a bare point.
    pub radius: f64,
    /// The tip of an arrow that floats above the box and points down at it.
    pub arrow: PwVec3,
    /// The scene's up axis, at right angles to the ring.
    pub up: PwVec3,
    /// For a target that is off screen, its mark at the screen's edge.
    pub edge: PwEdge,
    /// Whether `edge` is given.
    pub has_edge: PwBool,
}

impl From<Indicator> for PwIndicator {
    fn from(Indicator { id, ring, radius, arrow, up, edge, .. }: Indicator) -> Self {
        let (has_edge, edge) = flagged(edge.map(|edge| PwEdge { pixel: edge.pixel.into(), dir: edge.dir.into() }));
        Self { id, ring: ring.into(), radius, arrow: arrow.into(), up: up.into(), edge, has_edge }
    }
}

/// The marks of any owner, such as the target. They are not `found`, and not written, if it is gone from the scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_indicator(
    targeter: *const PwTargeter,
    scene: *const PwScene,
    camera: *const PwCamera,
    id: u64,
    indicator: *mut PwIndicator,
    found: *mut PwBool,
) -> PwStatus {
    guard(|| {
        let indicator = Out::new("indicator", indicator)?;
        let marks = shared(targeter)?.indicator_for(&*shared(scene)?, &camera_of(camera)?, id);
        Out::new("found", found)?.put(marks.is_some())?;
        marks.map_or(Ok(()), |marks| indicator.put(marks))
    })
}
