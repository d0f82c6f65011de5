//! A region of the screen.

use std::f64::consts::TAU;

use glam::DVec2;

use super::convex::{bounds, clip, edges, encloses};
use crate::{Error, Result, check};

/// A region of the screen in device pixels: a rectangle, a circle or a lasso.
///
/// It may be concave or cross itself. What is inside follows the even-odd rule, and the edges count as inside.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    corners: Vec<DVec2>,
    bounds: [DVec2; 2],
    /// For each of some level bands of equal height, the edges that reach into it, by their first corner.
    bands: Vec<Vec<u16>>,
    bands_per_pixel: f64,
}

impl Polygon {
    /// The most corners that a polygon can have.
    pub const MAX_CORNERS: usize = 10_000;

    /// The polygon through 3 to 10,000 corners. The last is joined to the first.
    pub fn new(corners: &[[f64; 2]]) -> Result<Self> {
        Self::check("polygon", corners)?;
        Ok(Self::banded(corners.iter().map(|&corner| corner.into()).collect()))
    }

    /// The upright rectangle between two opposite corners, in any order.
    pub fn rectangle(a: impl Into<[f64; 2]>, b: impl Into<[f64; 2]>) -> Result<Self> {
        let (a, b) = (a.into(), b.into());
        Self::new(&[a, [b[0], a[1]], b, [a[0], b[1]]])
    }

    /// A circle, as a polygon of 256 corners on its rim, which falls short of it by less than 0.01% of the radius.
    pub fn circle(centre: impl Into<[f64; 2]>, radius: f64) -> Result<Self> {
        const CORNERS: usize = 256;

        let [x, y] = centre.into();
        let (x, y) = (check::finite("centre", x)?, check::finite("centre", y)?);
        let radius = check::non_negative("radius", radius)?;
        Self::new(&std::array::from_fn::<_, CORNERS, _>(|corner| {
            let (sin, cos) = libm::sincos(corner as f64 * TAU / CORNERS as f64);
            [x + radius * cos, y + radius * sin]
        }))
    }

    /// Whether a pixel is inside.
    #[inline]
    pub fn contains(&self, pixel: impl Into<[f64; 2]>) -> bool {
        let (pixel, [min, max]) = (DVec2::from(pixel.into()), self.bounds);
        pixel.cmpge(min).all() && pixel.cmple(max).all() && encloses(self.edges_in(self.band(pixel.y)), pixel)
    }

    /// Refuses corners that make no polygon.
    pub(crate) fn check(field: &'static str, corners: &[[f64; 2]]) -> Result<()> {
        let count = corners.len();
        if count < 3 {
            return Err(Error::invalid(field, format!("needs at least 3 corners, not {count}")));
        }
        if count > Self::MAX_CORNERS {
            return Err(Error::invalid(field, format!("has {count} corners, over the limit of 10,000")));
        }
        corners.as_flattened().iter().try_for_each(|&value| check::finite(field, value).map(drop))
    }

    fn banded(corners: Vec<DVec2>) -> Self {
        let bounds @ [min, max] = bounds(&corners);
        let count = (corners.len() / 2).min(256);
        let bands_per_pixel = count as f64 / (max.y - min.y);
        let mut polygon = Self { corners, bounds, bands: vec![Vec::new(); count], bands_per_pixel };
        for (index, [a, b]) in edges(&polygon.corners).enumerate() {
            for band in polygon.band(a.y.min(b.y))..=polygon.band(a.y.max(b.y)) {
                polygon.bands[band].push(index as u16);
            }
        }
        polygon
    }

    /// Never decreases as `y` grows, so an edge is listed in the band of each of its rows.
    #[inline]
    fn band(&self, y: f64) -> usize {
        (((y - self.bounds[0].y) * self.bands_per_pixel) as usize).min(self.bands.len() - 1)
    }

    #[inline]
    fn edges_in(&self, band: usize) -> impl Iterator<Item = [DVec2; 2]> {
        self.bands[band].iter().map(|&index| {
            let index = usize::from(index);
            [self.corners[index], *self.corners.get(index + 1).unwrap_or(&self.corners[0])]
        })
    }

    /// Each edge that may reach the rows from `top` to `bottom`, once.
    pub(crate) fn edges_between(&self, top: f64, bottom: f64) -> impl Iterator<Item = [DVec2; 2]> {
        let first = self.band(top);
        (first..=self.band(bottom)).flat_map(move |band| {
            self.edges_in(band).filter(move |[a, b]| band == first || self.band(a.y.min(b.y)) == band)
        })
    }

    /// Whether an edge passes through an upright rectangle.
    #[inline]
    pub(crate) fn has_edge_in(&self, min: DVec2, max: DVec2) -> bool {
        (self.band(min.y)..=self.band(max.y)).any(|band| self.edges_in(band).any(|edge| clip(edge, min, max).is_some()))
    }

    #[inline]
    pub(crate) fn bounds(&self) -> [DVec2; 2] {
        self.bounds
    }

    pub(crate) fn corners(&self) -> &[DVec2] {
        &self.corners
    }
}
