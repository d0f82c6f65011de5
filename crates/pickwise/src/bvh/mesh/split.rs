//! Dividing triangles in two by the surface area heuristic, with bins (Wald 2007).

use glam::Vec3A;

use super::WIDTH;

const BINS: usize = 32;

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
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub aabb: Aabb32,
    pub triangle: u32,
    /// The triangle's own area.
    pub area: f32,
}

/// A leaf costs the same however many of its lanes are used.
#[inline(always)]
fn cost((aabb, count): (Aabb32, usize)) -> f32 {
    aabb.area() * count.div_ceil(WIDTH) as f32
}

/// Moves the cheaper first part to the front and gives its length, which leaves neither part empty.
pub(super) fn by_area(items: &mut [Item]) -> usize {
    let centres = Aabb32::around(items.iter().map(|item| item.aabb.twice_centre()));
    let used = BINS.min(4 + items.len() / 2);
    let scale = (used as f32 - 0.01) / (centres.high - centres.low).max(Vec3A::splat(1e-30));
    let bins_of = |item: &Item| ((item.aabb.twice_centre() - centres.low) * scale).to_array();

    let mut bins = [[(Aabb32::EMPTY, 0_usize); BINS]; 3];
    for item in &*items {
        for (bins, bin) in bins.iter_mut().zip(&bins_of(item)) {
            let (aabb, count) = &mut bins[*bin as usize];
            (*aabb, *count) = (aabb.join(item.aabb), *count + 1);
        }
    }

    let add = |a: (Aabb32, usize), b: (Aabb32, usize)| (a.0.join(b.0), a.1 + b.1);
    let mut best = None;
    for (axis, bins) in bins.iter().enumerate() {
        let (mut costs_from, mut rest) = ([0.0; BINS], (Aabb32::EMPTY, 0));
        for bin in (1..used).rev() {
            rest = add(rest, bins[bin]);
            costs_from[bin] = cost(rest);
        }
        let mut front = (Aabb32::EMPTY, 0);
        for bin in 1..used {
            front = add(front, bins[bin - 1]);
            let total = cost(front) + costs_from[bin];
            if (1..items.len()).contains(&front.1) && best.is_none_or(|(least, _, _)| total < least) {
                best = Some((total, axis, bin));
            }
        }
    }

    let Some((_, axis, bin)) = best else { return items.len() / 2 };
    let mut front = 0;
    for index in 0..items.len() {
        let belongs = (bins_of(&items[index])[axis] as usize) < bin;
        (items[front], items[index]) = (items[index], items[front]);
        front += usize::from(belongs);
    }
    front
}

/// Moves the lower half along the longest axis to the front, and gives its length.
pub(super) fn in_half(items: &mut [Item]) -> usize {
    let centres = Aabb32::around(items.iter().map(|item| item.aabb.twice_centre()));
    let (axis, half) = ((centres.high - centres.low).max_position(), items.len() / 2);
    items.select_nth_unstable_by(half, |a, b| a.aabb.twice_centre()[axis].total_cmp(&b.aabb.twice_centre()[axis]));
    half
}
