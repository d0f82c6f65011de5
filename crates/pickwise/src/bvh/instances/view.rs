//! The placed meshes that are drawn near a point on screen.

use super::InstanceBvh;
use crate::bvh::view::{Cone, Footprint, Projection, ViewQuery, box_in};

/// How many lanes can wait their turn. Any more are taken at once.
const WAITING: usize = 48;

/// A search that takes the nearest box first, wherever in the tree it is, since a mesh costs far more than a node.
struct Search<'a> {
    bvh: &'a InstanceBvh,
    cone: Cone,
    layers: u32,
    query: ViewQuery<'a>,
    /// Nodes and lanes, with the next to take last.
    waiting: [(u32, u32, Footprint); WAITING],
    len: usize,
    opened: u64,
}

impl InstanceBvh {
    /// Offers each item on `layers` that can matter, from the point outwards. Gives the number of nodes opened.
    pub fn in_view(
        &self,
        projection: &Projection,
        layers: u32,
        query: ViewQuery<'_>,
        visit: &mut dyn FnMut(u32, Footprint),
    ) -> u64 {
        if self.nodes.is_empty() {
            return 0;
        }
        let waiting = [(0, 0, Footprint { gap: 0.0, depths: [0.0; 2] }); WAITING];
        let mut search = Search { bvh: self, cone: projection.cone(), layers, query, waiting, len: 0, opened: 0 };
        search.open(self.root, visit);
        while search.len > 0 {
            search.len -= 1;
            search.take(search.waiting[search.len], visit);
        }
        search.opened
    }
}

impl Search<'_> {
    fn open(&mut self, index: u32, visit: &mut dyn FnMut(u32, Footprint)) {
        let node = &self.bvh.nodes[index as usize];
        let mut lanes = self.cone.of_boxes(&node.sides, 0.0, (self.query.limits)());
        lanes.open &=
            (0..node.len).fold(0, |used, lane| used | u32::from(node.layers[lane] & self.layers != 0) << lane);
        self.opened += 1;
        for (lane, footprint) in lanes {
            let (entry, key) = ((index, lane as u32, footprint), |it: Footprint| (it.gap, it.depths[0]));
            if self.len == WAITING {
                self.take(entry, visit);
                continue;
            }
            let mut place = self.len;
            while place > 0 && key(self.waiting[place - 1].2) < key(footprint) {
                self.waiting[place] = self.waiting[place - 1];
                place -= 1;
            }
            (self.waiting[place], self.len) = (entry, self.len + 1);
        }
    }

    fn take(&mut self, (index, lane, footprint): (u32, u32, Footprint), visit: &mut dyn FnMut(u32, Footprint)) {
        let (node, lane) = (&self.bvh.nodes[index as usize], lane as usize);
        if !footprint.is_within((self.query.limits)()) {
            return;
        }
        if node.height == 0 {
            visit(node.children[lane], footprint);
        } else if !(self.query.skips)(box_in(&node.sides, lane)) {
            self.open(node.children[lane], visit);
        }
    }
}
