//! Which key presses belong together.

use glam::DVec3;

use super::Frame;
use super::context::{Context, ROUNDING};
use crate::geometry::angle_between;

/// A run of key presses with no pause between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Streak {
    last_step: f64,
    /// Where the camera looked when the targets were put in order.
    view_axis: DVec3,
}

impl Streak {
    /// The streak with one more step, or a new one.
    pub fn stepped(streak: Option<Self>, frame: &Frame<'_>) -> Self {
        Self { last_step: frame.time, view_axis: streak.map_or(frame.camera.axis(), |streak| streak.view_axis) }
    }

    /// Whether the last step was longer ago than the setting `pause`.
    pub fn has_paused(&self, Context { frame, settings, .. }: &Context<'_>) -> bool {
        frame.time - self.last_step > settings.pause + ROUNDING
    }

    /// Whether the camera has turned by more than the setting `turn` since the targets were put in order.
    pub fn has_turned(&self, Context { frame, settings, .. }: &Context<'_>) -> bool {
        angle_between(self.view_axis, frame.camera.axis()) > settings.turn.to_radians()
    }
}
