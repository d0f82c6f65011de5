//! A depth buffer of the solid things near the pointer, filled only where it is read.

use glam::{DVec2, IVec2};

use super::view::View;
use crate::query::occlusion::{Occlusion, Subject};

/// The pixels between samples. A hole that is a pixel wide always holds one.
const STEP: f64 = 0.7;
/// Samples this many steps apart take turns in one entry.
const SIDE: i32 = 32;

#[derive(Clone, Copy)]
struct Sample {
    cell: IVec2,
    /// The way is known to be clear up to the first depth, and blocked by the second.
    clear: f64,
    blocked: f64,
}

pub(super) struct Grid([Sample; (SIDE * SIDE) as usize]);

impl Grid {
    pub const EMPTY: Self = Self([Sample { cell: IVec2::MIN, clear: 0.0, blocked: 0.0 }; _]);

    pub fn middle(cell: IVec2) -> DVec2 {
        cell.as_dvec2() * STEP
    }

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
        let sample = &mut self.0[(cell.x.rem_euclid(SIDE) + SIDE * cell.y.rem_euclid(SIDE)) as usize];
        if sample.cell != cell {
            *sample = Sample { cell, clear: 0.0, blocked: f64::INFINITY };
        }
        if sample.clear < depth && depth <= sample.blocked {
            sample.look(depth, view, occlusion);
        }
        sample.blocked < depth
    }
}

impl Sample {
    fn look(&mut self, depth: f64, view: &View<'_>, occlusion: &Occlusion<'_>) {
        let [from, step] = view.line(Grid::middle(self.cell));
        if let Some(entry) = occlusion.kept_entry(from, step, depth) {
            self.blocked = entry;
            return;
        }
        // Further than was asked, so that the next question seldom needs another cast.
        let blocker =
            occlusion.cast_at_solids(occlusion.hiding, view.ray.start + from, step * (4.0 * depth), 1.0, Subject::ANY);
        self.clear = 4.0 * depth * blocker.as_ref().map_or(1.0, |it| it.t);
        if blocker.is_some() {
            self.blocked = self.clear;
        }
    }
}
