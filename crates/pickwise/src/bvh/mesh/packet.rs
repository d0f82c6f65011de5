//! Many segments from one point, in one traversal.
//!
//! Each node and leaf is opened once for all the segments that reach it, in a loop without branches, so the wrong
//! guesses that a single traversal spends most of its time on are shared. So is most of the triangle test: with the common
//! start as the origin, each edge spans a plane, and a segment only has to be held against three normals.
//!
//! Rounding is counted in units of 2⁻²⁴. No corner is further than `reach` from the start on any axis, and a step is 1
//! along its main axis. An offset to a corner is then off by 2 `reach`, an edge by 1 and a share of its length, and
//! a step by 2. So a step times an edge's normal is off by less than 20 `reach` |edge| + 2 |offset|, in the 1-norm.

use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::DVec3;

use super::lanes::narrow;
use super::traversal::STACK;
use super::{LEAF, Leaf, MeshBvh, Node, Segment, WIDTH};
use crate::bvh::set_bits;
use crate::platform::level;

/// The most segments in a packet: one for each bit of a mask.
pub(crate) const PACKET: usize = 32;

/// 32 units of rounding.
const SLACK: f32 = 1.0 / (1 << 19) as f32;
/// Further from the mesh than this, `f32` would exact_crossing too little.
const FURTHEST: f64 = 1024.0;

/// Whole segments with one start.
#[derive(Clone)]
pub(crate) struct RayPacket {
    pub from: DVec3,
    /// By axis.
    pub deltas: [[f64; PACKET]; 3],
    /// As in [`Segment`].
    pub offset: f64,
}

/// A packet in the space of one tree. `last` is in steps from the start.
struct PacketLanes<S: Simd> {
    simd: S,
    start: [f32; 3],
    /// `reach` times the rounding, and the exact test's allowances.
    slack: f32,
    step: [[f32; PACKET]; 3],
    inverse: [[f32; PACKET]; 3],
    inverse_size: [[f32; PACKET]; 3],
    last: [f32; PACKET],
    /// A table, since a load is cheaper than a shift and a move into the vector.
    bits: [u32; PACKET],
}

type Vector<S> = [f32x8<S>; 3];

impl RayPacket {
    #[inline(always)]
    pub fn delta(&self, index: usize) -> DVec3 {
        DVec3::new(self.deltas[0][index], self.deltas[1][index], self.deltas[2][index])
    }

    #[inline]
    pub fn segment(&self, index: usize) -> Option<Segment> {
        let (from, delta, offset) = (self.from, self.delta(index), self.offset);
        (delta != DVec3::ZERO).then_some(Segment { offset, ..Segment::whole(from, delta) })
    }
}

impl MeshBvh {
    /// Of the segments in `mask`, those that cross any triangle.
    pub fn blocks_packet(&self, packet: &RayPacket, mask: u32) -> u32 {
        dispatch!(level(), simd => self.traverse_packet(simd, packet, mask))
    }

    #[inline(always)]
    fn traverse_packet<S: Simd>(&self, simd: S, packet: &RayPacket, mask: u32) -> u32 {
        let (rays, fit) = PacketLanes::new(simd, self, packet);
        let (open, mut blocked) = (mask & fit, 0);
        for index in set_bits(mask & !fit) {
            blocked |= u32::from(packet.segment(index).is_some_and(|segment| self.blocks(&segment))) << index;
        }

        let (mut children, mut masks, mut waiting) = ([0; STACK], [0; STACK], 1);
        masks[0] = open;
        while waiting > 0 {
            waiting -= 1;
            let (next, mask) = (children[waiting], masks[waiting] & !blocked);
            if mask == 0 {
                continue;
            }
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let (below, reaching) = (u32x8::load_array_ref(simd, &node.children), rays.reaching(node, mask));
                let touched = reaching.simd_ne(0) & below.simd_ne(0);
                below.compress(touched).store_slice(&mut children[waiting..waiting + WIDTH]);
                reaching.compress(touched).store_slice(&mut masks[waiting..waiting + WIDTH]);
                waiting += touched.to_bitmask().count_ones() as usize;
                continue;
            }
            let leaf = &self.leaves[(next ^ LEAF) as usize];
            let [surely, perhaps] = rays.crossing(leaf, mask);
            blocked |= either(surely);
            for index in set_bits(either(perhaps) & !blocked) {
                let lanes = (perhaps & (1 << index)).simd_ne(0).to_bitmask() as u32;
                let crosses =
                    packet.segment(index).is_some_and(|segment| self.exact_crossing(leaf, lanes, &segment).is_some());
                blocked |= u32::from(crosses) << index;
            }
        }
        blocked
    }
}

