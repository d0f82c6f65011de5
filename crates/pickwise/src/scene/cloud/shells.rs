//! A cloud's shells: its bulk, and around that its outliers by their order of magnitude.
//!
//! Each shell has a BVH and a unit of its own, so that a no-data value of -3.4e38 costs the rest nothing. They share one
//! origin, so a point is rounded alike in whichever it lies.

use glam::DVec3;

use super::statistics::is_finite;
use crate::bvh::{LocalSpace, Spread};

/// Each shell of outliers reaches this many times as far as the one inside it.
const DEPTH: f64 = (1u64 << 32) as f64;

/// Stands for the shell of a record that is not finite.
pub(super) const SKIPPED: u8 = u8::MAX;

#[derive(Clone)]
pub(super) struct Shells {
    origin: DVec3,
    /// From the bulk outward: how far each reaches from the origin on any axis, and its unit. Some may be empty.
    layers: Vec<(f64, f64)>,
}

impl Shells {
    /// For points that are no further than `largest` from `origin`.
    pub(super) fn around(origin: DVec3, spread: Option<Spread>, largest: f64) -> Self {
        let Spread { typical, mut reach } = spread.unwrap_or(Spread { typical: largest, reach: largest });
        let unit = |length: f64| LocalSpace::around(origin, length).unit;
        let mut layers = vec![(reach, unit(typical))];
        while reach < largest {
            layers.push((reach * DEPTH, unit(reach)));
            reach *= DEPTH;
        }
        Self { origin, layers }
    }

    /// Shells that leave values that are already stored as they are.
    pub(super) fn identity(&self) -> Self {
        Self { origin: DVec3::ZERO, layers: vec![(f64::INFINITY, 1.0); self.len()] }
    }

    pub(super) fn len(&self) -> usize {
        self.layers.len()
    }

    pub(super) fn space(&self, shell: usize) -> LocalSpace {
        LocalSpace::around(self.origin, self.layers[shell].1)
    }

    #[inline(always)]
    pub(super) fn of(&self, at: &[f64; 3]) -> u8 {
        let distance = (DVec3::from(*at) - self.origin).abs().max_element();
        let inside = self.layers[..self.len() - 1].iter().take_while(|&&(reach, _)| distance > reach);
        if is_finite(at) { inside.count() as u8 } else { SKIPPED }
    }

    /// What a point of the bulk is stored as.
    #[inline(always)]
    pub(super) fn in_bulk(&self) -> impl Fn(&[f64; 3]) -> [f32; 3] + use<> {
        let (origin, scale) = (self.origin, self.layers[0].1.recip());
        move |&at| ((DVec3::from(at) - origin) * scale).as_vec3().into()
    }

    /// What a point of any shell is stored as.
    #[inline(always)]
    pub(super) fn store(&self, at: &[f64; 3], shell: u8) -> [f32; 3] {
        let Some(&(_, unit)) = self.layers.get(usize::from(shell)) else { return [f32::NAN; 3] };
        let stored = ((DVec3::from(*at) - self.origin) / unit).as_vec3();
        // No bound can tell apart the no-data rows of a raster, which differ only far below their rounding. As copies
        // of one point they are scored once.
        let noise = if shell == 0 { 0.0 } else { stored.abs().max_element() / (1 << 26) as f32 };
        stored.to_array().map(|value| if value.abs() < noise { 0.0 } else { value })
    }
}
