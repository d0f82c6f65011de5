//! The BVH over a mesh's triangles, split by the surface area heuristic.
//!
//! Every answer is that of the `f64` test in [`exact`]. The `f32` lanes only settle the cases that lie further from
//! an edge or an end than their own rounding error, so neither the tree nor the vector width can change a result.

mod build;
mod exact;
mod lanes;
mod packet;
mod split;
#[cfg(test)]
mod tests;
mod transfer;
mod traversal;
mod view;
mod visit;

use std::sync::Arc;

use glam::DVec3;

pub(crate) use exact::{Rounding, Segment};
pub(crate) use packet::{PACKET, RayPacket};
pub(crate) use transfer::Assembly;

use crate::geometry::Aabb;

/// Children of a node, and triangles of a leaf.
const WIDTH: usize = 8;
/// The most nodes between the root and a leaf, which lets a traversal keep its stack in an array.
const DEPTH: usize = 16;
/// Marks a child as an index into the leaves.
const LEAF: u32 = 1 << 31;

type Lanes = [f32; WIDTH];

#[derive(Clone)]
#[repr(C, align(64))]
struct Node {
    /// By axis, the low and then the high sides of the children's boxes. An unused lane is inside out.
    sides: [[Lanes; 2]; 3],
    children: [u32; WIDTH],
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Leaf {
    /// By axis, then by corner. Unused lanes repeat the first triangle.
    corners: [[Lanes; 3]; 3],
    triangles: [u32; WIDTH],
}

/// A mesh and its tree. Nodes and leaves hold `(position - centre) * scale`, which lies within ±1.
pub(crate) struct MeshBvh {
    pub vertices: Box<[[f64; 3]]>,
    pub triangles: Arc<[[u32; 3]]>,
    /// The triangles without area, which are in no leaf.
    left_out: Box<[u32]>,
    /// Around the triangles that have area. A point at the origin when there are none.
    pub bounds: Aabb,
    centre: DVec3,
    scale: f64,
    /// The range of the triangles' largest coordinates, and the longest side of any triangle's box.
    magnitudes: [f64; 2],
    widest: f64,
    nodes: Box<[Node]>,
    leaves: Box<[Leaf]>,
}

impl MeshBvh {
    #[inline(always)]
    pub fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let ([a, b, c], at) = (self.triangles[triangle as usize], |vertex: u32| self.vertices[vertex as usize].into());
        [at(a), at(b), at(c)]
    }

    /// No allowance of the exact test is over this, for a mesh that has been moved by `offset`. It is in the mesh's units.
    #[inline(always)]
    pub fn allowance(&self, offset: f64) -> f64 {
        Rounding::at_most(self.magnitudes.map(|magnitude| magnitude + offset), self.widest)
    }

    /// As [`Self::allowance`] at any offset, but for what `f64` loses of that offset. It has room for rounding too.
    pub fn any_allowance(&self) -> f64 {
        Rounding::at_any_offset(self.magnitudes[1], self.widest)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.vertices)
            + size_of_val(&*self.triangles)
            + size_of_val(&*self.left_out)
            + size_of_val(&*self.nodes)
            + size_of_val(&*self.leaves)
    }
}
