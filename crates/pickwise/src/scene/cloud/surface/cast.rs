//! Where a ray first meets the discs of a shell.
//!
//! Why the bound is safe: a point's 12 neighbours are no further off than the width of its own leaf. So its disc lies
//! within its leaf's box, and any box above that, grown by [`REACH`] of that box's diagonal.

use glam::DVec3;

use super::disc::{Crossing, Disc, Gauge, REACH};
use super::leaf::lanes_in_reach;
use super::neighbours::Neighbour;
use super::patch::{PATCH, clicked, is_pinhole, surround};
use crate::bvh::{GrownRay, LEAF, Work, set_bits};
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
    /// The position of the point whose disc it is.
    pub disc: DVec3,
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
    /// The bits of the classes that may be kept, and whether the point with a place and a position is.
    pub classes: u32,
    pub keeps: &'a dyn Fn(usize, DVec3) -> bool,
    /// Whether another tile has a point within a distance of a position.
    pub continues: &'a dyn Fn(DVec3, f64) -> bool,
    pub gauge: Gauge,
}

impl CloudInstance {
    pub(crate) fn cast(&self, cast: &SurfaceCast<'_>, work: &mut Work) -> Option<SurfaceHit> {
        let (points, mut best, mut end) = (self.points(), None::<SurfaceHit>, cast.span[1]);
        let mut ray = GrownRay::new(&cast.ray, cast.span, &self.space, REACH, cast.classes)?;
        let mut open = |leaf: usize, ray: &mut GrownRay, work: &mut Work| {
            work.leaves += 1;
            let rows = ray.local_rows(points.rows().map(|rows| &rows[leaf]));
            let filled = u32::MAX >> ((leaf + 1) * LEAF).saturating_sub(points.len);
            let (mut lanes, gaps) = dispatch!(platform::level(), simd => lanes_in_reach(simd, ray, &rows, filled));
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
        let disc = self.disc_in_reach(place, cast, end, work)?;
        let Crossing { distance, normal, behind, is_inside } =
            self.cross(&disc, cast, end, work).filter(|_| self.confirms(&disc, work))?;
        let place = self.nearest_of(&disc, place, cast.ray.start + cast.ray.dir * distance, cast);
        Some(SurfaceHit { distance, behind, place, disc: disc.at, normal, is_rough: disc.is_rough() || !is_inside })
    }

    /// How far along the ray it is behind a disc that a cast under the same filter has met, if this one meets it too.
    pub(crate) fn behind(&self, disc: &Disc, cast: &SurfaceCast<'_>, work: &mut Work) -> Option<f64> {
        Some(self.cross(disc, cast, cast.span[1], work)?.behind)
    }

    /// A disc that hides the ray's end, of the few around where it crosses another's plane, with [`Self::behind`] of it.
    ///
    /// Among the many casts of a search, one would find the rare pinhole that is out of every disc's reach. So the nearest
    /// disc closes that too.
    pub(crate) fn disc_beside(&self, other: &Disc, cast: &SurfaceCast<'_>, work: &mut Work) -> Option<(Disc, f64)> {
        let spot = cast.ray.start + cast.ray.dir * other.plane_along(&cast.ray)?.0;
        self.holds(spot).then_some(())?;
        let near = self.neighbours(spot, 3, work);
        let met = near.iter().find_map(|near| {
            let disc = self.disc_in_reach(near.place, cast, cast.span[1], work)?;
            let behind = self.behind(&disc, cast, work).filter(|_| self.confirms(&disc, work))?;
            Some((disc, behind))
        });
        met.or_else(|| {
            let disc = self.disc(self.space.world(self.points().local(near.first()?.place)), work)?;
            let (distance, normal) = disc.plane_along(&cast.ray)?;
            let behind = distance + disc.thickness_along(normal.dot(cast.ray.dir));
            let spot = self.spot_at(distance, behind, cast, cast.span[1])?;
            self.has_pinhole_at(spot, cast, work).then_some((disc, behind))
        })
    }

    /// The spot so far along the ray, if a hit there would count.
    fn spot_at(&self, distance: f64, behind: f64, cast: &SurfaceCast<'_>, end: f64) -> Option<DVec3> {
        let is_there = (cast.span[0]..=end).contains(&distance) && cast.hiding.is_none_or(|hidden| behind < hidden);
        Some(cast.ray.start + cast.ray.dir * distance).filter(|&spot| is_there && self.holds(spot))
    }

    fn has_pinhole_at(&self, spot: DVec3, cast: &SurfaceCast<'_>, work: &mut Work) -> bool {
        let around = self.neighbours(spot, LEAF, work);
        is_pinhole(&around, cast.ray.dir) && around.iter().all(|near| (cast.keeps)(near.place, spot + near.offset))
    }

    /// The tentative disc of a point that is kept, unless that ends short of the ray.
    fn disc_in_reach(&self, place: usize, cast: &SurfaceCast<'_>, end: f64, work: &mut Work) -> Option<Disc> {
        let (ray, at) = (&cast.ray, self.space.world(self.points().local(place)));
        (cast.keeps)(place, at).then_some(())?;
        let along = (at - ray.start).dot(ray.dir).min(end).max(cast.span[0]);
        self.tentative_disc(at, length(at - ray.start - ray.dir * along) * 0.999, &cast.gauge, work)
    }

    /// Where the ray crosses what is drawn of a disc. It counts as inside only amid the disc's own points.
    fn cross(&self, disc: &Disc, cast: &SurfaceCast<'_>, end: f64, work: &mut Work) -> Option<Crossing> {
        let ray = &cast.ray;
        let crossing @ Crossing { distance, behind, is_inside, .. } = disc.crossing(ray)?;
        let spot = self.spot_at(distance, behind, cast, end)?;
        // Points have to be drawn all round the spot: the disc's own, or else those nearest to the spot.
        let margin = 0.05 * disc.spacing();
        let is_amid_own = is_inside && (disc.is_line() || surround(disc.points().map(|at| at - spot), ray.dir, margin));
        let mut is_amid_patch = || {
            let patch = self.distinct_neighbours(spot, PATCH, work);
            surround(patch.iter().take(PATCH).map(|neighbour| neighbour.offset), ray.dir, margin)
        };
        let counts = is_amid_own
            || (is_inside && is_amid_patch())
            || (cast.continues)(spot, 0.5 * disc.spacing())
            || self.has_pinhole_at(spot, cast, work);
        counts.then_some(Crossing { is_inside: is_amid_own, ..crossing })
    }

    /// Which of a disc's own point and its neighbours is kept, and nearest to a spot.
    fn nearest_of(&self, disc: &Disc, own: usize, spot: DVec3, cast: &SurfaceCast<'_>) -> usize {
        let is_nearer = |a: DVec3, b: DVec3| length(a - spot) < length(b - spot);
        let nearer = |best: (usize, DVec3), (place, at)| {
            if is_nearer(at, best.1) && (cast.keeps)(place, at) { (place, at) } else { best }
        };
        disc.neighbours().fold((own, disc.at), nearer).0
    }
}
