//! Every meter of a crowd, and the update that moves them.

use super::budget::{Pair, RoundRobin};
use super::meter_state::MeterState;
use super::pair_map::PairMap;
use super::{Event, Meter, Settings};
use crate::query::SkipSets;
use crate::sight::{Observer, Seen, SightQuery, of_observer};
use crate::{Error, Filter, Result, Scene, check};

/// The meters of any number of observers, each for every owner that it has seen lately.
#[derive(Clone, Debug, Default)]
pub struct Awareness {
    settings: Settings,
    time: Option<f64>,
    meters: PairMap<MeterState>,
    factors: Factors,
    round_robin: RoundRobin,
    seen: Vec<Seen>,
}

#[derive(Clone, Debug, Default)]
struct Factors {
    /// By the owner and 0.
    of_owners: PairMap<f64>,
    of_pairs: PairMap<f64>,
}

impl Factors {
    fn of(&self, pair: Pair) -> f64 {
        self.of_pairs.get(pair).or_else(|| self.of_owners.get((pair.1, 0))).copied().unwrap_or(1.0)
    }
}

impl Awareness {
    /// Starts with nobody aware of anything.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, with settings of your own.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        settings.check()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// The settings in use.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings and keeps the meters.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// Scales how fast an owner fills every meter from the next update on: less than 1 in the dark, 0 for unseen.
    pub fn set_factor(&mut self, owner: u64, factor: f64) -> Result<()> {
        let factor = check::non_negative("factor", factor)?;
        self.factors.of_owners.set((owner, 0), (factor != 1.0).then_some(factor));
        Ok(())
    }

    /// Gives one observer a factor for an owner in place of the owner's own, or with `None` takes it away again.
    pub fn set_pair_factor(&mut self, observer: u64, owner: u64, factor: Option<f64>) -> Result<()> {
        let factor = factor.map(|factor| check::non_negative("factor", factor)).transpose()?;
        self.factors.of_pairs.set((observer, owner), factor);
        Ok(())
    }

    /// Moves the meters on to `time`, looks again, and replaces `events` with what has happened, oldest first.
    ///
    /// Each observer comes with an id of your choosing that stays the same between updates. One that is left out sees
    /// nothing, and its meters drain. The filter applies as in [`Scene::see`].
    pub fn update(
        &mut self,
        scene: &Scene,
        time: f64,
        observers: &[(u64, Observer)],
        filter: &Filter,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let last = self.time.unwrap_or(time);
        check::time(time, last)?;
        filter.check()?;
        let sets = SkipSets::default();
        let filter = &filter.with_sets(&sets);
        let mut observers = observers.to_vec();
        observers.sort_unstable_by_key(|&(id, _)| id);
        if let Some(twins) = observers.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::invalid("observers", format!("has the id {} twice", twins[0].0)));
        }
        let (ids, observers): (Vec<u64>, Vec<Observer>) = observers.into_iter().unzip();
        let query = |(id, observer)| {
            SightQuery::new(scene, observer, filter).map_err(|error| of_observer(format_args!("under id {id}"), &error))
        };
        let queries = ids.iter().zip(&observers).map(query).collect::<Result<Vec<SightQuery>>>()?;
        let in_turns = self.settings.budget.is_some() || filter.line_of_sight.is_some();
        if !in_turns {
            scene.see_many(&observers, filter, &mut self.seen)?;
            self.round_robin = RoundRobin::default();
        }

        self.time = Some(time);
        events.clear();
        for (_, state) in &mut self.meters.0 {
            state.advance(&self.settings, last, time, events);
        }
        events.sort_by(|a, b| a.time.total_cmp(&b.time));

        if in_turns {
            self.look_in_turns(&ids, &queries);
        }
        let mut new = Vec::new();
        for seen in &self.seen {
            let pair = (ids[seen.observer], seen.id);
            let clarity = self.settings.clarity(&queries[seen.observer], seen);
            if clarity * self.factors.of(pair) > 0.0 {
                let state = self.meters.get_mut(pair).unwrap_or_else(|| {
                    let last = new.len();
                    new.push((pair, MeterState::new(pair.0, pair.1)));
                    &mut new[last].1
                });
                (state.clarity, state.in_view) = (clarity, true);
                (state.meter.last_position, state.meter.last_seen) = (seen.at, time);
            }
        }
        self.meters.add(new);
        self.meters.retain(&mut |pair, state| state.settle(time, self.factors.of(pair)));
        Ok(())
    }

    /// Leaves the new sightings in `seen`, and marks as in view the pairs that keep their last result.
    fn look_in_turns(&mut self, ids: &[u64], queries: &[SightQuery]) {
        let mut parts = Vec::new();
        for (index, query) in queries.iter().enumerate() {
            query.gather(index, &mut parts);
        }
        let groups = parts.chunk_by(|a, b| (a.observer, a.id) == (b.observer, b.id));
        let pairs = groups.map(|parts| ((ids[parts[0].observer], parts[0].id), parts));
        let queue: Vec<_> = pairs.filter(|&(pair, _)| self.factors.of(pair) > 0.0).collect();

        let mut mark = |pair, in_view| {
            if let Some(state) = self.meters.get_mut(pair) {
                state.in_view = in_view;
            }
        };
        queue.iter().for_each(|&(pair, _)| mark(pair, true));
        self.seen.clear();
        self.round_robin.take(
            &queue,
            queries,
            self.settings.budget.map_or(usize::MAX, |casts| casts as usize),
            |pair, seen| {
                mark(pair, false);
                self.seen.extend(seen);
            },
        );
    }

    /// One observer's meter for one owner, or `None` when it is empty and the owner is out of sight.
    pub fn meter(&self, observer: u64, owner: u64) -> Option<Meter> {
        self.meters.get((observer, owner)).map(|state| state.meter)
    }

    /// Every meter, by observer and then by owner.
    pub fn meters(&self) -> impl Iterator<Item = Meter> {
        self.meters.0.iter().map(|(_, state)| state.meter)
    }

    /// One observer's meters, by owner.
    pub fn meters_of(&self, observer: u64) -> impl Iterator<Item = Meter> {
        let meters = self.meters.starting_at((observer, 0)).iter().map(|(_, state)| state.meter);
        meters.take_while(move |meter| meter.observer == observer)
    }

    /// Drops an observer's meters and factors at once, without events: for a guard who is knocked out.
    pub fn forget_observer(&mut self, observer: u64) {
        self.meters.retain(&mut |pair, _| pair.0 != observer);
        self.factors.of_pairs.retain(&mut |pair, _| pair.0 != observer);
    }

    /// Drops every meter and factor for an owner at once, without events: for a player who respawns.
    pub fn forget_owner(&mut self, owner: u64) {
        self.meters.retain(&mut |pair, _| pair.1 != owner);
        self.factors.of_pairs.retain(&mut |pair, _| pair.1 != owner);
        self.factors.of_owners.set((owner, 0), None);
    }
}
