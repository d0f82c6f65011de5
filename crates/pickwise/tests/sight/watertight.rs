//! No segment leaves a closed mesh, even one that is aimed at an edge or a corner.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use glam::{DQuat, DVec3};
use pickwise::Transform;
use pickwise::sight::{Mesh, Occluder};

use crate::kit::*;

/// A lumpy ball whose radius is from 0.9 to 1.1. Its poles are fans of slivers and of triangles without area.
fn ball(rng: &mut Rng, rings: u32, sides: u32) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let mut vertices = vec![DVec3::Y; sides as usize];
    for (ring, side) in (1..rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let (down, round) = (PI * f64::from(ring) / f64::from(rings), TAU * f64::from(side) / f64::from(sides));
        vertices
            .push(DVec3::new(down.sin() * round.cos(), down.cos(), down.sin() * round.sin()) * (0.9 + rng.f64() / 5.0));
    }
    vertices.extend(vec![DVec3::NEG_Y; sides as usize]);
    let quads = (0..rings * sides).map(|first| (first, first - first % sides + (first + 1) % sides));
    (vertices, quads.flat_map(|(a, b)| [[a, b, b + sides], [a, b + sides, a + sides]]).collect())
}

/// Shoots from around the middle through corners and edges, and back.
fn assert_sealed(rng: &mut Rng, occluder: Occluder, middle: DVec3, room: f64) {
    let (scene, Occluder { mesh, transform, .. }) = (scene_of([], [occluder.clone()]), occluder);
    for _ in 0..1500 {
        let triangle = mesh.triangles()[rng.usize(..mesh.triangles().len())];
        let [a, b] = [(); 2].map(|()| DVec3::from(transform.apply(mesh.vertices()[triangle[rng.usize(..3)] as usize])));
        let aim = a.lerp(b, [0.0, 0.5, 1e-9, rng.f64()][rng.usize(..4)]);
        let inside = DVec3::from(transform.apply(middle + point(rng) * room * f64::from(rng.u8(..2))));
        let outside = inside + (aim - inside) * [2.0, 3.7, 1000.0][rng.usize(..3)];
        for (from, to) in [(inside, outside), (outside, inside)] {
            assert_eq!(scene.blocked(from, to, ALL), Ok(true), "{from} to {to} leaks");
            assert!(scene.cast(from, to, ALL).unwrap().is_some(), "{from} to {to} leaks");
        }
    }
}

#[test]
fn a_ball_is_sealed_near_the_origin_and_far_from_it() {
    let rng = &mut Rng::with_seed(1);
    for (away, size) in [(0.0, 1.0), (0.0, 1e-6), (0.0, 1e9), (1e3, 1.0), (6.4e6, 1.0), (1e10, 30.0)] {
        for (rings, sides) in [(3, 4), (20, 40), (4, 500)] {
            let ((vertices, triangles), middle) = (ball(rng, rings, sides), point(rng) * away);
            let vertices: Vec<_> = vertices.iter().map(|&vertex| (middle + vertex * size).to_array()).collect();
            assert_sealed(rng, Occluder::new(Mesh::new(&vertices, &triangles).unwrap()), middle, size * 0.1);
        }
    }
}

#[test]
fn a_ball_of_loose_triangles_is_sealed_under_any_transform() {
    let rng = &mut Rng::with_seed(2);
    let (vertices, triangles) = ball(rng, 12, 24);
    let corners = triangles.as_flattened().iter().map(|&vertex| vertices[vertex as usize].as_vec3().to_array());
    let mesh = Mesh::from_corners(&corners.collect::<Vec<_>>()).unwrap();
    for away in [0.0, 1e3, 1e8] {
        for scale in [[1.0; 3], [-1.0, 1.0, 1.0], [30.0, 0.2, 5.0]] {
            let place = Transform::from_parts(point(rng) * away, turn(rng), scale).unwrap();
            assert_sealed(rng, Occluder::new(mesh.clone()).transform(place), DVec3::ZERO, 0.1);
        }
    }
}

#[test]
fn a_room_is_sealed_along_its_exact_diagonals() {
    let rng = &mut Rng::with_seed(3);
    for away in [0.0, 4096.0, 1e9] {
        let middle = DVec3::splat(away);
        assert_sealed(rng, block((middle - 2.0).into(), (middle + 2.0).into()), middle, 1.0);
        let place = Transform::from_parts(middle, DQuat::IDENTITY, [2.0; 3]).unwrap();
        assert_sealed(rng, block([-1.0; 3], [1.0; 3]).transform(place), DVec3::ZERO, 0.5);
    }
}

#[test]
fn panels_that_an_engine_put_edge_to_edge_are_sealed_and_a_real_gap_is_not() {
    let rng = &mut Rng::with_seed(4);
    let panel = [[-0.6, 0.0, 0.0], [0.6, 0.0, 0.0], [0.6, 3.0, 0.0], [-0.6, 3.0, 0.0]]
        .map(|corner| corner.map(|x: f64| x as f32));
    let panel = Occluder::new(Mesh::new(&panel, &[[0, 1, 2], [0, 2, 3]]).unwrap());
    for _ in 0..300 {
        let (start, rotation) = (point(rng) * [0.0, 20.0, 900.0][rng.usize(..3)], turn(rng));
        // The last stands a millimetre apart.
        let panels = [0.0, 1.2, 2.4, 3.601].map(|along| {
            let flipped = rotation * DQuat::from_rotation_y(PI * f64::from(rng.u8(..2)));
            let (at, rotation) = ((start + rotation * DVec3::X * along).as_vec3(), flipped.as_quat());
            panel.clone().transform(Transform::from_parts(at.as_dvec3(), rotation.as_dquat(), [1.0; 3]).unwrap())
        });
        let scene = scene_of([], panels);
        for (along, blocked) in [(0.6, true), (1.8, true), (3.0005, false)] {
            let joint = start + rotation * DVec3::new(along, 0.5 + rng.f64() * 2.0, 0.0);
            let step = rotation * (point(rng) * if blocked { 8.0 } else { 0.1 }).with_z(3.0);
            assert_eq!(scene.blocked(joint + step, joint - step, ALL), Ok(blocked), "{along} from {start}");
        }
    }
}
