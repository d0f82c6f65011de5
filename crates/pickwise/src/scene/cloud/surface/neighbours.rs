//! A point's nearest neighbours, and the plane that fits them.

use glam::{DMat3, DVec3};

use crate::bvh::{Ball, LEAF, Limits, Work};
use crate::geometry::length;
use crate::scene::cloud::{CloudInstance, Offer};

/// How many neighbours make a disc.
pub(super) const NEIGHBOURS: usize = 12;

#[derive(Clone, Copy, Default)]
pub(super) struct Neighbour {
    /// From the point, in the world.
    pub offset: DVec3,
    pub distance: f64,
    pub place: usize,
}

/// The distinct places, other than its own, among the nearest points to a place. The nearest is first.
pub(super) struct Neighbours {
    list: [Neighbour; LEAF],
    len: usize,
}

impl std::ops::Deref for Neighbours {
    type Target = [Neighbour];

    fn deref(&self) -> &[Neighbour] {
        &self.list[..self.len]
    }
}

impl CloudInstance {
    /// From the nearest `count` points, up to a leaf's worth. So none is further than the width of the point's own leaf.
    pub(super) fn neighbours(&self, at: DVec3, count: usize, work: &mut Work) -> Neighbours {
        let (points, mut list, mut len) = (self.points(), [Neighbour::default(); LEAF], 0);
        // Ties go by position, so that copies of a point are together and the order of the tree counts for nothing.
        let is_before = |a: &Neighbour, b: &Neighbour| {
            a.distance < b.distance || (a.distance == b.distance && a.offset.to_array() < b.offset.to_array())
        };
        let mut ball = Ball::new(at, &Limits::NONE, &self.space, u32::MAX);
        *work += points.nearest(&mut ball, count, true, &mut |place, ball| {
            let offset = self.space.world(points.local(place)) - at;
            let new = Neighbour { offset, distance: length(offset), place };
            if len == count && !is_before(&new, &list[count - 1]) {
                return Offer::Out;
            }
            len = count.min(len + 1);
            let mut slot = len - 1;
            while slot > 0 && is_before(&new, &list[slot - 1]) {
                (list[slot], slot) = (list[slot - 1], slot - 1);
            }
            list[slot] = new;
            if len == count {
                ball.shrink_to(list[count - 1].distance);
            }
            Offer::Kept
        });
        let (mut distinct, mut last) = (0, DVec3::ZERO);
        for next in 0..len {
            if list[next].offset != last {
                (list[distinct], last, distinct) = (list[next], list[next].offset, distinct + 1);
            }
        }
        Neighbours { list, len: distinct }
    }

    /// At least `count`, if a leaf's worth of points holds them. A cloud without copies needs only the quick search.
    pub(super) fn distinct_neighbours(&self, at: DVec3, count: usize, work: &mut Work) -> Neighbours {
        let few = self.neighbours(at, count + 2, work);
        if few.len() >= count { few } else { self.neighbours(at, LEAF, work) }
    }
}

/// The sums from which a plane is fitted.
#[derive(Clone, Copy)]
pub(super) struct Moments {
    pub count: f64,
    sum: DVec3,
    products: DMat3,
}

impl Moments {
    pub const NONE: Self = Self { count: 0.0, sum: DVec3::ZERO, products: DMat3::ZERO };

    /// Of neighbours' offsets, in multiples of `unit`.
    pub fn of(neighbours: &[Neighbour], unit: f64) -> Self {
        neighbours.iter().fold(Self::NONE, |all, neighbour| all.with(neighbour.offset * unit.recip()))
    }

    #[inline]
    pub fn with(self, v: DVec3) -> Self {
        Self { count: self.count + 1.0, sum: self.sum + v, products: self.products + outer(v) }
    }

    pub fn fit(&self) -> Fit {
        let middle = self.sum / self.count;
        let covariance = self.products * self.count.recip() - outer(middle);
        // The eigenvalues of a symmetric 3×3 matrix, in closed form (Smith 1961).
        let mean = (covariance.x_axis.x + covariance.y_axis.y + covariance.z_axis.z) / 3.0;
        let rest = covariance - DMat3::from_diagonal(DVec3::splat(mean));
        let size = (rest.to_cols_array().iter().map(|entry| entry * entry).sum::<f64>() / 6.0).sqrt().max(1e-100);
        let angle = libm::acos(((rest * size.recip()).determinant() / 2.0).clamp(-1.0, 1.0)) / 3.0;
        let (sin, cos) = libm::sincos(angle);
        let (most, least) = (mean + 2.0 * size * cos, mean - size * (cos + 3_f64.sqrt() * sin));
        Fit { middle, covariance, variances: [least.max(0.0), 3.0 * mean - most - least, most] }
    }
}

#[inline]
fn outer(v: DVec3) -> DMat3 {
    DMat3::from_cols(v * v.x, v * v.y, v * v.z)
}

/// How some points are spread.
pub(super) struct Fit {
    pub middle: DVec3,
    covariance: DMat3,
    /// Along the principal axes, least first.
    pub variances: [f64; 3],
}

impl Fit {
    /// The squared thickness over the squared width: 0 for a plane, and about 0.5 for points that fill a volume.
    pub fn roughness(&self) -> f64 {
        self.variances[0] / self.variances[1].max(1e-9)
    }

    pub fn is_line(&self) -> bool {
        self.variances[1] < 0.03 * self.variances[2]
    }

    /// A principal axis: 0 is the plane's normal, and 2 a line's direction.
    pub fn axis(&self, number: usize) -> DVec3 {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } =
            self.covariance - DMat3::from_diagonal(DVec3::splat(self.variances[number]));
        let longer = |a: DVec3, b: DVec3| if b.length_squared() > a.length_squared() { b } else { a };
        longer(longer(x.cross(y), y.cross(z)), z.cross(x)).normalize_or(DVec3::Z)
    }
}
