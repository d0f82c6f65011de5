//! The search for one thing's nearest unhidden place.

use std::cell::Cell;

use glam::{DMat3, DVec2, DVec3, DVec4};

use super::finder::Finder;
use super::grid::Grid;
use super::lasso;
use crate::bvh::Work;
use crate::bvh::mesh::MeshBvh;
use crate::bvh::view::ViewQuery;
use crate::geometry::{Aabb, Facet, Patch, Ray, Solid, height};
use crate::query::occlusion::{Cover, Drawn, Subject};
use crate::scene::MeshInstance;

/// A place lies about half this many pixels inside a facet's edge. The very edge of a hidden thing may lie in the wall that
/// hides it, and that does not count as showing.
const INSET: f64 = 0.05;
/// Round shapes are searched as facets that are within this many pixels of them.
const TOLERANCE: f64 = 0.1;
/// A facet of up to this many pixels across is searched on the grid.
const SMALL: f64 = 6.0;
/// No screen has this many pixels a side. A wider facet is not halved, since its pieces would be past counting.
const WIDEST: f64 = 65_536.0;
/// How many times a facet may be cut up, which bounds the stack.
const DEEPEST: usize = 32;

/// An unhidden place on a thing.
#[derive(Clone, Copy, Debug)]
pub(in crate::query) struct Place {
    /// From the start of the pointer's ray.
    pub offset: DVec3,
    /// From the pointer.
    pub pixels: f64,
    /// The triangle of a mesh, or the number that came with the facet.
    pub part: u32,
}

pub(in crate::query) struct PlaceSearch<'a> {
    finder: &'a Finder<'a>,
    /// None for a search that looks through everything.
    subject: Option<Subject>,
    /// How many pixels from the pointer a place may be. Once there is one, the next has to be nearer.
    reach: Cell<f64>,
    far: f64,
    best: Cell<Option<Place>>,
    /// The finder's count when this search began.
    earlier_misses: u32,
}

impl<'a> PlaceSearch<'a> {
    /// Nothing shows past the depth `far`.
    pub fn new(finder: &'a Finder<'a>, subject: Option<Subject>, reach: f64, far: f64) -> Self {
        Self { finder, subject, reach: reach.into(), far, best: None.into(), earlier_misses: finder.misses() }
    }

    pub fn best(&self) -> Option<Place> {
        self.best.get()
    }

    /// The nearest unhidden place of a mesh.
    pub fn on_mesh(&self, mesh: &MeshInstance) -> Option<Place> {
        let (instance, view) = (&mesh.in_world().instance, self.finder.view);
        self.in_bvh(&instance.bvh, instance.matrix, instance.translation, &|| self.reach.get(), &mut |triangle| {
            let corners @ [a, b, c] = instance.corners(triangle, view.ray.start);
            if mesh.in_world().sides.faces((b - a).cross(c - a).dot(view.eye.towards(a))) {
                self.offer(Facet::new(&corners), triangle);
            }
        });
        // The mesh was not asked whether it hides itself. Where it does, the place is its nearer face.
        let place = self.best()?;
        let (from, delta) = self.sight_line(place);
        let nearer = self
            .finder
            .occlusion
            .drawn
            .part(view.ray.start + from, delta)
            .and_then(|line| Drawn::crossing(mesh, &line));
        Some(nearer.map_or(place, |(t, part)| Place { offset: from + delta * t, part, ..place }))
    }

    /// Offers the items of a placed BVH that may show within `reach`.
    pub fn in_bvh(
        &self,
        bvh: &MeshBvh,
        matrix: DMat3,
        translation: DVec3,
        reach: &dyn Fn() -> f64,
        visit: &mut dyn FnMut(u32),
    ) {
        let (finder, mut scored) = (self.finder, 0);
        let limits = || [reach(), self.far];
        // Proving a node hidden pays only once the thing has turned out to be hidden in several places.
        let skips = |own: Aabb| {
            finder.misses() >= self.earlier_misses + 6
                && self.subject.is_some_and(|subject| finder.hides(&own.under(matrix, translation), reach(), subject))
        };
        let projection = finder.view.projection.after(matrix, translation - finder.view.ray.start);
        let nodes = bvh.in_view(&projection, ViewQuery { limits: &limits, skips: &skips }, &mut |item, _| {
            scored += 1;
            visit(item);
        });
        finder.count(Work { nodes, scored, ..Work::default() });
    }

