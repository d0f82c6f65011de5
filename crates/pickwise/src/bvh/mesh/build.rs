//! Building a mesh's tree from the top down.

use glam::{DVec3, Vec3A};

use super::split::{self, Aabb32, Item};
use super::{DEPTH, LEAF, Leaf, MeshBvh, Node, Rounding, WIDTH};
use crate::geometry::Aabb;

impl MeshBvh {
    /// Takes finite vertices, and fewer than 2³¹ triangles with indices in range.
    pub fn new(vertices: Box<[[f64; 3]]>, triangles: Box<[[u32; 3]]>) -> Self {
        let bounds = Aabb { low: DVec3::ZERO, high: DVec3::ZERO };
        let (nodes, leaves) = Default::default();
        let mut tree = Self {
            vertices,
            triangles,
            bounds,
            centre: DVec3::ZERO,
            scale: 1.0,
            magnitudes: [0.0; 2],
            widest: 0.0,
            nodes,
            leaves,
        };
        let kept: Vec<u32> = (0..tree.triangles.len() as u32).filter(|&triangle| tree.has_area(triangle)).collect();
        if !kept.is_empty() {
            tree.bounds = Aabb::around(kept.iter().flat_map(|&triangle| tree.corners(triangle)));
        }
        tree.centre = (tree.bounds.low + tree.bounds.high) / 2.0;
        let Aabb { low, high } = tree.bounds;
        tree.magnitudes = [low.max(-high).max_element(), high.max(-low).max_element()];
        tree.widest = kept.iter().map(|&triangle| Rounding::of(tree.corners(triangle), 0.0).extent).fold(0.0, f64::max);
        tree.scale =
            1.0 / (tree.bounds.high - tree.centre).max(tree.centre - tree.bounds.low).max_element().max(1e-100);

        let item = |triangle| {
            let corners @ [a, b, c] = tree.narrow_corners(triangle);
            Item { aabb: Aabb32::around(corners), triangle, area: (b - a).cross(c - a).length() / 2.0 }
        };
        let mut items: Vec<Item> = kept.into_iter().map(item).collect();
        let mut builder = Builder { tree: &tree, nodes: Vec::new(), leaves: Vec::new() };
        builder.node(Part::new(&mut items), 1);
        (tree.nodes, tree.leaves) = (builder.nodes.into(), builder.leaves.into());
        tree
    }

    fn has_area(&self, triangle: u32) -> bool {
        let [a, b, c] = self.corners(triangle);
        let size = (b - a).abs().max((c - a).abs()).max_element();
        (b - a).cross(c - a).abs().max_element() > 2.0 * f64::EPSILON * size * (size + a.abs().max_element())
    }

    fn narrow_corners(&self, triangle: u32) -> [Vec3A; 3] {
        self.corners(triangle).map(|corner| ((corner - self.centre) * self.scale).as_vec3().into())
    }
}

/// The triangles that one child will hold.
struct Part<'a> {
    items: &'a mut [Item],
    aabb: Aabb32,
}

impl<'a> Part<'a> {
    fn new(items: &'a mut [Item]) -> Self {
        Self { aabb: items.iter().fold(Aabb32::EMPTY, |aabb, item| aabb.join(item.aabb)), items }
    }

    /// A guess at how likely a segment through the box is to be stopped, for the work that it takes to find out.
    fn chance_to_block(&self) -> f32 {
        let covered = self.items.iter().map(|item| item.area).sum::<f32>() / self.aabb.area().max(1e-30);
        covered.min(1.0) / (self.items.len().div_ceil(WIDTH) as f32).sqrt().sqrt()
    }
}

struct Builder<'a> {
    tree: &'a MeshBvh,
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
}

impl Builder<'_> {
    fn node(&mut self, whole: Part, depth: usize) -> u32 {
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
        // The traversal to any crossing takes the last child first. Bits sort as the numbers do, for none is negative.
        parts.sort_by_cached_key(|part| part.chance_to_block().to_bits());

        let index = self.nodes.len();
        let inside_out = [[f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]];
        self.nodes.push(Node { sides: [inside_out; 3], children: [0; WIDTH] });
        for (lane, part) in parts.into_iter().enumerate() {
            for (axis, [low, high]) in self.nodes[index].sides.iter_mut().enumerate() {
                (low[lane], high[lane]) = (part.aabb.low[axis], part.aabb.high[axis]);
            }
            let child = if part.items.len() > WIDTH { self.node(part, depth + 1) } else { self.leaf(part.items) };
            self.nodes[index].children[lane] = child;
        }
        index as u32
    }

    fn leaf(&mut self, items: &[Item]) -> u32 {
        let triangles: [u32; WIDTH] = std::array::from_fn(|lane| items.get(lane).unwrap_or(&items[0]).triangle);
        let mut corners = [[[0.0; WIDTH]; 3]; 3];
        for (lane, &triangle) in triangles.iter().enumerate() {
            for (corner, at) in self.tree.narrow_corners(triangle).iter().enumerate() {
                (corners[0][corner][lane], corners[1][corner][lane], corners[2][corner][lane]) = (at.x, at.y, at.z);
            }
        }
        self.leaves.push(Leaf { corners, triangles });
        (self.leaves.len() - 1) as u32 | LEAF
    }
}
