//! Neighbours: the cloud points and target centres that are nearest to a place.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;

use glam::DVec3;

use super::occlusion::{Eye, Visibility};
use crate::bvh::{Ball, Limits, Work};
use crate::geometry::{Solid, length};
use crate::scene::{CloudInstance, Offer};
use crate::{Error, Filter, Hit, Points, Result, Scene, Shape, check, platform};

/// A cloud's point or a target's centre near a place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// The id of the target or the cloud.
    pub id: u64,
    /// For a cloud, the point's position in the caller's array or file.
    pub index: Option<u32>,
    /// Where it is.
    pub at: [f64; 3],
    /// From the place that was asked about.
    pub distance: f64,
}

impl Neighbour {
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then_with(|| (self.id, self.index).cmp(&(other.id, other.index)))
    }
}

/// The neighbours of many places, from [`Near::find_many`].
#[derive(Clone, Debug, Default)]
pub struct Neighbourhoods {
    /// Each is of [`BATCH`] places: their neighbours, and where each place's end.
    batches: Vec<(Vec<Neighbour>, Vec<usize>)>,
    len: usize,
}

/// Places that one thread takes at a time.
const BATCH: usize = 256;

impl Neighbourhoods {
    /// Each place's neighbours, nearest first, in the order of the places.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Neighbour]> {
        (0..self.len).map(|place| {
            let ((found, ends), at) = (&self.batches[place / BATCH], place % BATCH);
            &found[at.checked_sub(1).map_or(0, |before| ends[before])..ends[at]]
        })
    }
}

/// A search for neighbours that is ready to be given places, from [`Scene::near`].
#[must_use = "a search does nothing until it is given a place"]
#[derive(Clone)]
pub struct Near<'a> {
    scene: &'a Scene,
    count: Option<usize>,
    radius: Option<f64>,
    filter: &'a Filter<'a>,
    work: Cell<Work>,
}

impl Scene {
    /// Finds the nearest cloud points and target centres. Give it a count, a radius or both.
    ///
    /// ```
    /// use pickwise::{Cloud, Scene};
    ///
    /// let (mut scene, mut found) = (Scene::new(), Vec::new());
    /// scene.insert_cloud(1, Cloud::new(&[[0.0, 0.0, 0.0], [3.0, 0.0, 0.0], [0.0, 1.0, 0.0]])?)?;
    /// scene.near().count(2).find([0.0, 0.9, 0.0], &mut found)?;
    /// assert_eq!([found[0].index, found[1].index], [Some(2), Some(0)]);
    /// # Ok::<(), pickwise::Error>(())
    /// ```
    #[inline]
    pub fn near(&self) -> Near<'_> {
        Near { scene: self, count: None, radius: None, filter: &Filter::OPEN, work: Cell::default() }
    }
}

