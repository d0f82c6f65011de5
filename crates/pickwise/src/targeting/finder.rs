//! `use`: the best target under a filter of its own, found without touching the lock or the lap.

use super::context::Context;
use super::eligible::Eligible;
use super::lock::Lock;
use super::ranking::Ranking;

#[derive(Clone, Debug)]
pub(super) struct Finder {
    eligible: Eligible,
    ranking: Ranking,
}

impl Finder {
    pub fn new() -> Self {
        Self { eligible: Eligible::new(), ranking: Ranking::new() }
    }

    /// The locked target if it is eligible in this context, or else the best that is.
    pub fn find(&mut self, context: &Context<'_>, lock: Lock) -> Option<u64> {
        self.eligible.refresh(context, lock.glimpse);
        lock.target.filter(|&id| self.eligible.find(id).is_some()).or_else(|| {
            self.ranking.shortlist(&self.eligible, None, context);
            self.ranking.best(None)
        })
    }
}