    /// The place of a point in the world, if it shows.
    pub fn on_point(&self, at: DVec3) -> Option<Place> {
        let (view, offset) = (self.finder.view, at - self.finder.view.ray.start);
        let pixels = view.drawn_at(offset)?.length();
        if !self.can_use(pixels) || self.finder.filter().cuts(at) {
            return None;
        }
        if self.subject.is_some_and(|subject| self.finder.occlusion.cover_of(offset, subject).is_some()) {
            self.finder.count_miss();
            return None;
        }
        Some(Place { offset, pixels, part: 0 })
    }

    /// The nearest unhidden place of a shape in the world. A shape is solid, so a section through it has a face too.
    pub fn on_shape(&self, solid: &Solid) -> Option<Place> {
        let (view, solid) = (self.finder.view, Solid { at: solid.at - self.finder.view.ray.start, ..*solid });
        if view.least_gap(solid.at, solid.size()) > self.reach.get() || view.depth(solid.at) - solid.size() > self.far {
            return None;
        }
        let is_clear =
            |place: &Place| self.subject.is_none_or(|it| self.finder.occlusion.cover_of(place.offset, it).is_none());
        if self.finder.lasso.is_none() {
            // Mostly the nearest place shows, and then one cast is enough.
            let touch =
                self.entry(&solid, DVec3::ZERO, view.ray.dir).map(|offset| Place { offset, pixels: 0.0, part: 0 });
            let through_all = || Self::new(self.finder, None, self.reach.get(), self.far).on_facets(&solid);
            let nearest =
                touch.or_else(|| self.on_rim(&solid)).or_else(through_all).filter(|it| self.can_use(it.pixels))?;
            if is_clear(&nearest) {
                return Some(nearest);
            }
            self.finder.count_miss();
            if view.grain > 1.0 && solid.round().is_some() {
                return self.on_samples(&solid, nearest.offset, &is_clear);
            }
        }
        let half = DVec3::from(DVec3::AXES.map(|axis| solid.reach(axis)));
        let bounds = Aabb { low: solid.at - half, high: solid.at + half }.under(DMat3::IDENTITY, view.ray.start);
        let is_hidden = self.subject.is_some_and(|subject| self.finder.hides(&bounds, self.reach.get(), subject));
        if is_hidden { None } else { self.on_facets(&solid) }
    }

    /// The nearest place, hidden or not, of a round shape that the pointer is off. None unless it is all drawn.
    fn on_rim(&self, solid: &Solid) -> Option<Place> {
        let (view, (radius, _)) = (self.finder.view, solid.round()?);
        let mut planes = self.finder.occlusion.drawn.planes().chain(view.far_plane());
        if planes.any(|plane| height(plane, solid.at) <= solid.reach(plane.truncate())) {
            return None;
        }
        let (rim, inward) = view.nearest_of_convex(solid, INSET)?;
        let offset = rim + inward * radius.min(0.5 * INSET / view.pixels_per_unit(view.depth(rim)));
        Some(self.on_surface(solid, Place { offset, pixels: view.drawn_at(offset)?.length(), part: 0 }))
    }

    /// A place between the nearest sample point that shows and a nearer place that is `hidden`. It is rough, but takes a
    /// hundredth of the time that a round shape's facets do.
    fn on_samples(&self, solid: &Solid, mut hidden: DVec3, is_clear: &dyn Fn(&Place) -> bool) -> Option<Place> {
        let (view, occlusion) = (self.finder.view, self.finder.occlusion);
        let place_at = |offset: DVec3| {
            let place = Place { offset, pixels: view.drawn_at(offset)?.length(), part: 0 };
            (!self.finder.filter().cuts(view.ray.start + offset)).then_some(place)
        };
        let samples = occlusion.visibility.samples(&Solid { at: solid.at + view.ray.start, ..*solid }, view.eye);
        let nearer = |best: Option<Place>, place: Place| {
            if best.is_none_or(|best| place.pixels < best.pixels) && is_clear(&place) { Some(place) } else { best }
        };
        let mut shown = samples.iter().filter_map(|&sample| place_at(sample - view.ray.start)).fold(None, nearer)?;
        for _ in 0..6 {
            let middle = shown.offset.midpoint(hidden);
            match place_at(middle).filter(is_clear) {
                Some(place) => shown = place,
                None => hidden = middle,
            }
        }
        self.can_use(shown.pixels).then(|| self.on_surface(solid, shown))
    }

