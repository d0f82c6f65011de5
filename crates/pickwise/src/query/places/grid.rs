//! A depth buffer near the pointer that is filled only where it is read.

use glam::{DVec2, IVec2};

use super::view::View;
use crate::query::occlusion::{Occlusion, Subject};

/// The pixels between samples. A hole that is a pixel wide always holds one.
const STEP: f64 = 0.7;
/// Samples this many steps apart take turns in one entry.
const SIDE: i32 = 32;
/// A scan is slow to cast at, and has no sharp edges. So a sample that meets one stands for this many cells a side.
const SCAN_CELLS: i32 = 4;

#[derive(Clone, Copy)]
struct Sample {
    cell: IVec2,
    /// The way is known to be clear up to the first depth, and blocked by the second.
    clear: f64,
    blocked: f64,
    /// Whether what blocks it is a scan.
    is_scan: bool,
}

pub(super) struct Grid([Sample; (SIDE * SIDE) as usize]);

impl Grid {
    pub const EMPTY: Self = Self([Sample { cell: IVec2::MIN, clear: 0.0, blocked: 0.0, is_scan: false }; _]);

    /// The cells that a rectangle of pixels reaches, each with its own rectangle.
    pub fn cells(rectangle: [DVec2; 2]) -> impl Iterator<Item = (IVec2, [DVec2; 2])> {
        let [min, max] = rectangle.map(|corner| (corner / STEP).round().as_ivec2());
        let cells = (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
        cells.map(|cell| (cell, [-0.5, 0.5].map(|side| (cell.as_dvec2() + side) * STEP)))
    }

    /// Whether the sample in the middle of a cell meets something that hides things, before a depth.
    ///
    /// That may be a nearer face of the thing that is asked about, which then shows there in its place.
    #[inline]
    pub fn is_covered(&mut self, cell: IVec2, depth: f64, view: &View<'_>, occlusion: &Occlusion<'_>) -> bool {
        let depth = depth * (1.0 - 1e-4);
        if !occlusion.drawn.scene.clouds.shells.is_empty() {
            let middle = cell.div_euclid(IVec2::splat(SCAN_CELLS)) * SCAN_CELLS + SCAN_CELLS / 2;
            let sample = self.sample(middle, depth, view, occlusion);
            if sample.is_scan && sample.blocked < depth {
                return true;
            }
        }
        self.sample(cell, depth, view, occlusion).blocked < depth
    }

    /// The sample of a cell, known at least up to a depth.
    #[inline]
    fn sample(&mut self, cell: IVec2, depth: f64, view: &View<'_>, occlusion: &Occlusion<'_>) -> &Sample {
        let sample = &mut self.0[(cell.x.rem_euclid(SIDE) + SIDE * cell.y.rem_euclid(SIDE)) as usize];
        if sample.cell != cell {
            *sample = Sample { cell, clear: 0.0, blocked: f64::INFINITY, is_scan: false };
        }
        if sample.clear < depth && depth <= sample.blocked {
            sample.look(depth, view, occlusion);
        }
        sample
    }
}

impl Sample {
    fn look(&mut self, depth: f64, view: &View<'_>, occlusion: &Occlusion<'_>) {
        let [from, step] = view.line(self.cell.as_dvec2() * STEP);
        if let Some(entry) = occlusion.kept_entry(from, step, depth) {
            (self.blocked, self.is_scan) = (entry, false);
            return;
        }
        // Further than was asked, so that the next question seldom needs another cast.
        let blocker = occlusion.cast_along(view.ray.start + from, step * (4.0 * depth), 1.0, Subject::ANY);
        self.clear = 4.0 * depth * blocker.as_ref().map_or(1.0, |it| it.t);
        if let Some(blocker) = blocker {
            (self.blocked, self.is_scan) = (self.clear, blocker.is_scan);
        }
    }
}
