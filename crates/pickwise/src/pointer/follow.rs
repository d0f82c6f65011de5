//! Following a moving thing picks it, even while the aim trails it across others.
//!
//! As in IntenSelect (de Haan, Koutek and Post 2005), a thing earns its place over time. What builds up here is how
//! well the aim matches its motion, not how near it has been: that way still things never differ, and a click on
//! arrival is not held back by what the aim passed on the way.

use glam::DVec3;

use super::candidates::{Candidates, MOST_CANDIDATES, holds_start};
use super::extent::{Extent, inset};
use super::sample::Sample;
use super::steady::{share, smooth_velocity};
use crate::{Hit, Scene};

/// Degrees a second past which a thing was put somewhere else, and did not travel there.
const TELEPORT: f64 = 120.0;

/// The most degrees by which a followed thing may be further from the aim than the one that it beats.
pub(super) const LONGEST_TRAIL: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
struct Track {
    owner: u64,
    id: u64,
    centre: DVec3,
    spot: DVec3,
    velocity: DVec3,
    age: f64,
}

/// How the aim and its candidates have been moving, in degrees a second.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Follow {
    raw: Option<DVec3>,
    velocity: DVec3,
    tracks: [Option<Track>; MOST_CANDIDATES],
}

impl Follow {
    pub fn after(&self, scene: &Scene, sample: &Sample, near: &Candidates, elapsed: f64, follow_time: f64) -> Self {
        if follow_time == 0.0 {
            return Self::default();
        }
        let time_constant = (0.5 * follow_time).max(1e-3);
        let step = sample.spot - self.raw.unwrap_or(sample.spot);
        let velocity = smooth_velocity(self.velocity, step, elapsed, time_constant);
        let mut tracks = [None; MOST_CANDIDATES];
        for (slot, hit) in tracks.iter_mut().zip(near.iter()) {
            // Clouds have no track, and count as still.
            let Some(centre) = Extent::of(scene, hit.id).map(|extent| extent.centre) else { continue };
            let Some(spot) = sample.spot_of(centre) else { continue };
            let mut track = Track { owner: hit.owner, id: hit.id, centre, spot, velocity: DVec3::ZERO, age: 0.0 };
            match self.track(hit.owner) {
                Some(old) if elapsed < 1e-9 => track = old,
                // Another part of the same thing leads now, and is taken to move as the last did.
                Some(old) if old.id != hit.id => (track.velocity, track.age) = (old.velocity, old.age),
                Some(old) if old.centre == centre || spot.distance(old.spot) <= TELEPORT * elapsed => {
                    let now = if old.centre == centre { DVec3::ZERO } else { (spot - old.spot) / elapsed };
                    track.age = old.age + elapsed;
                    // Divided so that a young track is the mean of what it has seen.
                    let weight = share(elapsed, time_constant) / share(track.age, time_constant);
                    track.velocity = old.velocity.lerp(now, weight);
                }
                _ => {}
            }
            *slot = Some(track);
        }
        Self { raw: Some(sample.spot), velocity, tracks }
    }

    /// The candidate that the aim keeps up with so much better than with `leader` that it is the one meant.
    pub fn overtakes(
        &self,
        scene: &Scene,
        leader: Hit,
        sample: &Sample,
        spot: DVec3,
        near: &Candidates,
        follow_time: f64,
    ) -> Option<Hit> {
        let gap = |hit: Hit| sample.spot_of(hit.at).map_or(f64::INFINITY, |at| at.distance(spot));
        let leader_speed = self.relative_speed(leader.owner);
        near.iter().find(|&hit| {
            let relative_speed = self.relative_speed(hit.owner);
            let earned = (follow_time * (leader_speed - relative_speed)).min(LONGEST_TRAIL);
            // The wall behind a passing thing is always near a resting aim, and must not count as followed.
            let trail = || gap(hit) - gap(leader) + (inset(scene, sample, hit) - inset(scene, sample, leader)).max(0.0);
            !holds_start(hit)
                && hit.priority >= leader.priority
                && relative_speed < 0.5 * leader_speed
                && trail() < earned
        })
    }

    pub fn velocity_of(&self, owner: u64) -> DVec3 {
        self.track(owner).map_or(DVec3::ZERO, |track| track.velocity)
    }

    fn relative_speed(&self, owner: u64) -> f64 {
        self.velocity.distance(self.velocity_of(owner))
    }

    fn track(&self, owner: u64) -> Option<Track> {
        self.tracks.iter().flatten().find(|track| track.owner == owner).copied()
    }
}
