//! A built BVH as pieces of bytes, for another instance of the same program.

use bytemuck::{Pod, bytes_of, cast, cast_slice, pod_read_unaligned};
use glam::DVec3;

use super::{Lanes, Leaf, MeshBvh, Node};
use crate::geometry::Aabb;

/// The most items in a piece, so that taking one in is quick.
const PIECE: usize = 1 << 12;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Header {
    /// Of the arrays, in the order in which they follow.
    lengths: [u64; 5],
    low_high_centre: [[f64; 3]; 3],
    scale: f64,
    magnitudes: [f64; 2],
    widest: f64,
}

/// A node without its padding.
type PackedNode = [Lanes; 7];

impl MeshBvh {
    pub fn write_pieces(&self, write: &mut dyn FnMut(&[u8])) {
        let Self { vertices, triangles, left_out, bounds, centre, scale, magnitudes, widest, nodes, leaves } = self;
        write(bytes_of(&Header {
            lengths: [vertices.len(), triangles.len(), left_out.len(), nodes.len(), leaves.len()].map(|len| len as u64),
            low_high_centre: [bounds.low, bounds.high, *centre].map(Into::into),
            scale: *scale,
            magnitudes: *magnitudes,
            widest: *widest,
        }));
        vertices.chunks(PIECE).for_each(|piece| write(cast_slice(piece)));
        triangles.chunks(PIECE).for_each(|piece| write(cast_slice(piece)));
        left_out.chunks(PIECE).for_each(|piece| write(cast_slice(piece)));
        let packed = |&Node { sides: [[a, b], [c, d], [e, f]], children }: &Node| [a, b, c, d, e, f, cast(children)];
        nodes.chunks(PIECE).for_each(|piece| write(cast_slice(&piece.iter().map(packed).collect::<Vec<PackedNode>>())));
        leaves.chunks(PIECE).for_each(|piece| write(cast_slice(piece)));
    }
}

/// A BVH of which some pieces have arrived.
pub(crate) struct Assembly {
    header: Header,
    vertices: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
    left_out: Vec<u32>,
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
}

impl Assembly {
    /// Takes the first piece.
    pub fn new(piece: &[u8]) -> Self {
        let header: Header = pod_read_unaligned(piece);
        let [vertices, triangles, left_out, nodes, leaves] = header.lengths.map(|len| len as usize);
        Self {
            header,
            vertices: Vec::with_capacity(vertices),
            triangles: Vec::with_capacity(triangles),
            left_out: Vec::with_capacity(left_out),
            nodes: Vec::with_capacity(nodes),
            leaves: Vec::with_capacity(leaves),
        }
    }

    pub fn push(&mut self, piece: &[u8]) {
        let lengths = [self.vertices.len(), self.triangles.len(), self.left_out.len(), self.nodes.len()];
        let node = |[a, b, c, d, e, f, children]: PackedNode| Node {
            sides: [[a, b], [c, d], [e, f]],
            children: cast(children),
        };
        match lengths.iter().zip(self.header.lengths).position(|(&has, wanted)| (has as u64) < wanted) {
            Some(0) => self.vertices.extend(items::<[f64; 3]>(piece)),
            Some(1) => self.triangles.extend(items::<[u32; 3]>(piece)),
            Some(2) => self.left_out.extend(items::<u32>(piece)),
            Some(_) => self.nodes.extend(items(piece).map(node)),
            None => self.leaves.extend(items::<Leaf>(piece)),
        }
    }

    pub fn finish(self) -> MeshBvh {
        let Header { low_high_centre, scale, magnitudes, widest, .. } = self.header;
        let [low, high, centre] = low_high_centre.map(DVec3::from);
        MeshBvh {
            vertices: self.vertices.into(),
            triangles: self.triangles.into(),
            left_out: self.left_out.into(),
            bounds: Aabb { low, high },
            centre,
            scale,
            magnitudes,
            widest,
            nodes: self.nodes.into(),
            leaves: self.leaves.into(),
        }
    }
}

fn items<T: Pod>(piece: &[u8]) -> impl Iterator<Item = T> {
    piece.chunks_exact(size_of::<T>()).map(pod_read_unaligned)
}
