//! Targets that follow an engine's transforms.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::for_seeds;
use super::made::{World, one_of, vector};
use crate::*;

/// Rounded to `f32`, as an engine's is.
fn rounded(affine: DAffine3) -> [[f32; 3]; 4] {
    affine.as_affine3a().to_cols_array_2d()
}

fn transform_of(affine: DAffine3) -> Transform {
    Transform::from_axes(rounded(affine)).unwrap()
}

/// A move, and often a turn, an even or uneven scale, a mirror, a shear or a flattening.
fn changed(random: &mut Rng, old: DAffine3, kind: u8) -> DAffine3 {
    let turn = DMat3::from_quat(DQuat::from_scaled_axis(vector(random) * 3.0));
    let stretch = DMat3::from_diagonal(vector(random) * 3.0);
    let matrix = match kind {
        0 | 1 => old.matrix3,
        2 | 3 => turn * old.matrix3,
        4 => turn * (0.2 + random.f64() * 4.0),
        5 => turn * stretch,
        6 => stretch * turn,
        _ => turn * DMat3::from_diagonal(DVec3::new(1.0, 0.0, 2.0)),
    };
    DAffine3::from_mat3_translation(matrix, old.translation + vector(random) * one_of(random, &[0.1, 5.0]))
}

#[test]
fn new_transforms_leave_targets_where_placing_them_afresh_would_and_the_index_knows() {
    let found = std::cell::Cell::new(0);
    for_seeds(30, |random| {
        let (world, mut scene) = (World { centre: DVec3::ZERO, unit: 1.0 }, Scene::new());
        let mut objects: BTreeMap<u64, (Target, DAffine3)> = BTreeMap::new();
        let count = one_of(random, &[5, 300]);
        for round in 0..12 {
            for _ in 0..if round == 0 { 2 * count } else { 6 } {
                let (id, target) = (random.u64(..count), world.target(random));
                objects.remove(&id);
                match random.u8(..6) {
                    0 => drop(scene.remove(id)),
                    1 => scene.set(id, target).or_else(|_| scene.insert(id, target)).unwrap(),
                    _ => {
                        let local = Target { at: vector(random).into(), ..target };
                        let affine = DAffine3::from_translation(target.at.into());
                        scene.attach(id, local, &transform_of(affine)).unwrap();
                        objects.insert(id, (local, affine));
                    }
                }
            }
            let (every, kinds) = (one_of(random, &[1, 1, 3, 40]), random.u8(1..9));
            let (mut moves, mut loose) = (Vec::new(), Vec::new());
            for id in (0..count).step_by(every) {
                let Some((_, affine)) = objects.get_mut(&id) else {
                    moves.push((id, rounded(DAffine3::IDENTITY)));
                    loose.push(id);
                    continue;
                };
                // Some first go somewhere else, of which nothing must be left.
                if random.u8(..8) == 0 {
                    moves.push((id, rounded(changed(random, *affine, 5))));
                }
                let kind = random.u8(..kinds);
                *affine = changed(random, *affine, kind);
                moves.push((id, rounded(*affine)));
            }
            assert_eq!(scene.set_transforms(moves).into_iter().map(|it| it.0).collect::<Vec<_>>(), loose);

            for (&id, &(local, affine)) in &objects {
                let (found, fresh) = (scene.target(id).unwrap(), local.transformed(&transform_of(affine)).unwrap());
                assert_eq!(Target { shape: fresh.shape, ..found }, fresh);
                let dir = vector(random);
                let gap = (found.solid().reach(dir) - fresh.solid().reach(dir)).abs();
                assert!(gap <= 1e-4 * fresh.shape.size(), "{found:?} is not {fresh:?}");
            }
            for _ in 0..8 {
                let (ray, mut hits) = (world.ray(random), Vec::new());
                scene.search(ray, RayCast::default()).all(&mut hits).unwrap();
                let mut ids: Vec<u64> = hits.iter().map(|hit| hit.id).collect();
                let touched =
                    |target: &Target| target.enabled && target.layers != 0 && target.solid().span(&ray, 0.0).is_some();
                let mut truth: Vec<u64> = scene.targets().filter(|it| touched(&it.1)).map(|it| it.0).collect();
                ids.sort_unstable();
                truth.sort_unstable();
                assert_eq!(ids, truth, "{ray:?}");
                found.set(found.get() + ids.len());
            }
        }
    });
    assert!(found.get() > 3000, "only {} targets were touched", found.get());
}

