//! The bounding volume hierarchies, and the bounds that let a traversal skip most of them.
//!
//! | BVH | holds | follows change by |
//! |---|---|---|
//! | [`ImplicitBvh`] | a cloud's points | never changing |
//! | [`DynamicBvh`] | targets, and clouds as wholes | refitting an implicit BVH, and building it again now and then |
//! | [`mesh::MeshBvh`] | a mesh's triangles, or its edges | a refit into a new one |
//! | [`instances::InstanceBvh`] | placed meshes | local inserts and removals |

mod dynamic;
pub(crate) mod instances;
mod lanes;
mod local_space;
pub(crate) mod mesh;
mod outliers;
mod points;
mod query;
pub(crate) mod view;

pub(crate) use dynamic::{Centres, DynamicBvh, Entries, Entry};
pub(crate) use lanes::{LEAF, LeafTags, Row, set_bits, transposed, vectors};
pub(crate) use local_space::{LocalSpace, SLACK};
pub(crate) use outliers::{Spread, sample_of};
pub(crate) use points::{
    Arranging, Ball, Columns, GrownRay, ImplicitBvh, Leaf, NearestFirst, NodeBounds, Packed, Prune, Survivors,
    Traversal, arrange,
};
pub(crate) use query::{Culler, Cutoff, Envelope, IsHidden, Limits, LowerBound, MOST_PLANES, Reach};

/// How much of the index a search looked at. Tests watch this in place of a clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Nodes opened, of eight boxes each.
    pub nodes: u64,
    /// Leaves tested, of 32 points or targets each.
    pub leaves: u64,
    /// Candidates scored exactly.
    pub scored: u64,
    /// Sight lines cast, to find out what is hidden.
    pub casts: u64,
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.leaves += other.leaves;
        self.scored += other.scored;
        self.casts += other.casts;
    }
}
