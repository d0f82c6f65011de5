//! Moves of many targets to new positions.

use std::sync::Arc;

use super::Targets;
use crate::bvh::Centres;
use crate::scene::{Ids, Kind, Points, Scene};
use crate::{Error, Result, check, platform};

/// A list of targets' ids to keep from frame to frame, for [`Scene::move_batch`].
#[derive(Clone, Debug)]
pub struct Batch(Arc<[u64]>);

impl Batch {
    /// The ids are checked when they are moved.
    pub fn new(ids: &[u64]) -> Self {
        Self(ids.into())
    }
}

impl Scene {
    /// Moves many targets in one call: `ids[i]` goes to `positions[i]`.
    ///
    /// It is quickest with every id, in the order of [`targets`](Self::targets).
    pub fn set_positions<'a>(&mut self, ids: &[u64], positions: impl Into<Points<'a>>) -> Result<()> {
        self.targets.set_positions(&self.ids, ids, ids == self.ids.of(Kind::Target), positions.into())
    }

    /// As [`set_positions`](Self::set_positions). A batch of every id in order is quicker, since
    /// the ids are read again only after a target has been added or removed.
    pub fn move_batch<'a>(&mut self, batch: &Batch, positions: impl Into<Points<'a>>) -> Result<()> {
        let Self { targets, ids, .. } = self;
        let is_known = targets.whole.as_ref().is_some_and(|whole| Arc::ptr_eq(&whole.0, &batch.0));
        let is_whole = is_known || *batch.0 == *ids.of(Kind::Target);
        if is_whole && !is_known {
            targets.whole = Some(batch.clone());
        }
        targets.set_positions(ids, &batch.0, is_whole, positions.into())
    }
}

impl Targets {
    /// With `is_whole`, the ids are those of all slots in order.
    fn set_positions(&mut self, known: &Ids, ids: &[u64], is_whole: bool, points: Points<'_>) -> Result<()> {
        if ids.len() != points.len() {
            let cause = format!("must hold one position for each of the {} ids, not {}", ids.len(), points.len());
            return Err(Error::invalid("positions", cause));
        }
        let largest = dispatch!(platform::level(), _ => points.largest());
        if check::finite("positions", largest).is_err() {
            let bad = (0..ids.len()).find(|&at| check::vector("positions", points.get(at)).is_err()).unwrap_or(0);
            let cause = format!("must be finite and within ±1e50, but id {} has {:?}", ids[bad], points.get(bad));
            return Err(Error::invalid("positions", cause));
        }
        if is_whole {
            self.move_all(points, largest);
            return Ok(());
        }
        self.moved.clear();
        for &id in ids {
            let next = self.moved.last().map_or(0, |&slot| slot as usize + 1);
            self.moved.push(known.target_near(id, next)? as u32);
        }
        self.settle();
        let Self { store, bvh, moved, .. } = self;
        moved.iter().enumerate().for_each(|(at, &slot)| store.positions[slot as usize] = points.get(at));
        bvh.update_some(moved, &[], Centres::Double(&store.positions), store);
        Ok(())
    }

    fn move_all(&mut self, points: Points<'_>, largest: f64) {
        let (Self { store, bvh, is_unsettled, .. }, single) = (self, points.packed_f32(0..points.len()));
        *is_unsettled = single.is_some_and(|single| bvh.hold_exactly(single, largest));
        if !*is_unsettled {
            dispatch!(platform::level(), _ => points.read(0, &mut store.positions));
            // The caller's array is in the cache, and the copy may not be.
            bvh.move_all(single.map_or(Centres::Double(&store.positions), Centres::Single), store);
        }
    }
}
