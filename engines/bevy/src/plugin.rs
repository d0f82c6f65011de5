//! The plugin, and the order of its systems.

use bevy_app::prelude::*;
use bevy_asset::{AssetEvent, AssetEventSystems};
use bevy_camera::CameraUpdateSystems;
use bevy_camera::visibility::VisibilitySystems;
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh;
use bevy_picking::backend::ray::RayMap;
use bevy_picking::{PickingSettings, PickingSystems};
use bevy_transform::TransformSystems;

use crate::{
    AwarenessEvent, Cloud, CloudReady, Laser, PickwiseSettings, Pointers, Refusal, Targeter, TargetingEvent, Vision,
    awareness, backend, index, targeting,
};

/// Makes Bevy's picking forgiving, and runs every [`Targeter`] and [`Vision`].
///
/// It works in place of `MeshPickingPlugin` or beside it. Without `PickingPlugin`, as on a server, the rest still runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct PickwisePlugin;

/// The plugin's steps, to order a game's own systems against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PickwiseSystems {
    /// In `PreUpdate`, before `PickingSystems::ProcessInput`: turns each [`Laser`] into pointer input.
    Lasers,
    /// In `PreUpdate`, within `PickingSystems::Backend`: reports what each pointer is on.
    Backend,
    /// In `PostUpdate`, once transforms, bounds and visibility are known: brings the index up to date.
    Sync,
    /// In `PostUpdate`, after `Sync`: runs each [`Targeter`].
    Targeting,
    /// In `PostUpdate`, after `Sync`: runs each [`Vision`].
    Awareness,
}

impl Plugin for PickwisePlugin {
    fn build(&self, app: &mut App) {
        use PickwiseSystems::{Awareness, Backend, Lasers, Sync, Targeting};

        app.init_resource::<PickwiseSettings>()
            .init_resource::<Pointers>()
            .add_message::<AssetEvent<Mesh>>()
            .add_message::<AwarenessEvent>()
            .add_message::<CloudReady>()
            .add_message::<Refusal>()
            .add_message::<TargetingEvent>()
            .allow_ambiguous_resource::<Messages<Refusal>>()
            .register_type::<(PickwiseSettings, Laser, Targeter, Vision, crate::AwarenessFactor)>()
            .register_type::<(crate::Target, Cloud, crate::Occluder, crate::Overlay, crate::AimAssist)>();
        index::install(app);

        app.configure_sets(
            PreUpdate,
            (
                Lasers.before(PickingSystems::ProcessInput).run_if(is_picking),
                Backend.in_set(PickingSystems::Backend).run_if(is_picking),
            ),
        )
        .add_systems(
            PreUpdate,
            (
                backend::send_laser_input.in_set(Lasers).run_if(any_with_component::<Laser>),
                backend::add_laser_rays
                    .after(PickingSystems::ProcessInput)
                    .before(PickingSystems::Backend)
                    .run_if(is_picking)
                    .run_if(any_with_component::<Laser>),
                backend::report_hits.in_set(Backend),
            ),
        )
        .configure_sets(
            PostUpdate,
            (
                Sync.after(TransformSystems::Propagate)
                    .after(AssetEventSystems)
                    .after(VisibilitySystems::CalculateBounds)
                    .after(VisibilitySystems::VisibilityPropagate),
                Targeting.after(Sync).after(CameraUpdateSystems),
                Awareness.after(Sync),
            ),
        )
        .add_systems(
            PostUpdate,
            (
                (
                    index::follow_assets,
                    index::follow_occluders,
                    index::follow_things,
                    index::follow_skins,
                    index::follow_clouds,
                )
                    .chain()
                    .in_set(Sync),
                targeting::run.in_set(Targeting).run_if(any_with_component::<Targeter>),
                awareness::run.in_set(Awareness).run_if(any_with_component::<Vision>),
            ),
        );
    }
}

fn is_picking(settings: Option<Res<PickingSettings>>, rays: Option<Res<RayMap>>) -> bool {
    rays.is_some() && settings.is_some_and(|settings| settings.is_enabled)
}
