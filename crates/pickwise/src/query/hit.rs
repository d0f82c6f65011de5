//! What a pick finds.

use glam::DVec3;

/// A target, a mesh or one point of a cloud, with its score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The id of the target, the mesh or the cloud.
    pub id: u64,
    /// Its owner, which is its own id unless it was given another.
    pub owner: u64,
    /// For a cloud, the point's position in the caller's array or file.
    pub index: Option<u32>,
    /// On a mesh, and under [`Visible`](crate::Visible), the place on the surface. Otherwise the centre, which for a
    /// capsule is the point of its axis nearest the ray or, under a rule in pixels, the pointer.
    pub at: [f64; 3],
    /// From the ray's start to `at`.
    pub distance: f64,
    /// The rule's score: the lowest wins. Infinite for a shape whose centre has no place on screen.
    pub score: f64,
    /// How far along the ray it first meets the thing: 0 from inside, and none for a miss, a bare point, or a place that
    /// something hides. On a scan under [`Visible`](crate::Visible), it is where the ray meets the surface between the points.
    pub touch: Option<f64>,
    /// On a mesh, and under [`Visible`](crate::Visible), the device pixels from the pointer to `at`.
    pub gap: Option<f64>,
    /// On a mesh, the position of the triangle.
    pub triangle: Option<u32>,
    /// On a mesh, the share that each of the triangle's three corners has in `at`.
    pub barycentric: Option<[f64; 3]>,
    /// On a surface, its unit normal in the world, on the side that is seen.
    pub normal: Option<[f64; 3]>,
    /// Its `overlay` if it is near enough to the pointer to beat all lower ones, and otherwise 0.
    pub(crate) priority: u32,
}

impl Hit {
    /// A hit at a place, with a score of 0.
    #[inline(always)]
    pub(crate) fn new(id: u64, owner: u64, index: Option<u32>, at: DVec3, distance: f64) -> Self {
        let (touch, gap, triangle, barycentric, normal) = Default::default();
        Self {
            id,
            owner,
            index,
            at: at.into(),
            distance,
            score: 0.0,
            touch,
            gap,
            triangle,
            barycentric,
            normal,
            priority: 0,
        }
    }
}
