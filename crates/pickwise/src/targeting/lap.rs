//! `next` and `previous`.
//!
//! A lap fixes its order when it starts, so that jostling targets can neither come twice nor be missed. Those not yet
//! met lie after the cursor: a newcomer is put among them, and one that is gone when its turn comes is dropped.
//!
//! A turn of the camera never ends a lap, because a lock-on camera turns to each new target. It only re-sorts those who
//! have not been met yet.

use std::collections::VecDeque;

use super::context::Context;
use super::eligible::CAPACITY;
use super::ranking::{Rank, Ranking};
use super::streak::Streak;

/// How many steps `previous` can retrace. Beyond them it follows the lap's order backwards.
const LONGEST_TRAIL: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Lap {
    streak: Option<Streak>,
    /// Whether the target came from a click, a scan or the game. A new lap then counts it as met.
    chosen_elsewhere: bool,
    /// Ids, in the order of the lap.
    ring: Vec<u64>,
    /// The same ids, sorted.
    members: Vec<u64>,
    cursor: usize,
    /// Whether the cursor has gone round the ring. From then on the order is fixed, so nobody comes twice too soon.
    wrapped: bool,
    /// The targets that `next` stepped away from, latest last.
    trail: VecDeque<u64>,
    /// The ranks of those not in the ring, best first, while a step is worked out.
    newcomers: Vec<Rank>,
}

impl Lap {
    pub fn new() -> Self {
        Self {
            streak: None,
            chosen_elsewhere: false,
            ring: Vec::with_capacity(CAPACITY),
            members: Vec::with_capacity(CAPACITY),
            cursor: 0,
            wrapped: false,
            trail: VecDeque::with_capacity(CAPACITY),
            newcomers: Vec::with_capacity(CAPACITY),
        }
    }

    /// Ends the lap after a pause.
    pub fn age(&mut self, context: &Context<'_>) {
        self.streak = self.streak.filter(|streak| !streak.has_paused(context));
    }

    /// Ends the lap, because something else has changed the target.
    pub fn interrupt(&mut self) {
        (self.streak, self.chosen_elsewhere) = (None, true);
    }

    pub fn is_running(&self) -> bool {
        self.streak.is_some()
    }

    /// What [`Self::next`] would give. Unless the lap is running, a shortlist is enough.
    pub fn peek(&mut self, ranking: &Ranking, current: Option<u64>, context: &Context<'_>) -> Option<u64> {
        if self.streak.is_none() {
            return ranking.best(current);
        }
        self.find_newcomers(ranking);
        let present = |ids: &[u64]| ids.iter().find_map(|&id| ranking.find(id)).map(|place| ranking.ranks[place]);
        let (met, unmet) = self.ring.split_at(self.cursor + 1);
        let first = if self.needs_resort(context) {
            unmet.iter().filter_map(|&id| present(&[id])).min()
        } else {
            present(unmet)
        };
        let ahead = first.into_iter().chain(self.newcomers.first().copied()).min();
        ahead.or_else(|| present(met)).map(|rank| rank.1.id)
    }

    pub fn next(&mut self, ranking: &Ranking, current: Option<u64>, context: &Context<'_>) -> Option<u64> {
        if self.needs_resort(context) {
            // Those who are not eligible now go last, which gives them time to come back.
            let rank = |id: u64| ranking.find(id).map(|place| ranking.ranks[place]).ok_or(id);
            self.ring[self.cursor + 1..].sort_unstable_by_key(|&id| rank(id));
            self.streak = Some(Streak::stepped(None, context.frame));
        }
        let id = if self.streak.is_some() { self.advance(ranking)? } else { self.start(ranking, current)? };
        if let Some(current) = current.filter(|&current| current != id) {
            if self.trail.len() == LONGEST_TRAIL {
                self.trail.pop_front();
            }
            self.trail.push_back(current);
        }
        self.stepped(context);
        Some(id)
    }

