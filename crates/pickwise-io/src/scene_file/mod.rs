//! Whole scenes: from a scene file, from one cloud or mesh, or from many as tiles.

/// Copies the attributes that are given from the fields of an entry to a target, a cloud or a mesh.
macro_rules! set_attributes {
    ($fields:expr => $thing:ident) => {
        $fields.weight.update(&mut $thing.weight);
        $fields.enabled.update(&mut $thing.enabled);
        $fields.hides.update(&mut $thing.hides);
        $thing.layers = $fields.layers.or($thing.layers);
        $thing.owner = $fields.owner.or($thing.owner);
        $thing.overlay = $fields.overlay.or($thing.overlay);
    };
}

mod assembly;
mod cloud;
mod document;
mod mesh;
mod occluder;
mod open;
mod target;
mod transform;

pub(crate) use assembly::Assembly;
pub use assembly::{LoadedScene, ScenePart};
pub(crate) use cloud::CloudFields;
pub(crate) use mesh::MeshFields;
pub(crate) use occluder::OccluderFields;
pub use open::{is_scene_file, load_scene, load_tiles};
pub(crate) use target::TargetFields;
