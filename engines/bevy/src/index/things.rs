//! Follows targets and meshes.

use bevy_asset::{AssetId, Assets};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::InheritedVisibility;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{ArchetypeFilter, QueryData};
use bevy_ecs::system::SystemParam;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_picking::Pickable;
use bevy_picking::mesh_picking::ray_cast::{RayCastBackfaces, SimplifiedMesh};
use bevy_transform::components::GlobalTransform;
use pickwise::{PlacedMesh, Result, Scene, Sides};

use super::ticks::changed;
use super::{Index, Triangles, is_shown, twin};
use crate::refusal::Refusals;
use crate::{Cloud, Occluder, Overlay, PickwiseSettings, Target, TargetShape, convert};

type Indexed = (Or<(With<Target>, With<Mesh3d>)>, Without<Cloud>);
type Marked = (Indexed, Or<(With<Target>, With<Pickable>, With<Occluder>)>);
type Restyled = Or<(Changed<SimplifiedMesh>, Changed<Overlay>)>;

#[derive(QueryData)]
struct Thing {
    entity: Entity,
    transform: &'static GlobalTransform,
    target: Option<&'static Target>,
    bounds: Option<&'static Aabb>,
    visibility: Option<&'static InheritedVisibility>,
    mesh: Option<&'static Mesh3d>,
    simplified: Option<&'static SimplifiedMesh>,
    has_back_faces: Has<RayCastBackfaces>,
    overlay: Option<&'static Overlay>,
}

impl ThingItem<'_, '_> {
    /// As in Bevy's own picking, a simplified mesh stands in.
    fn asset(&self) -> Option<AssetId<Mesh>> {
        self.mesh.map(|mesh| self.simplified.map_or(mesh.id(), |simplified| simplified.id()))
    }

    /// Puts in its shape and its mesh, and says whether the mesh went in. `triangles` is none while they load.
    fn enter(&self, scene: &mut Scene, triangles: Option<Result<pickwise::Mesh>>, pickable: Pickable) -> Result<bool> {
        let (id, transform) = (self.entity.to_bits(), convert::transform(self.transform)?);
        let shape = match self.target {
            Some(target) => target.to_core(self.bounds),
            None => Target::default().to_core(self.bounds).layers(Target::UNMARKED),
        };
        let shape = shape.enabled(is_shown(self.visibility)).overlay(self.overlay.map_or(0, |overlay| overlay.0));
        let (mesh_id, has_loaded) = (if self.target.is_some() { twin(id) } else { id }, triangles.is_some());
        if self.target.is_none() {
            take_out(scene, twin(id));
        }
        let has_mesh = triangles.and_then(Result::ok).is_some_and(|triangles| {
            let sides = if self.has_back_faces { Sides::Both } else { Sides::Front };
            let mesh = PlacedMesh::new(triangles).transform(transform).sides(sides).hides(pickable.should_block_lower);
            let mesh = mesh.owner(shape.owner.unwrap_or(id)).weight(shape.weight).layers(shape.layers);
            put(scene, mesh_id, mesh.enabled(shape.enabled).overlay(shape.overlay)).is_ok()
        });
        if !has_mesh && scene.mesh(mesh_id).is_some() {
            take_out(scene, mesh_id);
        }

        // A mesh whose triangles cannot be had, or that is scaled flat, is its box. One scaled to nothing is not there.
        let is_box = !has_mesh && has_loaded && self.bounds.is_some() && self.transform.scale().length_squared() != 0.0;
        if self.target.is_some() || is_box {
            if scene.target(id).is_none() {
                take_out(scene, id);
            }
            // A shape is a zone for the pointer, and only a solid when it is there to block.
            scene.attach(id, shape.hides(pickable.should_block_lower && !pickable.is_hoverable), &transform)?;
        } else if !has_mesh {
            take_out(scene, id);
        }
        Ok(has_mesh)
    }
}

fn put(scene: &mut Scene, id: u64, mesh: PlacedMesh) -> Result<()> {
    if scene.mesh(id).is_some() {
        return scene.set_mesh(id, mesh);
    }
    take_out(scene, id);
    scene.insert_mesh(id, mesh)
}

/// Whatever has the id, if anything does.
fn take_out(scene: &mut Scene, id: u64) {
    if scene.contains(id) {
        scene.remove(id).ok();
    }
}

