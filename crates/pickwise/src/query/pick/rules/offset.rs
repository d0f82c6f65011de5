//! The point nearest the ray, leaning a little toward the eye.
//!
//! Why the bound is safe: d·sin θ is the centre's gap from the line, so the score is the floor itself.

use super::{Contact, Outcome, Scorer, past_angle, raise};
use crate::bvh::{Envelope, LowerBound};
use crate::geometry::{Solid, angle_between, length};
use crate::{Ray, Result};

settings! {
    /// Scores d·sin θ · d^`distance_power` / weight: the distance from the ray, a little more for what is far away.
    #[derive(Copy)]
    pub struct Offset {
        /// How much the rule leans toward the eye, from 0 to 4.
        distance_power: f64 = 0.25 => between(0.0, 4.0),
        /// The largest angle that qualifies, in degrees, up to 90.
        max_angle: f64 = 8.11 => between(0.0, 90.0),
        /// Whether shapes that the ray touches come first, nearest first.
        direct_hit: bool = false,
    }
}

impl Offset {
    pub(in crate::query) fn scorer(self, ray: Ray) -> impl Scorer {
        Aimed { rule: self, ray, limit: self.max_angle.to_radians() }
    }
}

struct Aimed {
    rule: Offset,
    ray: Ray,
    limit: f64,
}

impl Scorer for Aimed {
    fn envelope(&self) -> Envelope {
        Envelope::cone(self.ray, self.limit, LowerBound::Gap { power: self.rule.distance_power, size_bonus: 0.0 })
    }

    fn score(&self, thing: &Contact, _: &Solid) -> Result<f64, Outcome> {
        let dir = self.ray.dir;
        if angle_between(dir, thing.offset) > self.limit && !(self.rule.direct_hit && thing.touch.is_some()) {
            return Err(past_angle(dir, thing));
        }
        Ok(length(dir.cross(thing.offset)) * raise(thing.distance, self.rule.distance_power) / thing.weight)
    }

    fn direct_hit(&self) -> bool {
        self.rule.direct_hit
    }
}
