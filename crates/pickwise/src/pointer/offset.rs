//! A person's steady offset, learned from what they say they meant.

use glam::{DVec2, DVec3};

use super::candidates::{Candidates, MOST_CANDIDATES};
use super::extent::Extent;
use super::history::Snapshot;
use super::hover::Hover;
use super::sample::Sample;
use crate::Scene;

/// The mean is over about this many presses, so that it follows a slipping headset or a tiring arm.
const MEMORY: f64 = 20.0;

/// A thing whose radius spans this many degrees counts half: people aim anywhere on a large thing.
const LARGE: f64 = 3.0;

/// How sure it is at first that the miss does not change with the pitch, as a sum of squared degrees of pitch. One press
/// that is 30° above the others counts as much.
const LEVEL_PRIOR: f64 = 900.0;

/// The most degrees that are corrected for each degree of pitch.
const STEEPEST: f64 = 0.3;

/// A running mean that outliers cannot carry off, and how it changes with the pitch: a bare arm overshoots up and down.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offset {
    /// Degrees right and up, added to the aim.
    mean: DVec2,
    presses: f64,
    /// The mean pitch of the presses, and the sum of their squared differences from it.
    pitch: Option<f64>,
    squares: f64,
    /// The degrees up that are added for each degree above that pitch.
    slope: f64,
}

impl Offset {
    /// A stored offset is trusted as much as a learned one; zero is a fresh start.
    pub fn restored(mean: DVec2) -> Self {
        Self { mean, presses: if mean == DVec2::ZERO { 0.0 } else { MEMORY }, ..Self::default() }
    }

    pub fn within(self, max_offset: f64) -> DVec2 {
        self.mean.clamp_length_max(max_offset)
    }

    /// What is added to an aim at this pitch.
    pub fn at(self, pitch: f64, max_offset: f64) -> DVec2 {
        (self.mean + DVec2::Y * self.slope * self.rise(pitch)).clamp_length_max(max_offset)
    }

    fn rise(self, pitch: f64) -> f64 {
        pitch - self.pitch.unwrap_or(pitch)
    }

    fn learn(self, miss: DVec2, pitch: f64, weight: f64, max_offset: f64) -> Self {
        let surprise = miss - self.at(pitch, f64::INFINITY);
        // So wide a miss is a change of mind, and says nothing about aim.
        if max_offset == 0.0 || weight == 0.0 || surprise.length() > 2.0 * max_offset {
            return self;
        }
        let (presses, rise) = ((self.presses + weight).min(MEMORY), self.rise(pitch));
        let squares = (self.squares + weight * rise * rise) * (presses / (self.presses + weight));
        // Huber's estimate: a surprise pulls only so hard. The added 1 is a first guess of no offset.
        let pull = surprise.clamp_length_max(0.4 * max_offset) * weight;
        Self {
            mean: (self.mean + pull / (presses + 1.0)).clamp_length_max(max_offset),
            presses,
            pitch: Some(pitch - rise * (1.0 - weight / presses)),
            squares,
            slope: (self.slope + pull.y * rise / (squares + LEVEL_PRIOR)).clamp(-STEEPEST, STEEPEST),
        }
    }
}

/// What is kept of the last press until it is confirmed.
#[derive(Clone, Copy, Debug)]
pub(super) struct LastPress {
    /// The offset at the press, so that a second confirmation replaces the first.
    pub before: Offset,
    /// `None` for a press with no aim.
    aim: Option<(Sample, Snapshot)>,
    /// What was near at the press, and where; it may move or go before it is confirmed.
    near: Candidates,
    extents: [Extent; MOST_CANDIDATES],
}

impl LastPress {
    /// A press that was aimed as at `snapshot`, or had no aim.
    pub fn new(scene: &Scene, before: Offset, aim: Option<(&Hover, Snapshot)>) -> Self {
        let near = aim.map_or_else(Candidates::default, |(hover, _)| hover.near);
        let mut extents = [Extent::default(); MOST_CANDIDATES];
        for (extent, hit) in extents.iter_mut().zip(near.iter()) {
            let body = aim.and_then(|(hover, _)| Extent::aimed_at(scene, hit.id, &hover.ray()));
            *extent = body.unwrap_or(Extent { centre: hit.at.into(), ..Extent::default() });
        }
        Self { before, aim: aim.map(|(hover, snapshot)| (hover.sample, snapshot)), near, extents }
    }

    pub fn knows(&self, id: u64) -> bool {
        self.near.iter().any(|hit| hit.owner == id || hit.id == id)
    }

    /// The offset, given that the press was meant for `id`.
    pub fn meant(&self, scene: &Scene, id: u64, max_offset: f64) -> Offset {
        let Some((mut sample, snapshot)) = self.aim else { return self.before };
        sample.ray.start = snapshot.start;
        let then = self.near.iter().zip(self.extents).filter(|(hit, _)| hit.owner == id || hit.id == id);
        let now =
            scene.ids_under(id).filter(|_| !self.knows(id)).filter_map(|id| Extent::aimed_at(scene, id, &sample.ray));
        let nearest = (then.map(|(_, extent)| extent).chain(now))
            .filter_map(|it| Some((sample.spot_of(it.centre)? - snapshot.steady, sample.span(it.centre, it.size))))
            .min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
        let Some((miss, span)) = nearest else { return self.before };
        let [right, up] = sample.axes(snapshot.steady, DVec3::from(scene.up()));
        // Keeps the whole length, so that a thing behind the user is a wide miss.
        let miss = DVec2::new(miss.dot(right), miss.dot(up)).normalize_or(DVec2::X) * miss.length();
        let pitch = sample.pitch(snapshot.steady, scene.up().into());
        self.before.learn(miss, pitch, 1.0 / (1.0 + (span / LARGE) * (span / LARGE)), max_offset)
    }
}
