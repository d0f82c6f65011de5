//! Picks straight over the caller's own arrays, for things that all move in every frame.

use std::ops::Range;

use fearless_simd::Simd;
use glam::DVec3;

use super::collector::Collector;
use super::narrow_phase::{NarrowPhase, Pass};
use super::search::{Search, Source};
use super::{IntoRule, Outcome};
use crate::bvh::{Culler, LEAF, Leaf, LeafTags, LocalSpace, Row, Survivors, Work, set_bits, transposed};
use crate::geometry::Solid;
use crate::platform;
use crate::query::{BroadPhase, Thing, Visitor};
use crate::{Aim, Error, Filter, Hit, Points, Result, Shape, check};

#[derive(Clone, Copy, Debug)]
enum Radii<'a> {
    Same(f64),
    Each(&'a [f32]),
}

/// Spheres or points in the caller's own arrays. Nothing is copied or indexed: each pick scans them all.
///
/// A hit has the id 0 and the particle's `index`. Particles whose position is not a number within ±1e50 are skipped. To a filter they
/// are one cloud of class 0, on layer bit 1.
///
/// ```
/// use pickwise::{Angle, Particles, Ray};
///
/// let positions = [[3.0_f32, 0.0, -10.0], [0.2, 0.0, -10.0]];
/// let sparks = Particles::new(&positions).radius(0.05);
/// let hit = sparks.pick(Ray::new([0.0; 3], [0.0, 0.0, -1.0])?, Angle::default())?;
/// assert_eq!(hit.and_then(|hit| hit.index), Some(1));
/// # Ok::<(), pickwise::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Particles<'a> {
    points: Points<'a>,
    radii: Radii<'a>,
}

impl<'a> Particles<'a> {
    /// Bare points.
    pub fn new(points: impl Into<Points<'a>>) -> Self {
        Self { points: points.into(), radii: Radii::Same(0.0) }
    }

    /// Makes them spheres of one radius.
    #[must_use]
    pub fn radius(self, radius: f64) -> Self {
        Self { radii: Radii::Same(radius), ..self }
    }

    /// Makes them spheres, each with its own radius.
    #[must_use]
    pub fn radii(self, radii: &'a [f32]) -> Self {
        Self { radii: Radii::Each(radii), ..self }
    }

