//! The wide tree: boxes in nodes of eight, over a row of leaves.
//!
//! Node `i` of a level holds boxes `8i..8i + 8` of the level below, and level 0 holds the leaves' own boxes. With no
//! pointers a node is three cache lines, and a subtree is a range of leaves.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, f32x8, prelude::*};

use crate::bvh::local_space::{LocalSpace, SLACK, TINY};
use crate::geometry::Parallelepiped;
use crate::platform::{self, Buffer, SharedBytes};

/// Enough for 2³¹ points.
pub(super) const MOST_LEVELS: usize = 9;

/// Eight boxes. A negative half extent marks a lane with nothing in it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub(super) centre: [[f32; 8]; 3],
    pub(super) half: [[f32; 8]; 3],
}

/// For each of a node's boxes: the largest size and weight, and the union of the layers, of all below it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tags {
    pub(super) size: [f32; 8],
    pub(super) weight: [f32; 8],
    pub(super) layers: [u32; 8],
}

impl Tags {
    const BARE: Self = Self { size: [0.0; 8], weight: [1.0; 8], layers: [u32::MAX; 8] };
}

/// What a tree records of one subtree. The box holds centres; shapes reach up to `size` beyond it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeBounds {
    pub(crate) min: [f32; 3],
    pub(crate) max: [f32; 3],
    pub(crate) size: f32,
    pub(crate) weight: f32,
    pub(crate) layers: u32,
}

impl NodeBounds {
    pub(crate) const EMPTY: Self = Self { min: [f32::MAX; 3], max: [f32::MIN; 3], size: 0.0, weight: 0.0, layers: 0 };

    pub(crate) fn is_empty(&self) -> bool {
        self.min[0] > self.max[0]
    }

    /// A box in the world that holds all the shapes.
    pub(crate) fn in_world(&self, space: &LocalSpace) -> Parallelepiped {
        let (min, max) =
            (self.min.map(|min| (min - self.size).next_down()), self.max.map(|max| (max + self.size).next_up()));
        let corner = space.world(min);
        let ends = [[max[0], min[1], min[2]], [min[0], max[1], min[2]], [min[0], min[1], max[2]]];
        Parallelepiped { corner, sides: ends.map(|end| space.world(end) - corner) }
    }

    /// All the rounding that a bound on this box can meet from the box's own coordinates.
    #[inline(always)]
    fn margin(&self) -> f32 {
        let reach = |axis: usize| self.min[axis].abs().max(self.max[axis].abs());
        (reach(0) + reach(1) + reach(2)) * SLACK + TINY
    }

    fn holds(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
            && other.size <= self.size
            && other.weight <= self.weight
            && other.layers & !self.layers == 0
    }

    fn union(&self, other: &Self) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1, 2].map(|axis| self.max[axis].max(other.max[axis])),
            size: self.size.max(other.size),
            weight: self.weight.max(other.weight),
            layers: self.layers | other.layers,
        }
    }
}

impl Node {
    const EMPTY: Self = Self { centre: [[0.0; 8]; 3], half: [[-1.0; 8]; 3] };

    /// Stores a box, widened by its margin.
    #[inline(always)]
    fn put(&mut self, tags: Option<&mut Tags>, lane: usize, extent: &NodeBounds) {
        let NodeBounds { min, max, .. } = *extent;
        let pad = extent.margin();
        for axis in 0..3 {
            (self.centre[axis][lane], self.half[axis][lane]) = match extent.is_empty() {
                true => (0.0, -1.0),
                false => ((min[axis] + max[axis]) * 0.5, (max[axis] - min[axis]) * 0.5 + pad),
            };
        }
        if let Some(tags) = tags {
            (tags.size[lane], tags.weight[lane], tags.layers[lane]) = (extent.size, extent.weight, extent.layers);
        }
    }

