//! The placed meshes that are drawn near a point on screen.

use super::InstanceBvh;
use crate::bvh::view::{Cone, Footprint, Projection, ViewQuery, box_in};

impl InstanceBvh {
    /// Offers each item on `layers` that can matter, roughly from the point outwards. Gives the number of nodes opened.
    pub fn in_view(
        &self,
        projection: &Projection,
        layers: u32,
        query: ViewQuery<'_>,
        visit: &mut dyn FnMut(u32, Footprint),
    ) -> u64 {
        if self.nodes.is_empty() { 0 } else { self.open(self.root, &projection.cone(), layers, query, visit) }
    }

    fn open(
        &self,
        node: u32,
        cone: &Cone,
        layers: u32,
        query: ViewQuery<'_>,
        visit: &mut dyn FnMut(u32, Footprint),
    ) -> u64 {
        let (node, mut opened) = (&self.nodes[node as usize], 1);
        let mut lanes = cone.of_boxes(&node.sides, 0.0, (query.limits)());
        lanes.open &= (0..node.len).fold(0, |used, lane| used | u32::from(node.layers[lane] & layers != 0) << lane);
        for (lane, footprint) in lanes.filter(|(_, footprint)| footprint.is_within((query.limits)())) {
            if node.height == 0 {
                visit(node.children[lane], footprint);
            } else if !(query.skips)(box_in(&node.sides, lane)) {
                opened += self.open(node.children[lane], cone, layers, query, visit);
            }
        }
        opened
    }
}
