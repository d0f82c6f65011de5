//! A mesh's triangles, strips and fans. Lines are left out.

use glam::{DAffine3, DMat4, DVec3};

use super::buffers::Buffers;
use super::document::{FAN, Mesh, STRIP, TRIANGLES};
use super::nodes::Instance;
use super::primitive::{Attributes, Indices};
use super::vertices::{Pose, Vertices};
use crate::mesh::is_see_through;
use crate::output::Output;
use crate::{Part, Result, TriangleMesh};

/// All of a mesh's triangles in one pose, which its instances share.
pub(super) struct Surface {
    /// Without an instance's name and transform.
    part: Part,
    skipped: u64,
}

impl Surface {
    pub fn read(mesh: &Mesh, buffers: &Buffers<'_>, pose: Pose<'_>) -> Result<Self> {
        let (mut all, mut see_through, mut one_sided) = (TriangleMesh::default(), true, true);
        for primitive in mesh.primitives.iter().filter(|primitive| primitive.mode >= TRIANGLES) {
            let Some(vertices) = Vertices::open(&Attributes::open(primitive, buffers, None)?, pose)? else { continue };
            let list = add_vertices(&vertices, &mut all.vertices)?;
            let triangles = &mut all.triangles;
            match if matches!(vertices.indices, Indices::Draco(_)) { TRIANGLES } else { primitive.mode } {
                STRIP => triangles.extend(list.windows(3).enumerate().map(|(i, w)| [w[0], w[1 + i % 2], w[2 - i % 2]])),
                FAN => triangles.extend(list.windows(2).skip(1).map(|w| [w[0], w[1], list[0]])),
                _ => triangles.extend(list.as_chunks::<3>().0),
            }
            // Without a material, the viewer's own is used, and converters that write none rarely mind the winding.
            let material = primitive.material.and_then(|index| buffers.document.materials.get(index as usize));
            see_through &= material.is_some_and(|material| is_see_through(material.opacity()));
            one_sided &= material.is_some_and(|material| !material.double_sided);
        }
        let skipped = all.clean();
        Ok(Self { part: Part { see_through, one_sided, ..Part::new(all) }, skipped })
    }

    pub fn deliver(&self, instance: &Instance<'_>, output: &mut Output<'_>) -> Result<()> {
        let (local, transform) = (&self.part.mesh, &instance.transform);
        output.skip_triangles(self.skipped);
        if local.triangles.is_empty() {
            return Ok(());
        }
        let vertices = local.vertices.iter().map(|&vertex| transform.transform_point3(vertex.into()).into()).collect();
        // A mirror turns a mesh inside out unless the winding is reversed with it.
        let mirrored = transform.matrix3.determinant() < 0.0;
        let triangles = local.triangles.iter().map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] }).collect();
        let world = TriangleMesh { vertices, triangles };
        output.part(|| {
            let part = Part { name: instance.name.cloned(), selectable: instance.selectable, ..self.part.clone() };
            if is_invertible(transform) {
                Part { transform: DMat4::from(*transform).to_cols_array(), ..part }
            } else {
                // A node that is scaled flat is still drawn, so it gets triangles of its own in world space.
                Part { mesh: TriangleMesh::extract(&world.vertices, &world.triangles).into(), ..part }
            }
        });
        output.mesh(world)
    }
}

/// Whether the inverse exists, and keeps enough digits to take a ray into the mesh's space.
fn is_invertible(transform: &DAffine3) -> bool {
    let longest =
        transform.matrix3.to_cols_array_2d().map(|axis| DVec3::from(axis).length()).into_iter().fold(0.0, f64::max);
    let determinant = transform.matrix3.determinant();
    transform.is_finite() && determinant.is_normal() && determinant.abs() > 1e-9 * longest * longest * longest
}

/// Adds the vertices that a primitive uses to `all`, and returns each corner's index there.
fn add_vertices(vertices: &Vertices<'_>, all: &mut Vec<[f64; 3]>) -> Result<Vec<u32>> {
    let first = all.len();
    let list = (0..vertices.corner_count()).map(|corner| vertices.index(corner));
    let mut add = |vertex: usize| vertices.position(vertex).map(|position| all.push(position.into()));
    if vertices.count() <= vertices.corner_count() {
        (0..vertices.count()).try_for_each(add)?;
        return list.map(|vertex| Ok((first + vertex?) as u32)).collect();
    }
    // Many primitives may each use a little of one large accessor; copying it for each would take quadratic time.
    let list = list.collect::<Result<Vec<_>>>()?;
    let mut used = list.clone();
    used.sort_unstable();
    used.dedup();
    used.iter().try_for_each(|&vertex| add(vertex))?;
    Ok(list.iter().map(|vertex| (first + used.partition_point(|other| other < vertex)) as u32).collect())
}
