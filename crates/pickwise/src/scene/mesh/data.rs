//! Triangle meshes, checked and indexed once, then shared.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::edges::Edges;
use super::summary::Summary;
use crate::bvh::mesh::{Assembly, MeshBvh};
use crate::{Error, Result, check};

const MOST_TRIANGLES: usize = (1 << 31) - 1;

/// Triangles with their index: build it on any thread, and clone it for each [`PlacedMesh`](crate::PlacedMesh) or
/// [`Occluder`](crate::sight::Occluder) at no cost.
///
/// Nothing slips between triangles that meet to within rounding, in one mesh or
/// in two. Triangles without area are harmless.
#[derive(Clone)]
pub struct Mesh(Arc<Shared>);

struct Shared {
    bvh: Arc<MeshBvh>,
    summary: Summary,
    edges: OnceLock<Edges>,
}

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

    fn checked(vertices: Box<[[f64; 3]]>, triangles: Arc<[[u32; 3]]>) -> Result<Self> {
        if triangles.len() > MOST_TRIANGLES {
            return Err(Error::invalid("triangles", format!("must number fewer than 2³¹, not {}", triangles.len())));
        }
        check_vertices(&vertices)?;
        let count = vertices.len();
        if let Some(index) = triangles.iter().position(|corners| corners.iter().any(|&vertex| vertex as usize >= count))
        {
            let cause = format!("must index the {count} vertices, but triangle {index} is {:?}", triangles[index]);
            return Err(Error::invalid("triangles", cause));
        }
        Ok(Self::of(MeshBvh::new(vertices, triangles)))
    }

    /// The same triangles with each vertex at a new position, as for a skin or a morph.
    ///
    /// It refits the BVH, which is many times quicker than building one. Refit from the mesh in its rest pose, and build
    /// a new one if the shape becomes wholly unlike that.
    pub fn deformed<T: Copy + Into<f64>>(&self, vertices: &[[T; 3]]) -> Result<Self> {
        let (wanted, given) = (self.vertices().len(), vertices.len());
        if given != wanted {
            return Err(Error::invalid("vertices", format!("must number {wanted}, as the mesh's own do, not {given}")));
        }
        let vertices: Box<[[f64; 3]]> = vertices.iter().map(|vertex| vertex.map(Into::into)).collect();
        check_vertices(&vertices)?;
        Ok(Self::of(self.0.bvh.refitted(vertices)))
    }

    fn of(bvh: MeshBvh) -> Self {
        Self(Arc::new(Shared { summary: Summary::of(&bvh), bvh: Arc::new(bvh), edges: OnceLock::new() }))
    }

    /// The vertices, as given.
    pub fn vertices(&self) -> &[[f64; 3]] {
        &self.0.bvh.vertices
    }

    /// The triangles, as given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.bvh.triangles
    }

    /// The heap memory that this mesh and all its clones hold together.
    pub fn bytes(&self) -> usize {
        let edges = self.0.edges.get().map_or(0, Edges::bytes);
        4 * size_of::<usize>() + size_of::<Shared>() + size_of::<MeshBvh>() + self.0.bvh.bytes() + edges
    }

    pub(crate) fn bvh(&self) -> &Arc<MeshBvh> {
        &self.0.bvh
    }

    /// Its rims and creases. The first call finds them.
    pub(crate) fn edges(&self) -> &Edges {
        self.0.edges.get_or_init(|| Edges::of(&self.0.bvh))
    }

    pub(crate) fn summary(&self) -> &Summary {
        &self.0.summary
    }
}

fn check_vertices(vertices: &[[f64; 3]]) -> Result<()> {
    if let Some(index) = vertices.iter().position(|&vertex| check::vector("vertices", vertex).is_err()) {
        let cause = format!("must be finite and within ±1e50, but vertex {index} is {:?}", vertices[index]);
        return Err(Error::invalid("vertices", cause));
    }
    Ok(())
}

/// Moves a built mesh between two instances of one wasm module, which share no memory. It is no file format: the pieces
/// are trusted, and others than those of [`write`](Self::write), in its order, may panic.
#[doc(hidden)]
#[derive(Default)]
pub struct MeshTransfer {
    summary: Option<Summary>,
    bvh: Option<Assembly>,
}

impl MeshTransfer {
    /// Hands over the mesh in pieces of about a megabyte at most.
    pub fn write(mesh: &Mesh, write: &mut dyn FnMut(&[u8])) {
        write(bytemuck::bytes_of(&mesh.0.summary));
        mesh.0.bvh.write_pieces(write);
    }

    /// Takes the next piece.
    pub fn push(&mut self, piece: &[u8]) {
        match (self.summary, &mut self.bvh) {
            (None, _) => self.summary = Some(bytemuck::pod_read_unaligned(piece)),
            (_, None) => self.bvh = Some(Assembly::new(piece)),
            (_, Some(bvh)) => bvh.push(piece),
        }
    }

    /// The mesh, once every piece has been pushed.
    pub fn finish(self) -> Option<Mesh> {
        Some(Mesh(Arc::new(Shared {
            summary: self.summary?,
            bvh: Arc::new(self.bvh?.finish()),
            edges: OnceLock::new(),
        })))
    }
}

impl fmt::Debug for MeshTransfer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MeshTransfer").finish_non_exhaustive()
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
