//! Walls, rooms and reach, in scenes with known answers, and what a wall costs.

use glam::DVec3;

use super::made::vector;
use crate::sight::{Mesh, Observer, Occluder, Vision};
use crate::*;

const NONE: [u64; 0] = [];

fn ahead() -> Ray {
    Ray::new([0.0; 3], [0.0, 0.0, -1.0]).unwrap()
}

fn camera() -> Camera {
    Camera::new(&Pose::default().fov(90.0).viewport([0.0, 0.0, 2000.0, 1000.0])).unwrap()
}

fn scene_of(targets: &[Target], walls: &[[f64; 2]]) -> Scene {
    let mut scene = Scene::new();
    (1..).zip(targets).for_each(|(id, &target)| scene.insert(id, target).unwrap());
    for (id, &[left, right]) in (1..).zip(walls) {
        scene
            .insert_occluder(id, Occluder::new(Mesh::cuboid([left, -9.0, -5.0], [right, 9.0, -5.0]).unwrap()))
            .unwrap();
    }
    scene
}

fn ids<'a>(scene: &'a Scene, aim: impl Into<Aim<'a>>, rule: impl Into<Rule>, filter: &'a Filter<'a>) -> Vec<u64> {
    let mut hits = Vec::new();
    scene.search(aim, rule).filter(filter).all(&mut hits).unwrap();
    hits.iter().map(|hit| hit.id).collect()
}

#[test]
fn a_wall_hides_by_default_and_a_vision_keeps_its_own_mask() {
    let (scene, open) = (scene_of(&[Target::sphere([0.0, 0.0, -9.0], 0.3)], &[[-9.0, 9.0]]), Filter::default());
    assert_eq!(ids(&scene, ahead(), Angle::default(), &open), NONE);
    assert_eq!(ids(&scene, ahead(), Angle::default(), &open.blockers(0)), [1]);
    let all = Polygon::rectangle([0.0; 2], [2000.0; 2]).unwrap();
    assert_eq!(scene.select(&camera(), &all).count(), Ok(0));

    let (x_ray, mut seen) = (Vision::default().blockers(0), Vec::new());
    for (filter, count) in [(open, 1), (open.blockers(2), 1), (open.blockers(1), 0), (open.blockers(u32::MAX), 0)] {
        scene.see(&Observer::new([0.0; 3], [0.0, 0.0, -1.0], &x_ray), &filter, &mut seen).unwrap();
        assert_eq!(seen.len(), count);
    }
}

#[test]
fn a_touch_counts_exactly_when_nothing_is_before_it() {
    let bus = Target::cuboid([0.0, 0.0, -12.0], [7.0, 1.5, 1.0]);
    let (camera, open) = (camera(), Filter::default());
    let scene = scene_of(&[bus], &[[-30.0, 1.0], [1.01, 30.0]]);
    assert_eq!(ids(&scene, camera.aim([1100.5, 500.0]).unwrap(), RayCast::default(), &open), [1]);

    // With the wall's right half gone the bus shows, but not where the ray goes.
    let scene = scene_of(&[bus], &[[-30.0, 1.0]]);
    assert_eq!(ids(&scene, ahead(), RayCast::default(), &open), NONE);
    assert_eq!(ids(&scene, ahead(), RayCast::default().inflate(0.5), &open), NONE);
    assert_eq!(scene.pick(ahead(), Angle::default()).unwrap().map(|hit| hit.touch), Some(None));
    assert_eq!(scene.search(ahead(), RayCast::default()).explain(1).unwrap().candidates[0].outcome, Outcome::Hidden);
}

#[test]
fn the_body_of_a_skipped_owner_hides_nothing() {
    let mut scene = scene_of(&[Target::point([0.0, 0.0, -9.0])], &[]);
    scene.insert_occluder(1, Occluder::new(Mesh::cuboid([-1.0; 3], [1.0; 3]).unwrap()).body_of(7)).unwrap();
    assert_eq!(ids(&scene, ahead(), Angle::default(), &Filter::default()), NONE);
    assert_eq!(ids(&scene, ahead(), Angle::default(), &Filter::default().skip_owners(&[7])), [1]);
}

#[test]
fn rooms_come_last_by_distance_and_a_wall_beside_the_eye_comes_first() {
    let rooms = [Target::sphere([0.0, 0.0, -3.0], 40.0), Target::cuboid([0.0, 0.0, -2.0], [20.0; 3])];
    let (camera, open) = (camera(), Filter::default());
    let scene = scene_of(&[rooms[0], rooms[1], Target::sphere([0.0, 0.0, -15.0], 0.1)], &[]);
    let rules: [Rule; 5] = [
        Angle::default().into(),
        Offset::default().into(),
        RayCast::default().into(),
        Screen::default().into(),
        Surface::default().into(),
    ];
    for rule in rules {
        assert_eq!(ids(&scene, camera.aim([1000.0, 500.0]).unwrap(), rule, &open), [3, 2, 1], "{rule:?}");
    }
    let scene =
        scene_of(&[Target::cuboid([-2.0, 0.0, 2.0], [0.1, 2.0, 9.0]), Target::sphere([-6.0, 0.0, -10.0], 0.5)], &[]);
    let aim = camera.aim([700.0, 500.0]).unwrap();
    assert_eq!(ids(&scene, aim, Screen::default().direct_hit(true), &open), [1, 2]);
    assert_eq!(ids(&scene, aim, Screen::default(), &open), [2, 1]);
}

