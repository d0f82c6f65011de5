//! Questions to a scene: picks, snaps, selections and casts, with the filter and the occlusion that they share.

mod broad_phase;
mod cast;
mod filter;
mod hit;
mod near;
pub(crate) mod occlusion;
pub(crate) mod pick;
mod places;
pub(crate) mod select;
mod skip;
pub(crate) mod snap;
#[cfg(test)]
mod tests;

pub(crate) use broad_phase::{BroadPhase, Copies, Hides, Thing, Visitor, Volume};
pub use filter::Filter;
pub use hit::Hit;
pub use near::{Near, Neighbour, Neighbourhoods};
pub(crate) use skip::SkipSets;
