//! Segments against occluders.

use fastrand::Rng;
use glam::{DQuat, DVec3};
use pickwise::sight::{Mesh, Occluder};
use pickwise::{Error, ErrorKind, Scene, Transform};

use crate::kit::*;

#[test]
fn a_door_blocks_until_it_swings_open() {
    let mut scene = scene_of([], [block([0.0, 0.0, 0.0], [1.0, 2.0, 0.05])]);
    let (from, to) = ([0.5, 1.0, 3.0], [0.5, 1.0, -3.0]);
    let hit = scene.cast(from, to, ALL).unwrap().unwrap();
    assert_eq!(hit.id, 1);
    assert!((hit.distance - 2.95).abs() < 1e-12 && (hit.at[2] - 0.05).abs() < 1e-12);

    let open = Transform::from_parts([0.0; 3], DQuat::from_rotation_y(1.5), [1.0; 3]).unwrap();
    scene.move_occluder(1, open).unwrap();
    assert!(!scene.blocked(from, to, ALL).unwrap());
    assert!(scene.blocked([-1.0, 1.0, -0.5], [1.0, 1.0, -0.5], ALL).unwrap());
}

#[test]
fn a_point_on_a_wall_is_not_hidden_by_it_but_one_just_behind_is() {
    let wall = Mesh::from_corners(&[[-8.0, -8.0, -5.0], [8.0, -8.0, -5.0], [0.0, 8.0, -5.0]]).unwrap();
    let scene = scene_of([], [Occluder::new(wall)]);
    // A few steps of an `f32` at 5.
    let margin = 10.0 / f64::from(1 << 22);
    for (behind, blocked) in [(0.0, false), (0.9 * margin, false), (1.1 * margin, true)] {
        assert_eq!(scene.blocked([0.0; 3], [0.0, 0.0, -5.0 - behind], ALL), Ok(blocked));
        assert_eq!(scene.blocked([0.0, 0.0, -5.0 - behind], [0.0; 3], ALL), Ok(blocked));
    }
    assert_eq!(scene.blocked([0.0, 0.0, -5.0], [0.0, 0.0, -5.0], ALL), Ok(false));
}

#[test]
fn neither_a_long_segment_nor_a_vast_mesh_widens_the_margin() {
    for vast in [1e2, 1e6, 1e9] {
        let wall = [[-2.0, 0.0, -0.01], [2.0, 0.0, -0.01], [0.0, 3.0, -0.01]];
        let ground = [[-vast, 0.0, -vast], [vast, 0.0, -vast], [0.0, 0.0, vast]];
        let scene = scene_of([], [Occluder::new(Mesh::from_corners(&[wall, ground].concat()).unwrap())]);
        for length in [0.02, 1e7, 1e12] {
            let hit = scene.cast([0.0, 1.0, 0.0], [0.0, 1.0, -length], ALL).unwrap().unwrap();
            assert!((hit.distance - 0.01).abs() < 1e-9, "{vast} {length}");
            assert_eq!(scene.blocked([5.0, 0.001, 0.0], [5.0, -length, 0.0], ALL), Ok(true));
        }
        assert_eq!(scene.blocked([0.0, 1.0, 1e7], [0.0, 1.0, -0.02], ALL), Ok(true));
        assert_eq!(scene.blocked([5.0, 1.0, 0.0], [9.0, 0.0, 0.0], ALL), Ok(false));
    }
}

#[test]
fn a_point_that_an_engine_put_on_a_wall_is_not_hidden_from_any_angle() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..3000 {
        let (at, rotation) = (point(rng) * [0.0, 30.0, 500.0][rng.usize(..3)], turn(rng));
        let wall = block([-4.0, -4.0, -1.0], [4.0, 4.0, 0.0])
            .transform(Transform::from_parts(at, rotation, [1.0; 3]).unwrap());
        let on_wall = (at + rotation * (point(rng) * 3.9).with_z(0.0)).as_vec3().as_dvec3();
        let eye = on_wall + rotation * (point(rng).with_z(0.0).normalize() * 5.0).with_z([5.0, 0.05][rng.usize(..2)]);
        assert_eq!(scene_of([], [wall]).blocked(eye, on_wall, ALL), Ok(false));
    }
}

