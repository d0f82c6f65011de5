//! The search under the rule [`Visible`].
//!
//! It casts the pointer's ray first. The score of what that meets limits how far from the pointer anything better can be,
//! and the triangle that it meets hides most of what is behind. Only the things that are left are searched for a place.

mod assess;
mod particles;
mod scans;

use std::cell::{Cell, RefCell};

pub(super) use assess::{Assessor, Body, Entrant};

use super::collector::{Collector, Group};
use super::rules::{Bulk, Visible, around_pointer};
use crate::bvh::{Cutoff, Limits, Work};
use crate::geometry::Parallelepiped;
use crate::query::occlusion::{Hiding, Occlusion, Subject, Visibility};
use crate::query::places::{Finder, Place, View};
use crate::query::{BroadPhase, Copies, Thing, Visitor};
use crate::scene::CloudInstance;
use crate::{Aim, Camera, Error, Filter, Hit, Result, Scene};

/// After this many hidden targets and points a search starts again, and skips the nodes that are hidden as a whole.
const PATIENCE: u32 = 24;

impl Visible {
    /// Hands over what scores things by this rule, for a scene and an aim.
    pub(super) fn with_assessor<T>(
        self,
        scene: &Scene,
        aim: &Aim<'_>,
        filter: &Filter<'_>,
        run: impl FnOnce(&Assessor<'_>) -> T,
    ) -> T {
        View::with_grain(aim, self.grain(aim.camera().map_or(1.0, Camera::scale)), |view| {
            let occlusion = Occlusion::new(Visibility::new(scene, filter), view.eye, aim.camera(), Hiding::Everything);
            run(&Assessor { rule: self.scaled(view.camera.scale()), aim, finder: &Finder::new(view, &occlusion) })
        })
    }

    /// Offers the collector all that qualifies.
    pub(super) fn gather(
        self,
        scene: &Scene,
        aim: &Aim<'_>,
        filter: &Filter<'_>,
        kept: &mut Collector<'_>,
    ) -> Result<Work> {
        self.with_assessor(scene, aim, filter, |assessor| {
            let (fault, patience) = (RefCell::default(), PATIENCE.into());
            let search = Search { assessor, scene, filter, kept: kept.into(), fault, patience, met: Cell::default() };
            search.run(false);
            if search.patience.get() == 0 {
                search.kept.borrow_mut().clear();
                search.patience.set(u32::MAX);
                search.run(true);
            }
            search.fault.take().map_or_else(|| Ok(assessor.finder.take_work()), Err)
        })
    }
}

struct Search<'a, 'c> {
    assessor: &'a Assessor<'a>,
    scene: &'a Scene,
    filter: &'a Filter<'a>,
    kept: RefCell<&'a mut Collector<'c>>,
    fault: RefCell<Option<Error>>,
    patience: Cell<u32>,
    met: Cell<scans::Met>,
}

/// One pass over the things that are drawn on top, or over the rest.
struct Pass<'s, 'a, 'c> {
    search: &'s Search<'a, 'c>,
    is_on_top: bool,
    /// The mesh that the ray met, which has been offered.
    offered: Option<u64>,
    /// No thing of this pass can be further from the pointer, in pixels, or deeper.
    limits: Cell<[f64; 2]>,
}

impl Search<'_, '_> {
    fn run(&self, skips_hidden: bool) {
        let finder = self.assessor.finder;
        let first_scan = if self.scene.clouds.shells.is_empty() { f64::INFINITY } else { self.meet_scans() };
        if self.scene.has_overlays() {
            Pass::new(self, true, None).run(false);
        }
        let offered = finder.cast_ray(first_scan).and_then(|(blocker, distance)| {
            let (slot, part) = blocker.face?;
            let (id, mesh) = self.scene.mesh_in(slot);
            let place = Place { offset: finder.view.ray.dir * distance, pixels: 0.0, part };
            (mesh.attributes(id).overlay == 0 && self.filter.keeps(id, &mesh.attributes(id))).then(|| {
                self.assessor
                    .hit_at(&Entrant::of_mesh(id, mesh, finder.view.ray.dir), place)
                    .map(|hit| self.keep(hit))
                    .ok();
                id
            })
        });
        Pass::new(self, false, offered).run(skips_hidden);
    }

    /// The most pixels from the pointer at which a thing with this handicap can still be kept, or a negative number.
    fn reach(&self, handicap: f64, is_on_top: bool) -> f64 {
        let rule = &self.assessor.rule;
        let handicap = handicap - self.filter.adjust.map_or(0.0, |(most, _)| libm::log(most));
        let gap = match self.kept.borrow().worst {
            _ if self.patience.get() == 0 || self.fault.borrow().is_some() => return -1.0,
            Some(worst) if worst.priority.0 > 0 => -1.0,
            Some(worst) if worst.group != Group::Enclosing => rule.widest_gap(worst.key, handicap),
            _ => f64::INFINITY,
        };
        self.assessor.finder.view.pixels_of(if is_on_top { gap.max(rule.spread) } else { gap })
    }

    fn keep(&self, hit: Hit) {
        match self.assessor.adjusted(hit) {
            Ok(hit) => hit.into_iter().for_each(|hit| self.kept.borrow_mut().offer(hit)),
            Err(fault) => *self.fault.borrow_mut() = Some(fault),
        }
    }
}

