//! The broad phase of a search: it hands over the things that the BVHs cannot rule out.

use glam::{DVec3, DVec4};

use super::occlusion::Subject;
use super::{Filter, Hit};
use crate::bvh::{Culler, Cutoff, Envelope, IsHidden, Limits, LowerBound, NodeBounds, Prune, Work, set_bits};
use crate::geometry::{Parallelepiped, Ray, Shape, Solid};
use crate::platform::prefetch;
use crate::scene::{CloudInstance, Kind, Scene, Target};

/// A target, a cloud's point or a particle, as a rule sees it.
#[derive(Clone, Copy)]
pub(crate) struct Thing {
    pub(crate) id: u64,
    pub(crate) owner: u64,
    pub(crate) index: Option<u32>,
    pub(crate) solid: Solid,
    pub(crate) weight: f64,
    pub(crate) overlay: u32,
}

impl Thing {
    #[inline]
    pub(crate) fn of_target(id: u64, target: &Target) -> Self {
        Self {
            id,
            owner: target.owner.unwrap_or(id),
            index: None,
            solid: target.solid(),
            weight: target.weight,
            overlay: target.overlay,
        }
    }

    #[inline]
    pub(crate) fn subject(&self) -> Subject {
        Subject { id: Some(self.id), owner: Some(self.owner), overlay: self.overlay }
    }

    /// A bare point where the hit is.
    pub(crate) fn of_hit(hit: &Hit) -> Self {
        let solid = Solid { at: hit.at.into(), shape: Shape::Point };
        Self { id: hit.id, owner: hit.owner, index: hit.index, solid, weight: 1.0, overlay: 0 }
    }

    #[inline(always)]
    pub(crate) fn of_point(id: u64, tile: &CloudInstance, place: usize) -> Self {
        let (placed, points) = (&tile.placed, tile.placed.cloud.data());
        let solid = Solid { at: tile.space.world(points.local(place)), shape: Shape::Point };
        let index = Some(points.indices.get(place));
        Self { id, owner: placed.owner.unwrap_or(id), index, solid, weight: placed.weight, overlay: placed.overlay }
    }
}

/// Whether the copies of a point that follow it, which differ only by a higher index, still have to be offered.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Copies {
    MayMatter,
    CannotMatter,
}

/// Takes the things that a pass finds.
pub(crate) trait Visitor: Sized {
    /// What a shape, or else a bare point, has to reach from now on.
    fn cutoff(&self, shapes: bool) -> Cutoff;
    fn offer(&mut self, thing: &Thing) -> Copies;

    /// Searches a shell of a cloud that the filter keeps.
    #[inline]
    fn open(&mut self, shell: &CloudInstance, phase: &BroadPhase<'_>) -> Work {
        shell.broad_phase(shell.id, phase, self)
    }
}

/// Says of a box, about how many things it holds, and the cloud that they belong to if any, whether they are all hidden.
pub(crate) type Hides<'a> = &'a dyn Fn(&Parallelepiped, usize, Subject) -> bool;

/// One pass of a search.
#[derive(Clone, Copy)]
pub(crate) struct BroadPhase<'a> {
    pub(crate) envelope: &'a Envelope,
    pub(crate) limits: &'a Limits<'a>,
    /// Its layers, skipped ids and classes are applied by the phase.
    pub(crate) filter: &'a Filter<'a>,
    /// Whether bare points can qualify.
    pub(crate) points: bool,
    /// With this, nodes of the BVHs that are wholly hidden are skipped.
    pub(crate) hides: Option<Hides<'a>>,
}

/// Part of space, for [`Scene::visit_targets`].
pub(crate) struct Volume<'a> {
    envelope: Envelope,
    limits: Limits<'a>,
}

impl<'a> Volume<'a> {
    /// Within `half_angle` degrees of the ray, and `range` of its start.
    pub(crate) fn cone(ray: &Ray, half_angle: f64, range: f64) -> Self {
        let envelope = Envelope::cone(*ray, half_angle.to_radians(), LowerBound::Zero);
        Self { envelope, limits: Limits { range: [0.0, range], ..Limits::NONE } }
    }

