//! Where to draw the marks of a target.

use glam::{DQuat, DVec2, DVec3};

use super::Settings;
use super::screen::place_on_screen;
use crate::geometry::{Solid, length};
use crate::{Camera, Scene, Shape};

/// The marks of a target, around the upright box that holds all of its enabled parts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Indicator {
    /// The owner.
    pub id: u64,
    /// The centre of the ring, at the foot of the box.
    pub ring: [f64; 3],
    /// The ring's radius, which is 0 for a bare point.
    pub radius: f64,
    /// The tip of an arrow that floats above the box and points down at it.
    pub arrow: [f64; 3],
    /// The scene's up axis, at right angles to the ring.
    pub up: [f64; 3],
    /// For a target that is off screen, its mark at the screen's edge.
    pub edge: Option<Edge>,
}

/// A mark at the screen's edge that points the way to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Edge {
    /// Where to draw it, in device pixels.
    pub pixel: [f64; 2],
    /// Which way it points, x right and y down, with a length of one.
    pub dir: [f64; 2],
}

impl Indicator {
    pub(super) fn new(scene: &Scene, camera: &Camera, id: u64, settings: &Settings) -> Option<Self> {
        // A target that is disabled keeps its marks for as long as it keeps the lock.
        let any_enabled = scene.parts_of(id).any(|(_, part)| part.enabled);
        let parts = || scene.parts_of(id).filter(|(_, part)| part.enabled == any_enabled).map(|(_, part)| part.solid());
        let (first, up) = (parts().next()?, DVec3::from(scene.up()));
        let axes = upright_axes(&first, up);
        let [min, max] = parts().fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[min, max], part| {
            let centre = DVec3::from(axes.map(|axis| axis.dot(part.at - first.at)));
            let reach = DVec3::from(axes.map(|axis| part.reach(axis)));
            [min.min(centre - reach), max.max(centre + reach)]
        });
        let (middle, extent) = ((min + max) / 2.0, max - min);
        let at_height = |height: f64| first.at + (axes[0] * middle.x + axes[1] * middle.y + up * height);
        let on_screen = parts().any(|part| place_on_screen(&part, camera).is_some());
        Some(Self {
            id,
            ring: at_height(min.z).into(),
            radius: length(extent.with_z(0.0)) / 2.0 * settings.ring_scale,
            arrow: at_height(max.z + length(extent) * settings.arrow_gap).into(),
            up: up.into(),
            edge: (!on_screen).then(|| Edge::toward(at_height(middle.z), camera, settings.edge_margin)),
        })
    }
}

/// Two level axes and `up`. They rotate with a box, so that its ring does not swell and shrink as it rotates.
fn upright_axes(solid: &Solid, up: DVec3) -> [DVec3; 3] {
    let rotation =
        if let Shape::Box { rotation, .. } = solid.shape { DQuat::from_array(rotation) } else { DQuat::IDENTITY };
    let [x, y, z] = DVec3::AXES.map(|axis| rotation * axis);
    let flatter = |a: DVec3, b: DVec3| if b.dot(up).abs() < a.dot(up).abs() { b } else { a };
    let side = flatter(flatter(x, y), z).cross(up).normalize();
    [side, up.cross(side), up]
}

impl Edge {
    pub(super) fn toward(point: DVec3, camera: &Camera, margin: f64) -> Self {
        let ([min, max], view) = (camera.corners(), camera.view_of(point - camera.eye_point()));
        let (centre, half) = ((min + max) / 2.0, (max - min) / 2.0);
        // Behind the camera a projection flips over, but the way to turn does not.
        let in_front = camera.is_orthographic() || view.z > camera.near();
        let offset = if in_front { camera.pixel_of_view(view) - centre } else { view.truncate() };
        let direction = offset.try_normalize().unwrap_or(DVec2::Y);
        let room = (half - margin * camera.scale()).max(DVec2::ZERO);
        let along = (room.x / direction.x.abs()).min(room.y / direction.y.abs());
        let along = if along.is_finite() { along } else { 0.0 };
        Self { pixel: (centre + direction * along).into(), dir: direction.into() }
    }
}
