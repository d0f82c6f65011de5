//! Why a pick came out as it did.

use glam::DVec3;

use super::collector::Collector;
use super::narrow_phase::{NarrowPhase, Pass};
use super::rules::Scorer;
use super::search::{Search, Source};
use super::visible::{Assessor, Body, Entrant};
use super::{Angle, Offset, Outcome, Particles, Rule, Screen, Visible, mesh_hit};
use crate::bvh::{Cutoff, Limits};
use crate::geometry::{angle_between, length};
use crate::query::occlusion::Hider;
use crate::query::places::PlaceSearch;
use crate::query::{BroadPhase, Copies, Thing, Visitor};
use crate::scene::{Attributes, Kind};
use crate::{Aim, Filter, Hit, Result, Scene, Work};

/// A thing near the aim, with the parts of its score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Candidate {
    /// The id of the target, the mesh or the cloud.
    pub id: u64,
    /// For a cloud, the point's position in the caller's array or file.
    pub index: Option<u32>,
    /// As [`Hit::at`]. For a mesh that is left out, its place nearest the pointer.
    pub at: [f64; 3],
    /// From the ray's start to `at`.
    pub distance: f64,
    /// From the ray to `at`, in degrees.
    pub angle: f64,
    /// From the pointer to `at` on screen, if there is a camera and `at` is in front of it.
    pub pixels: Option<f64>,
    /// Its weight.
    pub weight: f64,
    /// Its size, as the rule sees it.
    pub size: f64,
    /// How far along the ray it first meets the shape.
    pub touch: Option<f64>,
    /// The rule's score, if it got as far as having one.
    pub score: Option<f64>,
    /// How it fared.
    pub outcome: Outcome,
    /// The id of the thing that hides it.
    pub hidden_by: Option<u64>,
    /// The id of the occluder that hides it.
    pub hidden_by_occluder: Option<u64>,
}

/// A pick with its reasons.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Those that qualify, best first, and then those left out, nearest the ray first.
    pub candidates: Vec<Candidate>,
    /// How much of the index the pick itself looked at.
    pub work: Work,
}

/// Meshes further from the pointer than this many logical pixels are not listed.
const LISTED_REACH: f64 = 200.0;

/// What a rule says of one thing, before it is held against the pick.
struct Verdict {
    /// As [`Candidate::at`], with the size that the rule sees there.
    at: DVec3,
    size: f64,
    touch: Option<f64>,
    hit: Result<Hit, Outcome>,
    /// What is in the way, if it is hidden.
    hider: Option<Hider>,
}

