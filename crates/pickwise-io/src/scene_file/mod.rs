//! Whole scenes: from a scene file, from one cloud or mesh, or from many as tiles.

mod assembly;
mod cloud;
mod document;
mod occluder;
mod open;
mod target;
mod transform;

pub(crate) use assembly::Assembly;
pub use assembly::{LoadedScene, ScenePart};
pub(crate) use cloud::CloudFields;
pub(crate) use occluder::OccluderFields;
pub use open::{is_scene_file, load_scene, load_tiles};
pub(crate) use target::TargetFields;
