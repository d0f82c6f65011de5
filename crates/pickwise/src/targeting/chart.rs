//! The zones and the tab order, as geometry to draw.

use glam::{DVec3, DVec4};

use super::context::Context;
use super::eligible::Eligible;
use super::ground::Ground;
use super::ranking::Ranking;
use super::{Candidate, Detector};
use crate::Camera;
use crate::geometry::length;

/// The zones of `next` in one frame, and the order of a fresh lap.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chart {
    /// One for each zone of [`Settings::tab`](super::Settings), in its order.
    pub zones: Vec<Patch>,
    /// Best first.
    pub order: Vec<Stop>,
}

/// The outline of a zone. A custom detector has none.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// A closed polygon in device pixels. For a volume, what the camera sees of `floor`, which may be nothing.
    pub pixels: Vec<[f64; 2]>,
    /// For a volume, its closed outline in the world, level with the player. One without a range is drawn a long way.
    pub floor: Vec<[f64; 3]>,
}

/// A target's place in a lap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stop {
    /// The target.
    pub candidate: Candidate,
    /// The index of its zone.
    pub zone: usize,
    /// Its tier.
    pub tier: i32,
}

impl Chart {
    pub(super) fn new(context: &Context<'_>) -> Self {
        let (mut eligible, mut ranking) = (Eligible::new(), Ranking::new());
        eligible.refresh(context, None);
        ranking.refresh(&eligible, context);
        ranking.ranks.sort_unstable();
        let order = ranking.ranks.iter().filter_map(|&(tier, zone_rank)| {
            Some(Stop {
                candidate: eligible.candidates[eligible.find(zone_rank.id)?],
                zone: zone_rank.zone,
                tier: tier.0,
            })
        });

        let (ground, camera) = (Ground::new(context), context.frame.camera);
        let furthest = eligible.candidates.iter().map(|candidate| candidate.distance).fold(1.0, f64::max);
        let long_way = 100.0 * furthest.max(length(ground.origin - camera.eye_point()));
        let zones = context.settings.tab.zones.iter().enumerate().map(|(index, zone)| match zone.detector {
            Detector::Volume { half_angle, range } => {
                let floor = slice(&ground, half_angle, range.filter(|range| range.is_finite()).unwrap_or(long_way));
                Patch { pixels: seen(&floor, camera), floor: floor.into_iter().map(Into::into).collect() }
            }
            _ => {
                let corners = ranking.zones.corners(index).unwrap_or_default();
                Patch { pixels: corners.iter().map(|&corner| corner.into()).collect(), floor: Vec::new() }
            }
        });
        Self { zones: zones.collect(), order: order.collect() }
    }
}

fn slice(ground: &Ground, half_angle: f64, range: f64) -> Vec<DVec3> {
    const STEPS: i32 = 32;

    let arc = (-STEPS..=STEPS).map(|step| {
        let (sin, cos) = libm::sincos(half_angle.to_radians() * f64::from(step) / f64::from(STEPS));
        ground.origin + (ground.aside * sin + ground.ahead * cos) * range
    });
    arc.chain((half_angle < 180.0).then_some(ground.origin)).collect()
}

/// A polygon in the world, cut to the frustum by Sutherland and Hodgman's method, in pixels.
fn seen(polygon: &[DVec3], camera: &Camera) -> Vec<[f64; 2]> {
    let cut = |corners: Vec<DVec3>, plane: DVec4| {
        let mut kept = Vec::new();
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [from, to] = [a, b].map(|corner| plane.dot(corner.extend(1.0)));
            kept.extend((from >= 0.0).then_some(a));
            kept.extend(((from >= 0.0) != (to >= 0.0)).then(|| a + (b - a) * (from / (from - to))));
        }
        kept
    };
    let pixels = camera.frustum().into_iter().fold(polygon.to_vec(), cut).into_iter().map(|at| camera.pixel(at));
    pixels.filter(|pixel| pixel.is_finite()).map(Into::into).collect()
}
