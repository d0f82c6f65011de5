//! In a crowd large enough for a tree, what was just edited is found at once, however far it went.

use glam::DVec3;

use super::brute::rank_all;
use super::for_seeds;
use super::made::{one_of, vector};
use crate::query::Thing;
use crate::*;

const COUNT: u64 = 2500;

fn assert_agrees(scene: &Scene, ray: Ray, layers: u32) {
    let kept = scene.targets().filter(|(_, target)| target.enabled && target.layers & layers != 0);
    let things: Vec<Thing> = kept.map(|(id, target)| Thing::of_target(id, &target)).collect();
    let (rule, filter) = (Rule::default(), Filter::default().layers(layers));
    let truth = rank_all(&things, ray.into(), rule, &filter);
    assert_eq!(scene.search(ray, rule).filter(&filter).best().unwrap().as_ref(), truth.first());
}

#[test]
fn every_kind_of_edit_reaches_the_boxes_above_it() {
    for_seeds(8, |random| {
        let mut scene = Scene::new();
        let place = |random: &mut fastrand::Rng| (vector(random) * 100.0).with_z(0.0);
        (0..COUNT).for_each(|id| scene.insert(id, Target::sphere(place(random), 0.1)).unwrap());
        for _ in 0..40 {
            let id = random.u64(..COUNT);
            let (was, mut layers, mut aside) = (scene.target(id).unwrap(), u32::MAX, 0.0);
            let mut now = was;
            match random.u8(..6) {
                0 => (now.weight, aside) = (1000.0, 40.0),
                1 => (now.shape, aside) = (Shape::Sphere { radius: 40.0 }, 35.0),
                2 => (now.layers, layers) = (2, 2),
                3 => now.at = place(random).into(),
                _ => {
                    let count = one_of(random, &[1, 20, COUNT / 4]);
                    let ids: Vec<u64> = (0..count).map(|step| (id + step * 3) % COUNT).collect();
                    let mut places: Vec<[f64; 3]> = ids.iter().map(|_| place(random).into()).collect();
                    places[0] = (place(random) * one_of(random, &[1.0, 3.0, 1e42])).into();
                    scene.set_positions(&ids, &places).unwrap();
                }
            }
            if now != was {
                scene.set(id, now).unwrap();
            }
            let at = DVec3::from(scene.target(id).unwrap().at) + DVec3::X * aside;
            // Frequent searches keep the tree.
            for _ in 0..5 {
                assert_agrees(
                    &scene,
                    Ray::new(at + DVec3::Z * 500.0, vector(random) * 1e-5 - DVec3::Z).unwrap(),
                    layers,
                );
            }
            scene.set(id, was).unwrap();
        }
    });
}

#[test]
fn a_crowd_that_is_sorted_over_many_edits_loses_nothing_and_stays_quick_to_search() {
    const CROWD: u64 = 12_000;
    for_seeds(2, |random| {
        let (mut scene, mut ids) = (Scene::new(), Vec::from_iter(0..CROWD));
        let made = |random: &mut fastrand::Rng| {
            let at = (vector(random) * 100.0).with_z(0.0);
            let target = if random.u8(..4) == 0 { Target::link(at, at + 0.5, 0.01) } else { Target::sphere(at, 0.1) };
            target.enabled(random.u8(..8) > 0).layers(1 << random.u8(..2))
        };
        ids.iter().for_each(|&id| scene.insert(id, made(random)).unwrap());
        let down_on = |target: Target| Ray::new(DVec3::from(target.at) + DVec3::Z * 50.0, -DVec3::Z).unwrap();
        for step in CROWD..3 * CROWD {
            let (place, target) = (random.usize(..ids.len()), made(random));
            match random.u8(..3) {
                0 => scene.set(ids[place], target).unwrap(),
                _ => {
                    scene.remove(std::mem::replace(&mut ids[place], step)).unwrap();
                    scene.insert(step, target).unwrap();
                }
            }
            if step % 400 == 0 {
                assert_agrees(&scene, down_on(target), 1 << random.u8(..2));
            }
        }
        let (mut leaves, mut hits) = (0, Vec::new());
        for (id, target) in scene.targets() {
            let search = scene.search(down_on(target), Angle::default().max_angle(0.01));
            search.all(&mut hits).unwrap();
            assert_eq!(hits.iter().any(|hit| hit.id == id), target.enabled, "{id}");
            leaves += search.work().leaves;
        }
        assert!(leaves < 80 * CROWD, "{} of 375 leaves a search", leaves / CROWD);
        // Every lane still has a slot that is there.
        let (ids, places): (Vec<u64>, Vec<_>) = scene.targets().map(|(id, it)| (id, it.at.map(|x| x as f32))).unzip();
        scene.set_positions(&ids, &places).unwrap();
        assert_agrees(&scene, down_on(made(random)), u32::MAX);
    });
}

