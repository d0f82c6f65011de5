//! An occluder in JSON.

use pickwise::Scene;
use pickwise::sight::{Mesh, Occluder};
use serde::Deserialize;

use super::mesh::from_triangles;
use super::transform::{Placement, Scale};
use super::{Assembly, ScenePart};
use crate::json::{Fault, Given, Id, Parsed, Whole, apart, missing};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OccluderFields {
    id: Given<Id>,
    file: Given<String>,
    triangles: Given<Vec<[f64; 9]>>,
    at: Given<[f64; 3]>,
    rotation: Given<[f64; 4]>,
    scale: Given<Scale>,
    transform: Given<[f64; 16]>,
    layers: Given<Whole<u32>>,
    enabled: Given<bool>,
    body_of: Given<Option<Id>>,
    transmission: Given<f64>,
    sight_only: Given<bool>,
}

impl Assembly<'_> {
    pub fn add_occluder(&mut self, scene: &mut Scene, mut fields: OccluderFields) -> Parsed<()> {
        let Id(id) = fields.id.required("id")?;
        apart!(fields.file: triangles);
        let mesh = match (fields.file.0.take(), fields.triangles.0.take()) {
            (Some(name), _) => self.mesh_from_file(id, &name)?,
            (_, Some(triangles)) => self.building.time(|| from_triangles(&triangles))?,
            _ => return Err(missing("file", &["triangles"])),
        };
        let occluder = fields.over(Occluder::new(mesh))?;
        Ok(self.building.time(|| scene.insert_occluder(id, occluder))?)
    }

    fn mesh_from_file(&mut self, id: u64, name: &str) -> Parsed<Mesh> {
        let content = self.named(name, None, false)?;
        self.parts.push(ScenePart { occluder: Some(id), ..content.part });
        content.mesh.ok_or_else(|| Fault::of("file", format!("names {name:?}, which holds no triangles")))
    }
}

impl OccluderFields {
    /// The occluder with the fields that are given, and the rest as it was.
    pub fn over(&self, mut occluder: Occluder) -> Parsed<Occluder> {
        if self.file.is_some() || self.triangles.is_some() {
            return Err(Fault::sentence("`file` and `triangles` cannot be set; add a new occluder"));
        }
        let Self { at, rotation, scale, transform, .. } = *self;
        occluder.transform = Placement { at, rotation, scale, transform }.over(occluder.transform)?;
        self.enabled.update(&mut occluder.enabled);
        occluder.layers = self.layers.or(occluder.layers);
        occluder.body_of = self.body_of.or(occluder.body_of);
        self.transmission.update(&mut occluder.transmission);
        self.sight_only.update(&mut occluder.sight_only);
        Ok(occluder)
    }
}