impl Search<'_> {
    /// The best `count` hits, and what became of the `count` things nearest the ray by angle, whatever the filter says.
    ///
    /// It looks at every target and mesh, so it is for tools and not for every frame.
    pub fn explain(&self, count: usize) -> Result<Explanation> {
        let alone = self.afresh();
        alone.best()?;
        let mut hits = Vec::new();
        self.top(count, &mut hits)?;
        let nearest = self.nearest(count.max(1))?;
        let is_listed = |near: &&Hit| hits.iter().any(|hit| (hit.id, hit.index) == (near.id, near.index));
        let listed = hits.iter().chain(nearest.iter().filter(|near| !is_listed(near)).take(count));
        let mut candidates = Vec::new();
        for (place, listed) in listed.enumerate() {
            let (thing, barred) = self.look_up(listed);
            let mut verdict = self.verdict(&thing, listed, hits.get(place))?;
            if let Some(reason) = barred.or(self.aim.is_off_screen().then_some(Outcome::OffScreen)) {
                (verdict.hit, verdict.hider) = (Err(reason), None);
            }
            candidates.push(self.describe(&thing, verdict, hits.first()));
        }
        let (mut candidates, rest): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|it| it.outcome.qualifies());
        candidates.extend(rest);
        Ok(Explanation { candidates, work: alone.work() })
    }

    /// `kept` is the thing's hit, if the pick has listed it.
    fn verdict(&self, thing: &Thing, listed: &Hit, kept: Option<&Hit>) -> Result<Verdict> {
        let (scene, mut verdict) = (self.source.scene(), None);
        let entrant = match scene.ids.slot(Kind::Mesh, thing.id) {
            Some(slot) => Entrant::of_mesh(thing.id, scene.mesh_in(slot as u32).1, self.aim.ray.dir),
            None => Entrant::of_thing(thing),
        };
        if matches!(entrant.body, Body::Shape(_)) {
            self.with_scorer(&mut |scorer| {
                self.with_narrow(scorer, |narrow| self.by_scorer(&narrow, thing)).map(|found| verdict = Some(found))
            })?;
        }
        match (verdict, kept) {
            (Some(verdict), _) => Ok(verdict),
            (None, Some(&hit)) => {
                Ok(Verdict { at: hit.at.into(), size: entrant.ball().1, touch: hit.touch, hit: Ok(hit), hider: None })
            }
            (None, None) => self.by_place(&entrant, listed.at.into()),
        }
    }

    fn by_scorer(&self, narrow: &NarrowPhase<'_>, thing: &Thing) -> Result<Verdict> {
        let (contact, ray) = (narrow.contact(thing), self.aim.ray);
        let blocked_touch = self.aim.touch(&thing.solid, 0.0).filter(|_| contact.touch.is_none());
        let mut hit = match narrow.assess(thing) {
            Ok(hit) if !narrow.shows(thing, &hit) => Err(Outcome::Hidden),
            Ok(hit) => narrow.adjusted_score(hit)?.map(|score| Hit { score, ..hit }).ok_or(Outcome::Vetoed),
            // A touch through a wall does not count, but the wall is the reason to give.
            Err(Outcome::Missed) if blocked_touch.is_some() => Err(Outcome::Hidden),
            left_out => left_out,
        };
        let place = blocked_touch.map_or(contact.solid.at, |touch| ray.start + ray.dir * touch);
        if hit == Err(Outcome::Hidden) && self.filter.cuts(place) {
            hit = Err(Outcome::CutAway);
        }
        let blocker =
            narrow.occlusion.filter(|_| hit == Err(Outcome::Hidden)).and_then(|it| it.cast(place, thing.subject()));
        let (at, size) = (contact.solid.at, contact.solid.size());
        Ok(Verdict { at, size, touch: contact.touch, hit, hider: blocker.map(|blocker| blocker.hider) })
    }

    /// For a mesh, and for anything under `visible`. `near` is its place if no better one is found.
    fn by_place(&self, entrant: &Entrant<'_>, near: DVec3) -> Result<Verdict> {
        // The other rules take a mesh only where the ray meets it.
        let rule =
            if let Rule::Visible(rule) = self.rule { rule } else { Visible::default().margin(0.0).min_radius(0.0) };
        let (scene, aim, (centre, size)) = (self.source.scene(), &self.aim, entrant.ball());
        let through_all = |filter: &Filter<'_>| {
            rule.with_assessor(scene, aim, filter, |it| {
                entrant.place(&PlaceSearch::new(it.finder, None, it.reach_of(entrant), it.finder.view.far))
            })
        };
        let drawn = through_all(self.filter).map(|place| aim.ray.start + place.offset);
        rule.with_assessor(scene, aim, self.filter, |assessor| {
            let hit = match assessor.assess(entrant, assessor.reach_of(entrant), assessor.finder.view.far) {
                _ if !self.filter.encloses(centre) => Err(Outcome::Clipped),
                Ok(hit) => assessor.adjusted(hit)?.ok_or(Outcome::Vetoed),
                Err(Outcome::Missed) if drawn.is_some() => Err(Outcome::Hidden),
                Err(Outcome::Missed) if through_all(&self.filter.clip(&[])).is_some() => Err(Outcome::CutAway),
                Err(Outcome::Missed) if (near - aim.ray.start).dot(aim.ray.dir) < 0.0 => Err(Outcome::Behind),
                left_out => left_out,
            };
            let hidden_at = drawn.filter(|_| hit == Err(Outcome::Hidden));
            let blocker = hidden_at.and_then(|at| assessor.finder.occlusion.cast(at, entrant.subject()));
            let (at, touch) = hit.map_or((drawn.unwrap_or(near), None), |hit| (hit.at.into(), hit.touch));
            Ok(Verdict { at, size, touch, hit, hider: blocker.map(|blocker| blocker.hider) })
        })
    }

    fn describe(
        &self,
        thing: &Thing,
        Verdict { at, size, touch, hit, hider }: Verdict,
        pick: Option<&Hit>,
    ) -> Candidate {
        let goes_by_touch = matches!(
            self.rule,
            Rule::Angle(Angle { direct_hit: true, .. })
                | Rule::Offset(Offset { direct_hit: true, .. })
                | Rule::Screen(Screen { direct_hit: true, .. })
        );
        let outcome = match (hit, pick) {
            (Err(reason), _) => reason,
            (Ok(hit), Some(pick)) if (hit.id, hit.index) == (pick.id, pick.index) => Outcome::Picked,
            (Ok(hit), Some(pick)) if goes_by_touch && pick.touch.is_some() && hit.score <= pick.score => {
                Outcome::AfterDirectHit
            }
            _ => Outcome::Outscored,
        };
        let offset = at - self.aim.ray.start;
        let in_front = self.aim.view.filter(|(camera, _)| camera.depth(at) >= camera.near());
        Candidate {
            id: thing.id,
            index: thing.index,
            at: at.into(),
            distance: length(offset),
            angle: angle_between(self.aim.ray.dir, offset).to_degrees(),
            pixels: in_front.map(|(camera, pixel)| camera.pixel(at).distance(pixel)),
            weight: thing.weight,
            size,
            touch,
            score: hit.ok().map(|hit| hit.score),
            outcome,
            hidden_by: hider.and_then(|hider| if let Hider::Thing { id, .. } = hider { Some(id) } else { None }),
            hidden_by_occluder: hider
                .and_then(|hider| if let Hider::Occluder { id, .. } = hider { Some(id) } else { None }),
        }
    }

    fn nearest(&self, count: usize) -> Result<Vec<Hit>> {
        let (rule, aim) = (Angle::default().distance_power(0.0).max_angle(180.0).direct_hit(false), self.aim.ray);
        let scene = match self.source {
            Source::Scene(scene) => scene,
            Source::Particles(particles) => {
                let mut hits = Vec::new();
                return particles.search(aim, rule).top(count, &mut hits).map(|()| hits);
            }
        };
        let (scorer, aim, filter) = (rule.scorer(aim), Aim::from(aim), &Filter::OPEN);
        let mut kept = Collector::new(&scorer, count, Vec::new());
        let mut pass =
            Unweighted(Pass::new(NarrowPhase { scorer: &scorer, aim: &aim, filter, occlusion: None }, &mut kept));
        for (id, target) in scene.targets() {
            pass.offer(&Thing::of_target(id, &target));
        }
        for (id, tile) in scene.clouds.shells.iter().map(|shell| (shell.id, shell)) {
            let limits = Limits { boost: tile.placed.weight.recip(), ..Limits::NONE };
            tile.broad_phase(
                id,
                &BroadPhase { envelope: &scorer.envelope(), limits: &limits, filter, points: true, hides: None },
                &mut pass,
            );
        }
        Visible::default().with_assessor(scene, &self.aim, filter, |Assessor { finder, .. }| {
            for (id, mesh) in (0..scene.meshes().len() as u32).map(|slot| scene.mesh_in(slot)) {
                let search = PlaceSearch::new(finder, None, LISTED_REACH * finder.view.camera.scale(), finder.view.far);
                if let Some(place) = search.on_mesh(mesh) {
                    let hit = mesh_hit(id, mesh, place.part, &self.aim, place.offset, place.pixels);
                    kept.offer(Hit {
                        score: if place.pixels > 0.0 { angle_between(aim.ray.dir, place.offset) } else { 0.0 },
                        ..hit
                    });
                }
            }
        });
        Ok(kept.finish())
    }

    /// A thing, and why the broad phase would never offer it.
    fn look_up(&self, hit: &Hit) -> (Thing, Option<Outcome>) {
        match self.source {
            Source::Scene(scene) => in_scene(scene, hit, self.filter),
            Source::Particles(particles) => {
                (particles.thing(hit.index.unwrap_or(0) as usize), Particles::barred(self.filter))
            }
        }
    }
}