impl<'a> Near<'a> {
    /// Takes no more than this many. Of equally near ones, the lower id wins, and then the lower index.
    #[inline]
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Takes none that is further than this.
    #[inline]
    pub fn radius(self, radius: f64) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Confines the search. The range runs from the place, and of a closure's answers only a veto counts. Nearness is
    /// not sight, so occluders hide things from the place only if the filter was given `blockers`.
    #[inline]
    pub fn filter(self, filter: &'a Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// Replaces `found` with the neighbours of a place, nearest first.
    pub fn find(&self, at: impl Into<[f64; 3]>, found: &mut Vec<Neighbour>) -> Result<()> {
        let at = check::vector("at", at.into())?;
        self.check()?;
        found.clear();
        self.add_work(self.prepare(self.filter).gather(at, found));
        Ok(())
    }

    /// Replaces `found` with the neighbours of each of many places. It works on all cores, unless the filter has a closure.
    pub fn find_many<'b>(&self, places: impl Into<Points<'b>>, found: &mut Neighbourhoods) -> Result<()> {
        let places = places.into();
        self.check()?;
        if let Some(bad) = (0..places.len()).find(|&place| check::vector("at", places.get(place)).is_err()) {
            let cause = format!("must be finite and within ±1e50, but the one at index {bad} is {:?}", places.get(bad));
            return Err(Error::invalid("at", cause));
        }
        found.len = 0;
        found.batches.resize_with(places.len().div_ceil(BATCH), Default::default);
        let fill = |run: Run<'_>, (batch, (found, ends)): (usize, &mut (Vec<Neighbour>, Vec<usize>))| {
            let mut work = Work::default();
            found.clear();
            ends.clear();
            for place in batch * BATCH..places.len().min((batch + 1) * BATCH) {
                work += run.gather(places.get(place).into(), found);
                ends.push(found.len());
            }
            work
        };
        let batches = found.batches.iter_mut().enumerate();
        let works = if self.filter.adjust.is_some() || self.filter.line_of_sight.is_some() {
            batches.map(|batch| fill(self.prepare(self.filter), batch)).collect()
        } else {
            let (&Self { scene, count, radius, .. }, filter) = (self, self.filter.without_closures());
            platform::map_parts(batches.collect(), |batch| {
                fill(Near { count, radius, ..scene.near() }.prepare(&filter()), batch)
            })
        };
        works.into_iter().for_each(|work| self.add_work(work));
        found.len = places.len();
        Ok(())
    }

    /// How much of the index this search has looked at so far.
    pub fn work(&self) -> Work {
        self.work.get()
    }

    fn add_work(&self, mut work: Work) {
        work += self.work.get();
        self.work.set(work);
    }

    #[inline]
    fn check(&self) -> Result<()> {
        match (self.count, self.radius) {
            (None, None) => return Err(Error::invalid("count", "or `radius` must be given")),
            (_, Some(radius)) => _ = check::limit("radius", radius)?,
            _ => {}
        }
        self.filter.check()
    }

    #[inline]
    fn prepare<'b>(&self, filter: &'b Filter<'b>) -> Run<'b>
    where
        'a: 'b,
    {
        let (scene, mut planes) = (self.scene, Vec::new());
        filter.each_plane(|plane| planes.push(plane));
        let visibility = Some(Visibility { blockers: filter.added_blockers(), ..Visibility::new(scene, filter) })
            .filter(Visibility::can_hide);
        let is_plain = planes.is_empty()
            && filter.outside.is_none()
            && filter.range[0] == 0.0
            && filter.adjust.is_none()
            && visibility.is_none();
        let radius = self.radius.unwrap_or(f64::INFINITY).min(filter.range[1]);
        Run { scene, count: self.count.unwrap_or(usize::MAX), radius, filter, planes, visibility, is_plain }
    }
}

/// A search that has passed its checks.
struct Run<'a> {
    scene: &'a Scene,
    count: usize,
    radius: f64,
    filter: &'a Filter<'a>,
    planes: Vec<glam::DVec4>,
    visibility: Option<Visibility<'a>>,
    /// Whether nothing is left out for where it is, but for being too far.
    is_plain: bool,
}

/// One place's neighbours so far, which are those of `found` from `start` on.
struct Collector<'a> {
    centre: DVec3,
    found: &'a mut Vec<Neighbour>,
    start: usize,
    /// Nothing further can be among the nearest.
    radius: f64,
    scored: u64,
}

impl Collector<'_> {
    /// Keeps the nearest `count`, once there are as many.
    fn trim(&mut self, count: usize) {
        if let Some(found) = self.found.get_mut(self.start..).filter(|found| found.len() >= count) {
            self.radius = found.select_nth_unstable_by(count - 1, Neighbour::order).1.distance;
            self.found.truncate(self.start + count);
        }
    }
}

