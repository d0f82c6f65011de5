//! Triangle meshes.

mod data;
mod instance;

pub use data::Mesh;
pub(crate) use instance::Instance;