    /// Where `n·p + d ≥ 0` for every plane.
    pub(crate) fn inside(planes: &'a [DVec4]) -> Self {
        Self { envelope: Envelope::everything(DVec3::ZERO), limits: Limits { planes, ..Limits::NONE } }
    }
}

impl Scene {
    /// Visits every enabled target on `layers` whose shape may reach the volume, and some others, in any order.
    pub(crate) fn visit_targets(&self, volume: &Volume<'_>, layers: u32, mut visit: impl FnMut(u64, &Target)) {
        self.targets.bvh.search(&volume.envelope, &volume.limits, layers, Cutoff::OPEN, &mut |slot| {
            visit(self.ids.of(Kind::Target)[slot], &self.targets.get(slot));
            Cutoff::OPEN
        });
    }

    /// As [`Self::visit_targets`], with only the slot and the centre, which spares most of the cache misses.
    pub(crate) fn visit_centres(&self, volume: &Volume<'_>, layers: u32, mut visit: impl FnMut(usize, DVec3)) {
        self.targets.bvh.cull_leaves(&volume.envelope, &volume.limits, layers, Cutoff::OPEN, &mut |slots, lanes, _| {
            set_bits(lanes.open)
                .map(|lane| slots[lane] as usize)
                .for_each(|slot| visit(slot, self.targets.centre(slot)));
        });
    }

    /// As [`Self::visit_targets`], but in the order of the slots, which streams through memory when a crowd is in the volume.
    /// `marks` is room for a bit a slot.
    pub(crate) fn visit_crowd(
        &self,
        volume: &Volume<'_>,
        layers: u32,
        marks: &mut Vec<u32>,
        mut visit: impl FnMut(u64, &Target),
    ) {
        let ids = self.ids.of(Kind::Target);
        marks.clear();
        marks.resize(ids.len().div_ceil(32), 0);
        self.targets.bvh.cull_leaves(&volume.envelope, &volume.limits, layers, Cutoff::OPEN, &mut |slots, lanes, _| {
            set_bits(lanes.open).for_each(|lane| marks[slots[lane] as usize / 32] |= 1 << (slots[lane] % 32));
        });
        for (run, marks) in marks.chunks(8).enumerate() {
            let each = |take: &mut dyn FnMut(usize)| {
                (8 * run..).zip(marks).for_each(|(word, &bits)| set_bits(bits).for_each(|bit| take(32 * word + bit)));
            };
            each(&mut |slot| self.targets.prefetch(slot));
            each(&mut |slot| visit(ids[slot], &self.targets.get(slot)));
        }
    }

    /// The id and the target in a slot.
    #[inline]
    pub(crate) fn target_in(&self, slot: usize) -> (u64, Target) {
        (self.ids.of(Kind::Target)[slot], self.targets.get(slot))
    }

    /// Visits every shell of an enabled cloud on `layers` that may reach the volume, and some others, in any order.
    pub(crate) fn visit_clouds<'a>(
        &'a self,
        volume: &Volume<'_>,
        layers: u32,
        mut visit: impl FnMut(u64, &'a CloudInstance),
    ) {
        self.clouds.bvh.search(&volume.envelope, &volume.limits, layers, Cutoff::OPEN, &mut |slot| {
            visit(self.clouds.shells[slot].id, &self.clouds.shells[slot]);
            Cutoff::OPEN
        });
    }

