//! Finding a point that a shape and a view cone have in common, all in eye space.
//!
//! A cone knows its nearest point to any other, which settles a sphere. A capsule is a sphere that slides along a
//! segment. A box either has an edge in the cone, or the cone goes through a face; and then so does the point of
//! that crossing which is nearest the eye, whose direction is the closest to the face's normal.

use glam::{DMat3, DVec3};

use super::view_cone::ViewCone;

/// How often a segment is halved at most, and the share of its length by which it may then miss and still touch.
const HALVINGS: u32 = 42;
const GRAZE: f64 = 1.0 / (1u64 << 40) as f64;

/// A point, the cone's nearest point to it, and the distance between them.
#[derive(Clone, Copy)]
struct Gap {
    point: DVec3,
    nearest: DVec3,
    width: f64,
}

impl ViewCone {
    fn gap(&self, point: DVec3) -> Gap {
        let nearest = self.nearest(point);
        Gap { point, nearest, width: nearest.distance(point) }
    }

    pub(super) fn meets_sphere(&self, centre: DVec3, radius: f64) -> Option<DVec3> {
        Some(self.gap(centre)).filter(|gap| gap.width <= radius).map(|gap| gap.nearest)
    }

    pub(super) fn meets_capsule(&self, a: DVec3, b: DVec3, radius: f64) -> Option<DVec3> {
        self.meets_between(self.gap(a), self.gap(b), radius + GRAZE * a.distance(b), HALVINGS)
    }

    fn meets_between(&self, a: Gap, b: Gap, radius: f64, halvings: u32) -> Option<DVec3> {
        if a.width.min(b.width) <= radius {
            return Some(if a.width <= b.width { a.nearest } else { b.nearest });
        }
        let along = b.point - a.point;
        let length = along.length();
        // The gap closes no faster than the point moves.
        let too_far = a.width + b.width - length > 2.0 * radius;
        // Over a few degrees, as the eye sees it, the gap has a single dip, and only if it narrows from both ends.
        let short = 32.0 * length <= a.point.length().min(b.point.length());
        let dips = along.dot(a.nearest - a.point) > 0.0 && along.dot(b.nearest - b.point) < 0.0;
        if too_far || halvings == 0 || short && !dips {
            return None;
        }
        let middle = self.gap(a.point + along / 2.0);
        self.meets_between(a, middle, radius, halvings - 1)
            .or_else(|| self.meets_between(middle, b, radius, halvings - 1))
    }

    /// The columns of `axes` are the box's own unit axes.
    pub(super) fn meets_box(&self, centre: DVec3, axes: DMat3, half: DVec3) -> Option<DVec3> {
        let to_box = axes.transpose();
        let eye = to_box * -centre;
        let normals = (0..3).map(|axis| axes.col(axis) * -1.0_f64.copysign(eye[axis]));
        let mut rays = std::iter::once(DVec3::Z).chain(normals.flat_map(|normal| self.directions_towards(normal)));
        rays.find_map(|ray| Some(ray * middle_of_crossing(eye, to_box * ray, half, self.range)?)).or_else(|| {
            (0..12).find_map(|edge| {
                let [along, u, v] = [0, 1, 2].map(|next| (edge / 4 + next) % 3).map(|axis| axes.col(axis) * half[axis]);
                let middle = centre + if edge & 1 == 0 { u } else { -u } + if edge & 2 == 0 { v } else { -v };
                self.meets_capsule(middle - along, middle + along, 0.0)
            })
        })
    }
}

/// How far along a ray of limited range the middle of its way through a box around the origin lies.
fn middle_of_crossing(from: DVec3, dir: DVec3, half: DVec3, range: f64) -> Option<f64> {
    let (mut entry, mut exit) = (0.0_f64, range);
    for axis in 0..3 {
        if dir[axis] != 0.0 {
            let [a, b] = [-half[axis], half[axis]].map(|side| (side - from[axis]) / dir[axis]);
            (entry, exit) = (entry.max(a.min(b)), exit.min(a.max(b)));
        } else if from[axis].abs() > half[axis] {
            return None;
        }
    }
    (entry <= exit).then(|| entry.midpoint(exit))
}
