//! The outline of a field of view as walls cut it.

use std::f64::consts::PI;

use glam::DVec3;

use super::Observer;
use super::query::SightQuery;
use crate::geometry::angle_between;
use crate::{Error, Filter, Result, Scene, check};

/// How far to each side of an occluder's edge a ray is cast, in radians. It is more than casts allow for rounding.
const BESIDE: f64 = 1.0 / 4096.0;

settings! {
    /// How the outline of a field of view is traced.
    #[derive(Copy)]
    pub struct Outline {
        /// The most degrees between two rays, from 0.01 to 45. More are cast at the edges of occluders.
        step: f64 = 1.0 => between(0.01, 45.0),
        /// How far the outline may stray from a corner or a wall, as a share of the range, from 1e-6 to 1.
        tolerance: f64 = 0.001 => between(1e-6, 1.0),
        /// How far below the eye the corners are put once the walls have cut them: the eye's height, for the floor.
        drop: f64 = 0.0,
    }
}

impl Scene {
    /// Replaces `corners` with the polygon of what an observer can see at the height of its eye.
    ///
    /// The cones and the near radius are laid level, each with its `half_angle` and `range`, and joined. The corners
    /// run anticlockwise about the scene's up, and a fan of triangles from the eye fills them. Of the filter, only
    /// what decides whether a line is clear applies. What has a `transmission` does not cut the outline.
    pub fn outline(
        &self,
        observer: &Observer,
        filter: &Filter,
        outline: &Outline,
        corners: &mut Vec<[f64; 3]>,
    ) -> Result<()> {
        filter.check()?;
        let query = SightQuery::new(self, observer, filter)?;
        outline.check()?;
        let (step, tolerance) = (outline.step.to_radians(), outline.tolerance);
        let (up, cones) = (DVec3::from(self.up()), query.fov.cones());
        let centre = query.fov.eye - up * outline.drop;
        if let Some(cone) = cones.iter().find(|cone| cone.range > check::LARGEST) {
            let name = if cone.index.is_some() { "range" } else { "near_radius" };
            return Err(Error::invalid(name, "must be finite for an outline"));
        }

        // Someone who looks straight down faces where the top of their head points.
        let headings = [query.fov.ahead(), query.fov.top()].map(|dir| up.cross(dir));
        let left = headings[usize::from(headings[0].length_squared() < 1e-20)].normalize();
        let mut tracer =
            Tracer { query: &query, ahead: left.cross(up), left, range: 0.0, tolerance, offsets: Vec::new() };

        let mut edges: Vec<f64> = cones.iter().flat_map(|cone| [-cone.half_angle(), cone.half_angle()]).collect();
        edges.extend([-PI, PI]);
        edges.sort_unstable_by(f64::total_cmp);
        edges.dedup();
        for pair in edges.windows(2) {
            let covering = cones.iter().filter(|cone| cone.half_angle() > pair[0].midpoint(pair[1]).abs());
            tracer.range = covering.map(|cone| cone.range).fold(0.0, f64::max);
            tracer.sweep(pair[0], pair[1], step);
        }
        if let [first, .., last] = tracer.offsets[..]
            && same(first, last)
        {
            tracer.offsets.pop();
        }
        corners.clear();
        corners.extend(tracer.offsets.into_iter().map(|offset| (centre + offset).to_array()));
        Ok(())
    }
}

/// A ray's angle from straight ahead, and how far it gets.
#[derive(Clone, Copy)]
struct Spoke {
    angle: f64,
    dir: DVec3,
    length: f64,
}

struct Tracer<'a> {
    query: &'a SightQuery<'a>,
    ahead: DVec3,
    left: DVec3,
    /// Of the sector being swept.
    range: f64,
    tolerance: f64,
    offsets: Vec<DVec3>,
}

