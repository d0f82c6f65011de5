//! Regions: everything that a rectangle, a circle or a lasso touches on screen.

mod region;
mod things;

use std::fmt;
use std::ops::Range;

use glam::DVec3;
use region::Region;

use crate::bvh::mesh::PACKET;
use crate::bvh::set_bits;
use crate::geometry::Parallelepiped;
use crate::query::SkipSets;
use crate::query::Thing;
use crate::query::occlusion::{DepthBuffer, Eye, Hiding, Occlusion, Subject, Visibility};
use crate::scene::{CloudData, CloudInstance};
use crate::{Camera, Cloud, Error, ErrorKind, Filter, Polygon, Result, Scene, Surface};

/// A target, a mesh, or one point of a cloud, that a region holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Selected {
    /// The id of the target, the mesh or the cloud.
    pub id: u64,
    /// For a cloud, the point's position in the caller's array or file.
    pub index: Option<u32>,
}

impl Selected {
    /// A thing, or with an index one point of a cloud.
    pub fn new(id: u64, index: Option<u32>) -> Self {
        Self { id, index }
    }
}

/// A selection that is ready to run, from [`Scene::select`].
#[must_use = "a selection does nothing until it is asked for a count, a list or a mask"]
#[derive(Clone, Copy)]
pub struct Select<'a> {
    scene: &'a Scene,
    lasso: Option<(&'a Camera, &'a Polygon)>,
    filter: &'a Filter<'a>,
    front: Option<Surface>,
    enclosed: bool,
}

impl Scene {
    /// Selects all whose outline the polygon touches inside the viewport, between near and far.
    ///
    /// ```
    /// use pickwise::{Camera, Polygon, Pose, Scene, Target};
    ///
    /// let mut scene = Scene::new();
    /// scene.insert(1, Target::sphere([-2.0, 0.0, -10.0], 0.5))?;
    /// scene.insert(2, Target::sphere([2.0, 0.0, -10.0], 0.5))?;
    /// let camera = Camera::new(&Pose::default().viewport([0.0, 0.0, 800.0, 600.0]))?;
    /// let left_half = Polygon::rectangle([0.0, 0.0], [400.0, 600.0])?;
    /// assert_eq!(scene.select(&camera, &left_half).count()?, 1);
    /// # Ok::<(), pickwise::Error>(())
    /// ```
    pub fn select<'a>(&'a self, camera: &'a Camera, polygon: &'a Polygon) -> Select<'a> {
        Select { lasso: Some((camera, polygon)), ..self.select_all() }
    }

    /// Selects all that a [filter](Select::filter) keeps, such as a box, with no camera. Nothing is hidden.
    pub fn select_all(&self) -> Select<'_> {
        Select { scene: self, lasso: None, filter: &Filter::OPEN, front: None, enclosed: false }
    }
}

impl<'a> Select<'a> {
    /// Confines the selection. The range runs from the eye, and of a closure's answers only a veto counts.
    pub fn filter(self, filter: &'a Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// Takes only the things that the polygon wholly holds.
    pub fn enclosed(self, enclosed: bool) -> Self {
        Self { enclosed, ..self }
    }

    /// Takes only what shows inside the polygon: things hide each other, and a scan's surface hides its far side.
    ///
    /// Scans are drawn into a depth buffer with about a cell for each point, and cells no wider than `surface.radius`
    /// pixels. `surface.slab` scales how thick they are taken to be. The defaults suit any scan.
    pub fn front(self, surface: Surface) -> Self {
        Self { front: Some(surface), ..self }
    }

    /// How many things and points are selected.
    pub fn count(&self) -> Result<u64> {
        self.first(0, &mut Vec::new())
    }

    /// Replaces `list` with all that is selected, by id and index.
    pub fn list(&self, list: &mut Vec<Selected>) -> Result<()> {
        self.first(usize::MAX, list).map(drop)
    }

    /// Replaces `list` with the first `count` by id and index, and gives the number of all.
    pub fn first(&self, count: usize, list: &mut Vec<Selected>) -> Result<u64> {
        let sets = SkipSets::default();
        let filter = self.filter.with_sets(&sets);
        let run = self.filter(&filter).prepare()?;
        let mut found: Vec<u64> = run.region.tiles(self.scene).into_iter().map(|(id, _)| id).collect();
        things::select(&run.region, &run.occlusion, self.enclosed, &mut |id| found.push(id))?;
        found.sort_unstable();
        found.dedup();
        list.clear();
        let (mut total, mut mask) = (0, Vec::new());
        for id in found {
            let room = count - list.len();
            match self.scene.cloud(id) {
                None => {
                    total += 1;
                    list.extend((room > 0).then_some(Selected { id, index: None }));
                }
                Some(_) if room == 0 => run.cloud(id, &mut |_, places| total += places.len() as u64),
                Some(placed) => {
                    total += run.mask(id, &placed.cloud, &mut mask);
                    list.extend(indices_in(&mask).take(room).map(|index| Selected { id, index: Some(index) }));
                }
            }
        }
        Ok(total)
    }

    /// Replaces `mask` with a bit for each record of one cloud, and gives the number that are set.
    ///
    /// The point with index `i` is selected when `mask[i / 64] >> (i % 64) & 1` is 1.
    pub fn mask(&self, cloud: u64, mask: &mut Vec<u64>) -> Result<u64> {
        let placed = self.scene.cloud(cloud).ok_or(ErrorKind::UnknownId(cloud))?;
        Ok(self.prepare()?.mask(cloud, &placed.cloud, mask))
    }

    fn prepare(&self) -> Result<Run<'a>> {
        self.filter.check()?;
        let Self { scene, lasso, filter, front, enclosed } = *self;
        let (region, mut visibility) = (Region::new(lasso, filter), Visibility::new(scene, filter));
        let Some((camera, polygon)) = lasso else {
            let given =
                [("front", front.is_some()), ("enclosed", enclosed), ("range", filter.range != Filter::OPEN.range)];
            if let Some((field, _)) = given.into_iter().find(|(_, is_given)| *is_given) {
                return Err(Error::invalid(field, "is judged from an eye, so it needs a `camera` and a `polygon`"));
            }
            (visibility.blockers, visibility.line_of_sight) = (0, None);
            let occlusion = Occlusion::new(visibility, Eye::At(DVec3::ZERO), None, Hiding::Nothing);
            return Ok(Run { scene, region, occlusion });
        };
        let hiding = if front.is_some() { Hiding::Everything } else { Hiding::Nothing };
        let mut occlusion =
            Occlusion::new(visibility, Eye::of_aim(&things::aim_at(camera, polygon)?), Some(camera), hiding);
        occlusion.buffer =
            front.map(|surface| DepthBuffer::new(scene, camera, polygon, filter, surface)).transpose()?;
        Ok(Run { scene, region, occlusion })
    }
}

