//! Why a pick came out as it did.

use super::collector::Collector;
use super::narrow_phase::{NarrowPhase, Pass};
use super::rules::Scorer;
use super::search::{Search, Source};
use super::{Angle, Particles};
use crate::bvh::{Cutoff, Limits};
use crate::geometry::angle_between;
use crate::query::{BroadPhase, Copies, Thing, Visitor};
use crate::scene::Attributes;
use crate::{Aim, Filter, Hit, Result, Scene, Work};

choices! {
    /// How a candidate fared.
    pub enum Outcome {
        /// It is the pick.
        Picked = "picked",
        /// It qualifies, and another ranks higher.
        Outscored = "outscored",
        /// It has a score no worse than the pick's, but the pick is a direct hit that comes first.
        AfterDirectHit = "after_direct_hit",
        /// It is disabled.
        Disabled = "disabled",
        /// It is on none of the filter's layers.
        OtherLayer = "other_layer",
        /// The filter skips its id or its owner.
        Skipped = "skipped",
        /// The filter does not keep its class.
        OtherClass = "other_class",
        /// It is outside the filter's range.
        OutOfRange = "out_of_range",
        /// It is outside the filter's box or planes.
        Clipped = "clipped",
        /// It is behind the ray's start or the near plane.
        Behind = "behind",
        /// It is beyond the far plane.
        PastFar = "past_far",
        /// It is further from the ray than the largest angle.
        OutsideCone = "outside_cone",
        /// It, or the pointer, is outside the viewport.
        OffScreen = "off_screen",
        /// The ray misses it, or the pointer is outside its zone.
        Missed = "missed",
        /// A nearer surface lies in front of it.
        BehindSurface = "behind_surface",
        /// The caller's closure vetoed it.
        Vetoed = "vetoed",
        /// Something hides it.
        Hidden = "hidden",
    }
}

/// A thing near the aim, with the parts of its score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The id of the target or the cloud.
    pub id: u64,
    /// For a cloud, the point's position in the caller's array or file.
    pub index: Option<u32>,
    /// The centre, as in [`Hit::at`].
    pub at: [f64; 3],
    /// From the ray's start to the centre.
    pub distance: f64,
    /// From the ray to the centre, in degrees.
    pub angle: f64,
    /// From the pointer to the projected centre, if there is a camera and the centre is in front of it.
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

/// A thing, and why the index would never offer it.
type Bystander = (Thing, Option<Outcome>);

impl Search<'_> {
    /// The best `count` hits, and what became of the `count` things nearest the ray by angle, whatever the filter says.
    ///
    /// It looks at every target, so it is for tools and not for every frame.
    pub fn explain(&self, count: usize) -> Result<Explanation> {
        let alone = self.afresh();
        alone.best()?;
        let mut hits = Vec::new();
        self.top(count, &mut hits)?;
        let nearest = self.nearest(count.max(1))?;
        let mut candidates = Vec::new();
        self.with_scorer(&mut |scorer| {
            self.with_narrow(scorer, |narrow| {
                let is_listed = |near: &&Hit| hits.iter().any(|hit| (hit.id, hit.index) == (near.id, near.index));
                for listed in hits.iter().chain(nearest.iter().filter(|near| !is_listed(near)).take(count)) {
                    candidates.push(self.describe(&narrow, self.look_up(listed), hits.first())?);
                }
                Ok(())
            })
        })?;
        candidates.sort_by_cached_key(|candidate| !candidate.outcome.qualifies());
        Ok(Explanation { candidates, work: alone.work() })
    }

    fn describe(&self, narrow: &NarrowPhase<'_>, (thing, barred): Bystander, pick: Option<&Hit>) -> Result<Candidate> {
        let contact = narrow.contact(&thing);
        let off_screen = self.aim.is_off_screen();
        let verdict = match barred.or(off_screen.then_some(Outcome::OffScreen)).map_or(narrow.assess(&thing), Err) {
            Ok(hit) => narrow.adjusted_score(hit)?.map(|score| Hit { score, ..hit }).ok_or(Outcome::Vetoed),
            left_out => left_out,
        };
        let outcome = match (verdict, pick) {
            // A touch through a wall does not count, but the wall is the reason to give.
            (Err(Outcome::Missed), _) if self.aim.touch(&thing.solid, 0.0).is_some() && contact.touch.is_none() => {
                Outcome::Hidden
            }
            (Err(reason), _) => reason,
            (Ok(hit), Some(pick)) if (hit.id, hit.index) == (pick.id, pick.index) => Outcome::Picked,
            (Ok(hit), _) if !narrow.shows(&thing, &hit) => Outcome::Hidden,
            (Ok(hit), Some(pick)) if narrow.scorer.direct_hit() && pick.touch.is_some() && hit.score <= pick.score => {
                Outcome::AfterDirectHit
            }
            _ => Outcome::Outscored,
        };
        let at = contact.solid.at;
        let in_front = self.aim.view.filter(|(camera, _)| camera.depth(at) >= camera.near());
        Ok(Candidate {
            id: thing.id,
            index: thing.index,
            at: at.into(),
            distance: contact.distance,
            angle: angle_between(self.aim.ray.dir, contact.offset).to_degrees(),
            pixels: in_front.map(|(camera, pixel)| camera.pixel(at).distance(pixel)),
            weight: thing.weight,
            size: contact.solid.size(),
            touch: contact.touch,
            score: verdict.ok().map(|hit| hit.score),
            outcome,
        })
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
                &BroadPhase { envelope: &scorer.envelope(), limits: &limits, filter, points: true, occlusion: None },
                &mut pass,
            );
        }
        Ok(kept.finish())
    }

    fn look_up(&self, hit: &Hit) -> Bystander {
        match self.source {
            Source::Scene(scene) => in_scene(scene, hit, self.filter),
            Source::Particles(particles) => {
                (particles.thing(hit.index.unwrap_or(0) as usize), Particles::barred(self.filter))
            }
        }
    }
}

impl Outcome {
    fn qualifies(self) -> bool {
        matches!(self, Self::Picked | Self::Outscored | Self::AfterDirectHit)
    }
}

fn in_scene(scene: &Scene, hit: &Hit, filter: &Filter<'_>) -> Bystander {
    let Some(Attributes { weight, layers, enabled, .. }) = scene.attributes(hit.id) else {
        return (Thing::of_hit(hit), None);
    };
    let thing = scene.target(hit.id).map_or(Thing { weight, ..Thing::of_hit(hit) }, |it| Thing::of_target(hit.id, &it));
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
        self.0.offer(&Thing { weight: 1.0, ..*thing })
    }
}
