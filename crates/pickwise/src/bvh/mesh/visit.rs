//! A plain traversal, for the queries that are not casts and need not be as quick.

use glam::DVec3;

use super::{LEAF, MeshBvh, WIDTH};
use crate::geometry::Aabb;

/// Covers the rounding of the nodes' `f32` sides, which lie within ±1.
const ROOM: f64 = 4.0 * f32::EPSILON as f64;

impl MeshBvh {
    /// Visits each triangle once, but for those inside a box that `enters` refuses. Boxes are in the mesh's coordinates.
    pub fn visit_triangles(&self, enters: &dyn Fn(Aabb) -> bool, visit: &mut dyn FnMut(u32)) {
        if enters(self.bounds) {
            self.visit_under(0, enters, visit);
        }
    }

    fn visit_under(&self, child: u32, enters: &dyn Fn(Aabb) -> bool, visit: &mut dyn FnMut(u32)) {
        if child & LEAF != 0 {
            let [first, rest @ ..] = self.leaves[(child ^ LEAF) as usize].triangles;
            visit(first);
            return rest.into_iter().filter(|&triangle| triangle != first).for_each(visit);
        }
        let node = &self.nodes[child as usize];
        for lane in 0..WIDTH {
            let [low, high] = [0, 1].map(|side| DVec3::from(node.sides.each_ref().map(|axis| axis[side][lane].into())));
            let unscaled = |corner: DVec3| corner / self.scale + self.centre;
            if low.x <= high.x && enters(Aabb { low: unscaled(low - ROOM), high: unscaled(high + ROOM) }) {
                self.visit_under(node.children[lane], enters, visit);
            }
        }
    }
}
