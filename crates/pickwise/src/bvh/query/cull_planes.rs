//! A search's planes and range, in an index's own coordinates.

use fearless_simd::{Simd, prelude::*};
use glam::{DVec3, Vec4Swizzles};

use super::envelope::Limits;
use crate::bvh::lanes::{Floats, Lanes, dot, minus, norm, support};
use crate::bvh::local_space::{LocalSpace, MAX_LOCAL, SLACK, TINY};

/// Planes past this many do not prune, which costs time and changes no answer.
pub(crate) const MOST_PLANES: usize = 16;

#[derive(Clone)]
pub(in crate::bvh) struct CullPlanes {
    planes: [([f32; 3], f32); MOST_PLANES],
    count: usize,
    /// The ray's start, and the least and most distance from it.
    shell: Option<([f32; 3], f32, f32)>,
}

impl CullPlanes {
    /// The planes for `limits`, or none when they confine nothing.
    #[inline(always)]
    pub(in crate::bvh) fn new(limits: &Limits<'_>, start: DVec3, space: &LocalSpace) -> Option<Self> {
        if limits.planes.is_empty() && !limits.has_range() { None } else { Some(Self::around(limits, start, space)) }
    }

    #[inline(never)]
    fn around(limits: &Limits<'_>, start: DVec3, space: &LocalSpace) -> Self {
        let [least, most] = limits.range;
        let mut cull_planes = Self { planes: [([0.0; 3], 0.0); MOST_PLANES], count: 0, shell: None };
        let (slack, rounding) = (f64::from(SLACK), space.rounding(start) + f64::from(TINY));
        for plane in limits.planes.iter().take(MOST_PLANES) {
            let scale = plane.xyz().length().recip();
            let normal = space.local_direction(plane.xyz() * scale);
            let height = (plane.xyz().dot(space.origin) + plane.w) * scale / space.unit;
            let height = height + height.abs() * slack + rounding;
            if normal.is_finite() && height.is_finite() {
                cull_planes.planes[cull_planes.count] = (normal.as_vec3().into(), height as f32);
                cull_planes.count += 1;
            }
        }
        let start = space.local_point(start);
        if limits.has_range() && start.abs().max_element() <= MAX_LOCAL {
            let pad = start.abs().element_sum() * slack + rounding;
            let (least, most) = (least / space.unit * (1.0 - slack) - pad, most / space.unit * (1.0 + slack) + pad);
            cull_planes.shell = Some((start.as_vec3().into(), least as f32, most as f32));
        }
        cull_planes
    }

    /// The lanes that may hold something that keeps to the limits.
    #[inline(always)]
    pub(in crate::bvh) fn keeps<S: Simd, V: Floats<S>>(&self, simd: S, lanes: &Lanes<V>, swell: f32) -> V::Mask {
        let [x, y, z] = lanes.centre;
        let mut size = (x.abs() + y.abs() + z.abs()) * SLACK;
        if let Some([own, _]) = lanes.tags {
            size += own * swell;
        }
        let mut keep = V::Mask::splat(simd, true);
        for &(normal, height) in &self.planes[..self.count] {
            let mut furthest = dot(lanes.centre, normal) + size;
            if let Some(half) = lanes.half {
                furthest += support(half, normal);
            }
            keep &= furthest.simd_ge(-height);
        }
        if let Some((start, least, most)) = self.shell {
            let [x, y, z] = minus(lanes.centre, start);
            let [hx, hy, hz] = lanes.half.unwrap_or([V::splat(simd, 0.0); 3]);
            let nearest = norm([(x.abs() - hx).max(0.0), (y.abs() - hy).max(0.0), (z.abs() - hz).max(0.0)]);
            let furthest = norm([x.abs() + hx, y.abs() + hy, z.abs() + hz]);
            keep &= (nearest - size).simd_le(most) & (furthest + size).simd_ge(least);
        }
        keep
    }
}
