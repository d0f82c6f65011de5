//! The one answer to "is this hidden": casts among occluders, the points of a shape that are cast at, and the shadows
//! that spare most casts.

mod casts;
mod cross_section;
mod depth_buffer;
mod eye;
mod nearest;
mod samples;
mod scans;
mod shadow;
mod things;
mod trail;
mod transmission;
mod viewpoint;
mod visibility;

pub(crate) use casts::Blockers;
pub use casts::CastHit;
pub(crate) use depth_buffer::DepthBuffer;
pub(crate) use eye::Eye;
pub(crate) use samples::MOST_SAMPLES;
pub(crate) use scans::Scans;
pub(crate) use shadow::Shadow;
pub(crate) use things::{Drawn, Hiding, Subject};
#[cfg(test)]
pub(crate) use trail::ScanTrail;
pub(crate) use viewpoint::{Blocker, Cover, Hider, Occlusion};
pub use visibility::Sightline;
pub(crate) use visibility::Visibility;