    /// The best hit along a ray or at a pixel.
    pub fn pick<'b>(&'b self, aim: impl Into<Aim<'b>>, rule: impl IntoRule) -> Result<Option<Hit>> {
        self.search(aim, rule).best()
    }

    /// A pick that can be given a filter, and asked for more than one hit or for its reasons.
    pub fn search<'b>(&'b self, aim: impl Into<Aim<'b>>, rule: impl IntoRule) -> Search<'b> {
        Search::new(Source::Particles(self), aim.into(), rule)
    }

    pub(in crate::query) fn barred(filter: &Filter<'_>) -> Option<Outcome> {
        match () {
            () if filter.layers & 1 == 0 => Some(Outcome::OtherLayer),
            () if filter.skips(0, 0) => Some(Outcome::Skipped),
            () => (!filter.keeps_class(0)).then_some(Outcome::OtherClass),
        }
    }

    #[inline]
    fn radius_of(&self, index: usize) -> f64 {
        match self.radii {
            Radii::Same(radius) => radius,
            Radii::Each(radii) => radii[index].into(),
        }
    }

    #[inline]
    pub(in crate::query) fn thing(&self, index: usize) -> Thing {
        let solid = Solid { at: self.points.get(index).into(), shape: Shape::Sphere { radius: self.radius_of(index) } };
        Thing { id: 0, owner: 0, index: Some(index as u32), solid, weight: 1.0, overlay: 0 }
    }

    fn check(&self) -> Result<()> {
        self.points.check_count()?;
        let count = self.points.len();
        match self.radii {
            Radii::Same(radius) => check::non_negative("radius", radius).map(drop),
            Radii::Each(radii) if radii.len() == count => Ok(()),
            Radii::Each(radii) => Err(Error::invalid(
                "radii",
                format!("must hold one for each of the {count} points, not {}", radii.len()),
            )),
        }
    }

    pub(super) fn broad_phase(&self, phase: &BroadPhase<'_>, pass: &mut Pass<'_, '_, '_>) -> Work {
        pass.fault = self.check().err();
        if pass.fault.is_some() || Self::barred(phase.filter).is_some() {
            return Work::default();
        }
        // `f32` values are tested as they are. Wider ones keep their digits as offsets from the ray's start.
        let origin = if self.points.packed_f32(0..0).is_some() { DVec3::ZERO } else { phase.envelope.ray.start };
        let culler =
            Culler::new(phase.envelope, phase.limits, &LocalSpace { origin, ..LocalSpace::default() }, 1.0, u32::MAX);
        self.share(0..self.points.len(), origin, &culler, pass, platform::threads());
        Work { leaves: self.points.len().div_ceil(LEAF) as u64, ..Work::default() }
    }

    /// Scans a range, on as many threads as pay. The caller's closures keep it on the calling thread.
    fn share(&self, range: Range<usize>, origin: DVec3, culler: &Culler, pass: &mut Pass<'_, '_, '_>, threads: usize) {
        /// A scan of fewer is over before another thread has woken.
        const LONG: usize = 1 << 18;
        let filter = pass.narrow.filter;
        if threads < 2 || range.len() < LONG || filter.adjust.is_some() || pass.narrow.occlusion.is_some() {
            return dispatch!(platform::level(), simd => self.scan(simd, range, origin, culler.clone(), pass));
        }
        let filter = filter.without_closures();
        let (scorer, aim, count) = (pass.narrow.scorer, pass.narrow.aim, pass.kept.count);
        let middle = (range.start + range.len() / 2).next_multiple_of(LEAF);
        let halves = platform::map_parts(vec![range.start..middle, middle..range.end], |half| {
            let (filter, mut kept) = (filter(), Collector::new(scorer, count, Vec::new()));
            let mut pass = Pass::new(NarrowPhase { scorer, aim, filter: &filter, occlusion: None }, &mut kept);
            self.share(half, origin, culler, &mut pass, threads.div_ceil(2));
            (pass.scored, pass.fault, kept.finish())
        });
        for (scored, fault, hits) in halves {
            (pass.scored, pass.fault) = (pass.scored + scored, pass.fault.take().or(fault));
            hits.into_iter().for_each(|hit| pass.kept.offer(hit));
        }
    }

    #[inline(always)]
    fn scan<S: Simd>(
        &self,
        simd: S,
        range: Range<usize>,
        origin: DVec3,
        mut culler: Culler,
        pass: &mut Pass<'_, '_, '_>,
    ) {
        let same = [if let Radii::Same(radius) = self.radii { radius as f32 } else { 0.0 }; LEAF];
        culler.set_cutoff(pass.cutoff(true));
        let mut tube = culler.tube(1.0, f32::INFINITY);
        let packed = self.points.packed_f32(range.clone()).map(|packed| packed.as_chunks::<LEAF>().0);
        let radii = if let Radii::Each(radii) = self.radii { radii[range.clone()].as_chunks().0 } else { &[] };
        let run = |number: usize| range.start + number * LEAF..range.end.min(range.start + (number + 1) * LEAF);
        let (mut number, whole) = (0, range.len() / LEAF);
        while number * LEAF < range.len() {
            // Each layout has a loop of its own, so that the rows never leave the registers.
            let sizes = |number: usize| radii.get(number).unwrap_or(&same);
            match packed {
                Some(packed) => {
                    while number < packed.len() && tube.misses(simd, &transposed(&packed[number]), sizes(number)) {
                        number += 1;
                    }
                }
                None => {
                    while number < whole && tube.misses(simd, &self.rows(run(number), origin), sizes(number)) {
                        number += 1;
                    }
                }
            }
            if !run(number).is_empty() {
                self.offer(run(number), origin, &mut culler, pass);
            }
            (number, tube) = (number + 1, culler.tube(1.0, f32::INFINITY));
        }
    }

    #[inline(always)]
    fn rows(&self, run: Range<usize>, origin: DVec3) -> [Row; 3] {
        let (mut points, mut rows) = ([[0.0; 3]; LEAF], [[0.0; LEAF]; 3]);
        self.points.read(run.start, &mut points[..run.len()]);
        for (lane, at) in points.into_iter().enumerate() {
            [rows[0][lane], rows[1][lane], rows[2][lane]] = (DVec3::from(at) - origin).as_vec3().into();
        }
        rows
    }

    /// Puts a run through the index's own test, and scores its survivors and the lanes that `f32` can tell nothing of.
    #[inline(never)]
    fn offer(&self, run: Range<usize>, origin: DVec3, culler: &mut Culler, pass: &mut Pass<'_, '_, '_>) {
        let (rows, start, mut survivors) = (self.rows(run.clone(), origin), run.start, Survivors::default());
        let mut tags = LeafTags { size: [0.0; LEAF], weight: [1.0; LEAF], layers: [1; LEAF] };
        match self.radii {
            Radii::Same(radius) => tags.size.fill(radius as f32),
            Radii::Each(radii) => tags.size[..run.len()].copy_from_slice(&radii[run.clone()]),
        }
        let leaf = Leaf { centre: rows.each_ref(), half: None, tags: Some(&tags) };
        leaf.cull(culler, &mut survivors);
        let real = u32::MAX >> (LEAF - run.len());
        let odd = leaf.out_of_range() & real;
        survivors.open &= real & !odd;
        for index in set_bits(odd).map(|lane| start + lane) {
            if self.points.get(index).iter().all(|value| value.abs() <= check::LARGEST) && pass.fault.is_none() {
                let name = |fault: Error| Error::invalid("radii", format!("have a fault at index {index}: {fault}"));
                match check::non_negative("radius", self.radius_of(index)) {
                    Ok(_) => _ = pass.offer(&self.thing(index)),
                    Err(fault) => pass.fault = Some(name(fault)),
                }
            }
        }
        while let Some(lane) = survivors.next(culler) {
            pass.offer(&self.thing(start + lane));
            culler.set_cutoff(pass.cutoff(true));
        }
    }
}
