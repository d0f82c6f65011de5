//! An envelope in an index's own coordinates.
//!
//! All arithmetic here is `f32`, and every result is widened by its own rounding error, so a bound can be too low
//! but never too high. Magnitudes stay under [`MAX_LOCAL`], so nothing becomes NaN.

mod bound;
mod links;

use glam::Vec3;

use super::cull_planes::CullPlanes;
use super::envelope::{Envelope, Limits, LowerBound, Reach};
use super::gap_basis::GapBasis;
use super::tube::Tube;
use crate::bvh::lanes::Stretch;
use crate::bvh::local_space::{LocalSpace, MAX_LOCAL, SLACK, TINY};

/// Products are held under this, since an overflow to infinity would be too high a bound.
pub(in crate::bvh) const HUGE: f32 = 1e37;

/// What a candidate has to beat or equal: the score of the worst that the search is keeping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cutoff {
    pub(crate) score: f64,
    /// The distance of that candidate. With a score of 0, nothing further away can win.
    pub(crate) distance: f64,
}

impl Cutoff {
    pub(crate) const OPEN: Self = Self { score: f64::INFINITY, distance: f64::INFINITY };
    /// Where scores grow with the gap, this lets through only what the line meets.
    pub(crate) const ON_LINE: Self = Self { score: 0.0, distance: f64::INFINITY };
    pub(crate) const SHUT: Self = Self { score: f64::NEG_INFINITY, distance: 0.0 };
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Zero,
    Ahead,
    Gap,
    GapOverAhead,
}

#[derive(Clone)]
pub(crate) struct Culler {
    /// The point of the line nearest the local origin. Measuring from it keeps a far eye from costing precision.
    foot: [f32; 3],
    dir: [f32; 3],
    /// As in [`GapBasis`].
    across: [[f32; 3]; 2],
    sides: [[f32; 4]; 2],
    axis: [f32; 3],
    foot_ahead: f32,
    gap_pad: f32,
    ahead_pad: f32,
    ahead: [f32; 2],
    /// How far ahead the cutoff lets a winner be.
    furthest: f32,
    radius: f32,
    slope: f32,
    cone: Option<f32>,
    swell: f32,
    inflate: f32,
    key: Key,
    power: f32,
    by_angle: bool,
    weighted: bool,
    size_bonus: f32,
    cull_planes: Option<CullPlanes>,
    cutoff: Cutoff,
    /// What takes stored lanes to the local coordinates that the rest is in.
    pub(in crate::bvh) stretch: Option<Stretch>,
    /// Turns a score into a key, and a world length into a local one.
    to_key: f64,
    to_local: f64,
    /// The highest key that can still matter.
    pub(in crate::bvh) limit: f32,
    pub(in crate::bvh) layers: u32,
}

impl Culler {
    /// Rules nothing out.
    const BLIND: Self = Self {
        foot: [0.0; 3],
        dir: [0.0; 3],
        across: [[0.0; 3]; 2],
        sides: [[0.0; 4]; 2],
        axis: [0.0; 3],
        foot_ahead: 0.0,
        gap_pad: 0.0,
        ahead_pad: f32::INFINITY,
        ahead: [f32::NEG_INFINITY, f32::INFINITY],
        radius: f32::INFINITY,
        slope: 1.0,
        cone: None,
        swell: 1.0,
        inflate: 0.0,
        key: Key::Zero,
        power: 0.0,
        by_angle: false,
        weighted: false,
        size_bonus: 0.0,
        cull_planes: None,
        furthest: f32::INFINITY,
        cutoff: Cutoff::OPEN,
        stretch: None,
        to_key: 1.0,
        to_local: 1.0,
        limit: f32::INFINITY,
        layers: u32::MAX,
    };

    /// `weight` is shared by everything in the index, and `layers` is matched against its tags.
    #[inline(always)]
    pub(crate) fn new(envelope: &Envelope, limits: &Limits<'_>, space: &LocalSpace, weight: f64, layers: u32) -> Self {
        let to_local = space.unit.recip();
        let (start, dir) = (space.local_point(envelope.ray.start), space.local_direction(envelope.ray.dir));
        let axis = space.local_direction(envelope.axis);
        let step = dir * -start.dot(dir);
        let (foot, foot_ahead) = (start + step, step.dot(axis));
        let inflate = envelope.inflate * to_local;
        let fits = start.abs().max_element() <= MAX_LOCAL && inflate <= MAX_LOCAL && envelope.swell <= 8.0;
        let up = |value: f64| (value + value.abs() * f64::from(SLACK)) as f32;
        let gap_pad = (foot.abs().element_sum() * f64::from(SLACK) + space.rounding(envelope.ray.start)) as f32 + TINY;
        // A ray can be so far away, beside the size of the index, that `f32` cannot describe it.
        if !(fits && gap_pad.is_finite()) {
            return Self { layers, ..Self::BLIND };
        }
        let (radius, slope, cone) = match envelope.reach {
            Reach::Tube { radius, slope } => (up(radius * to_local), up(slope).min(1e18), None),
            Reach::Cone(angle) => (f32::INFINITY, 0.0, Some(up(angle))),
        };
        let (key, power, size_bonus, weighted, unit_score) = match envelope.floor {
            LowerBound::Zero => (Key::Zero, 0.0, 0.0, false, 1.0),
            LowerBound::Ahead => (Key::Ahead, 0.0, 0.0, false, space.unit),
            LowerBound::Gap { power, size_bonus } | LowerBound::Angle { power, size_bonus } => {
                let unit_score = if power == 0.0 { space.unit } else { libm::pow(space.unit, power + 1.0) };
                (Key::Gap, power, size_bonus * space.unit, true, unit_score)
            }
            LowerBound::Pixels { focal, perspective: true, weighted } => (Key::GapOverAhead, 0.0, 0.0, weighted, focal),
            LowerBound::Pixels { focal, weighted, .. } => (Key::Gap, 0.0, 0.0, weighted, focal * space.unit),
        };
        let to_key = limits.boost * if weighted { weight } else { 1.0 } / unit_score;
        let keyed = to_key.is_normal() && size_bonus <= MAX_LOCAL;
        let (dir, axis) = (dir.as_vec3(), axis.as_vec3());
        let GapBasis { across, sides, stretch } = GapBasis::new(dir, axis, envelope.axis == envelope.ray.dir);
        let gap_pad = gap_pad * stretch;
        Self {
            foot: foot.as_vec3().into(),
            dir: dir.into(),
            across,
            sides,
            axis: axis.into(),
            foot_ahead: foot_ahead as f32,
            gap_pad,
            ahead_pad: gap_pad + foot_ahead.abs() as f32 * SLACK,
            ahead: [-up(-envelope.ahead[0] * to_local), up(envelope.ahead[1] * to_local)],
            radius,
            slope,
            cone,
            swell: up(envelope.swell) * stretch,
            inflate: up(inflate) * stretch,
            key: if keyed { key } else { Key::Zero },
            power: power as f32,
            by_angle: matches!(envelope.floor, LowerBound::Angle { .. }),
            weighted,
            size_bonus: up(size_bonus),
            cull_planes: CullPlanes::new(limits, envelope.ray.start, space),
            to_key: if keyed { to_key * (1.0 + 2.0 * f64::from(SLACK)) } else { 1.0 },
            furthest: f32::INFINITY,
            cutoff: Cutoff::OPEN,
            stretch: space.stretch.as_ref().map(Stretch::new),
            to_local,
            limit: f32::INFINITY,
            layers,
        }
    }

