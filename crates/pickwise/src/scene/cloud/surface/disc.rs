//! The piece of surface that one point stands for.

use std::cell::Cell;

use glam::DVec3;

use super::neighbours::{Moments, NEIGHBOURS, Neighbour, Neighbours};
use crate::bvh::{LEAF, Work};
use crate::geometry::{Ray, length};
use crate::scene::cloud::CloudInstance;

/// No part of a disc is further from its point than this share of the way to the 12th neighbour. Points that are strewn
/// at random then leave 0.05% of a surface out of reach.
pub(super) const REACH: f64 = 0.8;
/// Up to the first roughness, neighbours are taken for a piece of a plane. From the second on, they are not.
pub(super) const FLAT: [f64; 2] = [0.02, 0.1];

pub(crate) struct Disc {
    pub(super) at: DVec3,
    /// The distance to the 12th neighbour.
    spacing: f64,
    /// Its plane runs through the neighbours' middle, which is this far from `at`.
    middle: DVec3,
    /// Its normal, or for a wire or a lone scan line the direction that it runs in.
    axis: DVec3,
    is_line: bool,
    /// From 1 for a plane to 0 for foliage.
    flatness: f64,
    /// How far behind it a point has to be, to be behind the surface and not part of it.
    thickness: f64,
    neighbours: Neighbours,
    /// How many of them it was fitted to.
    fitted: usize,
}

/// The last point that was found to have 12 neighbours, and the distance to the furthest. Another point's is at most that
/// plus the way between the two, which spares most searches for the neighbours of points that are too far from a ray.
pub(super) type Gauge = Cell<Option<(DVec3, f64)>>;

/// Where a ray crosses a disc's plane within its reach.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub distance: f64,
    /// It faces the ray's start.
    pub normal: DVec3,
    /// How far along the ray it has left the surface's thickness.
    pub behind: f64,
    /// False past the neighbours, where the surface ends unless another tile carries it on.
    pub is_inside: bool,
}

impl Disc {
    /// How far along a ray its plane is, and that plane's normal.
    #[inline]
    pub(super) fn plane_along(&self, ray: &Ray) -> Option<(f64, DVec3)> {
        let normal = if self.is_line { ray.dir.reject_from_normalized(self.axis).try_normalize()? } else { self.axis };
        Some(((self.at - ray.start + self.middle).dot(normal) / normal.dot(ray.dir), normal))
    }

    #[inline]
    pub(super) fn crossing(&self, ray: &Ray) -> Option<Crossing> {
        let (distance, normal) = self.plane_along(ray)?;
        let (offset, slant) = (self.at - ray.start, normal.dot(ray.dir));
        let aside = (ray.dir * distance - offset) / self.spacing;
        let gap = Some(aside.length()).filter(|&gap| gap <= REACH)?;
        // At the edge of foliage or clutter, only the nearer half of the neighbours counts. Amid a noisy wall all do.
        let amid = 2.0 - self.middle.length() / (0.18 * self.spacing);
        let trust = self.flatness.max(amid.min(1.0));
        // At a rim the neighbours are all to one side, so the way out is away from their middle.
        let outwards = -self.middle.reject_from_normalized(normal).normalize_or_zero();
        let slack = 0.1 * (1.0 + self.flatness);
        let is_inside = gap <= (1.0 + trust) * (0.5 * self.support(aside.normalize_or_zero()) + slack)
            && aside.dot(outwards) <= self.support(outwards) + 0.1 + slack;
        let behind = distance + self.thickness_along(slant);
        Some(Crossing { distance, normal: normal * -slant.signum(), behind, is_inside })
    }

    /// How far a ray goes within its thickness, for the cosine between that ray and its normal.
    pub(super) fn thickness_along(&self, slant: f64) -> f64 {
        self.thickness / slant.abs()
    }

    /// How far its neighbours go along a direction, in multiples of the spacing.
    fn support(&self, dir: DVec3) -> f64 {
        let along = self.neighbours[..self.fitted].iter().map(|neighbour| neighbour.offset.dot(dir));
        along.fold(0.0, f64::max) / self.spacing
    }

    /// The normal that faces a viewer who looks along `dir`.
    pub(crate) fn normal(&self, dir: DVec3) -> DVec3 {
        let normal = if self.is_line { dir.reject_from_normalized(self.axis).normalize_or(dir) } else { self.axis };
        normal * -normal.dot(dir).signum()
    }

    pub(super) fn spacing(&self) -> f64 {
        self.spacing
    }

    pub(super) fn is_line(&self) -> bool {
        self.is_line
    }

    pub(super) fn is_rough(&self) -> bool {
        self.flatness < 1.0
    }

    /// Its own point, and those that it was fitted to.
    pub(super) fn points(&self) -> impl Iterator<Item = DVec3> {
        std::iter::once(self.at).chain(self.neighbours().take(self.fitted).map(|(_, at)| at))
    }

    /// The places of its neighbours, with their positions.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = (usize, DVec3)> {
        self.neighbours.iter().map(|neighbour| (neighbour.place, self.at + neighbour.offset))
    }
}

