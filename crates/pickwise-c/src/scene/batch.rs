//! Moves of many targets to new positions.

use std::sync::RwLock;

use pickwise::Batch;

use super::{PwScene, edit};
use crate::abi::{create, destroy, read, shared, slice};
use crate::{PwPoints, PwStatus};

/// A list of targets' ids to keep from frame to frame, for `pw_scene_move_batch`.
pub struct PwBatch(RwLock<Batch>);
handle!(PwBatch, Batch, "batch");

/// Moves many targets: each of the `id_count` ids goes to its position. It is quickest with every id, in the order of
/// insertion (where the last took the place of a removed one).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_set_positions(
    scene: *mut PwScene,
    ids: *const u64,
    id_count: usize,
    positions: *const PwPoints,
) -> PwStatus {
    edit(scene, |scene| {
        let mut copy = Vec::new();
        let positions = read("positions", positions)?.view("positions", &mut copy)?;
        Ok(scene.set_positions(slice("ids", ids, id_count)?, positions)?)
    })
}

/// Copies ids into a batch. They are checked when they are moved.
#[unsafe(export_name = "pw_batch_new_v2")]
pub unsafe extern "C" fn pw_batch_new(ids: *const u64, id_count: usize, batch: *mut *mut PwBatch) -> PwStatus {
    create(batch, || Ok(Batch::new(slice("ids", ids, id_count)?)))
}

/// Frees a batch. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_batch_free(batch: *mut PwBatch) -> PwStatus {
    destroy(batch)
}

/// As `pw_scene_set_positions`. A batch of every id in order is quicker, since the ids are read again only after a target has
/// been added or removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_move_batch(
    scene: *mut PwScene,
    batch: *const PwBatch,
    positions: *const PwPoints,
) -> PwStatus {
    edit(scene, |scene| {
        let mut copy = Vec::new();
        let positions = read("positions", positions)?.view("positions", &mut copy)?;
        Ok(scene.move_batch(&*shared(batch)?, positions)?)
    })
}
