//! The place on a partly hidden shape that shows nearest to a ray.

use glam::DVec3;

use super::{Eye, Visibility};
use crate::geometry::{Solid, angle_between};
use crate::{Ray, Shape};

/// How far a place is moved in from the rim, in radians as seen from the ray's start, so that a ray to it is sure to hit.
const INSET: f64 = 0.001;

/// A place on a shape that is not hidden.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shown {
    pub at: DVec3,
    /// Whether the shape's nearest place is hidden, so that this one lies at the edge of the cover.
    pub is_past_cover: bool,
}

impl Visibility<'_> {
    /// The place on a shape that shows at the smallest angle from a ray, or `None` if the shape is hidden.
    ///
    /// Where the nearest place is hidden, this bisects from the nearest sample point that shows toward it. Shapes are
    /// convex, so every point on the way is part of the shape.
    pub fn nearest_shown(&self, solid: &Solid, owner: u64, ray: &Ray, eye: Eye) -> Option<Shown> {
        let shows = |at: DVec3| self.shows(&Solid { at, shape: Shape::Point }, owner, eye);
        let mut hidden = nearest_by_angle(solid, ray);
        if shows(hidden) {
            return Some(Shown { at: hidden, is_past_cover: false });
        }
        let (mut at, mut least) = (None, f64::INFINITY);
        for &sample in self.samples(solid, eye).iter() {
            let angle = angle_between(ray.dir, sample - ray.start);
            if angle < least && shows(sample) {
                (at, least) = (Some(sample), angle);
            }
        }
        let mut at = at?;
        for _ in 0..8 {
            let middle = at.midpoint(hidden);
            *(if shows(middle) { &mut at } else { &mut hidden }) = middle;
        }
        Some(Shown { at, is_past_cover: true })
    }
}

/// Where the ray meets the shape, or else a place just inside the rim at the smallest angle from the ray.
fn nearest_by_angle(solid: &Solid, ray: &Ray) -> DVec3 {
    if let Some([entry, _]) = solid.span(ray, 0.0) {
        return ray.start + ray.dir * entry;
    }
    // With the point t along the ray at a distance d from the shape, the least d / t is the sine of the angle. As d is
    // convex in t, that has one minimum, which is found by bisecting on the sign of its slope, t·d' − d.
    let local = Solid { at: solid.at - ray.start, ..*solid };
    let (mut near, mut far, mut rim) = (0.0_f64, 4.0 * (local.at.length() + solid.size()), local.at);
    for _ in 0..32 {
        let along = near.midpoint(far);
        rim = local.nearest_point(ray.dir * along);
        let away = ray.dir * along - rim;
        *(if along * ray.dir.dot(away) > away.length_squared() { &mut far } else { &mut near }) = along;
    }
    ray.start + rim + ((local.at - rim) / 2.0).clamp_length_max(INSET * rim.length())
}