/// The entities that take part under one setting of `require_markers`. The rest cost nothing.
#[derive(SystemParam)]
pub(crate) struct Members<'w, 's, F: ArchetypeFilter + 'static> {
    things: Query<'w, 's, Thing, F>,
    transforms: Query<'w, 's, (Entity, Ref<'static, GlobalTransform>), F>,
    targets: Query<'w, 's, (Entity, Ref<'static, Target>), F>,
    bounds: Query<'w, 's, (Entity, Ref<'static, Aabb>), F>,
    visibilities: Query<'w, 's, (Entity, Ref<'static, InheritedVisibility>), F>,
    meshes: Query<'w, 's, (Entity, Ref<'static, Mesh3d>), F>,
    pickables: Query<'w, 's, (Entity, Ref<'static, Pickable>)>,
    restyled: Query<'w, 's, Entity, (F, Restyled)>,
}

/// What one sync works with.
#[derive(SystemParam)]
pub(crate) struct Work<'w, 's> {
    index: ResMut<'w, Index>,
    triangles: ResMut<'w, Triangles>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    refusals: Refusals<'w, 's>,
    /// Those to put in afresh, or to take out.
    stale: Local<'s, Vec<Entity>>,
    /// Those whose triangles a move may bring back, since it was their transform that was refused.
    flat: Local<'s, EntityHashSet>,
}

impl<F: ArchetypeFilter> Members<'_, '_, F> {
    /// Sends the moves, and lists all that changed in another way.
    fn follow(&self, work: &mut Work) {
        let (Index { scene, doubled, .. }, stale) = (&mut *work.index, &mut *work.stale);
        changed(&self.targets).for_each(|(entity, _)| stale.push(entity));
        changed(&self.bounds).for_each(|(entity, _)| stale.push(entity));
        changed(&self.visibilities).for_each(|(entity, _)| stale.push(entity));
        changed(&self.meshes).for_each(|(entity, _)| stale.push(entity));
        changed(&self.pickables).for_each(|(entity, _)| stale.push(entity));
        stale.extend(&self.restyled);
        stale.extend(work.flat.iter().filter(|&&it| self.transforms.get(it).is_ok_and(|(_, at)| at.is_changed())));
        if !work.triangles.touched.is_empty() {
            let is_touched = |thing: &ThingItem| thing.asset().is_some_and(|id| work.triangles.touched.contains(&id));
            stale.extend(self.things.iter().filter(is_touched).map(|thing| thing.entity));
        }

        let moves = || changed(&self.transforms).map(|(entity, at)| (entity, at.affine().to_cols_array_2d()));
        let refused = scene.set_transforms(moves().map(|(entity, axes)| (entity.to_bits(), axes)));
        stale.extend(refused.into_iter().map(|(id, _)| convert::entity(id)));
        if !doubled.entities.is_empty() {
            let twins = moves().filter(|(entity, _)| doubled.entities.contains_key(entity));
            let refused = scene.set_transforms(twins.map(|(entity, axes)| (twin(entity.to_bits()), axes)));
            stale.extend(refused.into_iter().map(|(id, _)| convert::entity(twin(id))));
        }
        self.refresh(work);
    }

    fn refresh(&self, Work { index, triangles, assets, refusals, stale, flat }: &mut Work) {
        let Index { scene, doubled, poses, .. } = &mut **index;
        // Entities are mostly stored in the order of their indices, and moves are quickest in the order of storage.
        stale.sort_unstable_by_key(|entity| (entity.index_u32(), entity.to_bits()));
        stale.dedup();
        let mut is_listed = true;
        for entity in stale.drain(..) {
            flat.remove(&entity);
            poses.remove(&entity);
            let entered = self.things.get(entity).ok().and_then(|thing| {
                let loaded = thing.asset().zip(assets.as_deref()).and_then(|(id, assets)| triangles.soon(id, assets));
                let (is_sound, owner) = (matches!(loaded, Some(Ok(_))), thing.target.and_then(|target| target.owner));
                let pickable = [entity].into_iter().chain(owner).find_map(|it| Some(*self.pickables.get(it).ok()?.1));
                let has_mesh = refusals.check(entity, thing.enter(scene, loaded, pickable.unwrap_or_default()))?;
                flat.extend((is_sound && !has_mesh).then_some(entity));
                Some(thing.target.filter(|_| has_mesh).map(|target| target.shape == TargetShape::Bounds))
            });
            // The id may be a cloud's by now.
            if entered.is_none() {
                let ids = [entity.to_bits(), twin(entity.to_bits())];
                ids.into_iter().for_each(|id| {
                    if scene.cloud(id).is_none() {
                        take_out(scene, id)
                    }
                });
            }
            let is_box = entered.flatten();
            let was_box = match is_box {
                Some(is_box) => doubled.entities.insert(entity, is_box),
                None => doubled.entities.remove(&entity),
            };
            is_listed &= was_box == is_box;
        }
        if !is_listed {
            doubled.list();
        }
    }
}

pub(crate) fn follow_things(
    mut work: Work,
    settings: Res<PickwiseSettings>,
    mut filled_with_markers: Local<Option<bool>>,
    all: Members<Indexed>,
    marked: Members<Marked>,
) {
    work.index.reshaped.sort_unstable();
    work.index.reshaped.dedup();
    work.stale.extend_from_slice(&work.index.reshaped);
    if filled_with_markers.replace(settings.require_markers) != Some(settings.require_markers) {
        work.stale.extend(all.transforms.iter().map(|(entity, _)| entity));
    }
    if settings.require_markers { marked.follow(&mut work) } else { all.follow(&mut work) }
}
