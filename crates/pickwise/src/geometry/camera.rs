//! From pixels to rays and from points to pixels.

use glam::{DVec2, DVec3, DVec4};

use super::{Aim, Ray, Solid, length};
use crate::{Error, Result, check};

/// A perspective or orthographic view of the world, made from a [`Pose`](super::Pose) or from an engine's matrices.
///
/// Pixels are continuous device pixels, x to the right and y down from the window's top left corner. Depth is the
/// distance in front of the eye along the view axis, in world units.
///
/// ```
/// use pickwise::{Camera, Pose};
///
/// let camera = Camera::new(&Pose::default().eye([0.0, 0.0, 5.0]).look_at([0.0; 3]).viewport([0.0, 0.0, 800.0, 600.0]))?;
/// assert_eq!(camera.project([0.0, 0.0, 0.0]), Some([400.0, 300.0]));
/// assert_eq!(camera.ray([400.0, 300.0])?.dir(), [0.0, 0.0, -1.0]);
/// # Ok::<(), pickwise::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    optics: Optics,
    viewport: [f64; 4],
    scale: f64,
    /// The offsets across the view that move a point by one pixel right and one down, at a depth of 1.
    steps: [DVec3; 2],
    /// Pixels per world unit at a depth of 1: least, vertical and most.
    focal: [f64; 3],
}

/// The one form that every pose and every pair of matrices is brought to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Optics {
    pub eye: DVec3,
    /// Of length one.
    pub axis: DVec3,
    /// The pixel that the axis passes through.
    pub principal: DVec2,
    /// At right angles to the axis. Their dot products with an offset at a depth of 1 are pixels from `principal`.
    pub right: DVec3,
    pub down: DVec3,
    pub near: f64,
    pub far: f64,
    pub orthographic: bool,
}

impl Camera {
    /// Takes a checked viewport. `field` is blamed if the magnification is beyond what can be computed with.
    pub(super) fn assemble(optics: Optics, viewport: [f64; 4], field: &'static str) -> Result<Self> {
        let Optics { right, down, axis, .. } = optics;
        let (horizontal, vertical) = (length(right), length(down));
        let area = right.cross(down).dot(axis);
        let sound = |focal: f64| (1e-60..1e60).contains(&focal);
        if !(sound(horizontal) && sound(vertical) && area != 0.0 && optics.principal.is_finite()) {
            return Err(Error::invalid(field, "magnifies too much or too little for this viewport"));
        }
        // The larger singular value of the map to pixels. The product of the two is the area.
        let spread = libm::hypot((horizontal - vertical) * (horizontal + vertical) / 2.0, right.dot(down));
        let most = ((horizontal * horizontal + vertical * vertical) / 2.0 + spread).sqrt().max(vertical);
        let focal = [(area.abs() / most).min(vertical), vertical, most];
        Ok(Self { optics, viewport, scale: 1.0, steps: [down.cross(axis) / area, axis.cross(right) / area], focal })
    }

    /// An orthographic camera at the origin whose pixels are lengths along two unit axes at right angles.
    pub(crate) fn plan(right: DVec3, down: DVec3, near: f64) -> Self {
        let (eye, principal, axis) = (DVec3::ZERO, DVec2::ZERO, right.cross(down));
        let optics = Optics { eye, axis, principal, right, down, near, far: f64::INFINITY, orthographic: true };
        Self { optics, viewport: [0.0, 0.0, 1.0, 1.0], scale: 1.0, steps: [right, down], focal: [1.0; 3] }
    }

    /// A camera that looks along a ray, with the ray at the pixel (0, 0). It sees up to 85° aside, and from the ray's start.
    pub(crate) fn along(ray: &Ray, focal: f64) -> Self {
        let ((right, down), half) = (ray.dir.any_orthonormal_pair(), 12.0 * focal);
        let (eye, axis, principal, near, far) = (ray.start, ray.dir, DVec2::ZERO, 1e-100, f64::INFINITY);
        let optics =
            Optics { eye, axis, principal, right: right * focal, down: down * focal, near, far, orthographic: false };
        let viewport = [-half, -half, 2.0 * half, 2.0 * half];
        Self { optics, viewport, scale: 1.0, steps: [right / focal, down / focal], focal: [focal; 3] }
    }

    /// The same view in pixels that are `grain` times as wide.
    pub(crate) fn coarser(&self, grain: f64) -> Self {
        let Optics { principal, right, down, .. } = self.optics;
        Self {
            optics: Optics { principal: principal / grain, right: right / grain, down: down / grain, ..self.optics },
            viewport: self.viewport.map(|pixels| pixels / grain),
            scale: self.scale / grain,
            steps: self.steps.map(|step| step * grain),
            focal: self.focal.map(|pixels| pixels / grain),
        }
    }