    #[inline(always)]
    fn extent<S: Simd>(&self, simd: S, tags: Option<&Tags>) -> NodeBounds {
        let mut all = NodeBounds::EMPTY;
        let filled = f32x8::load_array_ref(simd, &self.half[0]).simd_ge(0.0);
        for axis in 0..3 {
            let centre = f32x8::load_array_ref(simd, &self.centre[axis]);
            let half = f32x8::load_array_ref(simd, &self.half[axis]);
            all.min[axis] = filled.select(centre - half, f32x8::splat(simd, f32::MAX)).reduce_min();
            all.max[axis] = filled.select(centre + half, f32x8::splat(simd, f32::MIN)).reduce_max();
        }
        if let Some(tags) = tags {
            all.size = f32x8::load_array_ref(simd, &tags.size).reduce_max();
            all.weight = f32x8::load_array_ref(simd, &tags.weight).reduce_max();
            all.layers = tags.layers.iter().fold(0, |union, layers| union | layers);
        }
        all
    }
}

#[derive(Clone, Default)]
pub(crate) struct ImplicitBvh {
    /// Level by level, the root first.
    pub(super) nodes: Buffer<Node>,
    /// One for each node, or none at all for bare points.
    pub(super) tags: Buffer<Tags>,
    /// Where each level starts in `nodes`.
    pub(super) starts: [u32; MOST_LEVELS],
    pub(super) levels: u32,
}

impl ImplicitBvh {
    /// A tree with room for `leaves` leaves, all empty.
    pub(crate) fn new(leaves: usize, tagged: bool) -> Self {
        let (tree, total) = Self::shaped(leaves);
        let tags = vec![Tags::default(); if tagged { total } else { 0 }];
        Self { nodes: vec![Node::EMPTY; total].into(), tags: tags.into(), ..tree }
    }

    /// A tree whose nodes and tags are in shared bytes. `next` gives the range of an array of so many bytes.
    pub(crate) fn within(
        bytes: &SharedBytes,
        leaves: usize,
        tagged: bool,
        next: &mut dyn FnMut(usize) -> Option<Range<usize>>,
    ) -> Option<Self> {
        let (tree, total) = Self::shaped(leaves);
        let nodes = Buffer::within(bytes, next(total.checked_mul(size_of::<Node>())?)?)?;
        let tags = Buffer::within(bytes, next(if tagged { total * size_of::<Tags>() } else { 0 })?)?;
        Some(Self { nodes, tags, ..tree })
    }

    /// The nodes and the tags, as [`Self::within`] reads them.
    pub(crate) fn arrays(&self) -> [&[u8]; 2] {
        [bytemuck::cast_slice(&self.nodes), bytemuck::cast_slice(&self.tags)]
    }

    /// A tree with its levels but no nodes yet, and how many it needs.
    fn shaped(leaves: usize) -> (Self, usize) {
        let mut widths = vec![leaves.div_ceil(8).max(1)];
        while let Some(&width @ 2..) = widths.last() {
            widths.push(width.div_ceil(8));
        }
        let (mut starts, mut total) = ([0; MOST_LEVELS], 0);
        for (level, width) in widths.iter().enumerate().rev() {
            starts[level] = total as u32;
            total += width;
        }
        (Self { starts, levels: widths.len() as u32, ..Self::default() }, total)
    }

    /// How many leaves there is room for.
    pub(crate) fn capacity(&self) -> usize {
        (self.nodes.len() - self.starts[0] as usize) * 8
    }

