//! A mesh that blocks sight.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

/// Makes the triangles of the entity's `Mesh3d` block visions, targeters and casts, from both sides.
///
/// On or under a [`Target`](crate::Target) it is that target's body, and hides nothing of it or from it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Occluder {
    /// It blocks the queries whose `blockers` share a bit with these. The default is 1.
    pub layers: u32,
    /// The share of a vision's sight that gets through, from 0 to 1, as for a hedge or smoke. The default is 0.
    pub transmission: f32,
}

impl Default for Occluder {
    fn default() -> Self {
        Self { layers: 1, transmission: 0.0 }
    }
}

impl Occluder {
    /// Sets the layers.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the share of sight that gets through.
    #[must_use]
    pub fn transmission(self, transmission: f32) -> Self {
        Self { transmission, ..self }
    }
}
