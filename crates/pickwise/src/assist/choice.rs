//! Keeping to one target while others cross in front of it.

use super::search::{Contact, Found};

/// Seconds for which a target that has gone behind something keeps others from taking its place.
const HIDDEN_TIME: f64 = 0.4;
/// Seconds for which a rival has to be the better one before it takes over.
const SWITCH_TIME: f64 = 1.0;
/// Or the degrees by which the stick has to pull away from the target meanwhile.
const SWITCH_PULL: f64 = 1.0;
/// How much lower a rival's score has to be, in degrees.
const CLEARLY_BETTER: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choice {
    /// The target. It may be hidden for now.
    pub held: Option<u64>,
    /// From 0 to 1, where the best takes over from the held one.
    handover: f64,
}

impl Choice {
    /// The target of this frame. `pull` is how fast the stick turns away from the held one, in degrees a second.
    pub fn update(&mut self, found: &Found, pull: f64, elapsed: f64) -> Option<Contact> {
        let is_beaten = |held: Contact| found.best.is_some_and(|best| best.score + CLEARLY_BETTER < held.score);
        self.handover = match found.held {
            Some(held) if !is_beaten(held) => 0.0,
            Some(_) => self.handover + elapsed * (pull / SWITCH_PULL).max(1.0 / SWITCH_TIME),
            None if found.held_is_near => self.handover + elapsed / HIDDEN_TIME,
            None => 1.0,
        };
        if self.handover < 1.0 {
            return found.held;
        }
        *self = Self { held: found.best.map(|best| best.owner), handover: 0.0 };
        found.best
    }
}
