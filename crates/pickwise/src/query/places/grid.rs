//! A depth buffer near the pointer that is filled only where it is read.

use glam::{DVec2, IVec2};

use super::view::View;
use crate::query::occlusion::{Hider, Occlusion, Subject};

/// The pixels between samples. A hole that is a pixel wide always holds one.
const STEP: f64 = 0.7;
/// Samples this many steps apart take turns in one entry.
const SIDE: i32 = 32;

#[derive(Clone, Copy)]
struct Sample {
    cell: IVec2,
    /// Of what was hit, or else how deep the way is known to be clear.
    depth: f64,
    is_hit: bool,
    /// What was hit, unless it is an occluder.
    thing: Option<u64>,
}

pub(super) struct Grid([Option<Sample>; (SIDE * SIDE) as usize]);

impl Grid {
    pub const EMPTY: Self = Self([None; _]);

    /// The cells that a rectangle of pixels reaches, each with its own rectangle.
    pub fn cells(rectangle: [DVec2; 2]) -> impl Iterator<Item = (IVec2, [DVec2; 2])> {
        let [min, max] = rectangle.map(|corner| (corner / STEP).round().as_ivec2());
        let cells = (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
        cells.map(|cell| (cell, [-0.5, 0.5].map(|side| (cell.as_dvec2() + side) * STEP)))
    }

    /// Whether the sample in the middle of a cell meets something that hides the subject, before a depth.
    pub fn is_covered(
        &mut self,
        cell: IVec2,
        depth: f64,
        subject: Subject,
        view: &View<'_>,
        occlusion: &Occlusion<'_>,
    ) -> bool {
        let entry = &mut self.0[(cell.x.rem_euclid(SIDE) + SIDE * cell.y.rem_euclid(SIDE)) as usize];
        let known = entry.filter(|sample| sample.cell == cell && (sample.is_hit || sample.depth >= depth));
        let sample = *entry.insert(known.unwrap_or_else(|| {
            // Further than was asked, so that the next question seldom needs another cast.
            let ([from, step], depth) = (view.line(cell.as_dvec2() * STEP), 4.0 * depth);
            let blocker =
                occlusion.cast_along(view.ray.start + from, step * depth, 1.0, Subject::ANY).map(|it| (it.hider, it.t));
            let thing =
                blocker.and_then(|(hider, _)| if let Hider::Thing { id, .. } = hider { Some(id) } else { None });
            Sample { cell, depth: depth * blocker.map_or(1.0, |(_, t)| t), is_hit: blocker.is_some(), thing }
        }));
        let is_other = sample.thing.is_none() || sample.thing != subject.id;
        sample.is_hit && sample.depth < depth * (1.0 - 1e-4) && subject.overlay == 0 && is_other
    }
}
