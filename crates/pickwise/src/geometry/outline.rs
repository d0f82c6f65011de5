//! What a shape covers on screen.
//!
//! A box covers the hull of its corners and of the points where the near and far planes cut its edges. Perspective
//! draws a ball as an ellipse, so whether a round shape meets a line on screen is worked out in space: that line is a flat
//! piece of the frustum, which has to come within the radius of the axis. For distances and sizes, a round shape counts as
//! the hull of a few slices parallel to the screen, each of which is drawn as a disc.

use glam::{DVec2, DVec3};

use super::convex::{Convex, bounds, boxes_meet, clip, edges, encloses, squared_distance};
use super::shape::box_axes;
use super::{Camera, Facet, Polygon, Shape, Solid};

/// The convex region of the screen that a shape covers, clipped at near and far: a polygon and some discs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline<'a> {
    hull: Convex,
    /// Centres and radii. A capsule needs the most: two for each end and one where its axis meets the near plane.
    discs: [(DVec2, f64); 5],
    disc_count: usize,
    round: Option<Round<'a>>,
}

/// All that is within a radius of a segment, whose ends are offsets from the eye.
#[derive(Clone, Copy, Debug)]
struct Round<'a> {
    camera: &'a Camera,
    axis: [DVec3; 2],
    radius: f64,
}

impl Round<'_> {
    fn meets(&self, [a, b]: [DVec2; 2]) -> bool {
        let Self { camera, axis, radius } = *self;
        let [first, second] = axis.map(|end| end.dot(camera.axis()));
        let (near, far) = (camera.near().max(first.min(second) - radius), camera.far().min(first.max(second) + radius));
        let corners = [(a, near), (b, near), (b, far), (a, far)].map(|(pixel, depth)| camera.offset_at(pixel, depth));
        Facet::new(&corners).is_within(radius, axis)
    }

    /// A rectangle that is sure to hold it: that of the two boxes around its ends.
    fn bounds(&self) -> [DVec2; 2] {
        let camera = self.camera;
        let half = DVec2::splat(camera.focal_range()[1]).extend(1.0) * self.radius;
        let mut bounds = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        for centre in self.axis.map(|end| camera.view_of(end)) {
            if centre.z <= half.z && !camera.is_orthographic() {
                return [DVec2::MIN, DVec2::MAX];
            }
            for depth in [centre.z - half.z, centre.z + half.z] {
                let [min, max] =
                    [centre - half, centre + half].map(|corner| camera.pixel_of_view(corner.with_z(depth)));
                bounds = [bounds[0].min(min), bounds[1].max(max)];
            }
        }
        bounds
    }
}

impl<'a> Outline<'a> {
    /// The outline of a shape, or `None` if no part of it is between near and far.
    pub fn of(solid: &Solid, camera: &'a Camera) -> Option<Self> {
        if !camera.reaches(solid) {
            return None;
        }
        let offset = solid.at - camera.eye_point();
        let round = solid.round().filter(|&(radius, _)| radius > 0.0);
        let round =
            round.map(|(radius, half_axis)| Round { camera, axis: [offset - half_axis, offset + half_axis], radius });
        let mut outline = Self { hull: Convex::EMPTY, discs: [(DVec2::ZERO, 0.0); 5], disc_count: 0, round };
        let centre = camera.view_of(offset);
        match solid.shape {
            Shape::Point => outline.add_ball(camera, centre, 0.0, false),
            Shape::Sphere { radius } => outline.add_ball(camera, centre, radius, true),
            Shape::Capsule { radius, half_axis } => {
                outline.add_capsule(camera, centre, camera.view_of(half_axis.into()), radius);
            }
            Shape::Box { half_extents, rotation } => {
                let axes = box_axes(rotation);
                outline.add_box(camera, centre, [0, 1, 2].map(|i| camera.view_of(axes.col(i) * half_extents[i])));
            }
        }
        outline.add_tangents();
        outline.hull.wrap();
        (outline.disc_count + outline.hull.corners().len() > 0).then_some(outline)
    }

