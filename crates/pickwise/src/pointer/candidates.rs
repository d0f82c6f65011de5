//! The few best things for one aim, and whether a thing is still there.

use super::extent::Extent;
use super::follow::LONGEST_TRAIL;
use super::sample::{PIXELS, Sample};
use crate::{Aim, Camera, Filter, Hit, Result, Rule, Scene};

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
        let is_graze = |hit: &Hit| hit.touch.is_some() && hit.priority == 0 && graze_radius > 0.0;
        let Some(leader) = self.best().filter(is_graze) else { return self };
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

/// The buffer that searches fill, kept so that a sample allocates nothing.
#[derive(Debug)]
pub(super) struct Searcher {
    hits: Vec<Hit>,
}

impl Clone for Searcher {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl Searcher {
    pub fn new() -> Self {
        Self { hits: Vec::with_capacity(2 * MOST_CANDIDATES) }
    }

    /// Up to `count` candidates among the owners that are not `passed`. The first two are always the best two.
    pub fn rank(
        &mut self,
        scene: &Scene,
        aim: Aim,
        rule: &Rule,
        filter: &Filter,
        passed: &[u64],
        count: usize,
    ) -> Result<Candidates> {
        let mut found = Candidates::default();
        let mut filter = *filter;
        (filter.passed, filter.seeks_rivals) = (passed, true);
        let rule = &among_rivals(scene, aim, rule, &filter)?;
        scene.search(aim, rule).filter(&filter).top(count, &mut self.hits)?;
        self.hits.iter().for_each(|&hit| found.offer(hit));
        // A cloud, or a thing of many parts, can fill the list by itself.
        if let [Some(best), None, ..] = found.0
            && self.hits.len() == count
        {
            filter.leader = Some(best.owner);
            found.0[1] = scene.search(aim, rule).filter(&filter).best()?;
        }
        Ok(found)
    }
}

/// The rule, with its reach cut down to what could rival the best. In a building, proving that nothing else shows within
/// ten degrees of a laser takes milliseconds.
fn among_rivals(scene: &Scene, aim: Aim, rule: &Rule, filter: &Filter) -> Result<Rule> {
    let Rule::Visible(rule) = *rule else { return Ok(*rule) };
    let rivalry = (LONGEST_TRAIL * PIXELS).max(2.5 * rule.spread);
    if rule.margin <= rivalry {
        return Ok(rule.into());
    }
    let gap = scene.search(aim, rule).filter(filter).best()?.and_then(|best| best.gap).unwrap_or(0.0);
    Ok(rule.margin(rule.margin.min(gap / aim.camera().map_or(1.0, Camera::scale) + rivalry)).into())
}

/// The hit if its part is still there and enabled, or else moved to another such part of its owner.
pub(super) fn still_there(scene: &Scene, hit: Hit) -> Option<Hit> {
    let counts = |id: u64| scene.attributes(id).is_some_and(|thing| thing.enabled && thing.owner == hit.owner);
    if counts(hit.id) {
        return Some(hit);
    }
    let id = scene.ids_under(hit.owner).filter(|&id| counts(id)).min()?;
    let at = Extent::of(scene, id).map_or(hit.at.into(), |extent| extent.centre);
    Some(Hit { score: hit.score, ..Hit::new(id, hit.owner, None, at, hit.distance) })
}
