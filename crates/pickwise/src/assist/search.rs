//! The targets near the crosshair, each by its nearest part that shows.

use glam::DVec3;

use super::Input;
use crate::Scene;
use crate::geometry::{Solid, angle_between};
use crate::query::Volume;
use crate::query::occlusion::{Eye, Visibility};
use crate::targeting::Admission;

/// One part of a target that shows near the crosshair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub owner: u64,
    pub part: u64,
    pub solid: Solid,
    /// The place that shows nearest to the crosshair.
    pub at: DVec3,
    /// Degrees from the crosshair to what shows, and 0 when it is on the part.
    pub gap: f64,
    /// The gap over the part's weight. The lowest wins.
    pub score: f64,
    distance: f64,
}

impl Contact {
    fn replace_if_better(self, best: &mut Option<Self>) {
        let rank = |contact: &Self| (contact.score, contact.distance, contact.owner, contact.part);
        if best.is_none_or(|best| rank(&self) < rank(&best)) {
            *best = Some(self);
        }
    }
}

/// What one frame finds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Found {
    pub best: Option<Contact>,
    /// The best part of the owner that was the target before.
    pub held: Option<Contact>,
    /// Whether that owner would be within reach if nothing hid it.
    pub held_is_near: bool,
}

/// Looks within `reach` degrees of the crosshair. Only parts that could win are cast at.
pub(super) fn search(scene: &Scene, input: &Input<'_>, reach: f64, held: Option<u64>) -> Found {
    let Input { ray, ref filter, player, .. } = *input;
    let (admission, visibility) = (Admission { scene, filter, player }, Visibility::new(scene, filter));
    let mut found = Found::default();
    scene.visit_targets(&Volume::cone(&ray, reach, f64::INFINITY), filter.layers, |part, target| {
        let (solid, owner) = (target.solid(), target.owner.unwrap_or(part));
        let (rim, is_held) = (solid.rim_angle(&ray).to_degrees(), held == Some(owner));
        let may_win = is_held || found.best.is_none_or(|best| rim / target.weight <= best.score);
        // What holds the camera is the player's own body, or a room.
        if rim > reach || !may_win || solid.nearest_point(ray.start) == ray.start {
            return;
        }
        if !admission.admits(part, target) || admission.distance_in_range(owner).is_none() {
            return;
        }
        found.held_is_near |= is_held;
        let Some(shown) = visibility.nearest_shown(&solid, owner, &ray, Eye::At(ray.start)) else { return };
        let offset = shown.at - ray.start;
        let gap = if shown.is_past_cover { angle_between(ray.dir, offset).to_degrees().max(rim) } else { rim };
        if gap <= reach {
            let (score, distance) = (gap / target.weight, offset.length());
            let contact = Contact { owner, part, solid, at: shown.at, gap, score, distance };
            contact.replace_if_better(&mut found.best);
            if is_held {
                contact.replace_if_better(&mut found.held);
            }
        }
    });
    found
}
