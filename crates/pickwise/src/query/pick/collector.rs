//! The order of hits, and keeping the best few.

use std::cmp::{Ordering, Reverse};

use super::rules::Scorer;
use crate::Hit;

/// The groups that hits fall into, best first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::query) enum Group {
    Direct,
    Scored,
    /// Touched, with a centre that has no place on screen.
    Unscored,
    /// Around the ray's start, as a room is.
    Enclosing,
}

/// A hit's place in the order. No part is ever NaN.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::query) struct Rank {
    pub priority: Reverse<u32>,
    pub group: Group,
    pub key: f64,
    pub distance: f64,
    id: u64,
    index: Option<u32>,
}

/// Keeps the best `count` hits that it is given.
pub(in crate::query) struct Collector<'a> {
    /// None where hits go by their scores alone.
    scorer: Option<&'a dyn Scorer>,
    direct_hit: bool,
    pub count: usize,
    /// The hit while `count` is 1, which needs no allocation.
    one: Option<Hit>,
    /// Otherwise the hits. Once there are `count` of them, they form a heap with the worst on top.
    many: Vec<Hit>,
    /// What a hit has to beat, once there is no room for more.
    pub worst: Option<Rank>,
}

impl<'a> Collector<'a> {
    /// `count` is at least 1, and `room` is empty.
    #[inline]
    pub fn new(scorer: &'a dyn Scorer, count: usize, room: Vec<Hit>) -> Self {
        Self { scorer: Some(scorer), direct_hit: scorer.direct_hit(), ..Self::by_score(count, room) }
    }

    #[inline]
    pub fn by_score(count: usize, room: Vec<Hit>) -> Self {
        Self { scorer: None, direct_hit: false, count, one: None, many: room, worst: None }
    }

    #[inline]
    pub fn rank(&self, hit: &Hit) -> Rank {
        let (group, key) = match hit.touch {
            Some(0.0) => (Group::Enclosing, 0.0),
            Some(touch) if self.direct_hit => (Group::Direct, touch),
            _ if hit.score == f64::INFINITY => (Group::Unscored, 0.0),
            _ => (Group::Scored, self.scorer.and_then(|scorer| scorer.key(hit)).unwrap_or(hit.score)),
        };
        Rank { priority: Reverse(hit.priority), group, key, distance: hit.distance, id: hit.id, index: hit.index }
    }

    #[inline]
    pub fn wants(&self, rank: &Rank) -> bool {
        self.worst.as_ref().is_none_or(|worst| rank < worst)
    }

    /// Takes a hit that it [`wants`](Self::wants).
    #[inline]
    pub fn keep(&mut self, hit: Hit, rank: Rank) {
        if self.count == 1 {
            (self.one, self.worst) = (Some(hit), Some(rank));
        } else {
            self.keep_among_many(hit);
        }
    }

    pub fn offer(&mut self, hit: Hit) {
        let rank = self.rank(&hit);
        if self.wants(&rank) {
            self.keep(hit, rank);
        }
    }

    fn keep_among_many(&mut self, hit: Hit) {
        if self.worst.is_some() {
            self.many[0] = hit;
            self.sink(0);
        } else {
            self.many.push(hit);
            if self.many.len() < self.count {
                return;
            }
            (0..self.count / 2).rev().for_each(|at| self.sink(at));
        }
        self.worst = Some(self.rank(&self.many[0]));
    }

    fn sink(&mut self, mut at: usize) {
        loop {
            let children = (2 * at + 1..2 * at + 3).filter(|&child| child < self.many.len());
            let worse = |worst: usize, child: usize| self.rank(&self.many[child]) > self.rank(&self.many[worst]);
            let worst = children.fold(at, |worst, child| if worse(worst, child) { child } else { worst });
            if worst == at {
                return;
            }
            self.many.swap(at, worst);
            at = worst;
        }
    }

    pub fn clear(&mut self) {
        self.many.clear();
        (self.one, self.worst) = (None, None);
    }

    /// The hit of a collector of one.
    #[inline]
    pub fn best(&self) -> Option<Hit> {
        self.one
    }

    /// The hits, best first.
    pub fn finish(mut self) -> Vec<Hit> {
        let mut hits = std::mem::take(&mut self.many);
        hits.extend(self.one);
        hits.sort_unstable_by(|a, b| self.rank(a).partial_cmp(&self.rank(b)).unwrap_or(Ordering::Equal));
        hits
    }
}
