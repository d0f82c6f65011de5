//! Where to shoot at a moving target.

use pickwise::assist::{Shot, lead};

use crate::abi::{List, guard, read};
use crate::{PwStatus, PwVec3};

/// One way to hit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwShot {
    /// The unit direction to fire in.
    pub dir: PwVec3,
    /// Seconds until the shot meets the target.
    pub time: f64,
}

impl From<&Shot> for PwShot {
    fn from(&Shot { dir, time, .. }: &Shot) -> Self {
        Self { dir: dir.into(), time }
    }
}

/// Lists each direction in which a shot of this speed meets a target that keeps its velocity, soonest first. There are
/// at most four, and none if it cannot. `velocity` and `gravity` may be NULL for zero.
#[unsafe(export_name = "pw_lead_v2")]
pub unsafe extern "C" fn pw_lead(
    from: *const PwVec3,
    speed: f64,
    at: *const PwVec3,
    velocity: *const PwVec3,
    gravity: *const PwVec3,
    shots: *mut PwShot,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        let or_zero =
            |name, vector: *const PwVec3| if vector.is_null() { Ok(PwVec3::default()) } else { read(name, vector) };
        let (velocity, gravity) = (or_zero("velocity", velocity)?, or_zero("gravity", gravity)?);
        let found = lead(read("from", from)?, speed, read("at", at)?, velocity, gravity)?;
        List::new("shots", shots, capacity, count)?.fill(found.iter())
    })
}
