//! A mesh as a thing to pick.

use std::sync::Arc;

use glam::DVec3;

use super::{Instance, Mesh};
use crate::geometry::{Aabb, Sides, length};
use crate::{Error, Result, Transform, check};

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

/// A placed mesh that has passed its checks, with what queries need worked out.
#[derive(Clone)]
pub(crate) struct MeshInstance {
    pub placed: PlacedMesh,
    pub instance: Instance,
    pub bounds: Aabb,
    /// The faces that are there, for corners in the world and for corners in the instance's BVH.
    pub world_sides: Sides,
    pub bvh_sides: Sides,
}

impl MeshInstance {
    pub(super) fn new(placed: PlacedMesh) -> Result<Self> {
        check::positive("weight", placed.weight)?;
        let matrix = placed.transform.affine.matrix3;
        let [x, y, z] = [0, 1, 2].map(|axis| matrix.col(axis) / length(matrix.col(axis)));
        let volume = x.cross(y).dot(z);
        if !(1e-12..2.0).contains(&volume.abs()) {
            return Err(Error::invalid("transform", "is singular: a zero scale or two axes in line flatten the mesh"));
        }
        let instance = Instance::new(&placed.mesh, &placed.transform);
        let bounds = instance.bounds();
        if !is_in_range(bounds) {
            return Err(Error::invalid("transform", "must leave the mesh within ±1e50"));
        }
        let world_sides = placed.sides.mirrored(volume < 0.0);
        let bvh_sides = if instance.matrix == matrix { placed.sides } else { world_sides };
        Ok(Self { placed, instance, bounds, world_sides, bvh_sides })
    }

    /// As making it anew under another transform, but an ordinary move is made in place.
    #[inline]
    pub(super) fn move_to(&mut self, transform: &Transform) -> Result<()> {
        let matrix = &transform.affine.matrix3;
        if Arc::ptr_eq(&self.instance.bvh, self.placed.mesh.bvh()) && self.instance.move_to(transform) {
            let bounds = self.instance.bounds();
            if is_in_range(bounds) {
                self.world_sides = self.placed.sides.mirrored(matrix.determinant() < 0.0);
                (self.placed.transform, self.bounds) = (*transform, bounds);
                return Ok(());
            }
            self.instance.move_to(&self.placed.transform);
        }
        *self = Self::new(self.placed.clone().transform(*transform))?;
        Ok(())
    }

    /// The diagonal of its own box, in the world.
    #[inline]
    pub fn span(&self) -> f64 {
        let (own, matrix) = (self.placed.mesh.bvh().bounds, &self.placed.transform.affine.matrix3);
        let size = own.high - own.low;
        let [x, y, z] = [matrix.x_axis * size.x, matrix.y_axis * size.y, matrix.z_axis * size.z];
        (x.length_squared() + y.length_squared() + z.length_squared()).sqrt()
    }

    /// Four times its outline, about, as seen along a unit direction.
    #[inline]
    pub fn area_along(&self, dir: DVec3) -> f64 {
        self.placed.mesh.summary().area_along(&self.placed.transform.affine.matrix3, dir)
    }

    /// The middle of its box.
    #[inline]
    pub fn centre(&self) -> DVec3 {
        (self.bounds.low + self.bounds.high) / 2.0
    }
}

#[inline]
fn is_in_range(bounds: Aabb) -> bool {
    bounds.high.max(-bounds.low).cmple(DVec3::splat(check::LARGEST)).all()
}
