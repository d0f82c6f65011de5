//! The world as seen from above the player, where volumes are slices of a disc.

use glam::{DVec2, DVec3};

use super::context::Context;
use super::eligible::Part;
use crate::geometry::{Outline, Solid, length};
use crate::{Camera, check};

/// Level axes at the player's position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    pub origin: DVec3,
    pub ahead: DVec3,
    pub aside: DVec3,
}

/// A [`Detector::Volume`](super::Detector::Volume), ready to test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    /// The unit direction of one straight edge, as (aside, ahead). The other is its mirror image.
    edge: DVec2,
    all_around: bool,
    range: f64,
}

impl Sector {
    pub fn new(half_angle: f64, range: Option<f64>) -> Self {
        let edge = libm::sincos(half_angle.to_radians()).into();
        Self { edge, all_around: half_angle == 180.0, range: range.unwrap_or(f64::INFINITY) }
    }

    /// How far a point is outside the line of the nearer edge, which is never more than its distance from the slice.
    #[inline]
    fn outside(&self, point: DVec2) -> f64 {
        point.x.abs() * self.edge.y - point.y * self.edge.x
    }

    #[inline]
    fn holds(&self, point: DVec2) -> bool {
        self.outside(point) <= 0.0 && point.length_squared() <= self.range * self.range
    }
}

impl Ground {
    pub fn new(context: &Context<'_>) -> Self {
        let (camera, up) = (context.frame.camera, DVec3::from(context.scene.up()));
        // For a camera that looks straight down, ahead is up the screen.
        let screen_up = -camera.across_view(DVec2::Y).normalize();
        let ahead = [context.facing.unwrap_or(camera.axis()), camera.axis(), screen_up]
            .into_iter()
            .map(|direction| direction - up * direction.dot(up))
            .find(|level| length(*level) > 1e-3)
            .map_or_else(|| up.any_orthonormal_vector(), DVec3::normalize);
        Self { origin: context.frame.player, ahead, aside: ahead.cross(up) }
    }

    #[inline]
    fn flat(&self, offset: DVec3) -> DVec2 {
        DVec2::new(offset.dot(self.aside), offset.dot(self.ahead))
    }

    #[inline]
    pub fn touches(&self, sector: &Sector, part: &Part) -> bool {
        if part.distance > sector.range {
            return false;
        }
        let centre = self.flat(part.solid.at - self.origin);
        sector.all_around || sector.holds(centre) || sector.outside(centre) <= part.size && self.grazes(sector, part)
    }

    /// Whether a shape whose centre is outside the sector reaches into it.
    ///
    /// The part of its footprint that is within range is convex. So either that crosses one of the sector's straight
    /// edges, or it is wholly inside or outside, which its nearest point to the player decides.
    fn grazes(&self, sector: &Sector, part: &Part) -> bool {
        if let Some(corners) = part.solid.corners(self.origin, |offset| self.flat(offset).extend(0.0)) {
            let corners = corners.map(DVec3::truncate);
            if corners.iter().any(|&corner| sector.holds(corner)) {
                return true;
            }
            let beyond = |side: f64| corners.iter().all(|at| side * at.x * sector.edge.y > at.y * sector.edge.x);
            // A slice of up to half a disc is inside the lines of both edges, and a wider one inside either.
            let (right, left) = (beyond(1.0), beyond(-1.0));
            if right && left || sector.edge.y >= 0.0 && (right || left) {
                return false;
            }
        }
        let solid = Solid { at: part.solid.at - self.origin, ..part.solid };
        if sector.outside(self.flat(solid.nearest_point(DVec3::ZERO))) <= 0.0 {
            return true;
        }
        let tip = sector.edge * sector.range.min(length(solid.at) + part.size);
        let above = Camera::plan(self.aside, self.ahead, -check::LARGEST * 8.0);
        Outline::of(&solid, &above)
            .is_some_and(|footprint| [tip, tip.with_x(-tip.x)].iter().any(|&tip| footprint.meets([DVec2::ZERO, tip])))
    }
}
