//! A mesh in its place, and the test of a segment against it.

use std::sync::Arc;

use glam::{DMat3, DVec3};

use crate::Transform;
use crate::bvh::mesh::{MeshBvh, PACKET, RayPacket, Segment};
use crate::geometry::Aabb;
use crate::scene::Mesh;

/// Hits this close to an end are ignored, as a share of the larger of the segment and the mesh.
const END_MARGIN: f64 = 1.0 / (1 << 20) as f64;
/// The most that a transform may magnify rounding errors and still be undone for each cast.
const WORST_CONDITION: f64 = (1 << 22) as f64;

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

/// An occluder with what each cast needs worked out.
#[derive(Clone)]
pub(crate) struct Instance {
    pub id: u64,
    pub occluder: Occluder,
    /// None while it is disabled.
    pub layers: u32,
    /// The mesh's own, unless the transform cannot be undone: then a copy in world coordinates.
    pub tree: Arc<MeshBvh>,
    /// The move to undo, and then the inverse of the rest. None where the tree is in world coordinates.
    to_local: Option<(DVec3, DMat3)>,
    /// The longest side of the mesh's own box, as scaled into the world.
    extent: f64,
}

impl Instance {
    /// Also gives a box in the world that holds the occluder with room for rounding.
    pub fn new(id: u64, occluder: Occluder) -> (Self, Aabb) {
        let (mut tree, affine) = (occluder.mesh.0.clone(), occluder.transform.affine);
        let (matrix, offset, own) = (affine.matrix3, affine.translation, tree.bounds);
        let scales = DVec3::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length());
        let extent = (scales * (own.high - own.low)).max_element();

        let centre = affine.transform_point3((own.low + own.high) / 2.0);
        let furthest = (matrix.abs() * own.low.abs().max(own.high.abs())).max_element();
        let room = furthest * (16.0 * f64::EPSILON * WORST_CONDITION) + offset.abs() * (4.0 * f64::EPSILON);
        let half = matrix.abs() * ((own.high - own.low) / 2.0) + room;

        let to_local = if matrix == DMat3::IDENTITY && offset == DVec3::ZERO {
            None
        } else if let Some(inverse) = safe_inverse(matrix, scales) {
            Some((offset, inverse))
        } else {
            let vertices = tree.vertices.iter().map(|&vertex| affine.transform_point3(vertex.into()).into());
            tree = Arc::new(MeshBvh::new(vertices.collect(), tree.triangles.clone()));
            None
        };
        let layers = if occluder.enabled { occluder.layers } else { 0 };
        (Self { id, occluder, layers, tree, to_local, extent }, Aabb { low: centre - half, high: centre + half })
    }

    /// The part of a segment that this occluder may block, in the coordinates of its tree.
    #[inline]
    pub fn segment(&self, from: DVec3, delta: DVec3, length: f64) -> Option<Segment> {
        let (from, delta) = match self.to_local {
            Some((offset, inverse)) => (inverse * (from - offset), inverse * delta),
            None => (from, delta),
        };
        Segment::within(from, delta, self.margin(length))
    }

    /// As [`Self::segment`], to the last bit, for each of a packet in the world.
    #[inline]
    pub fn packet(&self, world: &RayPacket, lengths: &[f64; PACKET]) -> RayPacket {
        let mut packet = world.clone();
        packet.margins.iter_mut().zip(lengths).for_each(|(margin, &length)| *margin = self.margin(length));
        if let Some((offset, inverse)) = self.to_local {
            packet.from = inverse * (world.from - offset);
            for index in 0..PACKET {
                let [x, y, z] = &mut packet.deltas;
                [x[index], y[index], z[index]] = (inverse * world.delta(index)).to_array();
            }
        }
        packet
    }

    /// Infinite or not a number for a segment without length, which nothing blocks.
    #[inline]
    fn margin(&self, length: f64) -> f64 {
        let ratio = self.extent / length;
        END_MARGIN * if ratio < 1.0 { 1.0 } else { ratio }
    }
}

fn safe_inverse(matrix: DMat3, scales: DVec3) -> Option<DMat3> {
    let largest = scales.max_element();
    // The inverse's rows are cross products of two columns, over the determinant.
    let largest_face = (scales * DVec3::new(scales.y, scales.z, scales.x)).max_element();
    (largest > 1e-50 && matrix.determinant().abs() * WORST_CONDITION > largest * largest_face).then(|| matrix.inverse())
}
