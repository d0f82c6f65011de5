//! A mesh as a thing to pick.

use std::sync::Arc;

use super::Mesh;
use crate::Transform;
use crate::geometry::Sides;

thing! {
    /// A shared [`Mesh`] with its place in a scene. It is picked on its triangles, and hides what is behind it.
    #[derive(Clone, Debug)]
    pub struct PlacedMesh {
        /// The triangles.
        pub mesh: Mesh,
        /// From the mesh's coordinates to the world's. It may mirror and shear, but not flatten.
        pub transform: Transform,
        /// Which faces are there.
        pub sides: Sides,
        /// What people call it, such as the name of its node in a file.
        pub name: Option<Arc<str>>,
    }
}

impl From<Mesh> for PlacedMesh {
    fn from(mesh: Mesh) -> Self {
        Self::new(mesh)
    }
}

impl PlacedMesh {
    /// The mesh where its own coordinates put it, with both faces, a weight of 1, and on layer bit 1.
    pub fn new(mesh: Mesh) -> Self {
        Self::with_default_attributes(mesh, Transform::IDENTITY, Sides::Both, None)
    }

    /// Sets where it stands.
    #[must_use]
    pub fn transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Sets which faces are there.
    #[must_use]
    pub fn sides(self, sides: Sides) -> Self {
        Self { sides, ..self }
    }

    /// Sets its name.
    #[must_use]
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}
