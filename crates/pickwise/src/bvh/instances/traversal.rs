//! The traversals among placed meshes: of one segment, and of a packet.

use fearless_simd::{f64x8, prelude::*};
use glam::DVec3;

use super::{InstanceBvh, Node, WIDTH};
use crate::bvh::mesh::PACKET;
use crate::bvh::set_bits;
use crate::platform::level;

/// Enough for 2³¹ items, which make at most 20 levels.
const STACK: usize = 20 * (WIDTH - 1) + 1;
/// Marks an entry of the stack as an item.
const ITEM: u32 = 1 << 31;

impl InstanceBvh {
    /// Offers each item on `layers` whose box the segment may touch, roughly from its start on. `visit` gives the share of the segment that is
    /// still of interest, and a negative one ends the traversal.
    pub fn traverse(&self, from: DVec3, delta: DVec3, layers: u32, visit: &mut dyn FnMut(u32) -> f64) {
        if !self.nodes.is_empty() {
            dispatch!(level(), simd => self.traverse_with(simd, from, delta, layers, visit));
        }
    }

    #[inline(always)]
    fn traverse_with<S: Simd>(
        &self,
        simd: S,
        from: DVec3,
        delta: DVec3,
        layers: u32,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        let line = Line::new(from, delta);
        // Each entry has the share of the segment at which it is entered.
        let (mut stack, mut waiting, mut limit) = ([(0.0_f32, 0); STACK], 1, 1.0);
        stack[0].1 = self.root;
        while waiting > 0 && limit >= 0.0 {
            waiting -= 1;
            match stack[waiting] {
                (entry, ..) if f64::from(entry) > limit => {}
                (_, item @ ITEM..) => limit = visit(item ^ ITEM),
                (_, node) => {
                    let (node, bottom) = (&self.nodes[node as usize], waiting);
                    let (touched, entries) = line.touches(simd, node, limit);
                    for lane in set_bits(touched).filter(|&lane| node.layers[lane] & layers != 0) {
                        let (entry, mut slot) = ((entries.as_array()[lane] as f32).next_down(), waiting);
                        while slot > bottom && stack[slot - 1].0 < entry {
                            stack[slot] = stack[slot - 1];
                            slot -= 1;
                        }
                        stack[slot] = (entry, node.children[lane] | if node.height == 0 { ITEM } else { 0 });
                        waiting += 1;
                    }
                }
            }
        }
    }

    /// Offers each item on `layers` with the segments of a packet that may touch its box. `visit` gives those that it
    /// stops, which go no further. Answers with all that were stopped.
    pub fn traverse_packet(
        &self,
        from: DVec3,
        ends: &[DVec3],
        layers: u32,
        visit: &mut dyn FnMut(u32, u32) -> u32,
    ) -> u32 {
        if self.nodes.is_empty() || ends.is_empty() {
            return 0;
        }
        dispatch!(level(), simd => self.traverse_packet_with(simd, from, ends, layers, visit))
    }

    #[inline(always)]
    fn traverse_packet_with<S: Simd>(
        &self,
        simd: S,
        from: DVec3,
        ends: &[DVec3],
        layers: u32,
        visit: &mut dyn FnMut(u32, u32) -> u32,
    ) -> u32 {
        let mut lines = [Line::default(); PACKET];
        for (line, &end) in lines.iter_mut().zip(ends) {
            *line = Line::new(from, end - from);
        }
        let (mut stack, mut waiting, mut stopped) = ([(0, 0); STACK], 1, 0);
        stack[0] = (self.root, u32::MAX >> (PACKET - ends.len()));
        while waiting > 0 {
            waiting -= 1;
            let (node, mask) = (&self.nodes[stack[waiting].0 as usize], stack[waiting].1 & !stopped);
            let (mut reaching, mut touched) = ([0; WIDTH], 0);
            for index in set_bits(mask) {
                let (lanes, _) = lines[index].touches(simd, node, 1.0);
                touched |= lanes;
                for (lane, reaching) in reaching.iter_mut().enumerate() {
                    *reaching |= (lanes >> lane & 1) << index;
                }
            }
            for lane in set_bits(touched).filter(|&lane| node.layers[lane] & layers != 0) {
                if node.height > 0 {
                    stack[waiting] = (node.children[lane], reaching[lane]);
                    waiting += 1;
                } else if reaching[lane] & !stopped != 0 {
                    stopped |= visit(node.children[lane], reaching[lane] & !stopped);
                }
            }
        }
        stopped
    }
}

/// A segment, ready to be held against boxes.
#[derive(Clone, Copy, Default)]
struct Line {
    inverse: [f64; 3],
    /// The start, moved forwards and backwards on each axis to make room for rounding.
    ahead: [f64; 3],
    behind: [f64; 3],
}

impl Line {
    #[inline(always)]
    fn new(from: DVec3, delta: DVec3) -> Self {
        // Covers the rounding here, and that of taking the segment into a mesh's own space.
        let slack = delta.abs().max_element() / (1 << 24) as f64 + from.abs().max_element() * (4.0 * f64::EPSILON);
        let inverse = delta.abs().max(DVec3::splat(1e-200)).copysign(delta).recip();
        let shift = DVec3::splat(slack).copysign(inverse);
        Self { inverse: inverse.into(), ahead: (from + shift).into(), behind: (from - shift).into() }
    }

    /// The lanes whose boxes it may touch, up to a share of its length, and the share at which it enters each.
    #[inline(always)]
    fn touches<S: Simd>(&self, simd: S, node: &Node, limit: f64) -> (u32, f64x8<S>) {
        let (mut entry, mut exit) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, limit));
        for (axis, sides) in node.sides.iter().enumerate() {
            let (inverse, near) = (self.inverse[axis], usize::from(self.inverse[axis] < 0.0));
            entry = entry.max((f64x8::load_array_ref(simd, &sides[near]) - self.ahead[axis]) * inverse);
            exit = exit.min((f64x8::load_array_ref(simd, &sides[1 - near]) - self.behind[axis]) * inverse);
        }
        (entry.simd_le(exit).to_bitmask() as u32 & ((1 << node.len) - 1), entry)
    }
}
