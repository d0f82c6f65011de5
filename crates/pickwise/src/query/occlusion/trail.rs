//! What scans hide from one eye, and the discs that have hidden things so far.
//!
//! A scan casts no shadow, and a search of its tree is slow. But the casts of a query lie close together, so most of them
//! meet a disc that an earlier one met, or that of a point beside it. So those are tried first.

use glam::DVec3;

use super::viewpoint::cut;
use super::{Blocker, Hider, Hiding, Occlusion, Scans, Subject};
use crate::bvh::Work;
use crate::geometry::{Facet, Ray, length};
use crate::scene::{CloudInstance, Disc, SurfaceCast};

const KEPT: usize = 8;

#[derive(Default)]
pub(crate) struct ScanTrail {
    pub work: Work,
    /// Each with the slot of its shell.
    discs: [Option<(usize, Disc)>; KEPT],
    /// The entry that was filled last, and the one that was met last.
    newest: usize,
    last: usize,
}

impl ScanTrail {
    /// A scan that hides the point at the end of a stretch of a ray, and how far along the ray it is behind that scan.
    /// A point on a surface is not hidden by it.
    pub fn hiding<'a>(&mut self, scans: &Scans<'a>, ray: Ray, span: [f64; 2]) -> Option<(&'a CloudInstance, f64)> {
        let (uncut, shells) = (scans.filter.uncut(ray.start, ray.dir, span)?, &scans.scene.clouds.shells);
        if let Some((slot, _)) = self.discs[self.last] {
            let follow = |cast: &SurfaceCast<'_>| self.follow(slot, &shells[slot], cast);
            if let Some(behind) = scans.with_cast(&shells[slot], ray, uncut, Some(span[1]), follow).flatten() {
                return Some((&shells[slot], behind));
            }
        }
        let (slot, hit) = scans.cast(ray, uncut, Some(span[1]), &mut self.work)?;
        if let Some(disc) = shells[slot].disc(hit.disc, &mut self.work) {
            self.keep(slot, disc);
        }
        Some((&shells[slot], hit.behind))
    }

    /// Whether the disc that was met last hides the end of a stretch of a ray.
    fn last_hides(&mut self, scans: &Scans<'_>, ray: Ray, span: [f64; 2]) -> bool {
        let Some((slot, disc)) = &self.discs[self.last] else { return false };
        let shell = &scans.scene.clouds.shells[*slot];
        let behind = |cast: &SurfaceCast<'_>| shell.behind(disc, cast, &mut self.work);
        scans.with_cast(shell, ray, span, Some(span[1]), behind).flatten().is_some()
    }

    /// Tries the kept discs of the shell that was met last, and then those where the ray crosses the last one's plane.
    fn follow(&mut self, slot: usize, shell: &CloudInstance, cast: &SurfaceCast<'_>) -> Option<f64> {
        for entry in (self.last..self.last + KEPT).map(|entry| entry % KEPT) {
            if let Some((_, disc)) = self.discs[entry].as_ref().filter(|kept| kept.0 == slot)
                && let Some(behind) = shell.behind(disc, cast, &mut self.work)
            {
                self.last = entry;
                return Some(behind);
            }
        }
        let (disc, behind) = shell.disc_beside(&self.discs[self.last].as_ref()?.1, cast, &mut self.work)?;
        self.keep(slot, disc);
        Some(behind)
    }

    fn keep(&mut self, slot: usize, disc: Disc) {
        self.newest = (self.newest + 1) % KEPT;
        (self.discs[self.newest], self.last) = (Some((slot, disc)), self.newest);
    }
}

impl Occlusion<'_> {
    /// Whether there is a cloud, and scans hide things.
    #[inline]
    pub fn may_meet_scans(&self) -> bool {
        self.hiding == Hiding::Everything && !self.drawn.scene.clouds.shells.is_empty()
    }

    /// A scan that hides the end of a share of a sight line. It hides its own far side.
    pub fn cast_at_scans(&self, from: DVec3, delta: DVec3, most: f64, subject: Subject) -> Option<Blocker> {
        self.may_meet_scans().then_some(())?;
        let segment = cut(self.drawn.part(from, delta)?, most)?;
        let (t, hider) = if let Some(buffer) = &self.buffer {
            let t = buffer.can_hide(subject).then(|| buffer.share_shown(segment.from, segment.delta));
            (t.filter(|&t| t < segment.most)?, Hider::Buffer)
        } else {
            self.casts.set(self.casts.get() + 1);
            self.drawn.with_scans(&segment, subject, |scans, ray, span| {
                let (shell, behind) = self.scan_trail.borrow_mut().get_or_insert_default().hiding(scans, ray, span)?;
                Some((behind / length(delta), Hider::Thing { id: shell.id, overlay: shell.placed.overlay }))
            })?
        };
        Some(Blocker { hider, t, face: None, shadow: None })
    }

    /// Whether the disc of a scan that was met last hides all of a facet, whose corners are offsets from the eye's origin.
    ///
    /// The corners stand for the rest, since a disc is convex but for notches that its neighbours fill.
    pub fn last_disc_hides(&self, facet: &Facet, subject: Subject) -> bool {
        let Some(trail) = &mut *self.scan_trail.borrow_mut() else { return false };
        facet.corners().iter().map(|&corner| self.eye.origin() + corner).all(|corner| {
            let from = self.eye.facing(corner);
            self.drawn.part(from, corner - from).is_some_and(|line| {
                self.drawn.with_scans(&line, subject, |scans, ray, span| trail.last_hides(scans, ray, span))
            })
        })
    }
}
