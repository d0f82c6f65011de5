//! Where a ray enters and leaves a shape.

use glam::DVec3;

use super::shape::{box_axes, box_edges};
use super::vector::across;
use super::{Ray, Shape, Solid, length};

/// Where a whole line enters and leaves something convex.
type Span = Option<[f64; 2]>;

impl Solid {
    /// How far along the ray it enters and leaves the shape grown by a ball of radius `inflate`.
    ///
    /// The entry is 0 from inside. What has no thickness in any direction, like a bare point, is never touched.
    #[inline(always)]
    pub fn span(&self, ray: &Ray, inflate: f64) -> Span {
        let start = ray.start - self.at;
        let [entry, exit] = match self.shape {
            Shape::Sphere { radius } => ball(start, ray.dir, radius + inflate),
            _ => self.line_span(start, ray, inflate),
        }?;
        (exit >= 0.0).then_some([if entry > 0.0 { entry } else { 0.0 }, exit])
    }

    /// Apart from [`Self::span`], so that the usual sphere's few steps can be inlined.
    fn line_span(&self, start: DVec3, ray: &Ray, inflate: f64) -> Span {
        match self.shape {
            Shape::Point => ball(start, ray.dir, inflate),
            Shape::Sphere { radius } => ball(start, ray.dir, radius + inflate),
            Shape::Capsule { radius, half_axis } => {
                let half = length(half_axis.into());
                let axis = if half > 0.0 { DVec3::from(half_axis) / half } else { DVec3::X };
                capsule(start, ray.dir, axis, half, radius + inflate)
            }
            Shape::Box { half_extents, rotation } => {
                let to_local = box_axes(rotation).transpose();
                rounded_box(to_local * start, to_local * ray.dir, half_extents.into(), inflate)
            }
        }
    }
}

/// Works from the miss distance. The usual discriminant would cancel to noise for a small ball far away.
#[inline(always)]
fn ball(start: DVec3, dir: DVec3, radius: f64) -> Span {
    let miss = length(across(start, dir));
    if miss > radius || radius == 0.0 {
        return None;
    }
    let share = miss / radius;
    let (middle, half) = (-start.dot(dir), radius * ((1.0 - share) * (1.0 + share)).sqrt());
    Some([middle - half, middle + half])
}

fn capsule(start: DVec3, dir: DVec3, axis: DVec3, half: f64, radius: f64) -> Span {
    let ends = join(ball(start - axis * half, dir, radius), ball(start + axis * half, dir, radius));
    // Seen along its axis, the tube is a circle. A line parallel to the axis meets the two balls first and last.
    let sideways = across(dir, axis);
    let speed = length(sideways);
    if speed < 1e-14 {
        return ends;
    }
    let tube = ball(across(start, axis), sideways / speed, radius).map(|span| span.map(|t| t / speed));
    join(ends, tube.and_then(|tube| within_slab(tube, start.dot(axis), dir.dot(axis), half)))
}

/// A box grown by a ball is three boxes, each grown along one axis, and a capsule on each edge.
fn rounded_box(start: DVec3, dir: DVec3, half: DVec3, radius: f64) -> Span {
    let outer = sharp_box(start, dir, half + radius)?;
    if radius == 0.0 {
        return Some(outer);
    }
    let faces = DVec3::AXES.into_iter().map(|axis| sharp_box(start, dir, half + axis * radius));
    let edges = box_edges(half).map(|(middle, axis, half)| capsule(start - middle, dir, axis, half, radius));
    faces.chain(edges).fold(None, join)
}

fn sharp_box(start: DVec3, dir: DVec3, half: DVec3) -> Span {
    let line = [f64::NEG_INFINITY, f64::INFINITY];
    (0..3).try_fold(line, |span, axis| within_slab(span, start[axis], dir[axis], half[axis]))
}

/// The part of a span where `start + t · speed` is within `half` of zero.
#[inline]
fn within_slab([entry, exit]: [f64; 2], start: f64, speed: f64, half: f64) -> Span {
    if speed == 0.0 {
        return (start.abs() <= half).then_some([entry, exit]);
    }
    let (a, b) = ((-half - start) / speed, (half - start) / speed);
    let (entry, exit) = (entry.max(a.min(b)), exit.min(a.max(b)));
    (entry <= exit).then_some([entry, exit])
}

/// The span through two parts of one convex shape, which leaves no gap between them.
fn join(a: Span, b: Span) -> Span {
    match (a, b) {
        (Some(a), Some(b)) => Some([a[0].min(b[0]), a[1].max(b[1])]),
        _ => a.or(b),
    }
}
