//! Questions to a scene: picks, selections and casts, with the filter and the occlusion that they share.

mod broad_phase;
mod cast;
mod filter;
mod hit;
mod near;
pub(crate) mod occlusion;
pub(crate) mod pick;
pub(crate) mod select;
mod skip;
#[cfg(test)]
mod tests;

pub(crate) use broad_phase::{BroadPhase, Copies, Thing, Visitor, Volume};
pub use filter::Filter;
pub use hit::Hit;
pub use near::{Near, Neighbour, Neighbourhoods};
pub(crate) use skip::SkipSets;
