//! The traversal for nearest neighbours: depth first, the nearest box first.

use fearless_simd::{Simd, f32x8, prelude::*, u32x8};
use glam::DVec3;

use super::nodes::{ImplicitBvh, MOST_LEVELS};
use crate::bvh::lanes::{Floats, Lanes, Row, Stretch, load_rows, minus, vectors};
use crate::bvh::local_space::{LocalSpace, MAX_LOCAL, SLACK, TINY};
use crate::bvh::query::{CullPlanes, Limits};
use crate::platform;

/// A ball that shrinks as neighbours are found, in an index's own coordinates.
///
/// Its **squares** are the squared `f32` distances from its centre, which may be wrong by the rounding that its limit
/// allows for.
pub(crate) struct Ball {
    centre: [f32; 3],
    pad: f32,
    to_local: f64,
    stretch: Option<Stretch>,
    cull_planes: Option<CullPlanes>,
    layers: u32,
    /// No square over this can matter.
    pub(crate) limit: f32,
}

impl Ball {
    /// `limits` have their range from `centre`, and `layers` is matched against the index's tags.
    #[inline(always)]
    pub(crate) fn new(centre: DVec3, limits: &Limits<'_>, space: &LocalSpace, layers: u32) -> Self {
        let local = space.local_point(centre);
        let pad = (local.abs().element_sum() * f64::from(SLACK / 4.0) + space.rounding(centre)) as f32 + TINY;
        // From further away than `f32` can say, every point is as near as any other.
        let fits = local.abs().max_element() <= MAX_LOCAL;
        Self {
            centre: if fits { local.as_vec3().into() } else { [0.0; 3] },
            pad: if fits { pad } else { f32::INFINITY },
            to_local: space.unit.recip(),
            stretch: space.stretch.as_ref().map(Stretch::new),
            cull_planes: CullPlanes::new(limits, centre, space),
            layers,
            limit: f32::MAX,
        }
    }

    /// Rules out what is further than `radius` in the world.
    #[inline(always)]
    pub(crate) fn shrink_to(&mut self, radius: f64) {
        let radius = (radius * self.to_local) as f32 * (1.0 + SLACK) + self.pad;
        self.limit = self.limit.min(radius * radius);
    }

    /// Rules out what is surely further than a point with this square.
    #[inline(always)]
    pub(crate) fn shrink_to_square(&mut self, square: f32) {
        let radius = square.sqrt() * (1.0 + SLACK) + 2.0 * self.pad;
        self.limit = self.limit.min(radius * radius);
    }

    /// Whether a point's square is its distance to within rounding, and not just a bound on it.
    #[inline(always)]
    pub(crate) fn is_tight(&self) -> bool {
        self.stretch.is_none()
    }

    /// The squares of the lanes' nearest parts. Those that the planes rule out are infinite.
    #[inline(always)]
    fn squares<S: Simd, V: Floats<S>>(&self, simd: S, mut lanes: Lanes<V>) -> V {
        if let Some(stretch) = &self.stretch {
            lanes = stretch.apply(simd, &lanes);
        }
        let [mut x, mut y, mut z] = minus(lanes.centre, self.centre);
        if let Some([i, j, k]) = lanes.half {
            (x, y, z) = ((x.abs() - i).max(0.0), (y.abs() - j).max(0.0), (z.abs() - k).max(0.0));
        }
        let squares = x.mul_add(x, y.mul_add(y, z * z));
        match &self.cull_planes {
            Some(planes) => planes.keeps(simd, &lanes, 1.0).select(squares, V::splat(simd, f32::INFINITY)),
            None => squares,
        }
    }

    /// Fills in the squares of a leaf of bare points, and gives the least.
    #[inline(always)]
    pub(crate) fn measure<S: Simd>(&self, simd: S, rows: [&Row; 3], squares: &mut Row) -> f32 {
        self.measure_boxes(simd, rows, None, squares)
    }