#[test]
fn a_box_scaled_flat_still_blocks() {
    let flat = Transform::from_parts([0.0, 0.0, -5.0], DQuat::IDENTITY, [-2.0, 2.0, 0.0]).unwrap();
    let scene = scene_of([], [block([-1.0; 3], [1.0; 3]).transform(flat)]);
    assert_eq!(scene.cast([1.5, 0.0, 0.0], [1.5, 0.0, -10.0], ALL).unwrap().unwrap().distance, 5.0);
}

#[test]
fn triangles_without_area_block_nothing() {
    let [a, b] = [[-1.0, 0.0, -5.0], [1.0, 0.0, -5.0]];
    let flat = Mesh::from_corners(&[a, a, a, a, b, b, a, [0.0, 0.0, -5.0], b]).unwrap();
    let empty = Mesh::new::<f32>(&[], &[]).unwrap();
    let scene = scene_of([], [Occluder::new(flat), Occluder::new(empty)]);
    assert_eq!(scene.cast([0.0; 3], [0.0, 0.0, -10.0], ALL), Ok(None));
    assert_eq!(scene.blocked([-2.0, 0.0, -5.0], [2.0, 0.0, -5.0], ALL), Ok(false));
}

#[test]
fn bad_meshes_ends_and_ids_are_refused_by_name() {
    let says = |error: Error, words: &str| assert!(error.to_string().contains(words), "{error}");
    says(Mesh::from_corners(&[[0.0; 3], [1.0, f64::NAN, 0.0], [1.0; 3]]).unwrap_err(), "vertex 1");
    says(Mesh::new(&[[0.0; 3]; 3], &[[0, 1, 2], [0, 1, 3]]).unwrap_err(), "triangle 1");
    says(Mesh::from_corners(&[[0.0; 3]; 4]).unwrap_err(), "three for each triangle");

    let mut scene = scene_of([], [block([0.0; 3], [1.0; 3])]);
    says(scene.cast([0.0; 3], [f64::INFINITY; 3], ALL).unwrap_err(), "`to`");
    let mut answers = vec![true];
    says(scene.blocked_many(&[[[0.0; 3]; 2], [[f64::NAN; 3]; 2]], ALL, &mut answers).unwrap_err(), "index 1");
    assert_eq!(answers, [true]);
    assert_eq!(scene.insert_occluder(1, block([0.0; 3], [1.0; 3])), Err(ErrorKind::OccluderTaken(1).into()));
    assert_eq!(scene.remove_occluder(2), Err(ErrorKind::UnknownOccluder(2).into()));
}

