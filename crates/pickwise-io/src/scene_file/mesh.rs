//! A mesh in JSON, or each part of a file as a mesh.

use glam::DMat4;
use pickwise::{Mesh, PlacedMesh, Scene, Sides, Transform};
use serde::Deserialize;

use super::transform::{Placement, Scale};
use super::{Assembly, ScenePart};
use crate::Part;
use crate::json::{Fault, Given, Id, Parsed, Whole, apart, missing, required};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MeshFields {
    id: Given<Id>,
    file: Given<String>,
    parts: Given<bool>,
    triangles: Given<Vec<[f64; 9]>>,
    vertices: Given<Vec<[f64; 3]>>,
    indices: Given<Vec<[Whole<u32>; 3]>>,
    name: Given<Option<String>>,
    sides: Given<Sides>,
    at: Given<[f64; 3]>,
    rotation: Given<[f64; 4]>,
    scale: Given<Scale>,
    transform: Given<[f64; 16]>,
    weight: Given<f64>,
    layers: Given<Whole<u32>>,
    owner: Given<Option<Id>>,
    enabled: Given<bool>,
    hides: Given<bool>,
    overlay: Given<Whole<u32>>,
}

impl Assembly<'_> {
    pub fn add_mesh(&mut self, scene: &mut Scene, mut fields: MeshFields) -> Parsed<()> {
        let Id(first) = fields.id.required("id")?;
        apart!(fields.file: triangles, vertices, indices);
        let has_parts = fields.parts.0.take() == Some(true);
        let Some(name) = fields.file.0.take() else {
            let mesh = self.building.time(|| fields.geometry(None))?;
            let mesh = mesh.ok_or_else(|| missing("file", &["triangles", "vertices"]))?;
            if has_parts {
                return Err(Fault::of("parts", "needs a `file`"));
            }
            return Ok(scene.insert_mesh(first, fields.attributes_over(fields.placed(mesh.into())?))?);
        };
        let content = self.named(&name, None, has_parts)?;
        let whole =
            content.mesh.ok_or_else(|| Fault::of("file", format!("names {name:?}, which holds no triangles")))?;
        let whole = fields.placed(whole.into())?;
        let meshes = match has_parts {
            true => content.parts.iter().map(|part| fields.part(part, &whole.transform)).collect::<Parsed<_>>()?,
            false => vec![fields.attributes_over(whole)],
        };
        let meshes = self.building.time(|| insert_all(scene, first, meshes))?;
        self.parts.push(ScenePart { meshes, ..content.part });
        Ok(())
    }
}

/// A part as its file has it, with the file placed by `transform`.
pub(super) fn placed_part(part: &Part<Mesh>, transform: &Transform) -> pickwise::Result<PlacedMesh> {
    let matrix = DMat4::from_cols_array(&transform.columns()) * DMat4::from_cols_array(&part.transform);
    let mut mesh = PlacedMesh::new(part.mesh.clone()).transform(Transform::from_columns(matrix.to_cols_array())?);
    mesh.name.clone_from(&part.name);
    // On no layer, a pick passes through it.
    Ok(mesh.hides(!part.see_through).layers(part.selectable.into()))
}

/// Adds all the meshes with ids that count up, or else none. Gives the ids.
pub(super) fn insert_all(scene: &mut Scene, first: u64, meshes: Vec<PlacedMesh>) -> Parsed<Vec<u64>> {
    let last = first.checked_add(meshes.len().saturating_sub(1) as u64);
    let last = last.ok_or_else(|| Fault::of("id", format!("leaves no room for the ids of {} parts", meshes.len())))?;
    let mut ids = Vec::with_capacity(meshes.len());
    for (id, mesh) in (first..=last).zip(meshes) {
        if let Err(error) = scene.insert_mesh(id, mesh) {
            ids.into_iter().try_for_each(|id| scene.remove(id))?;
            return Err(error.into());
        }
        ids.push(id);
    }
    Ok(ids)
}

/// A mesh of nine numbers for each triangle.
pub(super) fn from_triangles(triangles: &[[f64; 9]]) -> Parsed<Mesh> {
    let mesh = Mesh::from_corners(triangles.as_flattened().as_chunks().0);
    mesh.map_err(|error| Fault::from(error).renamed("vertices", "triangles"))
}

impl MeshFields {
    /// The mesh with the fields that are given, and the rest as it was. `vertices` alone deforms it.
    pub fn over(&self, mut mesh: PlacedMesh) -> Parsed<PlacedMesh> {
        if self.file.is_some() || self.parts.is_some() {
            return Err(Fault::sentence("`file` and `parts` cannot be set; add a new mesh"));
        }
        mesh.mesh = self.geometry(Some(&mesh.mesh))?.unwrap_or(mesh.mesh);
        Ok(self.attributes_over(self.placed(mesh)?))
    }

    fn geometry(&self, old: Option<&Mesh>) -> Parsed<Option<Mesh>> {
        apart!(self.triangles: vertices, indices);
        Ok(match (&self.triangles.0, &self.vertices.0, &self.indices.0) {
            (Some(triangles), ..) => Some(from_triangles(triangles)?),
            (_, vertices, Some(indices)) => {
                let indices: Vec<[u32; 3]> = indices.iter().map(|corners| corners.map(|index| index.0)).collect();
                let mesh = Mesh::new(required(vertices.as_ref(), "vertices")?, &indices);
                Some(mesh.map_err(|error| Fault::from(error).renamed("triangles", "indices"))?)
            }
            (_, Some(vertices), None) => Some(required(old, "indices")?.deformed(vertices)?),
            (None, None, None) => None,
        })
    }

    fn placed(&self, mesh: PlacedMesh) -> Parsed<PlacedMesh> {
        let Self { at, rotation, scale, transform, .. } = *self;
        let transform = Placement { at, rotation, scale, transform }.over(mesh.transform)?;
        Ok(mesh.transform(transform))
    }

    fn part(&self, part: &Part<Mesh>, transform: &Transform) -> Parsed<PlacedMesh> {
        let mesh = self.attributes_over(placed_part(part, transform)?);
        Ok(if part.selectable { mesh } else { mesh.layers(0) })
    }

    fn attributes_over(&self, mut mesh: PlacedMesh) -> PlacedMesh {
        if let Some(name) = &self.name.0 {
            mesh.name = name.as_deref().map(Into::into);
        }
        self.sides.update(&mut mesh.sides);
        set_attributes!(self => mesh);
        mesh
    }
}
