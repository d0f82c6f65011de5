//! Hedges, smoke and dirty glass.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use glam::{DQuat, DVec3};
use pickwise::awareness::{Awareness, Settings};
use pickwise::sight::{Mesh, Observer, Occluder, Outline, Sightline, Test, Vision};
use pickwise::{Angle, Filter, Ray, Scene, Target, Transform};

use crate::kit::*;

fn hedge(ahead: f64, transmission: f64) -> Occluder {
    block([-5.0, -5.0, -ahead - 1.0], [5.0, 5.0, -ahead]).transmission(transmission)
}

/// Of someone 10 ahead of the guard, to three digits.
fn exposure(occluders: impl IntoIterator<Item = Occluder>, test: Test) -> f64 {
    let (scene, eyes) = (scene_of([person(bearing(0.0, 10.0))], occluders), Vision::default().test(test));
    see(&scene, &guard(&eyes)).first().map_or(0.0, |seen| (seen.exposure * 1e3).round() / 1e3)
}

#[test]
fn each_hedge_counts_once_under_every_test_and_a_wall_still_hides() {
    for test in [Test::Centre, Test::Any, Test::Shape] {
        assert_eq!(exposure([hedge(3.0, 0.5), hedge(6.0, 0.4), hedge(12.0, 0.1)], test), 0.2);
        assert_eq!(exposure([hedge(3.0, 1.0), hedge(6.0, 0.4).enabled(false)], test), 1.0);
        assert_eq!(exposure([hedge(3.0, 0.5), hedge(6.0, 0.0)], test), 0.0);
        assert_eq!(exposure([hedge(9.5, 0.5), hedge(3.0, 0.5).body_of(1)], test), 0.5);
    }
}

/// A ball as a modelling program makes it, with a seam and poles whose vertices differ by rounding.
fn ball(radius: f64) -> Mesh {
    let corner = |ring: u32, step: u32| {
        let (down, round) = (f64::from(ring) * PI / 8.0, f64::from(step) * TAU / 12.0);
        [down.sin() * round.cos(), down.cos(), down.sin() * round.sin()].map(|part| (part * radius) as f32)
    };
    let quad =
        |at: u32| [(0, 0), (1, 1), (1, 0), (0, 0), (0, 1), (1, 1)].map(|(i, j)| corner(at / 12 + i, at % 12 + j));
    Mesh::from_corners(&(0..96).flat_map(quad).collect::<Vec<_>>()).unwrap()
}

#[test]
fn smoke_dims_sight_between_two_who_stand_in_it_if_it_is_closed() {
    let cube = Mesh::cuboid([-30.0; 3], [30.0; 3]).unwrap();
    let with_faces = |faces: Vec<[u32; 3]>| Mesh::new(cube.vertices(), &faces).unwrap();
    let faces = || cube.triangles().iter().copied();
    let corners =
        |mesh: &Mesh| Vec::from_iter(mesh.triangles().as_flattened().iter().map(|&at| mesh.vertices()[at as usize]));
    for (name, mesh, expected) in [
        ("a cube", cube.clone(), 0.3),
        ("a ball with a seam", ball(30.0), 0.3),
        ("two puffs in one mesh", Mesh::from_corners(&[corners(&ball(25.0)), corners(&cube)].concat()).unwrap(), 0.3),
        (
            "wound any way",
            with_faces(faces().map(|[a, b, c]| if c % 2 == 0 { [a, c, b] } else { [a, b, c] }).collect()),
            0.3,
        ),
        ("hollow", Mesh::from_corners(&[corners(&ball(-25.0)), corners(&cube)].concat()).unwrap(), 1.0),
        ("with no side", with_faces(faces().skip(2).collect()), 1.0),
        (
            "two-sided, with no side",
            with_faces(faces().skip(2).flat_map(|[a, b, c]| [[a, b, c], [a, c, b]]).collect()),
            1.0,
        ),
    ] {
        assert_eq!(exposure([Occluder::new(mesh).transmission(0.3)], Test::Shape), expected, "{name}");
    }
}

#[test]
fn exposure_is_the_product_over_the_boxes_that_the_line_reaches_into() {
    let (rng, eyes, mut dimmed) = (&mut Rng::with_seed(2), Vision::cone(180.0, 99.0).test(Test::Centre), 0);
    for count in [1, 2, 9, 30] {
        let mut boxes = Vec::new();
        for _ in 0..count {
            let (at, rotation) = (point(rng) * 6.0, DQuat::from_scaled_axis(point(rng) * 3.0));
            boxes.push((at, rotation, point(rng) * 5.0, [0.0, 0.3, 0.6, 0.9][rng.usize(..4)]));
        }
        let occluders = boxes.iter().map(|&(at, rotation, scale, transmission)| {
            let transform = Transform::from_parts(at, rotation, scale).unwrap();
            block([-1.0; 3], [1.0; 3]).transform(transform).transmission(transmission)
        });
        let scene = scene_of((0..200).map(|_| Target::point(point(rng) * 6.0)), occluders);
        for _ in 0..20 {
            let eye = point(rng) * 6.0;
            let seen = see(&scene, &Observer::new(eye, DVec3::X, &eyes));
            for (id, target) in scene.targets() {
                let shares = boxes.iter().map(|&(at, rotation, scale, transmission)| {
                    let [from, to] = [eye, target.at.into()].map(|end| rotation.inverse() * (end - at) / scale);
                    let (a, b) = ((-1.0 - from) / (to - from), (1.0 - from) / (to - from));
                    let (entry, exit) = (a.min(b).max_element(), a.max(b).min_element());
                    let is_in_a_room = transmission == 0.0 && entry < 0.0 && exit > 1.0;
                    if entry.max(0.0) < exit.min(1.0) && !is_in_a_room { transmission } else { 1.0 }
                });
                let (wanted, got) = (shares.product::<f64>(), seen.iter().find(|seen| seen.id == id));
                assert!((got.map_or(0.0, |seen| seen.exposure) - wanted).abs() < 1e-12, "{got:?} for {wanted}");
                dimmed += usize::from(wanted > 0.0 && wanted < 1.0);
            }
        }
    }
    assert!(dimmed > 2000, "{dimmed}");
}

