//! The nearest centre on screen, within a zone that a finger can hit.
//!
//! Why the bound is safe: a point p pixels from the pointer at depth z is at most p·z/f from the ray's own point at
//! that depth, where f is the least focal length. So its gap is at most that, and p is at least f·gap/z. A sphere's
//! circle is drawn with a focal length that may be larger than f, which `swell` allows for.

use glam::DVec2;

use super::{Contact, Outcome, Scorer, view};
use crate::bvh::{Envelope, LowerBound, Reach};
use crate::geometry::{Outline, Solid};
use crate::{Aim, Camera, Ray, Result};

settings! {
    /// Scores the device pixels from the pointer to the projected centre, over the weight.
    #[derive(Copy)]
    pub struct Screen {
        /// How far outside a shape's outline the pointer may be, in logical pixels.
        margin: f64 = 15.0 => NON_NEGATIVE,
        /// The radius of the smallest zone around a centre, in logical pixels.
        min_radius: f64 = 40.0 => NON_NEGATIVE,
        /// Whether shapes under the pointer come first, nearest first.
        direct_hit: bool = false,
    }
}

impl Screen {
    pub(in crate::query) fn scorer(self, aim: Aim<'_>) -> Result<impl Scorer> {
        let (camera, pointer) = view(&aim)?;
        let rule = self.margin(self.margin * camera.scale()).min_radius(self.min_radius * camera.scale());
        Ok(Aimed { rule, ray: aim.ray, camera, pointer })
    }
}

struct Aimed<'a> {
    /// In device pixels.
    rule: Screen,
    ray: Ray,
    camera: &'a Camera,
    pointer: DVec2,
}

/// What is within `pixels` of the pointer's ray, between near and far.
pub(in crate::query) fn around_pointer(camera: &Camera, ray: Ray, pixels: f64, weighted: bool) -> Envelope {
    let ([focal, most], perspective) = (camera.focal_range(), !camera.is_orthographic());
    let (reach, start) = match perspective {
        true => (Reach::Tube { radius: 0.0, slope: pixels / focal }, 0.0),
        false => (Reach::Tube { radius: pixels / focal, slope: 0.0 }, camera.near()),
    };
    let (floor, ahead) =
        (LowerBound::Pixels { focal, perspective, weighted }, [camera.near() - start, camera.far() - start]);
    Envelope { ray, axis: camera.axis(), ahead, reach, floor, swell: most / focal, inflate: 0.0 }
}

impl Scorer for Aimed<'_> {
    fn envelope(&self) -> Envelope {
        around_pointer(self.camera, self.ray, self.rule.margin.max(self.rule.min_radius), true)
    }

    fn works_in_pixels(&self) -> bool {
        true
    }

    fn score(&self, thing: &Contact, real: &Solid) -> Result<f64, Outcome> {
        let (camera, at) = (self.camera, thing.solid.at);
        let depth = camera.depth(at);
        if depth < camera.near() {
            return thing.touch.map(|_| f64::INFINITY).ok_or(Outcome::Behind);
        }
        let centre = camera.pixel(at);
        let pixels = centre.distance(self.pointer);
        let is_close = pixels <= self.rule.min_radius;
        if thing.touch.is_none() && !(is_close && camera.holds(centre) && depth <= camera.far()) {
            let [min, max] = camera.corners();
            let outline = Outline::of(real, camera).filter(|outline| outline.touches_rect(min, max));
            let outline = outline.ok_or(Outcome::OffScreen)?;
            let circle = thing.solid.round().map(|(radius, _)| pixels - radius * camera.pixels_per_unit(depth));
            if !is_close && circle.unwrap_or_else(|| outline.distance(self.pointer)) > self.rule.margin {
                return Err(Outcome::Missed);
            }
        }
        Ok(pixels / thing.weight)
    }

    fn direct_hit(&self) -> bool {
        self.rule.direct_hit
    }
}
