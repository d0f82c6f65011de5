//! The directions in which gaps are measured.
//!
//! A gap lies in a plane square to the axis. At the side of a camera's view the ray crosses that plane at a slant, and
//! the plain distance from the ray would fall short of the distance on screen by up to the slant's cosine.

use glam::{Vec3, Vec4};

use crate::bvh::local_space::SLACK;

/// The cosine of the steepest slant that is allowed for. The pads for rounding have room for twice the error, no more.
/// Past it, the plain distance from the ray stands for the gap, which it never exceeds.
const STEEPEST: f32 = 0.5;

pub(super) struct GapBasis {
    /// The dot products of an offset with these two are the two parts of its gap.
    pub(super) across: [[f32; 3]; 2],
    /// The normals `dir × X, Y, Z` of a box's silhouette, as their two parts that are not zero, scaled so that no dot
    /// product is over the gap. The fourth lane is spare, and lets all three be worked out at once.
    pub(super) sides: [[f32; 4]; 2],
    /// The most that a step of length one can change a gap.
    pub(super) stretch: f32,
}

impl GapBasis {
    /// `dir` and `axis` are unit vectors, and `is_square` says that they are the same.
    #[inline(always)]
    pub(super) fn new(dir: Vec3, axis: Vec3, is_square: bool) -> Self {
        let turned = |v: Vec3| [Vec4::new(v.z, v.x, v.y, 0.0), Vec4::new(v.y, v.z, v.x, 0.0)];
        let ([m, n], slant) = (turned(dir), dir.dot(axis));
        let (mut squares, mut across, mut stretch) = (m * m + n * n, dir.any_orthonormal_pair(), 1.0);
        if !is_square && slant >= STEEPEST {
            let ([i, j], (a, b)) = (turned(axis), axis.any_orthonormal_pair());
            let along_axis = m * j - n * i;
            stretch = (1.0 + SLACK) / slant;
            squares = squares * (1.0 + SLACK) - along_axis * along_axis;
            across = (a - axis * (dir.dot(a) / slant), b - axis * (dir.dot(b) / slant));
        }
        // Where the ray runs along X, Y or Z there is no normal, and zero gives a harmless clearance of 0.
        let [x, y, z, w] = squares.max(Vec4::splat(1e-30)).to_array();
        let length = Vec4::new(x.sqrt(), y.sqrt(), z.sqrt(), w.sqrt());
        Self { across: [across.0.into(), across.1.into()], sides: [(m / length).into(), (-n / length).into()], stretch }
    }
}
