//! The targets and meshes that a polygon selects.

use glam::{DMat3, DVec3};

use super::region::Region;
use crate::geometry::{Facet, Outline, Solid, height};
use crate::query::occlusion::{Hiding, Occlusion, Subject};
use crate::query::places::{Finder, PlaceSearch, View, is_enclosed};
use crate::query::{Thing, Volume};
use crate::scene::MeshInstance;
use crate::{Aim, Camera, Hit, Polygon, Result, Scene};

/// The middle of the part of a polygon's box that is in the viewport, which places are measured from.
pub(super) fn aim_at<'a>(camera: &'a Camera, polygon: &Polygon) -> Result<Aim<'a>> {
    let [min, max] = camera.corners();
    let [a, b] = polygon.bounds().map(|corner| corner.clamp(min, max));
    camera.aim(a.midpoint(b))
}

/// Hands over the id of each target and mesh that is selected.
pub(super) fn select(
    region: &Region<'_>,
    occlusion: &Occlusion<'_>,
    enclosed: bool,
    take: &mut dyn FnMut(u64),
) -> Result<()> {
    let Region { lasso: Some((camera, polygon)), filter, .. } = *region else {
        select_in_space(region, occlusion.drawn.scene, take);
        return Ok(());
    };
    View::with(&aim_at(camera, polygon)?, |view| {
        let mut finder = Finder::new(view, occlusion);
        finder.lasso = Some(polygon);
        let reach = (polygon.bounds()[1] - view.pointer).min(view.screen[1]).length() + 1.0;
        let (selection, scene) =
            (Selection { region, polygon, finder: &finder, reach, enclosed }, occlusion.drawn.scene);
        scene.visit_targets(&Volume::inside(region.planes()), filter.layers, |id, target| {
            if filter.admits(id, target) && selection.holds_target(&Thing::of_target(id, target)) {
                take(id);
            }
        });
        finder.meshes(&|| [reach, view.far], &|| reach, scene.has_overlays(), &mut |id, mesh, _| {
            if selection.holds_mesh(id, mesh) {
                take(id);
            }
        });
    });
    Ok(())
}

/// With no camera: those that the filter keeps, unless a section cuts all of them away.
fn select_in_space(region: &Region<'_>, scene: &Scene, take: &mut dyn FnMut(u64)) {
    let filter = region.filter;
    scene.visit_targets(&Volume::inside(region.planes()), filter.layers, |id, target| {
        let thing @ Thing { solid, .. } = Thing::of_target(id, target);
        let is_left = filter.clip_from(solid.at).all(|plane| plane.w + solid.reach(plane.truncate()) >= 0.0);
        if filter.admits(id, target) && is_left && region.keeps(&thing) {
            take(id);
        }
    });
    for (id, mesh) in (0..scene.meshes().len() as u32).map(|slot| scene.mesh_in(slot)) {
        let (attributes, centre) = (mesh.attributes(id), mesh.centre());
        let is_left =
            |triangle| Facet::new(&mesh.in_world().instance.corners(triangle, centre)).clip(filter.clip_from(centre));
        if filter.keeps(id, &attributes)
            && filter.encloses(centre)
            && triangles(mesh).any(is_left)
            && region.keeps(&Thing::of_hit(&Hit::new(id, attributes.owner, None, centre, 0.0)))
        {
            take(id);
        }
    }
}

struct Selection<'a> {
    region: &'a Region<'a>,
    polygon: &'a Polygon,
    finder: &'a Finder<'a>,
    /// No part of the polygon that is in the viewport is further from its middle.
    reach: f64,
    enclosed: bool,
}

