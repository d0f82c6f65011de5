//! The thing that the user sees, and most likely meant.
//!
//! The user means something that shows, and misses it by a little. Small things are meant more often than their size would
//! suggest. So the lowest of this score wins, where `z` is the gap over `spread`:
//!
//! ```text
//! z + z² / 10 + small_bonus · ln(1 + outline / spread²) − ln(weight)
//! ```
//!
//! A Gaussian miss from a speck would give z² alone. The plain `z` keeps the border between two things of like size close to
//! where it is drawn, and still leaves a speck its room.
//!
//! `outline` is about the pixels that show of the thing. A convex body's outline has a quarter of its area on average
//! (Cauchy). A mesh's area counts by how it faces the ray, and by the share of a few sample points that show.
//!
//! With a `centre_pull`, the gap in that score is the pixels to the thing's centre, but at least the true gap and at most
//! `centre_pull` more.
//!
//! Why the bound is safe: the pull only adds to a score. The outline only grows with the scale and with the share that shows,
//! so the far side of a thing's box and [`LEAST_SHARE`] give a floor under it. What is left of the score to beat then limits the gap.

/// A mesh counts as this share of its size when none of its sample points shows, since something of it still does.
const LEAST_SHARE: f64 = 0.1;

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
        small_bonus: f64 = 0.33 => between(0.0, 100.0),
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
    /// The diagonal of a shape's box, by which a line with no area is still larger than a point.
    pub span: f64,
}

impl Bulk {
    /// That of a mesh with this area, if as little as can be of it shows. It has no span, since its pieces may lie far apart.
    #[inline]
    pub fn least_of_mesh(area: f64) -> Self {
        Self { area: LEAST_SHARE * area, span: 0.0 }
    }

    /// The same mesh, if this share of its sample points shows.
    #[inline]
    pub fn showing(self, share: f64) -> Self {
        Self { area: self.area * (1.0 + share * (1.0 / LEAST_SHARE - 1.0)), ..self }
    }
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
        let rooms = 1.0 + (bulk.area / 4.0 * s).max(bulk.span / 2.0) * s;
        let size = if rooms > 1.0 { self.small_bonus * libm::log(rooms.min(f64::MAX)) } else { 0.0 };
        size - if weight == 1.0 { 0.0 } else { libm::log(weight) }
    }

    #[inline]
    pub(in crate::query) fn score(&self, gap: f64, handicap: f64) -> f64 {
        let z = gap / self.spread;
        z + z * z / 10.0 + handicap
    }

    /// The widest gap at which a thing with this handicap still has this score, or a negative one if there is none.
    #[inline]
    pub(in crate::query) fn widest_gap(&self, score: f64, handicap: f64) -> f64 {
        let spare = score - handicap + 1e-12 * (1.0 + score.abs());
        if spare < 0.0 { -1.0 } else { self.spread * 5.0 * ((1.0 + 0.4 * spare).sqrt() - 1.0) }
    }
}
