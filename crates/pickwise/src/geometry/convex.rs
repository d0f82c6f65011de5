//! Small convex polygons on the stack, and segments in the plane.

use glam::DVec2;

/// A convex polygon whose corners turn from +x towards +y. It may be a segment, a point or nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Convex {
    corners: [DVec2; Self::CAPACITY],
    len: usize,
}

impl Convex {
    /// Room for a box's 8 corners and 2 cuts on each of its 12 edges, or 4 tangent points for each pair of 5 discs.
    const CAPACITY: usize = 40;

    pub const EMPTY: Self = Self { corners: [DVec2::ZERO; Self::CAPACITY], len: 0 };

    /// Adds a point for [`Self::wrap`] to take in.
    #[inline]
    pub fn push(&mut self, point: DVec2) {
        self.corners[self.len] = point;
        self.len += 1;
    }

    /// Replaces the pushed points by their convex hull, with Andrew's monotone chain.
    pub fn wrap(&mut self) {
        if self.len < 3 {
            return;
        }
        let points = &mut self.corners[..self.len];
        // Adding zero makes -0 sort as 0.
        points.sort_unstable_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
        let (first, last) = (points[0], points[points.len() - 1]);
        let inner = &points[1..points.len() - 1];
        // Each point goes to one chain only, so that rounding cannot make the hull longer than its input.
        let in_first_chain = |point: &&DVec2| (last - first).perp_dot(**point - first) < 0.0;

        let mut hull = [first; Self::CAPACITY + 1];
        let mut len = 1;
        let mut extend = |chain: &mut dyn Iterator<Item = &DVec2>| {
            let kept = len;
            for &point in chain {
                while len > kept && (hull[len - 1] - hull[len - 2]).perp_dot(point - hull[len - 1]) <= 0.0 {
                    len -= 1;
                }
                hull[len] = point;
                len += 1;
            }
        };
        extend(&mut inner.iter().filter(in_first_chain).chain([&last]));
        extend(&mut inner.iter().rev().filter(|point| !in_first_chain(point)).chain([&first]));
        self.len = len - 1;
        self.corners[..self.len].copy_from_slice(&hull[..self.len]);
    }

    #[inline]
    pub fn corners(&self) -> &[DVec2] {
        &self.corners[..self.len]
    }

    /// The distance to a point: 0 inside, and infinite if there are no corners.
    pub fn distance(&self, point: DVec2) -> f64 {
        if self.contains(point) {
            return 0.0;
        }
        edges(self.corners()).map(|edge| squared_distance(edge, point)).fold(f64::INFINITY, f64::min).sqrt()
    }

    /// Whether a segment has a point in common with the polygon.
    pub fn meets(&self, segment: [DVec2; 2]) -> bool {
        self.contains(segment[0]) || edges(self.corners()).any(|edge| segments_meet(edge, segment))
    }

    /// Counts crossings, because the sides of a sliver that rounding made cannot be trusted to face outwards.
    fn contains(&self, point: DVec2) -> bool {
        self.len >= 3 && encloses(edges(self.corners()), point)
    }
}

/// The edges of a closed polygon.
#[inline]
pub(crate) fn edges(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    corners.iter().zip(corners.iter().skip(1).chain(corners.first())).map(|(&a, &b)| [a, b])
}

/// Whether a point is inside by the even-odd rule, or on an edge. Edges that miss the point's row may be left out.
#[inline]
pub(crate) fn encloses(edges: impl Iterator<Item = [DVec2; 2]>, point: DVec2) -> bool {
    let mut inside = false;
    for [a, b] in edges {
        let side = (b - a).perp_dot(point - a);
        if side == 0.0 && point.cmpge(a.min(b)).all() && point.cmple(a.max(b)).all() {
            return true;
        }
        inside ^= ((a.y > point.y) != (b.y > point.y)) & ((side > 0.0) == (b.y > a.y));
    }
    inside
}

/// The square of the distance from a segment to a point.
#[inline]
pub(crate) fn squared_distance([a, b]: [DVec2; 2], point: DVec2) -> f64 {
    let along = b - a;
    if (point - a).dot(along) <= 0.0 {
        point.distance_squared(a)
    } else if (point - b).dot(along) >= 0.0 {
        point.distance_squared(b)
    } else {
        let aside = along.perp_dot(point - a) / along.length();
        aside * aside
    }
}

#[inline]
fn segments_meet(first: [DVec2; 2], second: [DVec2; 2]) -> bool {
    let straddles = |[a, b]: [DVec2; 2], ends: [DVec2; 2]| {
        let [p, q] = ends.map(|end| (b - a).perp_dot(end - a));
        p.min(q) <= 0.0 && p.max(q) >= 0.0
    };
    boxes_meet(bounds(&first), bounds(&second)) && straddles(first, second) && straddles(second, first)
}

/// The least and the greatest coordinates of some points.
#[inline]
pub(crate) fn bounds(points: &[DVec2]) -> [DVec2; 2] {
    points.iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], &point| [min.min(point), max.max(point)])
}

#[inline]
pub(crate) fn boxes_meet(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    a[0].cmple(b[1]).all() && b[0].cmple(a[1]).all()
}

/// The part of an edge that is in an upright rectangle.
#[inline]
pub(super) fn clip([a, b]: [DVec2; 2], min: DVec2, max: DVec2) -> Option<[DVec2; 2]> {
    if !boxes_meet([a.min(b), a.max(b)], [min, max]) {
        return None;
    }
    let (step, mut from, mut to) = (b - a, 0.0_f64, 1.0_f64);
    for axis in (0..2).filter(|&axis| step[axis] != 0.0) {
        let (one, other) = ((min[axis] - a[axis]) / step[axis], (max[axis] - a[axis]) / step[axis]);
        (from, to) = (from.max(one.min(other)), to.min(one.max(other)));
    }
    (from <= to).then(|| [a + step * from, a + step * to])
}
