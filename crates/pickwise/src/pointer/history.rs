//! The last half second, for a press to look back on.

use std::collections::VecDeque;

use glam::DVec3;

use super::Settings;
use crate::Hit;

pub(super) const LONGEST_LOOK_BACK: f64 = 0.3;

/// Seconds of keeping still that make a rest: longer than the pause between two parts of one aimed movement.
const REST: f64 = 0.15;
/// Degrees that a resting aim may wander.
const STILL: f64 = 0.6;
/// A sudden move goes this many times as far as the rest before it wandered.
const SUDDEN: f64 = 3.0;
/// Degrees of a tracker's noise, below which a move is not a move.
const NOISE: f64 = 0.05;
/// Staying put for this share of the look back makes a new rest.
const SETTLED: f64 = 0.7;

/// Snapshots closer than this many seconds are not all kept, so that `CAPACITY` covers a look back and its rest.
const SPACING: f64 = 0.004;
const CAPACITY: usize = 128;

/// Seconds by which times may be off from rounding.
pub(super) const SLACK: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Snapshot {
    pub time: f64,
    pub start: DVec3,
    pub raw: DVec3,
    pub steady: DVec3,
    pub hover: Option<Hit>,
    /// The degrees a second at which the hover moves.
    pub hover_velocity: DVec3,
}

#[derive(Debug)]
pub(super) struct History(VecDeque<Snapshot>);

impl Clone for History {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.0.extend(&self.0);
        copy
    }
}

impl History {
    pub fn new() -> Self {
        Self(VecDeque::with_capacity(CAPACITY))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, snapshot: Snapshot) {
        if self.0.back().is_some_and(|last| snapshot.time - last.time < SPACING) {
            return;
        }
        if self.0.len() == CAPACITY {
            self.0.pop_front();
        }
        self.0.push_back(snapshot);
    }

    /// The end of the rest that a sudden move to `raw` broke just before `time`, if that is how the aim got there.
    ///
    /// Someone who clicks on arrival has not rested, so their press is not taken back along their path.
    pub fn before_jerk(&self, time: f64, raw: DVec3, settings: &Settings) -> Option<Snapshot> {
        if settings.look_back == 0.0 {
            return None;
        }
        let since = |seconds: f64| self.0.partition_point(|snapshot| time - snapshot.time > seconds + SLACK);
        let mut best = None;
        let mut most_sudden = SUDDEN;
        for (place, snapshot) in self.0.iter().enumerate().skip(since(settings.look_back)) {
            let Some(wander) = self.wander_before(place) else { continue };
            let jerk = raw.distance(snapshot.raw + snapshot.hover_velocity * (time - snapshot.time));
            let suddenness = jerk / wander.max(NOISE);
            if wander <= STILL && jerk <= settings.max_jerk && suddenness >= most_sudden {
                (best, most_sudden) = (Some(*snapshot), suddenness);
            }
        }
        // An aim that leapt and has since stayed where it landed was moved on purpose.
        let landed = since(SETTLED * settings.look_back).checked_sub(1).map(|place| self.0[place].raw);
        best.filter(|rest| landed.is_none_or(|landed| landed.distance(raw) > 0.2 * rest.raw.distance(raw)))
    }

    /// How far the aim was from a snapshot's spot in the rest before it, as a root mean square, which one noisy sample
    /// does not spoil. Keeping up with a moving hover counts as rest. `None` if history is too short to say.
    fn wander_before(&self, place: usize) -> Option<f64> {
        let end = &self.0[place];
        let mut squares = 0.0;
        for (count, snapshot) in (1_u32..).zip(self.0.range(..place).rev()) {
            let ago = end.time - snapshot.time;
            squares += end.raw.distance_squared(snapshot.raw + end.hover_velocity * ago.min(REST));
            if ago >= REST - SLACK {
                return Some((squares / f64::from(count)).sqrt());
            }
        }
        None
    }
}
