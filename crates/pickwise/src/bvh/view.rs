//! The general traversal of the mesh and instance BVHs: all that is drawn within some pixels of a point on screen.
//!
//! Why the bound is safe: a pixel's offset from that point is (u, v) / depth, where u, v and the depth are affine. A
//! box's least |u| and |v|, over its greatest depth, can only be less than the offset of anything in it. A box must also
//! meet the cone of sight lines on each of its own axes, as in the slab test of a ray. That narrows its range of depths.

use glam::{DMat3, DVec3, DVec4, Vec4Swizzles};

use super::set_bits;
use crate::geometry::Aabb;
use crate::platform::level;

/// Eight boxes: by axis, their low and then their high sides.
pub(super) type Boxes<T> = [[[T; 8]; 2]; 3];
/// Eight triangles: by axis, and then by corner.
pub(super) type Triangles = [[[f32; 8]; 3]; 3];

/// How a BVH's coordinates are drawn.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    /// The planes whose heights are u, v and the depth.
    pub planes: [DVec4; 3],
    /// Without perspective, u and v are the pixels themselves.
    pub has_perspective: bool,
    pub near: f64,
}

/// A projection with its sight lines, in the coordinates of one BVH.
pub(super) struct Cone {
    projection: Projection,
    /// The line through the point on screen is `start + depth * step`.
    start: DVec3,
    step: DVec3,
    /// The most that one pixel moves a point along each axis, at a depth of 1.
    spread: DVec3,
    /// What rounding may have done to `start`.
    error: DVec3,
}

/// Bounds on where a box or a triangle is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    /// None of it is fewer pixels than this from the point.
    pub gap: f64,
    /// Of its part that is within reach.
    pub depths: [f64; 2],
}

/// What a traversal asks as it goes.
#[derive(Clone, Copy)]
pub(crate) struct ViewQuery<'a> {
    /// The most pixels and the greatest depth that can still matter. They never grow.
    pub limits: &'a dyn Fn() -> [f64; 2],
    /// Whether to pass over a node, given its box in the BVH's own coordinates.
    pub skips: &'a dyn Fn(Aabb) -> bool,
}

impl Footprint {
    #[inline]
    pub fn is_within(&self, [reach, far]: [f64; 2]) -> bool {
        self.gap <= reach && self.depths[0] <= far
    }
}

/// The footprints of eight lanes, and those of them that are yet to be taken.
pub(super) struct Footprints {
    gaps: [f64; 8],
    depths: [[f64; 8]; 2],
    pub open: u32,
}

impl Iterator for Footprints {
    type Item = (usize, Footprint);

    /// The nearest to the point, and of those the shallowest.
    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let key = |lane: usize| (self.gaps[lane % 8], self.depths[0][lane % 8]);
        let lane = set_bits(self.open).reduce(|best, lane| if key(lane) < key(best) { lane } else { best })? % 8;
        self.open ^= 1 << lane;
        Some((lane, Footprint { gap: self.gaps[lane], depths: [self.depths[0][lane], self.depths[1][lane]] }))
    }
}

impl Projection {
    /// The same projection for points that are first taken through `matrix`, and then moved by `shift`.
    #[inline]
    pub fn after(&self, matrix: DMat3, shift: DVec3) -> Self {
        let planes =
            self.planes.map(|plane| (matrix.transpose() * plane.xyz()).extend(plane.xyz().dot(shift) + plane.w));
        Self { planes, ..*self }
    }

    #[inline]
    pub(super) fn cone(self) -> Cone {
        let ([u, v, depth], heights) = (self.planes.map(DVec4::xyz), DVec3::from(self.planes.map(|plane| plane.w)));
        let inverse = DMat3::from_cols(v.cross(depth), depth.cross(u), u.cross(v)) * u.dot(v.cross(depth)).recip();
        let squares = inverse.x_axis * inverse.x_axis + inverse.y_axis * inverse.y_axis;
        let (spread, error) = (squares.map(f64::sqrt), inverse.abs() * heights.abs() * 1e-10);
        Cone { projection: self, start: -(inverse * heights), step: inverse.z_axis, spread, error }
    }
}