    fn add_box(&mut self, camera: &Camera, centre: DVec3, sides: [DVec3; 3]) {
        let corners: [DVec3; 8] = std::array::from_fn(|corner| {
            (0..3).fold(centre, |sum, axis| if corner >> axis & 1 == 1 { sum + sides[axis] } else { sum - sides[axis] })
        });
        for corner in corners.iter().filter(|corner| (camera.near()..=camera.far()).contains(&corner.z)) {
            self.hull.push(camera.pixel_of_view(*corner));
        }
        if self.hull.corners().len() == 8 {
            return;
        }
        for (from, bit) in (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, bit))) {
            let (a, b) = (corners[from], corners[from | bit]);
            for depth in [camera.near(), camera.far()] {
                if a.z.min(b.z) < depth && depth < a.z.max(b.z) {
                    self.hull.push(camera.pixel_of_view(at_depth(a, b, depth)));
                }
            }
        }
    }

    fn add_capsule(&mut self, camera: &Camera, centre: DVec3, half_axis: DVec3, radius: f64) {
        let deeper = if half_axis.z < 0.0 { -half_axis } else { half_axis };
        let (front, back) = (centre - deeper, centre + deeper);
        let first = camera.near() - radius;
        let last = if front.z <= camera.far() { camera.far() } else { camera.far() + radius };
        for end in [front, back] {
            let depth = end.z.clamp(first, last);
            let cut = if depth != end.z && front.z < back.z { at_depth(front, back, depth) } else { end };
            self.add_ball(camera, cut, radius, true);
        }
        if front.z < camera.near() && camera.near() < back.z {
            self.add_ball(camera, at_depth(front, back, camera.near()), radius, false);
        }
    }

    fn add_ball(&mut self, camera: &Camera, centre: DVec3, radius: f64, stretch: bool) {
        let mut add_slice = |depth: f64| {
            let gap = (depth - centre.z).abs();
            let radius = if gap == 0.0 { radius } else { ((radius - gap).max(0.0) * (radius + gap)).sqrt() };
            let pixel = camera.pixel_of_view(centre.with_z(depth));
            self.discs[self.disc_count] = (pixel, radius * camera.pixels_per_unit(depth));
            self.disc_count += 1;
        };
        add_slice(centre.z.clamp(camera.near(), camera.far()));
        if camera.is_orthographic() || !stretch {
            return;
        }
        // The slice that holds the point of the silhouette nearest the view axis.
        let aside = centre.truncate().length() / camera.focal_range()[1];
        let squared = aside * aside + centre.z * centre.z;
        let tangent = (squared - radius * radius).sqrt();
        let depth = (tangent * (centre.z * tangent + aside * radius) / squared).min(camera.far());
        if tangent > 0.0 && depth > camera.near() && (depth - centre.z).abs() < radius {
            add_slice(depth);
        }
    }

    /// The hull of some discs is the discs and the hull of the points where their shared tangents touch them.
    fn add_tangents(&mut self) {
        let discs = &self.discs[..self.disc_count];
        for (index, &(a, a_radius)) in discs.iter().enumerate() {
            for &(b, b_radius) in &discs[..index] {
                let apart = a.distance(b);
                if apart > (a_radius - b_radius).abs() {
                    let (along, cosine) = ((b - a) / apart, (a_radius - b_radius) / apart);
                    let aside = along.perp() * ((1.0 - cosine) * (1.0 + cosine)).sqrt();
                    for normal in [along * cosine + aside, along * cosine - aside] {
                        self.hull.push(a + normal * a_radius);
                        self.hull.push(b + normal * b_radius);
                    }
                }
            }
        }
    }

    #[inline]
    fn discs(&self) -> &[(DVec2, f64)] {
        &self.discs[..self.disc_count]
    }

    /// Pixels from the outline to a pixel, and 0 inside it.
    #[inline]
    pub fn distance(&self, pixel: DVec2) -> f64 {
        let to_discs = self.discs().iter().map(|&(centre, radius)| (centre.distance(pixel) - radius).max(0.0));
        to_discs.fold(self.hull.distance(pixel), f64::min)
    }

    /// The least and the greatest coordinates that the outline reaches.
    #[inline]
    pub fn bounds(&self) -> [DVec2; 2] {
        self.discs().iter().fold(bounds(self.hull.corners()), |[min, max], &(centre, radius)| {
            [min.min(centre - radius), max.max(centre + radius)]
        })
    }

    /// As [`Self::bounds`], but never too small.
    #[inline]
    pub fn sure_bounds(&self) -> [DVec2; 2] {
        self.round.as_ref().map_or_else(|| self.bounds(), Round::bounds)
    }

    /// Whether the outline has a point in common with an upright rectangle, edges included.
    pub fn touches_rect(&self, min: DVec2, max: DVec2) -> bool {
        let corners = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
        boxes_meet(self.sure_bounds(), [min, max])
            && (boxes_meet([self.any_point(); 2], [min, max]) || edges(&corners).any(|edge| self.meets(edge)))
    }

    /// Whether the outline has a point in common with a polygon.
    ///
    /// The outline is in one piece, so either an edge meets it, or all of it is on the same side as any one point.
    pub fn touches(&self, polygon: &Polygon) -> bool {
        let own @ [min, max] = self.sure_bounds();
        let meets = |edge: [DVec2; 2]| boxes_meet(bounds(&edge), own) && self.meets(edge);
        boxes_meet(own, polygon.bounds())
            && (polygon.contains(self.any_point()) || min != max && polygon.edges_between(min.y, max.y).any(meets))
    }

    /// Whether a polygon holds all of the outline.
    pub fn is_inside(&self, polygon: &Polygon) -> bool {
        let [min, max] = self.sure_bounds();
        polygon.contains(self.any_point())
            && (min == max || !polygon.edges_between(min.y, max.y).any(|edge| self.meets(edge)))
    }

    /// Whether the outline, a polygon and an upright rectangle have a point in common.
    pub fn touches_within(&self, polygon: &Polygon, min: DVec2, max: DVec2) -> bool {
        let fits = |[least, most]: [DVec2; 2]| least.cmpge(min).all() && most.cmple(max).all();
        let own = self.sure_bounds();
        if fits(own) || fits(polygon.bounds()) {
            return self.touches(polygon);
        }
        let mut edges = polygon.edges_between(own[0].y, own[1].y).filter_map(|edge| clip(edge, min, max));
        self.touches_rect(min, max) && (edges.any(|edge| self.meets(edge)) || polygon.contains(self.point_in(min, max)))
    }

    /// A point of the outline in a rectangle that it touches.
    fn point_in(&self, min: DVec2, max: DVec2) -> DVec2 {
        let corners = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
        let Some([mut a, mut b]) = edges(&corners).find(|&edge| self.meets(edge)) else { return self.any_point() };
        for _ in 0..52 {
            let middle = a.midpoint(b);
            if self.meets([a, middle]) { b = middle } else { a = middle }
        }
        b
    }

    /// Like [`Self::touches`], for a polygon that is only a list of corners.
    pub fn touches_corners(&self, corners: &[DVec2]) -> bool {
        let own = self.sure_bounds();
        encloses(edges(corners), self.any_point())
            || edges(corners).any(|edge| boxes_meet(bounds(&edge), own) && self.meets(edge))
    }

    fn any_point(&self) -> DVec2 {
        self.discs().first().map_or_else(|| self.hull.corners()[0], |&(centre, _)| centre)
    }

    /// Whether the outline has a point in common with a segment.
    pub fn meets(&self, edge: [DVec2; 2]) -> bool {
        if let Some(round) = &self.round {
            return round.meets(edge);
        }
        self.discs().iter().any(|&(centre, radius)| squared_distance(edge, centre) <= radius * radius)
            || self.hull.meets(edge)
    }
}

/// The point at a depth on the line through two points in view coordinates.
fn at_depth(a: DVec3, b: DVec3, depth: f64) -> DVec3 {
    (a + (b - a) * ((depth - a.z) / (b.z - a.z))).with_z(depth)
}
