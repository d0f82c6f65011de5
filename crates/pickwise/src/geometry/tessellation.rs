//! The surface of a shape as flat facets, as finely as a view needs.

use std::f64::consts::TAU;

use glam::{DVec3, DVec4};

use super::shape::box_axes;
use super::{Facet, Parallelepiped, Ray, Shape, Solid, height, length};

/// How many times an eighth of a ball may be split in four.
const FINEST: u32 = 9;

impl Solid {
    /// The shape as a parallelepiped, if it is a box.
    pub fn as_box(&self) -> Option<Parallelepiped> {
        let Shape::Box { half_extents, rotation } = self.shape else { return None };
        let halves @ [a, b, c] = [0, 1, 2].map(|axis| box_axes(rotation).col(axis) * half_extents[axis]);
        Some(Parallelepiped { corner: self.at - a - b - c, sides: halves.map(|half| half * 2.0) })
    }

    /// Offers facets that lie in the shape, and within `tolerance` of its surface. What is thinner than that gives its axis.
    ///
    /// `wants` is asked about a ball around a patch, and the patch's outward direction with how far that varies in it.
    pub fn tessellate(&self, tolerance: f64, wants: &dyn Fn(Patch) -> bool, visit: &mut dyn FnMut(Facet)) {
        if let Some(solid) = self.as_box() {
            return solid.faces().for_each(visit);
        }
        let (radius, half_axis) = self.round().unwrap_or_default();
        if radius <= tolerance {
            return visit(Facet::new(&[self.at - half_axis, self.at + half_axis]));
        }
        // A chord that spans an angle θ falls short of the rim by θ² / 8 of the radius.
        let step = (8.0 * tolerance / radius).sqrt().max(TAU / f64::from(4 << FINEST));
        let axis = half_axis.normalize_or(DVec3::Y);
        let (u, v) = axis.any_orthonormal_pair();
        for (centre, pole) in [(self.at + half_axis, axis), (self.at - half_axis, -axis)] {
            for [a, b] in [[u, v], [v, -u], [-u, -v], [-v, u]] {
                Ball { centre, radius, step, wants }.split([pole, a, b], visit);
            }
        }
        let count = if half_axis == DVec3::ZERO { 0 } else { (TAU / step).ceil() as u32 };
        let side = |line: u32| {
            let (sin, cos) = libm::sincos(TAU * f64::from(line) / f64::from(count));
            u * cos + v * sin
        };
        for (a, b) in (0..count).map(|line| (side(line), side(line + 1))) {
            let patch = Patch {
                centre: self.at + a * radius,
                radius: length(half_axis) + step * radius,
                outward: a,
                spread: step,
            };
            if wants(patch) {
                visit(Facet::spanned(patch.centre - half_axis, (b - a) * radius, half_axis * 2.0));
            }
        }
    }

    /// Offers triangles that fill the face which a plane cuts into the shape, just inside the side that it keeps.
    pub fn cap(&self, plane: DVec4, tolerance: f64, visit: &mut dyn FnMut(Facet)) {
        let (normal, size) = (plane.truncate().normalize(), self.size());
        let above = height(plane, self.at) / length(plane.truncate()) - 1e-9 * (size + length(self.at));
        let (u, v) = normal.any_orthonormal_pair();
        if let Shape::Box { half_extents, rotation } = self.shape {
            let mut face = Facet::spanned(self.at - normal * above - (u + v) * size, u * 2.0 * size, v * 2.0 * size);
            let sides = (0..6).map(|side| {
                let inward = box_axes(rotation).col(side % 3) * if side < 3 { 1.0 } else { -1.0 };
                inward.extend(half_extents[side % 3] - inward.dot(self.at))
            });
            if face.clip(sides) {
                face.edges().for_each(|[a, b]| visit(Facet::new(&[face.middle(), a, b])));
            }
            return;
        }
        // The point of the axis that is nearest the plane lies over the inside of the face.
        let (radius, half_axis) = self.round().unwrap_or_default();
        let rise = normal.dot(half_axis);
        let along = if rise == 0.0 { 0.0 } else { (-above / rise).clamp(-1.0, 1.0) };
        let left = above + rise * along;
        if left.abs() >= radius || radius <= tolerance {
            return;
        }
        let (middle, count) =
            (self.at + half_axis * along - normal * left, 8.0 + (TAU * (size / tolerance).sqrt()).min(248.0).ceil());
        let rim = |spoke: u32| {
            let (sin, cos) = libm::sincos(TAU * f64::from(spoke) / count);
            let ray = Ray { start: middle, dir: u * cos + v * sin };
            middle + ray.dir * self.span(&ray, 0.0).map_or(0.0, |[_, exit]| exit)
        };
        (0..count as u32).for_each(|spoke| visit(Facet::new(&[middle, rim(spoke), rim(spoke + 1)])));
    }
}

/// Part of a round surface.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    /// A point of the surface, and a ball around it that holds the part.
    pub centre: DVec3,
    pub radius: f64,
    /// The unit normal there. No normal of the part is further from it than `spread`.
    pub outward: DVec3,
    pub spread: f64,
}

struct Ball<'a> {
    centre: DVec3,
    radius: f64,
    /// The longest side of a facet, as a share of the radius.
    step: f64,
    wants: &'a dyn Fn(Patch) -> bool,
}

impl Ball<'_> {
    /// Offers the spherical triangle between three unit directions.
    fn split(&self, corners @ [a, b, c]: [DVec3; 3], visit: &mut dyn FnMut(Facet)) {
        let outward = (a + b + c).normalize();
        let spread = corners.iter().fold(0.0, |most, corner| corner.distance(outward).max(most));
        let centre = self.centre + outward * self.radius;
        if !(self.wants)(Patch { centre, radius: spread * self.radius, outward, spread }) {
            return;
        }
        if 2.0 * spread <= self.step {
            return visit(Facet::new(&corners.map(|corner| self.centre + corner * self.radius)));
        }
        let (ab, bc, ca) = ((a + b).normalize(), (b + c).normalize(), (c + a).normalize());
        for part in [[ab, bc, ca], [a, ab, ca], [b, bc, ab], [c, ca, bc]] {
            self.split(part, visit);
        }
    }
}
