//! A mesh as a thing to pick.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use glam::{DMat3, DVec3};

use super::{Instance, Mesh};
use crate::geometry::{Aabb, Sides, length};
use crate::platform::prefetch;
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

/// A placed mesh that has passed its checks.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct MeshInstance {
    /// The centre and the half extents of a box around it in its own coordinates, with room for a cast's allowances.
    own_box: [DVec3; 2],
    /// Whether `in_world` is set. A move reads it here, with the rest that it needs, which spares a wait for memory.
    is_worked_out: Flag,
    pub placed: PlacedMesh,
    /// A move only clears this, since few of the meshes that move in a frame are asked about.
    in_world: OnceLock<InWorld>,
}

struct Flag(AtomicBool);

/// A copy errs towards set, since another thread may be setting the original.
impl Clone for Flag {
    fn clone(&self) -> Self {
        Self(true.into())
    }
}

/// What queries need worked out from a mesh's transform.
#[derive(Clone)]
pub(crate) struct InWorld {
    pub instance: Instance,
    pub bounds: Aabb,
    /// The faces that are there, for corners in the world and for corners in the instance's BVH.
    pub sides: Sides,
    pub bvh_sides: Sides,
}

impl InWorld {
    fn of(placed: &PlacedMesh) -> Self {
        let (instance, matrix) = (Instance::new(&placed.mesh, &placed.transform), placed.transform.affine.matrix3);
        let sides = placed.sides.mirrored(volume_of(&matrix) < 0.0);
        let bvh_sides = if instance.matrix == matrix { placed.sides } else { sides };
        Self { bounds: instance.bounds(), instance, sides, bvh_sides }
    }
}

/// The signed volume between the directions of a matrix's axes.
fn volume_of(matrix: &DMat3) -> f64 {
    let direction = |axis: DVec3| axis / length(axis);
    direction(matrix.x_axis).cross(direction(matrix.y_axis)).dot(direction(matrix.z_axis))
}

impl MeshInstance {
    pub(super) fn new(placed: PlacedMesh) -> Result<Self> {
        check::positive("weight", placed.weight)?;
        if !(1e-12..2.0).contains(&volume_of(&placed.transform.affine.matrix3).abs()) {
            return Err(Error::invalid("transform", "is singular: a zero scale or two axes in line flatten the mesh"));
        }
        let in_world = InWorld::of(&placed);
        if !is_in_range(in_world.bounds) {
            return Err(Error::invalid("transform", "must leave the mesh within ±1e50"));
        }
        let (bvh, Aabb { low, high }) = (placed.mesh.bvh(), placed.mesh.bvh().bounds);
        let own_box = [(low + high) / 2.0, (high - low) / 2.0 + bvh.any_allowance()];
        Ok(Self { own_box, is_worked_out: Flag(true.into()), placed, in_world: in_world.into() })
    }

    #[inline]
    pub fn in_world(&self) -> &InWorld {
        self.in_world.get_or_init(|| {
            self.is_worked_out.0.store(true, Relaxed);
            InWorld::of(&self.placed)
        })
    }

    /// Takes a transform that has yet to be checked, if it is plainly sound, and gives a box that holds the mesh under it.
    #[inline(always)]
    pub(super) fn move_plainly(&mut self, transform: &Transform) -> Option<Aabb> {
        let bounds = Instance::plain_bounds(self.own_box, transform)?;
        self.placed.transform = *transform;
        if std::mem::take(self.is_worked_out.0.get_mut()) {
            self.forget();
        }
        Some(bounds)
    }

    #[inline(never)]
    fn forget(&mut self) {
        self.in_world.take();
    }

    /// Asks for the memory that a move touches.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch(&self.own_box);
        prefetch(&self.placed.transform);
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
        self.placed.transform.affine.transform_point3(self.own_box[0])
    }
}

#[inline]
fn is_in_range(bounds: Aabb) -> bool {
    bounds.high.max(-bounds.low).cmple(DVec3::splat(check::LARGEST)).all()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_box_of_a_plain_move_holds_the_mesh_with_the_allowance_of_a_cast() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut vector = |size: f64| DVec3::from([(); 3].map(|()| size * (2.0 * random.f64() - 1.0)));
        for far in [0.0, 1.0, 1e3, 1e4, 1e7].repeat(40) {
            let mut mesh = MeshInstance::new(Mesh::cuboid(vector(3.0), vector(3.0)).unwrap().into()).unwrap();
            let transform = Transform::from_axes([1.0, 1.0, 1.0, far].map(|size| vector(size).to_array())).unwrap();
            let Aabb { low, high } = mesh.move_plainly(&transform).unwrap();
            let instance = &mesh.in_world().instance;
            let (own, room) = (instance.bvh.bounds, instance.bvh.allowance(instance.offset));
            let grown = Aabb { low: own.low - room, high: own.high + room };
            let mut corners = grown.under(instance.matrix, instance.translation).corners();
            assert!(corners.all(|corner| corner.clamp(low, high) == corner), "{transform:?}");
        }
    }
}
