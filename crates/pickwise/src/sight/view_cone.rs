//! The geometry of one cone, in eye space: x to the side, y up and z ahead.

use glam::{DVec2, DVec3};

use super::Cone;

/// Keeps a point that lies on the edge inside, whichever way the sine and cosine were rounded.
const EDGE: f64 = 8.0 * f64::EPSILON;

/// An angle from 0 to 180°.
#[derive(Clone, Copy, Default)]
struct HalfAngle {
    radians: f64,
    sin: f64,
    cos: f64,
}

impl HalfAngle {
    fn new(degrees: f64) -> Self {
        let radians = degrees.to_radians();
        let (sin, cos) = libm::sincos(radians);
        Self { radians, sin, cos }
    }

    /// Whether the angle θ of a vector is within the limit α, by the sign of sin(α − θ). Unlike a comparison of
    /// cosines, that is as sharp at 0° and 180° as anywhere. Its one false zero is at α = 0, θ = 180°.
    #[inline]
    fn holds(self, along: f64, aside: f64) -> bool {
        along * self.sin - aside * self.cos >= -EDGE * (along.abs() + aside) && (along >= 0.0 || self.cos < 0.5)
    }

    /// The unit vector (aside, along) within the limit, on either side, that is nearest to the given one.
    fn nearest(self, vector: DVec2) -> DVec2 {
        if self.holds(vector.y, vector.x.abs()) {
            vector.normalize_or(DVec2::Y)
        } else {
            DVec2::new(self.sin.copysign(vector.x), self.cos)
        }
    }

    /// The angle of a vector as a share of the limit.
    fn share(self, along: f64, aside: f64) -> f64 {
        if self.radians > 0.0 { (libm::atan2(aside, along) / self.radians).min(1.0) } else { 0.0 }
    }
}

/// A checked cone, or the ball of the near radius.
#[derive(Clone, Copy, Default)]
pub(crate) struct ViewCone {
    /// The position in the list of cones.
    pub index: Option<usize>,
    pub range: f64,
    pub weight: f64,
    across: HalfAngle,
    vertical: Option<HalfAngle>,
}

impl ViewCone {
    pub fn new(index: usize, cone: &Cone) -> Self {
        Self {
            index: Some(index),
            across: HalfAngle::new(cone.half_angle),
            vertical: cone.vertical_half_angle.map(HalfAngle::new),
            range: cone.range,
            weight: cone.weight,
        }
    }

    pub fn ball(range: f64) -> Self {
        let across = HalfAngle { radians: std::f64::consts::PI, sin: 0.0, cos: -1.0 };
        Self { index: None, range, weight: 1.0, across, vertical: None }
    }

    pub fn with_range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// The half angle to the left and right, in radians.
    pub fn half_angle(&self) -> f64 {
        self.across.radians
    }

    /// The half angle of a round cone that holds this one, in degrees.
    pub fn widest(&self) -> f64 {
        // The angle to a corner is at most the sum of the two half angles. Past 90° to the side, looking up lessens it.
        let up = self.vertical.filter(|_| self.across.cos > 0.0).map_or(0.0, |vertical| vertical.radians);
        ((self.across.radians + up).to_degrees() + 1e-9).min(180.0)
    }

    /// Whether the point lies within the angles, at any distance.
    #[inline]
    pub fn faces(&self, DVec3 { x, y, z }: DVec3) -> bool {
        match self.vertical {
            None => self.across.holds(z, (x * x + y * y).sqrt()),
            Some(vertical) => self.across.holds(z, x.abs()) && vertical.holds((x * x + z * z).sqrt(), y.abs()),
        }
    }

    /// From 0 straight ahead to 1 at the edge. The near radius has no edge.
    pub fn off_centre(&self, DVec3 { x, y, z }: DVec3) -> f64 {
        match self.vertical {
            _ if self.index.is_none() => 0.0,
            None => self.across.share(z, (x * x + y * y).sqrt()),
            Some(vertical) => self.across.share(z, x.abs()).max(vertical.share((x * x + z * z).sqrt(), y.abs())),
        }
    }

    /// The point of the cone that is nearest to the given one.
    pub fn nearest(&self, point: DVec3) -> DVec3 {
        if self.faces(point) {
            return point.clamp_length_max(self.range);
        }
        let direction = self.nearest_direction(point);
        direction * direction.dot(point).clamp(0.0, self.range)
    }

    /// The unit directions in the cone that may be nearest to `vector`. They include every local minimum of the angle to
    /// it that is under 90°.
    pub fn directions_towards(&self, vector: DVec3) -> impl Iterator<Item = DVec3> {
        let sides = [self.across.sin, -self.across.sin].map(|sin| DVec2::new(sin, self.across.cos));
        let on_sides = self.vertical.map(|vertical| sides.map(|heading| lift(heading, vertical, vector)));
        std::iter::once(self.nearest_direction(vector)).chain(on_sides.into_iter().flatten())
    }

    fn nearest_direction(&self, vector: DVec3) -> DVec3 {
        match self.vertical {
            None => {
                let nearest = self.across.nearest(DVec2::new(vector.truncate().length(), vector.z));
                (vector.truncate().normalize_or(DVec2::X) * nearest.x).extend(nearest.y)
            }
            // The best heading is the same at every elevation.
            Some(vertical) => lift(self.across.nearest(DVec2::new(vector.x, vector.z)), vertical, vector),
        }
    }
}

/// The direction nearest to `vector` that has this level heading (x, z) and an elevation within the limit.
fn lift(heading: DVec2, vertical: HalfAngle, vector: DVec3) -> DVec3 {
    let nearest = vertical.nearest(DVec2::new(vector.y, heading.x * vector.x + heading.y * vector.z));
    DVec3::new(heading.x * nearest.y, nearest.x, heading.y * nearest.y)
}
