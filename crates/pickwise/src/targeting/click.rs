//! `click`: the target that a click at a pixel was meant for.

use std::cmp::Reverse;

use glam::{DVec2, DVec3};

use super::Viewpoint;
use super::context::Context;
use super::eligible::{Eligible, Part};
use super::ranking::tier;
use super::screen::pixel_reach;
use crate::geometry::{Outline, Solid};
use crate::query::Volume;
use crate::{Aim, Shape};

/// A place where a click found a part to show, such as a bus through a doorway. It moves with the part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glimpse {
    part: u64,
    /// From the part's centre.
    offset: DVec3,
}

impl Glimpse {
    /// Where it is now, if it belongs to this part.
    pub fn on(self, part: u64, solid: &Solid) -> Option<DVec3> {
        (part == self.part).then(|| solid.nearest_point(solid.at + self.offset))
    }
}

/// The owner that a click takes, and the place where it was touched if it was.
///
/// The order is that of a pick: what the ray touches, then what is nearest, and last what holds the ray's start.
pub(super) fn under(pixel: DVec2, eligible: &Eligible, context: &Context<'_>) -> Option<(u64, Option<Glimpse>)> {
    let aim = context.frame.camera.aim(pixel).ok()?;
    match first_touch(&aim, eligible, context) {
        Some(touch) if !touch.holds_start => Some((touch.owner, Some(touch.glimpse))),
        around => {
            nearest(&aim, pixel, eligible, context).or(around.map(|touch| touch.owner)).map(|owner| (owner, None))
        }
    }
}

#[derive(Clone, Copy)]
struct Touch {
    holds_start: bool,
    /// The highest first. It is 0 for all unless the setting `click_by_tier` is on.
    tier: Reverse<i32>,
    /// Along the ray or, for a target that holds its start, to the centre.
    depth: f64,
    /// From the player.
    distance: f64,
    owner: u64,
    glimpse: Glimpse,
}

impl Touch {
    fn beats(&self, other: &Self) -> bool {
        let rank = |touch: &Self| {
            (touch.holds_start, touch.tier, touch.depth, touch.distance, touch.owner, touch.glimpse.part)
        };
        rank(self) < rank(other)
    }
}

/// The first touch with no occluder before it. It asks the scene, since no sample point of that target need show.
fn first_touch(aim: &Aim<'_>, eligible: &Eligible, context: &Context<'_>) -> Option<Touch> {
    let (ray, filter, (visibility, eye)) = (aim.ray, &context.frame.filter, context.sight());
    let mut first: Option<Touch> = None;
    context.scene.visit_targets(&Volume::cone(&ray, 0.0, f64::INFINITY), filter.layers, |id, target| {
        let (solid, owner) = (target.solid(), target.owner.unwrap_or(id));
        let Some(along) = aim.touch(&solid, 0.0).filter(|_| context.admission.admits(id, target)) else { return };
        let Some(distance) = context.admission.distance_in_range(owner) else { return };
        let (at, holds_start) = (ray.start + ray.dir * along, along == 0.0);
        let depth = if holds_start { solid.at.distance(ray.start) } else { along };
        let tier = if context.settings.click_by_tier { tier(owner, context) } else { Reverse(0) };
        let touch =
            Touch { holds_start, tier, depth, distance, owner, glimpse: Glimpse { part: id, offset: at - solid.at } };
        // The cursor may well be on the far side of someone whom the player's character sees.
        let player_sees = || context.settings.look_from == Viewpoint::Player && eligible.find(owner).is_some();
        if first.is_none_or(|first| touch.beats(&first))
            && (player_sees() || visibility.shows(&Solid { at, shape: Shape::Point }, owner, eye))
        {
            first = Some(touch);
        }
    });
    first
}

/// The candidate that shows nearest to the pixel, if that is within reach.
fn nearest(aim: &Aim<'_>, pixel: DVec2, eligible: &Eligible, context: &Context<'_>) -> Option<u64> {
    let (camera, settings, (visibility, eye)) = (context.frame.camera, context.settings, context.sight());
    let may_be_covered = settings.look_from == Viewpoint::Camera && visibility.can_hide();
    let mut reach = settings.click_reach.unwrap_or(f64::INFINITY).max(settings.click_radius) * camera.scale();
    let mut gap = |owner: u64, part: &Part| {
        if !part.on_screen
            || part.centred && part.pixel.distance(pixel) - pixel_reach(part, camera) > reach * (1.0 + 1e-9)
            || aim.touch(&part.solid, 0.0) == Some(0.0)
        {
            return None;
        }
        let mut gap = Outline::of(&part.solid, camera)?.distance(pixel);
        if may_be_covered && gap <= reach {
            let shown = visibility.nearest_shown(&part.solid, owner, &aim.ray, eye)?;
            if shown.is_past_cover {
                gap = camera.project(shown.at).map_or(part.pixel, DVec2::from).distance(pixel).max(gap);
            }
        }
        (gap <= reach).then(|| {
            reach = gap;
            gap
        })
    };
    eligible.best(|candidate| {
        eligible.parts(eligible.find(candidate.id)?).filter_map(|part| gap(candidate.id, part)).reduce(f64::min)
    })
}
