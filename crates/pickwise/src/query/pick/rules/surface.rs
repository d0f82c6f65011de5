//! The nearest point on screen of the frontmost surface, so that a click never falls between a wall's points.
//!
//! It takes two searches: one for the shallowest point near the pointer, and one in the slab behind it. Their bounds
//! are the screen rule's.

use glam::{DVec2, DVec3};

use super::screen::around_pointer;
use super::{Contact, Outcome, Scorer, view};
use crate::bvh::{Envelope, LowerBound};
use crate::geometry::Solid;
use crate::{Aim, Camera, Hit, Ray, Result};

settings! {
    /// Scores the device pixels from the pointer to the projected centre, among the frontmost things near it.
    #[derive(Copy)]
    pub struct Surface {
        /// How far from the pointer to look, in logical pixels. It should span the gaps between a surface's points.
        radius: f64 = 8.0 => NON_NEGATIVE,
        /// How thick a surface is, in multiples of the world length that `radius` has at its depth.
        slab: f64 = 4.0 => NON_NEGATIVE,
    }
}

impl Surface {
    /// The depth of the back of a surface whose front is at `shallowest`.
    pub(in crate::query) fn back(&self, camera: &Camera, shallowest: f64) -> f64 {
        shallowest + self.slab * (self.radius * camera.scale() / camera.pixels_per_unit(shallowest))
    }

    pub(in crate::query) fn scorer(self, aim: Aim<'_>) -> Result<Shallowest<'_>> {
        let (camera, pointer) = view(&aim)?;
        Ok(Shallowest(Slab { rule: self, ray: aim.ray, camera, pointer, back: f64::INFINITY }))
    }
}

#[derive(Clone, Copy)]
struct Slab<'a> {
    rule: Surface,
    ray: Ray,
    camera: &'a Camera,
    pointer: DVec2,
    back: f64,
}

impl Slab<'_> {
    fn radius(&self) -> f64 {
        self.rule.radius * self.camera.scale()
    }

    /// The depth of the ray's start.
    fn start(&self) -> f64 {
        if self.camera.is_orthographic() { self.camera.near() } else { 0.0 }
    }
}

impl Scorer for Slab<'_> {
    fn envelope(&self) -> Envelope {
        let mut envelope = around_pointer(self.camera, self.ray, self.radius(), false);
        envelope.ahead[1] = envelope.ahead[1].min(self.back - self.start());
        envelope
    }

    fn works_in_pixels(&self) -> bool {
        true
    }

    fn score_mesh(&self, at: DVec3, _: f64) -> Result<f64, Outcome> {
        if self.camera.depth(at) > self.back { Err(Outcome::BehindSurface) } else { Ok(0.0) }
    }

    fn score(&self, thing: &Contact, _: &Solid) -> Result<f64, Outcome> {
        let (depth, pixels) =
            (self.camera.depth(thing.solid.at), self.camera.pixel(thing.solid.at).distance(self.pointer));
        if depth < self.camera.near() {
            Err(Outcome::Behind)
        } else if pixels > self.radius() {
            Err(Outcome::Missed)
        } else if depth > self.back {
            Err(Outcome::BehindSurface)
        } else {
            Ok(pixels)
        }
    }
}

/// The first search.
pub(in crate::query) struct Shallowest<'a>(Slab<'a>);

impl Shallowest<'_> {
    /// The second search, given what the first one found.
    pub fn slab(&self, front: Option<Hit>) -> impl Scorer {
        let Slab { rule, camera, .. } = self.0;
        let back = match front {
            None => self.0.start(),
            // Only rooms around the eye are near the pointer, and those hide nothing.
            Some(Hit { touch: Some(0.0), .. }) => f64::INFINITY,
            Some(hit) => rule.back(camera, camera.depth(hit.at.into())),
        };
        Slab { back, ..self.0 }
    }
}

impl Scorer for Shallowest<'_> {
    fn envelope(&self) -> Envelope {
        Envelope { floor: LowerBound::Ahead, ..self.0.envelope() }
    }

    fn works_in_pixels(&self) -> bool {
        true
    }

    fn score(&self, thing: &Contact, real: &Solid) -> Result<f64, Outcome> {
        self.0.score(thing, real)
    }

    fn ranks_by_score(&self) -> bool {
        false
    }

    fn key(&self, hit: &Hit) -> Option<f64> {
        Some(self.0.camera.depth(hit.at.into()) - self.0.start())
    }
}
