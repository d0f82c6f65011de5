//! An outline drawn on the ground.

use glam::{DVec2, DVec3, DVec4};

use super::Polygon;
use crate::{Result, check};

/// An outline drawn on the ground, with all that is above and below it. It may be concave or cross itself.
///
/// ```
/// use pickwise::{Filter, Footprint};
///
/// let yard = Footprint::new(&[[0.0, 0.0, 2.0], [9.0, 0.0, 2.1], [9.0, 9.0, 2.4], [5.0, 2.0, 2.2], [0.0, 9.0, 2.3]])?;
/// assert!(yard.contains([1.0, 1.0, 30.0]) && !yard.contains([5.0, 5.0, 2.0]));
/// let in_the_yard = Filter::default().inside(&yard);
/// # Ok::<(), pickwise::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint {
    /// The first corner, and two unit vectors along the ground.
    origin: DVec3,
    axes: [DVec3; 2],
    polygon: Polygon,
}

impl Footprint {
    /// The outline through 3 to 10,000 corners, such as the hits of clicks. Up is the one of x, y and z that it faces
    /// most, which is the vertical for any ground that slopes by less than 45°.
    pub fn new(corners: &[[f64; 3]]) -> Result<Self> {
        let from_first = |corner: [f64; 3]| DVec3::from(corner) - DVec3::from(corners[0]);
        let areas = corners.windows(2).map(|pair| from_first(pair[0]).cross(from_first(pair[1])).abs());
        Self::with_up(corners, DVec3::AXES[areas.sum::<DVec3>().max_position()])
    }

    /// As [`Self::new`], with the direction that it is seen along.
    pub fn with_up(corners: &[[f64; 3]], up: impl Into<[f64; 3]>) -> Result<Self> {
        corners.iter().try_for_each(|&corner| check::vector("corners", corner).map(drop))?;
        let axes = check::direction("up", up.into())?.any_orthonormal_pair().into();
        let origin = corners.first().copied().unwrap_or_default().into();
        let flat: Vec<[f64; 2]> =
            corners.iter().map(|&corner| plan(axes, DVec3::from(corner) - origin).into()).collect();
        Polygon::check("corners", &flat)?;
        Ok(Self { origin, axes, polygon: Polygon::new(&flat)? })
    }

    /// Whether a point is inside, by the even-odd rule. The outline itself is inside.
    #[inline]
    pub fn contains(&self, point: impl Into<[f64; 3]>) -> bool {
        self.polygon.contains(plan(self.axes, DVec3::from(point.into()) - self.origin))
    }

    /// Whether all of a box is inside, or all of it outside. None if the outline may run through it.
    pub(crate) fn holds_box(&self, centre: DVec3, half: DVec3) -> Option<bool> {
        let half = half + (centre.abs() + self.origin.abs()) * (8.0 * f64::EPSILON);
        let (middle, reach) = (plan(self.axes, centre - self.origin), plan(self.axes.map(DVec3::abs), half));
        (!self.polygon.has_edge_in(middle - reach, middle + reach)).then(|| self.polygon.contains(middle))
    }

    /// Four upright planes around it, which keep `n·p + d ≥ 0`.
    pub(crate) fn planes(&self) -> [DVec4; 4] {
        let ([a, b], [min, max]) = (self.axes, self.polygon.bounds());
        let pad = (self.origin.abs().element_sum() + (max - min).element_sum()) * (16.0 * f64::EPSILON);
        [(a, -min.x), (-a, max.x), (b, -min.y), (-b, max.y)].map(|(n, d)| n.extend(d - n.dot(self.origin) + pad))
    }
}

#[inline]
fn plan([a, b]: [DVec3; 2], offset: DVec3) -> DVec2 {
    DVec2::new(offset.dot(a), offset.dot(b))
}