    pub(crate) fn broad_phase(&self, phase: &BroadPhase<'_>, visitor: &mut impl Visitor) -> Work {
        let BroadPhase { envelope, limits, filter, points, hides } = *phase;
        let (targets, cutoff) = (&self.targets, visitor.cutoff(true));
        let mut offer = |slot: usize| {
            let thing = Thing::of_target(self.ids.of(Kind::Target)[slot], &targets.get(slot));
            if !filter.skips(thing.id, thing.owner) {
                visitor.offer(&thing);
            }
            visitor.cutoff(true)
        };
        let is_hidden = hides.map(|hides| move |solid: &_, count| hides(solid, count, Subject::ANY));
        let limits = &Limits { is_hidden: is_hidden.as_ref().map(|it| it as IsHidden<'_>), ..*limits };
        let mut work = targets.bvh.search(envelope, limits, filter.layers, cutoff, &mut offer);
        if points && !self.clouds.shells.is_empty() && visitor.cutoff(false) != Cutoff::SHUT {
            work += self.search_clouds(phase, visitor);
        }
        work
    }

    fn search_clouds(&self, phase: &BroadPhase<'_>, visitor: &mut impl Visitor) -> Work {
        let (clouds, mut work, mut inside) = (&self.clouds, Work::default(), Work::default());
        let mut cutoff = visitor.cutoff(false);
        let first = match () {
            // A lone cloud starts with its bulk, unless it was joined from many tiles.
            () if self.ids.of(Kind::Cloud).len() == 1 && clouds.shells.len() <= 8 => Some(0),
            () if cutoff == Cutoff::OPEN && phase.envelope.ranks_by_gap() => self.pierced_cloud(phase, &mut work),
            () => None,
        };
        let mut open = |slot: usize| {
            let (id, tile) = (clouds.shells[slot].id, &clouds.shells[slot]);
            if phase.filter.keeps(id, &tile.placed.attributes(id)) {
                inside += visitor.open(tile, phase);
            }
            visitor.cutoff(false)
        };
        if let Some(first) = first {
            cutoff = open(first);
        }
        if clouds.shells.len() > 1 {
            work += clouds.bvh.search(phase.envelope, phase.limits, phase.filter.layers, cutoff, &mut |slot| {
                if Some(slot) != first {
                    cutoff = open(slot);
                }
                cutoff
            });
        }
        work += inside;
        work
    }

    /// The slot of a cloud with a leaf that the ray passes through, which is the place to start.
    ///
    /// A ray crosses the empty part of many a tile's box. Seeking the best point of such a tile, with no score to beat,
    /// costs more than the whole pick should.
    fn pierced_cloud(&self, phase: &BroadPhase<'_>, work: &mut Work) -> Option<usize> {
        let (clouds, mut found, mut inside) = (&self.clouds, None, Work::default());
        *work += clouds.bvh.search(phase.envelope, phase.limits, phase.filter.layers, Cutoff::ON_LINE, &mut |slot| {
            let tile = &clouds.shells[slot];
            let points = tile.placed.cloud.data();
            prefetch(points);
            let mut culler = tile.culler(phase, u32::MAX);
            culler.set_cutoff(Cutoff::ON_LINE);
            if found.is_none() && points.has_leaf_for(&culler, &mut inside) {
                found = Some(slot);
            }
            if found.is_some() { Cutoff::SHUT } else { Cutoff::ON_LINE }
        });
        *work += inside;
        found
    }
}

impl CloudInstance {
    fn culler(&self, phase: &BroadPhase<'_>, classes: u32) -> Culler {
        Culler::new(phase.envelope, phase.limits, &self.space, self.placed.weight, classes)
    }

    pub(crate) fn broad_phase(&self, id: u64, phase: &BroadPhase<'_>, visitor: &mut impl Visitor) -> Work {
        let (points, filter) = (self.placed.cloud.data(), phase.filter);
        let Some(classes) = points.class_mask(filter.classes) else { return Work::default() };
        let mut culler = self.culler(phase, classes);
        culler.set_cutoff(visitor.cutoff(false));
        let prune = phase.hides.map(|hides| {
            let subject = Subject::of(id, &self.placed.attributes(id));
            move |bounds: &NodeBounds, count: usize| hides(&bounds.in_world(&self.space), count, subject)
        });
        points.search(&mut culler, prune.as_ref().map(|prune| prune as Prune<'_>), |place, culler| {
            if filter.classes.is_some() && !filter.keeps_class(points.class(place)) {
                return true;
            }
            let copies = visitor.offer(&Thing::of_point(id, self, place));
            culler.set_cutoff(visitor.cutoff(false));
            copies == Copies::MayMatter
        })
    }
}
