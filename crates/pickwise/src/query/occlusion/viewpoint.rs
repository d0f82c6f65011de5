//! What is hidden from one eye, for a query that asks about many places.
//!
//! The triangle that blocks one cast is likely to block the next, so its shadow is kept. A whole box is hidden when
//! shadows cover it: cast at the middle of a face, cut the shadow that this finds out of the face, and go on with what is
//! left. That costs a few casts for each triangle in front, however much is behind them.

use std::cell::{Cell, RefCell};

use glam::{DVec3, DVec4};

use super::casts::Blockers;
use super::eye::Eye;
use super::shadow::Shadow;
use super::visibility::Visibility;
use crate::geometry::{Facet, Parallelepiped, Solid};

/// How many shadows are kept.
const KEPT: usize = 8;
/// How many times a face may be cut up, which bounds the stack.
const DEEPEST: usize = 40;

/// Whose place is asked about, since not everything hides everything.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject {
    /// None stands for any owner: only what hides them all counts.
    pub owner: Option<u64>,
}

#[derive(Clone, Copy)]
struct Cast {
    shadow: Shadow,
    body_of: Option<u64>,
}

pub(crate) struct Occlusion<'a> {
    pub visibility: Visibility<'a>,
    pub eye: Eye,
    /// A ring, where the count of all that were ever kept says which is the newest.
    kept: RefCell<([Option<Cast>; KEPT], usize)>,
    casts: Cell<u64>,
}

impl<'a> Occlusion<'a> {
    pub fn new(visibility: Visibility<'a>, eye: Eye) -> Self {
        Self { visibility, eye, kept: RefCell::new(([None; KEPT], 0)), casts: Cell::new(0) }
    }

    /// The number of casts since this was last asked.
    pub fn take_casts(&self) -> u64 {
        self.casts.take()
    }

    /// Whether any sample point of the solid shows.
    pub fn shows(&self, solid: &Solid, subject: Subject) -> bool {
        self.visibility.any_sample(solid, self.eye, |point| self.shows_point(point, subject))
    }

    /// Whether a point is there, and nothing hides it.
    pub fn shows_point(&self, point: DVec3, subject: Subject) -> bool {
        !self.visibility.filter.cuts(point) && self.is_clear(point, subject)
    }

    /// Whether nothing stands on the way to a point.
    pub fn is_clear(&self, point: DVec3, subject: Subject) -> bool {
        if self.visibility.line_of_sight.is_some() {
            self.casts.set(self.casts.get() + 1);
            return self.visibility.is_open(self.eye.facing(point), point, subject.owner, None);
        }
        self.kept_shadow(point - self.eye.origin(), subject).is_none() && self.cast(point, subject).is_none()
    }

    /// True only if all of a box that is inside some planes is hidden. It gives up where casting at the `count` things in
    /// the box would be quicker.
    ///
    /// The planes are for offsets from the eye's origin.
    pub fn hides_box(&self, solid: &Parallelepiped, planes: &[DVec4], subject: Subject, count: usize) -> bool {
        let mut budget = if self.visibility.line_of_sight.is_none() { count / 4 } else { 0 };
        let solid = Parallelepiped { corner: solid.corner - self.eye.origin(), ..*solid };
        let mut faces = solid.faces_towards(|point| self.eye.towards(point)).peekable();
        // With no face towards it, the eye is inside.
        faces.peek().is_some()
            && faces.all(|mut face| !face.clip(planes.iter().copied()) || self.covers(face, subject, &mut budget, 0))
    }

    fn covers(&self, facet: Facet, subject: Subject, budget: &mut usize, depth: usize) -> bool {
        if *budget == 0 || depth == DEEPEST {
            return false;
        }
        *budget -= 1;
        let middle = facet.middle();
        let shadow = self.kept_shadow(middle, subject).or_else(|| self.cast(self.eye.origin() + middle, subject)?);
        shadow.is_some_and(|shadow| {
            shadow.holds(middle) && shadow.leftovers(facet).all(|part| self.covers(part, subject, budget, depth + 1))
        })
    }

    fn kept_shadow(&self, offset: DVec3, subject: Subject) -> Option<Shadow> {
        let (kept, count) = &*self.kept.borrow();
        let newest_first = (count.saturating_sub(KEPT)..*count).rev().filter_map(|number| kept[number % KEPT].as_ref());
        let applies = |cast: &&Cast| cast.body_of.is_none_or(|body| subject.owner.is_some_and(|owner| owner != body));
        newest_first.filter(applies).find(|cast| cast.shadow.holds(offset)).map(|cast| cast.shadow)
    }

    /// None if the way to a point is clear, and otherwise the shadow of what blocks it, if that has one.
    fn cast(&self, point: DVec3, subject: Subject) -> Option<Option<Shadow>> {
        self.casts.set(self.casts.get() + 1);
        let blockers = Blockers { bodies: subject.owner.is_some(), ..self.visibility.except([subject.owner, None]) };
        let segment = blockers.segment(self.eye.facing(point), point)?;
        let (_, instance, triangle) = self.visibility.scene.occluders.first_crossing(&segment, blockers)?;

        let start = if let Eye::Parallel { dir, .. } = self.eye { Some(dir.extend(0.0)) } else { None };
        let planes = self.visibility.filter.clip_from(self.eye.origin()).chain(start);
        let shadow = Shadow::of_triangle(self.eye, &instance.placed, triangle, planes);
        if let Some(shadow) = shadow {
            let (kept, count) = &mut *self.kept.borrow_mut();
            kept[*count % KEPT] = Some(Cast { shadow, body_of: instance.occluder.body_of });
            *count += 1;
        }
        Some(shadow)
    }
}