    pub(crate) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.tags.bytes()
    }

    /// Sets every box afresh from the leaves' own extents.
    pub(crate) fn fit(&mut self, leaves: usize, extent_of: &(dyn Fn(usize) -> NodeBounds + Sync)) {
        const NODES_A_PART: usize = 2048;
        let bottom = self.starts[0] as usize;
        let mut tags = self.tags.own_mut().get_mut(bottom..).unwrap_or_default().chunks_mut(NODES_A_PART);
        let parts = self.nodes.own_mut()[bottom..]
            .chunks_mut(NODES_A_PART)
            .map(|nodes| (nodes, tags.next().unwrap_or_default()));
        platform::map_parts(parts.enumerate().collect(), |(part, (nodes, tags))| {
            for lane in 0..nodes.len() * 8 {
                let leaf = part * NODES_A_PART * 8 + lane;
                let extent = if leaf < leaves { extent_of(leaf) } else { NodeBounds::EMPTY };
                nodes[lane / 8].put(tags.get_mut(lane / 8), lane % 8, &extent);
            }
        });
        self.fit_above_leaves();
    }

    /// Sets the box of one leaf alone. [`Self::fit_above_leaves`] has to follow.
    pub(crate) fn put_leaf(&mut self, leaf: usize, extent: &NodeBounds) {
        self.put(0, leaf, extent);
    }

    pub(crate) fn fit_above_leaves(&mut self) {
        let mut end = self.nodes.len();
        for level in 1..self.levels as usize {
            let start = self.starts[level - 1] as usize;
            for child in start..end {
                let extent = self.extent(child);
                self.put(level, child - start, &extent);
            }
            end = start;
        }
    }

    /// Widens the boxes above `leaf` until they hold `extent`.
    pub(crate) fn grow(&mut self, leaf: usize, extent: &NodeBounds) {
        // A stored box's margin is for rounding, so what goes into it brings a margin of its own.
        let pad = extent.margin();
        let mut inner =
            NodeBounds { min: extent.min.map(|min| min - pad), max: extent.max.map(|max| max + pad), ..*extent };
        for level in 0..self.levels as usize {
            let index = leaf >> (3 * level);
            let old = self.get(level, index);
            // Each box holds the stored boxes below it, so those above one that needs no widening need none either.
            if old.holds(&inner) {
                return;
            }
            self.put(level, index, &old.union(&inner));
            inner = self.get(level, index);
        }
    }

    /// Starts to load the root and its children, for a tree that is one of many and so not in the cache.
    #[inline]
    pub(crate) fn prefetch_top(&self) {
        let end = self.top().checked_sub(2).map_or(self.nodes.len(), |level| self.starts[level] as usize);
        self.nodes[..end].iter().for_each(platform::prefetch);
    }

    /// Everything in the tree.
    pub(crate) fn whole(&self) -> NodeBounds {
        if self.nodes.is_empty() { NodeBounds::EMPTY } else { self.extent(0) }
    }

    /// The mean base-2 logarithm of the leaves' widths. It rises as leaves spread, and a few wild ones hardly move it.
    pub(crate) fn looseness(&self) -> f64 {
        let (mut sum, mut count) = (0, 0);
        for node in &self.nodes[self.starts[0] as usize..] {
            for lane in (0..8).filter(|&lane| node.half[0][lane] >= 0.0) {
                sum += u64::from((node.half[0][lane] + node.half[1][lane] + node.half[2][lane]).to_bits());
                count += 1;
            }
        }
        sum as f64 / f64::from(1 << 23) / f64::from(count.max(1))
    }

    fn extent(&self, node: usize) -> NodeBounds {
        dispatch!(platform::level(), simd => self.nodes[node].extent(simd, self.tags.get(node)))
    }

    fn put(&mut self, level: usize, index: usize, extent: &NodeBounds) {
        let node = self.starts[level] as usize + index / 8;
        self.nodes.own_mut()[node].put(self.tags.own_mut().get_mut(node), index % 8, extent);
    }

    /// Only a damaged saved index leads to a node that is not there.
    #[inline(always)]
    pub(super) fn node(&self, node: usize) -> &Node {
        self.nodes.get(node).unwrap_or(&Node::EMPTY)
    }

    /// The level of the root's boxes.
    pub(crate) fn top(&self) -> usize {
        self.levels as usize - 1
    }

    /// Box `index` of a level, which covers the leaves from `index · 8^level`.
    pub(crate) fn get(&self, level: usize, index: usize) -> NodeBounds {
        let (node, lane) = (self.starts[level] as usize + index / 8, index % 8);
        let (Node { centre, half }, tags) = (self.node(node), self.tags.get(node).unwrap_or(&Tags::BARE));
        if half[0][lane] < 0.0 {
            return NodeBounds::EMPTY;
        }
        NodeBounds {
            min: [0, 1, 2].map(|axis| centre[axis][lane] - half[axis][lane]),
            max: [0, 1, 2].map(|axis| centre[axis][lane] + half[axis][lane]),
            size: tags.size[lane],
            weight: tags.weight[lane],
            layers: tags.layers[lane],
        }
    }
}
