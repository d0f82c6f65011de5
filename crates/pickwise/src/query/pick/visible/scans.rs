//! Scans under the rule `visible`.
//!
//! Where the pointer's ray meets a scan's surface, the stored point nearest to there stands for all scans, and no stray
//! beside the ray can take the click. Where it meets none, their points compete by their gaps, and score as large things.

use glam::DVec3;

use super::{Entrant, Pass, Search};
use crate::bvh::{Cutoff, Work};
use crate::query::occlusion::{Hiding, Scans};
use crate::query::pick::rules::Bulk;
use crate::query::places::{Place, PlaceSearch};
use crate::query::{BroadPhase, Copies, Thing, Visitor};
use crate::scene::{CloudInstance, SurfaceHit};
use crate::{Hit, PlacedCloud};

/// A wall that is met within this share of the way to a scan's surface is that surface, to within rounding.
const FLUSH: f64 = 1e-5;

/// The scans that the ray meets where they show: one that is drawn on top, one that hides nothing, and one of the rest.
pub(super) type Met = [Option<u64>; 3];

fn group_of(cloud: &PlacedCloud) -> usize {
    if cloud.overlay > 0 { 0 } else { 1 + usize::from(cloud.hides) }
}

fn bulk_of(shell: &CloudInstance) -> Bulk {
    let size @ DVec3 { x, y, z } = 2.0 * shell.entry.half;
    Bulk { area: 2.0 * (x * y + y * z + z * x), span: size.length() }
}

impl Search<'_, '_> {
    /// Offers the places where the pointer's ray meets scans, and gives the distance of the first, shown or not.
    pub(super) fn meet_scans(&self) -> f64 {
        let (&Self { scene, filter, assessor, .. }, finder) = (self, self.assessor.finder);
        let (view, mut work, mut first) = (finder.view, Work::default(), f64::INFINITY);
        let slant = view.depth(view.ray.dir);
        let span = [(view.projection.near / slant).max(filter.range[0]), view.far / slant];
        let meet = |group: usize| {
            let counts = &|shell: &CloudInstance| group_of(&shell.placed) == group;
            (group > 0 || scene.has_overlays()).then_some(())?;
            let (shell, SurfaceHit { distance, place, normal, .. }) =
                Scans { scene, filter, counts }.first(view.ray, span, &mut work)?;
            first = first.min(distance);
            let thing = Thing::of_point(shell.id, shell, place);
            // It is the first of the ordinary scans, so none of those hides it.
            let (occlusion, way, subject) = (finder.occlusion, view.ray.dir * distance, thing.subject());
            if occlusion.cast_at_solids(Hiding::Solids, view.ray.start, way, 1.0 - FLUSH, subject).is_some()
                || (group < 2 && occlusion.cast_at_scans(view.ray.start, way, 1.0 - FLUSH, subject).is_some())
            {
                return None;
            }
            let (entrant, offset) =
                (Entrant { bulk: bulk_of(shell), ..Entrant::of_thing(&thing) }, thing.solid.at - view.ray.start);
            if let Ok(hit) = assessor.hit_at(&entrant, Place { offset, pixels: 0.0, part: 0 })
                && !filter.skips(thing.id, thing.owner)
            {
                let is_drawn = view.depth(offset) >= view.projection.near;
                let gap = if is_drawn { view.gap_of(view.pixel(offset).length()) } else { 0.0 };
                self.keep(Hit { gap: Some(gap), touch: Some(distance), normal: Some(normal.into()), ..hit });
            }
            Some(shell.id)
        };
        self.met.set([0, 1, 2].map(meet));
        finder.count(work);
        first
    }
}

impl Pass<'_, '_, '_> {
    /// Offers a scan's points near the pointer, unless the ray has met a surface that stands for them.
    pub(super) fn search_scan(&self, shell: &CloudInstance, phase: &BroadPhase<'_>) -> Work {
        let (assessor, met) = (self.search.assessor, self.search.met.get());
        if (shell.placed.overlay > 0) != self.is_on_top || met[group_of(&shell.placed)].is_some() {
            return Work::default();
        }
        // One size for all of its points, or those that are further off would be favoured.
        let (view, bulk) = (assessor.finder.view, bulk_of(shell));
        let s = view.pixels_per_unit(shell.entry.at.distance(view.ray.start).max(bulk.span / 2.0));
        let handicap = assessor.rule.handicap(bulk, s, shell.placed.weight);
        shell.broad_phase(shell.id, phase, &mut NearMisses { pass: self, shell, handicap })
    }
}

/// The points of a scan that the ray has missed.
struct NearMisses<'p, 's, 'a, 'c> {
    pass: &'p Pass<'s, 'a, 'c>,
    shell: &'p CloudInstance,
    handicap: f64,
}

impl NearMisses<'_, '_, '_, '_> {
    fn reach(&self) -> f64 {
        let search @ Search { assessor, .. } = self.pass.search;
        search.reach(self.handicap, self.pass.is_on_top).min(assessor.finder.view.pixels_of(assessor.rule.margin))
    }
}

impl Visitor for NearMisses<'_, '_, '_, '_> {
    fn cutoff(&self, _: bool) -> Cutoff {
        Some(self.reach()).filter(|&reach| reach >= 0.0).map_or(Cutoff::SHUT, |score| Cutoff { score, ..Cutoff::OPEN })
    }

    fn offer(&mut self, thing: &Thing) -> Copies {
        let search @ Search { assessor, filter, patience, .. } = self.pass.search;
        let (finder, at, mut work) = (assessor.finder, thing.solid.at, Work { scored: 1, ..Work::default() });
        let (places, misses) =
            (PlaceSearch::new(finder, Some(thing.subject()), self.reach(), finder.view.far), finder.misses());
        let worst = search.kept.borrow().worst;
        let place = filter.encloses(at).then(|| places.on_point(at)).flatten();
        if let Some(hit) = place.and_then(|place| assessor.hit_at(&Entrant::of_thing(thing), place).ok()) {
            let towards = finder.view.eye.towards(at - finder.view.ray.start).normalize_or(finder.view.ray.dir);
            let normal = self.shell.disc(at, &mut work).map(|disc| disc.normal(towards).into());
            search.keep(Hit { score: assessor.rule.score(hit.gap.unwrap_or(0.0), self.handicap), normal, ..hit });
            self.pass.tighten();
        } else if finder.misses() > misses {
            patience.set(patience.get().saturating_sub(1));
        }
        finder.count(work);
        let was_kept = place.is_some() && (worst.is_none() || worst != search.kept.borrow().worst);
        if was_kept || filter.adjust.is_some() { Copies::MayMatter } else { Copies::CannotMatter }
    }
}
