//! A placed mesh as a scene keeps it.
//!
//! Thousands may move in a frame, and few of those are asked about. So a move touches one small record, and what
//! queries need is worked out when one asks.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::{DMat3, DVec3};

use super::room::Room;
use super::{Instance, Mesh, PlacedMesh};
use crate::geometry::{Aabb, Sides, length};
use crate::scene::Attributes;
use crate::{Error, Result, Transform, check};

/// A placed mesh that has passed its checks.
pub(crate) struct MeshInstance {
    transform: Transform,
    room: Room,
    /// Whether `details` holds something that was worked out from `transform`.
    is_worked_out: AtomicBool,
    details: Box<Details>,
}

#[derive(Clone)]
struct Details {
    /// Its transform may be an earlier one.
    given: PlacedMesh,
    /// The middle of its box, in its own coordinates.
    centre: DVec3,
    in_world: OnceLock<InWorld>,
    moved: OnceLock<Box<PlacedMesh>>,
}

impl Clone for MeshInstance {
    /// The flag errs towards set, since another thread may be working out the original.
    fn clone(&self) -> Self {
        Self { is_worked_out: true.into(), details: self.details.clone(), ..*self }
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
    fn of(placed: &PlacedMesh, transform: &Transform) -> Self {
        let (instance, matrix) = (Instance::new(&placed.mesh, transform), transform.affine.matrix3);
        let sides = placed.sides.mirrored(volume_of(&matrix) < 0.0);
        let bvh_sides = if instance.matrix == matrix { placed.sides } else { sides };
        Self { bounds: instance.bounds(), instance, sides, bvh_sides }
    }

    fn checked(placed: &PlacedMesh, transform: &Transform) -> Result<Self> {
        if !(1e-12..2.0).contains(&volume_of(&transform.affine.matrix3).abs()) {
            return Err(Error::invalid("transform", "is singular: a zero scale or two axes in line flatten the mesh"));
        }
        let in_world = Self::of(placed, transform);
        if !in_world.bounds.high.max(-in_world.bounds.low).cmple(DVec3::splat(check::LARGEST)).all() {
            return Err(Error::invalid("transform", "must leave the mesh within ±1e50"));
        }
        Ok(in_world)
    }
}

/// The signed volume between the directions of a matrix's axes.
fn volume_of(matrix: &DMat3) -> f64 {
    let direction = |axis: DVec3| axis / length(axis);
    direction(matrix.x_axis).cross(direction(matrix.y_axis)).dot(direction(matrix.z_axis))
}

impl MeshInstance {
    pub(super) fn new(given: PlacedMesh) -> Result<Self> {
        check::positive("weight", given.weight)?;
        let (transform, bvh) = (given.transform, given.mesh.bvh());
        let (in_world, centre) = (InWorld::checked(&given, &transform)?, (bvh.bounds.low + bvh.bounds.high) / 2.0);
        let room = Room::none_for(bvh);
        let details = Box::new(Details { given, centre, in_world: in_world.into(), moved: OnceLock::new() });
        Ok(Self { transform, room, is_worked_out: true.into(), details })
    }

    /// Takes a transform that has yet to be checked, if it is plainly sound and the BVH need not know. Says whether it did.
    #[inline(always)]
    pub(super) fn move_within_room(&mut self, transform: &Transform) -> bool {
        let fits = self.room.holds(&self.room.under(transform));
        if fits {
            self.take(transform);
        }
        fits
    }

    /// Takes any transform that has yet to be checked. `follow` is given the mesh's new bounds, and answers with the box
    /// that the BVH keeps for it.
    pub(super) fn move_anywhere(&mut self, transform: &Transform, follow: impl FnOnce(Aabb) -> Aabb) -> Result<()> {
        let moved = self.room.under(transform);
        if let Some(bounds) = self.room.bounds(&moved) {
            self.room.set(follow(bounds), &moved);
            self.take(transform);
            return Ok(());
        }
        // This may build a BVH, which no query should have to do again.
        let in_world = InWorld::checked(&self.details.given, &Transform::from_columns(transform.columns())?)?;
        self.room.set(follow(in_world.bounds), &moved);
        self.take(transform);
        (self.details.in_world, self.is_worked_out) = (in_world.into(), true.into());
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self, transform: &Transform) {
        self.transform = *transform;
        if std::mem::take(self.is_worked_out.get_mut()) {
            self.forget();
        }
    }

    #[inline(never)]
    fn forget(&mut self) {
        (self.details.in_world, self.details.moved) = Default::default();
    }

    #[inline]
    pub fn in_world(&self) -> &InWorld {
        self.details.in_world.get_or_init(|| {
            self.is_worked_out.store(true, Relaxed);
            InWorld::of(&self.details.given, &self.transform)
        })
    }

    /// As the caller sees it. It may allocate.
    pub(super) fn placed(&self) -> &PlacedMesh {
        let Details { given, moved, .. } = &*self.details;
        if given.transform == self.transform {
            return given;
        }
        moved.get_or_init(|| {
            self.is_worked_out.store(true, Relaxed);
            Box::new(given.clone().transform(self.transform))
        })
    }

    #[inline]
    pub fn mesh(&self) -> &Mesh {
        &self.details.given.mesh
    }

    #[inline]
    pub fn transform(&self) -> &Transform {
        &self.transform
    }

    #[inline]
    pub fn attributes(&self, id: u64) -> Attributes {
        self.details.given.attributes(id)
    }

    /// Heap memory, but for the shared mesh.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Details>() + self.details.given.name.as_ref().map_or(0, |name| name.len() + 16)
    }

    /// The diagonal of its own box, in the world.
    #[inline]
    pub fn span(&self) -> f64 {
        let (own, matrix) = (self.mesh().bvh().bounds, &self.transform.affine.matrix3);
        let size = own.high - own.low;
        let [x, y, z] = [matrix.x_axis * size.x, matrix.y_axis * size.y, matrix.z_axis * size.z];
        (x.length_squared() + y.length_squared() + z.length_squared()).sqrt()
    }

    /// Four times its outline, about, as seen along a unit direction.
    #[inline]
    pub fn area_along(&self, dir: DVec3) -> f64 {
        self.mesh().summary().area_along(&self.transform.affine.matrix3, dir)
    }

    /// The middle of its box.
    #[inline]
    pub fn centre(&self) -> DVec3 {
        self.transform.affine.transform_point3(self.details.centre)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_needs_a_bvh_of_its_own_leaves_no_query_to_build_it() {
        let mut mesh = MeshInstance::new(Mesh::cuboid([-1.0; 3], [1.0; 3]).unwrap().into()).unwrap();
        for (height, is_ready) in [(2.0, false), (1e-9, true), (3.0, false)] {
            let transform = Transform::from_parts([0.0; 3], [0.0, 0.0, 0.0, 1.0], [1.0, height, 1.0]).unwrap();
            mesh.move_anywhere(&transform, |bounds| bounds).unwrap();
            assert_eq!(mesh.details.in_world.get().is_some(), is_ready);
        }
    }
}
