//! The points of a shape on which "hidden" is judged. `docs/sight.md` describes them for users.
//!
//! The shape's top, bottom, left and right, as the eye sees it, span a quadrilateral that lies inside the shape. One
//! point goes on each of some evenly spaced rows of it, and one on each of as many columns.
//!
//! Why a slit cannot fall between them: a convex outline has at least half the area of its height times its widest row,
//! so a level strip that holds a fifth of it is over a tenth of its height. A round outline has π / 4 of that area, and the
//! strip is over a seventh. The same goes for upright strips.

use std::ops::Deref;

use glam::{DMat3, DVec3};

use super::eye::Eye;
use crate::geometry::{Solid, length};

/// The centre, the part nearest the eye, eleven rows and eleven columns.
pub(crate) const MOST_SAMPLES: usize = 24;

/// How far towards the surface the samples lie. Any further, and feet would show through the floor they stand on.
const INSET: f64 = 15.0 / 16.0;

/// How far across its row or column each point lies, in an order that spreads them over the outline.
const ACROSS_ROUND: [f64; 8] = [0.5, 0.95, 0.1, 0.65, 0.35, 0.9, 0.05, 0.5];
const ACROSS: [f64; 11] = [0.6, 0.05, 0.9, 0.35, 0.7, 0.2, 0.8, 0.45, 0.1, 0.95, 0.4];

/// The centre first. A bare point has nothing else.
pub(crate) struct Samples {
    points: [DVec3; MOST_SAMPLES],
    len: usize,
}

impl Samples {
    pub fn of(solid: &Solid, eye: Eye, up: DVec3) -> Self {
        let (mut samples, size) = (Self { points: [solid.at; MOST_SAMPLES], len: 1 }, solid.size());
        if size == 0.0 {
            return samples;
        }
        let mut add = |offset: DVec3| {
            samples.points[samples.len] = solid.at + offset * INSET;
            samples.len += 1;
        };
        let offset = solid.at - eye.facing(solid.at);
        let distance = length(offset);
        let ahead = eye.towards(offset).normalize_or(DVec3::Z);
        let right = ahead.cross(up).try_normalize().unwrap_or_else(|| ahead.any_orthonormal_vector());
        let axes = DMat3::from_cols(right, right.cross(ahead), ahead);

        // Perspective shrinks what is deeper than the centre. It has no meaning for a shape that reaches the eye's side.
        let has_perspective = matches!(eye, Eye::At(_)) && solid.reach(ahead) < 0.99 * distance;
        let shrink = if has_perspective { distance.recip() } else { 0.0 };
        let [left, right, bottom, top] = [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)].map(|(axis, sign)| {
            // A slight lean sends each side to another corner of a box that stands square.
            let outward = (axes.col(axis) + axes.col(1 - axis) * [1e-3, -1e-3][axis]) * sign;
            let mut part = solid.support(outward);
            for _ in 0..if size * shrink > 0.02 { 3 } else { 0 } {
                part = solid.support(outward - ahead * (part.dot(outward) / (distance + part.dot(ahead))));
            }
            let seen = axes.transpose() * part;
            seen / (1.0 + seen.z * shrink)
        });

        let is_round = solid.round().is_some() && size * shrink < 1.0 / 6.0;
        let across = if is_round { &ACROSS_ROUND[..] } else { &ACROSS[..] };
        // From the top down, since what shows over cover is likeliest to be the top.
        for (axis, [first, last], sides) in [(1, [top, bottom], [left, right]), (0, [left, right], [top, bottom])] {
            for (line, &share) in across.iter().enumerate() {
                let level = first[axis] + (last[axis] - first[axis]) * line as f64 / (across.len() - 1) as f64;
                let [a, b] = sides.map(|side| {
                    let end = if (level - side[axis]) * (first[axis] - side[axis]) > 0.0 { first } else { last };
                    let run = end[axis] - side[axis];
                    if run == 0.0 { side } else { side.lerp(end, ((level - side[axis]) / run).clamp(0.0, 1.0)) }
                });
                let seen = a.lerp(b, share);
                add(axes * (seen / (1.0 - seen.z * shrink)));
            }
        }
        // All those lie as deep as the outline does. This one shows when the shape is sunk that far into a wall.
        add(Solid { at: DVec3::ZERO, ..*solid }.nearest_point(-offset));
        samples
    }
}

impl Deref for Samples {
    type Target = [DVec3];

    fn deref(&self) -> &[DVec3] {
        &self.points[..self.len]
    }
}
