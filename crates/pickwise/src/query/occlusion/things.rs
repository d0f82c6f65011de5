//! Casts among the things of a scene, which hide each other.

use glam::{DVec3, DVec4};

use super::Scans;
use super::eye::Eye;
use crate::bvh::mesh::Segment;
use crate::bvh::{Cutoff, Envelope, Limits, LowerBound};
use crate::geometry::{Ray, Sides, height, length};
use crate::scene::{Attributes, CloudInstance, MeshInstance};
use crate::{Camera, Filter, Hit, Scene};

/// A shape that is met within this share of a sight line's end does not hide that end: they are flush.
pub(super) const FLUSH: f64 = 1e-6;

/// Whose place is asked about, since not everything hides everything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Subject {
    /// This thing does not hide it.
    pub id: Option<u64>,
    /// None stands for any owner: no body among the occluders hides it.
    pub owner: Option<u64>,
    pub overlay: u32,
}

impl Subject {
    /// Only what hides every thing without an overlay hides this.
    pub const ANY: Self = Self { id: None, owner: None, overlay: 0 };

    #[inline]
    pub fn of(id: u64, attributes: &Attributes) -> Self {
        Self { id: Some(id), owner: Some(attributes.owner), overlay: attributes.overlay }
    }
}

/// Which things hide others.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Hiding {
    Nothing,
    Meshes,
    /// Meshes and targets.
    Solids,
    /// Scans too.
    Everything,
}

/// The things of a scene as one view draws them.
#[derive(Clone, Copy)]
pub(crate) struct Drawn<'a> {
    pub scene: &'a Scene,
    pub filter: &'a Filter<'a>,
    pub eye: Eye,
    /// The near plane, for offsets from the eye's origin.
    near: Option<DVec4>,
}

impl<'a> Drawn<'a> {
    #[inline]
    pub fn new(scene: &'a Scene, filter: &'a Filter<'a>, eye: Eye, camera: Option<&Camera>) -> Self {
        let near = camera.map(|it| it.axis().extend(if it.is_orthographic() { 0.0 } else { -it.near() }));
        Self { scene, filter, eye, near }
    }

