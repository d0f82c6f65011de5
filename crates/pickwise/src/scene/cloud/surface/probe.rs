//! Whether a cloud is a scan, as judged from a few of its points.

use glam::DVec3;

use super::neighbours::{Moments, NEIGHBOURS};
use crate::bvh::{Ball, LEAF, Limits, LocalSpace, Work};
use crate::geometry::length;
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

    /// Looks at a few points. If a quarter of them lie in flat parts, it gives three times the spacing of the sparser
    /// of those.
    fn probe(&self) -> f64 {
        let (probes, mut work) = (&self.points().probes, Work::default());
        let mut spacings = [0.0; super::super::statistics::PROBES];
        // Noise can make a dense scan thicker than a few neighbours are wide, so wider balls are tried next.
        for widening in [1.0, 4.0] {
            let mut flat = 0;
            for at in probes.iter().map(|&stored| self.space.world(stored)) {
                let neighbours = self.neighbours(at, LEAF, &mut work);
                let (Some(last), Some(twelfth)) = (neighbours.last(), neighbours.iter().take(NEIGHBOURS).next_back())
                else {
                    continue;
                };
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
                return 3.0 * *spacings[..flat].select_nth_unstable_by(flat * 3 / 4, f64::total_cmp).1;
            }
        }
        0.0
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
