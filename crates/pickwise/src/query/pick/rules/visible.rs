//! The thing that the user sees, and most likely meant.
//!
//! The user means something that shows, and misses it by a little. If the miss is Gaussian, and small things are meant
//! nearly as often as large ones, then this is about the negative logarithm of the chance that a thing was meant:
//!
//! ```text
//! gap² / (2 · spread²) + small_bonus · ln(room / least room) − ln(weight)
//! room = area / 4 · s² + 2.5 · spread · span · s + least room,    least room = 2π · spread²
//! ```
//!
//! `room` is about the pixels that the thing covers once it is blurred by the miss, where `s` is the pixels to a world unit.
//! A convex body's outline has a quarter of its area on average (Cauchy). A mesh's area counts by how it faces the ray.
//!
//! With a `centre_pull`, the gap in that score is the pixels to the thing's centre, but at least the true gap and at most
//! `centre_pull` more.
//!
//! Why the bound is safe: the pull only adds to a score. The middle term only grows with `s`, so the far side of a thing's box
//! gives a floor under it. What is left of the score to beat then limits the gap.

use std::f64::consts::TAU;

settings! {
    /// Picks the thing that shows and was most likely meant: the nearer to the pointer and the smaller on screen, the better.
    ///
    /// Things hide each other. For a ray with no camera, a degree counts as 40 pixels.
    #[derive(Copy)]
    pub struct Visible {
        /// How far people miss with this device, in logical pixels.
        spread: f64 = 2.0 => between(1e-6, 1e6),
        /// How far from a thing the pointer may be, in logical pixels.
        margin: f64 = 15.0 => NON_NEGATIVE,
        /// A thing whose radius on screen is under this many logical pixels can be picked from that far from its centre.
        min_radius: f64 = 40.0 => NON_NEGATIVE,
        /// How much small things are favoured. At 0, what the ray meets wins.
        small_bonus: f64 = 0.3 => between(0.0, 100.0),
        /// How many logical pixels past a thing's rim a miss is measured, on toward its centre. People aim a laser or a
        /// hand at the middle of a small thing, so a graze of its rim may be luck. What shows through a chink of under a
        /// quarter of this, and is not under the pointer, may be missed.
        centre_pull: f64 = 0.0 => between(0.0, 1e6),
    }
}

/// How large a thing is in the world.
#[derive(Clone, Copy)]
pub(in crate::query) struct Bulk {
    /// Of its surface.
    pub area: f64,
    /// The diagonal of its box.
    pub span: f64,
}

impl Visible {
    /// The rule of a laser, which misses by about a degree and is forgiven for up to ten.
    pub fn laser() -> Self {
        Self { spread: 40.0, margin: 400.0, min_radius: 0.0, small_bonus: 0.4, centre_pull: 40.0 }
    }

    /// How finely it looks for places that show, in device pixels. Where centres count, rims need not be found to a pixel.
    pub(in crate::query) fn grain(&self, scale: f64) -> f64 {
        (self.centre_pull * scale / 4.0).max(1.0)
    }

    /// The same rule in device pixels.
    pub(in crate::query) fn scaled(self, scale: f64) -> Self {
        let [spread, margin, min_radius, centre_pull] =
            [self.spread, self.margin, self.min_radius, self.centre_pull].map(|pixels| pixels * scale);
        Self { spread, margin, min_radius, centre_pull, ..self }
    }

    /// The score of a thing that is right under the pointer, where a world unit is drawn `s` pixels long.
    #[inline]
    pub(in crate::query) fn handicap(&self, bulk: Bulk, s: f64, weight: f64) -> f64 {
        let s = s / self.spread;
        let rooms = 1.0 + (bulk.area / 4.0 * s + 2.5 * bulk.span) * s / TAU;
        let size = if rooms > 1.0 { self.small_bonus * libm::log(rooms.min(f64::MAX)) } else { 0.0 };
        size - if weight == 1.0 { 0.0 } else { libm::log(weight) }
    }

    #[inline]
    pub(in crate::query) fn score(&self, gap: f64, handicap: f64) -> f64 {
        0.5 * (gap / self.spread) * (gap / self.spread) + handicap
    }

    /// The widest gap at which a thing with this handicap still has this score, or a negative one if there is none.
    #[inline]
    pub(in crate::query) fn widest_gap(&self, score: f64, handicap: f64) -> f64 {
        let spare = score - handicap + 1e-12 * (1.0 + score.abs());
        if spare < 0.0 { -1.0 } else { self.spread * (2.0 * spare).sqrt() }
    }
}
