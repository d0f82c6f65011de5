//! What is hidden from one eye, for a query that asks about many places.
//!
//! The triangle that blocks one cast is likely to block the next, so its shadow is kept. A whole box is hidden when
//! shadows cover it: cast at the middle of a face, cut the shadow that this finds out of the face, and go on with what is
//! left. That costs a few casts for each triangle in front, however much is behind them.

use std::cell::{Cell, RefCell};

use glam::{DVec3, DVec4};

use super::casts::Blockers;
use super::depth_buffer::DepthBuffer;
use super::eye::Eye;
use super::shadow::Shadow;
use super::things::{Drawn, Hiding, Subject};
use super::trail::ScanTrail;
use super::visibility::Visibility;
use crate::Camera;
use crate::bvh::Work;
use crate::bvh::mesh::Segment;
use crate::geometry::{Aabb, Facet, Parallelepiped, Solid};

/// How many shadows are kept.
const KEPT: usize = 16;
/// How many times a face may be cut up, which bounds the stack.
const DEEPEST: usize = 40;

/// What stands in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hider {
    Occluder {
        id: u64,
        body_of: Option<u64>,
    },
    Thing {
        id: u64,
        overlay: u32,
    },
    /// One of the scans in a depth buffer.
    Buffer,
}

impl Hider {
    #[inline]
    pub fn hides(self, subject: Subject) -> bool {
        match self {
            Self::Occluder { body_of, .. } => {
                subject.overlay == 0 && body_of.is_none_or(|body| subject.owner.is_some_and(|owner| owner != body))
            }
            Self::Thing { id, overlay } => overlay >= subject.overlay && subject.id != Some(id),
            Self::Buffer => subject.overlay == 0,
        }
    }
}

/// The first thing or occluder on a sight line.
#[derive(Clone, Copy)]
pub(crate) struct Blocker {
    pub hider: Hider,
    /// How far along the line it is.
    pub t: f64,
    /// For a mesh, its slot and the triangle.
    pub face: Option<(u32, u32)>,
    /// A scan has none.
    pub shadow: Option<Shadow>,
}

/// What hides a place.
#[allow(clippy::large_enum_variant, reason = "a box would make a pick allocate")]
pub(crate) enum Cover {
    Shadow(Shadow),
    /// A solid whose shadow, for rounding, does not hold the place.
    Solid,
    Scan,
}

/// The kept shadows, and the count of all that were ever kept, which says which is the newest.
type Ring = ([Option<(Hider, Shadow)>; KEPT], usize);

pub(crate) struct Occlusion<'a> {
    pub visibility: Visibility<'a>,
    pub drawn: Drawn<'a>,
    pub eye: Eye,
    pub hiding: Hiding,
    /// With this, the scans are looked up and not cast at.
    pub buffer: Option<DepthBuffer<'a>>,
    kept: RefCell<Ring>,
    pub(super) casts: Cell<u64>,
    pub(super) scan_trail: RefCell<Option<ScanTrail>>,
}

impl<'a> Occlusion<'a> {
    #[inline]
    pub fn new(visibility: Visibility<'a>, eye: Eye, camera: Option<&Camera>, hiding: Hiding) -> Self {
        let drawn = Drawn::new(visibility.scene, visibility.filter, eye, camera);
        let (visibility, kept) =
            (Visibility { is_pick: true, ..visibility }, RefCell::new(([const { None }; KEPT], 0)));
        Self { visibility, drawn, eye, hiding, buffer: None, kept, casts: Cell::new(0), scan_trail: RefCell::new(None) }
    }

    /// The work since this was last asked.
    pub fn take_work(&self) -> Work {
        let scans = self.scan_trail.borrow_mut().as_mut().map(|trail| std::mem::take(&mut trail.work));
        Work { casts: self.casts.take(), ..scans.unwrap_or_default() }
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
        self.cover_of(point - self.eye.origin(), subject).is_none() && self.passes_callers_test(point, subject)
    }

    /// Whether the caller's own line of sight, if there is one, reaches a point. All else here leaves that out.
    pub fn passes_callers_test(&self, point: DVec3, subject: Subject) -> bool {
        self.visibility.line_of_sight.is_none() || subject.overlay > 0 || {
            self.casts.set(self.casts.get() + 1);
            self.visibility.passes_callers_test(self.eye.facing(point), point, subject.owner, None)
        }
    }

    /// None if the way to an offset from the eye's origin is clear.
    pub fn cover_of(&self, offset: DVec3, subject: Subject) -> Option<Cover> {
        if let Some(kept) = self.kept_shadow(offset, subject) {
            return Some(Cover::Shadow(kept));
        }
        let point = self.eye.origin() + offset;
        let from = self.eye.facing(point);
        // Scans come last, since they leave no shadow for the next cast.
        match self.cast_at_solids(self.hiding, from, point - from, 1.0, subject) {
            Some(solid) => Some(solid.shadow.filter(|it| it.holds(offset)).map_or(Cover::Solid, Cover::Shadow)),
            None => self.cast_at_scans(from, point - from, 1.0, subject).map(|_| Cover::Scan),
        }
    }

    /// True only if all of a box that is inside some planes is hidden. It gives up where casting at the `count` things in
    /// the box would be quicker.
    ///
    /// The planes are for offsets from the eye's origin.
    pub fn hides_box(&self, solid: &Parallelepiped, planes: &[DVec4], subject: Subject, count: usize) -> bool {
        let mut budget = count / 4;
        let solid = Parallelepiped { corner: solid.corner - self.eye.origin(), ..*solid };
        let mut faces = solid.faces_towards(|point| self.eye.towards(point)).peekable();
        // Rounding could put a face of a vast box on the other side of a plane, or of the eye.
        let Aabb { low, high } = Aabb::around(solid.corners());
        let rounding = 1e-13 * high.max(-low).element_sum();
        let planes =
            || planes.iter().map(|plane| plane.with_w(plane.w + rounding * plane.truncate().abs().element_sum()));
        low.max(-high).max_element() > rounding
            && faces.peek().is_some()
            && faces.all(|mut face| !face.clip(planes()) || self.covers(face, subject, &mut budget, 0))
    }

