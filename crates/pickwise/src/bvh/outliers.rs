//! Tells the bulk of a set of places from its outliers.
//!
//! A box that holds an outlier is so large that every query opens it, and an `f32` lane cannot span both 1 and 1e38.
//! So each BVH takes only what is within reach of its middle, and outliers get BVHs of their own.

/// A distance that is this many times the next smaller one starts the outliers.
const GAP: f64 = 16.0;
/// Where distances rise with no such gap, the bulk ends at this many times the typical one.
const WIDEST: f64 = 4096.0;

/// How a sample is spread around its middle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    /// The distance that a quarter of the sample is within. A bulk need not be most of it: there may be several.
    pub(crate) typical: f64,
    /// What is further than this is an outlier.
    pub(crate) reach: f64,
}

impl Spread {
    /// From each one's distance to the middle. None if the typical one is 0.
    pub(crate) fn of(mut distances: Vec<f64>) -> Option<Self> {
        distances.sort_unstable_by(f64::total_cmp);
        let outer = &distances[(distances.len() / 4).max(2).min(distances.len().checked_sub(1)?)..];
        let (typical, last) = (outer[0], outer.windows(2).take_while(|pair| pair[1] <= pair[0] * GAP).count());
        (typical > 0.0).then(|| Self { typical, reach: (outer[last] * GAP).min(typical * WIDEST) })
    }
}

/// About `wanted` of the numbers below `len`, spread evenly, but out of step with any pattern that repeats.
pub(crate) fn sample_of(len: usize, wanted: usize) -> impl Iterator<Item = usize> {
    let wanted = wanted.min(len) as u64;
    (0..wanted).map(move |i| {
        let [start, end] = [i, i + 1].map(|i| i * len as u64 / wanted);
        (start + (i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % (end - start)) as usize
    })
}
