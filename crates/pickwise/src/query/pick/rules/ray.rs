//! The exact ray cast, and its swollen-collider form.
//!
//! Why the bound is safe: a touched shape has no gap from the line, and is touched no sooner than it begins.

use glam::DVec3;

use super::{Contact, Outcome, Scorer};
use crate::bvh::{Envelope, LowerBound};
use crate::geometry::Solid;
use crate::{Aim, Result};

settings! {
    /// Scores how far along the ray it first meets a shape.
    #[derive(Copy)]
    pub struct RayCast {
        /// The radius of a ball that every shape is grown by, in world units. Above 0, points can be hit too.
        inflate: f64 = 0.0 => NON_NEGATIVE,
    }
}

impl RayCast {
    pub(in crate::query) fn scorer(self, aim: Aim<'_>) -> impl Scorer {
        Aimed { inflate: self.inflate, aim }
    }
}

struct Aimed<'a> {
    inflate: f64,
    aim: Aim<'a>,
}

impl Scorer for Aimed<'_> {
    fn envelope(&self) -> Envelope {
        Envelope { inflate: self.inflate, ..Envelope::tube(self.aim.ray, LowerBound::Ahead) }
    }

    fn score(&self, thing: &Contact, _: &Solid) -> Result<f64, Outcome> {
        thing
            .touch
            .ok_or_else(|| if self.aim.ray.dir.dot(thing.offset) < 0.0 { Outcome::Behind } else { Outcome::Missed })
    }

    fn score_mesh(&self, _: DVec3, touch: f64) -> Result<f64, Outcome> {
        Ok(touch)
    }

    fn inflate(&self) -> f64 {
        self.inflate
    }

    fn takes_points(&self) -> bool {
        self.inflate > 0.0
    }
}
