//! The entries of a dynamic BVH that share one space and one tree.

use std::mem::take;

use glam::DVec3;

use super::{Centres, Entries, Entry};
use crate::bvh::lanes::{LEAF, LeafTags, Row, set_bits, transposed};
use crate::bvh::local_space::{LocalSpace, SLACK, TINY};
use crate::bvh::{Arranging, ImplicitBvh, Leaf, NodeBounds, Spread};
use crate::platform;

/// What a group's lanes hold beside their centres.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Balls,
    Boxes,
    Links,
}

impl Form {
    #[inline]
    pub(super) fn of<E: Entries>(entry: &Entry) -> Self {
        match () {
            () if E::BOXES => Self::Boxes,
            () if entry.half == DVec3::ZERO => Self::Balls,
            () => Self::Links,
        }
    }
}

#[derive(Clone)]
pub(super) struct Group {
    pub(super) form: Form,
    pub(super) space: LocalSpace,
    /// No centre is further from the origin than this on any axis, and no shape is larger, in world units.
    pub(super) reach: f64,
    pub(super) centres: Vec<[Row; 3]>,
    /// Empty for balls.
    pub(super) halves: Vec<[Row; 3]>,
    pub(super) tags: Vec<LeafTags>,
    /// By lane. An empty lane has slot 0.
    pub(super) slot_of: Vec<u32>,
    /// No lane's weight and size are over these.
    pub(super) heaviest: f32,
    pub(super) largest: f32,
    /// None while the lanes are scanned.
    pub(super) tree: Option<ImplicitBvh>,
    pub(super) sorted_looseness: f64,
    /// Whether it holds links so long that a ray would cross most boxes of a tree.
    pub(super) is_tangle: bool,
}

/// How far an entry is from `origin`, or how large it is, whichever is more.
#[inline]
fn extent(entry: &Entry, origin: DVec3) -> f64 {
    (entry.at - origin).abs().max(entry.half.abs()).max_element().max(entry.size)
}

impl Group {
    /// An empty group that suits the bulk of a sample, and at least one of it. They are all of one form.
    ///
    /// One that `is_scanned` takes the world's own space if that is fine enough, so that it can hold `f32` positions exactly.
    pub(super) fn around<E: Entries>(sample: &[Entry], others: &[Self], is_scanned: bool) -> Self {
        /// Links that are longer than this share of the typical distance from the middle make a tangle.
        const LONG: f64 = 0.25;
        let median = |value: &dyn Fn(&Entry) -> f64| {
            let mut values: Vec<f64> = sample.iter().map(value).collect();
            *values.select_nth_unstable_by(sample.len() / 2, f64::total_cmp).1
        };
        let middle = DVec3::from([0, 1, 2].map(|axis| median(&|entry| entry.at[axis])));
        // Between several crowds, the middle is in none of them.
        let places = sample.iter().map(|entry| entry.at);
        let origin = places.min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
        let (origin, form) = (origin.unwrap_or(middle), Form::of::<E>(&sample[0]));
        // What has strayed from the others gets room to go on in. One bare point has no length but its distance from zero.
        let others = others.iter().filter(|other| other.form == form).map(|other| other.space.origin);
        let room = others.chain((sample.len() == 1).then_some(DVec3::ZERO));
        let room = room.map(|other| (other - origin).abs().max_element() / 4.0).reduce(f64::min).unwrap_or(0.0);
        let (typical, reach) = match Spread::of(sample.iter().map(|entry| extent(entry, origin)).collect()) {
            Some(Spread { typical, reach }) => (typical, reach.max(room.min(typical * 1e12))),
            None => (room, room),
        };
        let away = origin.abs().max_element();
        let (space, reach) = match is_scanned && (1e-3..1e6).contains(&typical) && away < 256.0 * typical {
            true => (LocalSpace::default(), reach + away),
            // In too small a unit, `f32` could not say how far a parked pool is from a ray.
            false => (LocalSpace::around(origin, typical.max(away * 1e-12)), reach),
        };
        Self {
            form,
            space,
            reach,
            centres: Vec::new(),
            halves: Vec::new(),
            tags: Vec::new(),
            slot_of: Vec::new(),
            heaviest: 0.0,
            largest: 0.0,
            tree: None,
            sorted_looseness: 0.0,
            is_tangle: form == Form::Links && median(&|entry| entry.half.abs().max_element()) > LONG * typical,
        }
    }

    #[inline]
    pub(super) fn suits<E: Entries>(&self, entry: &Entry) -> bool {
        Form::of::<E>(entry) == self.form && extent(entry, self.space.origin) <= self.reach
    }

