//! The exact side of a search: every check on one thing, and what the index may skip from there on.

use std::cmp::Reverse;

use glam::DVec3;

use super::Outcome;
use super::collector::{Collector, Group, Rank};
use super::meshes::touched_meshes;
use super::rules::{Contact, Scorer};
use crate::bvh::Cutoff;
use crate::geometry::length;
use crate::query::occlusion::Occlusion;
use crate::query::{Copies, Thing, Visitor, Volume};
use crate::{Aim, Error, Filter, Hit, Result, Scene, Shape};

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
        let priority = if touch > Some(0.0) { thing.overlay } else { 0 };
        Ok(Hit { score, touch, priority, ..Hit::new(thing.id, thing.owner, thing.index, solid.at, distance) })
    }

    /// The hit's score with the caller's boost, or none after a veto.
    pub fn adjusted_score(&self, hit: Hit) -> Result<Option<f64>> {
        let boosted =
            |boost: f64| if hit.score == f64::INFINITY { hit.score } else { (hit.score / boost).min(f64::MAX) };
        Ok(self.filter.boost(&hit)?.map(boosted))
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
            Some(Rank { priority: Reverse(1..), .. }) => Cutoff::SHUT,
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
        match self.narrow.assess(thing) {
            // Those with a priority have a pass of their own.
            Ok(hit) if hit.priority == 0 => self.offer_hit(thing, hit),
            _ => Copies::CannotMatter,
        }
    }
}

impl Pass<'_, '_, '_> {
    /// Offers what the ray touches that the BVH of targets and clouds cannot rank: meshes, and shapes that are drawn on top.
    pub fn offer_touches(&mut self, scene: &Scene) {
        let NarrowPhase { scorer, aim, filter, occlusion: Some(occlusion) } = self.narrow else { return };
        touched_meshes(occlusion, aim, &mut |hit| {
            self.scored += 1;
            if let Ok(score) = scorer.score_mesh(hit.at.into(), hit.distance) {
                self.offer_hit(&Thing::of_hit(&hit), Hit { score, ..hit });
            }
        });
        if scene.has_overlays() {
            scene.visit_targets(&Volume::cone(&aim.ray, 0.0, f64::INFINITY), filter.layers, |id, target| {
                let thing = Thing::of_target(id, target);
                if target.overlay > 0
                    && !filter.skips(id, thing.owner)
                    && let Ok(hit @ Hit { priority: 1.., .. }) = self.narrow.assess(&thing)
                {
                    self.offer_hit(&thing, hit);
                }
            });
        }
    }

    #[inline(always)]
    fn offer_hit(&mut self, thing: &Thing, mut hit: Hit) -> Copies {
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
