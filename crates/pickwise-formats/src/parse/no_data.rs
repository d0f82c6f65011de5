//! Records that are in a file but not in the world.

/// The position of a skipped record.
pub(crate) const SKIPPED: [f64; 3] = [f64::NAN; 3];

/// A Gaussian splat below this opacity does not show, so it must not take a click.
pub(crate) const LEAST_OPACITY: f64 = 0.01;

/// Whether a position is finite and has no coordinate that stands for "no data".
///
/// GIS tools write the largest or lowest float for that, and as text they round it to as few as two digits.
#[inline]
pub(crate) fn is_position(point: [f64; 3]) -> bool {
    point.iter().all(|axis| axis.abs() < 3.399e38 || (3.403e38..1.79e308).contains(&axis.abs()))
}

/// The position, or [`SKIPPED`]. Call it before any transform, which would disguise a "no data" value.
#[inline]
pub(crate) fn or_skipped(point: [f64; 3]) -> [f64; 3] {
    if is_position(point) { point } else { SKIPPED }
}
