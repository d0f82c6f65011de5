//! Spreading casts over updates.
//!
//! Pairs of an observer and an owner take turns in the order of their ids, and each update carries on where the last
//! one stopped, even in the middle of a pair. So no update goes over its budget, and no budget is too small for a
//! pair ever to be finished.

use crate::sight::{Seen, SightQuery};

/// An observer's id and an owner.
pub(super) type Pair = (u64, u64);

#[derive(Clone, Debug, Default)]
pub(super) struct RoundRobin {
    /// The pair to carry on with, or to carry on after if it has left the view.
    next: Pair,
    /// What the casts for that pair have said so far.
    answers: Vec<bool>,
}

impl RoundRobin {
    /// Judges pairs until the budget is spent or each has had a turn. `queue` is in order, with each pair's parts.
    pub fn take(
        &mut self,
        queue: &[(Pair, &[Seen])],
        queries: &[SightQuery],
        mut budget: usize,
        mut report: impl FnMut(Pair, Option<Seen>),
    ) {
        // Casts from before the pair left the view say nothing of where it is when it comes back.
        if queue.is_empty() {
            self.answers.clear();
        }
        let (earlier, later) = queue.split_at(queue.partition_point(|&(pair, _)| pair < self.next));
        for &(pair, parts) in later.iter().chain(earlier) {
            if self.next != pair {
                self.next = pair;
                self.answers.clear();
            }
            let (query, mut asked) = (&queries[parts[0].observer], 0);
            let seen = query.sighting(parts, &mut |points| {
                if !query.visibility.can_hide() {
                    return query.clear(pair.1, points);
                }
                let known = self.answers.len().saturating_sub(asked).min(points.len());
                let fresh = &points[known..][..budget.min(points.len() - known)];
                let clear = query.clear(pair.1, fresh);
                self.answers.extend((0..fresh.len()).map(|index| clear >> index & 1 == 1));
                budget -= fresh.len();
                // Points past the budget are answered as clear, which stops further casts. That result is not used.
                let answer = |index: usize| self.answers.get(asked + index).is_none_or(|&clear| clear);
                let clear = (0..points.len()).fold(0, |all, index| all | u32::from(answer(index)) << index);
                asked += points.len();
                clear
            });
            if asked > self.answers.len() {
                return;
            }
            self.answers.clear();
            report(pair, seen);
        }
    }
}
