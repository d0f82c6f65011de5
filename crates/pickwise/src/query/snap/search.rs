//! The search for a snap.
//!
//! It finds the nearest point (a vertex or a midpoint) and the nearest edge that show. The point wins if it is no further
//! than the edge plus a zone. The zone is a third of the way between two points of that edge on screen, so however short the
//! edge is, the middle thirds stay its own.

use std::cell::Cell;

use glam::DVec3;

use super::lines::Lines;
use super::settings::{Snap, SnapKind, Snapped};
use crate::geometry::Facet;
use crate::query::occlusion::Subject;
use crate::query::pick::mesh_hit;
use crate::query::places::{Finder, Place, PlaceSearch};
use crate::scene::MeshInstance;
use crate::{Aim, Hit};

/// A place that shows, and its pixels from the pointer.
type Found = Cell<Option<(Snapped, f64)>>;

pub(super) struct Search<'a> {
    finder: &'a Finder<'a>,
    aim: &'a Aim<'a>,
    snap: &'a Snap,
    radius: f64,
    /// The mesh that the ray meets first, with the place.
    met: Option<(u32, Place)>,
    far: f64,
    point: Found,
    edge: Found,
    face: Found,
}

impl<'a> Search<'a> {
    pub fn new(finder: &'a Finder<'a>, aim: &'a Aim<'a>, snap: &'a Snap) -> Self {
        let radius = finder.view.pixels_of(snap.radius * finder.view.camera.scale());
        let met = finder.cast_ray().and_then(|(blocker, distance)| {
            blocker.face.map(|(slot, part)| (slot, Place { offset: aim.ray.dir * distance, pixels: 0.0, part }))
        });
        let far = if finder.occlusion.drawn.scene.has_overlays() { finder.view.far } else { finder.backdrop(radius) };
        Self { finder, aim, snap, radius, met, far, point: None.into(), edge: None.into(), face: None.into() }
    }

    pub fn run(&self) -> Option<Snapped> {
        let Snap { vertex, midpoint, edge, face, .. } = *self.snap;
        if vertex || midpoint || edge {
            // No edge is further than the points on it.
            let furthest = if vertex || midpoint { &self.point } else { &self.edge };
            self.each_mesh(furthest, &|id, mesh| self.search_lines(id, mesh, furthest));
        }
        match (self.point.get(), self.edge.get()) {
            (Some((point, pixels)), Some((edge, to_edge))) => {
                let zone = self.zone(&edge);
                Some(if pixels * pixels <= to_edge * to_edge + zone * zone { point } else { edge })
            }
            (Some((found, _)), None) | (None, Some((found, _))) => Some(found),
            (None, None) => face.then(|| self.search_faces()).flatten(),
        }
    }

    /// How far along an edge its ends and its midpoint reach, in pixels.
    fn zone(&self, edge: &Snapped) -> f64 {
        let view = self.finder.view;
        let ([a, b], at) = (edge.ends.unwrap_or([edge.at; 2]).map(DVec3::from), DVec3::from(edge.at));
        let stretch = match self.snap.midpoint {
            true => [if at.distance(a) < at.distance(b) { a } else { b }, a.midpoint(b)],
            false => [a, b],
        };
        let [a, b] = stretch.map(|end| end - view.ray.start);
        let is_drawn = view.depth(a).min(view.depth(b)) >= view.projection.near;
        if is_drawn { view.pixel(a).distance(view.pixel(b)) / 3.0 } else { self.radius }
    }

    fn reach(&self, found: &Found) -> f64 {
        found.get().map_or(self.radius, |(_, pixels)| pixels + 1e-9)
    }

    /// Visits the meshes that may show nearer than what has been found.
    fn each_mesh(&self, found: &Found, visit: &dyn Fn(u64, &MeshInstance)) {
        let (finder, reach) = (self.finder, || self.reach(found));
        finder.meshes(
            &|| [reach(), self.far],
            &reach,
            finder.occlusion.drawn.scene.has_overlays(),
            &mut |id, mesh, _| {
                if !finder.likely_hides(mesh.bounds, reach(), subject(id, mesh)) {
                    visit(id, mesh);
                }
            },
        );
    }

