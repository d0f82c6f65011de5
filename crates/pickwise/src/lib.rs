//! What the user meant to pick, and who can see what.
//!
//! Put [`Mesh`]es, [`Target`]s and [`Cloud`]s into a [`Scene`] under your own ids, and ask it:
//!
//! | for | start at |
//! |---|---|
//! | the thing that a ray or a pixel was meant for | [`Scene::pick`], with a [`Rule`] |
//! | the corner or the edge under the pointer | [`Scene::snap`] |
//! | all that a lasso holds | [`Scene::select`] |
//! | the points nearest to a place | [`Scene::near`] |
//! | hover and clicks from a hand that trembles | [`pointer`](mod@pointer) |
//! | tab targeting and lock-on | [`targeting`] |
//! | aim assist for a gamepad, and leading a target | [`assist`] |
//! | walls, cones of vision, and guards who notice | [`sight`] and [`awareness`] |
//!
//! Positions are `f64` in any unit, angles are in degrees and times in seconds. Every answer is the one that scoring
//! every candidate would give. Bad input gets an [`Error`] that names it, and changes nothing.

#[macro_use]
mod platform;
#[macro_use]
pub mod settings;

pub mod assist;
pub mod awareness;
mod bvh;
mod check;
mod error;
mod geometry;
#[cfg(feature = "json")]
pub mod json;
pub mod pointer;
mod query;
mod scene;
pub mod sight;
pub mod targeting;

pub use bvh::Work;
pub use error::{Error, ErrorKind, Result};
pub use geometry::{Aim, Camera, Depth, Footprint, Polygon, Pose, Ray, Shape, Sides, Transform};
pub use platform::{simd, threads};
pub use query::pick::{
    Angle, Candidate, Explanation, IntoRule, Measure, Offset, Outcome, Particles, RayCast, Rule, Screen, Search,
    Surface, Visible,
};
pub use query::select::{Select, Selected};
pub use query::snap::{Snap, SnapKind, Snapped};
pub use query::{Filter, Hit, Near, Neighbour, Neighbourhoods};
#[doc(hidden)]
pub use scene::MeshTransfer;
pub use scene::{
    Batch, Cloud, CloudBuilder, CloudOptions, IndexWriter, LargeCloudBuilder, Mesh, PlacedCloud, PlacedMesh, Points,
    SavedIndex, Scene, Target,
};
