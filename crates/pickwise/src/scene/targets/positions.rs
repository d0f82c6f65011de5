//! The targets' centres, by slot.

use glam::DVec3;

use crate::bvh::Centres;

/// They stay `f32` for as long as a game gives all of them so, which halves the memory that such a move writes.
#[derive(Clone, Default)]
pub(super) struct Positions {
    double: Vec<[f64; 3]>,
    /// Unless this is empty, `double` is stale.
    single: Vec<[f32; 3]>,
}

impl Positions {
    #[inline]
    pub fn get(&self, slot: usize) -> DVec3 {
        self.single.get(slot).map_or_else(|| self.double[slot].into(), |&at| glam::Vec3::from(at).as_dvec3())
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        match self.single.get(slot) {
            Some(at) => crate::platform::prefetch(at),
            None => crate::platform::prefetch(&self.double[slot]),
        }
    }

    /// Replaces all of them.
    pub fn set_single(&mut self, positions: &[[f32; 3]]) {
        self.single.clear();
        self.single.extend_from_slice(positions);
    }

    /// All of them, to edit.
    #[inline]
    pub fn double(&mut self) -> &mut Vec<[f64; 3]> {
        if !self.single.is_empty() {
            self.widen();
        }
        &mut self.double
    }

    #[cold]
    fn widen(&mut self) {
        let pairs = self.double.as_flattened_mut().iter_mut().zip(self.single.as_flattened());
        pairs.for_each(|(double, &single)| *double = single.into());
        self.single.clear();
    }

    pub fn all(&self) -> Centres<'_> {
        if self.single.is_empty() { Centres::Double(&self.double) } else { Centres::Single(&self.single) }
    }

    pub fn bytes(&self) -> usize {
        self.double.capacity() * size_of::<[f64; 3]>() + self.single.capacity() * size_of::<[f32; 3]>()
    }
}
