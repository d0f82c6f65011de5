//! A pick: a traversal, a scorer and a collector.

use std::cell::Cell;
use std::fmt;
use std::sync::LazyLock;

use super::collector::Collector;
use super::narrow_phase::{NarrowPhase, Pass};
use super::rules::{Scorer, Shallowest};
use super::{IntoRule, Particles, Rule, Visible};
use crate::bvh::{Limits, Work};
use crate::geometry::Parallelepiped;
use crate::query::SkipSets;
use crate::query::occlusion::{Eye, Hiding, Occlusion, Subject, Visibility};
use crate::query::{BroadPhase, Hides};
use crate::{Aim, Filter, Hit, Result, Scene};

/// Up to this many candidates are found one at a time and cast best first, which makes the fewest casts. Past them,
/// one pass casts whatever would be kept.
const CASTS_IN_ORDER: usize = 32;
/// After this many hidden candidates a search starts again, and skips the nodes that are hidden as a whole.
const PATIENCE: u64 = 12;

impl Scene {
    /// The best hit along a ray or at a pixel. It allocates nothing.
    ///
    /// With `None` as the rule it picks what shows, and forgives the miss of a mouse at a pixel, or of a laser along a ray.
    ///
    /// ```
    /// use pickwise::{Ray, Scene, Target};
    ///
    /// let mut scene = Scene::new();
    /// scene.insert(7, Target::sphere([0.0, 1.0, -20.0], 0.2).weight(2.0))?;
    /// let hit = scene.pick(Ray::new([0.0; 3], [0.0, 0.0, -1.0])?, None)?;
    /// assert_eq!(hit.map(|hit| hit.id), Some(7));
    /// # Ok::<(), pickwise::Error>(())
    /// ```
    #[inline]
    pub fn pick<'a>(&'a self, aim: impl Into<Aim<'a>>, rule: impl IntoRule) -> Result<Option<Hit>> {
        self.search(aim, rule).best()
    }

    /// A pick that can be given a filter, and asked for more than one hit or for its reasons.
    #[inline]
    pub fn search<'a>(&'a self, aim: impl Into<Aim<'a>>, rule: impl IntoRule) -> Search<'a> {
        Search::new(Source::Scene(self), aim.into(), rule)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Scene(&'a Scene),
    Particles(&'a Particles<'a>),
}

impl<'a> Source<'a> {
    /// The scene whose occluders and meshes may hide things. Particles have none.
    #[inline]
    pub fn scene(self) -> &'a Scene {
        static EMPTY: LazyLock<Scene> = LazyLock::new(Scene::new);
        if let Self::Scene(scene) = self { scene } else { &EMPTY }
    }
}

/// A pick that is ready to run, from [`Scene::search`] or [`Particles::search`].
#[must_use = "a search does nothing until it is asked for its hits"]
#[derive(Clone)]
pub struct Search<'a> {
    pub(super) source: Source<'a>,
    pub(super) aim: Aim<'a>,
    pub(super) rule: Rule,
    pub(super) filter: &'a Filter<'a>,
    work: Cell<Work>,
}

impl<'a> Search<'a> {
    #[inline]
    pub(super) fn new(source: Source<'a>, aim: Aim<'a>, rule: impl IntoRule) -> Self {
        Self { source, rule: rule.into_rule(&aim), aim, filter: &Filter::OPEN, work: Cell::default() }
    }

