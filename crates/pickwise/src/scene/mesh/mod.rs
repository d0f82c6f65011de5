//! Triangle meshes.

mod data;

pub use data::Mesh;
