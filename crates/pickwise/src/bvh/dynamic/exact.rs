//! A crowd whose lanes hold its `f32` positions as they were given.
//!
//! When everything moves in every frame and little is asked, the time goes on writing positions to memory. A group that
//! is scanned keeps the order of the slots, and if its space is the world's, its lanes lose nothing. So the scene need not
//! write a copy of its own.

use glam::{DVec3, Vec3};

use super::DynamicBvh;
use super::group::Form;
use crate::bvh::lanes::{LEAF, transposed};
use crate::platform;

impl DynamicBvh {
    /// Takes in new positions for all entries, none further than `largest` from zero on an axis, if it can hold them
    /// exactly. It answers whether it did, and otherwise changes nothing.
    pub(crate) fn hold_exactly(&mut self, positions: &[[f32; 3]], largest: f64) -> bool {
        let is_in_order = self.scans && self.strays == 0 && !self.searches.pays_for_a_tree();
        let [group] = &mut self.groups[..] else { return false };
        let is_exact = group.form == Form::Balls && group.space.origin == DVec3::ZERO && group.space.unit == 1.0;
        if !(is_in_order && is_exact && group.slot_of.len() == positions.len() && largest <= group.reach) {
            return false;
        }
        let (runs, rest) = positions.as_chunks::<LEAF>();
        dispatch!(platform::level(), _ => {
            for (leaf, run) in runs.iter().enumerate() {
                // The processor's own prefetch stops at the end of each page.
                let ahead = group.centres.get(leaf + 8).map_or(&[][..], |rows| rows.as_flattened());
                ahead.iter().step_by(16).for_each(platform::prefetch);
                group.centres[leaf] = transposed(run);
            }
        });
        for (lane, at) in rest.iter().enumerate() {
            (0..3).for_each(|axis| group.centres[runs.len()][axis][lane] = at[axis]);
        }
        self.searches = Default::default();
        true
    }

    /// A position that [`Self::hold_exactly`] took, with no edit since.
    #[inline]
    pub(crate) fn held_position(&self, slot: usize) -> DVec3 {
        Vec3::from(self.groups[0].centres[slot / LEAF].each_ref().map(|row| row[slot % LEAF])).as_dvec3()
    }
}
