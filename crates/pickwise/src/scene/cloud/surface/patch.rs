//! The points around a spot, as they are drawn when one looks along a ray.
//!
//! A plane fits a step, a rim or clutter badly. What the points themselves look like from the ray settles where such a
//! surface ends, and which of them a click takes.

use glam::DVec3;

use super::neighbours::Neighbour;
use crate::bvh::LEAF;
use crate::geometry::length;

/// How many of the points nearest to a spot make its patch. Strewn at random, they fail to surround it once in 2,000 times.
pub(super) const PATCH: usize = 16;

/// Whether a line along `dir` through the origin passes within `margin` of the convex hull of some offsets.
pub(super) fn surround(offsets: impl Iterator<Item = DVec3>, dir: DVec3, margin: f64) -> bool {
    let (mut drawn, mut count) = ([DVec3::ZERO; LEAF + 1], 0);
    for (slot, offset) in drawn.iter_mut().zip(offsets) {
        (*slot, count) = (offset.reject_from_normalized(dir), count + 1);
    }
    let (drawn, mut nearest) = (&drawn[..count], DVec3::INFINITY);
    if encircle(drawn, dir) {
        return true;
    }
    for (number, &start) in drawn.iter().enumerate() {
        for way in drawn[number..].iter().map(|&end| end - start) {
            let place = start + way * (-start.dot(way) / way.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            nearest = if place.length_squared() < nearest.length_squared() { place } else { nearest };
        }
    }
    // From outside the hull that is its nearest place, and all of the points lie on that side.
    nearest.length() <= margin || drawn.iter().any(|point| point.dot(nearest) < 0.0)
}

/// Whether some offsets, at right angles to `dir`, leave no half of the way round it free. It is the quick and common case.
fn encircle(drawn: &[DVec3], dir: DVec3) -> bool {
    let Some(&first) = drawn.first() else { return false };
    let (mut left, mut right) = (first, first);
    for &point in &drawn[1..] {
        match (left.cross(point).dot(dir) > 0.0, point.cross(right).dot(dir) > 0.0) {
            (true, true) => return true,
            (true, false) => left = point,
            (false, true) => right = point,
            (false, false) => {}
        }
    }
    false
}

/// Whether a spot that no disc covers is only a gap that chance has left, and no real opening. These are a leaf's worth of
/// its nearest points. Strewn at random, they fail each of the tests at a few places in a million.
pub(super) fn is_pinhole(around: &[Neighbour], dir: DVec3) -> bool {
    let Ok(around) = <&[Neighbour; LEAF]>::try_from(around) else { return false };
    let drawn = around.map(|neighbour| neighbour.offset.reject_from_normalized(dir));
    // A slit leaves a line through the spot with no point for 50° to one side of it.
    let is_close_after = |a: DVec3, b: DVec3| {
        let (sine, cosine) = (a.cross(b).dot(dir), a.dot(b));
        sine * cosine > 0.0 && sine.abs() < 1.2 * cosine.abs()
    };
    around[0].distance < 0.6 * around[LEAF - 1].distance
        && encircle(&drawn, dir)
        && drawn.iter().all(|&a| drawn.iter().any(|&b| is_close_after(a, b)))
}

/// The place of the point that a click along `dir` takes, of those around where it meets a rough surface.
///
/// A point that is much nearer to the ray than any other was aimed at. Otherwise the three nearest vote by their depths.
pub(super) fn clicked(patch: impl Iterator<Item = Neighbour>, dir: DVec3) -> Option<usize> {
    let mut three = [(f64::INFINITY, Neighbour::default()); 3];
    for neighbour in patch {
        let gap = length(neighbour.offset.reject_from_normalized(dir));
        if gap < three[2].0 {
            three[2] = (gap, neighbour);
            three.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
    }
    if three[2].0.is_infinite() {
        return None;
    }
    if three[0].0 < 0.5 * three[1].0 {
        return Some(three[0].1.place);
    }
    three.sort_by(|a, b| a.1.offset.dot(dir).total_cmp(&b.1.offset.dot(dir)));
    Some(three[1].1.place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_is_as_near_as_its_nearest_side_or_corner() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut counts = [0; 2];
        for _ in 0..2000 {
            let shift = DVec3::X * random.f64();
            let point = |_| DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5 + shift;
            let points = Vec::from_iter((0..PATCH).map(point));
            // The widest gap that any direction leaves between the line and all of the points.
            let gap_along = |step: i32| {
                let dir = glam::DVec2::from_angle(f64::from(step).to_radians() / 4.0).extend(0.0);
                points.iter().map(|point| point.dot(dir)).fold(f64::INFINITY, f64::min)
            };
            let gap = (-360..=360).map(gap_along).fold(0.0, f64::max);
            if (gap - 0.05).abs() > 0.005 {
                assert_eq!(surround(points.iter().copied(), DVec3::Z, 0.05), gap < 0.05, "{gap} from {points:?}");
                counts[usize::from(gap < 0.05)] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
    }
}