impl Selection<'_> {
    fn search(&self, subject: Option<Subject>) -> PlaceSearch<'_> {
        PlaceSearch::new(self.finder, subject, self.reach, self.finder.view.far)
    }

    fn holds_target(&self, thing: &Thing) -> bool {
        let (Finder { view, occlusion, .. }, polygon, filter) = (self.finder, self.polygon, self.region.filter);
        let camera = view.camera;
        let (solid, [min, max]) = (&thing.solid, camera.corners());
        let Some(outline) = Outline::of(solid, camera).filter(|it| it.touches_within(polygon, min, max)) else {
            return false;
        };
        let own = Solid { at: solid.at - view.ray.start, ..*solid };
        let is_cut = filter.clip_from(view.ray.start).any(|plane| height(plane, own.at) < own.reach(plane.truncate()));
        let is_enclosed = || match is_cut {
            false => outline.is_inside(polygon),
            true => {
                let (mut all, tolerance) = (true, 0.1 / view.pixels_per_unit(view.depth(own.at)));
                own.tessellate(tolerance, &|_| true, &mut |facet| all = all && self.encloses(facet));
                all
            }
        };
        // Two sections may cut away all of a shape's sample points, and leave some of the shape.
        let has_no_samples = || is_cut && !occlusion.visibility.any_sample(solid, view.eye, |at| !filter.cuts(at));
        let shows = || match solid.size() > 0.0 && (occlusion.hiding == Hiding::Everything || has_no_samples()) {
            true => {
                let place = self.search(Some(thing.subject())).on_shape(solid);
                place.is_some_and(|place| occlusion.passes_callers_test(view.ray.start + place.offset, thing.subject()))
            }
            false => {
                (!is_cut || self.search(None).on_shape(solid).is_some()) && occlusion.shows(solid, thing.subject())
            }
        };
        filter.reaches(solid.distance_from(camera.eye_point()))
            && (!self.enclosed || is_enclosed())
            && self.region.keeps(thing)
            && shows()
    }

    fn holds_mesh(&self, id: u64, mesh: &MeshInstance) -> bool {
        let (Finder { view, occlusion, .. }, subject) = (self.finder, Subject::of(id, &mesh.attributes(id)));
        let whole = || Thing::of_hit(&Hit::new(id, mesh.attributes(id).owner, None, mesh.centre(), 0.0));
        self.is_in_range(mesh)
            && (!self.enclosed || self.encloses_mesh(mesh))
            && self.region.keeps(&whole())
            && self
                .search(Some(subject))
                .on_mesh(mesh)
                .is_some_and(|it| occlusion.passes_callers_test(view.ray.start + it.offset, subject))
    }

    /// Whether the range holds the distance to the mesh's nearest part.
    fn is_in_range(&self, mesh: &MeshInstance) -> bool {
        let (eye, [least, most]) = (self.region.eye(), self.region.filter.range);
        let (low, high) = (mesh.in_world().bounds.low - eye, mesh.in_world().bounds.high - eye);
        let is_within = |radius: f64| {
            let mut facets =
                triangles(mesh).map(|triangle| Facet::new(&mesh.in_world().instance.corners(triangle, eye)));
            DVec3::ZERO.clamp(low, high).length() <= radius
                && (high.max(-low).length() <= radius || facets.any(|facet| facet.is_within(radius, [DVec3::ZERO; 2])))
        };
        is_within(most) && (least == 0.0 || !is_within(least.next_down()))
    }

    fn encloses_mesh(&self, mesh: &MeshInstance) -> bool {
        let view = self.finder.view;
        let bounds = mesh.in_world().bounds.under(DMat3::IDENTITY, -view.ray.start);
        // The box's faces cover all that is in it, unless a plane cuts it open.
        let is_whole = self
            .finder
            .occlusion
            .drawn
            .planes()
            .chain(view.far_plane())
            .all(|plane| bounds.corners().all(|corner| height(plane, corner) >= 0.0));
        is_whole && bounds.faces().all(|face| self.encloses(face))
            || triangles(mesh).all(|triangle| {
                let corners @ [a, b, c] = mesh.in_world().instance.corners(triangle, view.ray.start);
                !mesh.in_world().sides.faces((b - a).cross(c - a).dot(view.eye.towards(a)))
                    || self.encloses(Facet::new(&corners))
            })
    }

    /// Whether the polygon holds all that is drawn of a facet.
    fn encloses(&self, mut facet: Facet) -> bool {
        let view = self.finder.view;
        !facet.clip(self.finder.occlusion.drawn.planes().chain(view.far_plane()))
            || is_enclosed(view, self.polygon, facet)
    }
}

fn triangles(mesh: &MeshInstance) -> impl Iterator<Item = u32> {
    (0..mesh.mesh().triangles().len() as u32).filter(|&triangle| mesh.in_world().instance.bvh.has_area(triangle))
}
