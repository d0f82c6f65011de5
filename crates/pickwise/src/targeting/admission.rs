//! What a filter means to targeting and aim assist: its range runs from the player, and it judges whole owners.

use glam::DVec3;

use crate::geometry::{Solid, length};
use crate::{Filter, Hit, Scene, Target};

/// A checked filter, as it applies to one player.
#[derive(Clone, Copy)]
pub(crate) struct Admission<'a> {
    pub scene: &'a Scene,
    pub filter: &'a Filter<'a>,
    pub player: DVec3,
}

impl Admission<'_> {
    /// Whether a part passes all but the range and the blockers. Skipping an owner's id skips all of its parts.
    #[inline]
    pub fn admits(&self, id: u64, target: &Target) -> bool {
        let (filter, owner) = (self.filter, target.owner.unwrap_or(id));
        filter.admits(id, target)
            && (owner == id || !filter.skips_id(owner))
            && filter.adjust.is_none_or(|(_, adjust)| {
                let distance = self.distance_from_player(&target.solid());
                adjust(&Hit { score: distance, ..Hit::new(id, owner, None, target.at.into(), distance) }).is_some()
            })
    }

    /// An owner's parts that are admitted.
    pub fn parts(&self, owner: u64) -> impl Iterator<Item = Solid> {
        self.scene.parts_of(owner).filter(|(id, part)| self.admits(*id, part)).map(|(_, part)| part.solid())
    }

    /// From the player to an owner's nearest part, if any is admitted.
    pub fn distance_to(&self, owner: u64) -> Option<f64> {
        self.parts(owner).map(|solid| self.distance_from_player(&solid)).reduce(f64::min)
    }

    /// The same, if it is within the filter's range.
    pub fn distance_in_range(&self, owner: u64) -> Option<f64> {
        self.distance_to(owner).filter(|&distance| self.filter.reaches(distance))
    }

    #[inline]
    pub fn distance_from_player(&self, solid: &Solid) -> f64 {
        // Working from the player keeps the digits far from the origin.
        length(Solid { at: solid.at - self.player, ..*solid }.nearest_point(DVec3::ZERO))
    }
}
