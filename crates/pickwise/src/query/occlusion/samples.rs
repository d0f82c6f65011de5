//! The points of a shape on which "hidden" is judged. The page of `sight` lists them for users.

use std::ops::Deref;

use glam::{DQuat, DVec3};

use crate::Shape;
use crate::geometry::Solid;

pub(crate) const MOST_SAMPLES: usize = 15;

/// How far towards the surface the samples lie. Any further, and feet would show through the floor they stand on.
const INSET: f64 = 15.0 / 16.0;

/// Towards the faces and the corners of a cube. Those most likely to show over or beside cover come first.
const DIRECTIONS: [[f64; 3]; MOST_SAMPLES - 1] = [
    [0.0, 1.0, 0.0],
    [1.0, 0.0, 0.0],
    [-1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0],
    [0.0, 0.0, -1.0],
    [0.0, -1.0, 0.0],
    [1.0, 1.0, 1.0],
    [-1.0, 1.0, -1.0],
    [1.0, 1.0, -1.0],
    [-1.0, 1.0, 1.0],
    [1.0, -1.0, 1.0],
    [-1.0, -1.0, -1.0],
    [1.0, -1.0, -1.0],
    [-1.0, -1.0, 1.0],
];

/// The centre first, and no point twice.
pub(crate) struct Samples {
    points: [DVec3; MOST_SAMPLES],
    len: usize,
}

impl Samples {
    pub fn of(solid: &Solid) -> Self {
        let mut samples = Self { points: [solid.at; MOST_SAMPLES], len: 1 };
        let mut add = |offset: DVec3| {
            let point = solid.at + offset;
            if !samples.contains(&point) {
                samples.points[samples.len] = point;
                samples.len += 1;
            }
        };
        let directions = DIRECTIONS.map(DVec3::from);
        match solid.shape {
            Shape::Point => {}
            Shape::Box { half_extents, rotation } => {
                let (half, rotation) = (DVec3::from(half_extents) * INSET, DQuat::from_array(rotation));
                directions.into_iter().for_each(|direction| add(rotation * (direction * half)));
            }
            Shape::Capsule { radius, half_axis } if DVec3::from(half_axis).length_squared() > 1e-200 => {
                let (half_axis, radius) = (DVec3::from(half_axis), radius * INSET);
                let axis = half_axis.normalize();
                let (u, v) = axis.any_orthonormal_pair();
                // Without a radius the tips are all there is to draw in.
                let half_axis = if radius > 0.0 { half_axis } else { half_axis * INSET };
                add(half_axis + axis * radius);
                add(-half_axis - axis * radius);
                for side in [u, -u, v, -v] {
                    add(half_axis + side * radius);
                }
                for side in [u + v, -u - v, u - v, v - u] {
                    add(side * (radius * std::f64::consts::FRAC_1_SQRT_2));
                }
                for side in [u, -u, v, -v] {
                    add(side * radius - half_axis);
                }
            }
            Shape::Sphere { radius } | Shape::Capsule { radius, .. } => {
                directions.into_iter().for_each(|direction| add(direction.normalize() * (radius * INSET)));
            }
        }
        samples
    }
}

impl Deref for Samples {
    type Target = [DVec3];

    fn deref(&self) -> &[DVec3] {
        &self.points[..self.len]
    }
}
