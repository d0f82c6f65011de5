//! What a pick finds.

use pickwise::Hit;

use crate::{PwBool, PwVec3, flagged};

/// A target, a mesh or one point of a cloud, with its score.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PwHit {
    /// The id of the target, the mesh or the cloud.
    pub id: u64,
    /// Its owner, which is its own id unless it was given another.
    pub owner: u64,
    /// On a mesh, and under the visible rule, the place on the surface. Otherwise the centre, which for a capsule is the
    /// point of its axis nearest the ray.
    pub at: PwVec3,
    /// From the ray's start to `at`.
    pub distance: f64,
    /// The lowest wins. Infinite for a shape whose centre has no place on screen.
    pub score: f64,
    /// How far along the ray it first meets the thing, if it does: 0 from inside.
    pub touch: f64,
    /// On a mesh, and under the visible rule, the device pixels from the pointer to `at`.
    pub gap: f64,
    /// On a mesh, the share that each of the triangle's three corners has in `at`.
    pub barycentric: PwVec3,
    /// On a surface, its unit normal in the world, on the side that is seen.
    pub normal: PwVec3,
    /// For a cloud or particles, the point's position in the caller's array.
    pub index: u32,
    /// On a mesh, the triangle's position in the caller's array.
    pub triangle: u32,
    /// Whether `index` is given.
    pub has_index: PwBool,
    /// Whether `touch` is given.
    pub has_touch: PwBool,
    /// Whether `gap` is given.
    pub has_gap: PwBool,
    /// Whether `triangle` is given.
    pub has_triangle: PwBool,
    /// Whether `barycentric` is given.
    pub has_barycentric: PwBool,
    /// Whether `normal` is given.
    pub has_normal: PwBool,
}

impl From<Hit> for PwHit {
    fn from(hit: Hit) -> Self {
        let Hit { id, owner, distance, score, .. } = hit;
        let ((has_index, index), (has_touch, touch)) = (flagged(hit.index), flagged(hit.touch));
        let ((has_gap, gap), (has_triangle, triangle)) = (flagged(hit.gap), flagged(hit.triangle));
        let ((has_barycentric, barycentric), (has_normal, normal)) = (flagged(hit.barycentric), flagged(hit.normal));
        Self {
            id,
            owner,
            at: hit.at.into(),
            distance,
            score,
            touch,
            gap,
            barycentric,
            normal,
            index,
            triangle,
            has_index,
            has_touch,
            has_gap,
            has_triangle,
            has_barycentric,
            has_normal,
        }
    }
}
