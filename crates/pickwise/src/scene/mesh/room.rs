//! The quick test of whether a mesh's move can be kept from the BVH.
//!
//! Why it is safe in `f32`: each side of the moved box is a sum of a few products and the translation, so it is off by
//! less than [`SLACK`] of those products and of itself. The box is padded for the first, and the room for the second.
//! NaN and overflow fail the test.

use glam::{Mat3A, Vec3, Vec3A};

use crate::Transform;
use crate::bvh::SLACK;
use crate::bvh::mesh::MeshBvh;
use crate::geometry::Aabb;

/// The most that a plainly sound transform magnifies rounding errors. That leaves them far under `SLACK` in `f64`.
const CONDITION: f32 = (1 << 18) as f32;
/// Over what products that underflow lose, even under the smallest plain transform.
const UNDERFLOW: f32 = 1e-30;

/// A mesh's own box, and the box in the world within which it may move.
#[derive(Clone, Copy)]
pub(super) struct Room {
    centre: Vec3,
    /// With the allowances of a cast.
    half: Vec3,
    /// What rounding does to the box, for each unit of a transform's size.
    error: f32,
    low: Vec3,
    high: Vec3,
    /// Under a transform that is smaller than this, the room is too loose.
    least_size: f32,
}

/// A mesh's box under a transform.
pub(super) struct Moved {
    low: Vec3A,
    high: Vec3A,
    /// The sum of the matrix's entries without their signs.
    size: f32,
    /// Whether the transform is easily undone. Otherwise the rest means nothing.
    is_sound: bool,
}

impl Room {
    pub fn none_for(bvh: &MeshBvh) -> Self {
        let Aabb { low, high } = bvh.bounds;
        let (centre, half) = (((low + high) / 2.0).as_vec3(), ((high - low) / 2.0 + bvh.any_allowance()).as_vec3());
        let error = (centre.abs() + half).element_sum() * SLACK + UNDERFLOW;
        Self { centre, half, error, low: Vec3::INFINITY, high: Vec3::NEG_INFINITY, least_size: 0.0 }
    }

    #[inline(always)]
    pub fn under(&self, transform: &Transform) -> Moved {
        let (axes, shift) = (transform.affine.matrix3, transform.affine.translation.as_vec3a());
        let matrix = Mat3A::from_cols(axes.x_axis.as_vec3a(), axes.y_axis.as_vec3a(), axes.z_axis.as_vec3a());
        let sizes = matrix.abs();
        let size = (sizes.x_axis + sizes.y_axis + sizes.z_axis).element_sum();
        let is_sound = (size * size * size < CONDITION * matrix.determinant().abs()) & (size > 1e-9);
        let centre = matrix * Vec3A::from(self.centre) + shift;
        let half = sizes * Vec3A::from(self.half) + size * self.error;
        Moved { low: centre - half, high: centre + half, size, is_sound }
    }

    #[inline(always)]
    pub fn holds(&self, moved: &Moved) -> bool {
        let is_inside = (moved.low.cmpge(self.low.into()) & moved.high.cmple(self.high.into())).all();
        is_inside & moved.is_sound & (moved.size >= self.least_size)
    }

    /// Makes it a box that is around the mesh as it now is.
    pub fn set(&mut self, Aabb { low, high }: Aabb, now: &Moved) {
        let error = high.max(-low).max_element() * f64::from(SLACK);
        let (low, high) = ((low + error).as_vec3().max(Vec3::MIN), (high - error).as_vec3().min(Vec3::MAX));
        (self.low, self.high, self.least_size) = (low, high, now.size / 4.0);
    }

