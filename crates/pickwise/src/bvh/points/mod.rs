//! The implicit BVH: eight boxes a node and 32 points a leaf, with no pointers. Clouds use it as it is, and the dynamic
//! BVH refits it.

mod build;
mod grown;
mod leaf;
mod nearest;
mod nodes;
mod packed;
mod rank;
mod traversal;

pub(crate) use build::{Arranging, Columns, arrange};
pub(crate) use grown::GrownRay;
pub(crate) use leaf::{Leaf, Survivors};
pub(crate) use nearest::{Ball, NearestFirst};
pub(crate) use nodes::{ImplicitBvh, NodeBounds};
pub(crate) use packed::Packed;
pub(crate) use traversal::{Prune, Traversal};