fn in_scene(scene: &Scene, hit: &Hit, filter: &Filter<'_>) -> (Thing, Option<Outcome>) {
    let Some(Attributes { weight, layers, enabled, overlay, .. }) = scene.attributes(hit.id) else {
        return (Thing::of_hit(hit), None);
    };
    let thing = scene
        .target(hit.id)
        .map_or(Thing { weight, overlay, ..Thing::of_hit(hit) }, |it| Thing::of_target(hit.id, &it));
    let class = || Some(scene.cloud(hit.id)?.cloud.class_of(hit.index?));
    let has_class = filter.classes.is_none() || class().is_none_or(|class| filter.keeps_class(class));
    let reasons = [
        (!enabled, Outcome::Disabled),
        (layers & filter.layers == 0, Outcome::OtherLayer),
        (filter.skips(thing.id, thing.owner), Outcome::Skipped),
        (!has_class, Outcome::OtherClass),
    ];
    (thing, reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason)))
}

/// Ranks things as if each had a weight of 1.
struct Unweighted<'a, 'b, 'c>(Pass<'a, 'b, 'c>);

impl Visitor for Unweighted<'_, '_, '_> {
    fn cutoff(&self, shapes: bool) -> Cutoff {
        self.0.cutoff(shapes)
    }

    fn offer(&mut self, thing: &Thing) -> Copies {
        self.0.offer(&Thing { weight: 1.0, overlay: 0, ..*thing })
    }
}
