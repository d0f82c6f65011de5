//! Building a mesh's BVH from the top down, and refitting it from the bottom up.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{DVec3, Vec3A};

use super::lanes::narrow;
use super::split::{self, Aabb32, Item};
use super::{DEPTH, LEAF, Leaf, MeshBvh, Node, WIDTH};
use crate::geometry::Aabb;
use crate::platform::map_parts;

/// The children of a node with more triangles than this are built side by side.
const THREADED: usize = 1 << 14;

impl MeshBvh {
    /// Takes finite vertices, and fewer than 2³¹ triangles with indices in range.
    pub fn new(vertices: Box<[[f64; 3]]>, triangles: Arc<[[u32; 3]]>) -> Self {
        let mut tree = Self::unbuilt(vertices, triangles);
        let flat = |run: Range<u32>| Vec::from_iter(run.filter(|&triangle| !tree.has_area(triangle)));
        tree.left_out = map_parts(runs(tree.triangles.len()), flat).concat().into();
        tree.built()
    }

    /// A BVH over line segments, each of which is a triangle with two equal corners. It is not for casts.
    pub fn of_segments(ends: Box<[[f64; 3]]>) -> Self {
        let count = ends.len() as u32 / 2;
        let triangles = (0..count).map(|segment| [2 * segment, 2 * segment + 1, 2 * segment + 1]);
        Self::unbuilt(ends, triangles.collect()).built()
    }

    /// The same triangles at as many new vertices. The nodes stay as they are, and only their boxes are fitted again.
    pub fn refitted(&self, vertices: Box<[[f64; 3]]>) -> Self {
        let mut tree = Self::unbuilt(vertices, self.triangles.clone());
        if self.left_out.iter().any(|&triangle| tree.has_area(triangle)) {
            return Self::new(tree.vertices, tree.triangles);
        }
        tree.left_out = self.left_out.clone();
        tree.measure();
        let (mut nodes, mut boxes) = (self.nodes.clone(), vec![Aabb32::EMPTY; self.nodes.len()]);
        let leaves: Box<[Leaf]> = self.leaves.iter().map(|leaf| tree.leaf(leaf.triangles)).collect();
        // A node's children come after it.
        for (index, node) in nodes.iter_mut().enumerate().rev() {
            for (lane, child) in node.children.into_iter().enumerate().filter(|&(_, child)| child != 0) {
                let aabb =
                    if child & LEAF == 0 { boxes[child as usize] } else { leaves[(child ^ LEAF) as usize].aabb() };
                node.put(lane, aabb);
                boxes[index] = boxes[index].join(aabb);
            }
        }
        Self { nodes, leaves, ..tree }
    }

    fn unbuilt(vertices: Box<[[f64; 3]]>, triangles: Arc<[[u32; 3]]>) -> Self {
        let (bounds, centre) = (Aabb { low: DVec3::ZERO, high: DVec3::ZERO }, DVec3::ZERO);
        let (left_out, magnitudes, widest, nodes, leaves) = Default::default();
        Self { vertices, triangles, left_out, bounds, centre, scale: 1.0, magnitudes, widest, nodes, leaves }
    }

    /// The triangles of a run that are not left out.
    fn kept(&self, run: Range<u32>) -> impl Iterator<Item = u32> {
        let mut left_out = self.left_out[self.left_out.partition_point(|&it| it < run.start)..].iter().peekable();
        run.filter(move |triangle| left_out.next_if_eq(&triangle).is_none())
    }

