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
    /// The share of sight that gets through, from 0 to 1, as for a hedge or smoke. It counts once for a line that
    /// crosses the mesh or, if that is closed, lies inside it. To casts, picks and targeting it is solid.
    pub transmission: f64,
    /// True for one that blocks casts, sight and targeting, and hides nothing from picks. Use it for a level that is also
    /// in the scene as meshes, whose own `hides`, `sides` and filters should count.
    pub sight_only: bool,
}

impl Occluder {
    /// An occluder on layer 1 whose mesh is in world coordinates.
    pub fn new(mesh: Mesh) -> Self {
        let transform = Transform::IDENTITY;
        Self { mesh, transform, layers: 1, enabled: true, body_of: None, transmission: 0.0, sight_only: false }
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

    /// Sets the share of sight that gets through.
    #[must_use]
    pub fn transmission(self, transmission: f64) -> Self {
        Self { transmission, ..self }
    }

    /// Sets whether picks look through it.
    #[must_use]
    pub fn sight_only(self, sight_only: bool) -> Self {
        Self { sight_only, ..self }
    }

    /// Makes it the body of an owner, which for a target without one is the target's id.
    #[must_use]
    pub fn body_of(self, owner: u64) -> Self {
        Self { body_of: Some(owner), ..self }
    }
}
