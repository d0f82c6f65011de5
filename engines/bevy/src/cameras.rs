//! Finds the camera that a player or a pointer looks through.

use bevy_camera::visibility::RenderLayers;
use bevy_camera::{Camera, Camera2d, RenderTarget};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_picking::mesh_picking::MeshPickingCamera;
use bevy_transform::components::GlobalTransform;
use pickwise::{Error, Result};

use crate::convert;

#[derive(QueryData)]
pub(crate) struct View {
    pub entity: Entity,
    pub camera: &'static Camera,
    pub transform: &'static GlobalTransform,
    pub target: Option<&'static RenderTarget>,
    pub render_layers: Option<&'static RenderLayers>,
    pub is_2d: Has<Camera2d>,
    pub is_marked: Has<MeshPickingCamera>,
}

#[derive(SystemParam)]
pub(crate) struct Cameras<'w, 's> {
    pub views: Query<'w, 's, View>,
}

impl Cameras<'_, '_> {
    /// The chosen camera, or else the active 3D one of the lowest order. One that draws to an image, as for a mirror
    /// or a minimap, or to nothing, is taken only when there is no other.
    pub fn or_main(&self, chosen: Option<Entity>) -> Option<Entity> {
        chosen.or_else(|| {
            let views = self.views.iter().filter(|view| view.camera.is_active && !view.is_2d);
            let aside =
                |view: &ViewItem| matches!(view.target, Some(RenderTarget::Image(_) | RenderTarget::None { .. }));
            views.min_by_key(|view| (aside(view), view.camera.order, view.entity.index_u32())).map(|view| view.entity)
        })
    }

    pub fn get(&self, entity: Entity) -> Result<pickwise::Camera> {
        let missing = |_| Error::invalid("camera", format!("must be an entity with a `Camera`, which {entity} is not"));
        let view = self.views.get(entity).map_err(missing)?;
        convert::camera(view.camera, view.transform)
    }
}
