//! The screen around the pointer.
//!
//! Points here are offsets from the start of the pointer's ray, and pixels are offsets from the pointer.

use glam::{DVec2, DVec3, DVec4, Vec4Swizzles};

use crate::bvh::view::Projection;
use crate::geometry::{Facet, Solid, height};
use crate::query::occlusion::Eye;
use crate::{Aim, Camera, Ray};

/// A ray has no pixels of its own, so a degree counts as 40 of them.
const PIXELS_A_RADIAN: f64 = 40.0 * 180.0 / std::f64::consts::PI;

pub(in crate::query) struct View<'a> {
    pub camera: &'a Camera,
    pub pointer: DVec2,
    pub ray: Ray,
    pub eye: Eye,
    pub projection: Projection,
    /// The greatest depth that is drawn.
    pub far: f64,
    /// The viewport's corners.
    pub screen: [DVec2; 2],
    /// The device pixels in one of this view's.
    pub grain: f64,
    /// The pixels in a radian, if the camera only stands in for a bare ray.
    radian: Option<f64>,
}

impl View<'_> {
    #[inline]
    pub fn with<T>(aim: &Aim<'_>, run: impl FnOnce(&View<'_>) -> T) -> T {
        Self::with_grain(aim, 1.0, run)
    }

    /// A view whose pixels are `grain` of the aim's own, which makes a search of a wide area as quick as one of a small.
    #[inline]
    pub fn with_grain<T>(aim: &Aim<'_>, grain: f64, run: impl FnOnce(&View<'_>) -> T) -> T {
        let stand_in;
        let (camera, pointer) = match aim.view {
            Some(view) if grain == 1.0 => view,
            view => {
                let bare = || (Camera::along(&aim.ray, PIXELS_A_RADIAN), DVec2::ZERO);
                let (camera, pointer) = view.map_or_else(bare, |(camera, pointer)| (*camera, pointer));
                stand_in = camera.coarser(grain);
                (&stand_in, pointer / grain)
            }
        };
        let ([u, v, w], has_perspective) = (camera.pixel_planes(), !camera.is_orthographic());
        // The ray's start is drawn at the pointer, so both planes pass through it.
        let planes = [(u - w * pointer.x).with_w(0.0), (v - w * pointer.y).with_w(0.0), camera.axis().extend(0.0)];
        let start = if has_perspective { 0.0 } else { camera.near() };
        run(&View {
            camera,
            pointer,
            ray: aim.ray,
            eye: Eye::of_aim(aim),
            projection: Projection { planes, has_perspective, near: camera.near() - start },
            far: camera.far() - start,
            screen: camera.corners().map(|corner| corner - pointer),
            grain,
            radian: aim.view.is_none().then_some(PIXELS_A_RADIAN / grain),
        })
    }

    /// The gap that is scored, for a distance on this screen. For a bare ray it is in proportion to the angle.
    #[inline]
    pub fn gap_of(&self, pixels: f64) -> f64 {
        self.radian.map_or(pixels, |radian| radian * libm::atan(pixels / radian))
    }

    /// The inverse of [`Self::gap_of`].
    #[inline]
    pub fn pixels_of(&self, gap: f64) -> f64 {
        self.radian.map_or(gap, |radian| radian * libm::tan((gap / radian).min(1.55)))
    }

    #[inline(always)]
    pub fn depth(&self, point: DVec3) -> f64 {
        self.projection.planes[2].xyz().dot(point)
    }

    /// What u and v are divided by to give pixels.
    #[inline(always)]
    fn divisor(&self, depth: f64) -> f64 {
        if self.projection.has_perspective { depth } else { 1.0 }
    }

    /// It means nothing for a point behind the eye.
    #[inline(always)]
    pub fn pixel(&self, point: DVec3) -> DVec2 {
        let [u, v, _] = &self.projection.planes;
        DVec2::new(u.xyz().dot(point), v.xyz().dot(point)) / self.divisor(self.depth(point))
    }

    /// The pixel of a point that is between near and far, and in the viewport.
    #[inline]
    pub fn drawn_at(&self, point: DVec3) -> Option<DVec2> {
        let pixel = self.pixel(point);
        ((self.projection.near..=self.far).contains(&self.depth(point)) && self.camera.holds(self.pointer + pixel))
            .then_some(pixel)
    }

    #[inline]
    pub fn pixels_per_unit(&self, depth: f64) -> f64 {
        self.camera.pixels_per_unit(depth.max(self.projection.near))
    }

    /// The sight line through a pixel: its start, and a step of one in depth.
    #[inline]
    pub fn line(&self, pixel: DVec2) -> [DVec3; 2] {
        match self.projection.has_perspective {
            true => [DVec3::ZERO, self.camera.offset_at(self.pointer + pixel, 1.0)],
            false => [self.camera.across_view(pixel), self.camera.axis()],
        }
    }

    /// The plane that keeps the pixels whose dot product with `normal` is at least `least`.
    #[inline]
    pub fn half_screen(&self, normal: DVec2, least: f64) -> DVec4 {
        let [u, v, depth] = self.projection.planes;
        u * normal.x + v * normal.y - if self.projection.has_perspective { depth } else { DVec4::W } * least
    }

    /// The planes around a rectangle of pixels.
    #[inline]
    pub fn planes_around(&self, [min, max]: [DVec2; 2]) -> [DVec4; 4] {
        [(DVec2::X, min.x), (-DVec2::X, -max.x), (DVec2::Y, min.y), (-DVec2::Y, -max.y)]
            .map(|(normal, least)| self.half_screen(normal, least))
    }

    /// The part of the viewport that is within so many pixels of the pointer on each axis.
    #[inline]
    pub fn window(&self, reach: f64) -> [DVec2; 2] {
        [self.screen[0].max(DVec2::splat(-reach)), self.screen[1].min(DVec2::splat(reach))]
    }

    /// The far plane, if there is one.
    #[inline]
    pub fn far_plane(&self) -> Option<DVec4> {
        self.far.is_finite().then(|| (-self.projection.planes[2]).with_w(self.far))
    }

    /// The rectangle around some points that are past the near plane.
    #[inline]
    pub fn rectangle(&self, points: impl IntoIterator<Item = DVec3>) -> [DVec2; 2] {
        let pixels = points.into_iter().map(|point| self.pixel(point));
        pixels.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], pixel| [min.min(pixel), max.max(pixel)])
    }

    /// The least depth of some points, and the rectangle around them, cut to the window of a reach.
    #[inline]
    pub fn front_of(&self, points: impl Iterator<Item = DVec3> + Clone, reach: f64) -> (f64, [DVec2; 2]) {
        let depth = points.clone().map(|point| self.depth(point)).fold(f64::INFINITY, f64::min);
        let ([min, max], window) = (self.rectangle(points), self.window(reach));
        (depth, [min.max(window[0]), max.min(window[1])])
    }

    /// No part of a ball is fewer pixels than this from the pointer. It is infinite if none of it is drawn.
    #[inline]
    pub fn least_gap(&self, centre: DVec3, radius: f64) -> f64 {
        let ([u, v, _], depth) = (self.projection.planes, self.depth(centre));
        if depth + radius < self.projection.near || depth - radius > self.far {
            return f64::INFINITY;
        }
        let aside = DVec2::new(height(u, centre), height(v, centre)).length();
        // No step moves (u, v) further than the two normals together.
        let stretch = (u.length_squared().max(v.length_squared()) + u.dot(v).abs()).sqrt();
        (aside - radius * stretch).max(0.0) / self.divisor(depth + radius)
    }

    /// A point of a shape that is drawn within `tolerance` pixels of the nearest to the pointer, and the unit direction in
    /// which the gap grows there. The shape is past the near plane. None if the pointer is on it.
    ///
    /// This is the algorithm of Gilbert, Johnson and Keerthi (1988), on the shape's outline.
    pub fn nearest_of_convex(&self, solid: &Solid, tolerance: f64) -> Option<(DVec3, DVec3)> {
        let (mut point, mut chord) = (solid.at, [solid.at; 2]);
        for _ in 0..24 {
            let (away, gap) = (self.pixel(point).try_normalize()?, self.pixel(point).length());
            let inward = self.half_screen(away, gap).xyz().try_normalize()?;
            let support = solid.at + solid.support(-inward);
            if gap - self.pixel(support).dot(away) <= tolerance {
                return Some((point, inward));
            }
            let [a, b] = chord.map(|end| (self.nearest(&Facet::new(&[end, support])), end));
            let ((nearest, _), end) = if a.0.1 <= b.0.1 { a } else { b };
            (point, chord) = (nearest, [end, support]);
        }
        None
    }

    /// The point of a facet that is drawn nearest the pointer, and how many pixels from it. The facet is past the near plane.
    pub fn nearest(&self, facet: &Facet) -> (DVec3, f64) {
        let corners = facet.corners();
        let last = corners[corners.len() - 1];
        let (mut from, mut best, mut turns) = ((last, self.pixel(last)), (f64::INFINITY, [last; 2], 0.0), DVec2::ZERO);
        for to in corners.iter().map(|&corner| (corner, self.pixel(corner))) {
            let (along, side) = (to.1 - from.1, from.1.perp_dot(to.1));
            let share = -from.1.dot(along) / along.length_squared();
            let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
            let squared = (from.1 + along * share).length_squared();
            if squared < best.0 {
                best = (squared, [from.0, to.0], share);
            }
            (from, turns) = (to, DVec2::new(turns.x.min(side), turns.y.max(side)));
        }
        // The pointer is inside when every edge passes it the same way round. On an edge, the edge's own point serves.
        if (turns.x == 0.0) != (turns.y == 0.0) && best.0 > 1e-18 && corners.len() > 2 {
            let ([min, max], normal) = (self.rectangle(corners.iter().copied()), facet.normal());
            let along = normal.dot(last) / normal.dot(self.ray.dir);
            if min.cmple(DVec2::ZERO).all() && max.cmpge(DVec2::ZERO).all() && along.is_finite() {
                return (self.ray.dir * along, 0.0);
            }
        }
        // Equal steps on screen are equal steps in the inverse of the depth.
        let (squared, [from, to], share) = best;
        let (a, b) = (share * self.divisor(self.depth(from)), (1.0 - share) * self.divisor(self.depth(to)));
        (from + (to - from) * (a / (a + b)), if squared > 1e-18 { squared.sqrt() } else { 0.0 })
    }
}