    fn search_lines(&self, id: u64, mesh: &MeshInstance, furthest: &Found) {
        let (view, lines, subject) = (self.finder.view, Lines::new(mesh, self.snap.crease), Some(subject(id, mesh)));
        let search = |found: &Found| PlaceSearch::new(self.finder, subject, self.reach(found), self.far);
        let offer = |found: &Found, kind: SnapKind, at: DVec3, pixels: f64, ends: Option<[DVec3; 2]>| {
            let (owner, ends) = (mesh.placed.owner.unwrap_or(id), ends.map(|ends| ends.map(Into::into)));
            let (distance, gap) = (at.distance(view.ray.start), view.gap_of(pixels));
            self.keep(
                found,
                mesh,
                Snapped { id, owner, kind, at: at.into(), distance, gap, ends, normal: None },
                pixels,
            );
        };
        let offer_point = |kind: SnapKind, at: DVec3, ends: Option<[DVec3; 2]>| {
            // Each corner comes up once for each of its edges.
            let is_known = self.point.get().is_some_and(|(known, _)| known.id == id && DVec3::from(known.at) == at);
            if let Some(place) = (!is_known).then(|| search(&self.point).on_point(at)).flatten() {
                offer(&self.point, kind, at, place.pixels, ends);
            }
        };
        let affine = mesh.placed.transform.affine;
        search(furthest).in_bvh(
            &lines.edges.bvh,
            affine.matrix3,
            affine.translation,
            &|| self.reach(furthest),
            &mut |edge| {
                if !lines.is_there(edge, view.eye) {
                    return;
                }
                let ends @ [a, b] = lines.whole(edge);
                if self.snap.vertex {
                    ends.into_iter().for_each(|end| offer_point(SnapKind::Vertex, end, None));
                }
                if self.snap.midpoint {
                    offer_point(SnapKind::Midpoint, a.midpoint(b), Some(ends));
                }
                if self.snap.edge {
                    let reach = self.reach(&self.edge).min(self.reach(furthest));
                    let along = PlaceSearch::new(self.finder, subject, reach, self.far);
                    along.offer(Facet::new(&lines.ends(edge).map(|end| end - view.ray.start)), edge);
                    along.best().inspect(|place| {
                        offer(&self.edge, SnapKind::Edge, view.ray.start + place.offset, place.pixels, Some(ends))
                    });
                }
            },
        );
    }

    fn search_faces(&self) -> Option<Snapped> {
        let offer = |id: u64, mesh: &MeshInstance, place: Place| {
            let gap = self.finder.view.gap_of(place.pixels);
            let Hit { owner, at, distance, normal, .. } = mesh_hit(id, mesh, place.part, self.aim, place.offset, gap);
            self.keep(
                &self.face,
                mesh,
                Snapped { id, owner, kind: SnapKind::Face, at, distance, gap, ends: None, normal },
                place.pixels,
            );
        };
        let met = self.met.map(|(slot, place)| (self.finder.occlusion.drawn.scene.mesh_in(slot), place));
        let met = met.filter(|((id, mesh), _)| self.finder.filter().keeps(*id, &mesh.placed.attributes(*id)));
        met.inspect(|&((id, mesh), place)| offer(id, mesh, place));
        self.each_mesh(&self.face, &|id, mesh| {
            if met.is_none_or(|((other, _), _)| other != id) {
                let search = PlaceSearch::new(self.finder, Some(subject(id, mesh)), self.reach(&self.face), self.far);
                search.on_mesh(mesh).inspect(|&place| offer(id, mesh, place));
            }
        });
        self.face.get().map(|(found, _)| found)
    }

    /// Keeps a place if the filter does, and it is the nearest so far. Ties go to the smaller distance, then the lower id.
    fn keep(&self, found: &Found, mesh: &MeshInstance, new: Snapped, pixels: f64) {
        let (filter, at) = (self.finder.filter(), DVec3::from(new.at));
        let beats = |(old, old_pixels): (Snapped, f64)| match (pixels - old_pixels).abs() > 1e-9 {
            true => pixels < old_pixels,
            false => (new.distance, new.id) < (old.distance, old.id),
        };
        if found.get().is_none_or(beats)
            && filter.reaches(new.distance)
            && filter
                .adjust
                .is_none_or(|(_, adjust)| adjust(&Hit::new(new.id, new.owner, None, at, new.distance)).is_some())
            && self.finder.occlusion.passes_callers_test(at, subject(new.id, mesh))
        {
            found.set(Some((new, pixels)));
        }
    }
}

/// Unlike in a pick, a mesh hides its own far corners.
fn subject(id: u64, mesh: &MeshInstance) -> Subject {
    Subject { id: None, ..Subject::of(id, &mesh.placed.attributes(id)) }
}
