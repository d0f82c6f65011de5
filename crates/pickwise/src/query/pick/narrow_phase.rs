//! The exact side of a search: every check on one thing, and what the index may skip from there on.

use glam::DVec3;

use super::Outcome;
use super::collector::{Collector, Group, Rank};
use super::rules::{Contact, Scorer};
use crate::bvh::Cutoff;
use crate::geometry::length;
use crate::query::occlusion::Occlusion;
use crate::query::{Copies, Thing, Visitor};
use crate::{Aim, Error, Filter, Hit, Result, Shape};

/// A rule, an aim and a filter.
#[derive(Clone, Copy)]
pub(in crate::query) struct NarrowPhase<'a> {
    pub scorer: &'a dyn Scorer,
    pub aim: &'a Aim<'a>,
    pub filter: &'a Filter<'a>,
    /// None when nothing can be hidden or cut away.
    pub occlusion: Option<&'a Occlusion<'a>>,
}

impl NarrowPhase<'_> {
    #[inline(always)]
    pub fn contact(&self, thing: &Thing) -> Contact {
        let scored = match self.aim.view {
            Some((camera, pixel))
                if matches!(thing.solid.shape, Shape::Capsule { .. }) && self.scorer.works_in_pixels() =>
            {
                thing.solid.for_pixel(camera, pixel)
            }
            _ => thing.solid.for_ray(&self.aim.ray),
        };
        let (offset, touch) = (scored.at - self.aim.ray.start, self.touch(thing, 0.0));
        Contact { solid: scored, offset, distance: length(offset), touch, weight: thing.weight }
    }

    /// How far along the ray it first meets a thing that is grown by `inflate`, if nothing is before that place.
    #[inline(always)]
    fn touch(&self, thing: &Thing, inflate: f64) -> Option<f64> {
        let (touch, ray) = (self.aim.touch(&thing.solid, inflate)?, self.aim.ray);
        let Some(occlusion) = self.occlusion else { return Some(touch) };
        let uncut = self.filter.uncut(ray.start, ray.dir, [0.0, f64::INFINITY])?;
        let touch =
            if self.filter.clip.is_empty() { touch } else { self.aim.touch_within(&thing.solid, inflate, uncut)? };
        occlusion.is_clear(ray.start + ray.dir * touch, thing.subject()).then_some(touch)
    }

    /// The hit that a thing would be if it shows, before the caller's closures have their say.
    #[inline(always)]
    pub fn assess(&self, thing: &Thing) -> Result<Hit, Outcome> {
        let contact @ Contact { solid, distance, touch, .. } = self.contact(thing);
        if self.filter.range != Filter::OPEN.range
            && !self.filter.reaches(touch.unwrap_or_else(|| thing.solid.distance_from(self.aim.ray.start)))
        {
            return Err(Outcome::OutOfRange);
        }
        if !self.filter.encloses(solid.at) {
            return Err(Outcome::Clipped);
        }
        if let Some(camera) = self.aim.camera().filter(|camera| !camera.reaches(&thing.solid)) {
            return Err(if camera.depth(thing.solid.at) < camera.near() { Outcome::Behind } else { Outcome::PastFar });
        }
        let score = match self.scorer.inflate() {
            0.0 => self.scorer.score(&contact, &thing.solid)?,
            inflate => self.scorer.score(&Contact { touch: self.touch(thing, inflate), ..contact }, &thing.solid)?,
        };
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

    /// Whether a thing that would be this hit is not hidden. A capsule also shows by the place that was scored.
    pub fn shows(&self, thing: &Thing, hit: &Hit) -> bool {
        let (at, subject) = (DVec3::from(hit.at), thing.subject());
        let shows =
            |it: &Occlusion<'_>| at != thing.solid.at && it.shows_point(at, subject) || it.shows(&thing.solid, subject);
        hit.touch.is_some() || self.occlusion.is_none_or(shows)
    }
}

/// The state of one pass through the broad phase.
pub(in crate::query) struct Pass<'a, 'b, 'c> {
    pub narrow: NarrowPhase<'a>,
    pub kept: &'b mut Collector<'c>,
    /// Hits up to this one have been dealt with.
    pub after: Option<Rank>,
    /// False keeps hidden things too, for the caller to cast at the best.
    pub drops_hidden: bool,
    /// The pass gives up once it has met this many hidden things.
    pub patience: u64,
    /// The thing that was kept last.
    pub latest: Option<Thing>,
    pub scored: u64,
    pub fault: Option<Error>,
}

impl<'a, 'b, 'c> Pass<'a, 'b, 'c> {
    #[inline]
    pub fn new(narrow: NarrowPhase<'a>, kept: &'b mut Collector<'c>) -> Self {
        Self { narrow, kept, after: None, drops_hidden: true, patience: u64::MAX, latest: None, scored: 0, fault: None }
    }
}

impl Visitor for Pass<'_, '_, '_> {
    /// A touched shape has no gap, so it passes every floor: one pass serves the direct hits and the rest.
    #[inline]
    fn cutoff(&self, shapes: bool) -> Cutoff {
        match self.kept.worst {
            _ if self.fault.is_some() || self.patience == 0 => Cutoff::SHUT,
            None | Some(Rank { group: Group::Unscored | Group::Enclosing, .. }) => Cutoff::OPEN,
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
        if self.drops_hidden && !self.narrow.shows(thing, &hit) {
            self.patience = self.patience.saturating_sub(1);
            return Copies::CannotMatter;
        }
        self.kept.keep(hit, rank);
        self.latest = Some(*thing);
        Copies::MayMatter
    }
}
