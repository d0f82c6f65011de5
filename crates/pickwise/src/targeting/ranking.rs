//! The order of the eligible targets for `next`: by tier, then by zone, then by the zone's own order.

use std::cmp::Reverse;

use super::context::Context;
use super::eligible::{CAPACITY, Eligible};
use super::zones::{ZoneRank, Zones};

/// The tier, highest first, then the rank by zone.
pub(super) type Rank = (Reverse<i32>, ZoneRank);

/// The ranks of one call.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    pub zones: Zones,
    /// By id.
    pub ranks: Vec<Rank>,
}

impl Ranking {
    pub fn new() -> Self {
        Self { zones: Zones::new(), ranks: Vec::with_capacity(CAPACITY) }
    }

    /// Ranks everyone.
    pub fn refresh(&mut self, eligible: &Eligible, context: &Context<'_>) {
        self.zones.rank_all(&context.settings.tab, eligible, context);
        self.ranks.clear();
        let zone_ranks = self.zones.zone_ranks.iter().flatten();
        self.ranks.extend(zone_ranks.map(|&zone_rank| (tier(zone_rank.id, context), zone_rank)));
        self.keep_top_tier(context);
    }

    /// Ranks just enough for [`Self::best`]: the best target other than `current`, and `current` if it may be better.
    /// It is quicker than a full ranking, because a target that cannot beat the best so far skips the zone tests.
    pub fn shortlist(&mut self, eligible: &Eligible, current: Option<u64>, context: &Context<'_>) {
        let (strategy, mut best) = (&context.settings.tab, None::<Rank>);
        self.zones.place(strategy, context);
        self.ranks.clear();
        for (place, candidate) in eligible.candidates.iter().enumerate() {
            let tier = tier(candidate.id, context);
            let to_beat = match best {
                Some((higher, _)) if higher < tier => continue,
                rival => rival.filter(|rival| rival.0 == tier).map(|rival| rival.1),
            };
            match self.zones.rank_of(place, to_beat, strategy, eligible, context) {
                Some(zone_rank) if Some(candidate.id) == current => self.ranks.push((tier, zone_rank)),
                Some(zone_rank) => best = Some((tier, zone_rank)),
                None => {}
            }
        }
        if let Some(best) = best {
            self.ranks.insert(self.ranks.partition_point(|rank| rank.1.id < best.1.id), best);
        }
        self.keep_top_tier(context);
    }

    fn keep_top_tier(&mut self, context: &Context<'_>) {
        if context.settings.top_tier_only {
            let top = self.ranks.iter().map(|rank| rank.0).min();
            self.ranks.retain(|rank| Some(rank.0) == top);
        }
    }

    pub fn find(&self, id: u64) -> Option<usize> {
        self.ranks.binary_search_by_key(&id, |rank| rank.1.id).ok()
    }

    /// The best other than `current`, which is taken only if it is alone.
    pub fn best(&self, current: Option<u64>) -> Option<u64> {
        let others = self.ranks.iter().filter(|rank| Some(rank.1.id) != current);
        others.min().or(self.ranks.first()).map(|rank| rank.1.id)
    }
}

pub(super) fn tier(id: u64, context: &Context<'_>) -> Reverse<i32> {
    Reverse(context.frame.tier.map_or(0, |tier| tier(id)))
}
