//! The BVH over placed meshes: an R-tree (Guttman 1984) of eight boxes a node.
//!
//! Every change is local and keeps all leaves at one depth, so a moving door or a thousand of them never cause a
//! rebuild. Boxes are `f64`, because a world may be far larger than any mesh in it.

mod traversal;
mod view;

use glam::DVec3;

use super::view::box_in;
use crate::geometry::Aabb;

/// Children of a node.
const WIDTH: usize = 8;
/// The fewest entries in any node but the root.
const FEWEST: usize = 3;
/// The least and the most room around an item that moves, as a share of its longest side.
const ROOM: [f64; 2] = [0.125, 1.0];
const NONE: u32 = u32::MAX;

/// An item, or a node one level down, with the box and the union of layers below it.
#[derive(Clone, Copy)]
struct Entry {
    bounds: Aabb,
    layers: u32,
    child: u32,
}

impl Entry {
    const UNUSED: Self = Self { bounds: Aabb::EMPTY, layers: 0, child: NONE };

    fn join(self, other: Self) -> Self {
        Self { bounds: self.bounds.join(other.bounds), layers: self.layers | other.layers, child: self.child }
    }
}

#[derive(Clone, Default)]
struct Node {
    sides: [[[f64; WIDTH]; 2]; 3],
    layers: [u32; WIDTH],
    children: [u32; WIDTH],
    len: usize,
    /// 0 where the children are items.
    height: u32,
    parent: u32,
}

impl Node {
    fn entry(&self, lane: usize) -> Entry {
        Entry { bounds: box_in(&self.sides, lane), layers: self.layers[lane], child: self.children[lane] }
    }

    fn write(&mut self, lane: usize, entry: Entry) {
        for (axis, [low, high]) in self.sides.iter_mut().enumerate() {
            (low[lane], high[lane]) = (entry.bounds.low[axis], entry.bounds.high[axis]);
        }
        (self.layers[lane], self.children[lane]) = (entry.layers, entry.child);
    }

    fn lane_of(&self, child: u32) -> usize {
        self.children[..self.len].iter().position(|&other| other == child).expect("a child is in its parent")
    }
}

/// Boxes with layers, each under a small number of the caller's choosing.
#[derive(Clone, Default)]
pub(crate) struct InstanceBvh {
    nodes: Vec<Node>,
    spare: Vec<u32>,
    root: u32,
    /// By item, the node that holds it.
    homes: Vec<u32>,
    /// By item, the low corner of the box for which that node was chosen.
    anchors: Vec<DVec3>,
}

