//! What to snap to, and what a snap finds.

settings! {
    /// What to snap to, and from how far.
    #[derive(Copy)]
    pub struct Snap {
        /// How far from the pointer to look, in logical pixels.
        radius: f64 = 12.0 => NON_NEGATIVE,
        /// A fold of more than this many degrees is an edge. A rim always is.
        crease: f64 = 10.0 => between(0.0, 180.0),
        /// Whether to snap to where edges end or meet at an angle.
        vertex: bool = true,
        /// Whether to snap to the middle of a straight edge.
        midpoint: bool = true,
        /// Whether to snap to anywhere on an edge.
        edge: bool = true,
        /// Whether to snap to anywhere on a face.
        face: bool = true,
    }
}

choices! {
    /// The kind of place that a snap found.
    pub enum SnapKind {
        /// Where edges end or meet at an angle.
        Vertex = "vertex",
        /// Halfway between the two vertices of a straight edge.
        Midpoint = "midpoint",
        /// On a rim or a crease.
        Edge = "edge",
        /// On the surface.
        Face = "face",
    }
}

impl Snap {
    /// Snaps only to these kinds of place.
    #[must_use]
    pub fn to(self, kinds: &[SnapKind]) -> Self {
        let [vertex, midpoint, edge, face] =
            [SnapKind::Vertex, SnapKind::Midpoint, SnapKind::Edge, SnapKind::Face].map(|kind| kinds.contains(&kind));
        Self { vertex, midpoint, edge, face, ..self }
    }
}

/// A place on a mesh that shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapped {
    /// The id of the mesh.
    pub id: u64,
    /// Its owner.
    pub owner: u64,
    /// What kind of place it is.
    pub kind: SnapKind,
    /// The place.
    pub at: [f64; 3],
    /// From the ray's start.
    pub distance: f64,
    /// From the pointer, in device pixels.
    pub gap: f64,
    /// For a midpoint or an edge, the vertices at its two ends. The rim of a section has none.
    pub ends: Option<[[f64; 3]; 2]>,
    /// For a face, its unit normal on the side that is seen.
    pub normal: Option<[f64; 3]>,
}
