//! `flick`.

use glam::DVec2;

use super::context::Context;
use super::eligible::Eligible;

/// The share of the dead zone that the stick must come back within, so that one that trembles at its rim is held.
const RELEASE: f64 = 0.75;
/// The cosine of the swing that makes a new flick, for a stick that crosses the dead zone between two frames.
const SWING: f64 = 0.25;
/// Seconds without word of the stick after which it counts as let go.
const SILENCE: f64 = 0.4;

/// Tells a new flick from a stick that is still held.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stick {
    /// The direction of the flick that is held, and when it was last heard of.
    held: Option<(DVec2, f64)>,
}

impl Stick {
    /// The unit direction on screen, if this position starts a flick.
    pub fn push(&mut self, [x, y]: [f64; 2], context: &Context<'_>) -> Option<DVec2> {
        let (stick, time, dead_zone) = (DVec2::new(x, -y), context.frame.time, context.settings.dead_zone);
        let tilt = stick.length();
        let holds = |&(held, heard): &(DVec2, f64)| {
            tilt > dead_zone * RELEASE && stick.dot(held) > SWING * tilt && time - heard < SILENCE
        };
        if let Some((held, _)) = self.held.filter(holds) {
            self.held = Some((held, time));
            return None;
        }
        self.held = (tilt > 0.0 && tilt >= dead_zone).then(|| (stick / tilt, time));
        self.held.map(|(direction, _)| direction)
    }
}

/// The nearest target in a direction from the current one, or from the centre if that is not on screen.
pub(super) fn toward(
    direction: DVec2,
    eligible: &Eligible,
    current: Option<u64>,
    context: &Context<'_>,
) -> Option<u64> {
    let listed = current.and_then(|id| eligible.find(id)).map(|place| eligible.candidates[place].pixel.into());
    let from = listed.or_else(|| context.pixel_of(current?));
    let (origin, least_cosine) =
        (from.unwrap_or(context.centre()), libm::cos(context.settings.flick_angle.to_radians()));
    let found = eligible.best(|candidate| {
        let offset = DVec2::from(candidate.pixel) - origin;
        let (distance, along) = (offset.length(), offset.dot(direction));
        let cosine = along / distance;
        // One at 45° has to be twice as near as one dead ahead.
        (Some(candidate.id) != current && along > 0.0 && cosine >= least_cosine).then(|| distance / (cosine * cosine))
    });
    if from.is_some() {
        found
    } else {
        found.or_else(|| eligible.best(|other| Some(origin.distance(other.pixel.into()))))
    }
}
