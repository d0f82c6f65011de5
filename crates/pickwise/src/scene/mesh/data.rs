//! Triangle meshes, checked and indexed once, then shared.

use std::fmt;
use std::sync::Arc;

use crate::bvh::mesh::MeshBvh;
use crate::{Error, Result, check};

const MOST_TRIANGLES: usize = (1 << 31) - 1;

/// Triangles with their index: build it on any thread, and clone it for each [`Occluder`](crate::sight::Occluder) at no cost.
///
/// Both faces of a triangle block. Nothing slips between triangles that meet to within rounding, in one mesh or
/// in two. Triangles without area are harmless.
#[derive(Clone)]
pub struct Mesh(pub(crate) Arc<MeshBvh>);

impl Mesh {
    /// A mesh from `f32` or `f64` vertices, and three indices into them for each triangle.
    pub fn new<T: Copy + Into<f64>>(vertices: &[[T; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        Self::checked(vertices.iter().map(|vertex| vertex.map(Into::into)).collect(), triangles.into())
    }

    /// A mesh without indices, where every three vertices make a triangle.
    pub fn from_corners<T: Copy + Into<f64>>(vertices: &[[T; 3]]) -> Result<Self> {
        let Some(count) = u32::try_from(vertices.len()).ok().filter(|count| count.is_multiple_of(3)) else {
            let cause = format!("must number three for each triangle and fewer than 2³², not {}", vertices.len());
            return Err(Error::invalid("vertices", cause));
        };
        Self::new(vertices, &(0..count).step_by(3).map(|first| [first, first + 1, first + 2]).collect::<Vec<_>>())
    }

    /// The twelve triangles of a box between two opposite corners: a wall, a door or a crate.
    pub fn cuboid(min: impl Into<[f64; 3]>, max: impl Into<[f64; 3]>) -> Result<Self> {
        const FACES: [[u32; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let ends = [check::vector("min", min.into())?, check::vector("max", max.into())?];
        let vertices = (0..8).map(|corner| [0, 1, 2].map(|axis| ends[corner >> axis & 1][axis]));
        Self::checked(vertices.collect(), FACES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect())
    }

    fn checked(vertices: Box<[[f64; 3]]>, triangles: Box<[[u32; 3]]>) -> Result<Self> {
        if triangles.len() > MOST_TRIANGLES {
            return Err(Error::invalid("triangles", format!("must number fewer than 2³¹, not {}", triangles.len())));
        }
        if let Some(index) = vertices.iter().position(|&vertex| check::vector("vertices", vertex).is_err()) {
            let cause = format!("must be finite and within ±1e50, but vertex {index} is {:?}", vertices[index]);
            return Err(Error::invalid("vertices", cause));
        }
        let count = vertices.len();
        if let Some(index) = triangles.iter().position(|corners| corners.iter().any(|&vertex| vertex as usize >= count))
        {
            let cause = format!("must index the {count} vertices, but triangle {index} is {:?}", triangles[index]);
            return Err(Error::invalid("triangles", cause));
        }
        Ok(Self(Arc::new(MeshBvh::new(vertices, triangles))))
    }

    /// The vertices, as given.
    pub fn vertices(&self) -> &[[f64; 3]] {
        &self.0.vertices
    }

    /// The triangles, as given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.triangles
    }

    /// The heap memory that this mesh and all its clones hold together.
    pub fn bytes(&self) -> usize {
        2 * size_of::<usize>() + size_of::<MeshBvh>() + self.0.bytes()
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh")
            .field("vertices", &self.vertices().len())
            .field("triangles", &self.triangles().len())
            .finish()
    }
}
