//! What a search tells the index: where candidates can be, and how low their scores can go.
//!
//! Every rule is bounded in the same two measures. **Ahead** is how far past the ray's start a shape lies along an
//! axis, and the **gap** is its distance from the ray's line, measured square to that axis. A rule states its envelope
//! in those terms and says why that is safe; [`Culler`](super::Culler) turns it into vector arithmetic.

use glam::{DVec3, DVec4};

use crate::geometry::{Parallelepiped, Ray};

/// A floor under a rule's score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LowerBound {
    /// Nothing is known.
    Zero,
    /// How far ahead the shape begins.
    Ahead,
    /// gap · distance^`power` / (weight · (1 + `size_bonus` · size)), for a power of -1 or more.
    Gap { power: f64, size_bonus: f64 },
    /// As `Gap`, for a score that is also at least angle · distance^(`power` + 1) over the same divisor.
    Angle { power: f64, size_bonus: f64 },
    /// `focal` · gap, over the weight if `weighted`, and over how far ahead the shape ends if in `perspective`.
    Pixels { focal: f64, perspective: bool, weighted: bool },
}

/// How far from the line a candidate can be.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reach {
    /// gap ≤ `radius` + `slope` · ahead.
    Tube { radius: f64, slope: f64 },
    /// Part of it is within this angle of the ray, in radians.
    Cone(f64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope {
    pub(crate) ray: Ray,
    /// The unit vector along which `ahead` is measured: the ray's direction, or a camera's axis.
    pub(crate) axis: DVec3,
    /// Part of every candidate is within this range ahead.
    pub(crate) ahead: [f64; 2],
    pub(crate) reach: Reach,
    pub(crate) floor: LowerBound,
    /// Shapes count as balls of `swell` · size + `inflate`.
    pub(crate) swell: f64,
    pub(crate) inflate: f64,
}

impl Envelope {
    /// Everything within `angle` radians of the ray.
    pub(crate) fn cone(ray: Ray, angle: f64, floor: LowerBound) -> Self {
        // Up to here the gap alone is within 2% of angle × distance, and a tube is the cheaper test.
        const NARROW: f64 = 0.35;
        let tube = Self::tube(ray, floor);
        if angle <= NARROW {
            // The series of the tangent, with its last factor raised to stay above it.
            let slope = angle * (1.0 + 0.36 * angle * angle);
            Self { reach: Reach::Tube { radius: 0.0, slope }, ..tube }
        } else {
            Self { reach: Reach::Cone(angle), ahead: [f64::NEG_INFINITY, f64::INFINITY], ..tube }
        }
    }

    /// Everything that the ray passes through.
    pub(crate) fn tube(ray: Ray, floor: LowerBound) -> Self {
        let reach = Reach::Tube { radius: 0.0, slope: 0.0 };
        Self { ray, axis: ray.dir, ahead: [0.0, f64::INFINITY], reach, floor, swell: 1.0, inflate: 0.0 }
    }

    /// Whether the floor grows with the gap.
    pub(crate) fn ranks_by_gap(&self) -> bool {
        !matches!(self.floor, LowerBound::Zero | LowerBound::Ahead)
    }

    /// Planes around every bare point that can qualify, for offsets from the ray's start. They run along sight lines, which are
    /// parallel or else start where the ray does. There are none where the envelope has another shape.
    pub(crate) fn planes(&self, is_parallel: bool) -> Option<[DVec4; 4]> {
        let Reach::Tube { radius, slope } = self.reach else { return None };
        let (dir, (a, b)) = (self.ray.dir, self.axis.any_orthonormal_pair());
        let (radius, slope) = (radius + self.inflate * (1.0 + slope), slope * (1.0 + 1e-9));
        if (if is_parallel { slope } else { radius }) != 0.0 {
            return None;
        }
        let planes = [a, -a, b, -b].map(|side| {
            let gap = side - self.axis * (dir.dot(side) / dir.dot(self.axis));
            (self.axis * slope - gap).extend(radius * (1.0 + 1e-9))
        });
        planes.iter().all(|plane| plane.is_finite()).then_some(planes)
    }

    /// Everything, for a search that only its [`Limits`] confine.
    pub(crate) fn everything(start: DVec3) -> Self {
        Self {
            ahead: [f64::NEG_INFINITY, f64::INFINITY],
            reach: Reach::Tube { radius: f64::INFINITY, slope: 0.0 },
            ..Self::tube(Ray { start, dir: DVec3::Z }, LowerBound::Zero)
        }
    }
}

/// Says of a box in the world, and about how many things it holds, whether they are all hidden.
pub(crate) type IsHidden<'a> = &'a dyn Fn(&Parallelepiped, usize) -> bool;

/// The part of a filter that prunes the search. Part of every candidate keeps to each limit.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    /// Planes that keep `n·p + d ≥ 0`.
    pub(crate) planes: &'a [DVec4],
    /// The least and most distance from the ray's start.
    pub(crate) range: [f64; 2],
    /// The largest factor by which the caller may divide a score.
    pub(crate) boost: f64,
    /// Skips the boxes that it answers true for.
    pub(crate) is_hidden: Option<IsHidden<'a>>,
}

impl Limits<'_> {
    pub(crate) const NONE: Self = Self { planes: &[], range: [0.0, f64::INFINITY], boost: 1.0, is_hidden: None };

    #[inline]
    pub(super) fn has_range(&self) -> bool {
        self.range[0] > 0.0 || self.range[1] < f64::INFINITY
    }
}
