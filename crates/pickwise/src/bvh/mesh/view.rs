//! The triangles that are drawn near a point on screen.

use glam::DMat3;

use super::{LEAF, MeshBvh, WIDTH};
use crate::bvh::view::{Cone, Footprint, Projection, ViewQuery, box_in};
use crate::geometry::Aabb;

/// What rounding to `f32` does to a coordinate of a node or a leaf, which is within ±1.
const ERROR: f64 = 1.0 / (1 << 23) as f64;

impl MeshBvh {
    /// Offers each triangle that can matter, roughly from the point outwards. Gives the number of nodes and leaves opened.
    pub fn in_view(&self, projection: &Projection, query: ViewQuery<'_>, visit: &mut dyn FnMut(u32, Footprint)) -> u64 {
        let projection = projection.after(DMat3::IDENTITY * self.scale.recip(), self.centre);
        self.open(0, &projection.cone(), query, visit)
    }

    fn open(&self, child: u32, cone: &Cone, query: ViewQuery<'_>, visit: &mut dyn FnMut(u32, Footprint)) -> u64 {
        let is_wanted = |(_, footprint): &(usize, Footprint)| footprint.is_within((query.limits)());
        if child & LEAF != 0 {
            let leaf = &self.leaves[(child ^ LEAF) as usize];
            let mut lanes = cone.of_triangles(&leaf.corners, ERROR, (query.limits)());
            lanes.open &=
                (1..WIDTH).fold(1, |used, lane| used | u32::from(leaf.triangles[lane] != leaf.triangles[0]) << lane);
            lanes.filter(is_wanted).for_each(|(lane, footprint)| visit(leaf.triangles[lane], footprint));
            return 1;
        }
        let (node, mut opened) = (&self.nodes[child as usize], 1);
        let mut lanes = cone.of_boxes(&node.sides, ERROR, (query.limits)());
        lanes.open &= (0..WIDTH).fold(0, |used, lane| used | u32::from(node.children[lane] != 0) << lane);
        for (lane, _) in lanes.filter(is_wanted) {
            let (Aabb { low, high }, unit) = (box_in(&node.sides, lane), self.scale.recip());
            let own = Aabb { low: (low - ERROR) * unit + self.centre, high: (high + ERROR) * unit + self.centre };
            if !(query.skips)(own) {
                opened += self.open(node.children[lane], cone, query, visit);
            }
        }
        opened
    }
}
