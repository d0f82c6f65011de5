//! Triangle meshes: their shared data, their place in a scene, and their edges.

mod data;
mod edges;
mod instance;
mod placed;
mod room;
mod store;
mod stored;
mod summary;

pub use data::{Mesh, MeshTransfer};
pub(crate) use edges::{Edge, Edges, is_straight};
pub(crate) use instance::Instance;
pub(super) use instance::shared_bytes;
pub use placed::PlacedMesh;
pub(super) use store::Meshes;
pub(crate) use stored::{InWorld, MeshInstance};
pub(crate) use summary::SAMPLES;
