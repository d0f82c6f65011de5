//! `set`: changes the fields that it names. Which fields there are depends on what has the id.

use pickwise::{Error, ErrorKind};
use serde::Deserialize;

use crate::json::{Document, Given, Id, Parsed, apart, missing};
use crate::protocol::answer::{Answer, Done};
use crate::protocol::state::State;
use crate::scene_file::{CloudFields, MeshFields, OccluderFields, TargetFields};
use crate::stopwatch::Stopwatch;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Subject {
    id: Given<Id>,
    occluder: Given<Id>,
}

pub fn answer(State { scene, .. }: &mut State, query: Document<'_>, stopwatch: &Stopwatch) -> Parsed<Answer> {
    let subject: Subject = query.read(&[])?;
    apart!(subject.id: occluder);
    if let Some(Id(id)) = subject.occluder.0 {
        let fields: OccluderFields = query.read(&["op", "occluder"])?;
        let changed = fields.over(scene.occluder(id).ok_or(Error::from(ErrorKind::UnknownOccluder(id)))?.clone())?;
        stopwatch.time(|| scene.set_occluder(id, changed))?;
        return Answer::new(&Done {});
    }
    let Id(id) = subject.id.0.ok_or_else(|| missing("id", &["occluder"]))?;
    if let Some(cloud) = scene.cloud(id) {
        let changed = query.read::<CloudFields>(&["op"])?.over(cloud.clone())?;
        stopwatch.time(|| scene.set_cloud(id, changed))?;
    } else if let Some(mesh) = scene.mesh(id) {
        let (fields, mesh): (MeshFields, _) = (query.read(&["op"])?, mesh.clone());
        stopwatch.time(|| -> Parsed<()> { Ok(scene.set_mesh(id, fields.over(mesh)?)?) })?;
    } else {
        let fields: TargetFields = query.read(&["op"])?;
        let changed = fields.over(scene.target(id).ok_or(Error::from(ErrorKind::UnknownId(id)))?)?;
        stopwatch.time(|| scene.set(id, changed))?;
    }
    Answer::new(&Done {})
}
