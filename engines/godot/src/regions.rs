//! Boxes and lassos.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use pickwise::{Filter, Polygon, Result, Scene, Select, Surface};

use crate::convert::{from_vector2, to_id};
use crate::fields::{Fields, list};
use crate::hits;
use crate::query::{camera, with_pick_filter};
use crate::tracker::Tracker;

/// The owners of the targets whose shapes it touches.
pub fn targets(
    Tracker { scene, .. }: &Tracker,
    query: &Fields,
    corners: &PackedVector2Array,
) -> Result<PackedInt64Array> {
    let (clouds, mut selected) = (clouds(scene), Vec::new());
    let filter = Filter::default().layers(query.mask("layers")?).skip(&clouds);
    scene.select(&camera(query)?, &polygon(corners)?).filter(&filter).list(&mut selected)?;
    let owners = selected.iter().filter_map(|part| Some(to_id(scene.target(part.id)?.owner.unwrap_or(part.id))));
    Ok(owners.collect::<BTreeSet<_>>().into_iter().collect())
}

/// A hit for each owner that is drawn in it, but for clouds.
pub fn drawn(tracker: &Tracker, query: &Fields, corners: &PackedVector2Array) -> Result<VarArray> {
    let (Tracker { scene, parts, .. }, mut selected) = (tracker, Vec::new());
    let (camera, polygon, clouds) = (camera(query)?, polygon(corners)?, clouds(scene));
    with_pick_filter(query, parts, |filter| {
        limited(scene.select(&camera, &polygon), query)?.filter(&filter.skip(&clouds)).list(&mut selected)
    })?;
    let owner = |id: u64| scene.mesh(id).map_or_else(|| scene.target(id)?.owner, |mesh| mesh.owner).unwrap_or(id);
    let mut owners: BTreeMap<u64, u64> = selected.iter().rev().map(|thing| (owner(thing.id), thing.id)).collect();
    if query.get("enclosed")? {
        // One surface that sticks out is enough for its owner not to be enclosed.
        let mut inside = Vec::new();
        with_pick_filter(query, parts, |filter| {
            scene.select(&camera, &polygon).enclosed(true).filter(&filter.skip(&clouds)).list(&mut inside)
        })?;
        for (id, _) in scene.meshes().filter(|(id, _)| inside.binary_search_by_key(id, |it| it.id).is_err()) {
            owners.remove(&owner(id));
        }
    }
    Ok(list(owners.into_iter().map(|(owner, id)| hits::of_thing(parts, id, owner, None))))
}

/// The indices of one cloud's points.
pub fn points(tracker: &Tracker, cloud: u64, query: &Fields, corners: &PackedVector2Array) -> Result<PackedInt32Array> {
    let (camera, polygon, mut mask) = (camera(query)?, polygon(corners)?, Vec::new());
    if tracker.scene.contains(cloud) {
        tracker.scene.select(&camera, &polygon).mask(cloud, &mut mask)?;
    }
    let indices = (0..mask.len() * 64).filter(|index| mask[index / 64] >> (index % 64) & 1 == 1);
    Ok(indices.map(|index| index as i32).collect())
}

fn limited<'a>(select: Select<'a>, query: &Fields) -> Result<Select<'a>> {
    let select = select.enclosed(query.get("enclosed")?);
    Ok(if query.get("front")? { select.front(Surface::default()) } else { select })
}

fn clouds(scene: &Scene) -> Vec<u64> {
    scene.clouds().map(|(id, _)| id).collect()
}

fn polygon(corners: &PackedVector2Array) -> Result<Polygon> {
    Polygon::new(&corners.as_slice().iter().copied().map(from_vector2).collect::<Vec<_>>())
}
