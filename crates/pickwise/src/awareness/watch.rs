//! Every meter of a crowd, and the update that moves them.

use super::crowd::{Crowd, Finding, Update};
use super::meter_state::MeterState;
use super::pair_map::{Pair, PairMap};
use super::{Event, Meter, Settings};
use crate::query::SkipSets;
use crate::sight::Observer;
use crate::{Filter, Result, Scene, check};

/// The meters of any number of observers, each for every owner that it has seen lately.
#[derive(Clone, Debug, Default)]
pub struct Awareness {
    settings: Settings,
    time: Option<f64>,
    meters: PairMap<MeterState>,
    factors: Factors,
    crowd: Crowd,
    /// Empty between updates.
    new_meters: Vec<(Pair, MeterState)>,
    skip_sets: SkipSets,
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

    /// Takes away every factor, of owners and of pairs, for a game that sets them afresh in each frame.
    pub fn clear_factors(&mut self) {
        self.factors.of_owners.0.clear();
        self.factors.of_pairs.0.clear();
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
    ///
    /// It allocates only when more are in view than ever before. From 256 observers on it uses every core.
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
        let filter = &filter.with_kept_sets(&mut self.skip_sets);
        let update = Update { scene, observers, filter, settings: &self.settings };
        self.crowd.look(&update, |pair| self.factors.of(pair) > 0.0)?;

        self.time = Some(time);
        events.clear();
        for (_, state) in &mut self.meters.0 {
            state.advance(&self.settings, last, time, events);
        }
        let rest = |event: &Event| (event.observer, event.id, event.kind as u8);
        events.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then_with(|| rest(a).cmp(&rest(b))));

        for (pair, finding) in self.crowd.findings() {
            match (finding, self.meters.get_mut(pair)) {
                (Finding::Seen { clarity, at }, known) if clarity * self.factors.of(pair) > 0.0 => match known {
                    Some(state) => state.sight(clarity, at, time),
                    None => {
                        let mut state = MeterState::new(pair);
                        state.sight(clarity, at, time);
                        self.new_meters.push((pair, state));
                    }
                },
                (finding, Some(state)) => state.in_view = matches!(finding, Finding::Waiting),
                (_, None) => {}
            }
        }
        self.meters.add(&mut self.new_meters);
        self.meters.retain(&mut |pair, state| state.settle(time, self.factors.of(pair)));
        Ok(())
    }

    /// Raises a meter to at least `level`, from 0 to 1, as for a noise, a wound or a shout from another guard.
    ///
    /// `at` becomes the last known position, and the meter holds as after a sighting. The next update changes the stage
    /// and has the events. The owner need not be in the scene, so a thrown stone can have an id of its own.
    pub fn alert(&mut self, observer: u64, owner: u64, at: impl Into<[f64; 3]>, level: f64) -> Result<()> {
        let (at, level) = (check::vector("at", at.into())?, check::between("level", level, 0.0, 1.0)?);
        let pair = (observer, owner);
        self.meters.get_or_insert(pair, MeterState::new(pair)).alert(level, at.into(), self.time.unwrap_or(0.0));
        Ok(())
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