impl<S: Simd> PacketLanes<S> {
    /// Also gives the segments that `f32` can describe.
    #[inline(always)]
    fn new(simd: S, tree: &MeshBvh, packet: &RayPacket) -> (Self, u32) {
        let start = (packet.from - tree.centre) * tree.scale;
        let reach = 1.0 + start.abs().max_element();
        let (mut step, mut last) = ([[0.0; PACKET]; 3], [0.0; PACKET]);
        for index in 0..PACKET {
            for (step, deltas) in step.iter_mut().zip(&packet.deltas) {
                step[index] = (deltas[index] * tree.scale) as f32;
            }
        }
        let (mut inverse, mut inverse_size, mut fit) = (step, step, 0);
        for at in (0..PACKET / S::f32s::LEN).map(|vector| vector * S::f32s::LEN) {
            let lanes = at..at + S::f32s::LEN;
            let x = S::f32s::from_slice(simd, &step[0][lanes.clone()]);
            let y = S::f32s::from_slice(simd, &step[1][lanes.clone()]);
            let z = S::f32s::from_slice(simd, &step[2][lanes.clone()]);
            let run = x.abs().max(y.abs()).max(z.abs());
            fit |= (run.simd_gt(1e-9) & run.simd_lt(1e9)).to_bitmask() << at;
            run.store_slice(&mut last[lanes.clone()]);
            for (axis, delta) in [x / run, y / run, z / run].into_iter().enumerate() {
                let size = S::f32s::splat(simd, 1.0) / delta.abs().max(1e-18);
                delta.store_slice(&mut step[axis][lanes.clone()]);
                size.store_slice(&mut inverse_size[axis][lanes.clone()]);
                size.copysign(delta).store_slice(&mut inverse[axis][lanes.clone()]);
            }
        }
        let (start, bits) = (narrow(start).into(), std::array::from_fn(|index| 1 << index));
        let slack = SLACK * reach as f32 + (4.0 * tree.allowance(packet.offset) * tree.scale) as f32;
        let rays = Self { simd, start, slack, step, inverse, inverse_size, last, bits };
        (rays, if reach <= FURTHEST { fit as u32 } else { 0 })
    }

    /// For each child, the segments that may touch its box. Unused lanes hold anything.
    #[inline(always)]
    fn reaching(&self, node: &Node, mask: u32) -> u32x8<S> {
        let ([x, half_x], [y, half_y], [z, half_z]) = (self.slab(node, 0), self.slab(node, 1), self.slab(node, 2));
        let mut reaching = u32x8::splat(self.simd, 0);
        for index in set_bits(mask) {
            let (inverse, [sx, sy, sz]) = (column(&self.inverse, index), column(&self.inverse_size, index));
            let (last, bit) = (self.last[index], self.bits[index]);
            let (x, y, z) = (x * inverse[0], y * inverse[1], z * inverse[2]);
            let exit = half_x.mul_add(sx, x).min(half_y.mul_add(sy, y)).min(half_z.mul_add(sz, z).min(last));
            let entry = (-half_x).mul_add(sx, x).max((-half_y).mul_add(sy, y)).max((-half_z).mul_add(sz, z).max(0.0));
            reaching = entry.simd_le(exit).select(reaching | bit, reaching);
        }
        reaching
    }

    /// The middles of the boxes on one axis, from the start, and half their widths.
    #[inline(always)]
    fn slab(&self, node: &Node, axis: usize) -> [f32x8<S>; 2] {
        let low = f32x8::load_array_ref(self.simd, &node.sides[axis][0]);
        let high = f32x8::load_array_ref(self.simd, &node.sides[axis][1]);
        [(high + low).mul_sub(0.5, self.start[axis]), (high - low).mul_add(0.5, self.slack)]
    }

