//! Where to shoot at a moving target.
//!
//! Seen from a shot that falls freely, the target is at p + v·t − g·t²/2. The shot meets it when that is `speed`·t away,
//! which is a quartic in t. Its roots are found by bisection between those of its derivative, since the closed formula
//! loses all its digits when gravity is small.

use std::ops::Deref;

use glam::DVec3;

use crate::geometry::length;
use crate::{Error, Result, check};

/// A sum is taken for zero if it is no more than this share of its terms.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// One way to hit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Shot {
    /// The unit direction to fire in.
    pub dir: [f64; 3],
    /// Seconds until the shot meets the target.
    pub time: f64,
}

/// Up to four shots, soonest first. It works as a slice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shots {
    shots: [Shot; 4],
    len: usize,
}

impl Deref for Shots {
    type Target = [Shot];

    fn deref(&self) -> &[Shot] {
        &self.shots[..self.len]
    }
}

/// Each direction in which a shot meets a target that keeps its velocity, soonest first. None if it cannot.
///
/// The shot leaves `from` at `speed`, and `gravity` accelerates it. With gravity there is usually a low arc and a lob.
///
/// ```
/// let shots = pickwise::assist::lead([0.0; 3], 10.0, [0.0, 0.0, -8.0], [6.0, 0.0, 0.0], [0.0; 3])?;
/// assert!((shots[0].time - 1.0).abs() < 1e-9 && (shots[0].dir[0] - 0.6).abs() < 1e-9);
/// # Ok::<(), pickwise::Error>(())
/// ```
pub fn lead(
    from: impl Into<[f64; 3]>,
    speed: f64,
    at: impl Into<[f64; 3]>,
    velocity: impl Into<[f64; 3]>,
    gravity: impl Into<[f64; 3]>,
) -> Result<Shots> {
    let offset = check::vector("at", at.into())? - check::vector("from", from.into())?;
    let speed = check::positive("speed", speed)?;
    let (velocity, gravity) = (check::vector("velocity", velocity.into())?, check::vector("gravity", gravity.into())?);
    let distance = length(offset);
    if distance < 1.0 / check::LARGEST {
        return Err(Error::invalid("at", "must differ from `from`"));
    }

    // In units that make the distance and the speed 1, the target is at p + v·t + a·t².
    let unit_time = distance / speed;
    let (p, v, a) = (offset / distance, velocity / speed, gravity * (-0.5 * unit_time / speed));
    // Rounding would otherwise let a shot catch, after ages, a target that is exactly as fast.
    let flush = |sum: f64| if sum.abs() <= ROUNDING { 0.0 } else { sum };
    let square = flush(v.dot(v) - 1.0) + 2.0 * a.dot(p);
    let quartic = [1.0, 2.0 * flush(p.dot(v)), square, 2.0 * a.dot(v), a.dot(a)];

    let mut shots = Shots::default();
    for t in positive_roots(quartic).into_iter().flatten() {
        let dir: Option<DVec3> = (p / t + v + a * t).try_normalize();
        if let Some(dir) = dir.filter(|_| (t * unit_time).is_finite()) {
            shots.shots[shots.len] = Shot { dir: dir.into(), time: t * unit_time };
            shots.len += 1;
        }
    }
    Ok(shots)
}

/// The roots above zero of a polynomial, in ascending order. Coefficients start with the constant.
fn positive_roots(polynomial: [f64; 5]) -> [Option<f64>; 4] {
    let (mut roots, [_, b, c, d, e]) = ([None; 4], polynomial);
    if [b, c, d, e] == [0.0; 4] {
        return roots;
    }
    let value = |t: f64| polynomial.iter().rev().fold(0.0, |sum, coefficient| sum * t + coefficient);
    let terms = |t: f64| polynomial.iter().rev().fold(0.0, |sum, coefficient| sum * t + coefficient.abs());
    // Between two turning points there is at most one root.
    let turning_points = positive_roots([b, 2.0 * c, 3.0 * d, 4.0 * e, 0.0]);
    let (mut start, mut at_start) = (0.0, polynomial[0]);
    for (root, end) in roots.iter_mut().zip(turning_points.into_iter().flatten().chain([f64::MAX])) {
        // A turning point that just touches zero is a double root, as for a mark at the very end of the shot's range.
        let touches = terms(end).is_finite() && value(end).abs() <= ROUNDING * terms(end);
        let at_end = if touches { 0.0 } else { value(end) };
        if touches {
            *root = Some(end);
        } else if at_start != 0.0 && (at_start > 0.0) != (at_end > 0.0) {
            *root = Some(bisect(start, end, |t| (value(t) > 0.0) == (at_end > 0.0)));
        }
        (start, at_start) = (end, at_end);
    }
    roots
}

/// The least number after `start` that `is_past` holds for.
///
/// Positive floats sort as their bits do, so halving the bits takes at most 64 steps at any scale.
fn bisect(start: f64, end: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    let (mut before, mut past) = (start.to_bits(), end.to_bits());
    while past - before > 1 {
        let middle = before.midpoint(past);
        *(if is_past(f64::from_bits(middle)) { &mut past } else { &mut before }) = middle;
    }
    f64::from_bits(past)
}
