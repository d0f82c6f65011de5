//! When a dynamic BVH's tree is tightened, sorted afresh or let go.
//!
//! An edit writes one lane and widens the boxes above it. Now and then the boxes are tightened, and once the leaves
//! have spread too far the things are sorted afresh. While everything moves every frame and little is asked, the tree
//! is not kept at all, since a scan then costs less than a refit.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::group::{Form, Group};
use super::{DynamicBvh, Entries, Entry, Home};
use crate::bvh::{LEAF, sample_of};

/// Up to this many things, a scan is quicker than a traversal.
pub(super) const FEW: usize = 4 * LEAF;
/// How many things a group's space is chosen from.
pub(super) const SAMPLE: usize = 63;
/// A refit costs about as much as this many scans.
const SCANS_A_REFIT: u32 = 4;
/// Moves of everything, with fewer searches between them than that, before the tree is let go.
const IDLE_MOVES: u32 = 8;
/// The rise in a tree's looseness at which sorting afresh pays.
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

    pub(super) fn pays_for_a_tree(&self) -> bool {
        self.0.load(Relaxed) > SCANS_A_REFIT
    }
}

impl DynamicBvh {
    /// Before a move of many things, decides whether trees pay. Answers whether all was laid out afresh.
    pub(super) fn plan_for_moves<E: Entries>(&mut self, entries: &E) -> bool {
        let busy = std::mem::take(&mut self.searches).pays_for_a_tree();
        self.idle_moves = if busy { 0 } else { self.idle_moves.saturating_add(1) };
        self.moves = self.moves.saturating_add(1);
        let (count, scans) = (entries.count(), self.idle_moves >= IDLE_MOVES && entries.count() > FEW);
        let is_stale = match scans || count <= FEW {
            true => self.moves == u8::MAX || count == 0,
            false => self.strays > LEAF.max(count / 256),
        };
        let lays_out = is_stale || scans != self.scans;
        if lays_out {
            self.lay_out(entries, scans);
        }
        lays_out
    }

    fn has_many_strays(&self) -> bool {
        let count = self.homes.len();
        self.strays > LEAF.min(count / 2).max(count / 16)
    }

    pub(super) fn after_edits<E: Entries>(&mut self, edits: usize, entries: &E) {
        let count = entries.count();
        self.edits += edits;
        if count == 0 || (self.scans && self.searches.pays_for_a_tree()) {
            self.sort(entries);
        } else if !self.resorts.is_empty() {
            self.resort_a_step();
        } else if self.has_many_strays() {
            self.sort_soon(entries);
        } else if self.edits > LEAF.max(count / 8) && self.groups.iter().any(|group| group.tree.is_some()) {
            if self.tighten() {
                self.sort_soon(entries);
            }
        } else if self.edits > 16 * LEAF.max(count) {
            // A BVH that is scanned still has to follow its things, or its `f32` lanes grow coarse.
            self.sort(entries);
        }
    }

    /// A move of many things may have been a jump, after which the tree cannot wait for more edits.
    pub(super) fn after_moves<E: Entries>(&mut self, entries: &E) {
        if self.has_many_strays() || self.tighten() {
            self.sort(entries);
        }
    }

    /// Makes every box tight, and says whether the leaves have spread so far that sorting afresh pays.
    fn tighten(&mut self) -> bool {
        self.edits = 0;
        self.groups
            .iter_mut()
            .fold(false, |is_loose, group| is_loose | (group.refit() > group.sorted_looseness + LOOSE))
    }

    pub(super) fn sort<E: Entries>(&mut self, entries: &E) {
        self.lay_out(entries, false);
    }

    /// Makes a group of the bulk of the enabled entries, then one of the bulk of the rest, and so on. With `scans` they
    /// get no trees, and keep the order of the slots, disabled ones too, so that the next moves stream through memory.
    fn lay_out<E: Entries>(&mut self, entries: &E, scans: bool) {
        let (count, entry) = (entries.count(), |slot: u32| entries.entry(slot as usize));
        let (homes, searches) = (vec![Home::NONE; count], self.searches.clone());
        *self = Self { homes, scans, idle_moves: self.idle_moves, searches, ..Self::default() };
        let mut rest: Vec<u32> = (0..count as u32).collect();
        while !rest.is_empty() {
            let mut sample: Vec<Entry> = sample_of(rest.len(), SAMPLE).map(|at| entry(rest[at])).collect();
            sample.retain(|entry| entry.layers != 0);
            // Balls first: a hit among them cuts the scan of a tangle short.
            let balls = sample.iter().any(|entry| Form::of::<E>(entry) == Form::Balls);
            sample.retain(|entry| balls == (Form::of::<E>(entry) == Form::Balls));
            let group = (!sample.is_empty()).then(|| Group::around::<E>(&sample, &self.groups, scans));
            let mut slots = Vec::with_capacity(rest.len());
            rest.retain(|&slot| {
                let entry = entry(slot);
                let is_taken =
                    (scans || entry.layers != 0) && group.as_ref().is_some_and(|group| group.suits::<E>(&entry));
                slots.extend(is_taken.then_some(slot));
                entry.layers != 0 && !is_taken
            });
            let Some(mut group) = group else { continue };
            slots.shrink_to_fit();
            let with_tree = !scans && slots.len() > FEW && !group.is_tangle;
            group.lay_out(slots, entries, with_tree);
            for (&slot, lane) in group.slot_of.iter().zip(0..) {
                self.homes[slot as usize] = Home { group: self.groups.len() as u32, lane };
            }
            self.groups.push(group);
        }
        for (slot, home) in self.homes.iter().enumerate() {
            if let Some(group) = self.groups.get_mut(home.group as usize) {
                group.write(home.lane as usize, &entries.entry(slot), false);
            }
        }
        self.groups.iter_mut().for_each(|group| group.sorted_looseness = group.refit());
    }
}