    #[inline(always)]
    pub(crate) fn measure_boxes<S: Simd>(
        &self,
        simd: S,
        rows: [&Row; 3],
        halves: Option<&[Row; 3]>,
        squares: &mut Row,
    ) -> f32 {
        let mut least = S::f32s::splat(simd, f32::INFINITY);
        for at in vectors::<S>() {
            let mut lanes = Lanes::<S::f32s> { centre: load_rows(simd, rows, at), half: None, tags: None };
            if let Some(halves) = halves {
                lanes.half = Some(load_rows(simd, halves.each_ref(), at));
            }
            let found = self.squares(simd, lanes);
            // Only a damaged saved index gives NaN.
            let found = found.simd_ge(0.0).select(found, S::f32s::splat(simd, f32::INFINITY));
            found.store_slice(&mut squares[at..at + S::f32s::LEN]);
            least = least.min(found);
        }
        least.reduce_min()
    }

    /// The lanes whose squares can matter.
    #[inline(always)]
    pub(crate) fn holds<S: Simd>(&self, simd: S, squares: &Row) -> u32 {
        let mut lanes = 0;
        for at in vectors::<S>() {
            lanes |= S::f32s::from_slice(simd, &squares[at..at + S::f32s::LEN]).simd_le(self.limit).to_bitmask() << at;
        }
        lanes as u32
    }
}

/// Yields the leaves that reach into a ball, which may shrink between them.
pub(crate) struct NearestFirst<'a> {
    tree: &'a ImplicitBvh,
    /// By level, for the open node's boxes: each one's square with its lane in the lowest bits, or else [`DONE`].
    keys: [[u32; 8]; MOST_LEVELS],
    level: usize,
    /// The open node's index in its level.
    node: usize,
    /// Nodes opened so far.
    pub(crate) nodes: u32,
}

const DONE: u32 = u32::MAX;

impl<'a> NearestFirst<'a> {
    #[inline(always)]
    pub(crate) fn new<S: Simd>(simd: S, tree: &'a ImplicitBvh, ball: &Ball) -> Self {
        let mut traversal = Self { tree, keys: [[DONE; 8]; _], level: tree.top(), node: 0, nodes: 0 };
        traversal.open(simd, ball);
        traversal
    }

    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, ball: &Ball) {
        let (tree, node) = (self.tree, self.tree.starts[self.level] as usize + self.node);
        let ([x, y, z], [i, j, k]) = (&tree.node(node).centre, &tree.node(node).half);
        let half = [f32x8::load_array_ref(simd, i), f32x8::load_array_ref(simd, j), f32x8::load_array_ref(simd, k)];
        let centre = [f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)];
        let mut filled = half[0].simd_ge(0.0);
        if ball.layers != u32::MAX
            && let Some(tags) = tree.tags.get(node)
        {
            filled &= (u32x8::load_array_ref(simd, &tags.layers) & ball.layers).simd_ne(0);
        }
        // Squares sort as their bits do, and dropping the lowest only lowers them.
        let squares = ball.squares(simd, Lanes { centre, half: Some(half), tags: None }).to_bits();
        let keys = (squares & !7) | u32x8::load_array_ref(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
        self.keys[self.level] = filled.select(keys, u32x8::splat(simd, DONE)).into();
        self.nodes += 1;
    }

    /// The next leaf. `rows` are the leaves' coordinates, to fetch ahead of need.
    #[inline(always)]
    pub(crate) fn next<S: Simd>(&mut self, simd: S, ball: &Ball, rows: &[&[Row]; 3]) -> Option<usize> {
        let limit = ball.limit.to_bits() | 7;
        loop {
            let keys = &mut self.keys[self.level];
            let all = u32x8::load_array_ref(simd, keys);
            let least = all.reduce_min();
            if least > limit {
                if self.level == self.tree.top() {
                    return None;
                }
                (self.level, self.node) = (self.level + 1, self.node / 8);
                continue;
            }
            let rest = all.simd_eq(least).select(u32x8::splat(simd, DONE), all);
            *keys = rest.into();
            let child = self.node * 8 + least as usize % 8;
            if self.level == 0 {
                // The leaf after this one is often needed too.
                let after = rest.reduce_min();
                if after <= limit {
                    let leaf = self.node * 8 + after as usize % 8;
                    rows.iter().filter_map(|rows| rows.get(leaf)).for_each(platform::prefetch);
                }
                return Some(child);
            }
            (self.level, self.node) = (self.level - 1, child);
            self.open(simd, ball);
        }
    }
}