impl Run<'_> {
    /// Adds the neighbours of a place to `found`.
    fn gather(&self, centre: DVec3, found: &mut Vec<Neighbour>) -> Work {
        let (&Self { scene, filter, count, radius, .. }, mut work) = (self, Work::default());
        if count == 0 {
            return work;
        }
        let limits = Limits { planes: &self.planes, range: [filter.range[0], f64::INFINITY], ..Limits::NONE };
        let mut kept = Collector { centre, start: found.len(), found, radius, scored: 0 };
        if let [shell] = &scene.clouds.shells[..] {
            work += self.search_shell(shell, &limits, &mut kept);
        } else {
            let mut inside = Work::default();
            work += scene.clouds.bvh.nearest(centre, radius, &limits, filter.layers, &mut |slot| {
                inside += self.search_shell(&scene.clouds.shells[slot], &limits, &mut kept);
                kept.trim(count);
                kept.radius
            });
            work += inside;
        }
        if scene.targets().len() > 0 {
            kept.trim(count);
            work += scene.targets.bvh.nearest(centre, kept.radius, &limits, filter.layers, &mut |slot| {
                let (id, target) = scene.target_in(slot);
                let thing = target.attributes(id);
                if filter.keeps(id, &thing) {
                    self.offer((id, thing.owner, None), target.at.into(), &mut kept);
                }
                kept.radius
            });
        }
        let Collector { found, start, scored, .. } = kept;
        found[start..].sort_unstable_by(Neighbour::order);
        found.truncate(start.saturating_add(count));
        Work { scored, ..work }
    }

    #[inline]
    fn search_shell(&self, shell: &CloudInstance, limits: &Limits<'_>, kept: &mut Collector<'_>) -> Work {
        let (filter, points, thing) = (self.filter, shell.points(), shell.placed.attributes(shell.id));
        let Some(classes) = points.class_mask(filter.classes).filter(|_| filter.keeps(shell.id, &thing)) else {
            return Work::default();
        };
        let mut ball = Ball::new(kept.centre, limits, &shell.space, classes);
        ball.shrink_to(kept.radius);
        points.nearest(&mut ball, self.count, self.is_plain && filter.classes.is_none(), &mut |place, ball| {
            if filter.classes.is_some() && !filter.keeps_class(points.class(place)) {
                return Offer::Passed;
            }
            let (name, radius) = ((shell.id, thing.owner, Some(points.indices.get(place))), kept.radius);
            let offer = self.offer(name, shell.space.world(points.local(place)), kept);
            if kept.radius < radius {
                ball.shrink_to(kept.radius);
            }
            offer
        })
    }

    #[inline(always)]
    fn offer(&self, (id, owner, index): (u64, u64, Option<u32>), at: DVec3, kept: &mut Collector<'_>) -> Offer {
        let distance = length(at - kept.centre);
        kept.scored += 1;
        if distance > kept.radius {
            return Offer::Out;
        }
        if !self.is_plain {
            let (filter, solid) = (self.filter, Solid { at, shape: Shape::Point });
            let shows = |visibility: &Visibility<'_>| visibility.shows(&solid, owner, Eye::At(kept.centre));
            if !(filter.reaches(distance) && filter.encloses(at) && self.visibility.as_ref().is_none_or(shows)) {
                return Offer::Out;
            }
            let hit = Hit { score: distance, ..Hit::new(id, owner, index, at, distance) };
            if filter.adjust.is_some_and(|(_, adjust)| adjust(&hit).is_none()) {
                return Offer::Passed;
            }
        }
        kept.found.push(Neighbour { id, index, at: at.into(), distance });
        // Trimming takes time in proportion to the count, so it waits until half as many again have come.
        if kept.found.len() - kept.start > self.count.saturating_add(self.count / 2) {
            kept.trim(self.count);
        }
        Offer::Kept
    }
}

impl fmt::Debug for Near<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, radius, filter, .. } = self;
        f.debug_struct("Near")
            .field("count", count)
            .field("radius", radius)
            .field("filter", filter)
            .finish_non_exhaustive()
    }
}
