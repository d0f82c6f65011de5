//! Why someone is seen or not.

use super::query::SightQuery;
use super::{Observer, Seen};
use crate::query::SkipSets;
use crate::{ErrorKind, Filter, Result, Scene, Target};

/// Why an owner is not seen: the first test that it fails, for the part of it that gets furthest.
///
/// Reasons sort in the order of the tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Unseen {
    /// It is disabled, on other layers, left out by the filter, or the observer itself.
    Filtered,
    /// It is too far away for every cone, or for those that face it.
    OutOfRange,
    /// It is near enough, but no cone faces it.
    OutsideCone,
    /// It is in view, but behind something.
    #[non_exhaustive]
    Hidden {
        /// The first occluder in the way, or `None` when the game's own function said no.
        occluder: Option<u64>,
    },
}

impl Unseen {
    /// The occluder in the way, where that is the reason and it is known.
    pub fn occluder(self) -> Option<u64> {
        if let Self::Hidden { occluder } = self { occluder } else { None }
    }

    /// `filtered`, `out_of_range`, `outside_cone` or `hidden`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Filtered => "filtered",
            Self::OutOfRange => "out_of_range",
            Self::OutsideCone => "outside_cone",
            Self::Hidden { .. } => "hidden",
        }
    }
}

/// Whether an observer sees one owner, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The owner.
    pub id: u64,
    /// The id of the owner's target that the rest is about.
    pub part: u64,
    /// The centre of that target.
    pub at: [f64; 3],
    /// From the eye to that centre.
    pub distance: f64,
    /// Degrees between the direction of view and that centre.
    pub angle: f64,
    /// Where a sight line to draw would end: at a point that shows, on the occluder in the way, or else at `at`.
    pub line_end: [f64; 3],
    /// As [`Seen::exposure`], and 0 when unseen.
    pub exposure: f64,
    /// As [`Seen::cone`], and `None` when unseen.
    pub cone: Option<usize>,
    /// Why it is not seen, or `None` when it is.
    pub unseen: Option<Unseen>,
}

impl Scene {
    /// Whether the observer sees one owner, as [`see`](Self::see) would have it, and if not, why.
    ///
    /// The id of one of its parts stands for the owner.
    pub fn verdict(&self, observer: &Observer, filter: &Filter, id: u64) -> Result<Verdict> {
        filter.check()?;
        let query = SightQuery::new(self, observer, filter)?;
        query
            .verdict(id)
            .or_else(|| query.verdict(self.target(id)?.owner?))
            .ok_or_else(|| ErrorKind::UnknownId(id).into())
    }

    /// Replaces `verdicts` with the [`verdict`](Self::verdict) on every owner of a target, by id.
    pub fn verdicts(&self, observer: &Observer, filter: &Filter, verdicts: &mut Vec<Verdict>) -> Result<()> {
        filter.check()?;
        let sets = SkipSets::default();
        let filter = &filter.with_sets(&sets);
        let query = SightQuery::new(self, observer, filter)?;
        let mut owners: Vec<u64> = self.targets().map(|(id, target)| target.owner.unwrap_or(id)).collect();
        owners.sort_unstable();
        owners.dedup();
        verdicts.clear();
        verdicts.extend(owners.into_iter().filter_map(|owner| query.verdict(owner)));
        Ok(())
    }
}

impl SightQuery<'_> {
    fn verdict(&self, owner: u64) -> Option<Verdict> {
        let mut parts: Vec<(u64, Target)> = self.scene.parts_of(owner).collect();
        parts.sort_unstable_by_key(|&(id, _)| id);
        let admitted = parts.iter().filter(|(id, target)| self.admits(*id, target));
        let in_view: Vec<Seen> = admitted.filter_map(|(id, target)| self.in_view(0, *id, target)).collect();

        if let Some(seen) = self.sighting(&in_view, &mut |points, shares| self.trace(owner, points, shares)) {
            let verdict = self.about(owner, seen.part, seen.at, None);
            return Some(Verdict { line_end: seen.glimpse, exposure: seen.exposure, cone: seen.cone, ..verdict });
        }
        if let Some(part) = in_view.first() {
            let blockers = self.visibility.except([Some(owner), self.owner]);
            let towards = [part.glimpse, part.at].into_iter().filter(|_| self.heeds_occluders());
            let hit =
                towards.filter_map(|point| self.scene.occluders.cast(self.fov.eye, point.into(), blockers)).next();
            let verdict =
                self.about(owner, part.part, part.at, Some(Unseen::Hidden { occluder: hit.map(|hit| hit.id) }));
            return Some(Verdict { line_end: hit.map_or(part.at, |hit| hit.at), ..verdict });
        }
        let verdicts =
            parts.iter().map(|(id, target)| self.about(owner, *id, target.at, Some(self.fault(*id, target))));
        verdicts.rev().max_by_key(|verdict| verdict.unseen)
    }

    /// Why a target is not in view.
    fn fault(&self, id: u64, target: &Target) -> Unseen {
        if !self.admits(id, target) {
            return Unseen::Filtered;
        }
        let solid = self.solid(target);
        let nearest = solid.nearest_point(self.fov.eye).distance(self.fov.eye);
        let near_enough = self.fov.cones().iter().any(|cone| nearest <= cone.range);
        let faced = self.fov.cones().iter().filter(|cone| cone.index.is_some()).any(|cone| {
            let endless = cone.with_range(f64::INFINITY);
            endless.faces(self.fov.local(solid.at)) || self.fov.overlap_with(&endless, &solid).is_some()
        });
        if near_enough && !faced { Unseen::OutsideCone } else { Unseen::OutOfRange }
    }

    fn about(&self, id: u64, part: u64, at: [f64; 3], unseen: Option<Unseen>) -> Verdict {
        let offset = glam::DVec3::from(at) - self.fov.eye;
        let angle = crate::geometry::angle_between(self.fov.ahead(), offset).to_degrees();
        Verdict { id, part, at, distance: offset.length(), angle, line_end: at, exposure: 0.0, cone: None, unseen }
    }
}
