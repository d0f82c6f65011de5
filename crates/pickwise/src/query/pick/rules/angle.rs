//! The weighted angle (E McNeill): the angle from the ray, times the distance.
//!
//! Why the bound is safe: θ ≥ sin θ, so θ·d is never less than the centre's gap from the line, and the score's
//! θ·d^p is at least gap·d^(p − 1). To a ball's rim, (θ − α)·d ≥ d·sin θ − d·sin α, which is the ball's own gap, and
//! every shape lies in the ball of its size.

use super::{Contact, Outcome, Scorer, past_angle, raise};
use crate::bvh::{Envelope, LowerBound};
use crate::geometry::{Solid, angle_between};
use crate::{Ray, Result};

settings! {
    /// Scores θ · d^`distance_power` / (weight · (1 + `size_bonus` · size)), for an angle θ in radians at a distance d.
    ///
    /// Near things are easy to pick, and far things stay reachable.
    #[derive(Copy)]
    pub struct Angle {
        /// How much distance counts, from 0 to 4. At 0 the smallest angle wins.
        distance_power: f64 = 1.0 => between(0.0, 4.0),
        /// The largest angle that qualifies, in degrees, up to 180.
        max_angle: f64 = 10.0 => between(0.0, 180.0),
        /// How much easier each world unit of size makes a target. 0 or more.
        size_bonus: f64 = 0.0 => NON_NEGATIVE,
        /// Whether shapes that the ray touches come first, nearest first.
        direct_hit: bool = true,
        /// The part of a shape that the angle is taken to.
        measure: Measure = Measure::Centre,
    }
}

choices! {
    /// The part of a shape that an angle is taken to.
    #[derive(Default)]
    pub enum Measure {
        /// Its centre.
        #[default]
        Centre = "centre" | "center",
        /// Its nearest part, which suits things of very different sizes.
        Rim = "rim",
    }
}

impl Angle {
    #[inline]
    pub(in crate::query) fn scorer(self, ray: Ray) -> impl Scorer {
        Aimed { rule: self, ray, limit: self.max_angle.to_radians() }
    }
}

struct Aimed {
    rule: Angle,
    ray: Ray,
    limit: f64,
}

impl Scorer for Aimed {
    fn envelope(&self) -> Envelope {
        let floor = LowerBound::Angle { power: self.rule.distance_power - 1.0, size_bonus: self.rule.size_bonus };
        Envelope::cone(self.ray, self.limit, floor)
    }

    fn score(&self, thing: &Contact, _: &Solid) -> Result<f64, Outcome> {
        let Angle { distance_power, size_bonus, direct_hit, measure, .. } = self.rule;
        let angle = match measure {
            Measure::Centre => angle_between(self.ray.dir, thing.offset),
            Measure::Rim => thing.solid.rim_angle(&self.ray),
        };
        if angle > self.limit && !(direct_hit && thing.touch.is_some()) {
            return Err(past_angle(self.ray.dir, thing));
        }
        let bonus = if size_bonus > 0.0 { 1.0 + size_bonus * thing.solid.size() } else { 1.0 };
        Ok(angle * raise(thing.distance, distance_power) / (thing.weight * bonus))
    }

    fn direct_hit(&self) -> bool {
        self.rule.direct_hit
    }
}
