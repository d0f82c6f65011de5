//! One thing under the rule `visible`: whether it qualifies, and its hit.

use glam::DVec3;

use crate::geometry::{Shape, Solid};
use crate::query::Thing;
use crate::query::occlusion::Subject;
use crate::query::pick::meshes::mesh_hit;
use crate::query::pick::rules::{Bulk, Visible};
use crate::query::places::{Finder, Place, PlaceSearch};
use crate::scene::MeshInstance;
use crate::{Aim, Hit, Outcome, Result};

/// A thing that qualifies by its centre is within this many times `min_radius` of the pointer, even where a wide view
/// stretches it.
const SMALL_REACH: f64 = 4.0;

#[derive(Clone, Copy)]
pub(in crate::query) enum Body<'a> {
    Mesh(&'a MeshInstance),
    Shape(Solid),
}

/// A mesh, a target or a cloud's point, as the rule sees it.
pub(in crate::query) struct Entrant<'a> {
    pub id: u64,
    pub owner: u64,
    pub index: Option<u32>,
    pub overlay: u32,
    pub weight: f64,
    pub body: Body<'a>,
    /// The least that it can be scored with.
    pub bulk: Bulk,
}

impl<'a> Entrant<'a> {
    /// It is seen along the unit direction `dir`.
    #[inline]
    pub fn of_mesh(id: u64, mesh: &'a MeshInstance, dir: DVec3) -> Self {
        let (it, bulk) = (mesh.attributes(id), Bulk::least_of_mesh(mesh.area_along(dir)));
        Self { id, owner: it.owner, index: None, overlay: it.overlay, weight: it.weight, body: Body::Mesh(mesh), bulk }
    }

    #[inline]
    pub fn of_thing(&Thing { id, owner, index, solid, weight, overlay }: &Thing) -> Self {
        let [area, span] = solid.area_and_span();
        Self { id, owner, index, overlay, weight, body: Body::Shape(solid), bulk: Bulk { area, span } }
    }

    #[inline]
    pub fn subject(&self) -> Subject {
        Subject { id: Some(self.id), owner: Some(self.owner), overlay: self.overlay }
    }

    /// Its centre, and the radius of a ball around that which holds it.
    #[inline]
    pub fn ball(&self) -> (DVec3, f64) {
        match self.body {
            Body::Mesh(mesh) => (mesh.centre(), mesh.span() / 2.0),
            Body::Shape(solid) => (solid.at, solid.size()),
        }
    }

    /// Its nearest place that a search accepts.
    pub fn place(&self, search: &PlaceSearch<'_>) -> Option<Place> {
        match &self.body {
            Body::Mesh(mesh) => search.on_mesh(mesh),
            Body::Shape(Solid { at, shape: Shape::Point }) => search.on_point(*at),
            Body::Shape(solid) => search.on_shape(solid),
        }
    }
}

pub(in crate::query) struct Assessor<'a> {
    /// In the view's pixels.
    pub rule: Visible,
    pub aim: &'a Aim<'a>,
    pub finder: &'a Finder<'a>,
}

