//! What picks, snaps and selections find, as a `PickHit` takes it.

use godot::prelude::*;
use pickwise::{Hit, SnapKind, Snapped};

use crate::convert::{to_id, to_vector3};
use crate::fields::record;
use crate::parts::Parts;

/// Which pickable, node and instance a thing is.
pub fn of_thing(parts: &Parts, id: u64, owner: u64, index: Option<u32>) -> VarDictionary {
    let (pickable, node, index) = match parts.source(id) {
        // A model's meshes are their own owners, and a targetable's belong to it or to its whole.
        Some(((pickable, node), index)) => (if parts.node_of(owner) == node { pickable } else { owner }, node, index),
        None => (owner, 0, index),
    };
    record! { "id": to_id(pickable), "part": to_id(node), "index": index.map_or(-1, i64::from) }
}

pub fn of_hit(parts: &Parts, hit: Hit) -> VarDictionary {
    placed(of_thing(parts, hit.id, hit.owner, hit.index), hit.at, hit.distance, hit.normal)
}

pub fn of_snap(parts: &Parts, snapped: Snapped) -> VarDictionary {
    let Snapped { id, owner, at, distance, normal, kind, .. } = snapped;
    let mut record = placed(of_thing(parts, id, owner, None), at, distance, normal);
    let flag = SnapKind::ALL.iter().position(|&other| other == kind).map_or(0, |bit| 1 << bit);
    record.set(&"snap".to_variant(), &flag.to_variant());
    record
}

fn placed(mut thing: VarDictionary, at: [f64; 3], distance: f64, normal: Option<[f64; 3]>) -> VarDictionary {
    let normal = to_vector3(normal.unwrap_or_default());
    thing.extend_dictionary(&record! { "at": to_vector3(at), "distance": distance, "normal": normal }, true);
    thing
}
