//! How targeting feels, as plain data.

use super::Strategy;

settings! {
    /// How targeting feels. The default is [`Preset::LockOn`](super::Preset::LockOn).
    pub struct Settings {
        /// The zones of `next` and `previous`.
        tab: Strategy = Strategy::cones(1.0),
        /// The zones of `left` and `right`, which are crossed in the order of their places on screen.
        scan: Strategy = Strategy::strips(),
        /// Whether a scan goes on from one edge of the screen at the other.
        wrap: bool = false,
        /// Whether a lap stays in the highest tier on screen.
        top_tier_only: bool = false,
        /// Seconds without a step after which a lap or a scan starts afresh.
        pause: f64 = 5.0 => LIMIT,
        /// Degrees of camera turn, up to 180, after which a scan starts afresh and a lap re-sorts those not yet met.
        turn: f64 = 30.0 => between(0.0, 180.0),
        /// Whether each call works out what `next` would take.
        soft_target: bool = true,
        /// Targets this near the player are eligible off screen too, in world units. 0 turns that off.
        off_screen_range: f64 = 0.0 => LIMIT,
        /// Seconds that the target may stay ineligible before it is lost.
        grace: f64 = 3.0 => LIMIT,
        /// Whether a target is kept for as long as it is only off screen.
        keep_off_screen: bool = false,
        /// Whether a target is kept for as long as it is only hidden.
        keep_hidden: bool = false,
        /// Whether the lock moves on to the next target when its own is removed.
        advance: bool = false,
        /// Where sight lines start.
        look_from: Viewpoint = Viewpoint::Camera,
        /// How far above the player's position their sight lines start, in world units.
        eye_height: f64 = 1.6,
        /// How far the stick must be pushed to flick, from 0 to 1.
        dead_zone: f64 = 0.35 => between(0.0, 1.0),
        /// How far to each side of the stick's direction a flick looks, in degrees up to 90.
        flick_angle: f64 = 60.0 => between(0.0, 90.0),
        /// The radius of the circle around a click that touches nothing, in logical pixels.
        click_radius: f64 = 24.0 => NON_NEGATIVE,
        /// How far beyond that a click may reach, in logical pixels from the cursor. None for the whole screen.
        click_reach: Option<f64> = None => LIMIT,
        /// Whether the highest tier wins among the targets that a click touches, in place of the one in front.
        click_by_tier: bool = false,
        /// Whether a click that reaches nothing drops the target.
        click_clears: bool = false,
        /// The width of the indicator's ring, as a multiple of the diagonal of the target's footprint.
        ring_scale: f64 = 1.1 => NON_NEGATIVE,
        /// The gap under the indicator's arrow, as a share of the diagonal of the target's bounds.
        arrow_gap: f64 = 0.15 => NON_NEGATIVE,
        /// How far inside the viewport the mark for a target off screen stays, in logical pixels.
        edge_margin: f64 = 32.0 => NON_NEGATIVE,
    }
}

choices! {
    /// Where sight lines start.
    #[derive(Default)]
    pub enum Viewpoint {
        /// What the screen shows counts.
        #[default]
        Camera = "camera",
        /// What the player's character could see counts.
        Player = "player",
    }
}
