//! The core's scene, kept in step with the world.
//!
//! Changed values are found by their ticks. What ticks cannot show, a component that comes or goes, is noted by
//! observers, so that nothing is missed however long the systems are paused.

mod clouds;
mod occluders;
mod skins;
mod things;
mod ticks;
mod triangles;

use bevy_app::App;
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::InheritedVisibility;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh3d;
use bevy_picking::Pickable;
use bevy_picking::mesh_picking::ray_cast::{RayCastBackfaces, SimplifiedMesh};
use bevy_transform::components::GlobalTransform;
pub use clouds::CloudReady;
pub(crate) use clouds::follow_clouds;
pub(crate) use occluders::follow_occluders;
use pickwise::Rule;
pub(crate) use skins::follow_skins;
pub(crate) use things::follow_things;
use triangles::Triangles;
pub(crate) use triangles::follow_assets;

use crate::{Cloud, Occluder, Overlay, Target, convert};

/// An entity's id in it is `Entity::to_bits`, as a target, a mesh or a cloud and as an occluder.
#[derive(Resource, Default)]
pub(crate) struct Index {
    pub scene: pickwise::Scene,
    /// Entities that gained or lost a component that matters, since the last sync.
    reshaped: Vec<Entity>,
    doubled: Doubled,
    /// What each skinned or morphed mesh was last bent by.
    poses: EntityHashMap<skins::Pose>,
}

/// The entities that are in the scene twice: as a `Target`'s shape, and as a mesh under the [`twin`] of that id.
#[derive(Default)]
struct Doubled {
    /// Whether each one's shape is only the box around its mesh.
    entities: EntityHashMap<bool>,
    /// The ids of those boxes, and of all the meshes, in ascending order.
    boxes: Vec<u64>,
    twins: Vec<u64>,
}

impl Doubled {
    fn list(&mut self) {
        self.boxes = self.entities.iter().filter(|(_, is_box)| **is_box).map(|(entity, _)| entity.to_bits()).collect();
        self.twins = self.entities.keys().map(|entity| twin(entity.to_bits())).collect();
        self.boxes.sort_unstable();
        self.twins.sort_unstable();
    }
}

/// The same index with a generation 2³¹ apart, which no living entity can have at the same time.
pub(crate) fn twin(id: u64) -> u64 {
    id ^ 1 << 63
}

impl Index {
    /// The entity of a target, a mesh or a cloud.
    pub fn entity(&self, id: u64) -> Entity {
        convert::entity(if self.doubled.twins.binary_search(&id).is_ok() { twin(id) } else { id })
    }

    /// The targets that only stand for their meshes, for targeting and sight.
    pub fn boxes(&self) -> &[u64] {
        &self.doubled.boxes
    }

    /// What a pick skips so that no entity counts twice. Only `Visible` forgives a miss of a mesh, so the other rules
    /// take a target's shape.
    pub fn doubles(&self, rule: &Rule) -> &[u64] {
        if matches!(rule, Rule::Visible(_)) { self.boxes() } else { &self.doubled.twins }
    }
}

type Looks = (Mesh3d, SimplifiedMesh, RayCastBackfaces, Aabb, Overlay, Pickable);
type Matters = (Target, Cloud, Occluder, Looks, GlobalTransform, InheritedVisibility, Disabled);

pub(crate) fn install(app: &mut App) {
    app.init_resource::<Index>()
        .init_resource::<Triangles>()
        .add_observer(|event: On<Add, Matters>, mut index: ResMut<Index>| index.reshaped.push(event.entity))
        .add_observer(|event: On<Remove, Matters>, mut index: ResMut<Index>| index.reshaped.push(event.entity));
}

/// An entity without visibility, such as a bare target on a server, counts as shown.
fn is_shown(visibility: Option<&InheritedVisibility>) -> bool {
    visibility.is_none_or(|visibility| visibility.get())
}
