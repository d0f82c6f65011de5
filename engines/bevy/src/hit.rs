//! The core's answers, in entities and Bevy's vectors.

use bevy_ecs::entity::Entity;
use bevy_math::Vec3;
use pickwise::SnapKind;

use crate::convert::{entity, vec3};
use crate::index::Index;

/// What a pick found. A pointer event has one in `hit.extra_as::<Hit>()`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The mesh, the target or the cloud.
    pub entity: Entity,
    /// Its owner, which is itself unless it was given another.
    pub owner: Entity,
    /// For a cloud, the point's position in its array or mesh.
    pub index: Option<u32>,
    /// On a mesh, and under the rule `Visible`, the place on the surface. Otherwise the centre, or the cloud's point.
    pub at: Vec3,
    /// From the ray's start to `at`.
    pub distance: f32,
    /// The rule's score: the lowest wins.
    pub score: f64,
    /// How far along the ray it first meets the shape, or none for a near miss.
    pub touch: Option<f32>,
    /// On a mesh, the position of the triangle.
    pub triangle: Option<u32>,
    /// On a mesh, the share that each of the triangle's three corners has in `at`.
    pub barycentric: Option<Vec3>,
    /// On a surface, its normal on the side that is seen.
    pub normal: Option<Vec3>,
}

impl Hit {
    pub(crate) fn new(index: &Index, hit: pickwise::Hit) -> Self {
        Self {
            entity: index.entity(hit.id),
            owner: entity(hit.owner),
            index: hit.index,
            at: vec3(hit.at),
            distance: hit.distance as f32,
            score: hit.score,
            touch: hit.touch.map(|touch| touch as f32),
            triangle: hit.triangle,
            barycentric: hit.barycentric.map(vec3),
            normal: hit.normal.map(vec3),
        }
    }
}

/// A place on a mesh that a snap found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapped {
    /// The mesh.
    pub entity: Entity,
    /// What kind of place it is.
    pub kind: SnapKind,
    /// The place, in the world.
    pub at: Vec3,
    /// For a midpoint or an edge, the vertices at its two ends.
    pub ends: Option<[Vec3; 2]>,
    /// For a face, its normal on the side that is seen.
    pub normal: Option<Vec3>,
}

/// A mesh, a target or one point of a cloud, that a region of the screen holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selected {
    /// The mesh, the target or the cloud.
    pub entity: Entity,
    /// For a cloud, the point's position in its array or mesh.
    pub index: Option<u32>,
}

/// Where a segment first meets an [`Occluder`](crate::Occluder).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The occluder.
    pub entity: Entity,
    /// The point, in the world.
    pub at: Vec3,
    /// From the start of the segment.
    pub distance: f32,
}

/// Someone whom a [`Vision`](crate::Vision) sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seen {
    /// The owner of the targets that show.
    pub entity: Entity,
    /// The target that shows most.
    pub part: Entity,
    /// The centre of that target.
    pub at: Vec3,
    /// A point of it that is in view and not hidden: where to aim.
    pub glimpse: Vec3,
    /// From the eye to `at`.
    pub distance: f32,
    /// An estimate of the share of the owner that shows, above 0 and up to 1.
    pub exposure: f32,
}
