//! Where a ray first meets the discs of a shell.
//!
//! Why the bound is safe: a point's 12 neighbours are no further off than the width of its own leaf. So its disc lies
//! within its leaf's box, and any box above that, grown by [`REACH`] of that box's diagonal.

use fearless_simd::{Simd, prelude::*};
use glam::{DVec3, Vec3};

use super::disc::{Crossing, Disc, REACH};
use super::neighbours::{NEIGHBOURS, Neighbour};
use super::patch::{PATCH, clicked, surround};
use crate::bvh::{GrownRay, LEAF, Row, Work, set_bits};
use crate::geometry::{Ray, length};
use crate::platform;
use crate::scene::cloud::CloudInstance;

/// A surface ends at the box around its cloud, grown by this share of its diagonal. That lets the index over whole
/// clouds bound it.
pub(crate) const MARGIN: f64 = 0.01;

/// Where a ray meets the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SurfaceHit {
    /// Along the ray.
    pub distance: f64,
    /// How far along the ray it has left the surface's thickness. What is further is hidden.
    pub behind: f64,
    /// The place of the stored point that stands for it: the nearest, or on a rough surface [`clicked`]'s choice.
    pub place: usize,
    /// It faces the ray's start.
    pub normal: DVec3,
    /// Whether the disc fits its points badly, or reaches past them.
    is_rough: bool,
}

/// A ray, and what of a surface is there for it.
pub(crate) struct SurfaceCast<'a> {
    pub ray: Ray,
    /// The stretch of the ray in which a hit counts.
    pub span: [f64; 2],
    /// With this, any hit will do, but only one that hides the point so far along the ray.
    pub hiding: Option<f64>,
    /// How far along the ray a hit is likely. Looking there first makes a cast that any hit will do for much quicker.
    pub likely: Option<f64>,
    /// The bits of the classes that may be kept, and whether the point with a place and a position is.
    pub classes: u32,
    pub keeps: &'a dyn Fn(usize, DVec3) -> bool,
    /// Whether another tile has a point within a distance of a position.
    pub continues: &'a dyn Fn(DVec3, f64) -> bool,
}

impl CloudInstance {
    pub(crate) fn cast(&self, cast: &SurfaceCast<'_>, work: &mut Work) -> Option<SurfaceHit> {
        let (points, mut best, mut end) = (self.points(), None::<SurfaceHit>, cast.span[1]);
        let mut ray = GrownRay::new(&cast.ray, cast.span, &self.space, REACH, cast.classes)?;
        let mut open = |leaf: usize, ray: &mut GrownRay, work: &mut Work| {
            work.leaves += 1;
            let rows = ray.local_rows(points.rows().map(|rows| &rows[leaf]));
            let filled = u32::MAX >> ((leaf + 1) * LEAF).saturating_sub(points.len);
            let (lanes, gaps) = dispatch!(platform::level(), simd => lanes_in_reach(simd, ray, &rows, filled));
            let mut lanes = lanes;
            // The nearest to the ray is the likeliest to be met.
            while let Some(lane) = set_bits(lanes).min_by_key(|&lane| gaps[lane].to_bits()) {
                lanes &= !(1 << lane);
                let Some(hit) = self.meet(leaf * LEAF + lane, cast, end, work) else { continue };
                if best.is_none_or(|best| self.is_before(&hit, &best)) {
                    (best, end) = (Some(hit), hit.distance);
                    ray.end_at(if cast.hiding.is_some() { f64::NEG_INFINITY } else { end });
                }
                if cast.hiding.is_some() {
                    return;
                }
            }
        };
        let whole = points.len / LEAF;
        let mut inside = Work::default();
        let likely = cast.likely.map(|distance| cast.ray.start + cast.ray.dir * distance).filter(|&at| self.holds(at));
        if let Some(at) = likely
            && let Some(near) = self.neighbours(at, 1, &mut inside).first()
        {
            open(near.place / LEAF, &mut ray, &mut inside);
        }
        work.nodes += points.tree.cast_grown(&mut ray, &mut |leaf, ray| {
            if leaf < whole {
                open(leaf, ray, &mut inside);
            }
        });
        // A last leaf that is not full has some of its neighbours elsewhere, within the box around it and the one before.
        if points.len > whole * LEAF && ray.meets_union(&points.tree, whole.saturating_sub(1), whole) {
            open(whole, &mut ray, &mut inside);
        }
        *work += inside;
        if let Some(hit) = best.as_mut().filter(|hit| hit.is_rough && cast.hiding.is_none()) {
            let spot = cast.ray.start + cast.ray.dir * hit.distance;
            let is_kept = |neighbour: &Neighbour| (cast.keeps)(neighbour.place, spot + neighbour.offset);
            let patch = self.distinct_neighbours(spot, PATCH, work);
            hit.place = clicked(patch.iter().take(PATCH).copied().filter(is_kept), cast.ray.dir).unwrap_or(hit.place);
        }
        best
    }