impl Tracer<'_> {
    fn sweep(&mut self, from: f64, to: f64, step: f64) {
        if self.range == 0.0 {
            return self.push(DVec3::ZERO);
        }
        let steps = ((to - from) / step - 1e-9).ceil().max(1.0);
        let even = (0..=steps as u32).map(|index| self.spoke(from + (to - from) * (f64::from(index) / steps)));
        let mut spokes: Vec<Spoke> = even.collect();
        let at_edges = self.edge_angles(&spokes);
        spokes.extend(at_edges.into_iter().map(|angle| self.spoke(angle)));
        spokes.sort_by(|a, b| a.angle.total_cmp(&b.angle));
        self.push(spokes[0].dir * spokes[0].length);
        for pair in spokes.windows(2) {
            self.refine(pair[0], pair[1]);
            self.push(pair[1].dir * pair[1].length);
        }
    }

    /// The angles just to each side of every edge that shows, so that no post or slit falls between two rays.
    ///
    /// The edges are the ends of the segments where the plane of the eye cuts the occluders' triangles.
    fn edge_angles(&self, spokes: &[Spoke]) -> Vec<f64> {
        let (SightQuery { scene, fov, visibility, owner, .. }, mut angles) = (self.query, Vec::new());
        if !self.query.heeds_occluders() {
            return angles;
        }
        let (sector, blockers) = (spokes[0].angle..spokes[spokes.len() - 1].angle, visibility.except([None, *owner]));
        scene.occluders.cross_section(fov.eye, self.ahead.cross(self.left), self.range, blockers, &mut |ends| {
            let beside = (angle_between(ends[0].normalize_or_zero(), ends[1]) / 2.0).min(BESIDE);
            for end in ends {
                let angle = libm::atan2(end.dot(self.left), end.dot(self.ahead));
                let just_before = fov.eye + end * (1.0 - self.tolerance / 2.0);
                if sector.contains(&angle) && !scene.occluders.block(fov.eye, just_before, blockers) {
                    angles.extend([angle - beside, angle + beside].into_iter().filter(|angle| sector.contains(angle)));
                }
            }
        });
        angles.sort_unstable_by(f64::total_cmp);
        angles.dedup_by(|a, b| *a - *b < 1e-12);
        angles
    }

    /// Adds the corners between two rays, by halving the angle for as long as the middle ray ends off their chord.
    fn refine(&mut self, a: Spoke, b: Spoke) {
        if b.angle - a.angle <= self.tolerance || a.length.min(b.length) == self.range {
            return;
        }
        let middle = self.spoke(a.angle.midpoint(b.angle));
        let to_chord = 2.0 * middle.dir.dot(a.dir) * a.length * b.length / (a.length + b.length);
        if (middle.length - to_chord).abs() > self.tolerance * self.range / 2.0 {
            self.refine(a, middle);
            self.push(middle.dir * middle.length);
            self.refine(middle, b);
        }
    }

    fn spoke(&self, angle: f64) -> Spoke {
        let (sin, cos) = libm::sincos(angle);
        let (dir, SightQuery { fov, visibility, owner, .. }) = (self.ahead * cos + self.left * sin, self.query);
        let cast =
            || visibility.scene.occluders.cast(fov.eye, fov.eye + dir * self.range, visibility.except([None, *owner]));
        let reach = self.query.heeds_occluders().then(cast).flatten().map_or(self.range, |hit| hit.distance);
        if !self.query.has_own_sight() {
            return Spoke { angle, dir, length: reach };
        }
        // The game's function does not say where a line ends, so the wall is found by halving.
        let clear = |length: f64| self.query.own_share(fov.eye + dir * length, None) > 0.0;
        let (mut open, mut shut) = (if clear(reach) { reach } else { 0.0 }, reach);
        while shut - open > self.tolerance * self.range / 2.0 {
            let middle = open.midpoint(shut);
            *(if clear(middle) { &mut open } else { &mut shut }) = middle;
        }
        Spoke { angle, dir, length: open }
    }

    /// Adds a corner, in place of the last if that one only lies on the way.
    fn push(&mut self, offset: DVec3) {
        match self.offsets[..] {
            [.., last] if same(last, offset) => return,
            [.., before, last] if same((last - before).normalize(), (offset - last).normalize()) => {
                self.offsets.pop();
            }
            _ => {}
        }
        self.offsets.push(offset);
    }
}

fn same(a: DVec3, b: DVec3) -> bool {
    a.distance(b) <= 1e-7 * a.length()
}
