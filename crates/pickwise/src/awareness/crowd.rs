//! What every observer sees in one update, worked out in buffers that are kept so that it allocates nothing.

use super::Settings;
use super::budget::{Queued, RoundRobin};
use super::pair_map::Pair;
use crate::sight::{Observer, Seen, SightQuery, of_observer};
use crate::{Error, Filter, Result, Scene};

/// From this many observers on, the work is spread over threads. Fewer are done before threads would pay.
#[cfg(feature = "threads")]
const MANY: usize = 256;

/// What an update has learned of one pair.
#[derive(Clone, Copy, Debug)]
pub(super) enum Finding {
    /// The owner is in the observer's cones, but the budget has not got to it.
    Waiting,
    /// Its turn has come, and it is hidden.
    Hidden,
    /// It shows this plainly, with its centre here.
    Seen { clarity: f64, at: [f64; 3] },
}

/// All that one update looks with.
#[derive(Clone, Copy)]
pub(super) struct Update<'a> {
    pub scene: &'a Scene,
    pub observers: &'a [(u64, Observer<'a>)],
    pub filter: &'a Filter<'a>,
    pub settings: &'a Settings,
}

impl<'a> Update<'a> {
    fn query(&self, index: usize) -> Result<SightQuery<'a>> {
        let (id, observer) = &self.observers[index];
        SightQuery::new(self.scene, observer, self.filter)
            .map_err(|error| of_observer(format_args!("under id {id}"), &error))
    }

    fn finding(&self, query: &SightQuery, seen: &Seen) -> Finding {
        Finding::Seen { clarity: self.settings.clarity(query, seen), at: seen.at }
    }
}

/// One thread's buffers.
#[derive(Clone, Debug, Default)]
struct Batch {
    seen: Vec<Seen>,
    /// Where a pair comes twice, the later one counts.
    findings: Vec<(Pair, Finding)>,
}

impl Batch {
    fn look(&mut self, update: &Update<'_>, observers: &[(u64, usize)]) -> Result<()> {
        for &(id, index) in observers {
            let query = update.query(index)?;
            self.seen.clear();
            query.see(index, &mut self.seen);
            self.findings.extend(self.seen.iter().map(|seen| ((id, seen.id), update.finding(&query, seen))));
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Crowd {
    /// Each observer's id and index, by id.
    order: Vec<(u64, usize)>,
    batches: Vec<Batch>,
    queue: Vec<Queued>,
    round_robin: RoundRobin,
}

impl Crowd {
    /// Checks the observers, and looks with each. No budget is spent on a pair that `counts` refuses.
    pub fn look(&mut self, update: &Update<'_>, counts: impl Fn(Pair) -> bool) -> Result<()> {
        self.order.clear();
        self.order.extend(update.observers.iter().enumerate().map(|(index, &(id, _))| (id, index)));
        self.order.sort_unstable();
        if let Some(twins) = self.order.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::invalid("observers", format!("has the id {} twice", twins[0].0)));
        }
        self.batches.resize_with(self.batches.len().max(1), Batch::default);
        self.batches.iter_mut().for_each(|batch| batch.findings.clear());
        if update.settings.budget.is_some() || update.filter.has_own_sight() {
            return self.look_in_turns(update, counts);
        }
        self.look_at_once(update)?;
        self.round_robin.restart();
        Ok(())
    }

    /// What the last look found.
    pub fn findings(&self) -> impl Iterator<Item = (Pair, Finding)> {
        self.batches.iter().flat_map(|batch| &batch.findings).copied()
    }

    fn look_at_once(&mut self, update: &Update<'_>) -> Result<()> {
        #[cfg(feature = "threads")]
        if self.order.len() >= MANY {
            use rayon::prelude::*;
            let (Update { scene, observers, settings, .. }, filter) = (*update, update.filter.without_closures());
            // Errors come first, and on this thread, so that the same one is always reported.
            self.order.iter().try_for_each(|&(_, index)| update.query(index).map(drop))?;
            self.batches.resize_with(8 * crate::threads(), Batch::default);
            let chunks = self.order.par_chunks(self.order.len().div_ceil(self.batches.len()));
            return chunks.zip(&mut self.batches).try_for_each(|(chunk, batch)| {
                batch.look(&Update { scene, observers, filter: &filter(), settings }, chunk)
            });
        }
        self.batches[0].look(update, &self.order)
    }

    fn look_in_turns(&mut self, update: &Update<'_>, counts: impl Fn(Pair) -> bool) -> Result<()> {
        let Batch { seen: parts, findings } = &mut self.batches[0];
        parts.clear();
        self.queue.clear();
        for &(id, index) in &self.order {
            let mut start = parts.len();
            update.query(index)?.gather(index, parts);
            for group in parts[start..].chunk_by(|a, b| a.id == b.id) {
                let (pair, range) = ((id, group[0].id), start..start + group.len());
                start = range.end;
                self.queue.extend(counts(pair).then_some(Queued { pair, parts: range }));
            }
        }
        findings.extend(self.queue.iter().map(|queued| (queued.pair, Finding::Waiting)));

        let mut budget = update.settings.budget.map_or(usize::MAX, |casts| casts as usize);
        for run in self.round_robin.order(&self.queue).into_iter().flat_map(|half| half.chunk_by(Queued::same_observer))
        {
            let query = update.query(parts[run[0].parts.start].observer)?;
            for Queued { pair, parts: range } in run {
                let Some(seen) = self.round_robin.take_turn(*pair, &parts[range.clone()], &query, &mut budget) else {
                    return Ok(());
                };
                findings.push((*pair, seen.map_or(Finding::Hidden, |seen| update.finding(&query, &seen))));
            }
        }
        Ok(())
    }
}
