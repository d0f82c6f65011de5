//! The quick turn onto a target when the player starts to aim down sights.

use glam::{DVec2, DVec3};

use super::search::Contact;
use super::steer::View;
use super::track::share;
use crate::Scene;

/// Seconds that a snap lasts.
const DURATION: f64 = 0.2;
/// Its time constant in seconds, which leaves 2% of the way by the end.
const QUICKNESS: f64 = 0.05;
/// Seconds from one snap until the next is allowed, so that tapping the trigger does not track a target.
const COOLDOWN: f64 = 1.0;
/// How far inside the rim a snap lands, in degrees.
const DEPTH: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Snap {
    was_aiming: bool,
    started: Option<f64>,
    /// While it lasts, the owner, the part, and where to land as an offset from the part's centre.
    goal: Option<(u64, u64, DVec3)>,
}

impl Snap {
    /// Takes the trigger's state, and says whether a snap may start in this frame.
    pub fn is_asked_for(&mut self, time: f64, aiming: bool) -> bool {
        let is_pulled = aiming && !self.was_aiming;
        self.was_aiming = aiming;
        self.goal = self.goal.filter(|_| aiming && self.started.is_some_and(|started| time - started < DURATION));
        is_pulled && self.started.is_none_or(|started| time - started >= COOLDOWN)
    }

    pub fn is_running(&self) -> bool {
        self.goal.is_some()
    }

    /// Starts toward a place a little inside the target or, if `shows` says that this is hidden, at its rim.
    pub fn start(&mut self, time: f64, eye: DVec3, contact: &Contact, shows: impl Fn(DVec3) -> bool) {
        let depth = DEPTH.to_radians() * contact.at.distance(eye);
        let inside = contact.at + (contact.solid.at - contact.at).clamp_length_max(depth);
        let place = if shows(inside) { inside } else { contact.at };
        (self.started, self.goal) = (Some(time), Some((contact.owner, contact.part, place - contact.solid.at)));
    }

    /// The turn to add in this frame. The snap ends if its target is lost, or if the stick pulls away.
    pub fn turn(&mut self, scene: &Scene, view: &View, target: Option<u64>, stick: DVec2, elapsed: f64) -> DVec2 {
        let way = self.goal.filter(|&(owner, ..)| Some(owner) == target).and_then(|(_, part, offset)| {
            Some(view.offset_to(DVec3::from(scene.target(part)?.at) + offset)).filter(|way| way.dot(stick) >= 0.0)
        });
        self.goal = way.and(self.goal);
        // The next frame is taken to last as long as this one did, so that a slow frame rate does not overshoot.
        let frame_time = if elapsed > 1e-9 { elapsed } else { 1.0 / 60.0 };
        way.unwrap_or_default() * (share(frame_time, QUICKNESS) / frame_time)
    }
}
