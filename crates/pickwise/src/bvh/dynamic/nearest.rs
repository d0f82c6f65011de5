//! The entries of a dynamic BVH that are nearest to a place.

use fearless_simd::Simd;
use glam::DVec3;

use super::DynamicBvh;
use super::group::{Form, Group};
use crate::bvh::{Ball, LEAF, Limits, NearestFirst, Work, set_bits};
use crate::platform;

impl DynamicBvh {
    /// Offers `visit` each slot on `layers` whose centre or box can be within `radius` of `centre`, the nearer ones
    /// sooner. It answers with the radius for the rest.
    pub(crate) fn nearest(
        &self,
        centre: DVec3,
        mut radius: f64,
        limits: &Limits<'_>,
        layers: u32,
        visit: &mut dyn FnMut(usize) -> f64,
    ) -> Work {
        let mut work = Work::default();
        self.searches.count();
        for group in self.groups_from(centre) {
            let mut ball = Ball::new(centre, limits, &group.space, layers);
            ball.shrink_to(radius);
            let visit = &mut |slot| {
                radius = visit(slot);
                radius
            };
            work += dispatch!(platform::level(), simd => group.nearest(simd, &mut ball, layers, visit));
        }
        work
    }
}

impl Group {
    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, ball: &mut Ball, layers: u32, visit: &mut dyn FnMut(usize) -> f64) -> Work {
        let (mut work, mut squares, mut scan) = (Work::default(), [0.0; LEAF], 0..self.centres.len());
        let mut traversal = self.tree.as_ref().map(|tree| NearestFirst::new(simd, tree, ball));
        while let Some(leaf) = match &mut traversal {
            Some(traversal) => traversal.next(simd, ball, &[&[]; 3]),
            None => scan.next(),
        } {
            work.leaves += 1;
            let boxes = self.halves.get(leaf).filter(|_| self.form == Form::Boxes);
            ball.measure_boxes(simd, self.centres[leaf].each_ref(), boxes, &mut squares);
            let is_on = |lane: &usize| self.tags[leaf].layers[*lane] & layers != 0;
            let mut lanes = set_bits(ball.holds(simd, &squares)).filter(is_on).fold(0, |all, lane| all | 1 << lane);
            while let Some(lane) = set_bits(lanes).min_by_key(|&lane| squares[lane].to_bits()) {
                ball.shrink_to(visit(self.slot_of[leaf * LEAF + lane] as usize));
                lanes &= !(1 << lane) & ball.holds(simd, &squares);
            }
        }
        work.nodes = traversal.map_or(0, |traversal| traversal.nodes.into());
        work
    }
}
