//! Whether a thing shows from an eye, by the scene's occluders or by the caller's own function.

use glam::DVec3;

use super::casts::Blockers;
use super::samples::Samples;
use crate::geometry::Solid;
use crate::scene::Occluders;
use crate::{Camera, Filter};

/// One question to a game's own line-of-sight function: is the way between these points clear?
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sightline {
    /// The eye.
    pub from: [f64; 3],
    /// The point looked at, which lies inside the thing.
    pub to: [f64; 3],
    /// The owner of the thing looked at, whose colliders must not block. None for the outline of a cone.
    pub owner: Option<u64>,
    /// The owner who is looking, if the query names one, whose colliders must not block either.
    pub observer: Option<u64>,
    /// The query's mask of what blocks, for the function to read as it likes.
    pub blockers: u32,
}

/// Where sight lines start.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Eye {
    At(DVec3),
    /// On a plane, running along its unit normal.
    Parallel {
        on_plane: DVec3,
        dir: DVec3,
    },
}

impl Eye {
    pub fn of(camera: &Camera) -> Self {
        let (eye, dir) = (camera.eye_point(), camera.axis());
        if camera.is_orthographic() {
            Self::Parallel { on_plane: eye + dir * camera.near(), dir }
        } else {
            Self::At(eye)
        }
    }

    fn facing(self, point: DVec3) -> DVec3 {
        match self {
            Self::At(eye) => eye,
            Self::Parallel { on_plane, dir } => point - dir * (point - on_plane).dot(dir).max(0.0),
        }
    }
}

/// What may hide things in one query.
#[derive(Clone, Copy)]
pub(crate) struct Visibility<'a> {
    pub occluders: &'a Occluders,
    pub blockers: u32,
    pub line_of_sight: Option<&'a dyn Fn(&Sightline) -> bool>,
}

impl<'a> Visibility<'a> {
    /// What a filter lets hide things.
    pub fn new(occluders: &'a Occluders, filter: &Filter<'a>) -> Self {
        Self { occluders, blockers: filter.blockers, line_of_sight: filter.line_of_sight }
    }

    /// False when everything is sure to show.
    #[inline]
    pub fn can_hide(&self) -> bool {
        self.line_of_sight.is_some() || self.blockers != 0 && !self.occluders.is_empty()
    }

    /// Whether any sample point of the solid shows. Casts stop at the first that does.
    pub fn shows(&self, solid: &Solid, owner: u64, eye: Eye) -> bool {
        let clear = |&point: &DVec3| self.clear(eye.facing(point), point, Some(owner), None);
        !self.can_hide() || clear(&solid.at) || solid.shape.size() > 0.0 && Samples::of(solid)[1..].iter().any(clear)
    }

    #[inline]
    pub fn clear(&self, from: DVec3, to: DVec3, owner: Option<u64>, observer: Option<u64>) -> bool {
        let blockers = self.blockers;
        match self.line_of_sight {
            Some(clear) => {
                from == to || clear(&Sightline { from: from.into(), to: to.into(), owner, observer, blockers })
            }
            None => !self.occluders.block(from, to, Blockers { layers: blockers, except: [owner, observer] }),
        }
    }

    /// A bit for each of up to 32 points, set where the way to it is clear. `owner` says whom each belongs to.
    pub fn clear_each(&self, from: DVec3, ends: &[DVec3], owner: &dyn Fn(usize) -> u64, observer: Option<u64>) -> u32 {
        if self.line_of_sight.is_some() || ends.len() == 1 {
            let clear = |index: usize| self.clear(from, ends[index], Some(owner(index)), observer);
            return (0..ends.len()).fold(0, |all, index| all | u32::from(clear(index)) << index);
        }
        let (all, blockers) = ((1_u64 << ends.len()) - 1, Blockers { layers: self.blockers, except: [None, observer] });
        all as u32 & !if self.can_hide() { self.occluders.block_packet(from, ends, blockers, owner) } else { 0 }
    }
}
