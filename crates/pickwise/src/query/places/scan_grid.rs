//! How deep the scans are around the pointer, sampled only where that is asked.
//!
//! A scan is slow to cast at, and has no sharp edges. So one sample stands for a square of a few pixels, and further from
//! the pointer for a larger one. That keeps the casts to a few hundred however wide the search is.

use glam::{DVec2, IVec2, IVec3};

use super::view::View;
use crate::query::occlusion::{Occlusion, Subject};

/// The side of the smallest square, in pixels. Each level doubles it.
const FINEST: f64 = 2.8;
/// A square is divided while it is nearer to the pointer than this many of its sides.
const NEAR: f64 = 3.0;
/// Squares this many apart on a level, or so many levels apart, take turns in one entry.
const SIDE: i32 = 16;
const LEVELS: i32 = 3;

#[derive(Clone, Copy)]
struct Sample {
    /// Its column, row and level.
    square: IVec3,
    /// No scan hides what is up to the first depth, and one hides what is past the second.
    clear: f64,
    blocked: f64,
}

pub(super) struct ScanGrid([Sample; (LEVELS * SIDE * SIDE) as usize]);

/// Whether scans cover a rectangle of pixels before a depth.
pub(super) struct Cover<'a> {
    pub view: &'a View<'a>,
    pub occlusion: &'a Occlusion<'a>,
    pub rectangle: [DVec2; 2],
    pub depth: f64,
    /// What is more pixels than this from the pointer need not be covered.
    pub reach: f64,
    /// False for a search in which the pointer is of no account, as in a lasso.
    pub coarsens: bool,
}

impl ScanGrid {
    pub const EMPTY: Self = Self([Sample { square: IVec3::MIN, clear: 0.0, blocked: 0.0 }; _]);

    pub fn covers(&mut self, cover: &Cover<'_>) -> bool {
        let [min, max] = cover.rectangle;
        // The level of the corner that is furthest off.
        let furthest = if cover.coarsens { max.max(-min).length() / (NEAR * FINEST) } else { 0.0 };
        let level = (furthest as u32).max(1).ilog2() as i32;
        let [min, max] = [min, max].map(|corner| (corner / side(level)).floor().as_ivec2());
        (min.y..=max.y).all(|y| (min.x..=max.x).all(|x| self.covers_square(IVec2::new(x, y), level, cover)))
    }

    fn covers_square(&mut self, square: IVec2, level: i32, cover: &Cover<'_>) -> bool {
        let [min, max] = [0.0, 1.0].map(|corner| (square.as_dvec2() + corner) * side(level));
        let gap = DVec2::ZERO.clamp(min, max).length();
        if gap > cover.reach || min.cmpgt(cover.rectangle[1]).any() || max.cmplt(cover.rectangle[0]).any() {
            return true;
        }
        if level > 0 && gap < NEAR * side(level) {
            let quarters = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
            return quarters.into_iter().all(|quarter| self.covers_square(2 * square + quarter, level - 1, cover));
        }
        let (square, depth) = (square.extend(level), cover.depth * (1.0 - 1e-4));
        let entry = square.rem_euclid(IVec3::new(SIDE, SIDE, LEVELS)).dot(IVec3::new(1, SIDE, SIDE * SIDE));
        let sample = &mut self.0[entry as usize];
        if sample.square != square {
            *sample = Sample { square, clear: 0.0, blocked: f64::INFINITY };
        }
        // A cast gives any scan on its way, so it is tried again short of that one.
        while sample.clear < depth && depth <= sample.blocked {
            // Further than was asked, so that the next question seldom needs another cast.
            let ([from, step], far) = (cover.view.line(min.midpoint(max)), sample.blocked.min(4.0 * depth));
            let short = far * (1.0 - 1e-4);
            match cover.occlusion.cast_at_scans(cover.view.ray.start + from, step * short, 1.0, Subject::ANY) {
                Some(scan) => sample.blocked = short * scan.t,
                None => sample.clear = far,
            }
        }
        sample.blocked < depth
    }
}

fn side(level: i32) -> f64 {
    FINEST * f64::from(1_u32 << level)
}
