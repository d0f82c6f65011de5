//! A mesh that blocks sight.

use crate::Transform;
use crate::scene::Mesh;

/// Something that blocks sight: a shared [`Mesh`] and where it stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Occluder {
    /// The triangles.
    pub mesh: Mesh,
    /// From the mesh's coordinates to the world's. It may mirror, shear or flatten.
    pub transform: Transform,
    /// It blocks the queries whose `blockers` share a bit with these. The default is 1.
    pub layers: u32,
    /// A disabled occluder blocks nothing.
    pub enabled: bool,
    /// The owner whose body this is. It hides nothing of that owner, and nothing from it.
    pub body_of: Option<u64>,
}

impl Occluder {
    /// An occluder on layer 1 whose mesh is in world coordinates.
    pub fn new(mesh: Mesh) -> Self {
        Self { mesh, transform: Transform::IDENTITY, layers: 1, enabled: true, body_of: None }
    }

    /// Sets where it stands.
    #[must_use]
    pub fn transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Sets its layers.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets whether it blocks at all.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Makes it the body of an owner, which for a target without one is the target's id.
    #[must_use]
    pub fn body_of(self, owner: u64) -> Self {
        Self { body_of: Some(owner), ..self }
    }
}
