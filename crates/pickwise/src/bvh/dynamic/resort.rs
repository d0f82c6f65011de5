//! Sorts a large dynamic BVH afresh over many edits, so that none of them takes long.
//!
//! It works out a new order of a group's lanes from a copy of their centres, and then moves whatever the lanes hold by then. So
//! the edits in between need not know of it.

use super::group::Group;
use super::refit::{FEW, SAMPLE};
use super::{DynamicBvh, Entries, Home};
use crate::bvh::{Arranging, LEAF, sample_of};

/// Up to this many things are sorted at once, which takes about a millisecond.
const AT_ONCE: usize = 8192;

#[derive(Clone)]
pub(super) struct Resort {
    group: usize,
    /// None before its first step.
    order: Option<Arranging>,
    /// How many lanes there were at that step.
    lanes: usize,
}

impl Resort {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.order.as_ref().map_or(0, Arranging::bytes)
    }
}

impl DynamicBvh {
    /// Starts a sort in steps, unless one at once is quick, or the things need new groups.
    pub(super) fn sort_soon<E: Entries>(&mut self, entries: &E) {
        if entries.count() <= AT_ONCE || self.scans || !self.groups.iter().all(|group| still_suits(group, entries)) {
            return self.sort(entries);
        }
        self.resorts.extend((0..self.groups.len()).map(|group| Resort { group, order: None, lanes: 0 }));
        (self.strays, self.edits) = (0, 0);
    }

    pub(super) fn resort_a_step(&mut self) {
        let Some(Resort { group: number, order, lanes }) = self.resorts.last_mut() else { return };
        let (group, home) =
            (&mut self.groups[*number], |lane: usize| Home { group: *number as u32, lane: lane as u32 });
        if order.as_mut().is_some_and(Arranging::step) {
            return;
        }
        // As in any sort, what is disabled loses its lane.
        for lane in 0..group.slot_of.len() {
            if !group.is_live(lane) {
                let own = self.homes.get_mut(group.slot_of[lane] as usize).filter(|own| **own == home(lane));
                own.into_iter().for_each(|own| *own = Home::NONE);
                group.clear(lane);
            }
        }
        let Some(order) = order else {
            let live = (0..group.slot_of.len()).filter(|&lane| group.is_live(lane));
            let centre = |lane: usize| (lane as u32, group.centres[lane / LEAF].each_ref().map(|row| row[lane % LEAF]));
            (*order, *lanes) = (Some(Arranging::new(group.slot_of.len(), live.map(centre))), group.slot_of.len());
            return;
        };
        let mut order = order.numbers().to_vec();
        order.extend(*lanes as u32..group.slot_of.len() as u32);
        group.reorder(&order, order.len() > FEW && !group.is_tangle);
        for lane in (0..order.len()).filter(|&lane| group.is_live(lane)) {
            self.homes[group.slot_of[lane] as usize] = home(lane);
        }
        self.resorts.pop();
    }
}

/// Whether a group's space is still about what would be chosen for its things, so that its `f32` lanes are not coarse.
fn still_suits<E: Entries>(group: &Group, entries: &E) -> bool {
    let lanes = sample_of(group.slot_of.len(), SAMPLE).filter(|&lane| group.is_live(lane));
    let sample = Vec::from_iter(lanes.map(|lane| entries.entry(group.slot_of[lane] as usize)));
    // A handful of outliers is scanned, and may stay as it is.
    (1..=LEAF).contains(&group.slot_of.len())
        || !sample.is_empty() && {
            let (old, anew) = (&group.space, Group::around::<E>(&sample, &[], false));
            (anew.space.origin - old.origin).abs().max_element() <= 64.0 * anew.space.unit
                && (1.0 / 64.0..64.0).contains(&(anew.space.unit / old.unit))
                && anew.is_tangle == group.is_tangle
        }
}
