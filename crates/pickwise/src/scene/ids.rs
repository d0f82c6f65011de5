//! From the caller's ids to places in dense arrays.

use foldhash::HashMap;

use crate::{ErrorKind, Result};

/// The kinds of things. Each is stored in arrays of its own, where a thing's position is its **slot**.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Target,
    Cloud,
    Mesh,
}

/// The one set of ids that things share.
#[derive(Clone, Default)]
pub(crate) struct Ids {
    /// By kind, and then by slot.
    lists: [Vec<u64>; 3],
    slots: HashMap<u64, (Kind, u32)>,
}

impl Ids {
    /// The ids of one kind, by slot.
    #[inline]
    pub(crate) fn of(&self, kind: Kind) -> &[u64] {
        &self.lists[kind as usize]
    }

    #[inline]
    pub(crate) fn find(&self, id: u64) -> Option<(Kind, usize)> {
        self.slots.get(&id).map(|&(kind, slot)| (kind, slot as usize))
    }

    /// The slot of a thing, if it is of this kind.
    #[inline]
    pub(crate) fn slot(&self, kind: Kind, id: u64) -> Option<usize> {
        self.find(id).filter(|found| found.0 == kind).map(|found| found.1)
    }

    /// As [`Self::slot`], with an error for the caller.
    #[inline]
    pub(crate) fn require(&self, kind: Kind, id: u64) -> Result<usize> {
        self.slot(kind, id).ok_or_else(|| ErrorKind::UnknownId(id).into())
    }

    pub(super) fn push(&mut self, kind: Kind, id: u64) {
        let list = &mut self.lists[kind as usize];
        self.slots.insert(id, (kind, list.len() as u32));
        list.push(id);
    }

    pub(super) fn swap_remove(&mut self, kind: Kind, slot: usize) {
        let list = &mut self.lists[kind as usize];
        self.slots.remove(&list.swap_remove(slot));
        if let Some(&moved) = list.get(slot) {
            self.slots.insert(moved, (kind, slot as u32));
        }
    }

    /// The slot of a target, with no lookup if it is the `likely` one.
    #[inline]
    pub(super) fn target_near(&self, id: u64, likely: usize) -> Result<usize> {
        if self.of(Kind::Target).get(likely) == Some(&id) { Ok(likely) } else { self.require(Kind::Target, id) }
    }

    /// The slot of a thing, with no lookup if it is one of the few from `first` on. Those are likelier to be in the
    /// cache than its bucket is.
    #[inline(always)]
    pub(super) fn slot_after(&self, kind: Kind, id: u64, first: usize) -> Option<usize> {
        if self.of(kind).get(first) == Some(&id) {
            return Some(first);
        }
        let run = self.of(kind).get(first..).and_then(|rest| rest.first_chunk::<32>());
        let place =
            run.map_or(0, |run| (1..).zip(run).fold(0, |found, (place, &it)| found | (u64::from(it == id) * place)));
        if place > 0 { Some(first + place as usize - 1) } else { self.slot(kind, id) }
    }

    pub(super) fn bytes(&self) -> usize {
        // The map keeps a control byte for each bucket, and an eighth of its buckets empty.
        self.lists.iter().map(|list| list.capacity() * 8).sum::<usize>()
            + self.slots.capacity() * 8 / 7 * (size_of::<(u64, (Kind, u32))>() + 1)
    }
}