    /// A place inside a shape, moved along its sight line to where that enters the shape.
    fn on_surface(&self, solid: &Solid, place: Place) -> Place {
        let (from, delta) = self.sight_line(place);
        let entry = self.entry(solid, from, delta.normalize_or(self.finder.view.ray.dir));
        Place { offset: entry.unwrap_or(place.offset), ..place }
    }

    fn on_facets(&self, solid: &Solid) -> Option<Place> {
        let view = self.finder.view;
        let cuts = |plane: &DVec4| height(*plane, solid.at) < solid.reach(plane.truncate());
        let sections = || self.finder.occlusion.drawn.planes().filter(cuts);
        let is_cut = sections().next().is_some();
        let wants = |patch: Patch| {
            let towards = view.eye.towards(patch.centre);
            let faces_away = patch.outward.dot(towards)
                > patch.spread * towards.length() + patch.radius * f64::from(view.projection.has_perspective);
            (is_cut || !faces_away) && view.least_gap(patch.centre, patch.radius) <= self.reach.get()
        };
        let tolerance = TOLERANCE / view.pixels_per_unit(view.depth(solid.at) - solid.reach(view.camera.axis()));
        solid.tessellate(tolerance, &wants, &mut |facet| self.offer(facet, 0));
        // A sight line through one cut face meets the shape's own surface next. Between two it may meet none.
        if sections().chain(view.far_plane().filter(cuts)).nth(1).is_some() {
            sections().for_each(|plane| solid.cap(plane, tolerance, &mut |facet| self.offer(facet, 0)));
        }
        Some(self.on_surface(solid, self.best()?))
    }

    /// Where a sight line with a unit direction enters what is drawn of a shape.
    fn entry(&self, solid: &Solid, start: DVec3, dir: DVec3) -> Option<DVec3> {
        let view = self.finder.view;
        let [mut entry, mut exit] = solid.span(&Ray { start, dir }, 0.0)?;
        for plane in self.finder.occlusion.drawn.planes().chain(view.far_plane()) {
            let (above, speed) = (height(plane, start), plane.truncate().dot(dir));
            match speed {
                0.0 if above < 0.0 => return None,
                0.0 => {}
                ..0.0 => exit = exit.min(-above / speed),
                _ => entry = entry.max(-above / speed),
            }
        }
        (entry <= exit).then(|| start + dir * entry)
    }

    fn sight_line(&self, place: Place) -> (DVec3, DVec3) {
        let view = self.finder.view;
        let delta =
            if view.projection.has_perspective { place.offset } else { view.ray.dir * view.depth(place.offset) };
        (place.offset - delta, delta)
    }

    /// Searches one facet, whose corners are offsets from the start of the pointer's ray.
    pub fn offer(&self, mut facet: Facet, part: u32) {
        let (view, reach) = (self.finder.view, self.reach.get());
        // The window goes first where the facet reaches behind the eye, since pixels there are no numbers to cut by.
        let needs_window = view.screen[0].max(-view.screen[1]).max_element() > -reach
            || facet.corners().iter().any(|&corner| view.depth(corner) < view.projection.near);
        if reach < 0.0
            || needs_window && !facet.clip(view.planes_around(view.window(reach + 2.0 * INSET)))
            || !facet.clip(self.finder.occlusion.drawn.planes().chain(view.far_plane()))
        {
            return;
        }
        match self.finder.lasso {
            None => self.search(facet, part, 0),
            Some(lasso) => {
                lasso::any_part(view, lasso, facet, &mut |inner, is_inside| {
                    if is_inside {
                        self.search(inner, part, 0);
                    }
                    self.best().is_some()
                });
            }
        }
    }

