//! From one sample to the next: which thing the aim is on.

use glam::DVec3;

use super::Settings;
use super::candidates::{Candidates, MOST_CANDIDATES, Searcher};
use super::extent::inset;
use super::follow::Follow;
use super::history::Snapshot;
use super::offset::Offset;
use super::sample::Sample;
use super::steady::Steady;
use crate::{Filter, Hit, Ray, Result, Rule, Scene};

/// Stickiness is at most this share of the way to the held thing, so that a close neighbour can still be reached.
const STICKY_SHARE: f64 = 0.15;

/// The degrees a second at which stickiness is halved: above what tremor leaves in the smoothed speed, and below an
/// aimed move. So a quick sweep does not cling to what it passes.
const SWEEP_SPEED: f64 = 6.0;

/// What a sample is judged against.
pub(super) struct Context<'a> {
    pub scene: &'a Scene,
    pub filter: &'a Filter<'a>,
    pub settings: &'a Settings,
    pub offset: Offset,
}

impl Context<'_> {
    /// The candidates of a sample that is moved to `spot`, among the owners that are not `passed`.
    fn rank(&self, searcher: &mut Searcher, sample: &Sample, spot: DVec3, passed: &[u64]) -> Result<Candidates> {
        let rule = self.settings.rule_for(sample);
        // Under `visible` each candidate costs a search of its surface, and a plain mouse has use for only two.
        let Settings { follow_time, max_offset, graze_radius, .. } = *self.settings;
        let is_plain = [follow_time, max_offset, graze_radius] == [0.0; 3] && passed.is_empty();
        let count = if is_plain && matches!(rule, Rule::Visible(_)) { 2 } else { MOST_CANDIDATES };
        let near = searcher.rank(self.scene, sample.aimed_at(spot), rule, self.filter, passed, count)?;
        Ok(near.past_graze(self.scene, sample, self.settings.graze_radius))
    }

    /// The first of those. Only a graze needs the others.
    fn best(&self, searcher: &mut Searcher, sample: &Sample, spot: DVec3) -> Result<Option<Hit>> {
        match self.settings.rule_for(sample) {
            rule @ Rule::Visible(_) => self.scene.search(sample.aimed_at(spot), rule).filter(self.filter).best(),
            _ => Ok(self.rank(searcher, sample, spot, &[])?.best()),
        }
    }
}

/// A thing that the user stepped to, which holds while the aim stays where it was.
#[derive(Clone, Copy, Debug)]
struct Pin {
    owner: u64,
    spot: DVec3,
}

/// All that is known after a good sample. Each is made from the last, so a refused sample changes nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hover {
    pub time: f64,
    pub sample: Sample,
    pub near: Candidates,
    pub choice: Option<Hit>,
    steady: Steady,
    follow: Follow,
    /// The steadied spot with the offset added.
    spot: DVec3,
    /// Where the aim last was when the choice won unaided.
    won_at: DVec3,
    pin: Option<Pin>,
}

impl Hover {
    /// The state after `sample`. `passed` holds the owners that were stepped past to reach the pin, if there is one.
    pub fn after(
        last: Option<&Self>,
        time: f64,
        sample: Sample,
        context: &Context,
        searcher: &mut Searcher,
        passed: &[u64],
    ) -> Result<Self> {
        let Context { scene, settings, offset, .. } = *context;
        let elapsed = last.map_or(0.0, |last| time - last.time);
        let steady = last.map_or(Steady::at(sample.spot), |last| last.steady.after(sample.spot, elapsed, settings));
        let [right, up] = sample.axes(steady.spot, scene.up().into());
        let offset = offset.at(sample.pitch(steady.spot, scene.up().into()), settings.max_offset);
        let spot = steady.spot + right * offset.x + up * offset.y;
        let mut rank = |passed| context.rank(searcher, &sample, spot, passed);

        let pin =
            last.and_then(|last| last.pin).filter(|pin| pin.spot.distance(steady.spot) <= settings.drag_threshold);
        let mut near = rank(if pin.is_some() { passed } else { &[] })?;
        let pinned = pin.and_then(|pin| near.of(pin.owner));
        if pin.is_some() && pinned.is_none() {
            near = rank(&[])?;
        }
        let follow = last.map_or_else(Follow::default, |last| last.follow);
        let follow = follow.after(scene, &sample, &near, elapsed, settings.follow_time);
        let (choice, pin) = (pinned.or(near.best()), pinned.and(pin));
        let mut next = Self { time, sample, near, choice, steady, follow, spot, won_at: spot, pin };

        if let (Some(last), None) = (last, pin) {
            if let Some(held) = next.sticks(last, context, searcher)? {
                (next.choice, next.won_at) = (Some(held), last.won_at);
            }
            let followed = |leader| follow.overtakes(scene, leader, &sample, spot, &near, settings.follow_time);
            next.choice = next.choice.and_then(followed).or(next.choice);
        }
        Ok(next)
    }

    /// The last choice, if it has lost so narrowly that a nudge of the aim back toward it makes it win again.
    ///
    /// Asking the rule again, instead of comparing scores, works for any rule, and at the edge of its reach too.
    fn sticks(&self, last: &Self, context: &Context, searcher: &mut Searcher) -> Result<Option<Hit>> {
        let lost = |held: &Hit| self.choice.is_none_or(|best| best.owner != held.owner);
        let Some(held) = last.choice.filter(lost) else { return Ok(None) };
        let current = self.near.of(held.owner);
        let place = self.sample.spot_of(current.unwrap_or(held).at).unwrap_or(last.won_at);
        // The thinner of the two decides, or a wall would keep the hover from a wire that runs across it.
        let inset = [held].into_iter().chain(self.choice).map(|hit| inset(context.scene, &self.sample, hit));
        let to_middle = place.distance(self.spot) + inset.fold(f64::INFINITY, f64::min);
        let speed = self.steady.velocity.distance(self.follow.velocity_of(held.owner)) / SWEEP_SPEED;
        let stickiness = context.settings.stickiness / (1.0 + speed * speed);
        let nudge = stickiness.min(STICKY_SHARE * to_middle);
        // For a long thing, a nudge toward its centre may run along its border. So also try toward where it last won.
        let steps =
            [(place - self.spot).normalize_or_zero() * nudge, (last.won_at - self.spot).clamp_length_max(nudge)];
        for spot in steps.map(|step| self.spot + step) {
            let best = context.best(searcher, &self.sample, spot)?;
            if best.is_some_and(|best| best.owner == held.owner) {
                return Ok(current.or(best));
            }
        }
        Ok(None)
    }

    /// The same aim, pinned to the best thing that is not `passed`, if there is one.
    pub fn stepped(&self, context: &Context, searcher: &mut Searcher, passed: &[u64]) -> Result<Self> {
        let near = context.rank(searcher, &self.sample, self.spot, passed)?;
        let pin = near.best().map(|hit| Pin { owner: hit.owner, spot: self.steady.spot });
        Ok(Self { near, choice: near.best(), pin, ..*self })
    }

    pub fn is_pinned(&self) -> bool {
        self.pin.is_some()
    }

    pub fn ray(&self) -> Ray {
        self.sample.aimed_at(self.spot).ray
    }

    pub fn snapshot(&self) -> Snapshot {
        let Self { time, sample, steady, choice, .. } = *self;
        let hover_velocity = choice.map_or(DVec3::ZERO, |hit| self.follow.velocity_of(hit.owner));
        Snapshot { time, start: sample.ray.start, raw: sample.spot, steady: steady.spot, hover: choice, hover_velocity }
    }
}
