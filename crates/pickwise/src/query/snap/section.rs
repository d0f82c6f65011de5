//! The corners and rims that section planes make.

use glam::{DVec3, DVec4, Vec4Swizzles};

use crate::Filter;
use crate::geometry::height;
use crate::query::filter::lenient_height;

/// What the section leaves of a segment. A new end lies in its plane as nearly as `f64` can say.
pub(super) fn uncut(filter: &Filter<'_>, ends: [DVec3; 2]) -> Option<[DVec3; 2]> {
    filter.clip.iter().map(|&plane| DVec4::from(plane)).try_fold(ends, |ends @ [a, b], plane| {
        match ends.map(|end| lenient_height(plane, end) < 0.0) {
            [false, false] => Some(ends),
            [true, false] => Some([crossing(plane, ends), b]),
            [false, true] => Some([a, crossing(plane, ends)]),
            [true, true] => None,
        }
    })
}

/// The segment along which a plane cuts a triangle.
pub(super) fn rim(plane: DVec4, [a, b, c]: [DVec3; 3]) -> Option<[DVec3; 2]> {
    let is_cut = |corner: DVec3| lenient_height(plane, corner) < 0.0;
    let crossed = [[a, b], [b, c], [c, a]].into_iter().filter(|&[from, to]| is_cut(from) != is_cut(to));
    let mut ends = crossed.map(|side| crossing(plane, side));
    Some([ends.next()?, ends.next()?]).filter(|[a, b]| a != b)
}

fn crossing(plane: DVec4, [a, b]: [DVec3; 2]) -> DVec3 {
    let (from, to) = (height(plane, a), height(plane, b));
    let at = a + (b - a) * if from == to { 0.0 } else { (from / (from - to)).clamp(0.0, 1.0) };
    let normal = plane.xyz() / plane.xyz().abs().max_element();
    at - normal * (height(plane, at) / normal.dot(plane.xyz()))
}
