//! An index over things that come, go and move: targets, and clouds as wholes.

mod refit;
mod traversal;

use glam::DVec3;
use refit::SearchCount;

use super::lanes::{LEAF, LeafTags, Row};
use super::local_space::{LocalSpace, MAX_LOCAL, SLACK, TINY};
use super::points::{ImplicitBvh, Leaf, NodeBounds};
use crate::platform;

/// One thing: a ball of `size` around any point of a box.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) at: DVec3,
    pub(crate) half: DVec3,
    pub(crate) size: f64,
    pub(crate) weight: f64,
    /// None for a thing that is disabled.
    pub(crate) layers: u32,
}

/// The things that a dynamic BVH indexes, by slot, as they are after the edit that it is being told of.
pub(crate) trait Entries {
    /// Whether entries have half extents.
    const BOXES: bool;
    fn count(&self) -> usize;
    fn entry(&self, slot: usize) -> Entry;
}

#[derive(Clone, Default)]
pub(crate) struct DynamicBvh {
    space: LocalSpace,
    centres: Vec<[Row; 3]>,
    halves: Vec<[Row; 3]>,
    tags: Vec<LeafTags>,
    slot_of: Vec<u32>,
    lane_of: Vec<u32>,
    /// No lane's weight is over this.
    heaviest: f32,
    /// None while the lanes are scanned.
    tree: Option<ImplicitBvh>,
    sorted_looseness: f64,
    /// Things added or removed since the last sort, and edits of any kind since the boxes were last tight.
    strays: usize,
    edits: usize,
    /// Moves of many things since the space was chosen, and since searches were last frequent.
    moves: u8,
    idle_moves: u32,
    searches: SearchCount,
}

impl DynamicBvh {
    /// Takes in the last of `entries`, which is new.
    pub(crate) fn push<E: Entries>(&mut self, entries: &E) {
        let (slot, lane) = (self.lane_of.len(), self.slot_of.len());
        self.lane_of.push(lane as u32);
        self.slot_of.push(slot as u32);
        self.make_room::<E>(lane + 1);
        self.strays += 1;
        if slot == 0 || self.tree.as_ref().is_some_and(|tree| tree.capacity() < self.centres.len()) {
            return self.sort(entries);
        }
        self.update(slot, entries);
    }

    /// Takes in a change to one entry.
    pub(crate) fn update<E: Entries>(&mut self, slot: usize, entries: &E) {
        if self.rewrite(slot, entries, true) { self.after_edits(1, entries) } else { self.sort(entries) }
    }

    /// Takes in that `slot` was removed, and the last entry moved into its place.
    pub(crate) fn swap_remove<E: Entries>(&mut self, slot: usize, entries: &E) {
        let lane = self.lane_of.swap_remove(slot) as usize;
        self.tags[lane / LEAF].layers[lane % LEAF] = 0;
        self.slot_of[lane] = 0;
        if let Some(&moved) = self.lane_of.get(slot) {
            self.slot_of[moved as usize] = slot as u32;
        }
        self.strays += 1;
        self.after_edits(1, entries);
    }

    /// Takes in new positions for the entries in `moved`, and any other change to those of them in `changed`.
    pub(crate) fn update_some<E: Entries>(
        &mut self,
        moved: &[u32],
        changed: &[u32],
        positions: &[[f64; 3]],
        entries: &E,
    ) {
        let is_bulk = moved.len() > positions.len() / 16;
        if is_bulk && self.plan_for_moves(entries) {
            return;
        }
        let (origin, scale) = (self.space.origin, self.space.unit.recip());
        for &slot in moved {
            let (lane, at) =
                (self.lane_of[slot as usize] as usize, (DVec3::from(positions[slot as usize]) - origin) * scale);
            if at.abs().max_element() > MAX_LOCAL {
                return self.sort(entries);
            }
            let (leaf, lane, at) = (lane / LEAF, lane % LEAF, at.as_vec3().to_array());
            (0..3).for_each(|axis| self.centres[leaf][axis][lane] = at[axis]);
            if let Some(tree) = self.tree.as_mut().filter(|_| !is_bulk && self.tags[leaf].layers[lane] != 0) {
                tree.grow(leaf, &NodeBounds { min: at, max: at, ..NodeBounds::EMPTY });
            }
        }
        for &slot in changed {
            if !self.rewrite(slot as usize, entries, !is_bulk) {
                return self.sort(entries);
            }
        }
        match is_bulk {
            true => self.tighten(entries),
            false => self.after_edits(moved.len(), entries),
        }
    }

