//! Follows clouds, and builds their indexes off the main thread.

use std::sync::Arc;

use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_camera::visibility::InheritedVisibility;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_tasks::Task;
use bevy_tasks::futures::check_ready;
use bevy_transform::components::GlobalTransform;
use pickwise::{PlacedCloud, Result, Scene};

use super::triangles::{in_background, vertices};
use super::{Index, is_shown};
use crate::Cloud;
use crate::components::Source;
use crate::refusal::Refusals;

/// Says that a [`Cloud`]'s points, or its new points, can now be picked. It is both triggered and sent as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CloudReady {
    /// The cloud.
    pub entity: Entity,
    /// How many finite points it holds.
    pub points: usize,
}

/// One cloud's index. The old one answers while a new one is built.
#[derive(Default)]
pub(crate) struct Build {
    source: Source,
    mesh: Option<AssetId<Mesh>>,
    /// Whether the points have changed since the last build began.
    outdated: bool,
    task: Option<Task<Result<pickwise::Cloud>>>,
    built: Option<pickwise::Cloud>,
}

impl Build {
    /// Moves the work on, and gives its result when there is a new one.
    fn advance(&mut self, assets: Option<&Assets<Mesh>>) -> Option<Result<pickwise::Cloud>> {
        let done = self.task.as_mut().and_then(check_ready);
        if done.is_some() {
            self.task = None;
        }
        // A build is left to finish, or a cloud that changes every frame would never be ready.
        if !self.outdated || self.task.is_some() {
            return done;
        }
        let points = match &self.source {
            Source::Points(points) => Ok(Arc::clone(points)),
            Source::Mesh => match self.mesh.zip(assets).and_then(|(id, assets)| assets.get(id)) {
                Some(mesh) => vertices(mesh).map(|vertices| Arc::new(vertices.to_vec())),
                None => return done,
            },
            Source::Built(cloud) => {
                self.outdated = false;
                return Some(Ok(pickwise::Cloud::clone(cloud)));
            }
        };
        self.outdated = false;
        match points {
            Ok(points) => self.task = Some(in_background(move || pickwise::Cloud::new(&*points))),
            Err(error) => return Some(Err(error)),
        }
        done
    }
}

pub(crate) fn follow_clouds(
    mut index: ResMut<Index>,
    mut builds: Local<EntityHashMap<Build>>,
    mut asset_events: MessageReader<AssetEvent<Mesh>>,
    assets: Option<Res<Assets<Mesh>>>,
    clouds: Query<(Entity, Ref<Cloud>, Ref<GlobalTransform>, Option<Ref<InheritedVisibility>>, Option<&Mesh3d>)>,
    mut ready: MessageWriter<CloudReady>,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    let Index { scene, reshaped, .. } = &mut *index;
    for &entity in reshaped.iter() {
        if !clouds.contains(entity) && builds.remove(&entity).is_some() {
            take_out(scene, entity);
        }
    }
    for event in asset_events.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = event {
            builds.values_mut().filter(|build| build.mesh == Some(*id)).for_each(|build| build.outdated = true);
        }
    }

    for (entity, cloud, transform, visibility, mesh) in &clouds {
        let build = builds.entry(entity).or_insert_with(|| Build { outdated: true, ..Build::default() });
        let mesh = mesh.filter(|_| matches!(cloud.source, Source::Mesh)).map(|mesh| mesh.id());
        if !build.source.is(&cloud.source) || build.mesh != mesh {
            (build.source, build.mesh, build.outdated) = (cloud.source.clone(), mesh, true);
        }
        let done = build.advance(assets.as_deref());
        let is_new = done.is_some();
        if let Some(result) = done {
            build.built = refusals.check(entity, result);
        }
        let changed = cloud.is_changed() || transform.is_changed() || visibility.as_ref().is_some_and(Ref::is_changed);
        if !(is_new || changed || reshaped.binary_search(&entity).is_ok()) {
            continue;
        }
        let points = build.built.as_ref().and_then(|built| {
            let placed = cloud.placed(built.clone(), &transform).map(|it| it.enabled(is_shown(visibility.as_deref())));
            refusals.check(entity, placed.and_then(|placed| put(scene, entity.to_bits(), placed)))?;
            Some(built.len())
        });
        match points {
            None => take_out(scene, entity),
            Some(points) if is_new => {
                ready.write(CloudReady { entity, points });
                commands.trigger(CloudReady { entity, points });
            }
            Some(_) => {}
        }
    }
    // This is the last system of the sync.
    reshaped.clear();
}

fn put(scene: &mut Scene, id: u64, cloud: PlacedCloud) -> Result<()> {
    if scene.cloud(id).is_some() { scene.set_cloud(id, cloud) } else { scene.insert_cloud(id, cloud) }
}

/// The id may be a target's by now.
fn take_out(scene: &mut Scene, entity: Entity) {
    if scene.cloud(entity.to_bits()).is_some() {
        scene.remove(entity.to_bits()).ok();
    }
}
