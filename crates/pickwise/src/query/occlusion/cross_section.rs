//! Where a plane cuts the occluders.

use glam::DVec3;

use super::casts::Blockers;
use crate::geometry::Aabb;
use crate::scene::Occluders;

impl Occluders {
    /// Visits each line segment that a disc has in common with a triangle. Its ends are offsets from the disc's centre.
    pub fn cross_section(
        &self,
        centre: DVec3,
        normal: DVec3,
        radius: f64,
        blockers: Blockers,
        visit: &mut dyn FnMut([DVec3; 2]),
    ) {
        for placed in self.instances.iter().filter(|instance| blockers.include(instance)).map(|each| &each.placed) {
            let (sizes, slopes) = (placed.matrix.abs(), (placed.matrix.transpose() * normal).abs());
            let meets_disc = |Aabb { low, high }: Aabb| {
                let (middle, half) =
                    (placed.matrix * low.midpoint(high) + (placed.translation - centre), (high - low) / 2.0);
                middle.dot(normal).abs() <= slopes.dot(half) && middle.length() <= radius + (sizes * half).length()
            };
            placed.bvh.visit_triangles(&meets_disc, &mut |triangle| {
                if let Some(ends) = cut(placed.corners(triangle, centre), normal).and_then(|ends| within(ends, radius))
                {
                    visit(ends);
                }
            });
        }
    }
}

/// Where a plane through the origin cuts a triangle.
fn cut([a, b, c]: [DVec3; 3], normal: DVec3) -> Option<[DVec3; 2]> {
    let mut crossings = [[a, b], [b, c], [c, a]].into_iter().filter_map(|[from, to]| {
        let (start, end) = (from.dot(normal), to.dot(normal));
        let crosses = start != 0.0 && end != 0.0 && (start < 0.0) != (end < 0.0);
        if crosses { Some(from.lerp(to, start / (start - end))) } else { (start == 0.0).then_some(from) }
    });
    Some([crossings.next()?, crossings.next()?])
}

/// The part of a segment that is within `radius` of the origin.
fn within([from, to]: [DVec3; 2], radius: f64) -> Option<[DVec3; 2]> {
    let dir = (to - from).try_normalize()?;
    let (nearest, spare) = (-from.dot(dir), radius * radius - from.reject_from_normalized(dir).length_squared());
    let (start, end) = ((nearest - spare.sqrt()).max(0.0), (nearest + spare.sqrt()).min(from.distance(to)));
    (spare > 0.0 && start < end).then(|| [from + dir * start, from + dir * end])
}
