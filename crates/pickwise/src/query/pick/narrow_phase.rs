//! The exact side of a search: every check on one thing, and what the index may skip from there on.

use super::Outcome;
use super::collector::{Collector, Group, Rank};
use super::rules::{Contact, Scorer};
use crate::bvh::Cutoff;
use crate::geometry::length;
use crate::query::occlusion::{Eye, Visibility};
use crate::query::{Copies, Thing, Visitor};
use crate::{Aim, Error, Filter, Hit, Result};

/// A rule, an aim and a filter.
#[derive(Clone, Copy)]
pub(in crate::query) struct NarrowPhase<'a> {
    pub scorer: &'a dyn Scorer,
    pub aim: &'a Aim<'a>,
    pub filter: &'a Filter<'a>,
}

impl NarrowPhase<'_> {
    #[inline(always)]
    pub fn contact(&self, thing: &Thing) -> Contact {
        let solid = thing.solid.for_ray(&self.aim.ray);
        let offset = solid.at - self.aim.ray.start;
        Contact { solid, offset, distance: length(offset), touch: self.aim.touch(&solid, 0.0), weight: thing.weight }
    }

    /// The hit that a thing would be, before the caller's closures have their say.
    #[inline(always)]
    pub fn assess(&self, thing: &Thing) -> Result<Hit, Outcome> {
        let contact @ Contact { solid, distance, touch, .. } = self.contact(thing);
        if !self.filter.reaches(distance) {
            return Err(Outcome::OutOfRange);
        }
        if !self.filter.encloses(solid.at) {
            return Err(Outcome::Clipped);
        }
        if let Some(camera) = self.aim.camera().filter(|camera| !camera.reaches(&solid)) {
            return Err(if camera.depth(solid.at) < camera.near() { Outcome::Behind } else { Outcome::PastFar });
        }
        let score = self.scorer.score(&contact)?;
        Ok(Hit { id: thing.id, owner: thing.owner, index: thing.index, at: solid.at.into(), distance, score, touch })
    }

    /// The hit's score with the caller's boost, or none after a veto.
    pub fn adjusted_score(&self, hit: Hit) -> Result<Option<f64>> {
        let Some((most, adjust)) = self.filter.adjust else { return Ok(Some(hit.score)) };
        match adjust(&hit) {
            None => Ok(None),
            Some(_) if hit.score == f64::INFINITY => Ok(Some(hit.score)),
            Some(boost) if boost > 0.0 => Ok(Some((hit.score / boost.min(most)).min(f64::MAX))),
            Some(boost) => Err(Error::invalid("adjust", format!("must answer a boost above 0, not {boost:?}"))),
        }
    }

    pub fn shows(&self, thing: &Thing, visibility: &Visibility<'_>) -> bool {
        let eye = self.aim.camera().map_or(Eye::At(self.aim.ray.start), Eye::of);
        visibility.shows(&thing.solid.for_ray(&self.aim.ray), thing.owner, eye)
    }
}

/// One pass's state.
pub(in crate::query) struct Pass<'a, 'b> {
    pub narrow: NarrowPhase<'a>,
    pub kept: &'b mut Collector<'a>,
    /// Hits up to this one have been dealt with.
    pub after: Option<Rank>,
    /// Set when hidden things are to be left out here.
    pub visibility: Option<&'b Visibility<'a>>,
    /// The thing that was kept last.
    pub latest: Option<Thing>,
    pub scored: u64,
    pub fault: Option<Error>,
}

impl<'a, 'b> Pass<'a, 'b> {
    #[inline]
    pub fn new(narrow: NarrowPhase<'a>, kept: &'b mut Collector<'a>) -> Self {
        Self { narrow, kept, after: None, visibility: None, latest: None, scored: 0, fault: None }
    }
}

impl Visitor for Pass<'_, '_> {
    /// A touched shape has no gap, so it passes every floor: one pass serves the direct hits and the rest.
    #[inline]
    fn cutoff(&self, shapes: bool) -> Cutoff {
        match self.kept.worst {
            _ if self.fault.is_some() => Cutoff::SHUT,
            None | Some(Rank { group: Group::Unscored, .. }) => Cutoff::OPEN,
            Some(Rank { group: Group::Direct, key, .. }) if shapes => Cutoff { score: 0.0, distance: key },
            Some(Rank { group: Group::Direct, .. }) => Cutoff::SHUT,
            Some(Rank { key, .. }) if shapes && self.narrow.scorer.direct_hit() => {
                Cutoff { score: key, ..Cutoff::OPEN }
            }
            Some(Rank { key, distance, .. }) => Cutoff { score: key, distance },
        }
    }

    #[inline]
    fn offer(&mut self, thing: &Thing) -> Copies {
        self.scored += 1;
        let Ok(mut hit) = self.narrow.assess(thing) else { return Copies::CannotMatter };
        if let Some((most, _)) = self.narrow.filter.adjust {
            // The caller's function may be slow, so it is not asked about what its largest boost would not save.
            if !self.kept.wants(&self.kept.rank(&Hit { score: (hit.score / most).min(f64::MAX), ..hit })) {
                return Copies::MayMatter;
            }
            match self.narrow.adjusted_score(hit) {
                Ok(Some(score)) => hit.score = score,
                Ok(None) => return Copies::MayMatter,
                Err(fault) => {
                    self.fault = Some(fault);
                    return Copies::CannotMatter;
                }
            }
        }
        let rank = self.kept.rank(&hit);
        if self.after.is_some_and(|after| rank <= after) {
            return Copies::MayMatter;
        }
        if !self.kept.wants(&rank) {
            return if self.narrow.filter.adjust.is_some() { Copies::MayMatter } else { Copies::CannotMatter };
        }
        if self.visibility.is_some_and(|visibility| !self.narrow.shows(thing, visibility)) {
            return Copies::CannotMatter;
        }
        self.kept.keep(hit, rank);
        self.latest = Some(*thing);
        Copies::MayMatter
    }
}
