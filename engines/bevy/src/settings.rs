//! What holds for the whole app.

use bevy_ecs::prelude::*;
use bevy_math::Vec4;
use bevy_reflect::prelude::*;
use pickwise::pointer::{Preset, Settings};

/// What can be picked, and how each kind of pointer behaves. It may be changed at any time.
#[derive(Resource, Clone, Debug, Reflect)]
#[reflect(Resource, Default, Clone, Debug)]
#[non_exhaustive]
pub struct PickwiseSettings {
    /// Whether a mesh needs a `Target`, a `Pickable` or an `Occluder` to be picked, and a camera a `MeshPickingCamera`
    /// to pick. By default every `Mesh3d` and every camera takes part.
    pub require_markers: bool,
    /// Section planes for pointers. What lies where `plane.dot(point.extend(1.0))` is below 0, for any of them, is not
    /// picked and hides nothing.
    pub clip: Vec<Vec4>,
    /// The layers that pointers can pick. All by default.
    pub layers: u32,
    /// For the mouse, and for custom pointers that have a place on screen.
    #[reflect(ignore, clone, default = "mouse")]
    pub mouse: Settings,
    /// For fingers.
    #[reflect(ignore, clone, default = "touch")]
    pub touch: Settings,
}

impl PickwiseSettings {
    /// Sets whether a mesh needs a marker.
    #[must_use]
    pub fn require_markers(self, require_markers: bool) -> Self {
        Self { require_markers, ..self }
    }

    /// Sets the section planes.
    #[must_use]
    pub fn clip(self, clip: impl IntoIterator<Item = Vec4>) -> Self {
        Self { clip: clip.into_iter().collect(), ..self }
    }

    /// Sets the layers.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the mouse's settings.
    #[must_use]
    pub fn mouse(self, mouse: Settings) -> Self {
        Self { mouse, ..self }
    }

    /// Sets the fingers' settings.
    #[must_use]
    pub fn touch(self, touch: Settings) -> Self {
        Self { touch, ..self }
    }
}

fn mouse() -> Settings {
    Preset::Mouse.settings()
}

fn touch() -> Settings {
    Preset::Touch.settings()
}

impl Default for PickwiseSettings {
    fn default() -> Self {
        Self { require_markers: false, clip: Vec::new(), layers: u32::MAX, mouse: mouse(), touch: touch() }
    }
}
