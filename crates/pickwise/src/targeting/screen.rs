//! Where a shape is on screen, and whether it touches a polygon there.
//!
//! An outline is exact but costly, so a shape's centre, its ball and a box's corners first settle what they can.

use glam::{DVec2, DVec3};

use super::eligible::Part;
use crate::Camera;
use crate::geometry::{Outline, Solid, bounds, boxes_meet, edges, encloses, squared_distance};

/// A pixel that stands for a shape and whether it is the centre's, or none if no part of the shape is on screen.
#[inline]
pub(super) fn place_on_screen(solid: &Solid, camera: &Camera) -> Option<(DVec2, bool)> {
    match camera.project(solid.at).map(DVec2::from) {
        Some(pixel) if camera.holds(pixel) => Some((pixel, true)),
        _ => place_by_outline(solid, camera).map(|pixel| (pixel, false)),
    }
}

fn place_by_outline(solid: &Solid, camera: &Camera) -> Option<DVec2> {
    let screen @ [min, max] = camera.corners();
    let middle = |[least, most]: [DVec2; 2]| (least.max(min) + most.min(max)) / 2.0;
    if let Some(corners) = Corners::of(solid, camera) {
        let bounds = bounds(&corners.pixels);
        if !boxes_meet(bounds, screen) {
            return None;
        }
        if corners.drawn(camera).any(|pixel| camera.holds(pixel)) {
            return Some(middle(bounds));
        }
    }
    let outline = Outline::of(solid, camera).filter(|outline| outline.touches_rect(min, max))?;
    Some(middle(outline.bounds()))
}

/// Whether a part has a point in common with a polygon that has these bounds.
#[inline]
pub(super) fn touches(polygon: &[DVec2], bounds: [DVec2; 2], part: &Part, camera: &Camera) -> bool {
    if part.centred {
        let (pixel, reach) = (part.pixel, pixel_reach(part, camera));
        if !boxes_meet(bounds, [pixel - reach, pixel + reach]) {
            return false;
        }
        if encloses(edges(polygon), pixel) {
            return true;
        }
        if edges(polygon).all(|edge| squared_distance(edge, pixel) > reach * reach) {
            return false;
        }
    }
    grazes(polygon, part, camera)
}

fn grazes(polygon: &[DVec2], part: &Part, camera: &Camera) -> bool {
    if let Some(corners) = Corners::of(&part.solid, camera) {
        let own = bounds(&corners.pixels);
        let clear = |edge @ [a, b]: [DVec2; 2]| {
            let sides = || corners.pixels.iter().map(|&pixel| (b - a).perp_dot(pixel - a));
            !boxes_meet(bounds(&edge), own) || sides().all(|side| side > 0.0) || sides().all(|side| side < 0.0)
        };
        // With no edge across it, all of the box is on the same side as any one corner.
        if edges(polygon).all(clear) {
            return encloses(edges(polygon), corners.pixels[0]);
        }
        if corners.drawn(camera).any(|pixel| encloses(edges(polygon), pixel)) {
            return true;
        }
    }
    Outline::of(&part.solid, camera).is_some_and(|outline| outline.touches_corners(polygon))
}

/// No point of a part is drawn further than this from its centre.
///
/// A step (dx, dz) from (x, z) moves x / z by (dx - dz · x / z) / (z + dz), and no step is longer than the size.
#[inline]
pub(super) fn pixel_reach(part: &Part, camera: &Camera) -> f64 {
    let (view, focal) = (camera.view_of(part.solid.at - camera.eye_point()), camera.focal_range()[1]);
    if camera.is_orthographic() {
        part.size * focal
    } else if view.z > part.size {
        part.size * (focal + view.truncate().length() / view.z) / (view.z - part.size)
    } else {
        f64::INFINITY
    }
}

/// The corners of a box that is wholly beyond the near plane, so that their hull holds its outline.
struct Corners {
    views: [DVec3; 8],
    pixels: [DVec2; 8],
}

impl Corners {
    #[inline]
    fn of(solid: &Solid, camera: &Camera) -> Option<Self> {
        let views = solid.corners(camera.eye_point(), |offset| camera.view_of(offset))?;
        let beyond = views.iter().all(|view| view.z >= camera.near());
        beyond.then(|| Self { views, pixels: views.map(|view| camera.pixel_of_view(view)) })
    }

    /// Those that the far plane does not cut away.
    fn drawn(&self, camera: &Camera) -> impl Iterator<Item = DVec2> {
        self.pixels.iter().zip(&self.views).filter(|(_, view)| view.z <= camera.far()).map(|(&pixel, _)| pixel)
    }
}