impl Cone {
    /// For boxes whose sides may be off by `error`. An inside-out box is never open.
    pub fn of_boxes<T: Copy + Into<f64>>(&self, boxes: &Boxes<T>, error: f64, limits: [f64; 2]) -> Footprints {
        let aside = self.spread * (limits[0] + 1e-6) + self.step.abs() * 1e-10;
        let (widening, pad) = match self.projection.has_perspective {
            true => (aside, self.error + error),
            false => (self.step.abs() * 1e-10, self.error + error + aside),
        };
        // The cone reaches past a box's low side where `depth * up >= low`, and its high side where `depth * down <= high`.
        let [up, down] = [self.step + widening, self.step - widening].map(|slopes| (slopes + 0.0).recip().to_array());
        let (below, above) = ((self.start + pad).to_array(), (self.start - pad).to_array());
        dispatch!(level(), _ => {
            let mut ranges = [[[0.0; 8]; 2]; 3];
            for (plane, [least, most]) in self.projection.planes.iter().zip(&mut ranges) {
                let pad = plane.xyz().abs().element_sum() * error + plane.w.abs() * 1e-14;
                (*least, *most) = ([plane.w - pad; 8], [plane.w + pad; 8]);
                for (sides, slope) in boxes.iter().zip(plane.xyz().to_array()) {
                    let (low, high) = (&sides[usize::from(slope < 0.0)], &sides[usize::from(slope >= 0.0)]);
                    for lane in 0..8 {
                        least[lane] += slope * low[lane].into();
                        most[lane] += slope * high[lane].into();
                    }
                }
            }
            let [least, most] = &mut ranges[2];
            for (axis, [low, high]) in boxes.iter().enumerate() {
                for (sides, start, slope, is_entry) in
                    [(low, below[axis], up[axis], up[axis] > 0.0), (high, above[axis], down[axis], down[axis] < 0.0)]
                {
                    for lane in 0..8 {
                        // A NaN, from a line that lies in the side, narrows nothing.
                        let depth = (sides[lane].into() - start) * slope;
                        least[lane] = greater(if is_entry { depth } else { f64::NAN }, least[lane]);
                        most[lane] = lesser(if is_entry { f64::NAN } else { depth }, most[lane]);
                    }
                }
            }
            self.footprints(&ranges, limits)
        })
    }

    /// For triangles whose corners may be off by `error`.
    pub fn of_triangles(&self, [x, y, z]: &Triangles, error: f64, limits: [f64; 2]) -> Footprints {
        dispatch!(level(), _ => {
            let mut ranges = [[[0.0; 8]; 2]; 3];
            for (plane, [least, most]) in self.projection.planes.iter().zip(&mut ranges) {
                let pad = plane.xyz().abs().element_sum() * error + plane.w.abs() * 1e-14;
                for lane in 0..8 {
                    let height = |corner: usize| {
                        let [x, y, z] = [x[corner][lane], y[corner][lane], z[corner][lane]];
                        plane.x * f64::from(x) + plane.y * f64::from(y) + plane.z * f64::from(z)
                    };
                    let (a, b, c) = (height(0), height(1), height(2));
                    least[lane] = lesser(a, lesser(b, c)) + (plane.w - pad);
                    most[lane] = greater(a, greater(b, c)) + (plane.w + pad);
                }
            }
            self.footprints(&ranges, limits)
        })
    }

    #[inline(always)]
    fn footprints(&self, [u, v, depths]: &[[[f64; 8]; 2]; 3], [reach, far]: [f64; 2]) -> Footprints {
        let (Projection { has_perspective, near, .. }, mut gaps, mut open) = (self.projection, [0.0; 8], 0);
        for lane in 0..8 {
            let least = |[least, most]: &[[f64; 8]; 2]| greater(greater(least[lane], -most[lane]), 0.0);
            let (u, v) = (least(u), least(v));
            gaps[lane] = (u * u + v * v).sqrt() / if has_perspective { lesser(depths[1][lane], far) } else { 1.0 };
        }
        for (lane, &gap) in gaps.iter().enumerate() {
            let is_drawn = greater(depths[0][lane], near) <= lesser(depths[1][lane], far);
            open |= u32::from((gap <= reach) & is_drawn) << lane;
        }
        Footprints { gaps, depths: *depths, open }
    }
}

/// One lane of eight boxes.
#[inline]
pub(super) fn box_in<T: Copy + Into<f64>>(boxes: &Boxes<T>, lane: usize) -> Aabb {
    let side = |side: usize| DVec3::from(boxes.each_ref().map(|axis| axis[side][lane].into()));
    Aabb { low: side(0), high: side(1) }
}

// Unlike `f64::min` and `max`, these are one instruction.
#[inline(always)]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