#[test]
fn single_positions_are_indexed_exactly_in_a_space_that_was_chosen_from_double_ones() {
    let (mut scene, ids) = (Scene::new(), Vec::from_iter(0..64));
    ids.iter().for_each(|&id| scene.insert(id, Target::sphere([1e6 + 0.03 + id as f64, 0.0, 0.0], 0.001)).unwrap());
    let places = Vec::from_iter(ids.iter().map(|&id| [1e6 + id as f32, 1.0, 0.0]));
    scene.set_positions(&ids, &places).unwrap();
    for (id, [x, y, _]) in ids.into_iter().zip(places) {
        let ray = Ray::new([x.into(), y.into(), 5.0], [0.0, 0.0, -1.0]).unwrap();
        assert_eq!(scene.pick(ray, RayCast::default()).unwrap().map(|hit| hit.id), Some(id));
    }
}

#[test]
fn a_crowd_that_moves_as_a_batch_keeps_its_positions_to_the_bit_through_every_other_edit() {
    for_seeds(12, |random| {
        let (size, shift) = (one_of(random, &[1e-6, 1.0, 100.0, 1e9]), one_of(random, &[0.0, 20.0, 1e5]));
        let place = |random: &mut fastrand::Rng| ((vector(random) + shift) * size).as_vec3().to_array();
        let made = |random: &mut fastrand::Rng| {
            Target::sphere(place(random).map(f64::from), size * 0.01).enabled(random.u8(..9) > 0)
        };
        let (mut scene, mut truth) =
            (Scene::new(), Vec::from_iter((0..random.u64(130..400)).map(|id| (id, made(random)))));
        truth.iter().for_each(|&(id, target)| scene.insert(id, target).unwrap());
        let batch_of = |truth: &[(u64, Target)]| Batch::new(&Vec::from_iter(truth.iter().map(|it| it.0)));
        let mut batch = batch_of(&truth);
        for frame in 0..150 {
            let mut places = Vec::from_iter(truth.iter().map(|_| place(random)));
            places[0][0] *= if random.u8(..60) == 0 { 1e20 } else { 1.0 };
            scene.move_batch(&batch, &places).unwrap();
            truth.iter_mut().zip(&places).for_each(|(it, at)| it.1.at = at.map(f64::from));
            let (slot, new) = (random.usize(..truth.len()), made(random));
            let id = truth[slot].0;
            match random.u8(..60) {
                0..3 => truth[slot].1 = scene.set(id, new).map(|()| new).unwrap(),
                3..6 => truth[slot].1.at = scene.set_positions(&[id], &[new.at]).map(|()| new.at).unwrap(),
                // The batch stays, and is no longer in the scene's order.
                6 => truth[slot].1 = scene.remove(id).and_then(|()| scene.insert(id, new)).map(|()| new).unwrap(),
                7 => {
                    scene.remove(truth.remove(slot).0).unwrap();
                    assert_eq!(scene.move_batch(&batch, &places).unwrap_err().kind(), &ErrorKind::UnknownId(id));
                    truth.push((1000 + frame, new));
                    scene.insert(1000 + frame, new).unwrap();
                    truth.sort_by_key(|it| scene.targets().position(|(id, _)| id == it.0));
                    batch = batch_of(&truth);
                }
                8 => assert!(scene.move_batch(&batch, &vec![[f32::NAN; 3]; truth.len()]).is_err()),
                _ => {}
            }
            assert!(truth.iter().all(|&(id, target)| scene.target(id) == Some(target)), "frame {frame}");
            let at = DVec3::from(truth[slot].1.at);
            assert_agrees(
                &scene,
                Ray::new(at + DVec3::Z * size * 3.0, vector(random) * 0.01 - DVec3::Z).unwrap(),
                u32::MAX,
            );
        }
    });
}

#[test]
fn a_crowd_in_the_index_alone_loses_none_to_a_refused_move_a_far_one_or_a_new_slot() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut places = Vec::from_iter((0..200).map(|_| (vector(&mut random) * 10.0).as_vec3().to_array()));
    let (mut ids, mut scene) = (Vec::from_iter(0..200), Scene::new());
    ids.iter().for_each(|&id| scene.insert(id, Target::sphere(places[id as usize].map(f64::from), 0.1)).unwrap());
    (0..20).for_each(|_| scene.set_positions(&ids, &places).unwrap());
    let found = |scene: &Scene, at: [f32; 3]| {
        let ray = Ray::through([0.0, 0.0, 30.0], at.map(f64::from)).unwrap();
        scene.pick(ray, Angle::default().distance_power(0.0).direct_hit(false)).unwrap().map(|hit| hit.id)
    };

    let mut bad = Vec::from_iter(places.iter().rev().copied());
    bad[199][2] = f32::NAN;
    assert!(scene.set_positions(&ids, &bad).is_err());
    assert_eq!((scene.target(5).unwrap().at, found(&scene, places[5])), (places[5].map(f64::from), Some(5)));

    let mut far = scene.clone();
    let away = std::mem::replace(&mut places[7], [3e38, -3e38, 3e38]);
    far.set_positions(&ids, &places).unwrap();
    assert_eq!(found(&far, places[7]), Some(7));

    places[7] = away;
    scene.remove(ids.swap_remove(3)).unwrap();
    scene.insert(500, Target::point([0.0; 3]).enabled(false)).unwrap();
    ids.push(500);
    scene.set_positions(&ids, &places).unwrap();
    assert_eq!(found(&scene, places[3]), Some(199));
}
