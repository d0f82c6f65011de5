//! What a pointer says after each call.

use std::fmt;

use glam::DVec3;

use super::candidates::holds_start;
use crate::{Hit, Ray, Rule};

choices! {
    /// What happened to a thing.
    pub enum EventKind {
        /// It became the hover. A `Leave` follows before the next `Enter`.
        Enter = "enter",
        /// It is no longer the hover.
        Leave = "leave",
        /// It was pressed. A `Release` or a `Cancel` follows before the next `Press`.
        Press = "press",
        /// The press on it was let go, wherever the pointer is now.
        Release = "release",
        /// It was pressed and released without a drag.
        Click = "click",
        /// The press on it became a drag. Sent once for a press.
        Drag = "drag",
        /// The press on it ended without a release: it is gone, tracking was lost, or another press began.
        Cancel = "cancel",
    }
}

/// Something that happened to a thing under a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The owner that it happened to.
    pub id: u64,
}

/// The events of one call, kept inline. The longest run is cancel, leave, enter, press, release, click.
#[derive(Clone, Copy)]
pub(super) struct Events {
    list: [Event; 6],
    len: usize,
}

impl Events {
    pub const NONE: Self = Self { list: [Event { kind: EventKind::Enter, id: 0 }; 6], len: 0 };

    pub fn push(&mut self, kind: EventKind, id: u64) {
        self.list[self.len] = Event { kind, id };
        self.len += 1;
    }

    fn as_slice(&self) -> &[Event] {
        &self.list[..self.len]
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}

/// A pointer's state after a call, and the events that led there.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What to highlight. Its `owner` is the id that events name.
    pub hover: Option<Hit>,
    /// What is held pressed, or what this call released or clicked by dwell.
    pub picked: Option<Hit>,
    /// The best thing of another owner than the hover's.
    pub runner_up: Option<Hit>,
    /// How clearly the hover beats the runner-up, from 0 (a tie, or no hover) to 1 (no rival). Not a probability.
    pub sureness: f64,
    /// Progress toward a click by dwell, from 0 to 1.
    pub dwell: f64,
    /// Whether the press that is held has become a drag.
    pub dragging: bool,
    /// The aim after steadying and the learned offset; `None` while there is no aim.
    pub ray: Option<Ray>,
    pub(super) raw: Option<Ray>,
    pub(super) events: Events,
}

impl Report {
    /// What this call brought about, in order.
    pub fn events(&self) -> &[Event] {
        self.events.as_slice()
    }

    /// Fills `points` with a laser that leaves along the device's own ray and bends to end on the hover.
    ///
    /// Gives `false`, and leaves `points` alone, when nothing is hovered.
    pub fn curve(&self, points: &mut [[f64; 3]]) -> bool {
        let (Some(hit), Some(raw), Some(ray)) = (self.hover, self.raw, self.ray) else { return false };
        let end = hit.touch.map_or(DVec3::from(hit.at), |touch| ray.start + ray.dir * touch);
        // A quadratic Bézier curve. With its handle half way along, a dead-on aim gives evenly spaced points.
        let handle = raw.start + raw.dir * (0.5 * raw.start.distance(end));
        let steps = points.len().saturating_sub(1).max(1) as f64;
        for (step, point) in points.iter_mut().enumerate() {
            let t = step as f64 / steps;
            *point = raw.start.lerp(handle, t).lerp(handle.lerp(end, t), t).into();
        }
        true
    }
}

pub(super) fn sureness(rule: &Rule, hover: Option<Hit>, runner_up: Option<Hit>) -> f64 {
    match (hover, runner_up) {
        (None, _) => 0.0,
        (Some(_), None) => 1.0,
        (Some(hover), Some(rival)) if holds_start(rival) && !holds_start(hover) => 1.0,
        (Some(hover), Some(rival)) if hover.priority > rival.priority => 1.0,
        // These scores are negative logarithms of chances p and q, which makes this (p − q) / (p + q).
        (Some(hover), Some(rival)) if matches!(rule, Rule::Visible(_)) => {
            libm::tanh(0.5 * (rival.score - hover.score)).max(0.0)
        }
        (Some(hover), Some(rival)) if hover.score < rival.score => 1.0 - hover.score / rival.score,
        // A direct hit can lead with the worse score.
        (Some(hover), Some(rival)) if hover.touch.is_some() && rival.touch.is_none() => 1.0,
        _ => 0.0,
    }
}
