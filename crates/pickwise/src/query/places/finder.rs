//! What the searches for places of one query share.

use std::cell::{Cell, RefCell};

use glam::{DMat3, DVec2, DVec3, IVec2};

use super::grid::Grid;
use super::scan_grid::{Cover, ScanGrid};
use super::view::View;
use crate::bvh::Work;
use crate::bvh::view::{Footprint, ViewQuery};
use crate::geometry::{Aabb, Facet, Parallelepiped};
use crate::query::occlusion::{Blocker, Occlusion, Shadow, Subject};
use crate::scene::{MeshInstance, SAMPLES};
use crate::{Filter, Polygon};

/// A box stands for this many things when it is decided how long to try to prove it hidden.
const BOX_WORTH: usize = 64;

pub(in crate::query) struct Finder<'a> {
    pub view: &'a View<'a>,
    pub occlusion: &'a Occlusion<'a>,
    /// With a lasso, any place inside it will do.
    pub lasso: Option<&'a Polygon>,
    grid: RefCell<Option<Grid>>,
    scan_grid: RefCell<Option<ScanGrid>>,
    /// Whether triangles of a few pixels have been in the way.
    pub(super) is_dense: Cell<bool>,
    /// Of what the pointer's ray meets first.
    first_shadow: Cell<Option<Shadow>>,
    /// How many casts at places have been blocked.
    misses: Cell<u32>,
    work: Cell<Work>,
}

impl<'a> Finder<'a> {
    #[inline]
    pub fn new(view: &'a View<'a>, occlusion: &'a Occlusion<'a>) -> Self {
        let (is_dense, misses, work) = Default::default();
        Self {
            view,
            occlusion,
            lasso: None,
            grid: RefCell::new(None),
            scan_grid: RefCell::new(None),
            is_dense,
            first_shadow: Cell::new(None),
            misses,
            work,
        }
    }

    pub fn filter(&self) -> &'a Filter<'a> {
        self.occlusion.visibility.filter
    }

    /// The work since this was last asked.
    pub fn take_work(&self) -> Work {
        self.count(self.occlusion.scan_trail.take().work);
        Work { casts: self.occlusion.take_casts(), ..self.work.take() }
    }

    pub fn misses(&self) -> u32 {
        self.misses.get()
    }

    pub fn count_miss(&self) {
        self.misses.set(self.misses.get().saturating_add(1));
    }

    pub fn count(&self, more: Work) {
        let mut work = self.work.get();
        work += more;
        self.work.set(work);
    }

    /// Casts the pointer's own ray as far as meshes go, which tells later searches what is likely to be hidden. Gives the
    /// blocker and its distance.
    pub fn cast_ray(&self) -> Option<(Blocker, f64)> {
        let slant = self.view.depth(self.view.ray.dir);
        let segment = self.occlusion.drawn.through_meshes(&self.view.ray, self.view.far / slant)?;
        let blocker = self.occlusion.cast_along(segment.from, segment.delta, segment.most, Subject::ANY)?;
        let distance = blocker.t * segment.delta.length();
        self.first_shadow.set(blocker.shadow);
        Some((blocker, distance))
    }

    /// About what share of a mesh is in the viewport, is not cut away, and has no other mesh before it.
    pub fn share_shown(&self, mesh: &MeshInstance, subject: Subject) -> f64 {
        let (view, drawn, affine) = (self.view, &self.occlusion.drawn, &mesh.placed.transform.affine);
        let shows = |point: DVec3| {
            let from = view.eye.facing(point);
            view.drawn_at(point - view.ray.start).is_some()
                && !self.filter().cuts(point)
                && drawn.part(from, point - from).is_none_or(|line| !drawn.any_mesh(&line, subject))
        };
        let shown =
            mesh.placed.mesh.summary().samples.iter().filter(|&&point| shows(affine.transform_point3(point.into())));
        shown.count() as f64 / SAMPLES as f64
    }

    /// A depth past which nothing without an overlay shows, within so many pixels of the pointer.
    pub fn backdrop(&self, reach: f64) -> f64 {
        let ([min, max], Some(shadow)) = (self.view.window(reach), self.first_shadow.get()) else {
            return self.view.far;
        };
        let corners = [min, DVec2::new(min.x, max.y), max, DVec2::new(max.x, min.y)];
        let deepest = corners.into_iter().try_fold(0.0, |deepest: f64, corner| {
            let [from, step] = self.view.line(corner);
            Some(deepest.max(shadow.entry(from, step)?))
        });
        deepest.map_or(self.view.far, |deepest| deepest.min(self.view.far))
    }

