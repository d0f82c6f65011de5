//! Spreading casts over updates.
//!
//! Pairs of an observer and an owner take turns in the order of their ids, and each update carries on where the last
//! one stopped, even in the middle of a pair. So no update goes over its budget, and no budget is too small for a
//! pair ever to be finished.

use std::ops::Range;

use super::pair_map::Pair;
use crate::sight::{Seen, SightQuery};

/// A pair whose owner is in the observer's cones.
#[derive(Clone, Debug)]
pub(super) struct Queued {
    pub pair: Pair,
    /// Where the owner's parts that are in view stand in the update's list of them.
    pub parts: Range<usize>,
}

impl Queued {
    pub fn same_observer(&self, other: &Self) -> bool {
        self.pair.0 == other.pair.0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct RoundRobin {
    /// The pair to carry on with, or to carry on after if it has left the view.
    next: Pair,
    /// The share of sight that each of that pair's casts so far has let through.
    answers: Vec<f64>,
}

impl RoundRobin {
    pub fn restart(&mut self) {
        self.next = (0, 0);
        self.answers.clear();
    }

    /// Splits a sorted queue into those whose turn comes first, and those who had theirs last.
    pub fn order<'a>(&mut self, queue: &'a [Queued]) -> [&'a [Queued]; 2] {
        // Casts from before the pair left the view say nothing of where it is when it comes back.
        if queue.is_empty() {
            self.answers.clear();
        }
        let (earlier, later) = queue.split_at(queue.partition_point(|queued| queued.pair < self.next));
        [later, earlier]
    }

    /// What shows of a pair's owner, or `None` if the budget runs out first.
    pub fn take_turn(
        &mut self,
        pair: Pair,
        parts: &[Seen],
        query: &SightQuery,
        budget: &mut usize,
    ) -> Option<Option<Seen>> {
        if self.next != pair {
            self.next = pair;
            self.answers.clear();
        }
        let mut asked = 0;
        let seen = query.sighting(parts, &mut |points, shares| {
            if !query.takes_casts() {
                return shares.fill(1.0);
            }
            let known = self.answers.len().saturating_sub(asked).min(points.len());
            let fresh = known..known + (*budget).min(points.len() - known);
            query.trace(pair.1, &points[fresh.clone()], &mut shares[fresh.clone()]);
            *budget -= fresh.len();
            self.answers.extend(&shares[fresh]);
            // Points past the budget are answered as clear, which stops further casts. That result is not used.
            for share in shares {
                *share = self.answers.get(asked).copied().unwrap_or(1.0);
                asked += 1;
            }
        });
        if asked > self.answers.len() {
            return None;
        }
        self.answers.clear();
        Some(seen)
    }
}
