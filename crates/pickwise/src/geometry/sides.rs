//! Which faces of a triangle are there.

choices! {
    /// Which faces of a mesh's triangles are there. The front is counter-clockwise, before the transform.
    #[derive(Default)]
    pub enum Sides {
        /// Both faces.
        #[default]
        Both = "both",
        /// Only the front, as with back-face culling.
        Front = "front",
        /// Only the back, as for a room that is seen from outside.
        Back = "back",
    }
}

impl Sides {
    /// Whether a line meets a face that is there, given the dot product of its direction and the front's normal.
    #[inline]
    pub(crate) fn faces(self, along_normal: f64) -> bool {
        match self {
            Self::Both => true,
            Self::Front => along_normal < 0.0,
            Self::Back => along_normal > 0.0,
        }
    }

    /// The same faces of triangles that may have been mirrored.
    pub(crate) fn mirrored(self, is_mirrored: bool) -> Self {
        match self {
            Self::Front if is_mirrored => Self::Back,
            Self::Back if is_mirrored => Self::Front,
            same => same,
        }
    }
}