    /// Gives it its entries: in tree order under a tree, or else as they come. Their lanes have yet to be written.
    pub(super) fn lay_out(&mut self, mut slots: Vec<u32>, entries: &impl Entries, with_tree: bool) {
        let (len, leaves) = (slots.len(), slots.len().div_ceil(LEAF));
        if with_tree {
            let centre = |&slot: &u32| (slot, self.space.local_point(entries.entry(slot as usize).at).as_vec3().into());
            let mut order = Arranging::new(len, slots.iter().map(centre));
            order.finish();
            slots.copy_from_slice(order.numbers());
            self.tree = Some(tree_with_room(leaves));
        }
        self.slot_of = slots;
        self.make_room();
    }

    /// Keeps only the lanes in `order`, in that order.
    pub(super) fn reorder(&mut self, order: &[u32], with_tree: bool) {
        fn gather<L, T: Copy>(old: &[L], new: &mut [T; LEAF], lanes: &[u32], row: impl Fn(&L) -> &[T; LEAF]) {
            for (new, &lane) in new.iter_mut().zip(lanes) {
                *new = row(&old[lane as usize / LEAF])[lane as usize % LEAF];
            }
        }
        self.slot_of = order.iter().map(|&lane| self.slot_of[lane as usize]).collect();
        let (centres, halves, tags) = (take(&mut self.centres), take(&mut self.halves), take(&mut self.tags));
        self.make_room();
        for (old, new) in [(centres, &mut self.centres), (halves, &mut self.halves)] {
            for (rows, lanes) in new.iter_mut().zip(order.chunks(LEAF)) {
                (0..3).for_each(|axis| gather(&old, &mut rows[axis], lanes, |rows| &rows[axis]));
            }
        }
        for (new, lanes) in self.tags.iter_mut().zip(order.chunks(LEAF)) {
            gather(&tags, &mut new.size, lanes, |tags| &tags.size);
            gather(&tags, &mut new.weight, lanes, |tags| &tags.weight);
            gather(&tags, &mut new.layers, lanes, |tags| &tags.layers);
        }
        self.tree = with_tree.then(|| tree_with_room(self.centres.len()));
        self.sorted_looseness = self.refit();
    }

    /// Whether a lane holds an entry that is enabled.
    #[inline]
    pub(super) fn is_live(&self, lane: usize) -> bool {
        self.tags[lane / LEAF].layers[lane % LEAF] != 0
    }

    fn make_room(&mut self) {
        let leaves = self.slot_of.len().div_ceil(LEAF);
        self.centres.resize(leaves, Default::default());
        self.halves.resize(if self.form == Form::Balls { 0 } else { leaves }, Default::default());
        self.tags.resize(leaves, LeafTags { weight: [1.0; LEAF], ..Default::default() });
    }

    /// Adds a lane for an entry that it suits, and gives that lane.
    pub(super) fn push(&mut self, slot: u32, entry: &Entry) -> u32 {
        let lane = self.slot_of.len();
        self.slot_of.push(slot);
        self.make_room();
        if self.tree.as_ref().is_some_and(|tree| tree.capacity() < self.centres.len()) {
            self.tree = Some(tree_with_room(self.centres.len()));
            self.refit();
        }
        self.write(lane, entry, true);
        lane as u32
    }

    pub(super) fn clear(&mut self, lane: usize) {
        (self.tags[lane / LEAF].layers[lane % LEAF], self.slot_of[lane]) = (0, 0);
    }

    /// Fills a lane with an entry that it suits, and with `grows` widens the boxes above it.
    #[inline]
    pub(super) fn write(&mut self, lane: usize, entry: &Entry, grows: bool) {
        let (leaf, lane, up, scale) = (lane / LEAF, lane % LEAF, 1.0 + SLACK, self.space.unit.recip());
        let (at, mut half) = (((entry.at - self.space.origin) * scale).as_vec3(), (entry.half * scale).as_vec3());
        if self.form == Form::Boxes {
            half += (at.abs() + half).element_sum() * SLACK + TINY;
        }
        if let Some(rows) = self.halves.get_mut(leaf) {
            (0..3).for_each(|axis| rows[axis][lane] = half[axis]);
        }
        (0..3).for_each(|axis| self.centres[leaf][axis][lane] = at[axis]);
        let (size, weight) = ((entry.size * scale) as f32 * up, (entry.weight as f32 * up).max(1e-30));
        let tags = &mut self.tags[leaf];
        (tags.size[lane], tags.weight[lane], tags.layers[lane]) = (size, weight, entry.layers);
        (self.heaviest, self.largest) = (self.heaviest.max(weight), self.largest.max(size));
        if let Some(tree) = self.tree.as_mut().filter(|_| grows && entry.layers != 0) {
            let (min, max) = ((at - half.abs()).into(), (at + half.abs()).into());
            tree.grow(leaf, &NodeBounds { min, max, size, weight, layers: entry.layers });
        }
    }

