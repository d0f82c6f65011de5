//! The one answer to "is this hidden": casts among occluders, and the points of a shape that are cast at.

mod casts;
mod nearest;
mod samples;
mod visibility;

pub(crate) use casts::Blockers;
pub use casts::CastHit;
pub(crate) use samples::{MOST_SAMPLES, Samples};
pub use visibility::Sightline;
pub(crate) use visibility::{Eye, Visibility};
