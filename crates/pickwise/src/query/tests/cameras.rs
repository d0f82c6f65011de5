//! One view gives the same picks in every engine's convention.

use glam::{DMat4, DVec3, DVec4};

use super::brute::Twin;
use super::for_seeds;
use super::made::pixel;
use crate::*;

/// An orthographic matrix cannot do without a far plane.
const ORTHOGRAPHIC_FAR: f64 = 1e7;

/// The view and projection matrices that an engine would have for a pose.
pub fn matrices(pose: &Pose, left_handed: bool, depth: Depth) -> ([f64; 16], [f64; 16]) {
    let view = DMat4::look_at_rh(pose.eye.into(), pose.look_at.into(), pose.up.into());
    let (aspect, near) = (pose.viewport[2] / pose.viewport[3], pose.near);
    let projection = match (pose.height.map(|height| height / 2.0), pose.far) {
        (Some(top), far) => {
            DMat4::orthographic_rh(-top * aspect, top * aspect, -top, top, near, far.unwrap_or(ORTHOGRAPHIC_FAR))
        }
        (None, Some(far)) => DMat4::perspective_rh(pose.fov.to_radians(), aspect, near, far),
        (None, None) => DMat4::perspective_infinite_rh(pose.fov.to_radians(), aspect, near),
    };
    let (times, plus) = match depth {
        Depth::MinusOneToOne => (2.0, -1.0),
        Depth::ZeroToOne => (1.0, 0.0),
        Depth::OneToZero => (-1.0, 1.0),
    };
    let remap = DMat4::from_cols(DVec4::X, DVec4::Y, DVec4::Z * times, DVec4::new(0.0, 0.0, plus, 1.0));
    let flip = DMat4::from_scale(DVec3::new(1.0, 1.0, if left_handed { -1.0 } else { 1.0 }));
    ((flip * view).to_cols_array(), (remap * projection * flip).to_cols_array())
}

#[test]
fn every_convention_picks_and_selects_what_the_pose_does() {
    for_seeds(150, |random| {
        let twin = Twin::new(random);
        let pose = twin.world.pose(random);
        if twin.world.unit != 1.0 || twin.world.centre.length() > 1e3 || pose.fov < 1.0 {
            return;
        }
        let pose = pose.far(pose.far.or(pose.height.map(|_| ORTHOGRAPHIC_FAR)));
        let posed = Camera::new(&pose).unwrap();
        let (at, rule) = (pixel(random, &posed), Screen::default().min_radius(150.0));
        let answers = |camera: &Camera| {
            let (mut hits, mut held) = (Vec::new(), Vec::new());
            twin.scene.search(camera.aim(at).unwrap(), rule).all(&mut hits).unwrap();
            twin.scene.select(camera, &Polygon::circle(at, 200.0).unwrap()).list(&mut held).unwrap();
            hits.sort_by_key(|hit| (hit.id, hit.index));
            let (things, scores): (Vec<_>, Vec<_>) = hits.iter().map(|hit| ((hit.id, hit.index), hit.score)).unzip();
            ((things, held), scores)
        };
        let (truth, true_scores) = answers(&posed);
        for depth in [Depth::MinusOneToOne, Depth::ZeroToOne, Depth::OneToZero] {
            for left_handed in [false, true] {
                let (view, projection) = matrices(&pose, left_handed, depth);
                let camera = Camera::from_matrices(view, projection, depth, pose.viewport).unwrap();
                let (things, scores) = answers(&camera.with_scale(pose.scale).unwrap());
                assert_eq!(things, truth, "{depth:?} of {pose:?}");
                let is_close = |(a, b): (&f64, &f64)| a == b || (a - b).abs() <= 1e-8 * (1.0 + b);
                assert!(scores.iter().zip(&true_scores).all(is_close), "{depth:?} of {pose:?}");
            }
        }
    });
}