    pub fn previous(&mut self, ranking: &Ranking, current: Option<u64>, context: &Context<'_>) -> Option<u64> {
        if ranking.ranks.is_empty() {
            return None;
        }
        if self.streak.is_none() {
            if current.and_then(|id| ranking.find(id)).is_none() {
                return self.next(ranking, None, context);
            }
            self.rebuild_ring(ranking);
            self.cursor = self.ring.iter().position(|&id| Some(id) == current)?;
        }
        let wanted = |id: &u64| Some(*id) != current && ranking.find(*id).is_some();
        let retraced = std::iter::from_fn(|| self.trail.pop_back()).find(wanted);
        let id = retraced.or_else(|| self.behind(ranking))?;
        self.cursor = self.ring.iter().position(|&known| known == id).unwrap_or_else(|| {
            self.admit(self.cursor, id);
            self.cursor
        });
        self.stepped(context);
        Some(id)
    }

    fn needs_resort(&self, context: &Context<'_>) -> bool {
        !self.wrapped && self.streak.is_some_and(|streak| streak.has_turned(context))
    }

    fn stepped(&mut self, context: &Context<'_>) {
        (self.streak, self.chosen_elsewhere) = (Some(Streak::stepped(self.streak, context.frame)), false);
    }

    fn rebuild_ring(&mut self, ranking: &Ranking) {
        self.wrapped = false;
        self.ring.clear();
        self.trail.clear();
        self.members.clear();
        self.find_newcomers(ranking);
        self.ring.extend(self.newcomers.iter().map(|rank| rank.1.id));
        self.members.extend(ranking.ranks.iter().map(|rank| rank.1.id));
    }

    fn admit(&mut self, place: usize, id: u64) {
        self.ring.insert(place, id);
        self.members.insert(self.members.partition_point(|&member| member < id), id);
    }

    fn start(&mut self, ranking: &Ranking, current: Option<u64>) -> Option<u64> {
        self.rebuild_ring(ranking);
        if self.chosen_elsewhere
            && let Some(place) = self.ring.iter().position(|&id| Some(id) == current)
        {
            self.ring[..=place].rotate_right(1);
        }
        self.cursor = usize::from(self.ring.len() > 1 && Some(self.ring[0]) == current);
        self.ring.get(self.cursor).copied()
    }

    fn advance(&mut self, ranking: &Ranking) -> Option<u64> {
        if ranking.ranks.is_empty() {
            return None;
        }
        self.find_newcomers(ranking);
        let mut place = self.cursor + 1;
        for index in 0..self.newcomers.len() {
            let newcomer = self.newcomers[index];
            let worse = |&id: &u64| ranking.find(id).is_some_and(|known| ranking.ranks[known] > newcomer);
            place = self.ring[place..].iter().position(worse).map_or(self.ring.len(), |skipped| place + skipped);
            self.admit(place, newcomer.1.id);
        }
        for from in [self.cursor + 1, 0] {
            let gone = self.ring[from..].iter().take_while(|&&id| ranking.find(id).is_none()).count();
            for id in self.ring.drain(from..from + gone) {
                self.members.remove(self.members.partition_point(|&member| member < id));
            }
            if let Some(&id) = self.ring.get(from) {
                self.cursor = from;
                self.wrapped |= from == 0;
                return Some(id);
            }
        }
        None
    }

    /// The one before the cursor. Newcomers go first, so that a lap run backwards meets them too.
    fn behind(&mut self, ranking: &Ranking) -> Option<u64> {
        self.find_newcomers(ranking);
        let (before, after) = self.ring.split_at(self.cursor);
        let mut backwards = before.iter().rev().chain(after.iter().rev()).copied();
        self.newcomers.first().map(|rank| rank.1.id).or_else(|| backwards.find(|&id| ranking.find(id).is_some()))
    }

    fn find_newcomers(&mut self, ranking: &Ranking) {
        let mut members = self.members.iter().peekable();
        self.newcomers.clear();
        self.newcomers.extend(ranking.ranks.iter().filter(|rank| {
            while members.next_if(|&&member| member < rank.1.id).is_some() {}
            members.next_if_eq(&&rank.1.id).is_none()
        }));
        self.newcomers.sort_unstable();
    }
}
