//! Casts among the occluders of a scene.

use glam::DVec3;

use crate::bvh::mesh::{PACKET, RayPacket, Segment};
use crate::bvh::set_bits;
use crate::scene::{Instance, Occluders};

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

/// Which occluders a cast heeds.
#[derive(Clone, Copy)]
pub(crate) struct Blockers {
    pub layers: u32,
    /// Owners whose bodies let it pass: who looks, and who is looked at.
    pub except: [Option<u64>; 2],
}

impl Blockers {
    #[inline]
    pub fn on(layers: u32) -> Self {
        Self { layers, except: [None; 2] }
    }

    #[inline]
    fn include(&self, instance: &Instance) -> bool {
        let body = instance.occluder.body_of;
        instance.layers & self.layers != 0 && (body.is_none() || !self.except.contains(&body))
    }
}

impl Occluders {
    #[inline]
    pub fn block(&self, from: DVec3, to: DVec3, blockers: Blockers) -> bool {
        if let [level] = &self.instances[..] {
            let segment = level.segment(from, to - from, from.distance(to)).filter(|_| blockers.include(level));
            return segment.is_some_and(|segment| level.tree.blocks(&segment));
        }
        let mut blocked = false;
        self.along(from, to, blockers, |instance, segment| {
            blocked = instance.tree.blocks(&segment);
            if blocked { -1.0 } else { 1.0 }
        });
        blocked
    }

    /// A bit for each of the segments from one point to up to [`PACKET`] others, set where it is blocked.
    ///
    /// `owner` says whom each end belongs to, whose body lets that segment pass.
    pub fn block_packet(&self, from: DVec3, ends: &[DVec3], blockers: Blockers, owner: &dyn Fn(usize) -> u64) -> u32 {
        let mut packet = RayPacket { from, deltas: [[0.0; PACKET]; 3], margins: [0.0; PACKET] };
        for (index, &end) in ends.iter().enumerate().take(PACKET) {
            let [x, y, z] = &mut packet.deltas;
            [x[index], y[index], z[index]] = (end - from).to_array();
        }
        let lengths = std::array::from_fn(|index| packet.delta(index).length());
        let mut stop = |slot: u32, mut mask: u32| {
            let instance = &self.instances[slot as usize];
            if !blockers.include(instance) {
                return 0;
            }
            if let Some(body) = instance.occluder.body_of {
                set_bits(mask).filter(|&index| owner(index) == body).for_each(|index| mask ^= 1 << index);
            }
            if mask.count_ones() >= SMALLEST_PACKET {
                return instance.tree.blocks_packet(&instance.packet(&packet, &lengths), mask);
            }
            let segment = |index: usize| instance.segment(from, packet.delta(index), lengths[index]);
            let blocked =
                set_bits(mask).filter(|&index| segment(index).is_some_and(|each| instance.tree.blocks(&each)));
            blocked.fold(0, |all, index| all | 1 << index)
        };
        if self.instances.len() > FEW {
            return self.tree.traverse_packet(from, ends, blockers.layers, &mut stop);
        }
        let all = ((1_u64 << ends.len()) - 1) as u32;
        (0..self.instances.len() as u32).fold(0, |blocked, slot| blocked | stop(slot, all & !blocked))
    }

    /// The first hit. Ties go to the lower id, and then to the lower triangle.
    pub fn cast(&self, from: DVec3, to: DVec3, blockers: Blockers) -> Option<CastHit> {
        let mut first = (1.0_f64, 0, 0);
        self.along(from, to, blockers, |instance, segment| {
            let segment = Segment { most: segment.most.min(first.0.next_up()), ..segment };
            if segment.least < segment.most
                && let Some((t, triangle)) = instance.tree.first_crossing(&segment)
                && (t, instance.id, triangle) < first
            {
                first = (t, instance.id, triangle);
            }
            first.0
        });
        let (t, id, triangle) = first;
        (t < 1.0).then(|| CastHit {
            id,
            triangle,
            distance: t * from.distance(to),
            at: (from + (to - from) * t).into(),
        })
    }

    /// Offers each occluder that may be in the way. `visit` answers as in [`InstanceBvh::traverse`].
    #[inline]
    fn along(&self, from: DVec3, to: DVec3, blockers: Blockers, mut visit: impl FnMut(&Instance, Segment) -> f64) {
        let delta = to - from;
        let (length, mut limit) = (delta.length(), 1.0);
        let mut offer = |instance: &Instance| {
            if blockers.include(instance)
                && let Some(segment) = instance.segment(from, delta, length)
            {
                limit = visit(instance, segment);
            }
            limit
        };
        if length == 0.0 {
            return;
        }
        if self.instances.len() > FEW {
            return self.tree.traverse(from, delta, blockers.layers, &mut |slot| offer(&self.instances[slot as usize]));
        }
        for instance in &self.instances {
            if offer(instance) < 0.0 {
                return;
            }
        }
    }
}