    /// A box that holds the mesh, unless the transform is in doubt or `f32` is too coarse for it.
    pub fn bounds(&self, moved: &Moved) -> Option<Aabb> {
        let (low, high) = (moved.low.as_dvec3(), moved.high.as_dvec3());
        let error = 2.0 * high.max(-low).max_element() * f64::from(SLACK);
        let is_fine = 16.0 * (error + f64::from(moved.size * self.error)) < (high - low).max_element();
        (moved.is_sound && low.is_finite() && high.is_finite() && is_fine)
            .then_some(Aabb { low: low - error, high: high + error })
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::super::Instance;
    use super::*;
    use crate::Mesh;

    #[test]
    fn a_room_holds_a_mesh_only_with_the_allowance_of_a_cast() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut vector = |size: f64| DVec3::from([(); 3].map(|()| size * (2.0 * random.f64() - 1.0)));
        let mut held = 0;
        for (own, far) in
            [(0.0, 0.0), (0.0, 1.0), (0.0, 1e3), (0.0, 1e5), (1e3, 0.0), (1e5, 0.0), (0.0, 1e7)].repeat(200)
        {
            let middle = vector(own);
            let mesh = Mesh::cuboid(middle + vector(3.0), middle + vector(3.0)).unwrap();
            let mut transform = Transform::from_axes([1.0, 1.0, 1.0, far].map(|size| vector(size).to_array())).unwrap();
            transform.affine.translation -= transform.affine.matrix3 * middle;
            let instance = Instance::new(&mesh, &transform);
            let (own, allowance) = (instance.bvh.bounds, instance.bvh.allowance(instance.offset));
            let grown = Aabb { low: own.low - allowance, high: own.high + allowance };
            let Aabb { low, high } = Aabb::around(grown.under(instance.matrix, instance.translation).corners());
            let (mut room, spare) = (Room::none_for(mesh.bvh()), (high - low).max_element());
            let moved = room.under(&transform);
            assert!(!room.holds(&moved));
            // The stored box has its own allowance, and rounding must not eat into that.
            let [centre, half] = [room.centre, room.half].map(|vector| vector.as_dvec3());
            let stored = Aabb { low: centre - half, high: centre + half }.under(instance.matrix, instance.translation);
            let both = Aabb::around(stored.corners()).join(Aabb { low, high });
            assert!(room.bounds(&moved).is_none_or(|it| it.join(both) == it), "{transform:?}");
            for axis in DVec3::AXES.map(|axis| axis * spare) {
                for [below, above] in [[axis, DVec3::ZERO], [DVec3::ZERO, axis]] {
                    room.set(Aabb { low: low + below - spare, high: high - above + spare }, &moved);
                    assert!(!room.holds(&moved), "{transform:?}");
                }
            }
            room.set(Aabb { low: low - spare, high: high + spare }, &moved);
            held += usize::from(room.holds(&moved));
        }
        assert!(held >= 1150, "only {held} took the quick way");
    }

    #[test]
    fn a_room_holds_no_mesh_that_is_flat_or_has_shrunk() {
        let mut room = Room::none_for(Mesh::cuboid([-1.0; 3], [1.0; 3]).unwrap().bvh());
        room.set(Aabb { low: DVec3::splat(-3.0), high: DVec3::splat(3.0) }, &room.under(&Transform::IDENTITY));
        let holds = |[x, y, z]: [f64; 3]| {
            room.holds(&room.under(&Transform::unchecked([[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z], [0.0; 3]])))
        };
        assert!(holds([1.0, -1.0, 0.01]));
        assert_eq!([[1.0, 1.0, 0.0], [1.0, f64::NAN, 1.0], [0.1; 3]].map(holds), [false; 3]);
    }

    #[test]
    fn a_room_that_is_past_f32_holds_no_move_further_off() {
        let mut room = Room::none_for(Mesh::cuboid([-1.0; 3], [1.0; 3]).unwrap().bvh());
        for side in [1.0, -1.0] {
            let at = |far: f64| Transform::from_parts([side * far; 3], [0.0, 0.0, 0.0, 1.0], [1.0; 3]).unwrap();
            let (here, there) = (room.under(&at(1e45)), room.under(&at(1e46)));
            room.set(Aabb::around([0.5e45, 2e45].map(|far| DVec3::splat(side * far))), &here);
            assert!(!room.holds(&there) && room.bounds(&there).is_none());
        }
    }
}
