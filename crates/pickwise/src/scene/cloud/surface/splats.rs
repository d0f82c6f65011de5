//! Rough discs for a whole leaf at once, for a depth buffer.
//!
//! Each point's neighbours are taken from its own leaf, all pairs at a time, which is a hundred times as quick as
//! finding its true neighbours. The rules are those of a disc, as nearly as that allows.

use fearless_simd::{Simd, prelude::*};
use glam::{DVec3, Vec3};

use super::disc::FLAT;
use super::leaf::distinct_lanes;
use crate::bvh::{LEAF, Row, set_bits, vectors};
use crate::platform;
use crate::scene::cloud::CloudInstance;

/// A disc in the world.
#[derive(Clone, Copy)]
pub(crate) struct Splat {
    pub centre: DVec3,
    pub normal: DVec3,
    pub radius: f64,
    /// How far behind it a point has to be, to be hidden.
    pub thickness: f64,
}

/// How many of its leaf's points a splat's radius takes in.
const MATES: usize = 6;

/// The fit at each lane of a leaf, in multiples of the leaf's width.
#[derive(Default)]
struct Fits {
    /// The distance to the sixth nearest.
    radius: Row,
    /// From the point to the middle of those near it.
    middle: [Row; 3],
    normal: [Row; 3],
    /// The variance along the normal, and that over the next least.
    depth: Row,
    roughness: Row,
}

impl CloudInstance {
    /// Hands over the place, the position and the splat of each of a leaf's points that has one.
    pub(crate) fn splats(&self, leaf: usize, mut take: impl FnMut(usize, DVec3, &Splat)) {
        let points = self.points();
        let Some(count) = points.len.checked_sub(leaf * LEAF).map(|left| left.min(LEAF)) else { return };
        if count <= MATES || points.len <= 2 * MATES {
            return;
        }
        let mut places = [DVec3::ZERO; LEAF];
        (0..count).for_each(|lane| places[lane] = self.space.world(points.local(leaf * LEAF + lane)));
        let width = places[..count].iter().fold(0.0, |most: f64, &at| most.max((at - places[0]).abs().max_element()));
        let (mut rows, mut fits, scale) = ([[0.0; LEAF]; 3], Fits::default(), width.recip());
        for lane in 0..count {
            [rows[0][lane], rows[1][lane], rows[2][lane]] = ((places[lane] - places[0]) * scale).as_vec3().into();
        }
        let lanes = fit(&rows, u32::MAX >> (LEAF - count), &mut fits);
        // The geometric mean, which a few strays hardly move.
        let bits = set_bits(lanes).map(|lane| u64::from(fits.radius[lane].to_bits())).sum::<u64>();
        let typical = f32::from_bits((bits / u64::from(lanes.count_ones().max(1))) as u32);
        let is_flat = 2 * set_bits(lanes).filter(|&lane| fits.roughness[lane] < 0.06).count() > count;
        let coarsest = if is_flat { f64::INFINITY } else { self.coarsest() * scale / std::f64::consts::SQRT_2 };
        for lane in set_bits(lanes).filter(|&lane| fits.radius[lane] <= (3.0 * typical).min(coarsest as f32)) {
            let vector = |rows: &[Row; 3]| Vec3::new(rows[0][lane], rows[1][lane], rows[2][lane]);
            let (radius, middle, normal) = (fits.radius[lane], vector(&fits.middle), vector(&fits.normal));
            let flatness = ((FLAT[1] as f32 - fits.roughness[lane]) / (FLAT[1] - FLAT[0]) as f32).clamp(0.0, 1.0);
            let height = normal.dot(middle);
            // At a rim the neighbours are to one side. Leaning towards them keeps the silhouette from fattening.
            let centre = 0.5 * (middle + normal * height);
            if height.abs() <= 0.8 * radius {
                let splat = Splat {
                    centre: places[lane] + centre.as_dvec3() * width,
                    normal: normal.as_dvec3(),
                    radius: f64::from(radius * (0.6 + 0.25 * flatness)) * width,
                    thickness: f64::from(0.5 * radius + 2.0 * fits.depth[lane].max(0.0).sqrt()) * width,
                };
                take(leaf * LEAF + lane, places[lane], &splat);
            }
        }
    }
}

