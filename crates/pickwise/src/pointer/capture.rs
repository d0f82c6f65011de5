//! A press that is held, and when it becomes a drag.

use glam::DVec3;

use super::Settings;
use super::extent::Extent;
use super::history::Snapshot;
use super::hover::Hover;
use crate::{Hit, Scene};

/// A wobble goes at most this many times as far as `drag_threshold`.
const WOBBLE_REACH: f64 = 2.5;
/// The most seconds for which a wobble stays past `drag_threshold`.
const WOBBLE_TIME: f64 = 0.6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Capture {
    pub hit: Hit,
    pub dragging: bool,
    /// Whether the hover is kept on the pressed thing. A drag frees it, to show where a drop would land.
    pub holds_hover: bool,
    /// Since when the aim has been past `drag_threshold` without leaving the pressed thing. It may yet come back.
    wobbling_since: Option<f64>,
    /// The aim before and after the jerk of the press. Moving back along that line does not count toward a drag.
    jerk: [DVec3; 2],
    start: DVec3,
    centre: Option<DVec3>,
}

impl Capture {
    pub fn new(scene: &Scene, hit: Hit, meant: &Snapshot, now: &Snapshot) -> Self {
        let jerk = [meant.steady, now.raw];
        Self {
            hit,
            dragging: false,
            holds_hover: true,
            wobbling_since: None,
            jerk,
            start: now.start,
            centre: centre_of(scene, hit),
        }
    }

    /// Takes a sample, and says whether it starts a drag.
    ///
    /// Squeezing a trigger swings a laser. So a short swing that stays on the pressed thing is no drag, if it comes
    /// back. A device with no `look_back` does not jerk, and its moves count at once.
    pub fn starts_drag(&mut self, scene: &Scene, hover: &Hover, settings: &Settings) -> bool {
        if self.dragging {
            return false;
        }
        let travel = self.travel(scene, hover);
        self.wobbling_since = self.wobbling_since.or(Some(hover.time)).filter(|_| travel > settings.drag_threshold);
        let Some(since) = self.wobbling_since else { return false };
        let may_be_wobble = settings.look_back > 0.0
            && travel <= WOBBLE_REACH * settings.drag_threshold
            && hover.time - since < WOBBLE_TIME
            && hover.near.of(self.hit.owner).is_some_and(|hit| hit.touch.is_some());
        self.dragging = !may_be_wobble;
        self.dragging
    }

    /// Says whether a release makes this a drag after all, because the aim has not come back.
    pub fn ends_as_drag(&self) -> bool {
        !self.dragging && self.wobbling_since.is_some()
    }

    /// The degrees by which the aim has moved since the press.
    fn travel(&self, scene: &Scene, hover: &Hover) -> f64 {
        let Snapshot { start, steady, .. } = hover.snapshot();
        let mut spot = steady;
        if hover.sample.camera.is_none() && self.hit.distance > 0.0 {
            // A hand also drags by moving sideways, unless the thing moves with it, as a vehicle's controls do.
            let moved = start - self.start;
            let carried = centre_of(scene, self.hit).zip(self.centre).map_or(DVec3::ZERO, |(now, then)| now - then);
            let moved = if moved.distance(carried) < moved.length() { moved - carried } else { moved };
            let grabbed = start + steady.normalize_or_zero() * self.hit.distance + moved;
            spot = hover.sample.spot_of(grabbed).unwrap_or(steady);
        }
        let [from, to] = self.jerk;
        let along = (spot - from).dot(to - from) / from.distance_squared(to).max(1e-12);
        spot.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    }
}

fn centre_of(scene: &Scene, hit: Hit) -> Option<DVec3> {
    Extent::of(scene, hit.id).map(|extent| extent.centre)
}
