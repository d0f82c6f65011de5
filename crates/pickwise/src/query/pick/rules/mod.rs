//! The rules. Each is its settings, an envelope for the index, and an exact score for what the index lets through.

#[macro_use]
mod kinds;

mod angle;
mod offset;
mod ray;
mod screen;
mod surface;
mod visible;

pub use angle::{Angle, Measure};
use glam::{DVec2, DVec3};
pub use offset::Offset;
pub use ray::RayCast;
pub use screen::Screen;
pub(in crate::query) use screen::around_pointer;
pub(in crate::query) use surface::Shallowest;
pub use surface::Surface;
pub(in crate::query) use visible::Bulk;
pub use visible::Visible;

use super::Outcome;
use crate::bvh::Envelope;
use crate::geometry::Solid;
use crate::{Aim, Camera, Error, Hit, Result};

rules! {
    /// Any of the rules. Each converts into this, by value or by reference.
    pub enum Rule {
        /// The weighted angle, for lasers and for most things in 3D.
        Angle(Angle) = "angle",
        /// The point nearest the ray, for raw coordinates.
        Offset(Offset) = "offset",
        /// The exact ray cast.
        Ray(RayCast) = "ray",
        /// The nearest centre on screen, for mice and fingers.
        Screen(Screen) = "screen",
        /// The nearest point on screen of the frontmost surface, for scans.
        Surface(Surface) = "surface",
        /// What shows and was most likely meant, for any scene.
        Visible(Visible) = "visible",
    }
}

impl Rule {
    /// Whether the rule works in pixels, and so cannot take a bare ray.
    pub fn needs_camera(&self) -> bool {
        matches!(self, Self::Screen(_) | Self::Surface(_))
    }
}

/// What a pick takes as its rule: any of the rules, or `None` for that of the preset `mouse` at a pixel, and of `laser`
/// along a ray.
pub trait IntoRule {
    /// The rule to use with this aim.
    fn into_rule(self, aim: &Aim<'_>) -> Rule;
}

impl<T: Into<Rule>> IntoRule for T {
    #[inline]
    fn into_rule(self, _: &Aim<'_>) -> Rule {
        self.into()
    }
}

impl IntoRule for Option<Rule> {
    #[inline]
    fn into_rule(self, aim: &Aim<'_>) -> Rule {
        self.unwrap_or_else(|| if aim.camera().is_some() { Visible::default() } else { Visible::laser() }.into())
    }
}

impl Default for Rule {
    fn default() -> Self {
        Angle::default().into()
    }
}

impl From<&Rule> for Rule {
    fn from(rule: &Rule) -> Self {
        *rule
    }
}

/// A thing as it lies from the ray.
pub(in crate::query) struct Contact {
    /// The shape that is scored, which for a capsule is a sphere on its axis.
    pub solid: Solid,
    /// From the ray's start to the centre, and its length.
    pub offset: DVec3,
    pub distance: f64,
    pub touch: Option<f64>,
    pub weight: f64,
}

/// A rule with its aim.
pub(in crate::query) trait Scorer: Sync {
    /// It must let through all that the ray touches, if those are direct hits or qualify.
    fn envelope(&self) -> Envelope;

    /// The score, or why the thing does not qualify. `real` is its own shape.
    fn score(&self, thing: &Contact, real: &Solid) -> Result<f64, Outcome>;

    /// The score of a mesh that the ray meets at this place, so far along. The place stands for its centre.
    fn score_mesh(&self, _at: DVec3, _touch: f64) -> Result<f64, Outcome> {
        Ok(0.0)
    }

    /// Whether a capsule is scored at the point of its axis that is nearest on screen, and not nearest the ray.
    fn works_in_pixels(&self) -> bool {
        false
    }

    /// The touch that is scored is on the shape grown by a ball of this radius.
    fn inflate(&self) -> f64 {
        0.0
    }

    /// Whether touched shapes come first.
    fn direct_hit(&self) -> bool {
        false
    }

    /// Whether a bare point can qualify.
    fn takes_points(&self) -> bool {
        true
    }

    /// False for a scorer with a [`key`](Self::key), which the caller's boost does not change.
    fn ranks_by_score(&self) -> bool {
        true
    }

    /// What hits are ranked by and the envelope's floor bounds, when that is not the score.
    fn key(&self, _hit: &Hit) -> Option<f64> {
        None
    }
}

fn view<'a>(aim: &Aim<'a>) -> Result<(&'a Camera, DVec2)> {
    aim.view.ok_or_else(|| Error::invalid("rule", "works in pixels, so it needs a `camera` and a `pixel`, not a ray"))
}

/// `distance` to a power, without the cost of the general function for the usual powers.
#[inline]
fn raise(distance: f64, power: f64) -> f64 {
    match power {
        0.0 => 1.0,
        0.25 => distance.sqrt().sqrt(),
        0.5 => distance.sqrt(),
        1.0 => distance,
        2.0 => distance * distance,
        _ => libm::pow(distance, power),
    }
}

/// Why a thing that is too many degrees from the ray is out.
fn past_angle(dir: DVec3, thing: &Contact) -> Outcome {
    if dir.dot(thing.offset) < 0.0 { Outcome::Behind } else { Outcome::OutsideCone }
}
