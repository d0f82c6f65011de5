//! The shapes that a target can have, and a shape at a place.

use glam::{DMat3, DQuat, DVec2, DVec3};

use super::vector::{across, nearest_on_axis};
use super::{Camera, Ray, length};
use crate::{Result, check};

/// The shape of a target, around its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A bare point, which no ray touches.
    #[default]
    Point,
    /// A ball.
    Sphere {
        /// In world units, 0 or more.
        radius: f64,
    },
    /// A box, which may be rotated or flat.
    Box {
        /// Half of the length of each side, 0 or more.
        half_extents: [f64; 3],
        /// A quaternion: x, y, z, w.
        rotation: [f64; 4],
    },
    /// All that is within a radius of a segment.
    Capsule {
        /// In world units, 0 or more.
        radius: f64,
        /// From the centre to one end of the segment.
        half_axis: [f64; 3],
    },
}

impl Shape {
    /// The radius of the smallest ball around the centre that holds the shape.
    #[inline]
    pub fn size(&self) -> f64 {
        match *self {
            Self::Point => 0.0,
            Self::Sphere { radius } => radius,
            Self::Box { half_extents, .. } => length(half_extents.into()),
            Self::Capsule { radius, half_axis } => radius + length(half_axis.into()),
        }
    }

    /// The same shape with a unit quaternion, or an error that names the bad field.
    pub(crate) fn checked(&self) -> Result<Self> {
        Ok(match *self {
            Self::Point => Self::Point,
            Self::Sphere { radius } => Self::Sphere { radius: check::non_negative("radius", radius)? },
            Self::Box { half_extents, rotation } => {
                for half in half_extents {
                    check::non_negative("half_extents", half)?;
                }
                Self::Box { half_extents, rotation: check::rotation("rotation", rotation)?.to_array() }
            }
            Self::Capsule { radius, half_axis } => Self::Capsule {
                radius: check::non_negative("radius", radius)?,
                half_axis: check::vector("half_axis", half_axis)?.into(),
            },
        })
    }
}

/// A checked shape at a place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Solid {
    pub at: DVec3,
    pub shape: Shape,
}

impl Solid {
    #[inline]
    pub fn size(&self) -> f64 {
        self.shape.size()
    }

    /// The radius and half of the axis of a sphere or a capsule.
    #[inline]
    pub fn round(&self) -> Option<(f64, DVec3)> {
        match self.shape {
            Shape::Sphere { radius } => Some((radius, DVec3::ZERO)),
            Shape::Capsule { radius, half_axis } => Some((radius, half_axis.into())),
            _ => None,
        }
    }

    /// As [`Self::for_ray`] for a rule in pixels, which takes the point of the axis that is drawn nearest the pointer.
    #[inline(always)]
    pub fn for_pixel(&self, camera: &Camera, pixel: DVec2) -> Self {
        match self.shape {
            Shape::Capsule { radius, half_axis } => {
                let along = camera.nearest_on_screen(self.at, half_axis.into(), pixel);
                Self { at: self.at + DVec3::from(half_axis) * along, shape: Shape::Sphere { radius } }
            }
            _ => *self,
        }
    }

    /// The area of its surface, and the diagonal of its own box.
    pub fn area_and_span(&self) -> [f64; 2] {
        if let Shape::Box { half_extents: [x, y, z], .. } = self.shape {
            return [8.0 * (x * y + y * z + z * x), 2.0 * self.size()];
        }
        let (radius, size) = (self.round().unwrap_or_default().0, self.size());
        [4.0 * std::f64::consts::PI * radius * size, 2.0 * length(DVec3::new(radius, radius, size))]
    }

    /// The distance from a point to the nearest part of the shape.
    #[inline]
    pub fn distance_from(&self, point: DVec3) -> f64 {
        // Working from the point keeps the digits far from the origin.
        length(Self { at: self.at - point, ..*self }.nearest_point(DVec3::ZERO))
    }

    /// The offset from the centre to the part of the shape that is furthest along `dir`.
    #[inline]
    pub fn support(&self, dir: DVec3) -> DVec3 {
        if let Shape::Box { half_extents, rotation } = self.shape {
            let axes = box_axes(rotation);
            return axes * DVec3::from(half_extents).copysign(axes.transpose() * dir);
        }
        let (radius, half_axis) = self.round().unwrap_or_default();
        dir.normalize_or_zero() * radius + half_axis * 1.0_f64.copysign(half_axis.dot(dir))
    }

