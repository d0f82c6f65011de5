//! The bounds of a query: what a rule says of its candidates, and the vector tests that cull boxes and points by it.

mod cull_planes;
mod culler;
mod envelope;
mod gap_basis;
mod tube;

pub(super) use cull_planes::CullPlanes;
pub(crate) use cull_planes::MOST_PLANES;
pub(super) use culler::HUGE;
pub(crate) use culler::{Culler, Cutoff};
pub(crate) use envelope::{Envelope, IsHidden, Limits, LowerBound, Reach};
pub(super) use tube::Tube;
