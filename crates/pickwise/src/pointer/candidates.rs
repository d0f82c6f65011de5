//! The few best things for one aim, and whether a thing is still there.

use super::sample::Sample;
use crate::{Aim, Filter, Hit, Result, Rule, Scene};

pub(super) const MOST_CANDIDATES: usize = 8;

/// The best hit of each of the leading owners, best first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Candidates([Option<Hit>; MOST_CANDIDATES]);

impl Candidates {
    pub fn iter(&self) -> impl Iterator<Item = Hit> + '_ {
        self.0.iter().map_while(|hit| *hit)
    }

    pub fn best(&self) -> Option<Hit> {
        self.0[0]
    }

    pub fn of(&self, owner: u64) -> Option<Hit> {
        self.iter().find(|hit| hit.owner == owner)
    }

    /// Puts first a target that scores better than a small direct hit, unless that hit wholly covers it.
    pub fn past_graze(mut self, scene: &Scene, sample: &Sample, graze_radius: f64) -> Self {
        let disc = |hit: Hit| {
            let size = scene.target(hit.id)?.shape.size();
            Some((sample.spot_of(hit.at)?, sample.span(hit.at.into(), size)))
        };
        let Some(leader) = self.best().filter(|hit| hit.touch.is_some() && graze_radius > 0.0) else { return self };
        let Some((centre, span)) = disc(leader).filter(|&(_, span)| span < graze_radius) else { return self };
        let shows =
            |hit| !holds_start(hit) && disc(hit).is_some_and(|(at, radius)| at.distance(centre) + radius > span);
        // Scores that differ by rounding alone are things in line, of which the nearest stays first.
        let rivals = self.iter().enumerate().filter(|&(_, hit)| hit.score + 1e-9 < leader.score && shows(hit));
        if let Some((place, _)) = rivals.min_by(|a, b| a.1.score.total_cmp(&b.1.score)) {
            self.0[..=place].rotate_right(1);
        }
        self
    }

    fn offer(&mut self, hit: Hit) {
        if let Some(slot) = self.0.iter_mut().find(|slot| slot.is_none_or(|held| held.owner == hit.owner)) {
            slot.get_or_insert(hit);
        }
    }
}

/// Whether the ray starts inside the thing, as in a room or a trigger volume. Such a thing never overtakes another.
pub(super) fn holds_start(hit: Hit) -> bool {
    hit.touch == Some(0.0)
}

/// The buffers that searches fill, kept so that a sample allocates nothing.
#[derive(Debug)]
pub(super) struct Searcher {
    hits: Vec<Hit>,
    passed: Vec<u64>,
}

impl Clone for Searcher {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl Searcher {
    pub fn new() -> Self {
        Self { hits: Vec::with_capacity(2 * MOST_CANDIDATES), passed: Vec::with_capacity(64) }
    }

    /// The candidates among the owners that are not `passed`. The first two are always the best two.
    pub fn rank(
        &mut self,
        scene: &Scene,
        aim: Aim,
        rule: &Rule,
        filter: &Filter,
        passed: &[u64],
    ) -> Result<Candidates> {
        let mut found = Candidates::default();
        let narrowed = passing(*filter, passed);
        scene.search(aim, rule).filter(&narrowed).top(MOST_CANDIDATES, &mut self.hits)?;
        self.hits.iter().for_each(|&hit| found.offer(hit));
        // A cloud, or a thing of many parts, can fill the list by itself.
        if let ([Some(best), None, ..], MOST_CANDIDATES) = (found.0, self.hits.len()) {
            self.passed.clear();
            self.passed.extend(passed.iter().chain([&best.owner]));
            let narrowed = passing(*filter, &self.passed);
            found.0[1] = scene.search(aim, rule).filter(&narrowed).best()?;
        }
        Ok(found)
    }
}

fn passing<'a>(mut filter: Filter<'a>, owners: &'a [u64]) -> Filter<'a> {
    filter.passed = owners;
    filter
}

/// The hit if its part is still there and enabled, or else moved to another such part of its owner.
pub(super) fn still_there(scene: &Scene, hit: Hit) -> Option<Hit> {
    let counts = |id: u64, owner: Option<u64>, enabled: bool| enabled && owner.unwrap_or(id) == hit.owner;
    if scene.target(hit.id).is_some_and(|target| counts(hit.id, target.owner, target.enabled))
        || scene.cloud(hit.id).is_some_and(|cloud| counts(hit.id, cloud.owner, cloud.enabled))
    {
        return Some(hit);
    }
    let targets = scene.parts_of(hit.owner).filter(|(_, target)| target.enabled).map(|(id, target)| (id, target.at));
    let clouds =
        scene.clouds().filter(|(id, cloud)| counts(*id, cloud.owner, cloud.enabled)).map(|(id, _)| (id, hit.at));
    let (id, at) = targets.chain(clouds).min_by_key(|&(id, _)| id)?;
    Some(Hit { id, at, index: None, touch: None, ..hit })
}
