//! Which zone each target is in, and its rank there.

use std::ops::Range;

use glam::DVec2;

use super::context::Context;
use super::eligible::{CAPACITY, Eligible};
use super::ground::{Ground, Sector};
use super::screen::touches;
use super::{Anchor, Candidate, Detector, Order, Strategy};
use crate::geometry::bounds;

/// A target's rank under a strategy. The least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ZoneRank {
    pub zone: usize,
    /// The zone's own order, then the distance, as integers that sort like the numbers.
    within: [i64; 2],
    pub id: u64,
}

/// A detector, placed for one call.
#[derive(Clone, Debug)]
enum Placed {
    Polygon { corners: Range<usize>, bounds: [DVec2; 2], whole_screen: bool },
    Volume(Ground, Sector),
    Custom(u32),
}

/// The detectors of one strategy, placed for one call.
#[derive(Clone, Debug)]
pub(super) struct Zones {
    placed: Vec<Placed>,
    corners: Vec<DVec2>,
    /// For each candidate, or none if it is in no zone.
    pub zone_ranks: Vec<Option<ZoneRank>>,
}

impl Zones {
    pub fn new() -> Self {
        Self {
            placed: Vec::with_capacity(16),
            corners: Vec::with_capacity(64),
            zone_ranks: Vec::with_capacity(CAPACITY),
        }
    }

    /// Works out `zone_ranks`.
    pub fn rank_all(&mut self, strategy: &Strategy, eligible: &Eligible, context: &Context<'_>) {
        self.place(strategy, context);
        self.zone_ranks.clear();
        for place in 0..eligible.candidates.len() {
            self.zone_ranks.push(self.rank_of(place, None, strategy, eligible, context));
        }
    }

    /// The rank of the candidate at an index, unless it is in no zone or no better than `to_beat`.
    #[inline]
    pub fn rank_of(
        &self,
        place: usize,
        to_beat: Option<ZoneRank>,
        strategy: &Strategy,
        eligible: &Eligible,
        context: &Context<'_>,
    ) -> Option<ZoneRank> {
        let (candidate, frame) = (&eligible.candidates[place], context.frame);
        let rank_in = |zone: usize| {
            let within = [measure(strategy.zones[zone].order, candidate, context), candidate.distance];
            ZoneRank { zone, within: within.map(sortable), id: candidate.id }
        };
        let tried = to_beat.map_or(self.placed.len(), |best| best.zone + usize::from(rank_in(best.zone) < best));
        let zone = self.placed[..tried].iter().position(|placed| match placed {
            Placed::Polygon { whole_screen: true, .. } => true,
            Placed::Polygon { corners, bounds, .. } => {
                let corners = &self.corners[corners.clone()];
                eligible.parts(place).any(|part| touches(corners, *bounds, part, frame.camera))
            }
            Placed::Volume(ground, sector) => eligible.parts(place).any(|part| ground.touches(sector, part)),
            Placed::Custom(key) => frame.detector.is_some_and(|holds| holds(*key, candidate)),
        });
        zone.map(rank_in)
    }

    /// A zone's corners in pixels, if it is a polygon.
    pub fn corners(&self, zone: usize) -> Option<&[DVec2]> {
        let Placed::Polygon { corners, .. } = &self.placed[zone] else { return None };
        Some(&self.corners[corners.clone()])
    }

    /// The least and the most x of a zone, which are infinite unless it is a polygon.
    pub fn sides(&self, zone: usize) -> [f64; 2] {
        match self.placed[zone] {
            Placed::Polygon { bounds: [min, max], .. } => [min.x, max.x],
            _ => [f64::NEG_INFINITY, f64::INFINITY],
        }
    }

    pub fn place(&mut self, strategy: &Strategy, context: &Context<'_>) {
        let ([.., width, height], ground) = (context.frame.camera.viewport(), Ground::new(context));
        self.placed.clear();
        self.corners.clear();
        for zone in &strategy.zones {
            self.placed.push(match zone.detector {
                Detector::Polygon { anchor, ref corners } => {
                    let (origin, first) = (origin(anchor, context), self.corners.len());
                    self.corners.extend(corners.iter().map(|&[x, y]| origin + DVec2::new(x * width, y * height)));
                    Placed::Polygon {
                        corners: first..self.corners.len(),
                        bounds: bounds(&self.corners[first..]),
                        whole_screen: anchor == Anchor::Screen
                            && corners[..] == [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
                    }
                }
                Detector::Volume { half_angle, range } => Placed::Volume(ground, Sector::new(half_angle, range)),
                Detector::Custom { key } => Placed::Custom(key),
            });
        }
    }
}

fn origin(anchor: Anchor, context: &Context<'_>) -> DVec2 {
    let (frame, [min, max]) = (context.frame, context.frame.camera.corners());
    match anchor {
        Anchor::Screen => min,
        Anchor::Cursor => frame.cursor.unwrap_or(context.centre()),
        Anchor::Player => frame.camera.project(frame.player).map_or(context.centre().with_y(max.y), DVec2::from),
    }
}

fn measure(order: Order, candidate: &Candidate, context: &Context<'_>) -> f64 {
    match order {
        Order::Distance => candidate.distance,
        Order::Centre => context.centre().distance_squared(candidate.pixel.into()),
        Order::LeftToRight => candidate.pixel[0],
        Order::Priority => match context.frame.priority.map_or(0.0, |priority| priority(candidate.id)) {
            priority if priority.is_nan() => f64::INFINITY,
            priority => -priority,
        },
    }
}

/// An integer that sorts as the number does, with -0 as 0.
pub(super) fn sortable(number: f64) -> i64 {
    let bits = (number + 0.0).to_bits().cast_signed();
    if bits < 0 { bits ^ i64::MAX } else { bits }
}
