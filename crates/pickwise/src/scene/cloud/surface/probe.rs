//! Whether a cloud is a scan, as judged from a few of its points.

use glam::DVec3;

use super::neighbours::{Moments, NEIGHBOURS, Neighbour};
use crate::bvh::{Ball, LEAF, Limits, LocalSpace, Work};
use crate::geometry::length;
use crate::scene::cloud::statistics::PROBES;
use crate::scene::cloud::{CloudInstance, Offer};

impl CloudInstance {
    /// Whether it shows surfaces, as a scan does, and is not a swarm of stars or markers.
    pub(crate) fn is_scan(&self) -> bool {
        self.coarsest() > 0.0
    }

    /// The widest spacing at which points make a surface whatever their shape. It is 0 for a cloud that is no scan.
    pub(super) fn coarsest(&self) -> f64 {
        // A stretch changes which points are neighbours, so what was found without it cannot be shared.
        match self.space.stretch {
            None => *self.points().coarsest.get_or_init(|| self.unplaced().probe()) * self.space.unit,
            Some(_) => *self.coarsest.get_or_init(|| self.probe()),
        }
    }

    /// The shell in its stored coordinates.
    fn unplaced(&self) -> Self {
        Self { space: LocalSpace::default(), ..self.clone() }
    }

    /// Works out [`Self::coarsest`].
    fn probe(&self) -> f64 {
        self.probe_for_flats().or_else(|| self.probe_for_sheets()).unwrap_or(0.0)
    }

    /// A model that is sampled thinly has no flat parts, since the two sides of each wall blur into one. But half of its
    /// points still lie exactly in planes, and unlike layers of markers those face more than one way.
    fn probe_for_sheets(&self) -> Option<f64> {
        let (probes, mut work) = (&self.points().probes, Work::default());
        let (mut spacings, mut normals, mut count) = ([0.0; PROBES], [DVec3::ZERO; PROBES], 0);
        for &stored in probes {
            let neighbours = self.neighbours(self.space.world(stored), LEAF, &mut work);
            if let Some((twelfth, normal)) = neighbours.get(NEIGHBOURS - 1).zip(sheet_through(&neighbours)) {
                (spacings[count], normals[count]) = (twelfth.distance, normal);
                count += 1;
            }
        }
        let across = |normal: &DVec3| normals[..count].iter().filter(|other| other.dot(*normal).abs() < 0.7).count();
        (count > 0 && 2 * count >= probes.len() && normals[..count].iter().all(|normal| across(normal) >= 2))
            .then(|| widened(&mut spacings[..count]))
    }

    /// A quarter of a scan's points lie in flat parts.
    fn probe_for_flats(&self) -> Option<f64> {
        let (probes, mut work) = (&self.points().probes, Work::default());
        let mut spacings = [0.0; PROBES];
        // Noise can make a dense scan thicker than a few neighbours are wide, so wider balls are tried next.
        for widening in [1.0, 4.0] {
            let mut flat = 0;
            for at in probes.iter().map(|&stored| self.space.world(stored)) {
                let neighbours = self.neighbours(at, LEAF, &mut work);
                let (Some(last), Some(twelfth)) = (neighbours.last(), neighbours.iter().take(NEIGHBOURS).next_back())
                else {
                    continue;
                };
                if is_clumped(&neighbours) {
                    continue;
                }
                let (moments, fewest) = match widening {
                    1.0 => (Moments::of(&neighbours, last.distance), NEIGHBOURS as f64),
                    _ => (self.moments_within(at, widening * last.distance), 300.0),
                };
                if moments.count >= fewest && !moments.fit().is_line() && moments.fit().roughness() < 0.12 {
                    spacings[flat] = twelfth.distance;
                    flat += 1;
                }
            }
            if flat > 0 && 4 * flat >= probes.len() {
                return Some(widened(&mut spacings[..flat]));
            }
        }
        None
    }

    /// Of the points within a radius, in multiples of it. Those of a pile count as one.
    fn moments_within(&self, at: DVec3, radius: f64) -> Moments {
        /// Past this many, the ball holds a denser part than the point's own, which says nothing of the point.
        const MOST: f64 = 8000.0;
        let (mut ball, mut moments) = (Ball::new(at, &Limits::NONE, &self.space, u32::MAX), Moments::NONE);
        ball.shrink_to(radius);
        self.points().nearest(&mut ball, 1, false, &mut |place, ball| {
            let offset = self.space.world(self.points().local(place)) - at;
            if length(offset) <= radius {
                moments = moments.with(offset / radius);
            }
            if moments.count > MOST {
                ball.shrink_to(0.0);
            }
            Offer::Kept
        });
        if moments.count > MOST { Moments::NONE } else { moments }
    }
}

/// Whether the distances leap, as they do from one cluster of markers to the next. Any three clusters lie in a plane.
fn is_clumped(neighbours: &[Neighbour]) -> bool {
    let width = neighbours.last().map_or(0.0, |last| last.distance);
    neighbours.windows(2).any(|pair| pair[1].distance - pair[0].distance > 0.3 * width)
}

/// Three times the spacing of the sparser of some probes.
fn widened(spacings: &mut [f64]) -> f64 {
    3.0 * *spacings.select_nth_unstable_by(spacings.len() * 3 / 4, f64::total_cmp).1
}

/// The normal of a plane through a point that holds 8 of its neighbours, to a hundredth of the way to the furthest. Among
/// points that fill a volume, about one in a hundred has such a plane by chance.
fn sheet_through(neighbours: &[Neighbour]) -> Option<DVec3> {
    let width = neighbours.last()?.distance;
    // A lattice is full of planes, and is told by its equal distances.
    let ties = neighbours.windows(2).filter(|pair| pair[1].distance - pair[0].distance < 1e-4 * width);
    if ties.count() > 4 || is_clumped(neighbours) {
        return None;
    }
    let nearer = &neighbours[..neighbours.len().min(16)];
    let pairs = (0..nearer.len()).flat_map(|a| nearer[..a].iter().map(move |b| (nearer[a].offset, b.offset)));
    let normals = pairs.filter_map(|(a, b)| (a / width).cross(b / width).try_normalize());
    let held = |normal: &DVec3| neighbours.iter().filter(|it| it.offset.dot(*normal).abs() < 0.01 * width).count();
    normals.max_by_key(held).filter(|normal| held(normal) >= 8)
}