    /// Moves a ball, and with `grows` widens the boxes above it. False if the whole entry has to be written instead.
    #[inline]
    pub(super) fn put_centre(&mut self, lane: usize, at: DVec3, grows: bool) -> bool {
        let offset = at - self.space.origin;
        if self.form != Form::Balls || offset.abs().max_element() > self.reach {
            return false;
        }
        let (leaf, lane, at) = (lane / LEAF, lane % LEAF, (offset * self.space.unit.recip()).as_vec3().to_array());
        (0..3).for_each(|axis| self.centres[leaf][axis][lane] = at[axis]);
        if let Some(tree) = self.tree.as_mut().filter(|_| grows && self.tags[leaf].layers[lane] != 0) {
            tree.grow(leaf, &NodeBounds { min: at, max: at, ..NodeBounds::EMPTY });
        }
        true
    }

    /// Moves every lane to its slot's position, and adds to `escaped` the slots that may now be out of reach. The tree
    /// has yet to be refitted.
    pub(super) fn put_centres(&mut self, positions: Centres<'_>, escaped: &mut Vec<u32>) {
        let (origin, scale) = (self.space.origin, self.space.unit.recip());
        let (reach, single_origin, single_scale) = ((self.reach * scale) as f32, origin.as_vec3(), scale as f32);
        // Then `f32` rounds only once too, since the scale is a power of two.
        let is_single = single_origin.as_dvec3() == origin && (1e-12..1e12).contains(&scale) && origin.length() < 1e24;
        dispatch!(platform::level(), _ => {
            for ((rows, tags), slots) in self.centres.iter_mut().zip(&self.tags).zip(self.slot_of.chunks(LEAF)) {
                let mut put = |lane: usize, at: DVec3| {
                    [rows[0][lane], rows[1][lane], rows[2][lane]] = ((at - origin) * scale).as_vec3().into();
                };
                let in_order = slots.len() == LEAF
                    && slots.iter().zip(slots[0]..).fold(true, |so_far, (&slot, next)| so_far & (slot == next));
                match positions {
                    Centres::Single(all) if in_order && is_single => {
                        let run = transposed(&all[slots[0] as usize..].as_chunks().0[0]);
                        for axis in 0..3 {
                            let pairs = rows[axis].iter_mut().zip(run[axis]);
                            pairs.for_each(|(lane, value)| *lane = (value - single_origin[axis]) * single_scale);
                        }
                    }
                    Centres::Double(all) if in_order => {
                        all[slots[0] as usize..][..LEAF].iter().enumerate().for_each(|(lane, &at)| put(lane, at.into()));
                    }
                    _ => slots.iter().enumerate().for_each(|(lane, &slot)| put(lane, positions.get(slot as usize))),
                }
                let is_out = |lane: usize| {
                    let [x, y, z] = [rows[0][lane].abs(), rows[1][lane].abs(), rows[2][lane].abs()];
                    (x > reach) | (y > reach) | (z > reach)
                };
                if (0..LEAF).fold(false, |any, lane| any | is_out(lane)) {
                    escaped.extend(set_bits(u32::MAX).filter(|&lane| is_out(lane) && tags.layers[lane] != 0).map(|lane| slots[lane]));
                }
            }
        });
    }

    /// Makes every box tight, and gives the tree's looseness.
    pub(super) fn refit(&mut self) -> f64 {
        let Some(mut tree) = self.tree.take() else { return 0.0 };
        tree.fit(self.centres.len(), &|leaf| self.leaf(leaf).extent());
        self.tree.insert(tree).looseness()
    }

    #[inline]
    pub(super) fn leaf(&self, leaf: usize) -> Leaf<'_> {
        Leaf { centre: self.centres[leaf].each_ref(), half: self.halves.get(leaf), tags: Some(&self.tags[leaf]) }
    }

    pub(super) fn bytes(&self) -> usize {
        (self.centres.capacity() + self.halves.capacity()) * size_of::<[Row; 3]>()
            + self.tags.capacity() * size_of::<LeafTags>()
            + self.slot_of.capacity() * 4
            + self.tree.as_ref().map_or(0, ImplicitBvh::bytes)
    }
}

fn tree_with_room(leaves: usize) -> ImplicitBvh {
    ImplicitBvh::new(leaves + leaves / 8 + 2, true)
}
