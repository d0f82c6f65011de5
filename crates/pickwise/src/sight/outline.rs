//! The outline of a field of view as walls cut it.

use std::f64::consts::PI;

use glam::DVec3;

use super::Observer;
use super::query::SightQuery;
use crate::{Error, Filter, Result, Scene, check};

settings! {
    /// How the outline of a field of view is traced.
    #[derive(Copy)]
    pub struct Outline {
        /// The most degrees between two rays, from 0.01 to 45. A post that fits between two of them may be missed.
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
    /// `blockers` and `line_of_sight` apply.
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
        let (steps, mut last) = (((to - from) / step - 1e-9).ceil().max(1.0), self.spoke(from));
        self.push(last.dir * last.length);
        for index in 1..=steps as u32 {
            let next = self.spoke(from + (to - from) * (f64::from(index) / steps));
            self.refine(last, next);
            self.push(next.dir * next.length);
            last = next;
        }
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
        if visibility.line_of_sight.is_none() {
            let blockers = visibility.except([None, *owner]);
            let hit = visibility.scene.occluders.cast(fov.eye, fov.eye + dir * self.range, blockers);
            return Spoke { angle, dir, length: hit.map_or(self.range, |hit| hit.distance) };
        }
        // The game's function only says yes or no, so the wall is found by halving.
        let clear = |length: f64| visibility.clear(fov.eye, fov.eye + dir * length, None, *owner);
        let (mut open, mut shut) = (if clear(self.range) { self.range } else { 0.0 }, self.range);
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
