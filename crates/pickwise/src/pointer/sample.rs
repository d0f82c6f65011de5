//! One aim, and the space in which aims are compared.
//!
//! A *spot* is where an aim points, scaled so that distances are in degrees: a direction on a sphere of radius 180/π,
//! or a pixel on a plane. The rest of the pointer works on spots, and so serves rays and pixels in any unit of length.

use glam::{DVec2, DVec3};

use crate::geometry::angle_between;
use crate::{Aim, Camera, Ray};

const RADIUS: f64 = 180.0 / std::f64::consts::PI;

/// Logical pixels to a degree on a desktop screen at arm's length.
pub(super) const PIXELS: f64 = 40.0;

/// An [`Aim`] that owns its camera.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub ray: Ray,
    pub camera: Option<Camera>,
    pub spot: DVec3,
    /// Kept as it came, so that an aim that is not moved picks exactly what a plain pick would.
    pixel: DVec2,
}

impl Sample {
    pub fn new(aim: Aim<'_>) -> Self {
        let spot = aim.view.map_or(aim.ray.dir * RADIUS, |(camera, pixel)| spot_of_pixel(camera, pixel));
        let pixel = aim.view.map_or(DVec2::ZERO, |(_, pixel)| pixel);
        Self { ray: aim.ray, camera: aim.camera().copied(), spot, pixel }
    }

    /// The spot that points at a place, if there is one.
    pub fn spot_of(&self, point: impl Into<DVec3>) -> Option<DVec3> {
        let point = point.into();
        match &self.camera {
            Some(camera) => Some(spot_of_pixel(camera, camera.project(point.to_array())?.into())),
            None => Some((point - self.ray.start).try_normalize()? * RADIUS),
        }
    }

    /// This aim, moved to another spot. It stays as it is if the move would take it into or out of the viewport.
    pub fn aimed_at(&self, spot: DVec3) -> Aim<'_> {
        let Some(camera) = &self.camera else {
            let dir = if spot == self.spot { None } else { spot.try_normalize() };
            return Ray { start: self.ray.start, dir: dir.unwrap_or(self.ray.dir) }.into();
        };
        let pixel = self.pixel + (spot - self.spot).truncate() * (PIXELS * camera.scale());
        let turned = (camera.holds(self.pixel) && camera.holds(pixel)).then(|| camera.aim(pixel).ok()).flatten();
        turned.unwrap_or(Aim { ray: self.ray, view: Some((camera, self.pixel)) })
    }

    /// The user's right and up at a spot.
    pub fn axes(&self, spot: DVec3, up: DVec3) -> [DVec3; 2] {
        if self.camera.is_some() {
            return [DVec3::X, DVec3::NEG_Y];
        }
        let forward = spot.try_normalize().unwrap_or(self.ray.dir);
        let right = forward.cross(up).try_normalize().unwrap_or_else(|| forward.any_orthonormal_vector());
        [right, right.cross(forward)]
    }

    /// The degrees by which a spot is above the horizon. A screen has none.
    pub fn pitch(&self, spot: DVec3, up: DVec3) -> f64 {
        if self.camera.is_some() { 0.0 } else { 90.0 - angle_between(spot, up).to_degrees() }
    }

    /// About how many degrees a ball's radius spans.
    pub fn span(&self, centre: DVec3, radius: f64) -> f64 {
        let rim = centre + self.ray.dir.any_orthonormal_vector() * radius;
        self.spot_of(centre).zip(self.spot_of(rim)).map_or(f64::INFINITY, |(centre, rim)| centre.distance(rim))
    }
}

fn spot_of_pixel(camera: &Camera, pixel: DVec2) -> DVec3 {
    (pixel / (PIXELS * camera.scale())).extend(0.0)
}
