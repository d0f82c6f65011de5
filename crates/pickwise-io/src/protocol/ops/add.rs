//! `add`: one more thing in the scene.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::ReadOptions;
use crate::json::{Object, Parsed, apart, missing, within};
use crate::protocol::answer::Done;
use crate::protocol::state::State;
use crate::scene_file::{Assembly, CloudFields, MeshFields, OccluderFields, TargetFields};
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Add {
    target: Option<Object<TargetFields>>,
    cloud: Option<Object<CloudFields>>,
    mesh: Option<Object<MeshFields>>,
    occluder: Option<Object<OccluderFields>>,
}

impl Op for Add {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        apart!(self.target: cloud, mesh, occluder);
        apart!(self.cloud: mesh, occluder);
        apart!(self.mesh: occluder);
        let (scene, mut assembly) = (&mut state.scene, Assembly::new(&state.folders, ReadOptions::default()));
        match self {
            Self { target: Some(target), .. } => within("target", assembly.add_target(scene, target.0)),
            Self { cloud: Some(cloud), .. } => within("cloud", assembly.add_cloud(scene, cloud.0)),
            Self { mesh: Some(mesh), .. } => within("mesh", assembly.add_mesh(scene, mesh.0)),
            Self { occluder: Some(occluder), .. } => within("occluder", assembly.add_occluder(scene, occluder.0)),
            _ => Err(missing("target", &["cloud", "mesh", "occluder"])),
        }?;
        stopwatch.add(assembly.building.total());
        state.build_time += assembly.building.total();
        Ok(Done {})
    }
}
