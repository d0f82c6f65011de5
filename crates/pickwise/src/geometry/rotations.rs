//! The rotations of many linear maps at once, on vector instructions.

use glam::{DMat3, DVec3};

/// What a few products of transforms in `f32` leave of a right angle, or of two equal lengths.
pub(super) const ROUNDING: f64 = 3e-5;

/// How many maps are worked on together.
pub(crate) const ROTATIONS: usize = 64;

/// Takes in maps whose scale has been undone, and gives the quaternion of each that does no more than rotate.
pub(crate) struct Rotations {
    maps: [[f64; ROTATIONS]; 9],
    /// x, y, z and w, and then how far the map is from a rotation.
    answers: [[f64; ROTATIONS]; 5],
}

impl Rotations {
    pub(crate) const NEW: Self = Self { maps: [[0.0; ROTATIONS]; 9], answers: [[0.0; ROTATIONS]; 5] };

    /// Fills a lane with a map whose axes are multiplied by `unscale`.
    #[inline(always)]
    pub(crate) fn put(&mut self, lane: usize, matrix: &DMat3, unscale: DVec3) {
        for (part, (row, value)) in self.maps.iter_mut().zip(matrix.to_cols_array()).enumerate() {
            row[lane] = value * unscale[part / 3];
        }
    }

    /// Works out the first `count` lanes. The caller's dispatch sets how many go at a time.
    #[inline(always)]
    pub(crate) fn solve(&mut self, count: usize) {
        for lane in 0..count.next_multiple_of(8).min(ROTATIONS) {
            let part = |part: usize| self.maps[part][lane];
            let axis = |first: usize| DVec3::new(part(first), part(first + 1), part(first + 2));
            let ([x, y, z, w], fault) = rotation_of(axis(0), axis(3), axis(6));
            let [xs, ys, zs, ws, faults] = &mut self.answers;
            (xs[lane], ys[lane], zs[lane], ws[lane], faults[lane]) = (x, y, z, w, fault);
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Option<[f64; 4]> {
        let [x, y, z, w, fault] = &self.answers;
        (fault[lane] <= ROUNDING).then_some([x[lane], y[lane], z[lane], w[lane]])
    }
}

/// The unit quaternion of three axes, and how far they are from being of length one, at right angles and right-handed.
#[inline(always)]
pub(super) fn rotation_of(x: DVec3, y: DVec3, z: DVec3) -> ([f64; 4], f64) {
    let fault = (x.dot(x) - 1.0).abs() + (y.dot(y) - 1.0).abs() + x.dot(y).abs() + (x.cross(y) - z).abs().element_sum();

    // Shepperd's method: each row is the quaternion times one of its own parts, and a large part is the safest.
    let rows = [
        [1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
        [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
        [x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
        [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z],
    ];
    let either = std::hint::select_unpredictable::<f64>;
    let part = |part: usize| {
        let [a, b, c, d] = [rows[0][part], rows[1][part], rows[2][part], rows[3][part]];
        either(z.z < 0.0, either(x.x > y.y, a, b), either(x.x < -y.y, c, d))
    };
    let [a, b, c, d] = [part(0), part(1), part(2), part(3)];
    let inverse = (a * a + b * b + c * c + d * d).sqrt().recip();
    ([a * inverse, b * inverse, c * inverse, d * inverse], fault)
}
