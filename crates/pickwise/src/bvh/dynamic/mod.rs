//! An index over things that come, go and move: targets, and clouds as wholes.
//!
//! Things are kept in [`Group`]s, each a BVH in a space of its own. Most scenes have one. Things that are parked far off
//! get another, and so do links, which are too long and thin for a ball to bound.

mod exact;
mod group;
mod nearest;
mod refit;
mod resort;
mod traversal;

use glam::DVec3;
use group::Group;
use refit::{FEW, SearchCount};
use resort::Resort;

/// One thing: a ball of `size` around any point of a box or a segment.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) at: DVec3,
    /// The box's half extents where [`Entries::BOXES`] says so, and otherwise the step from `at` to the segment's end.
    pub(crate) half: DVec3,
    pub(crate) size: f64,
    pub(crate) weight: f64,
    /// None for a thing that is disabled.
    pub(crate) layers: u32,
}

/// The things that a dynamic BVH indexes, by slot, as they are after the edit that it is being told of.
pub(crate) trait Entries {
    /// Whether entries are boxes.
    const BOXES: bool;
    fn count(&self) -> usize;
    fn entry(&self, slot: usize) -> Entry;
}

/// The centres of all entries, by slot.
#[derive(Clone, Copy)]
pub(crate) enum Centres<'a> {
    Single(&'a [[f32; 3]]),
    Double(&'a [[f64; 3]]),
}

impl Centres<'_> {
    #[inline(always)]
    fn get(self, slot: usize) -> DVec3 {
        match self {
            Self::Single(all) => glam::Vec3::from(all[slot]).as_dvec3(),
            Self::Double(all) => all[slot].into(),
        }
    }
}

/// Where an entry is kept.
#[derive(Clone, Copy, PartialEq)]
struct Home {
    group: u32,
    lane: u32,
}

impl Home {
    /// Of an entry that has been disabled since the last sort.
    const NONE: Self = Self { group: u32::MAX, lane: 0 };
}

#[derive(Clone, Default)]
pub(crate) struct DynamicBvh {
    groups: Vec<Group>,
    /// By slot.
    homes: Vec<Home>,
    /// Whether the trees have been let go.
    scans: bool,
    /// Since the last sort: lanes that were filled or emptied, and groups that were added.
    strays: usize,
    new_groups: usize,
    /// Edits of any kind since the boxes were last tight.
    edits: usize,
    /// Moves of many things since the spaces were chosen, and since searches were last frequent.
    moves: u8,
    idle_moves: u32,
    searches: SearchCount,
    /// The groups that are being sorted afresh, a step at each edit.
    resorts: Vec<Resort>,
}

impl DynamicBvh {
    /// Takes in the last of `entries`, which is new.
    pub(crate) fn push<E: Entries>(&mut self, entries: &E) {
        self.homes.push(Home::NONE);
        self.update(self.homes.len() - 1, entries);
    }

    /// Takes in a change to one entry.
    pub(crate) fn update<E: Entries>(&mut self, slot: usize, entries: &E) {
        if self.rewrite(slot, entries, true) { self.after_edits(1, entries) } else { self.sort(entries) }
    }

    /// Takes in that `slot` was removed, and the last entry moved into its place.
    pub(crate) fn swap_remove<E: Entries>(&mut self, slot: usize, entries: &E) {
        self.vacate(slot);
        self.homes.swap_remove(slot);
        if let Some(home) = self.homes.get(slot)
            && let Some(group) = self.groups.get_mut(home.group as usize)
        {
            group.slot_of[home.lane as usize] = slot as u32;
        }
        self.after_edits(1, entries);
    }

    /// Takes in new positions for the entries in `moved`, and any other change to those of them in `changed`.
    pub(crate) fn update_some<E: Entries>(
        &mut self,
        moved: &[u32],
        changed: &[u32],
        positions: Centres<'_>,
        entries: &E,
    ) {
        let is_bulk = moved.len() > entries.count() / 16;
        if is_bulk && self.plan_for_moves(entries) {
            return;
        }
        for slot in moved.iter().map(|&slot| slot as usize) {
            let home = self.homes[slot];
            let Some(group) = self.groups.get_mut(home.group as usize) else { continue };
            if !group.put_centre(home.lane as usize, positions.get(slot), !is_bulk)
                && !self.rewrite(slot, entries, !is_bulk)
            {
                return self.sort(entries);
            }
        }
        if !changed.iter().all(|&slot| self.rewrite(slot as usize, entries, !is_bulk)) {
            return self.sort(entries);
        }
        match is_bulk {
            true => self.after_moves(entries),
            false => self.after_edits(moved.len(), entries),
        }
    }

    /// Takes in new positions for all entries.
    pub(crate) fn move_all<E: Entries>(&mut self, positions: Centres<'_>, entries: &E) {
        if self.plan_for_moves(entries) {
            return;
        }
        let mut escaped = Vec::new();
        self.groups.iter_mut().for_each(|group| group.put_centres(positions, &mut escaped));
        match escaped.iter().all(|&slot| self.rewrite(slot as usize, entries, false)) {
            true => self.after_moves(entries),
            false => self.sort(entries),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.groups.iter().map(Group::bytes).sum::<usize>()
            + self.groups.capacity() * size_of::<Group>()
            + self.homes.capacity() * size_of::<Home>()
            + self.resorts.iter().map(Resort::bytes).sum::<usize>()
    }

    /// The groups, from the one nearest to `start`. What that holds rules out a parked pool, whose members no bound can
    /// tell apart.
    #[inline]
    fn groups_from(&self, start: DVec3) -> impl Iterator<Item = &Group> {
        let distance = |group: usize| (self.groups[group].space.origin - start).abs().max_element();
        let nearer = |best: usize, next: usize| if distance(next) < 0.5 * distance(best) { next } else { best };
        let (before, from) = self.groups.split_at((1..self.groups.len()).fold(0, nearer));
        from.iter().chain(before)
    }

    fn vacate(&mut self, slot: usize) {
        let home = std::mem::replace(&mut self.homes[slot], Home::NONE);
        if let Some(group) = self.groups.get_mut(home.group as usize) {
            group.clear(home.lane as usize);
            self.strays += 1;
        }
    }

    /// Writes an entry again, in a group that suits it, and with `grows` widens the boxes above it. False if all has to
    /// be sorted afresh instead.
    fn rewrite<E: Entries>(&mut self, slot: usize, entries: &E, grows: bool) -> bool {
        /// Each costs every search a little.
        const MOST_NEW_GROUPS: usize = 3;
        let (entry, home) = (entries.entry(slot), self.homes[slot]);
        let suits = |group: &Group| group.suits::<E>(&entry);
        if let Some(group) = self.groups.get_mut(home.group as usize).filter(|group| suits(group)) {
            group.write(home.lane as usize, &entry, grows);
            return true;
        }
        self.vacate(slot);
        if entry.layers == 0 {
            return true;
        }
        let group = self.groups.iter().position(suits).unwrap_or(self.groups.len());
        if group == self.groups.len() {
            if self.homes.len() <= FEW || self.new_groups == MOST_NEW_GROUPS {
                return false;
            }
            self.new_groups += 1;
            self.groups.push(Group::around::<E>(&[entry], &self.groups, false));
        }
        self.homes[slot] = Home { group: group as u32, lane: self.groups[group].push(slot as u32, &entry) };
        self.strays += 1;
        true
    }
}
