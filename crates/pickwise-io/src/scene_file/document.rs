//! The top level of a scene file.

use pickwise::Scene;
use serde::Deserialize;

use super::{Assembly, CloudFields, MeshFields, OccluderFields, TargetFields};
use crate::json::{Document, Given, Object, Parsed, each};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SceneFields {
    up: Given<[f64; 3]>,
    targets: Vec<Object<TargetFields>>,
    clouds: Vec<Object<CloudFields>>,
    meshes: Vec<Object<MeshFields>>,
    occluders: Vec<Object<OccluderFields>>,
}

impl Assembly<'_> {
    pub fn scene(&mut self, document: Document<'_>) -> Parsed<Scene> {
        let (fields, mut scene) = (document.read::<SceneFields>(&[])?, Scene::new());
        if let Some(up) = fields.up.0 {
            scene.set_up(up)?;
        }
        each("targets", fields.targets, |target| self.add_target(&mut scene, target))?;
        each("clouds", fields.clouds, |cloud| self.add_cloud(&mut scene, cloud))?;
        each("meshes", fields.meshes, |mesh| self.add_mesh(&mut scene, mesh))?;
        each("occluders", fields.occluders, |occluder| self.add_occluder(&mut scene, occluder))?;
        Ok(scene)
    }
}
