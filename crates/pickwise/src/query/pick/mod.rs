//! Picks: which thing a ray or a pixel was meant for.

mod collector;
mod explain;
pub(super) mod narrow_phase;
mod particles;
pub(super) mod rules;
mod search;

pub use explain::{Candidate, Explanation, Outcome};
pub use particles::Particles;
pub use rules::{Angle, Measure, Offset, RayCast, Rule, Screen, Surface};
pub use search::Search;