    /// What a pick along `ray` scores: a capsule becomes the sphere at the point of its axis nearest the ray.
    ///
    /// Of equally near points, the one nearest the ray's start is taken. Other shapes stay as they are.
    #[inline(always)]
    pub fn for_ray(&self, ray: &Ray) -> Self {
        match self.shape {
            Shape::Capsule { radius, half_axis } => self.nearest_sphere(ray, radius, half_axis),
            _ => *self,
        }
    }

    fn nearest_sphere(&self, ray: &Ray, radius: f64, half_axis: [f64; 3]) -> Self {
        /// Below this sine, the angle between the axis and the ray is rounding noise.
        const PARALLEL: f64 = 1e-14;

        let (offset, half_axis) = (self.at - ray.start, DVec3::from(half_axis));
        let sideways = across(half_axis, ray.dir);
        let nearest_line = nearest_on_axis(sideways, -across(offset, ray.dir));
        // The distance is convex, so if the whole line is nearest behind the start, the ray is nearest at its start.
        let ahead = (offset + half_axis * nearest_line).dot(ray.dir) >= 0.0;
        let along = if ahead && length(sideways) > PARALLEL * length(half_axis) {
            nearest_line
        } else {
            nearest_on_axis(half_axis, -offset)
        };
        Self { at: self.at + half_axis * along, shape: Shape::Sphere { radius } }
    }

    /// The point of the shape nearest to `point`, which is `point` itself when that is inside.
    pub fn nearest_point(&self, point: DVec3) -> DVec3 {
        let offset = point - self.at;
        let on_ball = |centre: DVec3, radius: f64| {
            let distance = length(offset - centre);
            if distance <= radius { point } else { self.at + (centre + (offset - centre) * (radius / distance)) }
        };
        match self.shape {
            Shape::Point => self.at,
            Shape::Sphere { radius } => on_ball(DVec3::ZERO, radius),
            Shape::Capsule { radius, half_axis } => {
                let half_axis = DVec3::from(half_axis);
                on_ball(half_axis * nearest_on_axis(half_axis, offset), radius)
            }
            Shape::Box { half_extents, rotation } => {
                let (axes, half) = (box_axes(rotation), DVec3::from(half_extents));
                let local = axes.transpose() * offset;
                let inside = local.clamp(-half, half);
                if inside == local { point } else { self.at + axes * inside }
            }
        }
    }

    /// A box's corners as offsets from `origin`, under a linear map. Other shapes have none.
    #[inline]
    pub fn corners(&self, origin: DVec3, map: impl Fn(DVec3) -> DVec3) -> Option<[DVec3; 8]> {
        let Shape::Box { half_extents: [x, y, z], rotation } = self.shape else { return None };
        let (axes, centre) = (box_axes(rotation), map(self.at - origin));
        let (x, y, z) = (map(axes.x_axis * x), map(axes.y_axis * y), map(axes.z_axis * z));
        let (a, b, c, d) = (centre - x - y, centre + x - y, centre - x + y, centre + x + y);
        Some([a - z, b - z, c - z, d - z, a + z, b + z, c + z, d + z])
    }

    /// How far the shape extends from its centre along `dir`, times the length of `dir`.
    #[inline]
    pub fn reach(&self, dir: DVec3) -> f64 {
        match self.shape {
            Shape::Point => 0.0,
            Shape::Sphere { radius } => radius * length(dir),
            Shape::Capsule { radius, half_axis } => radius * length(dir) + dir.dot(half_axis.into()).abs(),
            Shape::Box { half_extents, rotation } => {
                (box_axes(rotation).transpose() * dir).abs().dot(half_extents.into())
            }
        }
    }
}

/// A box's own axes in the world, as columns.
#[inline]
pub(super) fn box_axes(rotation: [f64; 4]) -> DMat3 {
    DMat3::from_quat(DQuat::from_array(rotation))
}

/// The twelve edges of a box in its own space: the middle of each, the axis that it runs along and half its length.
pub(super) fn box_edges(half: DVec3) -> impl Iterator<Item = (DVec3, DVec3, f64)> {
    (0..3).flat_map(move |axis| {
        let side = |turn: usize| DVec3::AXES[(axis + turn) % 3] * half;
        let (u, v) = (side(1), side(2));
        [u + v, u - v, v - u, -u - v].map(|middle| (middle, DVec3::AXES[axis], half[axis]))
    })
}
