//! The targets that are eligible in one call: let through by the filter, in range, on screen and not hidden.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::click::Glimpse;
use super::context::Context;
use super::screen::place_on_screen;
use super::{Edge, Event};
use crate::geometry::Solid;
use crate::query::Volume;
use crate::{Ray, Shape, Target};

/// Lists start with room for this many on screen, so that an ordinary game never sees them grow.
pub(super) const CAPACITY: usize = 512;

/// A target that is on screen or within `off_screen_range`, is in range, passes the filter and is not hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Its owner.
    pub id: u64,
    /// The centre of its main part: the owner itself if that shows, or else the largest that does.
    pub at: [f64; 3],
    /// Where that centre is drawn. If that is off screen, the middle of what is on screen of the part, or with
    /// none of it on screen, the point of the screen's edge that lies toward it.
    pub pixel: [f64; 2],
    /// From the player to its nearest part.
    pub distance: f64,
}

/// One shape of a candidate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub id: u64,
    pub solid: Solid,
    pub size: f64,
    pub pixel: DVec2,
    /// Whether `pixel` is the centre's, and so is sure to be inside the outline.
    pub centred: bool,
    /// False for one that only `off_screen_range` lets in.
    pub on_screen: bool,
    /// From the player.
    pub distance: f64,
}

/// The eligible targets of one call.
#[derive(Clone, Debug)]
pub(super) struct Eligible {
    /// By id.
    pub candidates: Vec<Candidate>,
    /// For each candidate, its stretch of `by_owner`.
    spans: Vec<Range<usize>>,
    /// Owners, and places in `parts`.
    by_owner: Vec<(u64, usize)>,
    parts: Vec<Part>,
    /// The ids of the call before.
    before: Vec<u64>,
    /// Room for [`Scene::visit_crowd`](crate::Scene::visit_crowd).
    marks: Vec<u32>,
}

impl Eligible {
    pub fn new() -> Self {
        Self {
            candidates: Vec::with_capacity(CAPACITY),
            spans: Vec::with_capacity(CAPACITY),
            by_owner: Vec::with_capacity(CAPACITY),
            parts: Vec::with_capacity(CAPACITY),
            before: Vec::with_capacity(CAPACITY),
            marks: Vec::with_capacity(CAPACITY),
        }
    }

    /// `glimpse` is one more point to try on a part whose sample points are all hidden.
    pub fn refresh(&mut self, context: &Context<'_>, glimpse: Option<Glimpse>) {
        self.before.clear();
        self.before.extend(self.candidates.drain(..).map(|candidate| candidate.id));
        self.gather(context, glimpse);
        self.spans.clear();
        let mut start = 0;
        for group in self.by_owner.chunk_by(|a, b| a.0 == b.0) {
            let (id, span) = (group[0].0, start..start + group.len());
            start = span.end;
            let parts = group.iter().map(|&(_, place)| &self.parts[place]);
            let rank = |part: &Part| (part.on_screen, part.id == id, part.size.to_bits(), !part.id);
            let Some(main) = parts.max_by_key(|part| rank(part)) else { continue };
            let distance =
                if context.scene.is_shared(id) { context.admission.distance_to(id) } else { Some(main.distance) };
            if let Some(distance) = distance.filter(|&distance| context.frame.filter.reaches(distance)) {
                self.candidates.push(Candidate { id, at: main.solid.at.into(), pixel: main.pixel.into(), distance });
                self.spans.push(span);
            }
        }
    }

    /// Finds the parts that show, and sorts them by owner.
    fn gather(&mut self, context: &Context<'_>, glimpse: Option<Glimpse>) {
        let Context { scene, frame, settings, admission, .. } = *context;
        let (visibility, eye) = context.sight();
        self.parts.clear();
        self.by_owner.clear();
        let mut offer = |target: &Target, part: Part| {
            let (Part { id, solid, .. }, owner) = (part, target.owner.unwrap_or(part.id));
            // Casts cost the most, so they are spared what is sure to be out of range.
            let may_reach = frame.filter.reaches(part.distance) || scene.is_shared(owner);
            let glimpsed = || {
                let point = glimpse.and_then(|glimpse| glimpse.on(id, &solid));
                point.is_some_and(|point| visibility.shows(&Solid { at: point, shape: Shape::Point }, owner, eye))
            };
            if may_reach && admission.admits(id, target) && (visibility.shows(&solid, owner, eye) || glimpsed()) {
                self.by_owner.push((owner, self.parts.len()));
                self.parts.push(part);
            }
        };
        scene.visit_crowd(
            &Volume::inside(&frame.camera.frustum()),
            frame.filter.layers,
            &mut self.marks,
            |id, target| {
                let solid = target.solid();
                let Some((pixel, centred)) = place_on_screen(&solid, frame.camera) else { return };
                let distance = admission.distance_from_player(&solid);
                offer(target, Part { id, solid, size: solid.size(), pixel, centred, on_screen: true, distance });
            },
        );
        if settings.off_screen_range > 0.0 {
            let around = Volume::cone(&Ray { start: frame.player, dir: DVec3::Z }, 180.0, settings.off_screen_range);
            scene.visit_targets(&around, frame.filter.layers, |id, target| {
                let solid = target.solid();
                let distance = admission.distance_from_player(&solid);
                if context.is_close(distance) && place_on_screen(&solid, frame.camera).is_none() {
                    let pixel = Edge::toward(solid.at, frame.camera, 0.0).pixel.into();
                    offer(
                        target,
                        Part { id, solid, size: solid.size(), pixel, centred: false, on_screen: false, distance },
                    );
                }
            });
        }
        self.by_owner.sort_unstable_by_key(|&(owner, _)| owner);
    }

    /// The place of an owner in `candidates`.
    pub fn find(&self, id: u64) -> Option<usize> {
        self.candidates.binary_search_by_key(&id, |candidate| candidate.id).ok()
    }

    /// The parts that show of the candidate at a place.
    pub fn parts(&self, place: usize) -> impl Iterator<Item = &Part> {
        self.by_owner[self.spans[place].clone()].iter().map(|&(_, place)| &self.parts[place])
    }

    /// The candidate with the lowest score, of those that have one. Ties go to the nearer, then to the lower id.
    pub fn best(&self, mut score: impl FnMut(&Candidate) -> Option<f64>) -> Option<u64> {
        self.best_by(&mut score)
    }

    fn best_by(&self, score: &mut dyn FnMut(&Candidate) -> Option<f64>) -> Option<u64> {
        let scored = self.candidates.iter().filter_map(|candidate| Some((score(candidate)?, candidate)));
        scored.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.distance.total_cmp(&b.1.distance))).map(|best| best.1.id)
    }

    /// Says who has come and gone since the call before.
    pub fn report(&self, events: &mut Vec<Event>) {
        let mut before = self.before.iter().copied().peekable();
        for &Candidate { id, .. } in &self.candidates {
            while let Some(id) = before.next_if(|&old| old < id) {
                events.push(Event::Exited { id });
            }
            if before.next_if_eq(&id).is_none() {
                events.push(Event::Entered { id });
            }
        }
        events.extend(before.map(|id| Event::Exited { id }));
    }
}