    /// Whether a shadow is large enough on screen to be worth cutting out of a facet.
    pub(super) fn is_coarse(&self, shadow: &Shadow) -> bool {
        shadow.span * self.view.pixels_per_unit(self.view.depth(shadow.middle)) >= 3.0
    }

    pub(super) fn is_covered(&self, cell: IVec2, depth: f64, subject: Subject) -> bool {
        let mut grid = self.grid.borrow_mut();
        subject.overlay == 0
            && (grid.get_or_insert_with(|| Grid::EMPTY).is_covered(cell, depth, self.view, self.occlusion)
                || self.scans_cover([Grid::middle(cell); 2], depth, f64::INFINITY, subject))
    }

    /// Whether scans stand before a depth all over a rectangle, as far as that is within `reach` of the pointer.
    #[inline]
    pub(super) fn scans_cover(&self, rectangle: [DVec2; 2], depth: f64, reach: f64, subject: Subject) -> bool {
        let Self { view, occlusion, .. } = *self;
        let cover = Cover { view, occlusion, rectangle, depth, reach, coarsens: self.lasso.is_none() };
        occlusion.may_meet_scans()
            && subject.overlay == 0
            && self.scan_grid.borrow_mut().get_or_insert_with(|| ScanGrid::EMPTY).covers(&cover)
    }

    /// Whether scans hide all of a facet that is within `reach` of the pointer.
    pub(super) fn scans_hide(&self, facet: &Facet, reach: f64, subject: Subject) -> bool {
        if !self.occlusion.may_meet_scans() || self.lasso.is_some() {
            return false;
        }
        let (view, window) = (self.view, self.view.window(reach));
        let corners = facet.corners().iter().copied();
        let depth = corners.clone().map(|corner| view.depth(corner)).fold(f64::INFINITY, f64::min);
        let [min, max] = view.rectangle(corners);
        let rectangle @ [min, max] = [min.max(window[0]), max.min(window[1])];
        // A facet that is past rounding has no rectangle to go by.
        depth > view.projection.near
            && (max - min).max_element() < 1e9
            && self.scans_cover(rectangle, depth, reach, subject)
    }

    /// True only if no part of a box in the world shows within so many pixels of the pointer.
    pub fn hides(&self, solid: &Parallelepiped, reach: f64, subject: Subject) -> bool {
        let (view, window) = (self.view, self.view.window(reach));
        if self.is_dense.get() {
            let corners = || solid.corners().map(|corner| corner - view.ray.start);
            let depth = corners().map(|corner| view.depth(corner)).fold(f64::INFINITY, f64::min);
            let [min, max] = view.rectangle(corners());
            let rectangle @ [min, max] = [min.max(window[0]), max.min(window[1])];
            if depth > view.projection.near && (max - min).max_element() <= 20.0 {
                return Grid::cells(rectangle).all(|(cell, _)| self.is_covered(cell, depth, subject));
            }
        }
        self.occlusion.hides_box(solid, &view.planes_around(window), subject, BOX_WORTH)
    }

    /// As [`Self::hides`], but it tries only where the casts so far make that likely.
    pub fn likely_hides(&self, bounds: Aabb, reach: f64, subject: Subject) -> bool {
        self.misses.get() >= 8 && self.hides(&bounds.under(DMat3::IDENTITY, DVec3::ZERO), reach, subject)
    }

    /// Offers each mesh that the filter keeps, and that may show within the limits: so many pixels, and a depth.
    /// A node is passed over if none of it shows within `reach`.
    pub fn meshes(
        &self,
        limits: &dyn Fn() -> [f64; 2],
        reach: &dyn Fn() -> f64,
        may_be_on_top: bool,
        visit: &mut dyn FnMut(u64, &'a MeshInstance, Footprint),
    ) {
        let (scene, filter) = (self.occlusion.visibility.scene, self.filter());
        let skips = |bounds| !may_be_on_top && self.likely_hides(bounds, reach(), Subject::ANY);
        let projection = self.view.projection.after(DMat3::IDENTITY, -self.view.ray.start);
        let nodes = scene.meshes.bvh.in_view(
            &projection,
            filter.layers,
            ViewQuery { limits, skips: &skips },
            &mut |slot, footprint| {
                let (id, mesh) = scene.mesh_in(slot);
                if filter.keeps(id, &mesh.placed.attributes(id)) && filter.encloses(mesh.centre()) {
                    visit(id, mesh, footprint);
                }
            },
        );
        self.count(Work { nodes, ..Work::default() });
    }
}
