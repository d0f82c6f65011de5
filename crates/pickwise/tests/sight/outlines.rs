//! The polygon that a game draws on the floor.

use std::f64::consts::PI;

use fastrand::Rng;
use glam::{DQuat, DVec3};
use pickwise::sight::{Cone, Observer, Outline, Sightline, Test, Vision};
use pickwise::{Filter, Scene, Target, Transform};

use crate::kit::*;

fn trace(scene: &Scene, observer: &Observer, filter: &Filter) -> Vec<[f64; 3]> {
    let mut corners = Vec::new();
    scene.outline(observer, filter, &Outline::default(), &mut corners).unwrap();
    corners
}

fn edges(corners: &[[f64; 3]]) -> impl Iterator<Item = (DVec3, DVec3)> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| (a.into(), b.into()))
}

/// Positive for corners that run anticlockwise about y.
fn area(corners: &[[f64; 3]]) -> f64 {
    edges(corners).map(|(a, b)| a.cross(b).y / 2.0).sum()
}

#[test]
fn in_the_open_cones_and_the_near_radius_join_into_one_shape() {
    let eyes = Vision::default().cones(vec![Cone::new(30.0, 10.0), Cone::new(90.0, 4.0)]).near_radius(1.0);
    let corners = trace(&Scene::new(), &guard(&eyes), &Filter::default());
    assert!((area(&corners) - PI * (100.0 / 6.0 + 16.0 / 3.0 + 0.5)).abs() < 0.01);
}

#[test]
fn a_wall_cuts_a_cone_to_a_triangle_on_the_floor() {
    let (scene, eyes) = (scene_of([], [block([-20.0, -2.0, -6.0], [20.0, 2.0, -5.0])]), Vision::cone(45.0, 20.0));
    let mut corners = Vec::new();
    scene.outline(&guard(&eyes), &Filter::default(), &Outline::default().drop(1.7), &mut corners).unwrap();
    let rounded: Vec<_> = corners.iter().map(|corner| corner.map(|part| (part * 1e6).round() / 1e6)).collect();
    assert_eq!(rounded, [[0.0, -1.7, 0.0], [5.0, -1.7, -5.0], [-5.0, -1.7, -5.0]]);
}

#[test]
fn a_room_is_traced_into_its_corners_by_occluders_or_by_a_games_own_function() {
    let (room, eyes) = (scene_of([], [block([-3.0, -2.0, -5.0], [4.0, 2.0, 2.0])]), Vision::cone(180.0, 20.0));
    assert!((area(&trace(&room, &guard(&eyes), &Filter::default())) - 49.0).abs() < 0.01);
    let physics = |line: &Sightline| !room.blocked(line.from, line.to, ALL).unwrap();
    assert!(
        (area(&trace(&Scene::new(), &guard(&eyes), &Filter::default().line_of_sight(&physics))) - 49.0).abs() < 0.3
    );
}

#[test]
fn what_stands_inside_the_outline_is_what_is_seen() {
    let (rng, mut inside, mut wrong) = (&mut Rng::with_seed(5), 0, 0);
    let level = DVec3::new(10.0, 0.0, 10.0);
    for _ in 0..10 {
        let posts = [(); 12].map(|()| {
            let place = Transform::from_parts(point(rng) * level, DQuat::from_rotation_y(rng.f64()), [1.0; 3]);
            block([-0.8, -1.0, -0.3], [0.8, 1.0, 0.3]).transform(place.unwrap())
        });
        let scene = scene_of((0..1000).map(|_| Target::point(point(rng) * level)), posts);
        let eyes = Vision::cone(30.0 + rng.f64() * 150.0, 9.0).test(Test::Centre);
        let observer = Observer::new([0.0; 3], point(rng) * level, &eyes);
        let (corners, seen) = (trace(&scene, &observer, &Filter::default()), ids(&see(&scene, &observer)));
        for (id, Target { at: [x, _, z], .. }) in scene.targets() {
            let crosses = |(a, b): &(DVec3, DVec3)| (a.z > z) != (b.z > z) && a.lerp(*b, (z - a.z) / (b.z - a.z)).x > x;
            let enclosed = edges(&corners).filter(crosses).count() % 2 == 1;
            inside += usize::from(enclosed);
            wrong += usize::from(enclosed != seen.contains(&id));
        }
    }
    assert!(inside > 1000 && wrong < 10, "{wrong} wrong, {inside} inside");
}

#[test]
fn an_endless_cone_has_no_outline() {
    let eyes = Vision::cone(45.0, f64::INFINITY);
    let error = Scene::new().outline(&guard(&eyes), &Filter::default(), &Outline::default(), &mut Vec::new());
    assert!(error.unwrap_err().to_string().starts_with("`range`"));
}

#[test]
fn no_post_or_slit_falls_between_two_rays() {
    let (rng, eyes) = (&mut Rng::with_seed(8), Vision::cone(170.0, 20.0));
    for round in 0..200 {
        let (degrees, distance) = (rng.f64() * 330.0 - 165.0, 1.0 + rng.f64() * 18.5);
        let (half, is_post) = (distance * 10_f64.powf(-2.5 - rng.f64() * (round % 4) as f64), round % 4 != 0);
        let rotation = DQuat::from_rotation_y(-degrees.to_radians());
        let place = Transform::from_parts(bearing(degrees, distance), rotation, [1.0; 3]).unwrap();
        let spans = if is_post { vec![[-half, half]] } else { vec![[-3.0, -half], [half, 3.0]] };
        let pieces =
            spans.into_iter().map(|[left, right]| block([left, -1.0, 0.0], [right, 1.0, 0.0]).transform(place));
        let (scene, behind) = (scene_of([], pieces), DVec3::from(bearing(degrees, 19.8)));
        assert_eq!(scene.blocked([0.0; 3], behind, ALL).unwrap(), is_post);

        let corners = trace(&scene, &guard(&eyes), &Filter::default());
        let crosses = |(a, b): &(DVec3, DVec3)| {
            (a.z > behind.z) != (b.z > behind.z) && a.lerp(*b, (behind.z - a.z) / (b.z - a.z)).x > behind.x
        };
        assert_eq!(edges(&corners).filter(crosses).count() % 2 == 0, is_post, "round {round}");
    }
}
