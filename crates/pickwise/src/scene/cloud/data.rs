//! How a cloud's points lie in memory, and the search through them.

use std::ops::Range;
use std::sync::OnceLock;

use crate::bvh::{Culler, ImplicitBvh, LEAF, Leaf, LocalSpace, Packed, Prune, Row, Survivors, Traversal, Work};
use crate::platform::Buffer;

/// One coordinate of every point, starting on a cache line so that a leaf's row takes two lines and not three.
#[derive(Clone)]
pub(super) struct Column {
    values: Buffer<f32>,
    start: usize,
    len: usize,
}

impl Column {
    pub(super) fn zeroed(len: usize) -> crate::Result<Self> {
        let values: Vec<f32> = crate::platform::zeroed(len + 15)?;
        Ok(Self { start: values.as_ptr().align_offset(64).min(15), values: values.into(), len })
    }

    pub(super) fn of(values: Buffer<f32>) -> Self {
        Self { start: 0, len: values.len(), values }
    }

    #[inline]
    pub(super) fn rows(&self) -> &[Row] {
        self.values[self.start..][..self.len].as_chunks().0
    }

    pub(super) fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values.own_mut()[self.start..][..self.len]
    }
}

/// One shell of a cloud. A point's **place** is its position in tree order.
#[derive(Clone)]
pub(crate) struct CloudData {
    pub(crate) tree: ImplicitBvh,
    pub(super) columns: [Column; 3],
    pub(crate) indices: Packed,
    /// By place. Empty when every point is of class 0.
    pub(super) classes: Buffer<u8>,
    /// Runs of two or more leaves that hold nothing but copies of one point, in the order of their indices. Only a
    /// pile's first leaf is in the tree, and stands for all of them.
    pub(super) piles: Vec<Range<usize>>,
    pub(crate) len: usize,
    pub(crate) space: LocalSpace,
    /// Of the whole cloud. Every index is below it.
    pub(crate) records: usize,
    /// A few of its points, which show whether it is a scan. They are chosen by index, so any tree gives the same.
    pub(super) probes: Vec<[f32; 3]>,
    /// What they show, once a query has asked: the widest spacing of a surface, in stored units.
    pub(super) coarsest: OnceLock<f64>,
}

impl CloudData {
    #[inline]
    pub(crate) fn rows(&self) -> [&[Row]; 3] {
        let [x, y, z] = &self.columns;
        [x.rows(), y.rows(), z.rows()]
    }

    #[inline]
    pub(crate) fn local(&self, place: usize) -> [f32; 3] {
        let [x, y, z] = &self.columns;
        [x.values[x.start + place], y.values[y.start + place], z.values[z.start + place]]
    }

    #[inline]
    pub(crate) fn class(&self, place: usize) -> u8 {
        self.classes.get(place).copied().unwrap_or(0)
    }

    /// The class of the point with this index, if it is in this shell and that has classes. It searches all points.
    pub(super) fn class_of(&self, index: u32) -> Option<u8> {
        (0..self.classes.len()).find(|&place| self.indices.get(place) == index).map(|place| self.classes[place])
    }

    /// The tree tags a class with this layer bit.
    #[inline]
    pub(crate) fn class_bit(class: u8) -> u32 {
        1 << (class % 32)
    }

    /// The layer bits of the classes to keep, or none when the cloud surely has no point of them.
    pub(crate) fn class_mask(&self, classes: Option<&[u8]>) -> Option<u32> {
        let Some(classes) = classes else { return Some(u32::MAX) };
        let mask = classes.iter().fold(0, |mask, &class| mask | Self::class_bit(class));
        (!self.classes.is_empty() || classes.contains(&0)).then_some(mask)
    }

    /// Offers `visit` the place of each point that can matter. It may raise the culler's cutoff, and answers whether a
    /// copy of that point with a higher index could matter too.
    #[inline]
    pub(crate) fn search(
        &self,
        culler: &mut Culler,
        prune: Option<Prune<'_>>,
        mut visit: impl FnMut(usize, &mut Culler) -> bool,
    ) -> Work {
        let (rows, mut work, mut survivors) = (self.rows(), Work::default(), Survivors::default());
        let mut traversal = Traversal::new(&self.tree).pruned(prune);
        while traversal.advance(culler, &rows) {
            for (leaf, _) in traversal.batch.leaves() {
                self.indices.prefetch(leaf * LEAF..(leaf + 1) * LEAF);
            }
            traversal.batch.nearest_first(culler, &rows);
            for (leaf, key) in traversal.batch.leaves() {
                // Only a damaged saved index has a box around a leaf that is not there.
                if !culler.admits(key) || leaf >= rows[0].len() {
                    continue;
                }
                Leaf { centre: rows.map(|rows| &rows[leaf]), half: None, tags: None }.cull(culler, &mut survivors);
                if survivors.open == 0 {
                    continue;
                }
                if let Some(mut pile) = self.pile_at(leaf) {
                    pile.all(|place| visit(place, culler));
                    continue;
                }
                survivors.open &= u32::MAX >> ((leaf + 1) * LEAF).saturating_sub(self.len);
                while let Some(lane) = survivors.next(culler) {
                    visit(leaf * LEAF + lane, culler);
                }
            }
            work.leaves += traversal.batch.leaves().len() as u64;
        }
        work.nodes = u64::from(traversal.nodes);
        work
    }

    /// Whether any leaf can matter to the culler. Those found are on their way from memory.
    pub(crate) fn has_leaf_for(&self, culler: &Culler, work: &mut Work) -> bool {
        self.tree.prefetch_top();
        let mut traversal = Traversal::new(&self.tree);
        let found = traversal.advance(culler, &self.rows());
        work.nodes += u64::from(traversal.nodes);
        found
    }

    /// The places of the points that the tree's boxes over `leaves` stand for.
    pub(crate) fn spans(&self, leaves: Range<usize>) -> Range<usize> {
        let past_pile = |leaf: usize| {
            let before = self.piles.partition_point(|pile| pile.start < leaf);
            self.piles[..before].last().map_or(leaf, |pile| pile.end.max(leaf))
        };
        self.places(past_pile(leaves.start)..past_pile(leaves.end))
    }

    /// The places of the pile that this leaf stands for, if it does.
    #[inline]
    pub(super) fn pile_at(&self, leaf: usize) -> Option<Range<usize>> {
        let pile = self.piles.binary_search_by_key(&leaf, |pile| pile.start).ok()?;
        Some(self.places(self.piles[pile].clone()))
    }

    fn places(&self, leaves: Range<usize>) -> Range<usize> {
        leaves.start.saturating_mul(LEAF).min(self.len)..leaves.end.saturating_mul(LEAF).min(self.len)
    }

    pub(super) fn bytes(&self) -> usize {
        self.columns.iter().map(|column| column.values.bytes()).sum::<usize>()
            + self.indices.bytes()
            + self.classes.bytes()
            + self.piles.capacity() * size_of::<Range<usize>>()
            + self.probes.capacity() * 12
            + self.tree.bytes()
    }
}
