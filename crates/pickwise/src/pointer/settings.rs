//! What a pointer can be told.

use super::history::LONGEST_LOOK_BACK;
use super::sample::Sample;
use crate::{Error, Result, Rule, Visible};

settings! {
    /// How a pointer behaves; the default is [`Preset::Laser`](super::Preset::Laser).
    ///
    /// Angles are in degrees. For an aim by pixel, a degree is 40 logical pixels, as on a screen at arm's length.
    #[derive(Copy)]
    pub struct Settings {
        /// Ranks things when the aim is a ray.
        ray_rule: Rule = Visible::laser().into(),
        /// Ranks things when the aim is a camera's pixel.
        pixel_rule: Rule = Visible::default().into(),
        /// Under a rule with `direct_hit`, a touch on a target whose radius spans fewer degrees than this may be luck, and
        /// yields to one with a better score that shows beside it; 0 turns that off.
        graze_radius: f64 = 3.0 => LIMIT,
        /// Whether the aim is steadied by the 1€ filter.
        smoothing: bool = true,
        /// The filter's cutoff at rest, in hertz, above 0. Lower is steadier.
        min_cutoff: f64 = 0.25 => POSITIVE,
        /// The hertz that the cutoff gains for each degree a second. Higher lags less.
        speed_gain: f64 = 0.35 => NON_NEGATIVE,
        /// How far past a border the aim must go to change the hover, in degrees. Less is used among crowded things.
        stickiness: f64 = 0.3 => NON_NEGATIVE,
        /// The seconds over which moving along with a thing builds up in its favour; 0 turns that off.
        follow_time: f64 = 0.2 => NON_NEGATIVE,
        /// The longest sudden move that a press looks back past, in seconds, up to 0.3; 0 turns that off.
        look_back: f64 = 0.12 => between(0.0, LONGEST_LOOK_BACK),
        /// The largest sudden move that a press looks back past, in degrees.
        max_jerk: f64 = 6.0 => LIMIT,
        /// How far the aim must move while pressed to make a drag, in degrees.
        drag_threshold: f64 = 3.0 => LIMIT,
        /// The seconds of hovering that click without a button; 0 turns that off.
        dwell: f64 = 0.0 => NON_NEGATIVE,
        /// The seconds for which a hover or a press outlives lost tracking.
        grace: f64 = 0.3 => LIMIT,
        /// The largest steady offset that is learned, in degrees, up to 30; 0 turns learning off.
        max_offset: f64 = 5.0 => between(0.0, 30.0),
    }
    and Self::check_ray_rule;
}

impl Settings {
    pub(super) fn rule_for(&self, sample: &Sample) -> &Rule {
        if sample.camera.is_some() { &self.pixel_rule } else { &self.ray_rule }
    }

    fn check_ray_rule(&self) -> Result<()> {
        if self.ray_rule.needs_camera() {
            return Err(Error::invalid("ray_rule", "must not work in pixels, since a ray has none"));
        }
        Ok(())
    }
}
