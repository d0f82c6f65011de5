//! A depth buffer of what is near the pointer, filled only where it is read.

use glam::{DVec2, IVec2};

/// The pixels between samples. A hole that is a pixel wide always holds one.
const STEP: f64 = 0.7;
/// Samples this many steps apart take turns in one entry.
const SIDE: i32 = 32;

/// What is known of the sight line through the middle of a cell: it is clear up to one depth, and blocked by another.
#[derive(Clone, Copy)]
pub(super) struct Depths {
    pub clear: f64,
    pub blocked: f64,
}

impl Depths {
    pub const UNKNOWN: Self = Self { clear: 0.0, blocked: f64::INFINITY };
}

pub(super) struct Grid([(IVec2, Depths); (SIDE * SIDE) as usize]);

impl Grid {
    pub const EMPTY: Self = Self([(IVec2::MIN, Depths { clear: 0.0, blocked: 0.0 }); _]);

    pub fn middle(cell: IVec2) -> DVec2 {
        cell.as_dvec2() * STEP
    }

    /// The cells that a rectangle of pixels reaches, each with its own rectangle.
    pub fn cells(rectangle: [DVec2; 2]) -> impl Iterator<Item = (IVec2, [DVec2; 2])> {
        let [min, max] = rectangle.map(|corner| (corner / STEP).round().as_ivec2());
        let cells = (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
        cells.map(|cell| (cell, [-0.5, 0.5].map(|side| Self::middle(cell) + side * STEP)))
    }

    /// Whether a cell is blocked before a depth. If that is not known, `look` is given its pixel and that depth.
    ///
    /// One sample stands for a block of cells that is up to `chink` pixels wide.
    #[inline]
    pub fn is_covered(&mut self, cell: IVec2, chink: f64, depth: f64, look: impl FnOnce(DVec2, f64) -> Depths) -> bool {
        let (level, depth) = (((chink / STEP) as u16).max(1).ilog2(), depth * (1.0 - 1e-4));
        let block = cell >> level;
        let cell = (block << level) + (1 << level) / 2;
        let (held, known) = &mut self.0[(block.x.rem_euclid(SIDE) + SIDE * block.y.rem_euclid(SIDE)) as usize];
        if *held != cell {
            (*held, *known) = (cell, Depths::UNKNOWN);
        }
        if known.clear < depth && depth <= known.blocked {
            let seen = look(Self::middle(cell), depth);
            *known = Depths { clear: known.clear.max(seen.clear), blocked: known.blocked.min(seen.blocked) };
        }
        known.blocked < depth
    }
}
