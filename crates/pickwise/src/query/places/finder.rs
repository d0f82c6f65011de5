//! What the searches for places of one query share.

use std::cell::{Cell, RefCell};

use glam::{DMat3, DVec2, DVec3, IVec2};

use super::grid::{Depths, Grid};
use super::view::View;
use crate::bvh::Work;
use crate::bvh::mesh::Segment;
use crate::bvh::view::{Footprint, ViewQuery};
use crate::geometry::{Aabb, Facet, Parallelepiped};
use crate::query::occlusion::{Blocker, Occlusion, Shadow, Subject};
use crate::scene::{MeshInstance, SAMPLES};
use crate::{Filter, Polygon};

/// A box stands for this many things when it is decided how long to try to prove it hidden.
const BOX_WORTH: usize = 64;
/// What casts no shadow, such as a scan, is searched behind to the pixel only within this many logical pixels of the pointer. With
/// the default settings, that is as far as a thing can be and qualify.
const FINE: f64 = 80.0;
/// The same for a pointer's runners-up. It is as far as a mouse can miss a thing that is to beat a scan.
const FINE_FOR_RIVALS: f64 = 6.0;

pub(in crate::query) struct Finder<'a> {
    pub view: &'a View<'a>,
    pub occlusion: &'a Occlusion<'a>,
    /// With a lasso, any place inside it will do.
    pub lasso: Option<&'a Polygon>,
    grid: RefCell<Option<Grid>>,
    scan_grid: RefCell<Option<Grid>>,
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
        self.count(self.occlusion.take_work());
        self.work.take()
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
    /// solid that it meets and its distance, unless a scan hides that. It is known to meet no scan before `first_scan`.
    pub fn cast_ray(&self, first_scan: f64) -> Option<(Blocker, f64)> {
        let slant = self.view.depth(self.view.ray.dir);
        let segment = self.occlusion.drawn.through_meshes(&self.view.ray, self.view.far / slant)?;
        let (Segment { from, delta, most, .. }, occlusion) = (segment, self.occlusion);
        let solid = occlusion.cast_at_solids(occlusion.hiding, from, delta, most, Subject::ANY)?;
        let distance = solid.t * delta.length();
        if distance > first_scan && occlusion.cast_at_scans(from, delta, solid.t, Subject::ANY).is_some() {
            return None;
        }
        self.first_shadow.set(solid.shadow);
        Some((solid, distance))
    }

    /// About what share of a mesh is in the viewport, is not cut away, and has no other mesh before it.
    pub fn share_shown(&self, mesh: &MeshInstance, subject: Subject) -> f64 {
        let (view, drawn, affine) = (self.view, &self.occlusion.drawn, &mesh.transform().affine);
        let shows = |point: DVec3| {
            let from = view.eye.facing(point);
            view.drawn_at(point - view.ray.start).is_some()
                && !self.filter().cuts(point)
                && drawn.part(from, point - from).is_none_or(|line| !drawn.any_mesh(&line, subject))
        };
        let shown = mesh.mesh().summary().samples.iter().filter(|&&point| shows(affine.transform_point3(point.into())));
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

    /// Whether the sample in the middle of a cell meets a solid that hides things, before a depth.
    ///
    /// That may be a nearer face of the thing that is asked about, which then shows there in its place.
    pub(super) fn solids_cover(&self, cell: IVec2, depth: f64) -> bool {
        let Self { view, occlusion, .. } = *self;
        self.grid.borrow_mut().get_or_insert_with(|| Grid::EMPTY).is_covered(cell, 0.0, depth, |pixel, depth| {
            let [from, step] = view.line(pixel);
            if let Some(blocked) = occlusion.kept_entry(from, step, depth) {
                return Depths { blocked, ..Depths::UNKNOWN };
            }
            // Further than was asked, so that the next question seldom needs another cast.
            let far = 4.0 * depth;
            match occlusion.cast_at_solids(occlusion.hiding, view.ray.start + from, step * far, 1.0, Subject::ANY) {
                Some(solid) => Depths { clear: far * solid.t, blocked: far * solid.t },
                None => Depths { clear: far, ..Depths::UNKNOWN },
            }
        })
    }

    fn scans_cover(&self, cell: IVec2, depth: f64) -> bool {
        let Self { view, occlusion, .. } = *self;
        let look = |pixel, depth| {
            let [from, step] = view.line(pixel);
            match occlusion.cast_at_scans(view.ray.start + from, step * depth, 1.0, Subject::ANY) {
                Some(scan) => Depths { blocked: depth * scan.t, ..Depths::UNKNOWN },
                None => Depths { clear: depth, ..Depths::UNKNOWN },
            }
        };
        occlusion.may_meet_scans() && {
            let chink = self.chink(Grid::middle(cell).length());
            self.scan_grid.borrow_mut().get_or_insert_with(|| Grid::EMPTY).is_covered(cell, chink, depth, look)
        }
    }

    /// Whether a scan that has just hidden a place of a facet plainly hides all of it.
    pub(super) fn scan_hides(&self, facet: &Facet, subject: Subject) -> bool {
        let Some(buffer) = &self.occlusion.buffer else { return self.occlusion.last_disc_hides(facet, subject) };
        let (view, corners) = (self.view, facet.corners().iter().copied());
        let (depth, rectangle) = view.front_of(corners, f64::INFINITY);
        buffer.hides_all(rectangle.map(|pixel| view.pointer + pixel), view.camera.depth(view.ray.start) + depth)
    }

    /// How many pixels apart the casts at what has no shadow may be, so far from the pointer. It is 0 where the grid's own step holds.
    pub(super) fn chink(&self, pixels: f64) -> f64 {
        let fine = if self.filter().seeks_rivals { FINE_FOR_RIVALS } else { FINE };
        let is_coarse = self.lasso.is_none() && pixels > (fine * self.view.camera.scale()).max(3.0);
        if is_coarse { pixels / 3.0 } else { 0.0 }
    }

    /// True only if no part of a box in the world shows within so many pixels of the pointer.
    pub fn hides(&self, solid: &Parallelepiped, reach: f64, subject: Subject) -> bool {
        let view = self.view;
        if self.is_dense.get() {
            let (depth, rectangle @ [min, max]) = view.front_of(solid.corners().map(|at| at - view.ray.start), reach);
            if depth > view.projection.near && (max - min).max_element() <= 20.0 {
                let is_covered = |cell| self.solids_cover(cell, depth) || self.scans_cover(cell, depth);
                return Grid::cells(rectangle).all(|(cell, _)| subject.overlay == 0 && is_covered(cell));
            }
        }
        self.occlusion.hides_box(solid, &view.planes_around(view.window(reach)), subject, BOX_WORTH)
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
                if filter.keeps(id, &mesh.attributes(id)) && filter.encloses(mesh.centre()) {
                    visit(id, mesh, footprint);
                }
            },
        );
        self.count(Work { nodes, ..Work::default() });
    }
}