    /// Tells the culler what candidates have to reach from now on.
    #[inline]
    pub(crate) fn set_cutoff(&mut self, cutoff: Cutoff) {
        let limit = (cutoff.score * self.to_key) as f32 + f32::MIN_POSITIVE;
        self.limit = if limit < HUGE { limit } else { f32::INFINITY };
        self.cutoff = cutoff;
        if cutoff.score == 0.0 {
            self.furthest = self.furthest.min((cutoff.distance * self.to_local * 1.0001) as f32);
            self.ahead[1] = self.ahead[1].min(self.furthest);
        }
    }

    /// What it was last told.
    #[inline]
    pub(crate) fn cutoff(&self) -> Cutoff {
        self.cutoff
    }

    /// Whether what has this key can still matter.
    #[inline]
    pub(crate) fn admits(&self, key: f32) -> bool {
        key <= self.limit
    }

    /// Whether keys say anything of scores.
    #[inline]
    pub(in crate::bvh) fn has_keys(&self) -> bool {
        self.key != Key::Zero
    }

    /// Whether keys grow with the gap from the line.
    #[inline]
    pub(in crate::bvh) fn ranks_by_gap(&self) -> bool {
        matches!(self.key, Key::Gap | Key::GapOverAhead)
    }

    /// Whether a bare point's gap is a bound on its key.
    #[inline]
    pub(in crate::bvh) fn key_is_gap(&self) -> bool {
        self.key == Key::Gap && self.power == 0.0
    }

    /// The key up to which boxes will have to be opened, whatever is found first.
    #[inline]
    pub(in crate::bvh) fn sure_key(&self) -> f32 {
        if self.key == Key::Ahead { f32::MIN } else { 0.0 }
    }

    /// The tube around what can still matter, if no weight is over `heaviest` and no size over `largest`.
    pub(crate) fn tube(&self, heaviest: f32, largest: f32) -> Tube {
        let bonus = if self.size_bonus > 0.0 { 1.0 + self.size_bonus * largest } else { 1.0 };
        let limit = if self.weighted { self.limit * heaviest * bonus } else { self.limit };
        let (radius, slope) = match self.key {
            Key::GapOverAhead if limit < self.slope => (0.0, limit.max(0.0)),
            Key::Gap if self.power == 0.0 && limit < HUGE => (limit.max(0.0), 0.0),
            // No distance is under the gap.
            Key::Gap if self.power > 0.0 && limit < 1.0 => {
                (libm::powf(limit.max(0.0), (1.0 + self.power).recip()) * 1.001, 0.0)
            }
            // Down to a power of -1, the gap is at most the limit times (1 + distance).
            Key::Gap if self.power < 0.0 && limit < 0.1 => (limit.max(0.0) * 1.12, limit.max(0.0) * 1.12),
            _ => (self.radius, self.slope),
        };
        let plane = |normal: [f32; 3], height: f32| {
            Vec3::from(normal).extend(height - Vec3::from(normal).dot(self.foot.into())).to_array()
        };
        // Rounding grows with a centre's distance from the foot, which its height and its gap bound between them.
        let blur = 8.0 * SLACK * (1.0 + slope) / Vec3::from(self.dir).dot(self.axis.into()).abs();
        let wider = if blur < 0.25 { 1.0 + 2.0 * blur } else { f32::INFINITY };
        let pads =
            self.inflate * (1.0 + slope) + 4.0 * (self.gap_pad + slope * self.ahead_pad) + blur * self.foot_ahead.abs();
        Tube {
            planes: [plane(self.across[0], 0.0), plane(self.across[1], 0.0), plane(self.axis, self.foot_ahead)],
            radius: (radius + pads) * wider,
            slope: (slope + blur) * wider,
            swell: self.swell * (1.0 + slope) * wider,
            blur: blur * wider,
        }
    }
}
