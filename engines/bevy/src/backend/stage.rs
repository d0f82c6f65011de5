//! What takes part for one pointer through one camera.

use bevy_camera::visibility::{RenderLayers, ViewVisibility, VisibilityRange};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_mesh::Mesh3d;
use bevy_picking::Pickable;
use pickwise::{Aim, Hit};

use crate::PickwiseSettings;
use crate::cameras::ViewItem;
use crate::convert::entity;
use crate::index::Index;

#[derive(QueryData)]
struct Prop {
    has_mesh: Has<Mesh3d>,
    render_layers: Option<&'static RenderLayers>,
    /// For one level of detail among several.
    detail: Option<(&'static VisibilityRange, &'static ViewVisibility)>,
}

#[derive(SystemParam)]
pub(crate) struct Props<'w, 's> {
    pub index: Res<'w, Index>,
    props: Query<'w, 's, Prop>,
    pickables: Query<'w, 's, &'static Pickable>,
    parents: Query<'w, 's, &'static ChildOf>,
}

pub(super) struct Stage<'a, 'w, 's> {
    pub props: &'a Props<'a, 'a>,
    pub settings: &'a PickwiseSettings,
    pub view: &'a ViewItem<'w, 's>,
    pub laser: Option<Entity>,
    pub aim: Aim<'a>,
}

impl Stage<'_, '_, '_> {
    pub fn pickable(&self, hit: &Hit) -> Pickable {
        let of = |entity| self.props.pickables.get(entity).ok().copied();
        of(self.props.index.entity(hit.id)).or_else(|| of(entity(hit.owner))).unwrap_or_default()
    }

    /// Whether the entity still exists, this camera draws it, and it is not the laser's own model.
    pub fn takes_part(&self, hit: &Hit) -> bool {
        let entity = self.props.index.entity(hit.id);
        let is_under = |root| entity == root || self.props.parents.iter_ancestors(entity).any(|above| above == root);
        self.props.props.get(entity).is_ok_and(|prop| {
            self.view.render_layers.unwrap_or_default().intersects(prop.render_layers.unwrap_or_default())
                && !(self.view.is_2d && prop.has_mesh)
                && prop.detail.is_none_or(|(_, in_view)| in_view.get())
                && !self.laser.is_some_and(is_under)
                && self.pickable(hit) != Pickable::IGNORE
        })
    }
}
