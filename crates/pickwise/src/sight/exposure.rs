//! How much of an owner shows, given which of its parts are in view.

use glam::DVec3;

use super::{Seen, SightQuery, Test};
use crate::Shape;
use crate::geometry::Solid;
use crate::query::occlusion::{Eye, MOST_SAMPLES};

/// Gives each point the share of sight that gets to it from the eye, which is 0 where it is hidden.
type Trace<'a> = &'a mut dyn FnMut(&[DVec3], &mut [f64]);

fn trace_one(point: DVec3, trace: Trace) -> f64 {
    let mut share = [0.0];
    trace(&[point], &mut share);
    share[0]
}

/// What shows of one part.
struct Showing {
    /// The share of its sample points that show, each counted by the sight that gets to it.
    exposure: f64,
    /// A point that shows, with the sight that gets to it and its cone.
    glimpse: DVec3,
    share: f64,
    cone: Option<usize>,
}

impl SightQuery<'_> {
    /// What shows of one owner, given its parts that are in view.
    #[inline]
    pub fn sighting(&self, parts: &[Seen], trace: Trace) -> Option<Seen> {
        match self.test {
            Test::Centre => parts.iter().find_map(|part| {
                let exposure = trace_one(part.glimpse.into(), trace);
                (exposure > 0.0).then_some(Seen { exposure, ..*part })
            }),
            Test::Shape => self.exposure_of(parts, trace),
            Test::Any => parts.iter().find_map(|part| {
                let Showing { glimpse, share, cone, .. } =
                    self.showing(&self.scene.target(part.part)?.solid(), part, trace)?;
                Some(Seen { glimpse: glimpse.into(), cone, exposure: share, ..*part })
            }),
        }
    }

    fn exposure_of(&self, parts: &[Seen], trace: Trace) -> Option<Seen> {
        let owner = parts.first()?.id;
        let counted = || self.scene.parts_of(owner).filter(|(id, target)| self.admits(*id, target));
        // Parts count by their outline, and a bare point as a tenth of the largest.
        let largest = counted().map(|(_, target)| outline_area(target.shape)).fold(0.0, f64::max);
        let weight = |shape| if largest > 0.0 { (outline_area(shape) / largest).max(0.1) } else { 1.0 };

        let (mut shown, mut best) = (0.0, None);
        for part in parts {
            let solid = self.scene.target(part.part)?.solid();
            let Some(Showing { exposure, glimpse, cone, .. }) = self.showing(&solid, part, trace) else { continue };
            let amount = exposure * weight(solid.shape);
            shown += amount;
            if best.is_none_or(|(most, _)| amount > most) {
                best = Some((amount, Seen { glimpse: glimpse.into(), cone, ..*part }));
            }
        }
        // The sum is in fixed point, so that it does not depend on the order of the parts.
        let whole: u64 = counted().map(|(_, target)| (weight(target.shape) * PARTS_OF_ONE) as u64).sum();
        best.map(|(_, seen)| Seen { exposure: (shown * PARTS_OF_ONE / whole as f64).min(1.0), ..seen })
    }

    fn showing(&self, solid: &Solid, part: &Seen, trace: Trace) -> Option<Showing> {
        let samples = self.visibility.samples(solid, Eye::At(self.fov.eye));
        let (mut points, mut cones, mut len) = ([DVec3::ZERO; MOST_SAMPLES], [None; MOST_SAMPLES], 0);
        for &point in samples.iter() {
            (points[len], cones[len]) = (point, self.fov.cone_holding(point));
            len += usize::from(cones[len].is_some());
        }
        let mut shares = [0.0; MOST_SAMPLES];
        if self.test == Test::Any {
            for index in 0..len {
                shares[index] = trace_one(points[index], trace);
                if shares[index] > 0.0 {
                    break;
                }
            }
        } else {
            trace(&points[..len], &mut shares[..len]);
        }
        let showing = (0..len).filter(|&index| shares[index] > 0.0).filter_map(|index| Some((index, cones[index]?)));
        if let Some((index, cone)) = showing.min_by(|(_, a), (_, b)| b.weight.total_cmp(&a.weight)) {
            let exposure = shares[..len].iter().sum::<f64>() / samples.len() as f64;
            return Some(Showing { exposure, glimpse: points[index], share: shares[index], cone: cone.index });
        }

        // No sample point in the cones shows, but the shape may only just reach into them. For each sample point that is
        // outside them and not hidden, try the point where the way to it leaves the cones. Shapes are convex, so that
        // point is part of the shape.
        let mut tried = None;
        for &outside in samples.iter().filter(|&&point| self.fov.cone_holding(point).is_none()) {
            let (point, cone) = self.last_in_view(part, outside);
            if tried != Some(point) && trace_one(outside, trace) > 0.0 {
                let share = trace_one(point, trace);
                if share > 0.0 {
                    return Some(Showing { exposure: 0.5 * share / samples.len() as f64, glimpse: point, share, cone });
                }
                tried = Some(point);
            }
        }
        None
    }

    fn last_in_view(&self, part: &Seen, mut outside: DVec3) -> (DVec3, Option<usize>) {
        let mut last = (DVec3::from(part.glimpse), part.cone);
        for _ in 0..8 {
            let middle = last.0.midpoint(outside);
            match self.fov.cone_holding(middle) {
                Some(cone) => last = (middle, cone.index),
                None => outside = middle,
            }
        }
        last
    }
}

const PARTS_OF_ONE: f64 = (1 << 24) as f64;

/// The area of a convex shape's outline, averaged over all directions: a quarter of its surface.
fn outline_area(shape: Shape) -> f64 {
    use std::f64::consts::PI;
    match shape {
        Shape::Point => 0.0,
        Shape::Sphere { radius } => PI * radius * radius,
        Shape::Capsule { radius, half_axis } => PI * radius * (radius + DVec3::from(half_axis).length()),
        Shape::Box { half_extents: [x, y, z], .. } => 2.0 * (x * y + y * z + z * x),
    }
}
