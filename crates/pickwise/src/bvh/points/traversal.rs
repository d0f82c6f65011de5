//! Branch and bound down an implicit BVH.
//!
//! A box's **key** is a lower bound on the score of all that is in it. A box whose key is over the culler's limit cannot
//! hold a better hit than the one already found, and is skipped.
//!
//! A pick in a large cloud mostly waits for memory. So the traversal does not follow one box down at a time. On each
//! level it takes up to eight of the boxes with the lowest keys, and fetches and opens them together, so that their cache
//! misses overlap. Little of that is wasted: a box that the ray passes through has to be opened whatever the others hold.

use fearless_simd::{Level, Simd, f32x8, prelude::*, u32x8};

use super::nodes::{ImplicitBvh, MOST_LEVELS, NodeBounds};
use crate::bvh::lanes::{LEAF, Lanes, Row};
use crate::bvh::query::{Culler, HUGE};
use crate::platform;

/// How many boxes of a level are opened together. A `u64` has a bit for each of their children.
const WIDTH: usize = 8;
/// Most traversals end within this many nodes. A longer one switches to bounds that cost more and cull more.
const QUICK_NODES: u32 = 16;
/// The key of a box that is ruled out or done with.
const CLOSED: f32 = f32::MAX;
/// The nodes of this many levels, from the lowest up, are too many to stay in the cache.
const COLD_LEVELS: usize = 2;
/// Of the nodes opened together, this many have their children prefetched before it is known which are needed.
const LOOK_AHEAD: usize = 2;

/// Leaves, with a key for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Batch {
    pub(super) indices: [u32; WIDTH],
    pub(super) keys: [f32; WIDTH],
    pub(super) len: usize,
}

impl Batch {
    /// Each leaf and its key.
    #[inline]
    pub(crate) fn leaves(&self) -> impl ExactSizeIterator<Item = (usize, f32)> {
        (0..self.len).map(|number| (self.indices[number % WIDTH] as usize, self.keys[number % WIDTH]))
    }
}

/// The open nodes of one level, and the keys of their boxes.
struct OpenNodes {
    keys: [[f32; 8]; WIDTH],
    nodes: [u32; WIDTH],
    len: usize,
}

impl OpenNodes {
    const EMPTY: Self = Self { keys: [[0.0; 8]; _], nodes: [0; _], len: 0 };

    /// Closes the first of some boxes, and gives its index in its level and its key.
    #[inline(always)]
    fn take(&mut self, boxes: &mut u64) -> (u32, f32) {
        let (node, lane) = (boxes.trailing_zeros() as usize / 8 % WIDTH, boxes.trailing_zeros() % 8);
        *boxes &= *boxes - 1;
        (self.nodes[node] * 8 + lane, std::mem::replace(&mut self.keys[node][lane as usize], CLOSED))
    }

    /// A bit for each box with a key of `cut` or less.
    #[inline(always)]
    fn within<S: Simd>(&self, simd: S, cut: f32) -> u64 {
        let mut boxes = 0;
        for node in 0..self.len {
            boxes |= f32x8::load_array_ref(simd, &self.keys[node % WIDTH]).simd_le(cut).to_bitmask() << (8 * node);
        }
        boxes
    }

    #[inline(always)]
    fn least<S: Simd>(&self, simd: S) -> f32 {
        let mut least = f32x8::splat(simd, CLOSED);
        for node in 0..self.len {
            least = least.min(f32x8::load_array_ref(simd, &self.keys[node % WIDTH]));
        }
        least.reduce_min()
    }

    /// Chooses again when no box, or more than [`WIDTH`], has a key within `cut`: it moves the cut until a few of the
    /// lowest are left. No key over `limit` can matter.
    #[inline(always)]
    fn choose_again<S: Simd>(&self, simd: S, mut boxes: u64, mut cut: f32, limit: f32) -> u64 {
        let least = self.least(simd);
        for _ in 0..4 {
            cut = if boxes == 0 { least.min(limit) } else { least + (cut - least) * 0.4 };
            boxes = self.within(simd, cut);
            if boxes.count_ones() as usize <= WIDTH || cut == least {
                break;
            }
        }
        boxes
    }
}

/// Says of a box, and the number of things that it has room for, whether to skip it.
pub(crate) type Prune<'a> = &'a dyn Fn(&NodeBounds, usize) -> bool;

/// Yields the leaves that can still matter to a culler, which may grow stricter between them.
pub(crate) struct Traversal<'a> {
    tree: &'a ImplicitBvh,
    simd: Level,
    /// By level. Those below the current level are stale.
    open_nodes: [OpenNodes; MOST_LEVELS],
    level: usize,
    /// Whether the ray has missed every box of some level. The answer is then off to the side, where tight bounds pay.
    has_missed: bool,
    prune: Option<Prune<'a>>,
    pub(crate) batch: Batch,
    /// Nodes opened so far.
    pub(crate) nodes: u32,
}

impl<'a> Traversal<'a> {
    #[inline(always)]
    pub(crate) fn new(tree: &'a ImplicitBvh) -> Self {
        let (simd, level) = (platform::level(), tree.top());
        Self {
            tree,
            simd,
            open_nodes: [OpenNodes::EMPTY; _],
            level,
            has_missed: false,
            prune: None,
            batch: Batch::default(),
            nodes: 0,
        }
    }

    /// Skips the boxes that `prune` answers true for.
    #[inline(always)]
    pub(crate) fn pruned(self, prune: Option<Prune<'a>>) -> Self {
        Self { prune, ..self }
    }