impl CloudInstance {
    /// The disc of the point at `at`, or none for a stray, a star or a marker.
    pub(crate) fn disc(&self, at: DVec3, work: &mut Work) -> Option<Disc> {
        self.tentative_disc(at, 0.0, &Gauge::default(), work).filter(|disc| self.confirms(disc, work))
    }

    /// As [`Self::disc`], before [`Self::confirms`] has had its say. None too if it cannot reach as far as `gap`.
    pub(super) fn tentative_disc(&self, at: DVec3, gap: f64, gauge: &Gauge, work: &mut Work) -> Option<Disc> {
        /// Fewer places than this lie in a plane by chance.
        const FEWEST: usize = 5;
        let falls_short = |(other, spacing): (DVec3, f64)| REACH * (spacing + length(at - other)) < gap;
        if self.points().len <= NEIGHBOURS || gauge.get().is_some_and(falls_short) {
            return None;
        }
        work.scored += 1;
        let mut neighbours = self.distinct_neighbours(at, NEIGHBOURS, work);
        let mut fitted = Some(neighbours.len().min(NEIGHBOURS)).filter(|&count| count >= FEWEST)?;
        if fitted == NEIGHBOURS {
            gauge.set(Some((at, neighbours[fitted - 1].distance)));
        }
        let spacing = Some(neighbours[fitted - 1].distance).filter(|spacing| REACH * spacing >= gap)?;
        // The point itself is left out, so that a stray does not tilt the plane up to itself.
        let mut fit = Moments::of(&neighbours[..fitted], spacing).fit();
        if fit.is_line() {
            // Further neighbours may lie on the next scan line.
            neighbours = self.neighbours(at, LEAF, work);
            fitted = neighbours.len();
            fit = Moments::of(&neighbours, spacing).fit();
        }
        let (is_line, middle) = (fit.is_line(), fit.middle * spacing);
        let axis = fit.axis(if is_line { 2 } else { 0 });
        let height =
            if is_line { fit.middle.reject_from_normalized(axis).length() } else { fit.middle.dot(axis).abs() };
        let flatness = if is_line { 0.0 } else { ((FLAT[1] - fit.roughness()) / (FLAT[1] - FLAT[0])).clamp(0.0, 1.0) };
        let thickness = spacing * (0.25 + 2.0 * fit.variances[0].sqrt());
        // From afar, a patch of any surface is a small clump in one direction.
        let is_near = height <= 0.6 && fit.middle.length_squared() <= 16.0 * fit.variances[2];
        is_near.then_some(Disc { at, spacing, middle, axis, is_line, flatness, thickness, neighbours, fitted })
    }

    /// Whether a disc is about as dense as the cloud's surfaces, or else is flat beyond chance and no lonelier than its
    /// neighbours.
    pub(super) fn confirms(&self, disc: &Disc, work: &mut Work) -> bool {
        if disc.spacing <= self.coarsest() {
            return true;
        }
        if disc.flatness == 0.0 {
            return false;
        }
        let wider = self.neighbours(disc.at, LEAF, work);
        let mut is_as_sparse = |neighbour: &Neighbour| {
            let theirs = self.distinct_neighbours(disc.at + neighbour.offset, NEIGHBOURS, work);
            theirs.iter().take(NEIGHBOURS).next_back().is_some_and(|last| disc.spacing <= 3.0 * last.distance)
        };
        let fit = Moments::of(&wider, disc.spacing).fit();
        fit.roughness() < 0.06
            && [disc.fitted / 2, disc.fitted - 1].iter().all(|&at| is_as_sparse(&disc.neighbours[at]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cloud, Scene};

    #[test]
    fn a_gauge_never_rules_out_a_disc_that_reaches() {
        // The points thin out quickly, away from the middle.
        let mut random = fastrand::Rng::with_seed(1);
        let point = |_| glam::DVec2::from_angle(random.f64() * 7.0).extend(0.0) * 1e4_f64.powf(random.f64());
        let (points, mut scene) = (Vec::from_iter((0..150).map(point).map(<[f64; 3]>::from)), Scene::new());
        scene.insert_cloud(0, Cloud::new(&points).unwrap()).unwrap();
        let (shell, mut discs) = (&scene.clouds.shells[0], 0);
        let at = |place: usize| shell.space.world(shell.points().local(place));
        let disc = |place, gap, gauge: &Gauge| shell.tentative_disc(at(place), gap, gauge, &mut Work::default());
        for place in 0..shell.points().len {
            let Some(Disc { spacing, .. }) = disc(place, 0.0, &Gauge::default()) else { continue };
            for earlier in (0..shell.points().len).step_by(5) {
                let gauge = Gauge::default();
                disc(earlier, 0.0, &gauge);
                assert!(disc(place, 0.999 * REACH * spacing, &gauge).is_some(), "{place} after {earlier}");
            }
            discs += 1;
        }
        assert!(discs > 50, "only {discs} points have discs");
    }
}