    /// For each triangle, the segments that surely cross it, and those that may.
    #[inline(always)]
    fn crossing(&self, leaf: &Leaf, mask: u32) -> [u32x8<S>; 2] {
        let (a, b, c) = (self.corner(leaf, 0), self.corner(leaf, 1), self.corner(leaf, 2));
        let (ab, bc, ca) = (minus(b, a), minus(c, b), minus(a, c));
        let start = self.splat(self.start);
        let (a, b, c) = (minus(a, start), minus(b, start), minus(c, start));
        let (u, v, w) = (cross(a, ab), cross(b, bc), cross(c, ca));
        let edge = size(ab).max(size(bc)).max(size(ca)) + SLACK;
        let error = edge.mul_add(self.slack, size(a) * (SLACK / 8.0));

        // The segment meets the plane after `volume / (u + v + w)` steps. Turned so that the volume is positive, all
        // three are too for a crossing ahead. Where its sign is in doubt, everything is left to the exact test.
        let volume = dot(u, bc);
        let sign = f32x8::splat(self.simd, 1.0).copysign(volume);
        let (u, v, w) = (times(u, sign), times(v, sign), times(w, sign));
        let volume_error = (edge + edge).mul_add(error, volume.abs() * SLACK);
        let (least, most) = (volume.abs() - volume_error, volume.abs() + volume_error);
        let error = least.simd_gt(0.0).select(error, f32x8::splat(self.simd, 1e9));
        let sum_error = error * 3.0;

        let (mut surely, mut perhaps) = (u32x8::splat(self.simd, 0), u32x8::splat(self.simd, 0));
        for index in set_bits(mask) {
            let (last, bit) = (self.last[index], self.bits[index]);
            let step = self.splat(column(&self.step, index));
            let (u, v, w) = (dot(u, step), dot(v, step), dot(w, step));
            let (inside, sum) = (u.min(v).min(w), u + v + w);
            let (fastest, slowest) = (sum + sum_error, sum - sum_error);
            let sure = inside.simd_gt(error) & most.simd_lt(slowest * last);
            surely = sure.select(surely | bit, surely);
            perhaps = (inside.simd_ge(-error) & least.simd_le(fastest * last)).select(perhaps | bit, perhaps);
        }
        [surely, perhaps]
    }

    #[inline(always)]
    fn corner(&self, leaf: &Leaf, corner: usize) -> Vector<S> {
        let [x, y, z] = &leaf.corners;
        let simd = self.simd;
        [
            f32x8::load_array_ref(simd, &x[corner]),
            f32x8::load_array_ref(simd, &y[corner]),
            f32x8::load_array_ref(simd, &z[corner]),
        ]
    }

    #[inline(always)]
    fn splat(&self, [x, y, z]: [f32; 3]) -> Vector<S> {
        [f32x8::splat(self.simd, x), f32x8::splat(self.simd, y), f32x8::splat(self.simd, z)]
    }
}

#[inline(always)]
fn column([x, y, z]: &[[f32; PACKET]; 3], index: usize) -> [f32; 3] {
    [x[index], y[index], z[index]]
}

#[inline(always)]
fn either<S: Simd>(masks: u32x8<S>) -> u32 {
    masks.as_array().iter().fold(0, |all, mask| all | mask)
}

#[inline(always)]
fn minus<S: Simd>(a: Vector<S>, b: Vector<S>) -> Vector<S> {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
fn times<S: Simd>(a: Vector<S>, by: f32x8<S>) -> Vector<S> {
    [a[0] * by, a[1] * by, a[2] * by]
}

#[inline(always)]
fn dot<S: Simd>(a: Vector<S>, b: Vector<S>) -> f32x8<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
}

#[inline(always)]
fn cross<S: Simd>(a: Vector<S>, b: Vector<S>) -> Vector<S> {
    [a[1].mul_sub(b[2], a[2] * b[1]), a[2].mul_sub(b[0], a[0] * b[2]), a[0].mul_sub(b[1], a[1] * b[0])]
}

#[inline(always)]
fn size<S: Simd>(a: Vector<S>) -> f32x8<S> {
    a[0].abs() + a[1].abs() + a[2].abs()
}
