//! Whether a thing shows from an eye, by the scene's occluders or by the caller's own function.

use glam::DVec3;

use super::casts::Blockers;
use super::eye::Eye;
use super::samples::Samples;
use crate::geometry::Solid;
use crate::{Filter, Scene};

/// One question to a game's own line-of-sight function: is the way between these points clear?
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sightline {
    /// The eye.
    pub from: [f64; 3],
    /// The point looked at, which lies in or on the thing.
    pub to: [f64; 3],
    /// The owner of the thing looked at, whose colliders must not block. None for the outline of a cone.
    pub owner: Option<u64>,
    /// The owner who is looking, if the query names one, whose colliders must not block either.
    pub observer: Option<u64>,
    /// The query's mask of what blocks, for the function to read as it likes.
    pub blockers: u32,
}

/// What may hide things in one query.
#[derive(Clone, Copy)]
pub(crate) struct Visibility<'a> {
    pub scene: &'a Scene,
    pub filter: &'a Filter<'a>,
    /// The layers of the occluders that count.
    pub blockers: u32,
    /// True for sight, which the occluders that have a `transmission` only dim.
    pub opaque_only: bool,
    /// Whether the occluders that are for sight only hide nothing.
    pub is_pick: bool,
    pub line_of_sight: Option<&'a dyn Fn(&Sightline) -> bool>,
}

impl<'a> Visibility<'a> {
    /// What a filter lets hide things.
    #[inline]
    pub fn new(scene: &'a Scene, filter: &'a Filter<'a>) -> Self {
        let (blockers, line_of_sight) = (filter.blockers, filter.line_of_sight);
        Self { scene, filter, blockers, opaque_only: false, is_pick: false, line_of_sight }
    }

    /// False when the caller's line of sight is asked in their place.
    #[inline]
    pub fn heeds_occluders(&self) -> bool {
        self.line_of_sight.is_none() || self.filter.with_occluders
    }

    /// False when everything is sure to show.
    #[inline]
    pub fn can_hide(&self) -> bool {
        self.line_of_sight.is_some()
            || self.blockers != 0 && !self.scene.occluders.is_empty()
            || !self.filter.clip.is_empty()
    }

    /// The occluders that count, but for the bodies of these owners.
    #[inline]
    pub fn except(&self, owners: [Option<u64>; 2]) -> Blockers<'a> {
        Blockers {
            except: owners,
            opaque_only: self.opaque_only,
            is_pick: self.is_pick,
            filter: Some(self.filter),
            ..Blockers::on(self.blockers)
        }
    }

    /// The points on which a solid is judged.
    pub fn samples(&self, solid: &Solid, eye: Eye) -> Samples {
        Samples::of(solid, eye, self.scene.up().into())
    }

    /// Whether any sample point of the solid shows.
    pub fn shows(&self, solid: &Solid, owner: u64, eye: Eye) -> bool {
        !self.can_hide() || self.any_sample(solid, eye, |point| self.clear(eye.facing(point), point, Some(owner), None))
    }

    /// Whether `shows` holds for any sample point. It stops at the first.
    pub(in crate::query) fn any_sample(&self, solid: &Solid, eye: Eye, shows: impl Fn(DVec3) -> bool) -> bool {
        // A section may leave a slice too thin to hold any other sample.
        let deepest = |&[a, b, c, _]: &[f64; 4]| solid.at + solid.support(DVec3::new(a, b, c));
        shows(solid.at)
            || solid.size() > 0.0
                && self.samples(solid, eye)[1..].iter().copied().chain(self.filter.clip.iter().map(deepest)).any(shows)
    }

    /// Whether a point is there, and nothing stands on the way to it.
    #[inline]
    pub fn clear(&self, from: DVec3, to: DVec3, owner: Option<u64>, observer: Option<u64>) -> bool {
        !self.filter.cuts(to) && self.is_open(from, to, owner, observer)
    }

    /// Whether nothing stands on the way to a point.
    #[inline]
    fn is_open(&self, from: DVec3, to: DVec3, owner: Option<u64>, observer: Option<u64>) -> bool {
        !(self.heeds_occluders() && self.scene.occluders.block(from, to, self.except([owner, observer])))
            && self.passes_callers_test(from, to, owner, observer)
    }

    /// Whether the caller's own line of sight, if there is one, reaches a point.
    #[inline]
    pub(super) fn passes_callers_test(
        &self,
        from: DVec3,
        to: DVec3,
        owner: Option<u64>,
        observer: Option<u64>,
    ) -> bool {
        let line = || Sightline { from: from.into(), to: to.into(), owner, observer, blockers: self.blockers };
        self.line_of_sight.is_none_or(|is_clear| from == to || is_clear(&line()))
    }

    /// A bit for each of up to 32 points, set where it is [`clear`](Self::clear). `owner` says whom each belongs to.
    pub fn clear_each(&self, from: DVec3, ends: &[DVec3], owner: &dyn Fn(usize) -> u64, observer: Option<u64>) -> u32 {
        if self.line_of_sight.is_some() || ends.len() == 1 || !self.filter.clip.is_empty() {
            let clear = |index: usize| self.clear(from, ends[index], Some(owner(index)), observer);
            return (0..ends.len()).fold(0, |all, index| all | u32::from(clear(index)) << index);
        }
        let (all, blockers) = ((1_u64 << ends.len()) - 1, self.except([None, observer]));
        all as u32 & !if self.can_hide() { self.scene.occluders.block_packet(from, ends, blockers, owner) } else { 0 }
    }
}