    /// Sets the bounds, and all that follows from them.
    fn measure(&mut self) {
        let join = |a: (Aabb, f64), b: (Aabb, f64)| (a.0.join(b.0), a.1.max(b.1));
        let of_run = |run| {
            let boxes = self.kept(run).map(|triangle| Aabb::around(self.corners(triangle)));
            boxes.map(|own| (own, (own.high - own.low).max_element())).fold((Aabb::EMPTY, 0.0), join)
        };
        let (bounds, widest) = map_parts(runs(self.triangles.len()), of_run).into_iter().fold((Aabb::EMPTY, 0.0), join);
        let Aabb { low, high } = if bounds == Aabb::EMPTY { self.bounds } else { bounds };
        (self.bounds, self.widest, self.centre) = (Aabb { low, high }, widest, (low + high) / 2.0);
        self.magnitudes = [low.max(-high).max_element(), high.max(-low).max_element()];
        self.scale = 1.0 / (high - self.centre).max(self.centre - low).max_element().max(1e-100);
    }

    fn leaf(&self, triangles: [u32; WIDTH]) -> Leaf {
        let mut corners = [[[0.0; WIDTH]; 3]; 3];
        for (lane, &triangle) in triangles.iter().enumerate() {
            for (corner, at) in self.narrow_corners(triangle).iter().enumerate() {
                (corners[0][corner][lane], corners[1][corner][lane], corners[2][corner][lane]) = (at.x, at.y, at.z);
            }
        }
        Leaf { corners, triangles }
    }

    /// The leaves are filled last, when the items are gone, so that the peak of memory is little over the result's.
    fn built(mut self) -> Self {
        self.measure();
        let mut items = vec![Item::zeroed(); self.triangles.len() - self.left_out.len()];
        let mut rest = &mut items[..];
        let parts = runs(self.triangles.len())
            .into_iter()
            .map(|run| (rest.split_off_mut(..self.kept(run.clone()).count()).expect("there is an item for each"), run));
        map_parts(parts.collect(), |(items, run)| {
            let made = self.kept(run).map(|triangle| Item::new(triangle, self.narrow_corners(triangle)));
            items.iter_mut().zip(made).for_each(|(item, made)| *item = made);
        });
        let mut builder = Builder::default();
        builder.node(Part::new(&mut items), 1);
        drop(items);
        let mut leaves = bytemuck::zeroed_slice_box::<Leaf>(builder.leaves.len());
        map_parts(leaves.chunks_mut(THREADED).zip(builder.leaves.chunks(THREADED)).collect(), |(leaves, triangles)| {
            leaves.iter_mut().zip(triangles).for_each(|(leaf, &triangles)| *leaf = self.leaf(triangles));
        });
        Self { nodes: builder.nodes.into(), leaves, ..self }
    }

    pub fn has_area(&self, triangle: u32) -> bool {
        let [a, b, c] = self.corners(triangle);
        let size = (b - a).abs().max((c - a).abs()).max_element();
        (b - a).cross(c - a).abs().max_element() > 2.0 * f64::EPSILON * size * (size + a.abs().max_element())
    }

    #[inline]
    fn narrow_corners(&self, triangle: u32) -> [Vec3A; 3] {
        let ([a, b, c], local) = (self.corners(triangle), |at: DVec3| narrow((at - self.centre) * self.scale));
        [local(a), local(b), local(c)]
    }
}

/// The numbers of so many triangles, in runs that are worth a thread.
fn runs(count: usize) -> Vec<Range<u32>> {
    (0..count).step_by(THREADED).map(|first| first as u32..count.min(first + THREADED) as u32).collect()
}

impl Node {
    fn put(&mut self, lane: usize, aabb: Aabb32) {
        for (axis, [low, high]) in self.sides.iter_mut().enumerate() {
            (low[lane], high[lane]) = (aabb.low[axis], aabb.high[axis]);
        }
    }
}

impl Leaf {
    fn aabb(&self) -> Aabb32 {
        let [x, y, z] = self.corners.each_ref().map(|axis| axis.as_flattened());
        Aabb32::around((0..3 * WIDTH).map(|at| Vec3A::new(x[at], y[at], z[at])))
    }
}

/// The triangles that one child will hold.
struct Part<'a> {
    items: &'a mut [Item],
    aabb: Aabb32,
    /// Of the triangles themselves.
    area: f32,
}

