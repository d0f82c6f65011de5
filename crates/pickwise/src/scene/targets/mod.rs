//! The scene's targets, and the index that follows them.

mod attached;
mod mover;
mod positions;
mod target;

pub(super) use attached::Attachments;
use glam::DVec3;
use positions::Positions;
pub use target::Target;

use super::{Ids, Kind, Points};
use crate::bvh::{Centres, DynamicBvh, Entries, Entry};
use crate::{Error, Result, Shape, check, platform};

/// Positions are kept apart from the rest, so that moving every target streams through one array.
#[derive(Clone, Default)]
pub(super) struct Store {
    positions: Positions,
    /// Their `at` is stale.
    rest: Vec<Target>,
}

impl Entries for Store {
    const BOXES: bool = false;

    fn count(&self) -> usize {
        self.rest.len()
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
        Entry { at: self.positions.get(slot), half, size, weight, layers }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Targets {
    store: Store,
    pub(crate) bvh: DynamicBvh,
    /// The slots of a move of some targets, kept so that the next one allocates nothing.
    moved: Vec<u32>,
}

impl Targets {
    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Target {
        Target { at: self.centre(slot).into(), ..self.store.rest[slot] }
    }

    #[inline]
    pub(crate) fn centre(&self, slot: usize) -> DVec3 {
        self.store.positions.get(slot)
    }

    pub(super) fn push(&mut self, target: Target) {
        self.store.positions.double().push(target.at);
        self.store.rest.push(target);
        self.bvh.push(&self.store);
    }

    pub(super) fn set(&mut self, slot: usize, target: Target) {
        (self.store.positions.double()[slot], self.store.rest[slot]) = (target.at, target);
        self.bvh.update(slot, &self.store);
    }

    pub(super) fn remove(&mut self, slot: usize) {
        self.store.positions.double().swap_remove(slot);
        self.store.rest.swap_remove(slot);
        self.bvh.swap_remove(slot, &self.store);
    }

    pub(super) fn set_positions(&mut self, known: &Ids, ids: &[u64], points: Points<'_>) -> Result<()> {
        if ids.len() != points.len() {
            let cause = format!("must hold one position for each of the {} ids, not {}", ids.len(), points.len());
            return Err(Error::invalid("positions", cause));
        }
        let level = platform::level();
        let largest = dispatch!(level, _ => points.largest());
        if check::finite("positions", largest).is_err() {
            let bad = (0..ids.len()).find(|&at| check::vector("positions", points.get(at)).is_err()).unwrap_or(0);
            let cause = format!("must be finite and within ±1e50, but id {} has {:?}", ids[bad], points.get(bad));
            return Err(Error::invalid("positions", cause));
        }
        if ids == known.of(Kind::Target) {
            let single = points.packed_f32(0..ids.len());
            match single {
                Some(single) => self.store.positions.set_single(single),
                None => dispatch!(level, _ => points.read(0, self.store.positions.double())),
            }
            // The caller's array is in the cache, and the copy may not be.
            self.bvh.move_all(single.map_or(self.store.positions.all(), Centres::Single), &self.store);
            return Ok(());
        }
        self.moved.clear();
        for &id in ids {
            let next = self.moved.last().map_or(0, |&slot| slot as usize + 1);
            self.moved.push(known.target_near(id, next)? as u32);
        }
        for (at, &slot) in self.moved.iter().enumerate() {
            self.store.positions.double()[slot as usize] = points.get(at);
        }
        self.bvh.update_some(&self.moved, &[], self.store.positions.all(), &self.store);
        Ok(())
    }

    /// The index has yet to be told, by [`reindex`](Self::reindex).
    #[inline]
    pub(super) fn put_positions(&mut self, first: usize, positions: &[[f64; 3]]) {
        self.store.positions.double()[first..first + positions.len()].copy_from_slice(positions);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: usize) {
        platform::prefetch(&self.store.rest[slot]);
        self.prefetch_position(slot);
    }

    #[inline(always)]
    pub(super) fn prefetch_position(&self, slot: usize) {
        self.store.positions.prefetch(slot);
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
            bvh.move_all(store.positions.all(), store);
            resized.iter().for_each(|&slot| bvh.update(slot as usize, store));
        } else if !moved.is_empty() {
            bvh.update_some(moved, resized, store.positions.all(), store);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.positions.bytes()
            + self.store.rest.capacity() * size_of::<Target>()
            + self.moved.capacity() * 4
            + self.bvh.bytes()
    }
}