#[test]
fn a_hedge_stops_casts_and_picks_but_not_an_outline() {
    let (scene, eyes) = (scene_of([person(bearing(0.0, 10.0))], [hedge(3.0, 0.9)]), Vision::cone(10.0, 20.0));
    assert!(scene.blocked([0.0; 3], bearing(0.0, 10.0), ALL).unwrap());
    assert_eq!(scene.pick(Ray::new([0.0; 3], bearing(0.0, 1.0)).unwrap(), Angle::default()).unwrap(), None);
    let mut corners = Vec::new();
    scene.outline(&guard(&eyes), &Filter::default(), &Outline::default(), &mut corners).unwrap();
    assert!(corners[1..].iter().all(|corner| corner[2] < -19.0));
}

#[test]
fn a_meter_fills_as_slowly_through_smoke_as_through_a_games_own_fog_with_or_without_a_budget() {
    let level = |scene: &Scene, filter: Filter, budget| {
        let mut awareness = Awareness::with_settings(Settings::default().budget(budget)).unwrap();
        for time in [0.0; 9].into_iter().chain([0.5]) {
            awareness.update(scene, time, &[(0, guard(&Vision::default()))], &filter, &mut Vec::new()).unwrap();
        }
        awareness.meter(0, 1).map_or(0.0, |meter| meter.level)
    };
    let [open, smoky] = [vec![], vec![hedge(3.0, 0.25)]].map(|smoke| scene_of([person(bearing(0.0, 10.0))], smoke));
    let (plain, wanted) = (Filter::default(), level(&open, Filter::default(), None) / 4.0);
    for budget in [None, Some(4)] {
        assert_eq!(level(&smoky, plain, budget), wanted);
        assert_eq!(level(&smoky, plain.transmission(&|_: &Sightline| 0.25), budget), wanted);
        assert_eq!(level(&open, plain.transmission(&|_: &Sightline| 7.0), budget), 4.0 * wanted);
        assert_eq!(level(&open, plain.transmission(&|_: &Sightline| f64::NAN), budget), 0.0);
    }
}

#[test]
fn a_bad_transmission_is_refused_by_name_and_a_good_one_can_be_changed() {
    let (mut scene, eyes) = (scene_of([person(bearing(0.0, 10.0))], [hedge(3.0, 0.0)]), Vision::default());
    for bad in [-0.1, 1.1, f64::NAN] {
        for error in [scene.insert_occluder(2, hedge(6.0, bad)), scene.set_occluder(1, hedge(6.0, bad))] {
            assert!(error.unwrap_err().to_string().starts_with("`transmission`"));
        }
    }
    assert!(scene.occluders().len() == 1 && see(&scene, &guard(&eyes)).is_empty());
    let smoke = block([-30.0; 3], [30.0; 3]);
    scene.set_occluder(1, smoke.clone()).unwrap();
    scene.set_occluder(1, smoke.transmission(0.5)).unwrap();
    scene.move_occluder(1, Transform::from_parts([1.0; 3], DQuat::IDENTITY, [1.0; 3]).unwrap()).unwrap();
    assert_eq!(see(&scene, &guard(&eyes))[0].exposure, 0.5);
}

#[test]
fn occluders_count_beside_a_games_own_line_of_sight_when_asked() {
    let (open, eyes) = (|_: &Sightline| true, Vision::default());
    let fence = |line: &Sightline| line.to[2] > -8.0;
    let answers = |transmission: f64, filter: Filter| {
        let (scene, mut seen, mut corners) =
            (scene_of([person(bearing(0.0, 10.0))], [hedge(3.0, transmission)]), vec![], vec![]);
        scene.see(&guard(&eyes), &filter, &mut seen).unwrap();
        scene.outline(&guard(&eyes), &filter, &Outline::default(), &mut corners).unwrap();
        let ray = Ray::new([0.0; 3], [0.0, 0.0, -1.0]).unwrap();
        let is_picked = scene.search(ray, Angle::default()).filter(&filter).best().unwrap().is_some();
        let reach = corners.iter().map(|corner| -corner[2]).fold(0.0, f64::max);
        (seen.first().map_or(0.0, |seen| (seen.exposure * 10.0).round() / 10.0), is_picked, reach.round())
    };
    let both = Filter::default().with_occluders(true);
    assert_eq!(answers(0.0, Filter::default().line_of_sight(&open)), (1.0, true, 20.0));
    assert_eq!(answers(0.0, both.line_of_sight(&open)), answers(0.0, Filter::default()));
    assert_eq!(answers(0.5, both.line_of_sight(&open)), (0.5, false, 20.0));
    assert_eq!(answers(0.5, both.line_of_sight(&fence)), (0.0, false, 8.0));
}
