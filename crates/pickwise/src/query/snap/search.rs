//! The search for a snap.
//!
//! It finds the nearest point (a vertex or a midpoint) and the nearest edge that show. The point wins if it is no further
//! than the edge plus a zone. The zone is a third of the way between two points of that edge on screen, so however short the
//! edge is, the middle thirds stay its own.

use std::cell::Cell;

use glam::{DVec3, DVec4};

use super::lines::Lines;
use super::section;
use super::settings::{Snap, SnapKind, Snapped};
use crate::geometry::{Facet, height};
use crate::query::occlusion::Subject;
use crate::query::pick::mesh_hit;
use crate::query::places::{Finder, Place, PlaceSearch};
use crate::scene::{InWorld, MeshInstance};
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
        let met = finder.cast_ray(0.0).and_then(|(blocker, distance)| {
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
            self.each_mesh(furthest, &|id, mesh| {
                self.search_lines(id, mesh, furthest);
                self.search_rims(id, mesh, furthest);
            });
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
        // A section's rim is met a triangle at a time, so its length is not known.
        let Some(ends) = edge.ends else { return self.radius / 2.0 };
        let ([a, b], at) = (ends.map(DVec3::from), DVec3::from(edge.at));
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
                if !finder.likely_hides(mesh.in_world().bounds, reach(), subject(id, mesh)) {
                    visit(id, mesh);
                }
            },
        );
    }

    fn search_lines(&self, id: u64, mesh: &MeshInstance, furthest: &Found) {
        let (view, lines, subject) = (self.finder.view, Lines::new(mesh, self.snap.crease), Some(subject(id, mesh)));
        let search = |found: &Found| PlaceSearch::new(self.finder, subject, self.reach(found), self.far);
        let affine = mesh.transform().affine;
        search(furthest).in_bvh(
            &lines.edges.bvh,
            affine.matrix3,
            affine.translation,
            &|| self.reach(furthest),
            &mut |edge| {
                if !lines.is_there(edge, view.eye) {
                    return;
                }
                let whole @ [a, b] = lines.whole(edge);
                let Some(ends) = section::uncut(self.finder.filter(), whole) else { return };
                if self.snap.vertex {
                    ends.into_iter().for_each(|end| self.offer_point(id, mesh, end, None));
                }
                if self.snap.midpoint {
                    self.offer_point(id, mesh, a.midpoint(b), Some(whole));
                }
                self.offer_edge(id, mesh, lines.ends(edge), Some(ends), furthest);
            },
        );
    }

    /// Offers the lines along which the section cuts the mesh's faces, and the corners where two of its planes meet on one.
    fn search_rims(&self, id: u64, mesh: &MeshInstance, furthest: &Found) {
        let (view, filter, InWorld { instance, bounds, sides, .. }) =
            (self.finder.view, self.finder.filter(), mesh.in_world());
        let (middle, half) = (bounds.low.midpoint(bounds.high), (bounds.high - bounds.low) / 2.0);
        let all = filter.clip.iter().map(|&plane| DVec4::from(plane));
        let planes = all.filter(|&plane| height(plane, middle).abs() <= plane.truncate().abs().dot(half));
        if planes.clone().next().is_none() {
            return;
        }
        let search = PlaceSearch::new(self.finder, Some(subject(id, mesh)), self.reach(furthest), self.far);
        search.in_bvh(
            &instance.bvh,
            instance.matrix,
            instance.translation,
            &|| self.reach(furthest),
            &mut |triangle| {
                let corners @ [a, b, c] = instance.corners(triangle, DVec3::ZERO);
                if !sides.faces((b - a).cross(c - a).dot(view.eye.towards(a - view.ray.start))) {
                    return;
                }
                for plane in planes.clone() {
                    let Some(whole) = section::rim(plane, corners) else { continue };
                    let Some(ends) = section::uncut(filter, whole) else { continue };
                    let new_ends = ends.into_iter().filter(|end| self.snap.vertex && !whole.contains(end));
                    new_ends.for_each(|end| self.offer_point(id, mesh, end, None));
                    // A hair inside the plane, or rounding would cut half of it away.
                    let inward = plane.truncate() / plane.truncate().abs().max_element();
                    let piece = ends.map(|end| end + inward * (1e-13 * (end.length() + view.ray.start.length())));
                    self.offer_edge(id, mesh, piece, None, furthest);
                }
            },
        );
    }

    /// Offers a vertex, or the midpoint between two ends.
    fn offer_point(&self, id: u64, mesh: &MeshInstance, at: DVec3, ends: Option<[DVec3; 2]>) {
        // Each corner comes up once for each of its edges.
        let is_known = self.point.get().is_some_and(|(known, _)| known.id == id && DVec3::from(known.at) == at);
        let search = PlaceSearch::new(self.finder, Some(subject(id, mesh)), self.reach(&self.point), self.far);
        if let Some(place) = (!is_known).then(|| search.on_point(at)).flatten() {
            let kind = if ends.is_some() { SnapKind::Midpoint } else { SnapKind::Vertex };
            self.keep(&self.point, mesh, self.snapped(id, mesh, kind, at, place.pixels, ends), place.pixels);
        }
    }

    /// Offers the nearest place that shows on a piece of an edge.
    fn offer_edge(&self, id: u64, mesh: &MeshInstance, piece: [DVec3; 2], ends: Option<[DVec3; 2]>, furthest: &Found) {
        if !self.snap.edge {
            return;
        }
        let (start, reach) = (self.finder.view.ray.start, self.reach(&self.edge).min(self.reach(furthest)));
        let along = PlaceSearch::new(self.finder, Some(subject(id, mesh)), reach, self.far);
        along.offer(Facet::new(&piece.map(|end| end - start)), 0);
        if let Some(Place { offset, pixels, .. }) = along.best() {
            self.keep(&self.edge, mesh, self.snapped(id, mesh, SnapKind::Edge, start + offset, pixels, ends), pixels);
        }
    }

    fn snapped(
        &self,
        id: u64,
        mesh: &MeshInstance,
        kind: SnapKind,
        at: DVec3,
        pixels: f64,
        ends: Option<[DVec3; 2]>,
    ) -> Snapped {
        let (view, owner, ends) = (self.finder.view, mesh.attributes(id).owner, ends.map(|ends| ends.map(Into::into)));
        let (distance, gap) = (at.distance(view.ray.start), view.gap_of(pixels));
        Snapped { id, owner, kind, at: at.into(), distance, gap, ends, normal: None }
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
        let met = met.filter(|((id, mesh), _)| self.finder.filter().keeps(*id, &mesh.attributes(*id)));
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
    Subject { id: None, ..Subject::of(id, &mesh.attributes(id)) }
}