impl<'a> Part<'a> {
    fn new(items: &'a mut [Item]) -> Self {
        let add = |(aabb, area): (Aabb32, f32), item: &Item| (aabb.join(item.aabb()), area + item.area);
        let (aabb, area) = items.iter().fold((Aabb32::EMPTY, 0.0), add);
        Self { items, aabb, area }
    }

    /// A guess at how likely a segment through the box is to be stopped, for the work that it takes to find out.
    fn chance_to_block(&self) -> f32 {
        let covered = self.area / self.aabb.area().max(1e-30);
        covered.min(1.0) / (self.items.len().div_ceil(WIDTH) as f32).sqrt().sqrt()
    }
}

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    /// The triangles of each.
    leaves: Vec<[u32; WIDTH]>,
}

impl Builder {
    fn child(&mut self, part: Part, depth: usize) -> u32 {
        if part.items.len() > WIDTH { self.node(part, depth) } else { self.leaf(part.items) }
    }

    /// Takes over the nodes and leaves of a child that was built apart, and gives its new number.
    fn graft(&mut self, mut branch: Self, child: u32) -> u32 {
        let (nodes, leaves) = (self.nodes.len() as u32, self.leaves.len() as u32);
        let moved = |child: u32| child + if child & LEAF == 0 { nodes } else { leaves };
        for child in branch.nodes.iter_mut().flat_map(|node| &mut node.children).filter(|child| **child != 0) {
            *child = moved(*child);
        }
        self.nodes.append(&mut branch.nodes);
        self.leaves.append(&mut branch.leaves);
        moved(child)
    }

    fn node(&mut self, whole: Part, depth: usize) -> u32 {
        let is_threaded = whole.items.len() > THREADED;
        // Past what one child could hold in the levels that are left, only even shares are sure to fit.
        let crowded = whole.items.len() as u64 > (WIDTH as u64).pow((DEPTH - depth + 1) as u32);
        let priority = |part: &Part| if crowded { part.items.len() as f64 } else { f64::from(part.aabb.area()) };
        let mut parts = Vec::with_capacity(WIDTH);
        parts.extend((!whole.items.is_empty()).then_some(whole));
        while parts.len() < WIDTH {
            let large = (0..parts.len()).filter(|&index| parts[index].items.len() > WIDTH);
            let Some(index) = large.max_by(|&a, &b| priority(&parts[a]).total_cmp(&priority(&parts[b]))) else { break };
            let items = parts.swap_remove(index).items;
            let length = if crowded { split::in_half(items) } else { split::by_area(items) };
            let (front, back) = items.split_at_mut(length);
            parts.extend([Part::new(front), Part::new(back)]);
        }
        // The traversal to any crossing takes the last child first.
        parts.sort_unstable_by(|a, b| a.chance_to_block().total_cmp(&b.chance_to_block()));

        let index = self.nodes.len();
        let inside_out = [[f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]];
        self.nodes.push(Node { sides: [inside_out; 3], children: [0; WIDTH] });
        parts.iter().enumerate().for_each(|(lane, part)| self.nodes[index].put(lane, part.aabb));
        if is_threaded {
            let branches = map_parts(parts, |part| {
                let mut branch = Self::default();
                (branch.child(part, depth + 1), branch)
            });
            self.leaves.reserve(branches.iter().map(|(_, branch)| branch.leaves.len()).sum());
            for (lane, (child, branch)) in branches.into_iter().enumerate() {
                self.nodes[index].children[lane] = self.graft(branch, child);
            }
        } else {
            for (lane, part) in parts.into_iter().enumerate() {
                self.nodes[index].children[lane] = self.child(part, depth + 1);
            }
        }
        index as u32
    }

    fn leaf(&mut self, items: &[Item]) -> u32 {
        let triangles: [u32; WIDTH] = std::array::from_fn(|lane| items.get(lane).unwrap_or(&items[0]).triangle);
        self.leaves.push(triangles);
        (self.leaves.len() - 1) as u32 | LEAF
    }
}
