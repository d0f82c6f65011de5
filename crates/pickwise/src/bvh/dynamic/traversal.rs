//! The search of a dynamic BVH: in each group, a traversal down its tree, or a scan while it has none.

use super::DynamicBvh;
use super::group::{Form, Group};
use super::refit::FEW;
use crate::bvh::{Culler, Cutoff, Envelope, IsHidden, LEAF, Limits, NodeBounds, Prune, Survivors, Traversal, Work};

impl DynamicBvh {
    /// Offers `visit` each slot that can matter. It answers with the cutoff for the rest.
    pub(crate) fn search(
        &self,
        envelope: &Envelope,
        limits: &Limits<'_>,
        layers: u32,
        cutoff: Cutoff,
        visit: &mut dyn FnMut(usize) -> Cutoff,
    ) -> Work {
        self.cull_leaves(envelope, limits, layers, cutoff, &mut |slots, survivors, culler| {
            while let Some(lane) = survivors.next(culler) {
                culler.set_cutoff(visit(slots[lane] as usize));
            }
        })
    }

    /// Hands over each leaf that can matter: the slots in its lanes, and the lanes that pass the cheap test.
    pub(crate) fn cull_leaves(
        &self,
        envelope: &Envelope,
        limits: &Limits<'_>,
        layers: u32,
        mut cutoff: Cutoff,
        visit: &mut impl FnMut(&[u32], &mut Survivors, &mut Culler),
    ) -> Work {
        let mut work = Work::default();
        self.searches.count();
        for group in self.groups_from(envelope.ray.start) {
            let mut culler = Culler::new(envelope, limits, &group.space, 1.0, layers);
            culler.set_cutoff(cutoff);
            work += group.cull_leaves(&mut culler, limits.is_hidden, visit);
            cutoff = culler.cutoff();
        }
        work
    }
}

impl Group {
    #[inline]
    fn cull_leaves(
        &self,
        culler: &mut Culler,
        is_hidden: Option<IsHidden<'_>>,
        visit: &mut impl FnMut(&[u32], &mut Survivors, &mut Culler),
    ) -> Work {
        let (mut work, mut survivors) = (Work::default(), Survivors::default());
        let mut open = |leaf: usize, culler: &mut Culler| {
            work.leaves += 1;
            match self.form {
                Form::Links => {
                    self.leaf(leaf).cull_links(culler, &culler.tube(self.heaviest, self.largest), &mut survivors);
                }
                _ => self.leaf(leaf).cull(culler, &mut survivors),
            }
            visit(&self.slot_of[leaf * LEAF..], &mut survivors, culler);
        };
        if let Some(tree) = &self.tree {
            let prune = is_hidden.map(|is_hidden| {
                move |bounds: &NodeBounds, count: usize| is_hidden(&bounds.in_world(&self.space), count)
            });
            let mut traversal = Traversal::new(tree).pruned(prune.as_ref().map(|prune| prune as Prune<'_>));
            while traversal.advance(culler, &[&[]; 3]) {
                for (leaf, key) in traversal.batch.leaves() {
                    if culler.admits(key) {
                        open(leaf, culler);
                    }
                }
            }
            work.nodes = u64::from(traversal.nodes);
        } else {
            let mut leaf = 0;
            while leaf < self.centres.len() {
                open(leaf, culler);
                leaf = self.next_near(leaf + 1, culler);
            }
        }
        work
    }

    /// In a scan, the first leaf from `leaf` on that is not plainly outside the culler's tube.
    #[inline]
    fn next_near(&self, leaf: usize, culler: &Culler) -> usize {
        let tube = || culler.tube(self.heaviest, self.largest);
        match self.form {
            Form::Balls if self.slot_of.len() > FEW => tube().first_near(&self.centres, &self.tags, self.largest, leaf),
            Form::Links if self.slot_of.len() > FEW => {
                tube().first_near_link(&self.centres, &self.halves, &self.tags, leaf)
            }
            _ => leaf,
        }
    }
}
