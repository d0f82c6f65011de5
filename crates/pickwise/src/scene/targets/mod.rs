//! The scene's targets, and the index that follows them.

mod attached;
mod batch;
mod chunked;
mod mover;
mod target;

pub(super) use attached::Attachments;
pub use batch::Batch;
use chunked::Chunked;
use glam::DVec3;
pub use target::Target;

use crate::bvh::{Centres, DynamicBvh, Entries, Entry};
use crate::{Shape, platform};

/// Positions are kept apart from the rest, so that moving every target streams through one array.
#[derive(Clone, Default)]
pub(super) struct Store {
    positions: Vec<[f64; 3]>,
    /// Their `at` is stale.
    rest: Chunked<Target>,
}

impl Entries for Store {
    const BOXES: bool = false;

    fn count(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    fn entry(&self, slot: usize) -> Entry {
        let target @ Target { shape, weight, .. } = &self.rest[slot];
        let (weight, layers) = (*weight, target.attributes(0).live_layers());
        let (half, size) = match *shape {
            // A ball bounds a character's capsule well enough, and costs less to test and to move.
            Shape::Capsule { radius, half_axis } if shape.size() > 4.0 * radius => (half_axis.into(), radius),
            _ => (DVec3::ZERO, shape.size()),
        };
        Entry { at: self.positions[slot].into(), half, size, weight, layers }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Targets {
    store: Store,
    pub(crate) bvh: DynamicBvh,
    /// The slots of a move of some targets, kept so that the next one allocates nothing.
    moved: Vec<u32>,
    /// Whether the index alone has the last move's positions. Every edit starts by [settling](Self::settle) them.
    is_unsettled: bool,
    /// A batch that is known to hold the ids of all slots in order.
    whole: Option<Batch>,
}

impl Targets {
    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Target {
        Target { at: self.centre(slot).into(), ..self.store.rest[slot] }
    }

    #[inline]
    pub(crate) fn centre(&self, slot: usize) -> DVec3 {
        if self.is_unsettled { self.bvh.held_position(slot) } else { self.store.positions[slot].into() }
    }

    /// Brings the store's positions up to date.
    #[inline]
    fn settle(&mut self) {
        if std::mem::take(&mut self.is_unsettled) {
            (0..).zip(&mut self.store.positions).for_each(|(slot, at)| *at = self.bvh.held_position(slot).into());
        }
    }

    pub(super) fn push(&mut self, target: Target) {
        self.settle();
        self.whole = None;
        self.store.positions.push(target.at);
        self.store.rest.push(target);
        self.bvh.push(&self.store);
    }

    pub(super) fn set(&mut self, slot: usize, target: Target) {
        self.settle();
        (self.store.positions[slot], self.store.rest[slot]) = (target.at, target);
        self.bvh.update(slot, &self.store);
    }

    pub(super) fn remove(&mut self, slot: usize) {
        self.settle();
        self.whole = None;
        self.store.positions.swap_remove(slot);
        self.store.rest.swap_remove(slot);
        self.bvh.swap_remove(slot, &self.store);
    }

    /// The index has yet to be told, by [`reindex`](Self::reindex).
    #[inline]
    pub(super) fn put_positions(&mut self, first: usize, positions: &[[f64; 3]]) {
        self.settle();
        self.store.positions[first..first + positions.len()].copy_from_slice(positions);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: usize) {
        platform::prefetch(&self.store.rest[slot]);
        self.prefetch_position(slot);
    }

    #[inline(always)]
    pub(super) fn prefetch_position(&self, slot: usize) {
        platform::prefetch(&self.store.positions[slot]);
    }

    /// The index has to be told of a new size, by [`reindex`](Self::reindex).
    #[inline]
    pub(super) fn shape_mut(&mut self, slot: usize) -> &mut Shape {
        &mut self.store.rest[slot].shape
    }

    /// Tells the index of the slots that have moved, and of those among them that have a new size too.
    pub(super) fn reindex(&mut self, moved: &[u32], resized: &[u32]) {
        let Self { bvh, store, .. } = self;
        if moved.len() > store.count() / 2 && resized.len() <= store.count() / 32 {
            bvh.move_all(Centres::Double(&store.positions), store);
            resized.iter().for_each(|&slot| bvh.update(slot as usize, store));
        } else if !moved.is_empty() {
            bvh.update_some(moved, resized, Centres::Double(&store.positions), store);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.positions.capacity() * size_of::<[f64; 3]>()
            + self.store.rest.bytes()
            + self.moved.capacity() * 4
            + self.bvh.bytes()
    }
}