/// Fills in the fits, and gives the lanes that have one: the first at each place, if there are enough places.
fn fit(rows: &[Row; 3], filled: u32, fits: &mut Fits) -> u32 {
    dispatch!(platform::level(), simd => fit_with(simd, rows, filled, fits))
}

/// These numbers decide what shows, so it has no fused multiply-add, which only some platforms round once.
#[inline(always)]
fn fit_with<S: Simd>(simd: S, rows: &[Row; 3], filled: u32, fits: &mut Fits) -> u32 {
    let distinct = distinct_lanes(simd, rows, filled);
    if distinct.count_ones() as usize <= MATES {
        return 0;
    }
    let (zero, one) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0));
    for first in vectors::<S>() {
        let lanes = first..first + S::f32s::LEN;
        let own_x = S::f32s::from_slice(simd, &rows[0][lanes.clone()]);
        let own_y = S::f32s::from_slice(simd, &rows[1][lanes.clone()]);
        let own_z = S::f32s::from_slice(simd, &rows[2][lanes.clone()]);
        // The least squares in order, of which the first is the point's own.
        let mut least = [S::f32s::splat(simd, f32::INFINITY); MATES + 1];
        for mate in set_bits(distinct) {
            let (x, y, z) = (own_x - rows[0][mate], own_y - rows[1][mate], own_z - rows[2][mate]);
            let mut square = x * x + y * y + z * z;
            for slot in &mut least {
                (*slot, square) = (slot.min(square), slot.max(square));
            }
        }
        let (near, [mut count, mut sx, mut sy, mut sz, mut xx, mut yy, mut zz, mut xy, mut xz, mut yz]) =
            (least[MATES] * 2.2, [zero; 10]);
        for mate in set_bits(distinct) {
            let (x, y, z) = (own_x - rows[0][mate], own_y - rows[1][mate], own_z - rows[2][mate]);
            let weight = (x * x + y * y + z * z).simd_le(near).select(one, zero);
            let (x, y, z) = (x * weight, y * weight, z * weight);
            (count, sx, sy, sz) = (count + weight, sx - x, sy - y, sz - z);
            (xx, yy, zz) = (xx + x * x, yy + y * y, zz + z * z);
            (xy, xz, yz) = (xy + x * y, xz + x * z, yz + y * z);
        }
        // The covariance without the point itself, in multiples of `near`.
        let (share, scale) = (one / (count - 1.0), one / near);
        let (x, y, z) = (sx * share, sy * share, sz * share);
        let (xx, yy, zz) = ((xx * share - x * x) * scale, (yy * share - y * y) * scale, (zz * share - z * z) * scale);
        let (xy, xz, yz) = ((xy * share - x * y) * scale, (xz * share - x * z) * scale, (yz * share - y * z) * scale);
        // Its adjugate is nearly the normal times itself. So its heaviest column, through it once more, is the normal.
        let (aa, bb, cc) = (yy * zz - yz * yz, xx * zz - xz * xz, xx * yy - xy * xy);
        let (ab, ac, bc) = (xz * yz - xy * zz, xy * yz - xz * yy, xy * xz - xx * yz);
        let (is_a, is_b) = (aa.simd_ge(bb) & aa.simd_ge(cc), bb.simd_ge(cc));
        let a = is_a.select(aa, is_b.select(ab, ac));
        let b = is_a.select(ab, is_b.select(bb, bc));
        let c = is_a.select(ac, is_b.select(bc, cc));
        let (a, b, c) = (aa * a + ab * b + ac * c, ab * a + bb * b + bc * c, ac * a + bc * b + cc * c);
        let (unit, trace) = (one / (a * a + b * b + c * c).sqrt(), aa + bb + cc);
        let depth = (xx * aa + xy * ab + xz * ac) / trace;
        let Fits { radius, middle: [mx, my, mz], normal: [nx, ny, nz], depth: depths, roughness } = fits;
        let rows = [radius, mx, my, mz, nx, ny, nz, depths, roughness];
        let values = [
            least[MATES].sqrt(),
            x,
            y,
            z,
            a * unit,
            b * unit,
            c * unit,
            depth * near,
            depth * (xx + yy + zz) / trace * 0.7,
        ];
        for (row, value) in rows.into_iter().zip(values) {
            value.store_slice(&mut row[lanes.clone()]);
        }
    }
    distinct
}