impl<'s, 'a, 'c> Pass<'s, 'a, 'c> {
    fn new(search: &'s Search<'a, 'c>, is_on_top: bool, offered: Option<u64>) -> Self {
        let pass = Self { search, is_on_top, offered, limits: [0.0; 2].into() };
        pass.tighten();
        pass
    }

    /// Works out the limits from what has been kept.
    fn tighten(&self) {
        let Search { assessor, scene, .. } = self.search;
        let least = assessor.rule.handicap(Bulk { area: 0.0, span: 0.0 }, 0.0, scene.heaviest.max(1e-50));
        let reach = self.search.reach(least, self.is_on_top).min(assessor.widest_reach());
        self.limits
            .set([reach, if self.is_on_top { assessor.finder.view.far } else { assessor.finder.backdrop(reach) }]);
    }

    /// The limits for the bounds of things. One that qualifies by its centre may show further off than this.
    fn near_pointer(&self) -> [f64; 2] {
        let (Assessor { rule, finder, .. }, [reach, far]) = (self.search.assessor, self.limits.get());
        [reach.min(finder.view.pixels_of(rule.margin.max(rule.min_radius))), far]
    }

    fn run(&self, skips_hidden: bool) {
        let Search { assessor: Assessor { finder, .. }, scene, filter, .. } = *self.search;
        let view = finder.view;
        finder.meshes(&|| self.near_pointer(), &|| self.limits.get()[0], self.is_on_top, &mut |id, mesh, footprint| {
            if Some(id) != self.offered {
                self.consider(
                    &Entrant::of_mesh(id, mesh, view.ray.dir),
                    footprint.gap,
                    footprint.depths[1],
                    &|reach, subject| finder.likely_hides(mesh.in_world().bounds, reach, subject),
                );
            }
        });
        let [reach, far] = self.near_pointer();
        if reach < 0.0 || scene.targets().len() == 0 && scene.clouds.shells.is_empty() {
            return;
        }
        let mut envelope = around_pointer(view.camera, view.ray, reach, false);
        envelope.ahead[1] = envelope.ahead[1].min(far);
        let hides = |solid: &Parallelepiped, _, subject: Subject| finder.hides(solid, self.limits.get()[0], subject);
        let hides = skips_hidden.then_some(&hides as _);
        filter.with_planes(None, |planes| {
            let limits = Limits { planes, range: filter.range, ..Limits::NONE };
            let phase = BroadPhase { envelope: &envelope, limits: &limits, filter, points: true, hides };
            finder.count(scene.broad_phase(&phase, &mut { self }));
        });
    }

    /// Searches a thing for a place, unless its bounds rule it out: its least gap, and its greatest depth.
    fn consider(
        &self,
        entrant: &Entrant<'_>,
        least_gap: f64,
        depth: f64,
        is_hidden: &dyn Fn(f64, Subject) -> bool,
    ) -> bool {
        let (search @ Search { assessor, .. }, subject) = (self.search, entrant.subject());
        if (subject.overlay > 0) != self.is_on_top {
            return false;
        }
        let far = self.limits.get()[1];
        let s = assessor.finder.view.pixels_per_unit(depth.min(far));
        let reach = search.reach(assessor.rule.handicap(entrant.bulk, s, entrant.weight), self.is_on_top);
        if reach < least_gap {
            return false;
        }
        let reach = reach.min(assessor.reach_of(entrant));
        let hit = (reach >= least_gap && !is_hidden(reach, subject)).then(|| assessor.assess(entrant, reach, far).ok());
        hit.flatten()
            .inspect(|&hit| {
                search.keep(hit);
                self.tighten();
            })
            .is_some()
    }
}

impl Visitor for &Pass<'_, '_, '_> {
    fn open(&mut self, shell: &CloudInstance, phase: &BroadPhase<'_>) -> Work {
        if shell.is_scan() { self.search_scan(shell, phase) } else { shell.broad_phase(shell.id, phase, self) }
    }

    fn cutoff(&self, _: bool) -> Cutoff {
        match self.near_pointer()[0] {
            reach if reach < 0.0 || self.search.patience.get() == 0 => Cutoff::SHUT,
            reach => Cutoff { score: reach, ..Cutoff::OPEN },
        }
    }

    fn offer(&mut self, thing: &Thing) -> Copies {
        let Search { assessor: Assessor { finder, .. }, filter, kept, patience, .. } = self.search;
        let (centre, size) = (thing.solid.at - finder.view.ray.start, thing.solid.size());
        let (least_gap, misses) = (finder.view.least_gap(centre, size) * (1.0 - 1e-9), finder.misses());
        finder.count(Work { scored: 1, ..Work::default() });
        let worst = kept.borrow().worst;
        let qualifies = filter.encloses(thing.solid.at)
            && self.consider(&Entrant::of_thing(thing), least_gap, finder.view.depth(centre) + size, &|_, _| false);
        if !qualifies && finder.misses() > misses {
            patience.set(patience.get().saturating_sub(1));
        }
        // A copy has the same score and a higher index, so it matters only if this one was kept.
        let was_kept = qualifies && (worst.is_none() || worst != kept.borrow().worst);
        if was_kept || filter.adjust.is_some() { Copies::MayMatter } else { Copies::CannotMatter }
    }
}