#[test]
fn casts_agree_with_every_triangle_while_occluders_come_go_and_move() {
    let mut hits = 0;
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let (origin, unit) = (point(rng) * [0.0, 1e6][seed as usize % 2], [1.0, 1e-3, 1e3][seed as usize % 3]);
        let meshes = [3, 40, 150].map(|triangles| {
            let centres: Vec<DVec3> = (0..triangles).map(|_| point(rng)).collect();
            let corners = centres.iter().flat_map(|&centre| [(); 3].map(|()| (centre + point(rng) * 0.4).to_array()));
            Mesh::from_corners(&corners.collect::<Vec<_>>()).unwrap()
        });
        let mut scene = Scene::new();
        for _ in 0..12 {
            for _ in 0..8 {
                let id = rng.u64(..[2, 40][seed as usize / 12]);
                let scale = (point(rng).signum() + point(rng) * 0.7) * 2.0 * unit;
                let place = Transform::from_parts((origin + point(rng) * 5.0) * unit, turn(rng), scale).unwrap();
                let fresh = Occluder::new(meshes[rng.usize(..3)].clone()).transform(place).layers(rng.u32(1..4));
                match rng.u8(..4) {
                    _ if scene.occluder(id).is_none() => scene.insert_occluder(id, fresh),
                    0 => scene.remove_occluder(id),
                    1 => scene.set_occluder(id, fresh.enabled(rng.bool())),
                    _ => scene.move_occluder(id, place),
                }
                .unwrap();
            }
            for _ in 0..25 {
                let ([from, to], mask) = ([(); 2].map(|()| (origin + point(rng) * 7.0) * unit), rng.u32(1..4));
                let wanted = first_hit(&scene, from, to, |occluder| occluder.layers & mask != 0);
                let hit = scene.cast(from, to, mask).unwrap();
                assert_eq!(hit.map(|hit| hit.id), wanted.map(|hit| hit.0), "seed {seed}");
                assert_eq!(scene.blocked(from, to, mask), Ok(wanted.is_some()), "seed {seed}");
                if let Some((hit, (_, distance))) = hit.zip(wanted) {
                    assert!((hit.distance - distance).abs() < 1e-5 * unit, "seed {seed}");
                    hits += 1;
                }
            }
        }
    }
    assert!(hits > 1000, "only {hits} segments hit");
}

#[test]
fn a_batch_answers_as_single_casts_do() {
    let rng = &mut Rng::with_seed(1);
    let scene = scene_of([], [block([-1.0; 3], [1.0; 3])]);
    let (mut blocked, mut hits) = (Vec::new(), Vec::new());
    for count in [3000, 10] {
        let segments: Vec<_> = (0..count).map(|_| [(); 2].map(|()| (point(rng) * 3.0).to_array())).collect();
        scene.blocked_many(&segments, ALL, &mut blocked).unwrap();
        scene.cast_many(&segments, ALL, &mut hits).unwrap();
        assert_eq!(hits, segments.iter().map(|&[from, to]| scene.cast(from, to, ALL).unwrap()).collect::<Vec<_>>());
        assert_eq!(blocked, hits.iter().map(Option::is_some).collect::<Vec<_>>());
    }
}

#[test]
fn of_two_walls_in_one_place_the_lower_id_is_hit() {
    for ids in [[1, 2], [2, 1]] {
        let mut scene = Scene::new();
        ids.into_iter().for_each(|id| scene.insert_occluder(id, block([-1.0; 3], [1.0; 3])).unwrap());
        assert_eq!(scene.cast([0.2, 0.1, 5.0], [0.2, 0.1, -5.0], ALL).unwrap().unwrap().id, 1);
    }
}

/// Among others a crate is first tested by its box, which has to leave room for the rounding of far coordinates.
#[test]
fn a_graze_gets_the_same_answer_from_a_crate_alone_and_among_others() {
    let (rng, mut hits) = (&mut Rng::with_seed(1), 0);
    for (modelled_at, reach) in [(1e12, 3.0), (0.0, 1e12)] {
        let home = Transform::from_parts([-modelled_at; 3], DQuat::IDENTITY, [1.0; 3]).unwrap();
        let near = block([modelled_at - 1.0; 3], [modelled_at + 1.0; 3]).transform(home);
        let others = [5.0, 7.0, 9.0].map(|at| block([at; 3], [at + 1.0; 3]).layers(2));
        let (alone, among) = (scene_of([], [near.clone()]), scene_of([], others.into_iter().chain([near])));
        for _ in 0..2000 {
            let (corner, along) = (point(rng).signum() + point(rng) * 1e-4, point(rng) * reach);
            let (from, to) = (corner - along, corner + along);
            let blocked = alone.blocked(from, to, 1).unwrap();
            assert_eq!(among.blocked(from, to, 1), Ok(blocked), "{from} to {to}");
            hits += u32::from(blocked);
        }
    }
    assert!((1000..3500).contains(&hits), "{hits} segments hit");
}