/// A selection that has passed its checks.
struct Run<'a> {
    scene: &'a Scene,
    region: Region<'a>,
    occlusion: Occlusion<'a>,
}

impl Run<'_> {
    /// Hands over the selected places of each of a cloud's shells, in runs.
    fn cloud(&self, id: u64, take: &mut dyn FnMut(&CloudData, Range<usize>)) {
        for shell in self.scene.clouds.shells_of(id) {
            self.points(id, shell, &mut |places| take(shell.points(), places));
        }
    }

    fn points(&self, id: u64, tile: &CloudInstance, take: &mut dyn FnMut(Range<usize>)) {
        let Occlusion { visibility, eye, .. } = self.occlusion;
        let (owner, subject) = (tile.placed.attributes(id).owner, Subject::of(id, &tile.placed.attributes(id)));
        let front = self.occlusion.buffer.as_ref().filter(|buffer| buffer.can_hide(subject));
        let things_hide =
            self.occlusion.hiding == Hiding::Everything && self.scene.targets().len() + self.scene.meshes().len() > 0;
        if self.region.filter.adjust.is_none() && !visibility.can_hide() && !things_hide {
            let Some(front) = front else { return self.region.points(id, tile, &|_, _| false, take) };
            return self.region.points(id, tile, &|_, _| false, &mut |run| front.keep(tile, run, take));
        }
        let is_hidden = |solid: &Parallelepiped, count: usize| {
            count > 8 * PACKET && self.occlusion.hides_box(solid, &[], subject, count)
        };
        let only_occluders = subject.overlay == 0 && !things_hide;
        // Neighbours in the BVH are neighbours on screen, so they make good ray packets.
        let (mut places, mut points, mut waiting) = ([0; PACKET], [DVec3::ZERO; PACKET], 0);
        let mut cast = |places: &[usize], points: &[DVec3]| {
            let shows = |&lane: &usize| self.occlusion.shows_point(points[lane], subject);
            let clear = match eye {
                Eye::At(eye) if only_occluders => visibility.clear_each(eye, points, &|_| owner, None),
                _ => (0..points.len()).filter(shows).fold(0, |all, lane| all | 1 << lane),
            };
            set_bits(clear).for_each(|lane| take(places[lane]..places[lane] + 1));
        };
        self.region.points(id, tile, &is_hidden, &mut |run| {
            for place in run {
                let thing = Thing::of_point(id, tile, place);
                if front.is_none_or(|front| front.shows(thing.solid.at)) && self.region.keeps(&thing) {
                    (places[waiting], points[waiting]) = (place, thing.solid.at);
                    waiting = (waiting + 1) % PACKET;
                    if waiting == 0 {
                        cast(&places, &points);
                    }
                }
            }
        });
        cast(&places[..waiting], &points[..waiting]);
    }

    fn mask(&self, id: u64, cloud: &Cloud, mask: &mut Vec<u64>) -> u64 {
        let mut total = 0;
        mask.clear();
        mask.resize((cloud.len() + cloud.skipped()).div_ceil(64), 0);
        self.cloud(id, &mut |points, places| {
            total += places.len() as u64;
            points.indices.mark(places, mask);
        });
        total
    }
}

fn indices_in(mask: &[u64]) -> impl Iterator<Item = u32> {
    let halves = mask.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
    halves.zip(0..).flat_map(|(half, at)| set_bits(half).map(move |bit| at * 32 + bit as u32))
}

impl fmt::Debug for Select<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Select").field("filter", self.filter).field("front", &self.front).finish_non_exhaustive()
    }
}
