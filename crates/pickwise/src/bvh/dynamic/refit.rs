//! When a dynamic BVH's tree is tightened, sorted afresh or let go.
//!
//! An edit writes one lane and widens the boxes above it. Now and then the boxes are tightened, and once the leaves
//! have spread too far the things are sorted afresh. While everything moves every frame and little is asked, the tree
//! is not kept at all, since a scan then costs less than a refit.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{DynamicBvh, Entries, Entry};
use crate::bvh::{Columns, ImplicitBvh, LEAF, LocalSpace, arrange, middle_and_spread};

/// Up to this many leaves, a scan is quicker than a traversal.
pub(super) const FEW_LEAVES: usize = 4;
/// A refit costs about as much as this many scans.
const SCANS_A_REFIT: u32 = 4;
/// Moves of everything, with fewer searches between them than that, before the tree is let go.
const IDLE_MOVES: u32 = 8;
/// The rise in [`ImplicitBvh::looseness`] at which sorting afresh pays.
const LOOSE: f64 = 0.6;

/// Searches since everything last moved. It steers upkeep alone, so a lost count does no harm.
#[derive(Default)]
pub(super) struct SearchCount(AtomicU32);

impl Clone for SearchCount {
    fn clone(&self) -> Self {
        Self(AtomicU32::new(self.0.load(Relaxed)))
    }
}

impl SearchCount {
    #[inline]
    pub(super) fn count(&self) {
        let searches = self.0.load(Relaxed);
        if searches <= SCANS_A_REFIT {
            self.0.store(searches + 1, Relaxed);
        }
    }

    fn pays_for_a_tree(&self) -> bool {
        self.0.load(Relaxed) > SCANS_A_REFIT
    }
}

impl DynamicBvh {
    /// Before a move of many things, decides whether a tree pays. Answers whether all was laid out afresh.
    pub(super) fn plan_for_moves<E: Entries>(&mut self, entries: &E) -> bool {
        let busy = std::mem::take(&mut self.searches).pays_for_a_tree();
        self.idle_moves = if busy { 0 } else { self.idle_moves.saturating_add(1) };
        self.moves = self.moves.saturating_add(1);
        let wants_tree = self.idle_moves < IDLE_MOVES && self.centres.len() > FEW_LEAVES;
        if wants_tree && (self.tree.is_none() || self.strays > LEAF.max(entries.count() / 256)) {
            self.sort(entries);
        } else if !wants_tree && (self.tree.is_some() || self.moves == u8::MAX) {
            // In slot order, the next moves stream through memory.
            self.choose_space(entries);
            self.lay_out((0..entries.count() as u32).collect(), entries, false);
        } else {
            return false;
        }
        true
    }

    pub(super) fn after_edits<E: Entries>(&mut self, edits: usize, entries: &E) {
        let count = entries.count();
        self.edits += edits;
        let misses_its_tree = self.tree.is_none() && count > FEW_LEAVES * LEAF && self.searches.pays_for_a_tree();
        if self.strays > LEAF.max(count / 16) || count == 0 || misses_its_tree {
            self.sort(entries);
        } else if self.tree.is_some() && self.edits > LEAF.max(count / 8) {
            self.tighten(entries);
        } else if self.edits > 16 * LEAF.max(count) {
            // A BVH that is scanned still has to follow its things, or its `f32` lanes grow coarse.
            self.sort(entries);
        }
    }

    pub(super) fn tighten<E: Entries>(&mut self, entries: &E) {
        if self.tree.is_some() && self.refit() > self.sorted_looseness + LOOSE {
            self.sort(entries);
        }
    }

    /// Makes every box tight, and gives the tree's looseness.
    fn refit(&mut self) -> f64 {
        self.edits = 0;
        let Some(mut tree) = self.tree.take() else { return 0.0 };
        tree.fit(self.centres.len(), &|leaf| self.leaf(leaf).extent());
        self.tree.insert(tree).looseness()
    }

    fn choose_space<E: Entries>(&mut self, entries: &E) {
        let count = entries.count();
        let sample: Vec<[f64; 3]> =
            (0..count).step_by(count / 63 + 1).map(|slot| entries.entry(slot).at.into()).collect();
        let (origin, spread) = middle_and_spread(&sample);
        let reach = |entry: Entry| ((entry.at - origin).abs() + entry.half).max_element().max(entry.size);
        let largest = (0..count).map(|slot| reach(entries.entry(slot))).fold(origin.abs().max_element(), f64::max);
        self.space = LocalSpace::around(origin, spread, largest * 4.0);
    }

    pub(super) fn sort<E: Entries>(&mut self, entries: &E) {
        self.choose_space(entries);
        let len = entries.count();
        let mut slots: Vec<u32> = (0..len.next_multiple_of(LEAF) as u32).collect();
        let with_tree = len > FEW_LEAVES * LEAF;
        if with_tree {
            let mut axes = [(); 3].map(|()| vec![f32::MAX; slots.len()]);
            for slot in 0..len {
                let at = self.space.local_point(entries.entry(slot).at).as_vec3();
                axes.iter_mut().zip(at.to_array()).for_each(|(axis, value)| axis[slot] = value);
            }
            arrange(Columns { axes: axes.each_mut().map(|axis| &mut axis[..]), numbers: &mut slots, len }, &|_| true);
        }
        slots.truncate(len);
        self.lay_out(slots, entries, with_tree);
    }

    fn lay_out<E: Entries>(&mut self, slots: Vec<u32>, entries: &E, with_tree: bool) {
        *self =
            Self { space: self.space, idle_moves: self.idle_moves, searches: self.searches.clone(), ..Self::default() };
        self.make_room::<E>(slots.len());
        self.lane_of = vec![0; slots.len()];
        slots.iter().zip(0..).for_each(|(&slot, lane)| self.lane_of[slot as usize] = lane);
        for slot in 0..slots.len() {
            self.write(self.lane_of[slot] as usize, &entries.entry(slot));
        }
        self.slot_of = slots;
        let leaves = self.centres.len();
        self.tree = with_tree.then(|| ImplicitBvh::new(leaves + leaves / 8 + 2, true));
        self.sorted_looseness = self.refit();
    }
}
