//! Follows occluders and their mesh assets.

use bevy_asset::Assets;
use bevy_camera::visibility::InheritedVisibility;
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_transform::components::GlobalTransform;
use pickwise::{Result, Scene, sight};

use super::{Index, Triangles, is_shown};
use crate::identities::Identities;
use crate::refusal::Refusals;
use crate::{Occluder, Target, convert};

type Edited =
    Or<(Changed<Occluder>, Changed<Mesh3d>, Changed<GlobalTransform>, Changed<InheritedVisibility>, Changed<ChildOf>)>;

pub(crate) fn follow_occluders(
    mut index: ResMut<Index>,
    mut triangles: ResMut<Triangles>,
    assets: Option<Res<Assets<Mesh>>>,
    occluders: Query<(Entity, &Occluder, &Mesh3d, &GlobalTransform, Option<&InheritedVisibility>)>,
    edited: Query<Entity, (With<Occluder>, Edited)>,
    retargeted: Query<Entity, Changed<Target>>,
    children: Query<&Children>,
    identities: Identities,
    mut refusals: Refusals,
) {
    let Index { scene, reshaped, .. } = &mut *index;
    if occluders.is_empty() && scene.occluders().len() == 0 {
        return;
    }

    let mut stale: Vec<Entity> = edited.iter().collect();
    // Whose body an occluder is depends on the targets above it.
    for root in reshaped.iter().copied().chain(&retargeted) {
        let family = std::iter::once(root).chain(children.iter_descendants(root));
        stale.extend(family.filter(|&it| occluders.contains(it) || scene.occluder(it.to_bits()).is_some()));
    }
    if !triangles.touched.is_empty() {
        stale.extend(
            occluders.iter().filter(|(_, _, mesh, ..)| triangles.touched.contains(&mesh.id())).map(|item| item.0),
        );
    }
    stale.sort_unstable();
    stale.dedup();

    for entity in stale {
        let put = occluders.get(entity).ok().and_then(|(_, occluder, mesh, transform, visibility)| {
            let mesh = triangles.now(mesh.id(), assets.as_ref()?)?;
            let placed = mesh.and_then(|mesh| Ok(sight::Occluder::new(mesh).transform(convert::transform(transform)?)));
            let placed = placed.map(|it| {
                it.transmission(occluder.transmission.into())
                    .layers(occluder.layers)
                    .enabled(is_shown(visibility))
                    .body_of(identities.of(entity))
            });
            refusals.check(entity, placed.and_then(|placed| put(scene, entity.to_bits(), placed)))
        });
        if put.is_none() {
            scene.remove_occluder(entity.to_bits()).ok();
        }
    }
}

fn put(scene: &mut Scene, id: u64, occluder: sight::Occluder) -> Result<()> {
    if scene.occluder(id).is_some() { scene.set_occluder(id, occluder) } else { scene.insert_occluder(id, occluder) }
}