    fn covers(&self, facet: Facet, subject: Subject, budget: &mut usize, depth: usize) -> bool {
        if *budget == 0 || depth == DEEPEST {
            return false;
        }
        *budget -= 1;
        let Some(Cover::Shadow(shadow)) = self.cover_of(facet.middle(), subject) else { return false };
        shadow.leftovers(facet).all(|part| self.covers(part, subject, budget, depth + 1))
    }

    /// A `t` under `most` from which on the sight line `from + t · step` is hidden, if a kept shadow shows one.
    pub fn kept_entry(&self, from: DVec3, step: DVec3, most: f64) -> Option<f64> {
        let point = from + step * most;
        self.kept_shadow(point, Subject::ANY)?.entry(from, step).filter(|&entry| entry < most)
    }

    #[inline]
    fn kept_shadow(&self, offset: DVec3, subject: Subject) -> Option<Shadow> {
        let (kept, count) = &*self.kept.borrow();
        let mut newest_first =
            (count.saturating_sub(KEPT)..*count).rev().filter_map(|number| kept[number % KEPT].as_ref());
        newest_first.find(|(hider, shadow)| hider.hides(subject) && shadow.holds(offset)).map(|kept| kept.1)
    }

    /// What stands first on the way to a point.
    pub fn cast(&self, point: DVec3, subject: Subject) -> Option<Blocker> {
        let from = self.eye.facing(point);
        self.cast_along(from, point - from, 1.0, subject)
    }

    /// What stands first on a sight line, up to a share of it.
    pub fn cast_along(&self, from: DVec3, delta: DVec3, most: f64, subject: Subject) -> Option<Blocker> {
        let solid = self.cast_at_solids(self.hiding, from, delta, most, subject);
        self.cast_at_scans(from, delta, solid.as_ref().map_or(most, |it| it.t), subject).or(solid)
    }

    /// As [`Self::cast_along`], through the scans, and through the things that `hiding` leaves out.
    pub fn cast_at_solids(
        &self,
        hiding: Hiding,
        from: DVec3,
        delta: DVec3,
        most: f64,
        subject: Subject,
    ) -> Option<Blocker> {
        let Self { visibility, drawn, eye, .. } = self;
        let (scene, origin) = (visibility.scene, eye.origin());
        let (mut most, mut mesh, mut shape, mut wall) = (most, None, None, None);
        self.casts.set(self.casts.get() + 1);

        let part = if hiding == Hiding::Nothing { None } else { drawn.part(from, delta) };
        if let Some(segment) = part.and_then(|part| cut(part, most)) {
            mesh = drawn.first_mesh(&segment, subject).inspect(|found| most = found.0);
        }
        if hiding >= Hiding::Solids
            && scene.targets().len() > 0
            && let Some(segment) = part.and_then(|part| cut(part, most))
        {
            shape = drawn.first_shape(&segment, subject).inspect(|found| most = found.0);
        }
        if subject.overlay == 0 && visibility.heeds_occluders() && !scene.occluders.is_empty() {
            let blockers = Blockers { bodies: subject.owner.is_some(), ..visibility.except([subject.owner, None]) };
            let segment = blockers.segment(from, from + delta).and_then(|segment| cut(segment, most));
            wall = segment.and_then(|segment| scene.occluders.first_crossing(&segment, blockers));
        }

        // A shadow must not reach past what is there, and a mesh is not there before the least range.
        let least_range = eye.towards(delta).try_normalize().map(|dir| dir.extend(-visibility.filter.range[0]));
        let planes = || drawn.planes().chain(least_range.filter(|plane| plane.w < 0.0));
        let blocker = if let Some((t, instance, triangle)) = wall {
            let start = if let Eye::Parallel { dir, .. } = eye { Some(dir.extend(0.0)) } else { None };
            let planes = visibility.filter.clip_from(origin).chain(start);
            let hider = Hider::Occluder { id: instance.id, body_of: instance.occluder.body_of };
            let shadow = Shadow::of_triangle(*eye, &instance.placed, triangle, planes);
            Blocker { hider, t, face: None, shadow }
        } else if let Some((t, slot)) = shape {
            let (id, target) = scene.target_in(slot);
            let solid = Solid { at: DVec3::from(target.at) - origin, shape: target.shape };
            let shadow = Shadow::of_shape(*eye, &solid, from - origin + delta, planes);
            Blocker { hider: Hider::Thing { id, overlay: target.overlay }, t, face: None, shadow }
        } else {
            let (t, slot, triangle) = mesh?;
            let (id, mesh) = scene.mesh_in(slot);
            let shadow = Shadow::of_triangle(*eye, &mesh.in_world().instance, triangle, planes());
            Blocker {
                hider: Hider::Thing { id, overlay: mesh.attributes(id).overlay },
                t,
                face: Some((slot, triangle)),
                shadow,
            }
        };
        if let Some(shadow) = blocker.shadow {
            let (kept, count) = &mut *self.kept.borrow_mut();
            kept[*count % KEPT] = Some((blocker.hider, shadow));
            *count += 1;
        }
        Some(blocker)
    }
}

/// What is left of a segment up to a share of its line.
#[inline]
pub(super) fn cut(segment: Segment, most: f64) -> Option<Segment> {
    Some(Segment { most: segment.most.min(most), ..segment }).filter(|it| it.least < most)
}
