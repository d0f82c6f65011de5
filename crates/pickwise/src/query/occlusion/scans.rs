//! Casts at the surfaces that a scene's clouds show.

use glam::DVec3;

use crate::bvh::{Ball, Cutoff, Envelope, Limits, LowerBound, Work};
use crate::geometry::{Ray, length};
use crate::scene::{CloudInstance, Offer, SurfaceCast, SurfaceHit};
use crate::{Filter, Hit, Scene};

/// The surfaces of the scans that a filter keeps and a test passes. As a mesh does, one that a pointer has passed over stays.
#[derive(Clone, Copy)]
pub(crate) struct Scans<'a> {
    pub scene: &'a Scene,
    pub filter: &'a Filter<'a>,
    pub counts: &'a dyn Fn(&CloudInstance) -> bool,
}

impl<'a> Scans<'a> {
    /// Where a stretch of a ray first meets one.
    pub fn first(&self, ray: Ray, span: [f64; 2], work: &mut Work) -> Option<(&'a CloudInstance, SurfaceHit)> {
        let (slot, hit) = self.cast(ray, self.filter.uncut(ray.start, ray.dir, span)?, None, work)?;
        Some((&self.scene.clouds.shells[slot], hit))
    }

    /// The slot of a shell that an uncut stretch of a ray meets, and where. See [`SurfaceCast`] for `hiding`.
    pub(in crate::query) fn cast(
        &self,
        ray: Ray,
        mut span: [f64; 2],
        hiding: Option<f64>,
        work: &mut Work,
    ) -> Option<(usize, SurfaceHit)> {
        let (clouds, mut best) = (&self.scene.clouds, None::<(usize, SurfaceHit)>);
        let (envelope, mut inside) =
            (Envelope { ahead: span, ..Envelope::tube(ray, LowerBound::Ahead) }, Work::default());
        *work += clouds.bvh.search(&envelope, &Limits::NONE, self.filter.layers, Cutoff::OPEN, &mut |slot| {
            let shell = &clouds.shells[slot];
            let hit = self.with_cast(shell, ray, span, hiding, |cast| shell.cast(cast, &mut inside)).flatten();
            let key = |slot: usize, hit: &SurfaceHit| (hit.distance, clouds.shells[slot].id);
            if let Some(hit) = hit.filter(|hit| best.is_none_or(|best| key(slot, hit) < key(best.0, &best.1))) {
                (best, span[1]) = (Some((slot, hit)), hit.distance);
            }
            match best {
                None => Cutoff::OPEN,
                Some(_) if hiding.is_some() => Cutoff::SHUT,
                Some((_, hit)) => Cutoff { score: hit.distance, ..Cutoff::OPEN },
            }
        });
        *work += inside;
        best
    }

    /// Lends `run` the cast at one shell, unless none of that is there.
    pub(in crate::query) fn with_cast<R>(
        &self,
        shell: &CloudInstance,
        ray: Ray,
        span: [f64; 2],
        hiding: Option<f64>,
        run: impl FnOnce(&SurfaceCast<'_>) -> R,
    ) -> Option<R> {
        let (filter, points) = (self.filter, shell.points());
        let classes = points.class_mask(filter.classes).filter(|_| self.has(shell))?;
        let is_vetoed = |place: usize, at: DVec3| {
            let hit =
                || Hit::new(shell.id, owner_of(shell), Some(points.indices.get(place)), at, length(at - ray.start));
            filter.adjust.is_some_and(|(_, adjust)| adjust(&hit()).is_none())
        };
        let keeps = |place: usize, at| {
            filter.keeps_class(points.class(place)) && filter.encloses(at) && !filter.cuts(at) && !is_vetoed(place, at)
        };
        let continues = |at, radius| self.has_other_within(shell, at, radius);
        Some(run(&SurfaceCast { ray, span, hiding, classes, keeps: &keeps, continues: &continues, gauge: None.into() }))
    }

    fn has(&self, shell: &CloudInstance) -> bool {
        let is_skipped = self.filter.skips_id(shell.id) || self.filter.skips_owner(owner_of(shell));
        shell.placed.attributes(shell.id).live_layers() & self.filter.layers != 0
            && !is_skipped
            && (self.counts)(shell)
            && shell.is_scan()
    }

    /// Whether a scan other than `own` has a point within a radius of a place. That closes the seams between tiles.
    fn has_other_within(&self, own: &CloudInstance, at: DVec3, radius: f64) -> bool {
        let (clouds, mut found) = (&self.scene.clouds, false);
        if clouds.shells.len() > 1 {
            clouds.bvh.nearest(at, radius, &Limits::NONE, self.filter.layers, &mut |slot| {
                let shell = &clouds.shells[slot];
                if !found && !std::ptr::eq(shell, own) && self.has(shell) {
                    let mut ball = Ball::new(at, &Limits::NONE, &shell.space, u32::MAX);
                    ball.shrink_to(radius);
                    shell.points().nearest(&mut ball, 1, true, &mut |place, _| {
                        found |= length(shell.space.world(shell.points().local(place)) - at) <= radius;
                        Offer::Kept
                    });
                }
                radius
            });
        }
        found
    }
}

fn owner_of(shell: &CloudInstance) -> u64 {
    shell.placed.owner.unwrap_or(shell.id)
}
