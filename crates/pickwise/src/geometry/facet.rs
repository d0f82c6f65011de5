//! A flat convex polygon in space, which planes can cut.

use glam::{DVec3, DVec4, Vec4Swizzles};

/// How far a point is on the side that a plane keeps, times the length of the plane's normal.
#[inline(always)]
pub(crate) fn height(plane: DVec4, point: DVec3) -> f64 {
    plane.xyz().dot(point) + plane.w
}

/// A flat convex polygon on the stack. It may be a segment, a point or nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    corners: [DVec3; Self::CAPACITY],
    len: usize,
}

impl Facet {
    const CAPACITY: usize = 12;
    const EMPTY: Self = Self { corners: [DVec3::ZERO; Self::CAPACITY], len: 0 };

    #[inline]
    pub fn new(corners: &[DVec3]) -> Self {
        let mut facet = Self { len: corners.len(), ..Self::EMPTY };
        facet.corners[..corners.len()].copy_from_slice(corners);
        facet
    }

    /// The parallelogram with two sides that start at a corner.
    #[inline]
    pub fn spanned(corner: DVec3, a: DVec3, b: DVec3) -> Self {
        Self::new(&[corner, corner + a, corner + a + b, corner + b])
    }

    #[inline]
    pub fn corners(&self) -> &[DVec3] {
        &self.corners[..self.len]
    }

    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> {
        (0..self.len).map(|index| [self.corners[index], self.corners[if index + 1 < self.len { index + 1 } else { 0 }]])
    }

    /// The mean of the corners.
    #[inline]
    pub fn middle(&self) -> DVec3 {
        self.corners().iter().sum::<DVec3>() / self.len as f64
    }

    /// At right angles to it, and twice as long as its area.
    #[inline]
    pub fn normal(&self) -> DVec3 {
        let first = self.corners[0];
        self.corners().windows(2).skip(1).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum()
    }

    /// Whether some of it is more than `slack` outside a plane.
    #[inline]
    pub fn leaves(&self, plane: DVec4, slack: f64) -> bool {
        self.corners().iter().any(|&corner| height(plane, corner) < -slack)
    }

    /// Keeps what is inside every plane, and says whether anything is left.
    #[inline]
    pub fn clip(&mut self, planes: impl IntoIterator<Item = DVec4>) -> bool {
        for plane in planes {
            if self.leaves(plane, 0.0) {
                *self = self.inside(plane);
                if self.len == 0 {
                    return false;
                }
            }
        }
        self.len > 0
    }

    /// The part inside a plane. A cut that would leave too many corners is not made, so the part is never too small.
    pub fn inside(&self, plane: DVec4) -> Self {
        let mut part = Self::EMPTY;
        let Some(&last) = self.corners().last() else { return part };
        let (mut from, mut from_height) = (last, height(plane, last));
        for &to in self.corners() {
            let to_height = height(plane, to);
            let crosses = from_height.min(to_height) < 0.0 && from_height.max(to_height) > 0.0;
            if part.len + usize::from(crosses) + usize::from(to_height >= 0.0) > Self::CAPACITY {
                return *self;
            }
            if crosses {
                // From the end that is nearer the plane, so that a vast edge loses no digits there.
                let ends = [(from, from_height), (to, to_height)];
                let [(a, a_height), (b, b_height)] =
                    if from_height.abs() < to_height.abs() { ends } else { [ends[1], ends[0]] };
                part.push(a + (b - a) * (a_height / (a_height - b_height)));
            }
            if to_height >= 0.0 {
                part.push(to);
            }
            (from, from_height) = (to, to_height);
        }
        part
    }

    #[inline]
    fn push(&mut self, corner: DVec3) {
        self.corners[self.len] = corner;
        self.len += 1;
    }

    /// Whether any of it is within `radius` of a segment, which may be a point.
    pub fn is_within(&self, radius: f64, segment @ [from, to]: [DVec3; 2]) -> bool {
        let (normal, first) = (self.normal().normalize_or_zero(), self.corners[0]);
        let [start, end] = segment.map(|point| normal.dot(point - first));
        if start.min(end) > radius || start.max(end) < -radius {
            return false;
        }
        let is_over = |point: DVec3| self.edges().all(|[a, b]| (b - a).cross(point - a).dot(normal) >= 0.0);
        let face_is_near = start.abs() <= radius && is_over(from)
            || end.abs() <= radius && is_over(to)
            || start * end < 0.0 && is_over(from.lerp(to, start / (start - end)));
        normal != DVec3::ZERO && face_is_near || self.edges().any(|edge| distance_between(edge, segment) <= radius)
    }
}

/// The least distance between two segments.
fn distance_between([a, b]: [DVec3; 2], [c, d]: [DVec3; 2]) -> f64 {
    let nearest = |[from, to]: [DVec3; 2], point: DVec3| {
        let share = (point - from).dot(to - from) / from.distance_squared(to);
        from + (to - from) * if share > 0.0 { share.min(1.0) } else { 0.0 }
    };
    // Seen along the second, the lines are nearest where the first passes it. Clamping twice finds the ends.
    let axis = (d - c).normalize_or_zero();
    let (start, sideways) = ((a - c).reject_from_normalized(axis), (b - a).reject_from_normalized(axis));
    let share = -start.dot(sideways) / sideways.length_squared();
    let on_second = nearest([c, d], a + (b - a) * if share > 0.0 { share.min(1.0) } else { 0.0 });
    nearest([a, b], on_second).distance(on_second)
}
