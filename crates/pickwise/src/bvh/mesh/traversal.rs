//! The two traversals of a mesh's tree: to any crossing, and to the first.

use fearless_simd::{prelude::*, u32x8};

use super::lanes::SegmentLanes;
use super::{DEPTH, LEAF, Leaf, MeshBvh, Segment, WIDTH};
use crate::bvh::set_bits;
use crate::platform::level;

/// Each level leaves at most seven children waiting, and a whole vector is written at the top.
pub(super) const STACK: usize = DEPTH * WIDTH;

impl MeshBvh {
    /// Whether the segment crosses any triangle.
    #[inline]
    pub fn blocks(&self, segment: &Segment) -> bool {
        dispatch!(level(), simd => self.any_hit(simd, segment))
    }

    /// The least `t` at which the segment crosses a triangle, and the lowest triangle that it crosses there.
    pub fn first_crossing(&self, segment: &Segment) -> Option<(f64, u32)> {
        dispatch!(level(), simd => self.closest_hit(simd, segment))
    }

    #[inline(always)]
    fn any_hit<S: Simd>(&self, simd: S, segment: &Segment) -> bool {
        let ray = SegmentLanes::new(simd, self, segment);
        let (mut stack, mut waiting, mut next) = ([0; STACK], 0, 0);
        loop {
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let (entry, exit) = ray.spans(node);
                let touched = entry.simd_le(exit);
                let children = u32x8::load_array_ref(simd, &node.children);
                children.compress(touched).store_slice(&mut stack[waiting..waiting + WIDTH]);
                let lanes = touched.to_bitmask() as u8;
                if lanes != 0 {
                    // Reading it back from the stack would wait for the store.
                    next = node.children[lanes.ilog2() as usize];
                    waiting += lanes.count_ones() as usize - 1;
                    continue;
                }
            } else {
                let leaf = &self.leaves[(next ^ LEAF) as usize];
                let crossed = ray.crossed(leaf);
                if crossed.surely != 0
                    || crossed.perhaps != 0 && self.exact_crossing(leaf, crossed.perhaps, segment).is_some()
                {
                    return true;
                }
            }
            if waiting == 0 {
                return false;
            }
            waiting -= 1;
            next = stack[waiting];
        }
    }

    #[inline(always)]
    fn closest_hit<S: Simd>(&self, simd: S, segment: &Segment) -> Option<(f64, u32)> {
        let mut ray = SegmentLanes::new(simd, self, segment);
        let (mut first, mut limit) = (None, f32::INFINITY);
        let (mut stack, mut waiting) = ([(0.0, 0); STACK], 1);
        while waiting > 0 {
            waiting -= 1;
            let (place, next) = stack[waiting];
            if place > limit {
                continue;
            }
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let (entry, exit) = ray.spans(node);
                let bottom = waiting;
                for lane in set_bits(entry.simd_le(exit).to_bitmask() as u32) {
                    let (place, mut slot) = (entry.as_array()[lane], waiting);
                    while slot > bottom && stack[slot - 1].0 < place {
                        stack[slot] = stack[slot - 1];
                        slot -= 1;
                    }
                    stack[slot] = (place, node.children[lane]);
                    waiting += 1;
                }
                continue;
            }
            let leaf = &self.leaves[(next ^ LEAF) as usize];
            let crossed = ray.crossed(leaf);
            let lanes = crossed.surely | crossed.perhaps;
            if lanes != 0
                && let Some(found) = self.exact_crossing(leaf, lanes, segment)
                && first.is_none_or(|first| found < first)
            {
                (first, limit) = (Some(found), ray.shorten(found.0));
            }
        }
        first
    }

    /// The first crossing among some lanes of a leaf, by the exact test.
    #[inline(never)]
    pub(super) fn exact_crossing(&self, leaf: &Leaf, lanes: u32, segment: &Segment) -> Option<(f64, u32)> {
        set_bits(lanes)
            .filter(|&lane| lane == 0 || leaf.triangles[lane] != leaf.triangles[0])
            .map(|lane| leaf.triangles[lane])
            .filter_map(|triangle| Some((segment.crossing(self.corners(triangle))?, triangle)))
            .reduce(|first, found| if found < first { found } else { first })
    }
}