impl Assessor<'_> {
    /// No place that qualifies is more pixels from the pointer than this.
    pub fn widest_reach(&self) -> f64 {
        self.finder.view.pixels_of(self.rule.margin.max(SMALL_REACH * self.rule.min_radius))
    }

    /// How many pixels from the pointer this thing's place may be.
    pub fn reach_of(&self, entrant: &Entrant<'_>) -> f64 {
        let (view, (centre, radius)) = (self.finder.view, entrant.ball());
        let (offset, zone) = (centre - view.ray.start, self.rule.min_radius);
        let depth = view.depth(offset);
        let is_small_and_near = depth >= view.projection.near
            && radius * view.pixels_per_unit(depth) < zone
            && view.pixel(offset).length() <= view.pixels_of(zone);
        if is_small_and_near { self.widest_reach() } else { view.pixels_of(self.rule.margin) }
    }

    /// The hit that a thing is, if it shows within so many pixels. Nothing shows past the depth `far`.
    pub fn assess(&self, entrant: &Entrant<'_>, reach: f64, far: f64) -> Result<Hit, Outcome> {
        let (ray, filter) = (self.aim.ray, self.finder.filter());
        if let Body::Shape(solid) = &entrant.body
            && solid.span(&ray, 0.0).is_some_and(|[entry, _]| entry == 0.0)
            && !filter.cuts(ray.start)
        {
            self.aim.touch(solid, 0.0).ok_or(Outcome::Behind)?;
            let hit = self.scored(entrant, self.bare_hit(entrant, solid.at - ray.start, 0.0));
            return filter
                .reaches(0.0)
                .then_some(Hit { touch: Some(0.0), priority: 0, ..hit })
                .ok_or(Outcome::OutOfRange);
        }
        let place = entrant.place(&PlaceSearch::new(self.finder, Some(entrant.subject()), reach, far));
        self.hit_at(entrant, place.ok_or(Outcome::Missed)?)
    }

    /// The hit at a place that no thing or occluder hides.
    pub fn hit_at(&self, entrant: &Entrant<'_>, place: Place) -> Result<Hit, Outcome> {
        let gap = self.finder.view.gap_of(place.pixels);
        let hit = match entrant.body {
            Body::Mesh(mesh) => mesh_hit(entrant.id, mesh, place.part, self.aim, place.offset, gap),
            Body::Shape(Solid { at, shape: Shape::Point }) => {
                Hit { at: at.into(), ..self.bare_hit(entrant, place.offset, gap) }
            }
            Body::Shape(solid) => {
                let hit = self.bare_hit(entrant, place.offset, gap);
                Hit { touch: Some(hit.distance).filter(|_| gap == 0.0 && self.aim.touch(&solid, 0.0).is_some()), ..hit }
            }
        };
        if !self.finder.filter().reaches(hit.distance) {
            return Err(Outcome::OutOfRange);
        }
        let shows = self.finder.occlusion.passes_callers_test(hit.at.into(), entrant.subject());
        shows.then(|| self.scored(entrant, hit)).ok_or(Outcome::Hidden)
    }

    /// The hit as the caller gets it, with its gap in device pixels and with the caller's boost. None after a veto.
    pub fn adjusted(&self, hit: Hit) -> Result<Option<Hit>> {
        let hit = Hit { gap: hit.gap.map(|gap| gap * self.finder.view.grain), ..hit };
        let boosted = |boost: f64| if boost == 1.0 { hit } else { Hit { score: hit.score - libm::log(boost), ..hit } };
        Ok(self.finder.filter().boost(&hit)?.map(boosted))
    }

    fn bare_hit(&self, entrant: &Entrant<'_>, offset: DVec3, gap: f64) -> Hit {
        let hit = Hit::new(entrant.id, entrant.owner, entrant.index, self.aim.ray.start + offset, offset.length());
        Hit { gap: Some(gap), ..hit }
    }

    /// By how many pixels the pointer is taken to have missed a thing whose place is `gap` away.
    fn miss(&self, entrant: &Entrant<'_>, gap: f64) -> f64 {
        let (view, pull) = (self.finder.view, self.rule.centre_pull);
        if pull == 0.0 {
            return gap;
        }
        let centre = match entrant.body {
            Body::Mesh(mesh) => mesh.centre(),
            Body::Shape(solid) => solid.for_ray(&view.ray).at,
        };
        let to_centre = view.drawn_at(centre - view.ray.start).map(|pixel| view.gap_of(pixel.length()));
        to_centre.unwrap_or(f64::INFINITY).max(gap).min(gap + pull)
    }

    fn scored(&self, entrant: &Entrant<'_>, hit: Hit) -> Hit {
        let (view, gap) = (self.finder.view, hit.gap.unwrap_or(0.0));
        let s = view.pixels_per_unit(view.depth(DVec3::from(hit.at) - view.ray.start));
        let bulk = match entrant.body {
            Body::Mesh(mesh) if self.rule.small_bonus > 0.0 => {
                entrant.bulk.showing(self.finder.share_shown(mesh, entrant.subject()))
            }
            _ => entrant.bulk,
        };
        let score = self.rule.score(self.miss(entrant, gap), self.rule.handicap(bulk, s, entrant.weight));
        Hit { score, priority: if gap <= self.rule.spread { entrant.overlay } else { 0 }, ..hit }
    }
}
