//! Casts among the occluders of a scene.

use glam::DVec3;

use crate::Filter;
use crate::bvh::mesh::{PACKET, RayPacket, Segment};
use crate::bvh::set_bits;
use crate::scene::{OccluderInstance, Occluders};

/// Up to this many occluders, trying each is quicker than traversing the tree over them.
const FEW: usize = 2;
/// Fewer segments than this are quicker to cast one by one.
const SMALLEST_PACKET: u32 = 3;

/// Where a segment first meets an occluder.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The occluder's id.
    pub id: u64,
    /// The position of the triangle in its mesh.
    pub triangle: u32,
    /// From the start of the segment.
    pub distance: f64,
    /// The point, in the world.
    pub at: [f64; 3],
}

/// Which occluders a cast heeds, and which parts of them.
#[derive(Clone, Copy)]
pub(crate) struct Blockers<'a> {
    pub layers: u32,
    /// Owners whose bodies let it pass: who looks, and who is looked at.
    pub except: [Option<u64>; 2],
    /// False lets it pass the body of every owner.
    pub bodies: bool,
    /// True lets it pass the occluders that have a `transmission`.
    pub opaque_only: bool,
    /// True lets it pass the occluders that are for sight only.
    pub is_pick: bool,
    /// The bodies of the owners that it skips let a cast pass, and so does what it cuts away.
    pub filter: Option<&'a Filter<'a>>,
}

impl Blockers<'_> {
    #[inline]
    pub fn on(layers: u32) -> Self {
        Self { layers, except: [None; 2], bodies: true, opaque_only: false, is_pick: false, filter: None }
    }

    #[inline]
    pub(super) fn include(&self, instance: &OccluderInstance) -> bool {
        let blocks = |owner: u64| {
            self.bodies && !self.except.contains(&Some(owner)) && self.filter.is_none_or(|it| !it.skips_owner(owner))
        };
        instance.layers & self.layers != 0
            && !(self.opaque_only && instance.occluder.transmission > 0.0)
            && !(self.is_pick && instance.occluder.sight_only)
            && instance.occluder.body_of.is_none_or(blocks)
    }

    /// The part of the way between two points where anything can block it.
    #[inline]
    pub fn segment(&self, from: DVec3, to: DVec3) -> Option<Segment> {
        let delta = to - from;
        let [least, most] = self.filter.map_or(Some([0.0, 1.0]), |filter| filter.uncut(from, delta, [0.0, 1.0]))?;
        (from != to).then_some(Segment { least, most, ..Segment::whole(from, delta) })
    }
}

impl Occluders {
    #[inline]
    pub fn block(&self, from: DVec3, to: DVec3, blockers: Blockers) -> bool {
        let Some(segment) = blockers.segment(from, to) else { return false };
        if let [level] = &self.instances[..] {
            return blockers.include(level) && level.placed.bvh.blocks(&level.placed.segment(&segment));
        }
        let mut blocked = false;
        self.along(&segment, blockers, |instance| {
            blocked = instance.placed.bvh.blocks(&instance.placed.segment(&segment));
            if blocked { -1.0 } else { 1.0 }
        });
        blocked
    }

    /// A bit for each of the segments from one point to up to [`PACKET`] others, set where it is blocked. Nothing may be
    /// cut away.
    ///
    /// `owner` says whom each end belongs to, whose body lets that segment pass.
    pub fn block_packet(&self, from: DVec3, ends: &[DVec3], blockers: Blockers, owner: &dyn Fn(usize) -> u64) -> u32 {
        let mut packet = RayPacket { from, deltas: [[0.0; PACKET]; 3], offset: 0.0 };
        for (index, &end) in ends.iter().enumerate().take(PACKET) {
            let [x, y, z] = &mut packet.deltas;
            [x[index], y[index], z[index]] = (end - from).to_array();
        }
        let mut stop = |slot: u32, mut mask: u32| {
            let instance @ OccluderInstance { placed, .. } = &self.instances[slot as usize];
            if !blockers.include(instance) {
                return 0;
            }
            if let Some(body) = instance.occluder.body_of {
                set_bits(mask).filter(|&index| owner(index) == body).for_each(|index| mask ^= 1 << index);
            }
            if mask.count_ones() >= SMALLEST_PACKET {
                return placed.bvh.blocks_packet(&placed.packet(&packet), mask);
            }
            let blocks =
                |&index: &usize| packet.segment(index).is_some_and(|it| placed.bvh.blocks(&placed.segment(&it)));
            set_bits(mask).filter(blocks).fold(0, |all, index| all | 1 << index)
        };
        if self.instances.len() > FEW {
            return self.tree.traverse_packet(from, ends, blockers.layers, &mut stop);
        }
        let all = ((1_u64 << ends.len()) - 1) as u32;
        (0..self.instances.len() as u32).fold(0, |blocked, slot| blocked | stop(slot, all & !blocked))
    }

    /// The first hit. Ties go to the lower id, and then to the lower triangle.
    pub fn cast(&self, from: DVec3, to: DVec3, blockers: Blockers) -> Option<CastHit> {
        let (t, instance, triangle) = self.first_crossing(&blockers.segment(from, to)?, blockers)?;
        Some(CastHit {
            id: instance.id,
            triangle,
            distance: t * from.distance(to),
            at: (from + (to - from) * t).into(),
        })
    }

    /// As [`Self::cast`]: how far along the segment, the occluder, and the triangle.
    pub fn first_crossing(&self, segment: &Segment, blockers: Blockers) -> Option<(f64, &OccluderInstance, u32)> {
        let (mut first, mut segment) = (None::<(f64, &OccluderInstance, u32)>, *segment);
        self.along(&segment.clone(), blockers, |instance| {
            if let Some((t, triangle)) = instance.placed.bvh.first_crossing(&instance.placed.segment(&segment))
                && first.is_none_or(|(least, other, _)| (t, instance.id) < (least, other.id))
            {
                (first, segment.most) = (Some((t, instance, triangle)), t.next_up());
            }
            segment.most
        });
        first
    }

    /// Offers each occluder that may be in the way. `visit` gives the share of the segment that is still of interest, or
    /// a negative one to stop.
    #[inline]
    pub(super) fn along<'a>(
        &'a self,
        segment: &Segment,
        blockers: Blockers,
        mut visit: impl FnMut(&'a OccluderInstance) -> f64,
    ) {
        let mut limit = segment.most;
        let mut offer = |instance: &'a OccluderInstance| {
            if blockers.include(instance) {
                limit = visit(instance);
            }
            limit
        };
        if self.instances.len() > FEW {
            let mut offer = |slot: u32| offer(&self.instances[slot as usize]);
            return self.tree.traverse(segment.from, segment.delta, blockers.layers, &mut offer);
        }
        for instance in &self.instances {
            if offer(instance) < 0.0 {
                return;
            }
        }
    }
}
