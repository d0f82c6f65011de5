//! Picks: which thing a ray or a pixel was meant for.

mod collector;
mod explain;
mod meshes;
pub(super) mod narrow_phase;
mod outcome;
mod particles;
pub(super) mod rules;
mod search;
mod visible;

pub use explain::{Candidate, Explanation};
pub(super) use meshes::mesh_hit;
pub use outcome::Outcome;
pub use particles::Particles;
pub use rules::{Angle, IntoRule, Measure, Offset, RayCast, Rule, Screen, Surface, Visible};
pub use search::Search;