    fn search(&self, mut facet: Facet, part: u32, cuts: usize) {
        let (finder, view) = (self.finder, self.finder.view);
        if facet.corners().is_empty() {
            return;
        }
        let (nearest, pixels) = view.nearest(&facet);
        if !self.can_use(pixels) {
            return;
        }
        let suits_grid = || {
            finder.is_dense.get()
                && pixels > 0.0
                && (!finder.occlusion.may_meet_scans() || finder.chink(pixels) == 0.0)
                && self.extent(&facet).1.max_element() <= SMALL
        };
        if let Some(subject) = self.subject.filter(|_| suits_grid()) {
            return self.search_grid(&facet, part, subject);
        }
        let (mut around, pixel) = (facet, view.pixel(nearest));
        let is_inset = (pixels > 0.0 || cuts > 0) && around.clip(view.planes_around([pixel - INSET, pixel + INSET]));
        let place = match is_inset {
            true => Place { offset: around.middle(), pixels: view.pixel(around.middle()).length(), part },
            false => Place { offset: nearest, pixels, part },
        };
        let Some((subject, cover)) =
            self.subject.and_then(|it| Some((it, finder.occlusion.cover_of(place.offset, it)?)))
        else {
            return self.take(place);
        };
        finder.count_miss();
        if cuts == 0 && !facet.clip(view.planes_around(view.window(self.reach.get() + 2.0 * INSET))) {
            return;
        }
        match cover {
            Cover::Shadow(shadow) if finder.is_coarse(&shadow) && cuts < DEEPEST => {
                return shadow.leftovers(facet).for_each(|rest| self.search(rest, part, cuts + 1));
            }
            Cover::Shadow(shadow) if !finder.is_coarse(&shadow) => finder.is_dense.set(true),
            Cover::Scan if finder.scan_hides(&facet, subject) => return,
            Cover::Scan => finder.is_dense.set(true),
            _ => {}
        }
        let (size, chink) = (self.extent(&facet).1, finder.chink(pixels));
        let is_last = cuts > 2 * DEEPEST || !size.cmplt(DVec2::splat(WIDEST)).all();
        // Solids that go on hiding places with no shadow to show for it are past rounding, and are searched as scans are.
        let has_no_shadow = matches!(cover, Cover::Scan) || matches!(cover, Cover::Solid) && finder.misses() > 1000;
        if has_no_shadow && chink > 0.0 {
            // This cast stands for all of a piece that is no wider than a chink.
            if size.max_element() <= chink || is_last {
                return;
            }
        } else if size.max_element() <= SMALL || is_last {
            return self.search_grid(&facet, part, subject);
        }
        self.search_halves(&facet, part, cuts);
    }

    /// Cuts a facet across its longer side on screen, and searches the half that is nearer the pointer first.
    fn search_halves(&self, facet: &Facet, part: u32, cuts: usize) {
        let (min, whole) = self.extent(facet);
        let across = if whole.x > whole.y { DVec2::X } else { DVec2::Y };
        let middle = across.dot(min + whole / 2.0);
        let far_half = self.finder.view.half_screen(across * middle.signum(), middle.abs());
        for half in [-far_half, far_half].map(|plane| facet.inside(plane)) {
            // Where rounding keeps a half from being smaller, halving it again would never end.
            let has_shrunk = across.dot(self.extent(&half).1) < 0.75 * whole.max_element();
            self.search(half, part, if has_shrunk { cuts + 1 } else { 2 * DEEPEST + 1 });
        }
    }

    /// The least corner and the size of a facet's rectangle on screen.
    fn extent(&self, facet: &Facet) -> (DVec2, DVec2) {
        let [min, max] = self.finder.view.rectangle(facet.corners().iter().copied());
        (min, max - min)
    }

    fn search_grid(&self, facet: &Facet, part: u32, subject: Subject) {
        let (finder, view) = (self.finder, self.finder.view);
        let (depth, [min, max]) = view.front_of(facet.corners().iter().copied(), self.reach.get());
        // Only a facet whose pixels are past rounding is still large here, and its cells would never end.
        if (max - min).max_element() > 16.0 * SMALL {
            return;
        }
        for (cell, rectangle @ [min, max]) in Grid::cells([min, max]) {
            let mut piece = *facet;
            if self.can_use(DVec2::ZERO.clamp(min, max).length())
                && (subject.overlay > 0 || !finder.solids_cover(cell, depth))
                && piece.clip(view.planes_around(rectangle))
                && let place = (Place { offset: piece.middle(), pixels: view.pixel(piece.middle()).length(), part })
                && self.can_use(place.pixels)
                && finder.occlusion.cover_of(place.offset, subject).is_none()
            {
                self.take(place);
            }
        }
        finder.count_miss();
    }

    fn can_use(&self, pixels: f64) -> bool {
        pixels <= self.reach.get()
    }

    fn take(&self, place: Place) {
        if self.can_use(place.pixels) {
            self.best.set(Some(place));
            // Facets that share the nearest corner or edge would only find the same place again.
            self.reach.set(if self.finder.lasso.is_some() {
                -1.0
            } else {
                place.pixels - (2.0 * INSET).min(place.pixels / 2.0) - 1e-12
            });
        }
    }
}