impl InstanceBvh {
    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>()
            + self.anchors.capacity() * size_of::<DVec3>()
            + (self.spare.capacity() + self.homes.capacity()) * size_of::<u32>()
    }

    /// A box that holds every item.
    pub fn bounds(&self) -> Aabb {
        if self.nodes.is_empty() { Aabb::EMPTY } else { self.summary(self.root).bounds }
    }

    /// Adds an item, or moves one that is there.
    pub fn set(&mut self, item: u32, bounds: Aabb, layers: u32) {
        if self.nodes.is_empty() {
            self.root = self.new_node(0);
        }
        self.homes.resize(self.homes.len().max(item as usize + 1), NONE);
        self.anchors.resize(self.homes.len(), DVec3::ZERO);
        self.anchors[item as usize] = bounds.low;
        let (entry, home) = (Entry { bounds, layers, child: item }, self.homes[item as usize]);
        if home != NONE && self.covers(home, entry) {
            let node = &mut self.nodes[home as usize];
            node.write(node.lane_of(item), entry);
            return self.refit(home);
        }
        self.remove(item);
        self.insert(entry, 0);
    }

    /// Moves an item that is there, and gives its box in the tree. That is kept too large, so that the next small moves
    /// need not be told. The room grows each time that the item leaves it, so one which moves only once stays tight.
    pub fn follow(&mut self, item: u32, bounds: Aabb) -> Aabb {
        let home = self.homes[item as usize];
        let node = &mut self.nodes[home as usize];
        let lane = node.lane_of(item);
        let (entry, size) = (node.entry(lane), bounds.high - bounds.low);
        let spare = entry.bounds.high - entry.bounds.low - size;
        let has_shrunk = spare.max_element() > 4.0 * ROOM[1] * size.max_element();
        if entry.bounds.join(bounds) == entry.bounds && !has_shrunk {
            return entry.bounds;
        }
        let [least, most] = ROOM.map(|share| share * size.max_element());
        let room = (2.0 * spare.max_element()).clamp(least, most);
        let bounds = Aabb { low: bounds.low - room, high: bounds.high + room };
        // Choosing a node again costs several times as much as a refit, and gains little until the item has gone some way.
        if (bounds.low - self.anchors[item as usize]).abs().max_element() <= size.max_element() + 2.0 * room {
            node.write(lane, Entry { bounds, ..entry });
            self.refit(home);
        } else {
            self.set(item, bounds, entry.layers);
        }
        bounds
    }

    /// Takes an item out, if it is there.
    pub fn remove(&mut self, item: u32) {
        if let Some(home) = self.homes.get_mut(item as usize).filter(|home| **home != NONE) {
            let home = std::mem::replace(home, NONE);
            self.take(home, item);
        }
    }

    /// Gives an item a lower number that is free.
    pub fn rename(&mut self, item: u32, new: u32) {
        self.homes.swap(item as usize, new as usize);
        self.anchors.swap(item as usize, new as usize);
        let node = &mut self.nodes[self.homes[new as usize] as usize];
        node.children[node.lane_of(item)] = new;
    }

    /// Whether what the levels above know of a node would still be true with this entry in it.
    fn covers(&self, node: u32, entry: Entry) -> bool {
        self.nodes.get(self.nodes[node as usize].parent as usize).is_none_or(|parent| {
            let known = parent.entry(parent.lane_of(node));
            known.bounds.join(entry.bounds) == known.bounds && entry.layers & !known.layers == 0
        })
    }

    fn insert(&mut self, entry: Entry, height: u32) {
        let mut index = self.root;
        while self.nodes[index as usize].height > height {
            let node = &self.nodes[index as usize];
            let growth = |lane| {
                let bounds = node.entry(lane).bounds;
                ((bounds.join(entry.bounds).area() - bounds.area(), bounds.area()), lane)
            };
            let least =
                (1..node.len).map(growth).fold(growth(0), |least, next| if next < least { next } else { least });
            index = node.children[least.1];
        }
        self.put(index, entry);
    }

    /// Adds an entry to a node, which is split when it is full.
    fn put(&mut self, index: u32, entry: Entry) {
        let node = &mut self.nodes[index as usize];
        if node.len < WIDTH {
            self.append(index, entry);
            return self.refit(index);
        }
        let mut entries: [Entry; WIDTH + 1] =
            std::array::from_fn(|lane| if lane < WIDTH { node.entry(lane) } else { entry });
        let (height, front) = (node.height, divide(&mut entries));
        node.len = 0;
        let sibling = self.new_node(height);
        for (position, entry) in entries.into_iter().enumerate() {
            self.append(if position < front { index } else { sibling }, entry);
        }
        if index == self.root {
            self.root = self.new_node(height + 1);
            self.append(self.root, self.summary(index));
        }
        self.refit(index);
        self.put(self.nodes[index as usize].parent, self.summary(sibling));
    }

    fn append(&mut self, index: u32, entry: Entry) {
        let node = &mut self.nodes[index as usize];
        node.write(node.len, entry);
        node.len += 1;
        match node.height {
            0 => self.homes[entry.child as usize] = index,
            _ => self.nodes[entry.child as usize].parent = index,
        }
    }

    /// Takes a child from a node. A node left with too few is dissolved, and its entries find new places.
    fn take(&mut self, index: u32, child: u32) {
        let node = &mut self.nodes[index as usize];
        node.write(node.lane_of(child), node.entry(node.len - 1));
        node.len -= 1;
        if index == self.root {
            if node.len == 1 && node.height > 0 {
                self.root = node.children[0];
                self.nodes[self.root as usize].parent = NONE;
                self.spare.push(index);
            }
        } else if node.len < FEWEST {
            let orphans: [Entry; FEWEST - 1] = std::array::from_fn(|lane| node.entry(lane));
            let (parent, height) = (node.parent, node.height);
            self.take(parent, index);
            self.spare.push(index);
            orphans.into_iter().for_each(|orphan| self.insert(orphan, height));
        } else {
            self.refit(index);
        }
    }

    /// Brings the levels above a node up to date, as far as anything changes.
    fn refit(&mut self, mut index: u32) {
        while index != self.root {
            let summary = self.summary(index);
            index = self.nodes[index as usize].parent;
            let parent = &mut self.nodes[index as usize];
            let lane = parent.lane_of(summary.child);
            let known = parent.entry(lane);
            if (known.bounds, known.layers) == (summary.bounds, summary.layers) {
                return;
            }
            parent.write(lane, summary);
        }
    }

    fn summary(&self, index: u32) -> Entry {
        let node = &self.nodes[index as usize];
        (0..node.len).map(|lane| node.entry(lane)).fold(Entry { child: index, ..Entry::UNUSED }, Entry::join)
    }

    fn new_node(&mut self, height: u32) -> u32 {
        let index = self.spare.pop().unwrap_or_else(|| {
            self.nodes.push(Node::default());
            self.nodes.len() as u32 - 1
        });
        self.nodes[index as usize] = Node { height, parent: NONE, ..Node::default() };
        index
    }
}

/// Orders the entries along the axis where they part best, and gives the length of the first part.
fn divide(entries: &mut [Entry; WIDTH + 1]) -> usize {
    let cost = |part: &[Entry]| part.iter().copied().fold(Entry::UNUSED, Entry::join).bounds.area() * part.len() as f64;
    let mut best = (f64::INFINITY, *entries, WIDTH / 2);
    for axis in 0..3 {
        let centre = |entry: &Entry| entry.bounds.low[axis] + entry.bounds.high[axis];
        entries.sort_unstable_by(|a, b| centre(a).total_cmp(&centre(b)));
        for front in FEWEST..=entries.len() - FEWEST {
            let total = cost(&entries[..front]) + cost(&entries[front..]);
            if total < best.0 {
                best = (total, *entries, front);
            }
        }
    }
    *entries = best.1;
    best.2
}
