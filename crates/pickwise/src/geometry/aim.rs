//! What a pick is aimed with.

use glam::DVec2;

use super::{Camera, Ray, Shape, Solid};

/// Where the user points: a bare [`Ray`], or a pixel of a camera from [`Camera::aim`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim<'a> {
    pub(crate) ray: Ray,
    /// The camera and the pixel that the ray came from.
    pub(crate) view: Option<(&'a Camera, DVec2)>,
}

impl<'a> Aim<'a> {
    /// The ray that the user points along.
    pub fn ray(&self) -> Ray {
        self.ray
    }

    /// The camera, if the user points at a pixel.
    pub fn camera(&self) -> Option<&'a Camera> {
        self.view.map(|(camera, _)| camera)
    }

    /// The pixel, if the user points at one.
    pub fn pixel(&self) -> Option<[f64; 2]> {
        self.view.map(|(_, pixel)| pixel.into())
    }

    /// Whether it is at a pixel outside the viewport, where nothing can be picked.
    #[inline]
    pub(crate) fn is_off_screen(&self) -> bool {
        self.view.is_some_and(|(camera, pixel)| !camera.holds(pixel))
    }

    /// How far along the ray the far plane is.
    pub(crate) fn furthest(&self) -> f64 {
        self.camera().map_or(f64::INFINITY, |camera| match camera.is_orthographic() {
            true => camera.far() - camera.near(),
            false => camera.far() / self.ray.dir.dot(camera.axis()),
        })
    }

    /// How far along the ray it first meets the shape grown by `inflate`. With a camera, they must meet between near
    /// and far.
    #[inline(always)]
    pub(crate) fn touch(&self, solid: &Solid, inflate: f64) -> Option<f64> {
        self.touch_within(solid, inflate, [0.0, f64::INFINITY])
    }

    /// As [`Self::touch`], where only a stretch of the ray counts.
    #[inline(always)]
    pub(crate) fn touch_within(&self, solid: &Solid, inflate: f64, uncut: [f64; 2]) -> Option<f64> {
        if matches!(solid.shape, Shape::Point) && inflate == 0.0 {
            return None;
        }
        let [entry, exit] = solid.span(&self.ray, inflate)?;
        let (entry, exit) = (entry.max(uncut[0]), exit.min(uncut[1]));
        let is_drawn = |camera: &Camera| match camera.is_orthographic() {
            true => entry <= camera.far() - camera.near(),
            false => {
                let slant = self.ray.dir.dot(camera.axis());
                exit * slant >= camera.near() && entry * slant <= camera.far()
            }
        };
        (entry <= exit && self.camera().is_none_or(is_drawn)).then_some(entry)
    }
}

impl From<Ray> for Aim<'_> {
    #[inline]
    fn from(ray: Ray) -> Self {
        Self { ray, view: None }
    }
}

impl From<&Ray> for Aim<'_> {
    #[inline]
    fn from(ray: &Ray) -> Self {
        Self::from(*ray)
    }
}
