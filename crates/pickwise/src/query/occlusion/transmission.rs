//! The share of sight that gets through hedges, smoke and dirty glass.

use glam::DVec3;

use super::casts::Blockers;
use crate::bvh::mesh::{MeshBvh, Segment};
use crate::geometry::Aabb;
use crate::scene::{Closure, Occluders, SKEW};

impl Occluders {
    /// The product of the transmissions of the translucent occluders that a line crosses or lies in, each counted once.
    pub fn transmitted(&self, from: DVec3, to: DVec3, blockers: Blockers) -> f64 {
        let (mut share, blockers) = (1.0, Blockers { opaque_only: false, ..blockers });
        let Some(segment) = blockers.segment(from, to) else { return share };
        self.along(&segment, blockers, |instance| {
            if let Some(closure) = instance.closure {
                let (mesh, local) = (&instance.placed.bvh, instance.placed.segment(&segment));
                // A line that crosses no face is wholly inside or outside, so its middle decides.
                let middle = local.from + local.delta * local.least.midpoint(local.most);
                if mesh.blocks(&local) || encloses(mesh, closure, middle) {
                    share *= instance.occluder.transmission;
                }
            }
            segment.most
        });
        share
    }
}

/// Whether a point is inside a mesh, by the faces that a ray from it crosses on its way out.
fn encloses(mesh: &MeshBvh, closure: Closure, point: DVec3) -> bool {
    let Aabb { low, high } = mesh.bounds;
    if closure == Closure::Open || point.clamp(low, high) != point {
        return false;
    }
    let ray = Segment {
        sides: crate::Sides::Both,
        from: point,
        delta: SKEW * (2.0 * low.distance(high)),
        least: 0.0,
        most: 1.0,
        offset: 0.0,
    };
    let is_crossed = |Aabb { low, high }: Aabb| {
        let (entry, exit) = ((low - point) / SKEW, (high - point) / SKEW);
        entry.max_element().max(0.0) <= exit.min_element()
    };
    let mut winding = 0;
    mesh.visit_triangles(&is_crossed, &mut |triangle| {
        let corners @ [a, b, c] = mesh.corners(triangle);
        if ray.crossing(corners).is_some() {
            winding += if (b - a).cross(c - a).dot(SKEW) > 0.0 { 1 } else { -1 };
        }
    });
    if closure == Closure::Oriented { winding != 0 } else { winding % 2 != 0 }
}