#[test]
fn a_refused_transform_changes_nothing_and_stops_no_other() {
    let (mut scene, plank) = (Scene::new(), Target::cuboid([1.0, 0.0, 0.0], [3.0, 0.1, 0.1]));
    (1..3).for_each(|id| scene.attach(id, plank, &Transform::IDENTITY).unwrap());
    let placed = |at: [f64; 3], scale: f64| [[scale, 0.0, 0.0], [0.0, scale, 0.0], [0.0, 0.0, scale], at];
    let fair = placed([0.0, 5.0, 0.0], 2.0);
    let bad = [
        (1, placed([0.0; 3], 9e49), "`half_extents`"),
        (1, placed([1e50; 3], 1e49), "`at`"),
        (1, placed([0.0, f64::NAN, 0.0], 1.0), "`transform`"),
        (1, placed([0.0; 3], f64::INFINITY), "`transform`"),
        (9, fair, "not in the scene"),
    ];
    let refused = scene.set_transforms(bad.map(|(id, axes, _)| (id, axes)).into_iter().chain([(2, fair)]));
    assert_eq!(refused.len(), bad.len());
    for ((id, error), expected) in refused.iter().zip(bad) {
        assert!(*id == expected.0 && error.to_string().contains(expected.2), "{id}: {error}");
    }
    assert_eq!(scene.target(1), Some(plank));
    assert_eq!(scene.target(2), Some(Target::cuboid([2.0, 5.0, 0.0], [6.0, 0.2, 0.2])));
    assert!(Transform::from_axes([[0.0, f32::NAN, 0.0]; 4]).unwrap_err().to_string().contains("`transform`"));
}

#[test]
fn a_capsule_that_is_drawn_out_gets_longer_and_no_thicker() {
    let transform = Transform::from_parts([0.0; 3], [0.0, 0.0, 0.0, 1.0], [2.0, 8.0, 1.0]).unwrap();
    let drawn = Target::capsule([0.0; 3], 0.5, [0.0, 1.0, 0.0]).transformed(&transform).unwrap();
    assert_eq!(drawn.shape, Shape::Capsule { radius: 1.0, half_axis: [0.0, 11.0, 0.0] });
}

#[test]
fn a_cloud_follows_its_objects_transform() {
    let cloud = PlacedCloud::new(Cloud::new(&[[1.0_f32, 2.0, 3.0]]).unwrap());
    let cloud = cloud.at([1.0, 0.0, 0.0]).rotation([1.0, 0.0, 0.0, 2.0]).scale(3.0);
    let scaled = |scale| Transform::from_parts([4.0, 5.0, 6.0], [0.3, -0.8, 0.1, 0.2], scale).unwrap();
    let point = |cloud: &PlacedCloud| DVec3::from(cloud.points().unwrap().next().unwrap().1);
    for transform in [[2.0; 3], [-2.0, -2.0, 2.0], [-2.0, 2.0, 2.0], [2.0, 2.1, 2.0], [0.0; 3]].map(scaled) {
        let moved = point(&cloud.clone().transformed(&transform).unwrap());
        assert!(moved.abs_diff_eq(transform.apply(point(&cloud)).into(), 1e-12));
    }
}

#[test]
fn a_crowd_that_only_moves_does_so_around_one_that_is_not_finite() {
    let mut scene = Scene::new();
    (0..200).for_each(|id| scene.attach(id, Target::sphere([0.0, 1.0, 0.0], 0.4), &Transform::IDENTITY).unwrap());
    let x_of = |id: u64| if id == 100 { f64::NAN } else { id as f64 };
    let moves = (0..200).map(|id| (id, rounded(DAffine3::from_translation(DVec3::new(x_of(id), 0.0, -5.0)))));
    assert_eq!(scene.set_transforms(moves).into_iter().map(|it| it.0).collect::<Vec<_>>(), [100]);
    for id in 0..200 {
        let ray = Ray::new([id as f64, 1.0, -1.0], [0.0, 0.0, -1.0]).unwrap();
        assert_eq!(scene.pick(ray, RayCast::default()).unwrap().map(|hit| hit.id), (id != 100).then_some(id));
    }
    assert_eq!(scene.target(100).unwrap().at, [0.0, 1.0, 0.0]);
}
