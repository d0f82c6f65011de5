//! A ray against boxes that are each grown by a share of their own diagonal, which bounds the discs of a scan.

use fearless_simd::{Simd, f32x8, prelude::*, u32x8};
use glam::Vec3;

use super::nodes::ImplicitBvh;
use crate::bvh::lanes::{LEAF, Lanes, Row, Stretch, dot, load_rows, minus, norm, set_bits, vectors};
use crate::bvh::local_space::{LocalSpace, MAX_LOCAL, SLACK, TINY};
use crate::geometry::Ray;
use crate::platform;

/// A stretch of a ray in an index's own coordinates, measured from its point nearest the origin.
pub(crate) struct GrownRay {
    foot: [f32; 3],
    dir: [f32; 3],
    span: [f32; 2],
    /// How far along the ray the foot is, in local units.
    start: f64,
    to_local: f64,
    growth: f32,
    pad: f32,
    stretch: Option<Stretch>,
    layers: u32,
}

impl GrownRay {
    /// None for a ray so far off that `f32` cannot describe it.
    pub(crate) fn new(ray: &Ray, span: [f64; 2], space: &LocalSpace, growth: f64, layers: u32) -> Option<Self> {
        let (origin, dir) = (space.local_point(ray.start), space.local_direction(ray.dir));
        let (start, to_local) = (-origin.dot(dir), space.unit.recip());
        let foot = Some(origin + dir * start).filter(|foot| foot.abs().max_element() <= MAX_LOCAL)?;
        Some(Self {
            foot: foot.as_vec3().into(),
            dir: dir.as_vec3().into(),
            span: span.map(|distance| (distance * to_local - start) as f32),
            start,
            to_local,
            growth: growth as f32 * 2.002,
            pad: (foot.abs().element_sum() * f64::from(2.0 * SLACK) + space.rounding(ray.start)) as f32 + TINY,
            stretch: space.stretch.as_ref().map(Stretch::new),
            layers,
        })
    }

    pub(crate) fn end_at(&mut self, distance: f64) {
        self.span[1] = (distance * self.to_local - self.start) as f32;
    }

    /// Where it enters each grown box, and a bit for those that it meets.
    #[inline(always)]
    fn enter<S: Simd>(&self, simd: S, mut lanes: Lanes<f32x8<S>>) -> (f32x8<S>, u32) {
        if let Some(stretch) = &self.stretch {
            lanes = stretch.apply(simd, &lanes);
        }
        let (offset, half) = (minus(lanes.centre, self.foot), lanes.half.unwrap_or(lanes.centre));
        let growth = norm(offset).mul_add(4.0 * SLACK, norm(half).mul_add(self.growth, self.pad));
        let (mut enters, mut leaves) = (f32x8::splat(simd, self.span[0]), f32x8::splat(simd, self.span[1]));
        for axis in 0..3 {
            let slowness = self.dir[axis].abs().max(1e-18).recip();
            let middle = offset[axis] * slowness.copysign(self.dir[axis]);
            let reach = (half[axis] + growth) * slowness;
            (enters, leaves) = (enters.max(middle - reach), leaves.min(middle + reach));
        }
        (enters, enters.simd_le(leaves).to_bitmask() as u32)
    }

    /// Whether it meets the grown box around two leaves. A leaf of a pile has no box, and may be anywhere.
    pub(crate) fn meets_union(&self, tree: &ImplicitBvh, a: usize, b: usize) -> bool {
        let (a, b) = (tree.get(0, a), tree.get(0, b));
        let (min, max) = (Vec3::from(a.min).min(b.min.into()), Vec3::from(a.max).max(b.max.into()));
        let [centre, half] = [(min + max) * 0.5, (max - min) * 0.5];
        let meets = dispatch!(platform::level(), simd => {
            let splat = |v: Vec3| v.to_array().map(|value| f32x8::splat(simd, value));
            self.enter(simd, Lanes { centre: splat(centre), half: Some(splat(half)), tags: None }).1 != 0
        });
        !b.is_empty() && (a.is_empty() || meets)
    }

    /// A leaf's points in local coordinates.
    #[inline]
    pub(crate) fn local_rows(&self, [x, y, z]: [&Row; 3]) -> [Row; 3] {
        match &self.stretch {
            None => [*x, *y, *z],
            Some(Stretch(rows)) => rows.map(|[a, b, c]| std::array::from_fn(|at| a * x[at] + b * y[at] + c * z[at])),
        }
    }

    /// A lower bound on each point's distance from it, less the rounding in a distance between two points.
    #[inline(always)]
    pub(crate) fn gaps<S: Simd>(&self, simd: S, rows: &[Row; 3]) -> Row {
        let mut gaps = [0.0; LEAF];
        for at in vectors::<S>() {
            let [x, y, z] = minus::<S, S::f32s>(load_rows(simd, rows.each_ref(), at), self.foot);
            let along = -dot([x, y, z], self.dir).min(self.span[1]).max(self.span[0]);
            let gap =
                norm([along.mul_add(self.dir[0], x), along.mul_add(self.dir[1], y), along.mul_add(self.dir[2], z)]);
            let gap = gap - norm([x, y, z]).mul_add(4.0 * SLACK, 2.0 * self.pad);
            gap.max(0.0).store_slice(&mut gaps[at..at + S::f32s::LEN]);
        }
        gaps
    }
}

impl ImplicitBvh {
    /// Hands over the leaves whose grown boxes the ray meets, the nearer sooner. Gives the number of nodes opened.
    pub(crate) fn cast_grown(&self, ray: &mut GrownRay, visit: &mut dyn FnMut(usize, &mut GrownRay)) -> u64 {
        self.open_grown(self.top(), 0, ray, visit)
    }

    fn open_grown(
        &self,
        level: usize,
        index: usize,
        ray: &mut GrownRay,
        visit: &mut dyn FnMut(usize, &mut GrownRay),
    ) -> u64 {
        let node = self.starts[level] as usize + index;
        let (enters, order, mut open): ([f32; 8], [f32; 8], u32) = dispatch!(platform::level(), simd => {
            let ([x, y, z], [i, j, k]) = (&self.node(node).centre, &self.node(node).half);
            let centre = [f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)];
            let half = [f32x8::load_array_ref(simd, i), f32x8::load_array_ref(simd, j), f32x8::load_array_ref(simd, k)];
            let mut filled = half[0].simd_ge(0.0);
            if let Some(tags) = self.tags.get(node) {
                filled &= (u32x8::load_array_ref(simd, &tags.layers) & ray.layers).simd_ne(0);
            }
            let (enters, meets) = ray.enter(simd, Lanes { centre, half: Some(half), tags: None });
            (enters.into(), dot(centre, ray.dir).into(), meets & filled.to_bitmask() as u32)
        });
        if level > 0 {
            let first = self.starts[level - 1] as usize + index * 8;
            set_bits(open).filter_map(|lane| self.nodes.get(first + lane)).for_each(platform::prefetch);
        }
        let mut nodes = 1;
        while let Some(lane) = set_bits(open).min_by(|&a, &b| order[a % 8].total_cmp(&order[b % 8])) {
            open &= !(1 << lane);
            match level {
                _ if enters[lane % 8] > ray.span[1] => {}
                0 => visit(index * 8 + lane, ray),
                _ => nodes += self.open_grown(level - 1, index * 8 + lane, ray, visit),
            }
        }
        nodes
    }
}
