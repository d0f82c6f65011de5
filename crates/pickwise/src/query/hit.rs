//! What a pick finds.

/// A target, or one point of a cloud, with its score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The id of the target or the cloud.
    pub id: u64,
    /// Its owner, which is its own id unless it was given another.
    pub owner: u64,
    /// For a cloud, the point's position in the caller's array or file.
    pub index: Option<u32>,
    /// The centre. For a capsule, the point of its axis nearest the ray or, under a rule in pixels, the pointer.
    pub at: [f64; 3],
    /// From the ray's start to `at`.
    pub distance: f64,
    /// The rule's score: the lowest wins. Infinite for a shape whose centre has no place on screen.
    pub score: f64,
    /// How far along the ray it first meets the shape: 0 from inside, and none for a miss, a bare point,
    /// or a place that something hides.
    pub touch: Option<f64>,
}