    /// Whether a spot is in the box that the surface ends at.
    fn holds(&self, spot: DVec3) -> bool {
        ((spot - self.entry.at).abs() - self.entry.half).max_element() <= self.entry.size / 3_f64.sqrt()
    }

    fn is_before(&self, a: &SurfaceHit, b: &SurfaceHit) -> bool {
        let key = |hit: &SurfaceHit| (hit.distance, self.points().indices.get(hit.place), hit.normal.to_array());
        key(a) < key(b)
    }

    /// Where the ray meets one point's disc, no further along than `end`.
    pub(crate) fn meet(&self, place: usize, cast: &SurfaceCast<'_>, end: f64, work: &mut Work) -> Option<SurfaceHit> {
        let (ray, at) = (&cast.ray, self.space.world(self.points().local(place)));
        (cast.keeps)(place, at).then_some(())?;
        let along = (at - ray.start).dot(ray.dir).min(end).max(cast.span[0]);
        let disc = self.tentative_disc(at, length(at - ray.start - ray.dir * along) * 0.999, work)?;
        let Crossing { distance, normal, behind, is_inside } = disc.crossing(ray)?;
        let spot = ray.start + ray.dir * distance;
        let is_there = (cast.span[0]..=end).contains(&distance)
            && cast.hiding.is_none_or(|hidden| behind < hidden)
            && self.holds(spot);
        is_there.then_some(())?;
        // Points have to be drawn all round the spot: the disc's own, or else those nearest to the spot.
        let margin = 0.05 * disc.spacing();
        let is_amid_own = is_inside && (disc.is_line() || surround(disc.points().map(|at| at - spot), ray.dir, margin));
        let mut is_amid_patch = || {
            let patch = self.distinct_neighbours(spot, PATCH, work);
            surround(patch.iter().take(PATCH).map(|neighbour| neighbour.offset), ray.dir, margin)
        };
        let counts = (is_amid_own || (is_inside && is_amid_patch()) || (cast.continues)(spot, 0.5 * disc.spacing()))
            && self.confirms(&disc, work);
        let place = counts.then(|| self.nearest_of(&disc, (place, at), spot, cast))?;
        Some(SurfaceHit { distance, behind, place, normal, is_rough: disc.is_rough() || !is_amid_own })
    }

    /// Which of a disc's own point and its neighbours is kept, and nearest to a spot.
    fn nearest_of(&self, disc: &Disc, own: (usize, DVec3), spot: DVec3, cast: &SurfaceCast<'_>) -> usize {
        let is_nearer = |a: DVec3, b: DVec3| length(a - spot) < length(b - spot);
        let nearer = |best: (usize, DVec3), (place, at)| {
            if is_nearer(at, best.1) && (cast.keeps)(place, at) { (place, at) } else { best }
        };
        disc.neighbours().fold(own, nearer).0
    }
}

/// The lanes of a leaf whose discs may reach the ray, and a bound on each one's distance from it.
///
/// A disc cannot reach it if 12 other places in the leaf are too near to its point.
#[inline(always)]
fn lanes_in_reach<S: Simd>(simd: S, ray: &GrownRay, rows: &[Row; 3], filled: u32) -> (u32, Row) {
    let gaps = ray.gaps(simd, rows);
    let (mut within, mut distinct) = ([0; LEAF], filled);
    for lane in 0..LEAF {
        let radius = gaps[lane] * (0.999 / REACH as f32);
        let same;
        [within[lane], same] = mates(simd, rows, Vec3::new(rows[0][lane], rows[1][lane], rows[2][lane]), radius);
        distinct &= !(u32::from(same.trailing_zeros() < lane as u32) << lane);
    }
    let may_reach = |lane: usize| u32::from((within[lane] & distinct).count_ones() as usize <= NEIGHBOURS) << lane;
    ((0..LEAF).fold(0, |all, lane| all | may_reach(lane)) & filled, gaps)
}

/// The lanes that are nearer to a point than `radius`, and those that are at it.
#[inline(always)]
pub(super) fn mates<S: Simd>(simd: S, [xs, ys, zs]: &[Row; 3], at: Vec3, radius: f32) -> [u32; 2] {
    let (mut within, mut same) = (0, 0);
    for first in (0..LEAF / S::f32s::LEN).map(|vector| vector * S::f32s::LEN) {
        let lanes = first..first + S::f32s::LEN;
        let x = S::f32s::from_slice(simd, &xs[lanes.clone()]) - at.x;
        let y = S::f32s::from_slice(simd, &ys[lanes.clone()]) - at.y;
        let z = S::f32s::from_slice(simd, &zs[lanes]) - at.z;
        let square = x.mul_add(x, y.mul_add(y, z * z));
        within |= square.simd_lt(radius * radius).to_bitmask() << first;
        same |= square.simd_eq(0.0).to_bitmask() << first;
    }
    [within as u32, same as u32]
}
