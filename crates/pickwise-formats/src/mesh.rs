//! A file's triangles, as one mesh and as named parts.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DMat4;

use crate::parse::no_data::is_position;

/// Indexed triangles. As a [`Sink`](crate::Sink), it collects all of a file's triangles in world space.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TriangleMesh {
    /// The corners' positions.
    pub vertices: Vec<[f64; 3]>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

impl TriangleMesh {
    /// Some of a larger mesh's triangles, with just the vertices that they use.
    pub(crate) fn extract<'a>(all: &[[f64; 3]], triangles: impl IntoIterator<Item = &'a [u32; 3]>) -> Self {
        let (mut vertices, mut new_indices) = (Vec::new(), HashMap::new());
        let mut renumber = |index: u32| {
            *new_indices.entry(index).or_insert_with(|| {
                vertices.push(all[index as usize]);
                vertices.len() as u32 - 1
            })
        };
        let triangles = triangles.into_iter().map(|corners| corners.map(&mut renumber)).collect();
        let mut mesh = Self { vertices, triangles };
        mesh.clean();
        mesh
    }

    /// Drops the triangles with a corner that is no position, and then the unused vertices. Counts those triangles.
    pub(crate) fn clean(&mut self) -> u64 {
        const UNUSED: u32 = u32::MAX;
        let Self { vertices, triangles } = self;
        let given = triangles.len();
        triangles.retain(|corners| corners.iter().all(|&i| is_position(vertices[i as usize])));
        let mut new_indices = vec![UNUSED; vertices.len()];
        triangles.as_flattened().iter().for_each(|&corner| new_indices[corner as usize] = 0);
        let mut kept = 0;
        for (old, new) in new_indices.iter_mut().enumerate().filter(|(_, new)| **new != UNUSED) {
            vertices[kept] = vertices[old];
            *new = kept as u32;
            kept += 1;
        }
        vertices.truncate(kept);
        triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = new_indices[*corner as usize]);
        (given - triangles.len()) as u64
    }
}

/// One piece of a model that a user can point at: a glTF node with a mesh, an OBJ object or group, or an STL solid.
///
/// `M` is the type of its geometry: plain triangles from [`read_parts`](crate::read_parts), or an indexed mesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part<M = Arc<TriangleMesh>> {
    /// Its name in the file. Names need not be unique, and may hold control characters and markup.
    pub name: Option<Arc<str>>,
    /// At least one triangle, in the part's own space. Instances of one mesh share it.
    pub mesh: M,
    /// From that space to the file's world, as a column-major 4×4 matrix. It is affine and can be inverted.
    pub transform: [f64; 16],
    /// Whether all of its materials are see-through, so that it hides nothing.
    pub see_through: bool,
    /// Whether only its front faces are drawn: those that are counter-clockwise before the transform.
    pub one_sided: bool,
    /// False if picks should pass through it, as `KHR_node_selectability` on its node or an ancestor says.
    pub selectable: bool,
}

impl Part {
    /// An unnamed, opaque part in world space.
    pub(crate) fn new(mesh: TriangleMesh) -> Self {
        let (mesh, transform) = (Arc::new(mesh), DMat4::IDENTITY.to_cols_array());
        Self { name: None, mesh, transform, see_through: false, one_sided: false, selectable: true }
    }
}

impl<M> Part<M> {
    /// The same part with its geometry in another form.
    pub fn with_mesh<N>(self, mesh: N) -> Part<N> {
        let Self { name, transform, see_through, one_sided, selectable, .. } = self;
        Part { name, mesh, transform, see_through, one_sided, selectable }
    }
}

/// Whether what lies behind a material of this opacity shows through it.
pub(crate) fn is_see_through(opacity: f64) -> bool {
    opacity < 0.95
}

/// A part's name, unless it is blank.
pub(crate) fn part_name(name: &[u8]) -> Option<Arc<str>> {
    Some(name.trim_ascii()).filter(|name| !name.is_empty()).map(|name| String::from_utf8_lossy(name).into())
}
