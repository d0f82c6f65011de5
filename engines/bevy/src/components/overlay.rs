//! A mesh or a target that is drawn on top.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

/// Says that a mesh or a target is drawn on top of all with a lower number, as a gizmo is. The rest have 0.
///
/// No lower one hides it from a pointer, and at the pointer it beats them.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct Overlay(pub u32);

impl Default for Overlay {
    fn default() -> Self {
        Self(1)
    }
}
