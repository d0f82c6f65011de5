//! A mesh under a transform, with what each query needs worked out.

use std::sync::Arc;

use glam::{DMat3, DVec3};

use super::Mesh;
use crate::Transform;
use crate::bvh::mesh::{MeshBvh, PACKET, RayPacket, Segment};
use crate::geometry::Aabb;

/// The most that a transform may magnify rounding errors and still be undone for each cast.
const WORST_CONDITION: f64 = (1 << 22) as f64;

#[derive(Clone)]
pub(crate) struct Instance {
    /// The mesh's own, unless the transform cannot be undone: then a copy that has been scaled and rotated.
    pub bvh: Arc<MeshBvh>,
    /// A point of `bvh` is at `matrix * point + translation` in the world.
    pub matrix: DMat3,
    pub translation: DVec3,
    /// None where `matrix` changes nothing.
    inverse: Option<DMat3>,
    /// As in [`Segment`].
    pub offset: f64,
}

impl Instance {
    pub fn new(mesh: &Mesh, transform: &Transform) -> Self {
        let (mut bvh, mut matrix, translation) =
            (mesh.bvh().clone(), transform.affine.matrix3, transform.affine.translation);
        let inverse = if matrix == DMat3::IDENTITY { None } else { safe_inverse(matrix) };
        if inverse.is_none() && matrix != DMat3::IDENTITY {
            let vertices = bvh.vertices.iter().map(|&vertex| (matrix * DVec3::from(vertex)).into());
            (bvh, matrix) = (Arc::new(MeshBvh::new(vertices.collect(), bvh.triangles.clone())), DMat3::IDENTITY);
        }
        Self { bvh, matrix, translation, inverse, offset: offset_of(inverse.as_ref(), translation) }
    }

    /// A box in the world that holds it, with room for rounding.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        let (own, sizes) = (self.bvh.bounds, self.matrix.abs());
        let centre = self.matrix * ((own.low + own.high) / 2.0) + self.translation;
        let furthest = (sizes * own.low.abs().max(own.high.abs())).max_element();
        let room = furthest * (16.0 * f64::EPSILON * WORST_CONDITION) + self.translation.abs() * (4.0 * f64::EPSILON);
        let half = sizes * ((own.high - own.low) / 2.0 + self.bvh.allowance(self.offset)) + room;
        Aabb { low: centre - half, high: centre + half }
    }

    /// A triangle in the world, as offsets from `origin`.
    #[inline]
    pub fn corners(&self, triangle: u32, origin: DVec3) -> [DVec3; 3] {
        let shift = self.translation - origin;
        let [a, b, c] = self.bvh.corners(triangle);
        [self.matrix * a + shift, self.matrix * b + shift, self.matrix * c + shift]
    }

    #[inline]
    fn local_direction(&self, world: DVec3) -> DVec3 {
        self.inverse.as_ref().map_or(world, |inverse| *inverse * world)
    }

    /// A segment of the world in the coordinates of the BVH.
    #[inline]
    pub fn segment(&self, world: &Segment) -> Segment {
        let (from, delta) = (self.local_direction(world.from - self.translation), self.local_direction(world.delta));
        Segment { from, delta, offset: self.offset, ..*world }
    }

    /// As [`Self::segment`], to the last bit, for each of a packet.
    #[inline]
    pub fn packet(&self, world: &RayPacket) -> RayPacket {
        let from = self.local_direction(world.from - self.translation);
        let mut packet = RayPacket { from, deltas: world.deltas, offset: self.offset };
        if let Some(inverse) = self.inverse {
            for index in 0..PACKET {
                let [x, y, z] = &mut packet.deltas;
                [x[index], y[index], z[index]] = (inverse * world.delta(index)).to_array();
            }
        }
        packet
    }
}

/// The heap memory of some meshes and their instances, with each that is shared counted once.
pub(in crate::scene) fn shared_bytes<'a>(placed: impl Iterator<Item = (&'a Mesh, &'a Instance)>) -> usize {
    let own_copy = |instance: &Instance| size_of::<MeshBvh>() + instance.bvh.bytes();
    let each =
        placed.flat_map(|(mesh, it)| [(Arc::as_ptr(mesh.bvh()), mesh.bytes()), (Arc::as_ptr(&it.bvh), own_copy(it))]);
    let mut counted = foldhash::HashSet::default();
    each.filter(|(bvh, _)| counted.insert(bvh.addr())).map(|(_, bytes)| bytes).sum()
}

#[inline]
fn offset_of(inverse: Option<&DMat3>, translation: DVec3) -> f64 {
    inverse.map_or(translation.abs(), |inverse| inverse.abs() * translation.abs()).max_element()
}

#[inline]
fn safe_inverse(matrix: DMat3) -> Option<DMat3> {
    let scales = DVec3::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length());
    let largest = scales.max_element();
    // The inverse's rows are cross products of two columns, over the determinant.
    let largest_face = (scales * DVec3::new(scales.y, scales.z, scales.x)).max_element();
    (largest > 1e-50 && matrix.determinant().abs() * WORST_CONDITION > largest * largest_face).then(|| matrix.inverse())
}
