//! How much of an owner shows, given which of its parts are in view.

use glam::DVec3;

use super::{Seen, SightQuery, Test};
use crate::Shape;
use crate::bvh::set_bits;
use crate::geometry::Solid;
use crate::query::occlusion::{MOST_SAMPLES, Samples};

/// Answers with a bit for each point, set where the way to it from the eye is clear.
type Clear<'a> = &'a mut dyn FnMut(&[DVec3]) -> u32;

impl SightQuery<'_> {
    /// What shows of one owner, given its parts that are in view.
    #[inline]
    pub fn sighting(&self, parts: &[Seen], clear: Clear) -> Option<Seen> {
        match self.test {
            Test::Centre => parts.iter().find(|part| clear(&[part.glimpse.into()]) != 0).copied(),
            Test::Shape => self.exposure_of(parts, clear),
            Test::Any => parts.iter().find_map(|part| {
                let (_, glimpse, cone) = self.showing(&self.scene.target(part.part)?.solid(), part, clear)?;
                Some(Seen { glimpse: glimpse.into(), cone, ..*part })
            }),
        }
    }

    fn exposure_of(&self, parts: &[Seen], clear: Clear) -> Option<Seen> {
        let owner = parts.first()?.id;
        let counted = || self.scene.parts_of(owner).filter(|(id, target)| self.admits(*id, target));
        // Parts count by their outline, and a bare point as a tenth of the largest.
        let largest = counted().map(|(_, target)| outline_area(target.shape)).fold(0.0, f64::max);
        let weight = |shape| if largest > 0.0 { (outline_area(shape) / largest).max(0.1) } else { 1.0 };

        let (mut shown, mut best) = (0.0, None);
        for part in parts {
            let solid = self.scene.target(part.part)?.solid();
            let Some((share, glimpse, cone)) = self.showing(&solid, part, clear) else { continue };
            let amount = share * weight(solid.shape);
            shown += amount;
            if best.is_none_or(|(most, _)| amount > most) {
                best = Some((amount, Seen { glimpse: glimpse.into(), cone, ..*part }));
            }
        }
        // The sum is in fixed point, so that it does not depend on the order of the parts.
        let whole: u64 = counted().map(|(_, target)| (weight(target.shape) * PARTS_OF_ONE) as u64).sum();
        best.map(|(_, seen)| Seen { exposure: (shown * PARTS_OF_ONE / whole as f64).min(1.0), ..seen })
    }

    /// The share of a solid that is in view and not hidden, with such a point and its cone.
    fn showing(&self, solid: &Solid, part: &Seen, clear: Clear) -> Option<(f64, DVec3, Option<usize>)> {
        let samples = Samples::of(solid);
        let (mut points, mut cones, mut len) = ([DVec3::ZERO; MOST_SAMPLES], [None; MOST_SAMPLES], 0);
        for &point in samples.iter() {
            (points[len], cones[len]) = (point, self.fov.cone_holding(point));
            len += usize::from(cones[len].is_some());
        }
        let shown = match self.test {
            Test::Any => (0..len).find(|&index| clear(&points[index..=index]) != 0).map_or(0, |index| 1 << index),
            _ => clear(&points[..len]),
        };
        let showing = set_bits(shown).filter_map(|index| Some((points[index], cones[index]?)));
        if let Some((point, cone)) = showing.min_by(|(_, a), (_, b)| b.weight.total_cmp(&a.weight)) {
            return Some((f64::from(shown.count_ones()) / samples.len() as f64, point, cone.index));
        }

        // No sample point in the cones shows, but the shape may only just reach into them. For each sample point that is
        // outside them and not hidden, try the point where the way to it leaves the cones. Shapes are convex, so that
        // point is part of the shape.
        let mut tried = None;
        for &outside in samples.iter().filter(|&&point| self.fov.cone_holding(point).is_none()) {
            let (point, cone) = self.last_in_view(part, outside);
            if tried != Some(point) && clear(&[outside]) != 0 {
                if clear(&[point]) != 0 {
                    return Some((0.5 / samples.len() as f64, point, cone));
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