    /// The planes that all that is drawn is inside, for offsets from the eye's origin.
    #[inline]
    pub fn planes(&self) -> impl Iterator<Item = DVec4> + use<'a> {
        self.filter.clip_from(self.eye.origin()).chain(self.near)
    }

    /// The part of a sight line that is past the near plane and the least range, and is not cut away.
    #[inline]
    pub fn part(&self, from: DVec3, delta: DVec3) -> Option<Segment> {
        let near = self.near.map_or(0.0, |near| -height(near, from - self.eye.origin()) / near.truncate().dot(delta));
        let least = if self.filter.range[0] > 0.0 { self.filter.range[0] / length(delta) } else { 0.0 };
        let [least, most] = self.filter.uncut(from, delta, [least.max(near), 1.0])?;
        (delta != DVec3::ZERO).then_some(Segment { least, most, ..Segment::whole(from, delta) })
    }

    /// The part of a ray that can meet a mesh, up to a distance.
    pub fn through_meshes(&self, ray: &Ray, most: f64) -> Option<Segment> {
        let bounds = self.scene.meshes.bvh.bounds();
        let beyond = 4.0 * length((bounds.low - ray.start).abs().max((bounds.high - ray.start).abs()));
        // The bounds depend on past moves. A power of two scales exactly, so no rounding of a hit depends on them.
        let beyond = f64::from_bits(beyond.to_bits() & f64::INFINITY.to_bits());
        let segment = self.part(ray.start, ray.dir * Some(beyond).filter(|beyond| beyond.is_finite())?)?;
        Some(Segment { most: segment.most.min(most / beyond), ..segment })
    }

    /// Where a sight line first crosses one mesh, and the triangle.
    #[inline]
    pub fn crossing(mesh: &MeshInstance, segment: &Segment) -> Option<(f64, u32)> {
        mesh.in_world()
            .instance
            .bvh
            .first_crossing(&Segment { sides: mesh.in_world().bvh_sides, ..mesh.in_world().instance.segment(segment) })
    }

    /// Whether a thing with this centre hides a subject, but for its layers and the caller's veto.
    #[inline]
    fn can_hide(&self, id: u64, thing: &Attributes, centre: DVec3, subject: Subject) -> bool {
        thing.hides
            && thing.overlay >= subject.overlay
            && subject.id != Some(id)
            && !self.filter.looks_through(id, thing.owner)
            && self.filter.encloses(centre)
    }

    fn is_vetoed(&self, id: u64, thing: &Attributes, segment: &Segment, t: f64) -> bool {
        self.filter.adjust.is_some_and(|(_, adjust)| {
            let (at, distance) = (segment.from + segment.delta * t, length(segment.delta) * t);
            adjust(&Hit::new(id, thing.owner, None, at, distance)).is_none()
        })
    }

    /// The first mesh that hides the end of a sight line: how far along, its slot, and the triangle.
    ///
    /// A mesh that only the filter's `layers` leave out counts as an occluder on its layers.
    pub(super) fn first_mesh(&self, segment: &Segment, subject: Subject) -> Option<(f64, u32, u32)> {
        let (mut first, mut rest) = (None::<(f64, u64, u32, u32)>, *segment);
        let layers = self.filter.layers | self.filter.blockers;
        self.scene.meshes.bvh.traverse(segment.from, segment.delta, layers, &mut |slot| {
            let (id, mesh) = self.scene.mesh_in(slot);
            let thing = mesh.attributes(id);
            if self.can_hide(id, &thing, mesh.centre(), subject)
                && let Some((t, triangle)) = Self::crossing(mesh, &rest)
                && first.is_none_or(|first| (t, id) < (first.0, first.1))
                && !self.is_vetoed(id, &thing, segment, t)
            {
                (first, rest.most) = (Some((t, id, slot, triangle)), t.next_up());
            }
            rest.most
        });
        first.map(|(t, _, slot, triangle)| (t, slot, triangle))
    }

    /// Whether [`Self::first_mesh`] would find one.
    pub fn any_mesh(&self, segment: &Segment, subject: Subject) -> bool {
        if self.filter.adjust.is_some() {
            return self.first_mesh(segment, subject).is_some();
        }
        let (mut is_hidden, layers) = (false, self.filter.layers | self.filter.blockers);
        self.scene.meshes.bvh.traverse(segment.from, segment.delta, layers, &mut |slot| {
            let (id, mesh) = self.scene.mesh_in(slot);
            is_hidden = self.can_hide(id, &mesh.attributes(id), mesh.centre(), subject)
                && match mesh.in_world().bvh_sides {
                    Sides::Both => mesh.in_world().instance.bvh.blocks(&mesh.in_world().instance.segment(segment)),
                    _ => Self::crossing(mesh, segment).is_some(),
                };
            if is_hidden { -1.0 } else { segment.most }
        });
        is_hidden
    }

    /// Lends `run` the scans that can hide a subject, and a segment as a stretch of a ray.
    pub(super) fn with_scans<T>(
        &self,
        segment: &Segment,
        subject: Subject,
        run: impl FnOnce(&Scans<'_>, Ray, [f64; 2]) -> T,
    ) -> T {
        let (Self { scene, filter, .. }, distance) = (*self, length(segment.delta));
        let counts = &|shell: &CloudInstance| shell.placed.hides && shell.placed.overlay >= subject.overlay;
        let ray = Ray { start: segment.from, dir: segment.delta / distance };
        run(&Scans { scene, filter, counts }, ray, [segment.least, segment.most].map(|t| t * distance))
    }

    /// The first target that hides the end of a sight line: how far along, and its slot.
    pub(super) fn first_shape(&self, segment: &Segment, subject: Subject) -> Option<(f64, usize)> {
        let distance = length(segment.delta);
        let ray = Ray { start: segment.from, dir: segment.delta / distance };
        let (least, mut most) = (segment.least * distance, segment.most.min(1.0 - FLUSH) * distance);
        let (envelope, mut first) = (Envelope { ahead: [least, most], ..Envelope::tube(ray, LowerBound::Ahead) }, None);
        self.scene.targets.bvh.search(&envelope, &Limits::NONE, self.filter.layers, Cutoff::OPEN, &mut |slot| {
            let (id, target) = self.scene.target_in(slot);
            // A shape around the eye hides nothing, and nor does one that the least range leaves out.
            let is_before = |[entry, exit]: &[f64; 2]| *entry > 0.0 && *entry >= self.filter.range[0] && *exit >= least;
            if let Some(entry) = target.solid().span(&ray, 0.0).filter(is_before).map(|span| span[0].max(least))
                && (entry < most || entry == most && first.is_some_and(|(other, _)| id < other))
                && (ray.start == self.eye.origin() || target.solid().distance_from(self.eye.origin()) > 0.0)
                && self.can_hide(id, &target.attributes(id), target.at.into(), subject)
                && !self.is_vetoed(id, &target.attributes(id), segment, entry / distance)
            {
                (first, most) = (Some((id, slot)), entry);
            }
            Cutoff { score: most, ..Cutoff::OPEN }
        });
        first.map(|(_, slot)| (most / distance, slot))
    }
}