    /// Confines the search.
    #[inline]
    pub fn filter(self, filter: &'a Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// The best hit. It allocates nothing.
    pub fn best(&self) -> Result<Option<Hit>> {
        if self.filter.needs_sets() {
            return self.with_skip_sets(&mut |search| search.best());
        }
        if let Rule::Visible(rule) = self.rule {
            let mut kept = Collector::by_score(1, Vec::new());
            return self.gather_visible(rule, &mut kept).map(|()| kept.best());
        }
        let mut best = None;
        self.with_scorer(&mut |scorer| self.best_by(scorer).map(|hit| best = hit))?;
        Ok(best)
    }

    /// Replaces `hits` with the best `count`, best first.
    pub fn top(&self, count: usize, hits: &mut Vec<Hit>) -> Result<()> {
        if self.filter.needs_sets() {
            return self.with_skip_sets(&mut |search| search.top(count, hits));
        }
        if let Rule::Visible(rule) = self.rule {
            self.check()?;
            hits.clear();
            let mut kept = Collector::by_score(count.max(1), std::mem::take(hits));
            self.gather_visible(rule, &mut kept)?;
            *hits = kept.finish();
            hits.truncate(count);
            return Ok(());
        }
        self.with_scorer(&mut |scorer| {
            hits.clear();
            if count > 0 {
                let mut kept = Collector::new(scorer, count, std::mem::take(hits));
                self.gather(scorer, &mut kept)?;
                *hits = kept.finish();
            }
            Ok(())
        })
    }

    /// Replaces `hits` with all that qualify, best first.
    pub fn all(&self, hits: &mut Vec<Hit>) -> Result<()> {
        self.top(usize::MAX, hits)
    }

    /// How much of the index this search has looked at so far.
    pub fn work(&self) -> Work {
        self.work.get()
    }

    /// Runs the same search with room to hash the filter's long lists.
    #[cold]
    fn with_skip_sets<T>(&self, run: &mut dyn FnMut(&Search<'_>) -> T) -> T {
        let sets = SkipSets::default();
        let search = Search { filter: &self.filter.with_sets(&sets), ..self.clone() };
        let answer = run(&search);
        self.work.set(search.work());
        answer
    }

    /// The same search, with no work counted yet.
    pub(super) fn afresh(&self) -> Self {
        Self { work: Cell::default(), ..*self }
    }

    #[inline]
    fn check(&self) -> Result<()> {
        self.rule.check()?;
        self.filter.check()
    }

    fn gather_visible(&self, rule: Visible, kept: &mut Collector<'_>) -> Result<()> {
        self.check()?;
        self.count(match self.source {
            _ if self.aim.is_off_screen() => Work::default(),
            Source::Scene(scene) => rule.gather(scene, &self.aim, self.filter, kept)?,
            Source::Particles(particles) => rule.gather_particles(particles, &self.aim, self.filter, kept)?,
        });
        Ok(())
    }

    /// Checks the settings, and hands over the rule with its aim. `visible` has a search of its own, and no scorer.
    pub(in crate::query) fn with_scorer(&self, run: &mut dyn FnMut(&dyn Scorer) -> Result<()>) -> Result<()> {
        self.check()?;
        match self.rule {
            Rule::Visible(_) => Ok(()),
            Rule::Angle(rule) => run(&rule.scorer(self.aim.ray)),
            Rule::Offset(rule) => run(&rule.scorer(self.aim.ray)),
            Rule::Ray(rule) => run(&rule.scorer(self.aim)),
            Rule::Screen(rule) => run(&rule.scorer(self.aim)?),
            Rule::Surface(rule) => {
                let front: Shallowest<'_> = rule.scorer(self.aim)?;
                run(&front.slab(self.best_by(&front)?))
            }
        }
    }

    #[inline]
    fn best_by(&self, scorer: &dyn Scorer) -> Result<Option<Hit>> {
        let mut kept = Collector::new(scorer, 1, Vec::new());
        self.gather(scorer, &mut kept)?;
        Ok(kept.best())
    }

    /// Hands over the narrow phase of this search with a rule.
    #[inline]
    pub(super) fn with_narrow<T>(&self, scorer: &dyn Scorer, run: impl FnOnce(NarrowPhase<'_>) -> T) -> T {
        let room;
        let scene = self.source.scene();
        let visibility = Visibility::new(scene, self.filter);
        let mut occlusion = None;
        if visibility.can_hide() || scene.meshes().len() > 0 || scene.has_overlays() {
            room = Occlusion::new(visibility, Eye::of_aim(&self.aim), self.aim.camera(), Hiding::Meshes);
            occlusion = Some(&room);
        }
        run(NarrowPhase { scorer, aim: &self.aim, filter: self.filter, occlusion })
    }

    /// Offers the collector all that qualifies and is not hidden.
    fn gather(&self, scorer: &dyn Scorer, kept: &mut Collector<'_>) -> Result<()> {
        if self.aim.is_off_screen() {
            return Ok(());
        }
        self.with_narrow(scorer, |narrow| {
            if self.filter.line_of_sight.is_some() {
                return self.gather_in_order(narrow, kept);
            }
            let mut pass = Pass { patience: PATIENCE, ..Pass::new(narrow, kept) };
            self.broad_phase(&mut pass, None)?;
            if pass.patience > 0 {
                return Ok(());
            }
            let Some(occlusion) = narrow.occlusion else { return Ok(()) };
            let around_points = scorer.envelope().planes(matches!(occlusion.eye, Eye::Parallel { .. }));
            let hides = |solid: &Parallelepiped, count: usize, subject: Subject| match (subject.id, &around_points) {
                (Some(_), Some(planes)) => occlusion.hides_box(solid, planes, subject, count),
                (None, _) if occlusion.drawn.scene.has_overlays() => false,
                // A shape may show by a part that is outside the envelope, so all of its box has to be hidden.
                _ => occlusion.hides_box(solid, &[], subject, count),
            };
            kept.clear();
            self.broad_phase(&mut Pass::new(narrow, kept), Some(&hides))
        })
    }

    /// For a game's own line of sight, which is slow and casts no shadows: asks about the best candidates first.
    fn gather_in_order(&self, narrow: NarrowPhase<'_>, kept: &mut Collector<'_>) -> Result<()> {
        let mut after = None;
        for _ in 0..if kept.count <= CASTS_IN_ORDER { CASTS_IN_ORDER } else { 0 } {
            let mut next = Collector::new(narrow.scorer, 1, Vec::new());
            let mut pass = Pass { after, drops_hidden: false, ..Pass::new(narrow, &mut next) };
            self.broad_phase(&mut pass, None)?;
            let (Some(thing), Some(hit)) = (pass.latest, next.best()) else { return Ok(()) };
            after = next.worst;
            if narrow.shows(&thing, &hit) {
                kept.offer(hit);
                if kept.worst.is_some() {
                    return Ok(());
                }
            }
        }
        self.broad_phase(&mut Pass { after, ..Pass::new(narrow, kept) }, None)
    }

    fn broad_phase(&self, pass: &mut Pass<'_, '_, '_>, hides: Option<Hides<'_>>) -> Result<()> {
        let (scorer, filter) = (pass.narrow.scorer, self.filter);
        let envelope = scorer.envelope();
        // The rules that work in pixels keep between near and far by their envelopes.
        let mut work = filter.with_planes(self.aim.camera().filter(|_| !self.rule.needs_camera()), |planes| {
            let boost = filter.adjust.filter(|_| scorer.ranks_by_score()).map_or(1.0, |(most, _)| most);
            let limits = Limits { planes, range: filter.range, boost, is_hidden: None };
            let phase =
                BroadPhase { envelope: &envelope, limits: &limits, filter, points: scorer.takes_points(), hides };
            match self.source {
                Source::Scene(scene) => {
                    pass.offer_touches(scene);
                    scene.broad_phase(&phase, pass)
                }
                Source::Particles(particles) => particles.broad_phase(&phase, pass),
            }
        });
        (work.scored, work.casts) = (pass.scored, pass.narrow.occlusion.map_or(0, |it| it.take_work().casts));
        self.count(work);
        pass.fault.take().map_or(Ok(()), Err)
    }

    #[inline]
    fn count(&self, mut work: Work) {
        work += self.work.get();
        self.work.set(work);
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { aim, rule, filter, .. } = self;
        f.debug_struct("Search").field("aim", aim).field("rule", rule).field("filter", filter).finish_non_exhaustive()
    }
}
