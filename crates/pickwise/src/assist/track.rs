//! The target's motion, learned from its positions.

use glam::DVec3;

use super::search::Contact;
use crate::Scene;

/// The time constant of the velocity's low-pass filter, in seconds. It evens out physics that ticks slower than frames.
const SMOOTHING: f64 = 0.04;
/// A step across the view is a teleport if it is longer than this many degrees, plus [`FASTEST`] for its time.
const JUMP: f64 = 1.5;
/// The fastest motion that is followed, in degrees a second.
pub(super) const FASTEST: f64 = 90.0;

/// How much of the way to its input a low-pass filter goes in `elapsed` seconds. Exact at any frame rate.
pub(super) fn share(elapsed: f64, time_constant: f64) -> f64 {
    -libm::expm1(-elapsed / time_constant)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    owner: u64,
    part: u64,
    centre: DVec3,
    player: DVec3,
    /// Seconds for which it has been watched.
    age: f64,
    /// In the world.
    pub velocity: DVec3,
    /// Less the player's own.
    pub relative_velocity: DVec3,
}

impl Track {
    /// The track after one more frame. It starts afresh for a new target, and after a teleport.
    pub fn after(last: Option<Self>, scene: &Scene, contact: &Contact, player: DVec3, elapsed: f64) -> Self {
        let (Contact { owner, part, solid, .. }, still) = (*contact, DVec3::ZERO);
        let fresh = Self { owner, part, centre: solid.at, player, age: 0.0, velocity: still, relative_velocity: still };
        let Some(last) = last.filter(|last| last.owner == owner) else { return fresh };
        if elapsed < 1e-9 {
            return last;
        }
        // The crosshair may have moved on from the head to the chest. The step is that of the part it was on.
        let Some(step) = scene.target(last.part).map(|part| DVec3::from(part.at) - last.centre) else { return fresh };
        let relative_step = step - (player - last.player);
        if relative_step.length() > (JUMP + FASTEST * elapsed).to_radians() * solid.at.distance(player) {
            return fresh;
        }
        // Divided so that a young track is the mean of what it has seen.
        let age = last.age + elapsed;
        let weight = share(elapsed, SMOOTHING) / share(age, SMOOTHING);
        Self {
            age,
            velocity: last.velocity.lerp(step / elapsed, weight),
            relative_velocity: last.relative_velocity.lerp(relative_step / elapsed, weight),
            ..fresh
        }
    }
}
