//! Dividing triangles in two by the surface area heuristic, with bins (Wald 2007).

use glam::{BVec4A, Vec3A, Vec4};

use super::WIDTH;

const BINS: usize = 32;
/// Of many more triangles than this, only about so many are put into bins.
const SAMPLE: usize = 4096;
const XYZ: BVec4A = BVec4A::new(true, true, true, false);

/// A box in the space of the tree.
#[derive(Clone, Copy)]
pub(super) struct Aabb32 {
    pub low: Vec3A,
    pub high: Vec3A,
}

impl Aabb32 {
    pub const EMPTY: Self = Self { low: Vec3A::INFINITY, high: Vec3A::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = Vec3A>) -> Self {
        points.into_iter().fold(Self::EMPTY, |aabb, point| aabb.join(Self { low: point, high: point }))
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Half the surface, which is in proportion to the share of random lines that touch the box.
    #[inline]
    pub fn area(self) -> f32 {
        let size = (self.high - self.low).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    #[inline]
    fn twice_centre(self) -> Vec3A {
        self.low + self.high
    }
}

/// A triangle on its way into the tree.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Item {
    low: [f32; 3],
    pub triangle: u32,
    high: [f32; 3],
    /// The triangle's own area.
    pub area: f32,
}

impl Item {
    #[inline]
    pub fn new(triangle: u32, corners @ [a, b, c]: [Vec3A; 3]) -> Self {
        let Aabb32 { low, high } = Aabb32::around(corners);
        Self { low: low.into(), triangle, high: high.into(), area: (b - a).cross(c - a).length() / 2.0 }
    }

    #[inline(always)]
    pub fn aabb(&self) -> Aabb32 {
        let [low, high]: [[f32; 4]; 2] = bytemuck::cast(*self);
        // The fourth lanes are cleared, since an index would be a slow subnormal number.
        let vector = |lanes: [f32; 4]| Vec3A::from_vec4(Vec4::select(XYZ, lanes.into(), Vec4::ZERO));
        Aabb32 { low: vector(low), high: vector(high) }
    }
}

/// Moves the cheaper first part to the front and gives its length, which leaves neither part empty.
pub(super) fn by_area(items: &mut [Item]) -> usize {
    // Small parts are the most numerous, and pay for every bin that they clear and sweep.
    let plane = if items.len() <= 4 * WIDTH { cheapest_plane::<8>(items) } else { cheapest_plane::<BINS>(items) };
    let Some((axis, place)) = plane else { return in_half(items) };
    let mut front = 0;
    for index in 0..items.len() {
        let belongs = items[index].low[axis] + items[index].high[axis] < place;
        items.swap(front, index);
        front += usize::from(belongs);
    }
    if (1..items.len()).contains(&front) { front } else { in_half(items) }
}

/// The axis and twice the place of the cheapest plane between `N` bins, unless all are in one.
fn cheapest_plane<const N: usize>(items: &[Item]) -> Option<(usize, f32)> {
    // An odd step does not fall in with pairs or rows of triangles.
    let step = if items.len() < 16 * SAMPLE { 1 } else { (items.len() / SAMPLE) | 1 };
    let sample = || items.iter().step_by(step).map(Item::aabb);
    let centres = Aabb32::around(sample().map(Aabb32::twice_centre));
    let scale = (N as f32 - 0.01) / (centres.high - centres.low).max(Vec3A::splat(1e-30));

    let (mut boxes, mut counts) = ([[Aabb32::EMPTY; N]; 3], [[0_u32; N]; 3]);
    for aabb in sample() {
        // Adding 1.5 · 2²³ rounds a small number into the lowest bits, which is quicker than a cast.
        let bins = (aabb.twice_centre() - centres.low) * scale - 0.499 + 12_582_912.0;
        for (axis, bin) in bins.to_array().into_iter().enumerate() {
            let bin = bin.to_bits() as usize % N;
            (boxes[axis][bin], counts[axis][bin]) = (boxes[axis][bin].join(aabb), counts[axis][bin] + step as u32);
        }
    }

    // A leaf costs the same however many of its lanes are used.
    let cost = |(aabb, count): (Aabb32, u32)| aabb.area() * count.div_ceil(WIDTH as u32) as f32;
    let mut best = (f32::INFINITY, 0, 0);
    for (axis, (boxes, counts)) in boxes.iter().zip(&counts).enumerate() {
        let add = |(aabb, count): (Aabb32, u32), bin: usize| (aabb.join(boxes[bin]), count + counts[bin]);
        let (mut costs_from, mut rest, mut front) = ([f32::INFINITY; N], (Aabb32::EMPTY, 0), (Aabb32::EMPTY, 0));
        for bin in (1..N).rev() {
            rest = add(rest, bin);
            costs_from[bin] = if rest.1 > 0 { cost(rest) } else { f32::INFINITY };
        }
        for (bin, cost_from) in costs_from.into_iter().enumerate().skip(1) {
            front = add(front, bin - 1);
            let total = cost(front) + cost_from;
            best = if total < best.0 { (total, axis, bin) } else { best };
        }
    }
    let (total, axis, bin) = best;
    total.is_finite().then(|| (axis, centres.low[axis] + bin as f32 / scale[axis]))
}

/// Moves the lower half along the longest axis to the front, and gives its length.
pub(super) fn in_half(items: &mut [Item]) -> usize {
    let centres = Aabb32::around(items.iter().map(|item| item.aabb().twice_centre()));
    let (axis, half) = ((centres.high - centres.low).max_position(), items.len() / 2);
    items.select_nth_unstable_by(half, |a, b| a.aabb().twice_centre()[axis].total_cmp(&b.aabb().twice_centre()[axis]));
    half
}