    /// Puts the next leaves into `batch`, if there are any. `rows` are their coordinates, to fetch ahead of need.
    pub(crate) fn advance(&mut self, culler: &Culler, rows: &[&[Row]; 3]) -> bool {
        dispatch!(self.simd, simd => self.descend(simd, culler, rows))
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, culler: &Culler, rows: &[&[Row]; 3]) -> bool {
        let (tree, limit) = (self.tree, culler.limit.min(2.0 * HUGE));
        // Boxes with a key within `cut` are opened first. With no hit yet, those are the ones that the ray passes through.
        let cut = if culler.limit < HUGE { limit } else { culler.sure_key() };
        // Once there is a score to beat, later hits seldom lower it by much. So it is better to fill a batch of leaves,
        // and fetch them together, than to hand over each as it is found.
        let gathers = culler.limit < HUGE && culler.ranks_by_gap();
        // The first `count` of `taken` are the nodes to open on `level`. The first call takes the root.
        let (mut level, mut taken, mut count) = (self.level, [0; WIDTH], usize::from(self.nodes == 0));
        let prune = self.prune;
        let is_pruned = |level: usize, index: u32| {
            prune.is_some_and(|prune| prune(&tree.get(level, index as usize), LEAF.saturating_mul(1 << (3 * level))))
        };
        if self.nodes == 0 && prune.is_some_and(|prune| prune(&tree.whole(), tree.capacity().saturating_mul(LEAF))) {
            return false;
        }
        self.batch.len = 0;
        loop {
            let (open, batch) = (&mut self.open_nodes[level], &mut self.batch);
            let mut boxes = 0;
            if count > 0 {
                let tight = self.has_missed || self.nodes >= QUICK_NODES;
                for node in 0..count {
                    let index = taken[node % WIDTH];
                    let keys = bound_children(simd, tree, culler, tree.starts[level] as usize + index as usize, tight);
                    boxes |= keys.simd_le(cut).to_bitmask() << (8 * node);
                    (open.keys[node % WIDTH], open.nodes[node % WIDTH]) = (keys.into(), index);
                }
                self.nodes += count as u32;
                (open.len, count) = (count, 0);
            } else {
                boxes = open.within(simd, cut);
            }
            let needs_new_cut =
                (boxes == 0 && cut < limit) || (boxes.count_ones() as usize > WIDTH && culler.has_keys());
            if needs_new_cut {
                self.has_missed |= boxes == 0 && culler.ranks_by_gap();
                boxes = open.choose_again(simd, boxes, cut, limit);
            }
            // With nothing left on this level, go up. Otherwise go down, or at the bottom hand over leaves.
            if boxes == 0 {
                if level == tree.top() {
                    self.level = level;
                    return batch.len > 0;
                }
                level += 1;
            } else if level > 0 {
                level -= 1;
                self.open_nodes[level].len = 0;
                let open = &mut self.open_nodes[level + 1];
                while boxes != 0 && count < WIDTH {
                    let index = open.take(&mut boxes).0;
                    if is_pruned(level + 1, index) {
                        continue;
                    }
                    prefetch_node(tree, level, index as usize, count < LOOK_AHEAD);
                    taken[count] = index;
                    count += 1;
                }
            } else {
                while boxes != 0 && batch.len < WIDTH {
                    let (index, key) = open.take(&mut boxes);
                    if is_pruned(0, index) {
                        continue;
                    }
                    rows.iter().filter_map(|rows| rows.get(index as usize)).for_each(platform::prefetch);
                    (batch.indices[batch.len], batch.keys[batch.len]) = (index, key);
                    batch.len += 1;
                }
                if !gathers || needs_new_cut || batch.len == WIDTH {
                    self.level = 0;
                    return true;
                }
            }
        }
    }
}

/// Starts to load a node, and with `looks_ahead` all eight below it, which saves a wait for the one or two that are needed.
#[inline(always)]
fn prefetch_node(tree: &ImplicitBvh, level: usize, index: usize, looks_ahead: bool) {
    let at = |level: usize, index: usize| tree.starts[level] as usize + index;
    if level < COLD_LEVELS {
        tree.nodes.get(at(level, index)).into_iter().for_each(platform::prefetch);
    }
    if looks_ahead && (1..=COLD_LEVELS).contains(&level) {
        tree.nodes.iter().skip(at(level - 1, index * 8)).take(8).for_each(platform::prefetch);
    }
}

#[inline(always)]
fn bound_children<S: Simd>(simd: S, tree: &ImplicitBvh, culler: &Culler, node: usize, tight: bool) -> f32x8<S> {
    let (boxes, tags) = (tree.node(node), tree.tags.get(node));
    let ([x, y, z], [hx, hy, hz]) = (&boxes.centre, &boxes.half);
    let half = [f32x8::load_array_ref(simd, hx), f32x8::load_array_ref(simd, hy), f32x8::load_array_ref(simd, hz)];
    let centre = [f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)];
    let mut lanes = Lanes { centre, half: Some(half), tags: None };
    let mut filled = half[0].simd_ge(0.0);
    if let Some(tags) = tags {
        lanes.tags = Some([f32x8::load_array_ref(simd, &tags.size), f32x8::load_array_ref(simd, &tags.weight)]);
        filled &= (u32x8::load_array_ref(simd, &tags.layers) & culler.layers).simd_ne(0);
    }
    if let Some(stretch) = &culler.stretch {
        lanes = stretch.apply(simd, &lanes);
    }
    let (keys, keep) = culler.bound(simd, &lanes, tight);
    (keep & filled).select(keys.min(HUGE), f32x8::splat(simd, CLOSED))
}
