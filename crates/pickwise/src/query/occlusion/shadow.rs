//! The space that one triangle or shape hides from an eye.

use glam::{DVec3, DVec4};

use super::eye::Eye;
use super::things::FLUSH;
use crate::bvh::mesh::Rounding;
use crate::geometry::{Facet, Ray, Solid, height};
use crate::scene::Instance;

/// A cast to any point in here is blocked. Points are offsets from the eye's origin.
#[derive(Clone, Copy)]
pub(crate) struct Shadow {
    /// The caster's own plane, and then one through each of its edges.
    planes: [DVec4; Self::MOST_PLANES],
    /// How far outside each plane a cast is still blocked. Neighbouring shadows overlap by this, so that rounding leaves
    /// no slivers between them.
    slack: [f64; Self::MOST_PLANES],
    len: usize,
    /// The longest edge of the caster, and its middle.
    pub span: f64,
    pub middle: DVec3,
}

impl Shadow {
    const MOST_PLANES: usize = 7;

    /// The shadow of the part of a triangle that is inside some planes.
    pub fn of_triangle(
        eye: Eye,
        placed: &Instance,
        triangle: u32,
        planes: impl IntoIterator<Item = DVec4>,
    ) -> Option<Self> {
        let mut caster = Facet::new(&placed.corners(triangle, eye.origin()));
        let own @ [a, b, c] = placed.bvh.corners(triangle);
        let rounding = Rounding::of(own, placed.offset);
        let (normal, own_normal) = (caster.normal().try_normalize()?, (b - a).cross(c - a).try_normalize()?);
        // The length in the world of a step along the triangle's own normal, measured across its plane.
        let scale = normal.dot(placed.matrix * own_normal).abs();

        // These stay inside the allowances of the exact test: beyond that at a cast's end, and within that at an edge.
        let distance = normal.dot(caster.corners()[0]).abs() / scale;
        let behind = 2.0 * rounding.at_end(own_normal, f64::INFINITY, f64::INFINITY) * scale + 1e-12 * distance * scale;
        let growth = 0.25 * rounding.at_edge(distance) / rounding.extent;
        caster.clip(planes).then(|| Self::new(eye, &caster, normal, behind, growth))?
    }

    /// A shadow inside that of a shape, which holds `point` if it can. The shape is measured from the eye's origin.
    pub fn of_shape<P: Iterator<Item = DVec4>>(
        eye: Eye,
        solid: &Solid,
        point: DVec3,
        planes: impl Fn() -> P,
    ) -> Option<Self> {
        let shadow = |mut caster: Facet| {
            let (normal, behind) = (caster.normal().try_normalize()?, 2.0 * FLUSH * point.length());
            caster.clip(planes()).then(|| Self::new(eye, &caster, normal, behind, 1e-9))?
        };
        if let Some(solid) = solid.as_box() {
            return solid.faces_towards(|at| eye.towards(at)).filter_map(shadow).find(|shadow| shadow.holds(point));
        }
        // A square through the middle of the nearest ball, with a corner towards the sight line.
        let dir = eye.towards(point).try_normalize()?;
        let start = if let Eye::At(_) = eye { DVec3::ZERO } else { point - dir * point.dot(dir) };
        let ball = solid.for_ray(&Ray { start, dir });
        let (radius, aside) = (ball.size(), (start - ball.at).reject_from_normalized(dir));
        let a = aside.try_normalize().unwrap_or_else(|| dir.any_orthonormal_vector()) * radius;
        let b = dir.cross(a);
        shadow(Facet::new(&[ball.at + a, ball.at + b, ball.at - a, ball.at - b]))
    }

    /// The shadow of a facet with a unit normal. It starts `behind` the facet, whose edges count as grown by a share.
    fn new(eye: Eye, caster: &Facet, normal: DVec3, behind: f64, growth: f64) -> Option<Self> {
        let (middle, len) = (caster.middle(), caster.corners().len() + 1);
        let facing = normal.dot(eye.towards(middle));
        if facing == 0.0 || !(4..=Self::MOST_PLANES).contains(&len) {
            return None;
        }
        let away = normal * facing.signum();
        let planes = [away.extend(-away.dot(middle) - behind); Self::MOST_PLANES];
        let mut shadow = Self { planes, slack: [0.0; Self::MOST_PLANES], len, span: 0.0, middle };
        for (index, [a, b]) in (1..).zip(caster.edges()) {
            shadow.span = shadow.span.max((b - a).abs().max_element());
            let normal = (b - a).cross(eye.towards(a));
            let plane = normal.extend(if let Eye::At(_) = eye { 0.0 } else { -normal.dot(a) });
            let inside = height(plane, middle);
            if inside == 0.0 {
                return None;
            }
            (shadow.planes[index], shadow.slack[index]) = (plane * inside.signum(), growth * inside.abs());
        }
        Some(shadow)
    }

    /// Each plane with its slack.
    #[inline]
    fn sides(&self) -> impl Iterator<Item = (DVec4, f64)> {
        self.planes.iter().copied().zip(self.slack).take(self.len)
    }

    #[inline]
    pub fn holds(&self, point: DVec3) -> bool {
        // Most are triangles. Four tests in a row are quicker than a branch after each.
        let is_inside = |side: usize| height(self.planes[side], point) >= -self.slack[side];
        (is_inside(0) & is_inside(1) & is_inside(2) & is_inside(3)) && (4..self.len).all(is_inside)
    }

    /// The `t` from which on the sight line `from + t · step` is in the shadow, if it ever is.
    pub fn entry(&self, from: DVec3, step: DVec3) -> Option<f64> {
        let t = -height(self.planes[0], from) / self.planes[0].truncate().dot(step);
        (t > 0.0 && self.sides().skip(1).all(|(plane, _)| height(plane, from + step * t) >= 0.0)).then_some(t)
    }

    /// The parts of a facet that are outside it. No two overlap.
    #[inline]
    pub fn leftovers(&self, mut facet: Facet) -> impl Iterator<Item = Facet> {
        self.sides().filter_map(move |(plane, slack)| {
            if !facet.leaves(plane, slack) {
                return None;
            }
            let outside = facet.inside(-plane);
            facet = facet.inside(plane);
            Some(outside)
        })
    }
}
