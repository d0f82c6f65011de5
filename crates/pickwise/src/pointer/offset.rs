//! A person's steady offset, learned from what they say they meant.

use glam::{DVec2, DVec3};

use super::candidates::{Candidates, MOST_CANDIDATES};
use super::history::Snapshot;
use super::hover::Hover;
use super::sample::Sample;
use crate::Scene;

/// The mean is over about this many presses, so that it follows a slipping headset or a tiring arm.
const MEMORY: f64 = 20.0;

/// A thing whose radius spans this many degrees counts half: people aim anywhere on a large thing.
const LARGE: f64 = 3.0;

/// A running mean that outliers cannot carry off.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offset {
    /// Degrees right and up, added to the aim.
    mean: DVec2,
    presses: f64,
}

impl Offset {
    /// A stored offset is trusted as much as a learned one; zero is a fresh start.
    pub fn restored(mean: DVec2) -> Self {
        Self { mean, presses: if mean == DVec2::ZERO { 0.0 } else { MEMORY } }
    }

    pub fn within(self, max_offset: f64) -> DVec2 {
        self.mean.clamp_length_max(max_offset)
    }

    fn learn(self, miss: DVec2, weight: f64, max_offset: f64) -> Self {
        // So wide a miss is a change of mind, and says nothing about aim.
        if max_offset == 0.0 || miss.distance(self.mean) > 2.0 * max_offset {
            return self;
        }
        let presses = (self.presses + weight).min(MEMORY);
        // Huber's estimate: a surprise pulls only so hard. The added 1 is a first guess of no offset.
        let pull = (miss - self.mean).clamp_length_max(0.4 * max_offset);
        Self { mean: (self.mean + pull * (weight / (presses + 1.0))).clamp_length_max(max_offset), presses }
    }
}

/// What is kept of the last press until it is confirmed.
#[derive(Clone, Copy, Debug)]
pub(super) struct LastPress {
    /// The offset at the press, so that a second confirmation replaces the first.
    pub before: Offset,
    /// `None` for a press with no aim.
    aim: Option<(Sample, Snapshot)>,
    /// Where things were at the press, and their sizes; they may move or go before it is confirmed.
    near: Candidates,
    sizes: [f64; MOST_CANDIDATES],
}

impl LastPress {
    /// A press that was aimed as at `snapshot`, or had no aim.
    pub fn new(scene: &Scene, before: Offset, aim: Option<(&Hover, Snapshot)>) -> Self {
        let near = aim.map_or_else(Candidates::default, |(hover, _)| hover.near);
        let mut sizes = [0.0; MOST_CANDIDATES];
        for (size, hit) in sizes.iter_mut().zip(near.iter()) {
            *size = scene.target(hit.id).map_or(0.0, |target| target.shape.size());
        }
        Self { before, aim: aim.map(|(hover, snapshot)| (hover.sample, snapshot)), near, sizes }
    }

    pub fn knows(&self, id: u64) -> bool {
        self.near.iter().any(|hit| hit.owner == id || hit.id == id)
    }

    /// The offset, given that the press was meant for `id`.
    pub fn meant(&self, scene: &Scene, id: u64, max_offset: f64) -> Offset {
        let Some((mut sample, snapshot)) = self.aim else { return self.before };
        sample.ray.start = snapshot.start;
        let then = self.near.iter().zip(self.sizes).filter(|(hit, _)| hit.owner == id || hit.id == id);
        let then = then.map(|(hit, size)| (hit.at, size));
        let parts = scene.parts_of(id).map(|(_, target)| target).chain(scene.target(id));
        let now = parts.filter(|_| !self.knows(id)).map(|target| (target.at, target.shape.size()));
        let nearest = then
            .chain(now)
            .filter_map(|(at, size)| Some((sample.spot_of(at)? - snapshot.steady, sample.span(at.into(), size))))
            .min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
        let Some((miss, span)) = nearest else { return self.before };
        let [right, up] = sample.axes(snapshot.steady, DVec3::from(scene.up()));
        // Keeps the whole length, so that a thing behind the user is a wide miss.
        let miss = DVec2::new(miss.dot(right), miss.dot(up)).normalize_or(DVec2::X) * miss.length();
        self.before.learn(miss, 1.0 / (1.0 + (span / LARGE) * (span / LARGE)), max_offset)
    }
}