    /// Takes in new positions for all entries, none further than `largest` from zero on any axis.
    pub(crate) fn move_all<E: Entries>(&mut self, positions: &[[f64; 3]], largest: f64, entries: &E) {
        if positions.is_empty() || (largest + self.space.origin.abs().max_element()) / self.space.unit > MAX_LOCAL {
            return self.sort(entries);
        }
        if self.plan_for_moves(entries) {
            return;
        }
        let (origin, scale) = (self.space.origin.to_array(), self.space.unit.recip());
        let in_order = self.slot_of.iter().zip(0..).fold(true, |so_far, (&slot, lane)| so_far & (slot == lane));
        dispatch!(platform::level(), _ => {
            for (leaf, (rows, slots)) in self.centres.iter_mut().zip(self.slot_of.chunks(LEAF)).enumerate() {
                let mut put = |lane: usize, at: &[f64; 3]| {
                    for axis in 0..3 {
                        rows[axis][lane] = ((at[axis] - origin[axis]) * scale) as f32;
                    }
                };
                match positions.get(leaf * LEAF..).and_then(|rest| rest.first_chunk::<LEAF>()).filter(|_| in_order) {
                    Some(run) => run.iter().enumerate().for_each(|(lane, at)| put(lane, at)),
                    None => slots.iter().enumerate().for_each(|(lane, &slot)| put(lane, &positions[slot as usize])),
                }
            }
        });
        self.tighten(entries);
    }

    pub(crate) fn bytes(&self) -> usize {
        (self.centres.capacity() + self.halves.capacity()) * size_of::<[Row; 3]>()
            + self.tags.capacity() * size_of::<LeafTags>()
            + (self.slot_of.capacity() + self.lane_of.capacity()) * 4
            + self.tree.as_ref().map_or(0, ImplicitBvh::bytes)
    }

    #[inline]
    fn leaf(&self, leaf: usize) -> Leaf<'_> {
        Leaf { centre: self.centres[leaf].each_ref(), half: self.halves.get(leaf), tags: Some(&self.tags[leaf]) }
    }

    fn make_room<E: Entries>(&mut self, lanes: usize) {
        let leaves = lanes.div_ceil(LEAF);
        self.centres.resize(leaves, Default::default());
        self.halves.resize(if E::BOXES { leaves } else { 0 }, Default::default());
        self.tags.resize(leaves, LeafTags { weight: [1.0; LEAF], ..Default::default() });
    }

    /// Fills a lane and gives its extent, unless the space has no room for the entry.
    #[inline]
    fn write(&mut self, lane: usize, entry: &Entry) -> Option<NodeBounds> {
        let scale = self.space.unit.recip();
        let (at, half, size) = ((entry.at - self.space.origin) * scale, entry.half * scale, entry.size * scale);
        if (at.abs() + half).max_element().max(size) > MAX_LOCAL {
            return None;
        }
        let (leaf, lane, up) = (lane / LEAF, lane % LEAF, 1.0 + SLACK);
        let (at, mut half) = (at.as_vec3(), half.as_vec3());
        if let Some(rows) = self.halves.get_mut(leaf) {
            half += (at.abs() + half).element_sum() * SLACK + TINY;
            (0..3).for_each(|axis| rows[axis][lane] = half[axis]);
        }
        (0..3).for_each(|axis| self.centres[leaf][axis][lane] = at[axis]);
        let (size, weight, tags) = (size as f32 * up, (entry.weight as f32 * up).max(1e-30), &mut self.tags[leaf]);
        (tags.size[lane], tags.weight[lane], tags.layers[lane]) = (size, weight, entry.layers);
        self.heaviest = self.heaviest.max(weight);
        Some(NodeBounds { min: (at - half).into(), max: (at + half).into(), size, weight, layers: entry.layers })
    }

    /// Writes an entry's lane again, and with `grows` widens the boxes above it. False if the space has no room.
    fn rewrite<E: Entries>(&mut self, slot: usize, entries: &E, grows: bool) -> bool {
        let lane = self.lane_of[slot] as usize;
        let Some(extent) = self.write(lane, &entries.entry(slot)) else { return false };
        if let Some(tree) = self.tree.as_mut().filter(|_| grows && extent.layers != 0) {
            tree.grow(lane / LEAF, &extent);
        }
        true
    }
}