    /// The same camera on a display with this many device pixels per logical pixel.
    pub fn with_scale(self, scale: f64) -> Result<Self> {
        Ok(Self { scale: check::positive("scale", scale)?, ..self })
    }

    /// The ray through a pixel. It starts at the eye, or on the near plane of an orthographic camera.
    pub fn ray(&self, pixel: impl Into<[f64; 2]>) -> Result<Ray> {
        let [x, y] = pixel.into();
        let Optics { eye, axis, principal, near, orthographic, .. } = self.optics;
        let from_axis = DVec2::new(check::finite("pixel", x)?, check::finite("pixel", y)?) - principal;
        let aside = self.steps[0] * from_axis.x + self.steps[1] * from_axis.y;
        Ok(if orthographic {
            Ray { start: check::vector("pixel", (eye + (aside + axis * near)).into())?, dir: axis }
        } else {
            Ray { start: eye, dir: check::direction("pixel", (axis + aside).into())? }
        })
    }

    /// Points at a pixel, for a pick. A pixel outside the viewport is allowed, and picks nothing.
    pub fn aim(&self, pixel: impl Into<[f64; 2]>) -> Result<Aim<'_>> {
        let pixel = pixel.into();
        Ok(Aim { ray: self.ray(pixel)?, view: Some((self, pixel.into())) })
    }

    /// The pixel of a point, which may lie outside the viewport, or `None` unless it is between near and far.
    #[inline]
    pub fn project(&self, point: impl Into<[f64; 3]>) -> Option<[f64; 2]> {
        let point = DVec3::from(point.into());
        let pixel = self.pixel(point);
        ((self.near()..=self.far()).contains(&self.depth(point)) && pixel.is_finite()).then(|| pixel.into())
    }

    /// How many pixels tall one world unit is drawn at a depth.
    #[inline]
    pub fn pixels_per_unit(&self, depth: f64) -> f64 {
        if self.optics.orthographic { self.focal[1] } else { self.focal[1] / depth }
    }

    /// Where the camera is.
    pub fn eye(&self) -> [f64; 3] {
        self.optics.eye.into()
    }

    /// The view axis, with a length of one.
    pub fn forward(&self) -> [f64; 3] {
        self.optics.axis.into()
    }

    /// The part of the window that the camera draws to: x, y, width and height.
    #[inline]
    pub fn viewport(&self) -> [f64; 4] {
        self.viewport
    }

    /// Device pixels per logical pixel.
    #[inline]
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The least depth that is drawn.
    #[inline]
    pub fn near(&self) -> f64 {
        self.optics.near
    }

    /// The greatest depth that is drawn, which may be infinite.
    #[inline]
    pub fn far(&self) -> f64 {
        self.optics.far
    }

    /// Whether the camera's rays are parallel.
    #[inline]
    pub fn is_orthographic(&self) -> bool {
        self.optics.orthographic
    }

    #[inline]
    pub(crate) fn eye_point(&self) -> DVec3 {
        self.optics.eye
    }

    #[inline]
    pub(crate) fn axis(&self) -> DVec3 {
        self.optics.axis
    }

    #[inline]
    pub(crate) fn depth(&self, point: DVec3) -> f64 {
        (point - self.optics.eye).dot(self.optics.axis)
    }

    /// The pixel of a point, which means nothing for a point behind a perspective camera.
    #[inline]
    pub(crate) fn pixel(&self, point: DVec3) -> DVec2 {
        self.pixel_of_view(self.view_of(point - self.optics.eye))
    }

    /// An offset from the eye in view coordinates: pixels right of and below the axis at a depth of 1, and depth.
    #[inline]
    pub(crate) fn view_of(&self, offset: DVec3) -> DVec3 {
        DVec3::new(offset.dot(self.optics.right), offset.dot(self.optics.down), offset.dot(self.optics.axis))
    }

    #[inline]
    pub(crate) fn pixel_of_view(&self, view: DVec3) -> DVec2 {
        self.optics.principal + if self.optics.orthographic { view.truncate() } else { view.truncate() / view.z }
    }

    /// The offset from the eye of the point that is drawn at a pixel, at a depth.
    #[inline]
    pub(crate) fn offset_at(&self, pixel: DVec2, depth: f64) -> DVec3 {
        let aside = self.across_view(pixel - self.optics.principal);
        self.optics.axis * depth + if self.optics.orthographic { aside } else { aside * depth }
    }

    /// The offset across the view that moves a point at a depth of 1 by so many pixels.
    pub(crate) fn across_view(&self, pixels: DVec2) -> DVec3 {
        self.steps[0] * pixels.x + self.steps[1] * pixels.y
    }

    /// The viewport's top left and bottom right corners.
    #[inline]
    pub(crate) fn corners(&self) -> [DVec2; 2] {
        let [x, y, width, height] = self.viewport;
        [DVec2::new(x, y), DVec2::new(x + width, y + height)]
    }

    /// Whether a pixel is in the half-open viewport.
    #[inline]
    pub(crate) fn holds(&self, pixel: DVec2) -> bool {
        let [min, max] = self.corners();
        pixel.cmpge(min).all() && pixel.cmplt(max).all()
    }

    /// Whether any part of a shape is between near and far.
    #[inline]
    pub(crate) fn reaches(&self, solid: &Solid) -> bool {
        let (depth, reach) = (self.depth(solid.at), solid.reach(self.optics.axis));
        depth + reach >= self.near() && depth - reach <= self.far()
    }

    /// The `s` from -1 to 1 for which `at + s · half_axis` is drawn nearest a pixel, of those between near and far. If
    /// there are none, it is the end that is nearest to being so. Of equally near points it takes the shallowest.
    pub(crate) fn nearest_on_screen(&self, at: DVec3, half_axis: DVec3, pixel: DVec2) -> f64 {
        let (centre, half) = (self.view_of(at - self.optics.eye), self.view_of(half_axis));
        // The limits are drawn in a little, so that rounding leaves the point between them.
        let room = 8.0 * f64::EPSILON * (at.abs().element_sum() + half_axis.abs().element_sum() + centre.z.abs());
        let limit = |depth: f64| ((depth - centre.z) / half.z).clamp(-1.0, 1.0);
        let ends = if half.z == 0.0 { [-1.0, 1.0] } else { [limit(self.near() + room), limit(self.far() - room)] };
        let [front, back] = ends.map(|along| centre + half * along);
        let (from, to) = (self.pixel_of_view(front), self.pixel_of_view(back));
        let share = (pixel - from).dot(to - from) / from.distance_squared(to);
        let share = if share > 0.0 && from.distance(to) > 1e-9 { share.min(1.0) } else { 0.0 };
        // Equal steps on screen are equal steps in the inverse of the depth.
        let [a, b] = if self.optics.orthographic || front.z <= 0.0 { [1.0; 2] } else { [front.z, back.z] };
        ends[0] + (ends[1] - ends[0]) * (share * a / (share * a + (1.0 - share) * b))
    }

    /// The least and the most pixels per world unit over all directions across the view, at a depth of 1.
    #[inline]
    pub(crate) fn focal_range(&self) -> [f64; 2] {
        [self.focal[0], self.focal[2]]
    }

    /// Affine functions U, V and W of the offset from the eye, such that the pixel is (U / W, V / W).
    ///
    /// W is the depth, or 1 for an orthographic camera.
    pub(crate) fn pixel_planes(&self) -> [DVec4; 3] {
        let Optics { axis, principal, right, down, orthographic, .. } = self.optics;
        let w = if orthographic { DVec4::W } else { axis.extend(0.0) };
        [right.extend(0.0) + w * principal.x, down.extend(0.0) + w * principal.y, w]
    }

    /// The left, right, top, bottom, near and far planes in the world, with unit normals: n·p + d ≥ 0 is inside.
    ///
    /// An infinite far plane has the largest finite d, so that every point passes.
    pub(crate) fn frustum(&self) -> [DVec4; 6] {
        let [min, max] = self.corners();
        self.frustum_through(min, max)
    }

    /// The near plane, and the far plane if there is one.
    pub(crate) fn depth_planes(&self) -> impl Iterator<Item = DVec4> + use<> {
        let Optics { eye, axis, near, far, .. } = self.optics;
        [axis.extend(-near - axis.dot(eye)), (-axis).extend(far + axis.dot(eye))]
            .into_iter()
            .filter(|plane| plane.is_finite())
    }

    /// As [`Self::frustum`], for any rectangle of pixels.
    pub(crate) fn frustum_through(&self, min: DVec2, max: DVec2) -> [DVec4; 6] {
        let Optics { eye, axis, near, far, .. } = self.optics;
        let [u, v, w] = self.pixel_planes();
        let sides = [u - w * min.x, w * max.x - u, v - w * min.y, w * max.y - v];
        let [left, right, top, bottom] = sides.map(|plane| plane / length(plane.truncate()));
        [left, right, top, bottom, axis.extend(-near), (-axis).extend(far)].map(|plane| {
            let normal = plane.truncate();
            normal.extend((plane.w - normal.dot(eye)).min(f64::MAX))
        })
    }
}

/// A viewport that has room for a pixel.
pub(super) fn checked_viewport(viewport: [f64; 4]) -> Result<[f64; 4]> {
    for value in viewport {
        check::finite("viewport", value)?;
    }
    let [x, y, width, height] = viewport;
    if x + width > x && y + height > y {
        Ok(viewport)
    } else {
        Err(Error::invalid("viewport", format!("is empty: it is {width} wide and {height} high")))
    }
}