#[test]
fn range_goes_by_the_touch_or_else_the_nearest_part() {
    let (scene, reach) =
        (scene_of(&[Target::cuboid([10.0, 0.0, -2.5], [12.0, 2.0, 0.5])], &[]), Filter::default().range(0.0, 3.0));
    let wide = Angle::default().max_angle(180.0);
    assert_eq!(ids(&scene, ahead(), wide, &reach), [1]);
    assert_eq!(ids(&scene, Ray::new([0.0; 3], [3.0, 0.0, -1.0]).unwrap(), wide, &reach), NONE);
    assert_eq!(ids(&scene, Ray::new([0.0; 3], [0.0, 1.0, 0.0]).unwrap(), wide, &reach), [1]);
    let all = Polygon::rectangle([0.0; 2], [2000.0; 2]).unwrap();
    assert_eq!(scene.select(&camera(), &all).filter(&reach).count(), Ok(1));
}

#[test]
fn a_capsule_is_touched_and_drawn_where_it_really_is() {
    let scene = scene_of(&[Target::link([0.0, 0.0, -6.0], [0.0, 1e-3, -60.0], 1.0)], &[]);
    let short_sighted = Camera::new(&Pose::default().far(Some(10.0)).viewport([0.0, 0.0, 800.0, 800.0])).unwrap();
    for rule in [Rule::from(RayCast::default()), Screen::default().into(), Angle::default().into()] {
        let hit = scene.pick(short_sighted.aim([400.0, 399.0]).unwrap(), rule).unwrap().unwrap();
        assert!((hit.touch.unwrap() - 5.0).abs() < 1e-3, "{rule:?}");
    }
}

/// A wall of 450 triangles, 5 ahead, with the cells that `is_open` names left out.
fn tiled_wall(is_open: impl Fn(i32, i32) -> bool) -> Occluder {
    let cells = (0..225).map(|cell| (cell % 15 - 7, cell / 15 - 7)).filter(|&(x, y)| !is_open(x, y));
    let corner = |x: i32, y: i32| [f64::from(x) * 0.4 - 0.2, f64::from(y) * 0.4 - 0.2, -5.0];
    let corners =
        cells.flat_map(|(x, y)| [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|to| corner(x + to.0, y + to.1)));
    Occluder::new(Mesh::from_corners(&corners.collect::<Vec<_>>()).unwrap())
}

#[test]
fn a_wall_hides_a_cloud_or_a_crowd_for_a_few_casts() {
    let mut random = fastrand::Rng::with_seed(1);
    let points: Vec<[f64; 3]> = (0..300_000).map(|_| (vector(&mut random) * 8.0 - DVec3::Z * 30.0).into()).collect();
    let (mut cloud, mut crowd) = (Scene::new(), Scene::new());
    cloud.insert_cloud(0, Cloud::new(&points).unwrap()).unwrap();
    (0..30_000).for_each(|id| crowd.insert(id, Target::sphere(points[id as usize], 0.02)).unwrap());
    let camera = camera();
    for (mut scene, most) in [(cloud, 1500), (crowd, 4000)] {
        scene.insert_occluder(0, tiled_wall(|_, _| false)).unwrap();
        for has_window in [false, true] {
            scene.set_occluder(0, tiled_wall(|x, y| has_window && (x, y) == (1, 1))).unwrap();
            for rule in [Rule::from(Angle::default()), Offset::default().into(), Screen::default().into()] {
                let search = scene.search(camera.aim([1001.0, 502.0]).unwrap(), rule);
                assert_eq!(search.best().unwrap().is_some(), has_window);
                let work = search.work();
                assert!(work.casts + work.scored + work.leaves < most, "{has_window} {rule:?}: {work:?}");
            }
        }
    }
}

#[test]
fn a_box_that_passes_the_eye_within_its_rounding_is_not_taken_for_hidden() {
    use crate::query::occlusion::{Eye, Hiding, Occlusion, Subject, Visibility};
    let (scene, filter) = (Scene::new(), Filter::default());
    let occlusion = Occlusion::new(Visibility::new(&scene, &filter), Eye::At(DVec3::ZERO), None, Hiding::Meshes);
    let sides = [DVec3::X * 2e22, DVec3::ZERO, DVec3::Z * 2e22];
    let floor = crate::geometry::Parallelepiped { corner: DVec3::new(-1e22, -1.0, -1e22), sides };
    // Rounding could as well have put it on the side of this plane that is looked at.
    assert!(!occlusion.hides_box(&floor, &[glam::DVec4::Y], Subject::ANY, 256));
}
