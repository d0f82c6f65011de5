//! The space that one triangle hides from an eye.

use glam::{DVec3, DVec4};

use super::eye::Eye;
use crate::bvh::mesh::Rounding;
use crate::geometry::{Facet, height};
use crate::scene::Instance;

/// A cast to any point in here is blocked. Points are offsets from the eye's origin.
#[derive(Clone, Copy)]
pub(super) struct Shadow {
    /// The caster's own plane, and then one through each of its edges.
    planes: [DVec4; Self::MOST_PLANES],
    /// How far outside each plane a cast is still blocked. Neighbouring shadows overlap by this, so that rounding leaves
    /// no slivers between them.
    slack: [f64; Self::MOST_PLANES],
    len: usize,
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

    /// The shadow of a facet with a unit normal. It starts `behind` the facet, whose edges count as grown by a share.
    pub fn new(eye: Eye, caster: &Facet, normal: DVec3, behind: f64, growth: f64) -> Option<Self> {
        let (middle, len) = (caster.middle(), caster.corners().len() + 1);
        let facing = normal.dot(eye.towards(middle));
        if facing == 0.0 || !(4..=Self::MOST_PLANES).contains(&len) {
            return None;
        }
        let away = normal * facing.signum();
        let planes = [away.extend(-away.dot(middle) - behind); Self::MOST_PLANES];
        let mut shadow = Self { planes, slack: [0.0; Self::MOST_PLANES], len };
        for (index, [a, b]) in (1..).zip(caster.edges()) {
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
    pub fn sides(&self) -> impl Iterator<Item = (DVec4, f64)> {
        self.planes.iter().copied().zip(self.slack).take(self.len)
    }

    #[inline]
    pub fn holds(&self, point: DVec3) -> bool {
        self.sides().all(|(plane, slack)| height(plane, point) >= -slack)
    }

    /// The parts of a facet that are outside it. No two overlap.
    #[inline]
    pub fn leftovers(&self, mut facet: Facet) -> impl Iterator<Item = Facet> {
        self.sides().filter_map(move |(plane, slack)| {
            facet.leaves(plane, slack).then(|| {
                let outside = facet.inside(-plane);
                facet = facet.inside(plane);
                outside
            })
        })
    }
}
