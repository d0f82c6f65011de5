//! Small scenes with known answers.

use std::cell::{Cell, RefCell};

use crate::query::occlusion::Sightline;
use crate::*;

fn ahead() -> Ray {
    Ray::new([0.0; 3], [0.0, 0.0, -1.0]).unwrap()
}

fn camera() -> Camera {
    Camera::new(&Pose::default().fov(90.0).far(Some(100.0)).viewport([0.0, 0.0, 2000.0, 1000.0])).unwrap()
}

fn scene_of(targets: &[Target]) -> Scene {
    let mut scene = Scene::new();
    (1..).zip(targets).for_each(|(id, &target)| scene.insert(id, target).unwrap());
    scene
}

fn ids(search: &Search<'_>) -> Vec<u64> {
    let mut hits = Vec::new();
    search.all(&mut hits).unwrap();
    hits.iter().map(|hit| hit.id).collect()
}

#[test]
fn a_direct_hit_comes_first_even_far_past_the_largest_angle() {
    let scene = scene_of(&[Target::point([0.0, 0.0, -30.0]), Target::sphere([4.0, 0.0, -5.0], 4.5)]);
    assert_eq!(ids(&scene.search(ahead(), Angle::default())), [2, 1]);
    assert_eq!(ids(&scene.search(ahead(), Angle::default().direct_hit(false))), [1]);
}

#[test]
fn ties_go_to_the_nearer_then_the_lower_id_then_the_lower_index() {
    let mut scene = scene_of(&[Target::point([0.0, 0.0, -9.0]), Target::point([0.0, 0.0, -5.0])]);
    scene.insert_cloud(0, Cloud::new(&vec![[0.0, 0.0, -9.0]; 100]).unwrap()).unwrap();
    let mut hits = Vec::new();
    scene.search(ahead(), Angle::default()).top(3, &mut hits).unwrap();
    assert_eq!(hits.iter().map(|hit| (hit.id, hit.index)).collect::<Vec<_>>(), [(2, None), (0, Some(0)), (0, Some(1))]);
}

#[test]
fn a_floor_whose_centre_is_behind_the_camera_has_no_score_and_is_a_direct_hit() {
    let scene = scene_of(&[Target::cuboid([0.0, -2.0, 5.0], [3.0, 0.5, 15.0]), Target::point([1.0, -20.0, -50.0])]);
    let (camera, mut hits) = (camera(), Vec::new());
    scene.search(camera.aim([1000.0, 700.0]).unwrap(), Screen::default().direct_hit(true)).all(&mut hits).unwrap();
    assert_eq!(hits.iter().map(|hit| (hit.id, hit.score)).collect::<Vec<_>>(), [(1, f64::INFINITY), (2, 10.0)]);
}

#[test]
fn a_link_is_picked_where_the_ray_passes_it() {
    let scene = scene_of(&[Target::link([-1.0, 0.5, -10.0], [30.0, 0.5, -10.0], 0.01)]);
    let at = scene.pick(ahead(), Angle::default()).unwrap().unwrap().at;
    assert!(at[0].abs() < 1e-12 && at[1..] == [0.5, -10.0], "{at:?}");
}

#[test]
fn zones_are_in_logical_pixels_and_scores_in_device_pixels() {
    let scene = scene_of(&[Target::point([0.0, 0.0, -10.0])]);
    let score = |scale: f64, x: f64| {
        let camera = camera().with_scale(scale).unwrap();
        scene.pick(camera.aim([x, 500.0]).unwrap(), Screen::default()).unwrap().map(|hit| hit.score)
    };
    assert_eq!([score(1.0, 1040.0), score(1.0, 1041.0), score(2.0, 1079.0)], [Some(40.0), None, Some(79.0)]);
}

#[test]
fn a_camera_picks_and_touches_only_between_near_and_far() {
    let scene = scene_of(&[Target::sphere([0.0, 0.0, -0.05], 0.01), Target::sphere([0.0, 0.0, -102.0], 1.0)]);
    let camera = camera();
    for rule in [Rule::default(), RayCast::default().into(), Screen::default().into(), Surface::default().into()] {
        assert_eq!(scene.pick(camera.aim([1000.0, 500.0]).unwrap(), rule), Ok(None));
    }
    assert_eq!(ids(&scene.search(ahead(), RayCast::default())), [1, 2]);
}

#[test]
fn what_is_just_off_screen_is_not_picked() {
    let scene = scene_of(&[Target::sphere([20.3, 0.0, -10.0], 0.1), Target::sphere([20.2, 0.2, -10.0], 0.3)]);
    assert_eq!(ids(&scene.search(camera().aim([1995.0, 500.0]).unwrap(), Screen::default())), [2]);
}

#[test]
fn casts_go_best_first_and_stop_at_the_first_that_shows() {
    let scene = scene_of(&(1..=100).map(|at| Target::point([f64::from(at) * 0.01, 0.0, -10.0])).collect::<Vec<_>>());
    for first_that_shows in [4, 90] {
        let asked = RefCell::new(Vec::new());
        let is_clear = |line: &Sightline| {
            asked.borrow_mut().extend(line.owner);
            line.owner >= Some(first_that_shows)
        };
        let hit = scene.search(ahead(), Angle::default()).filter(&Filter::default().line_of_sight(&is_clear)).best();
        assert_eq!(hit.unwrap().unwrap().id, first_that_shows);
        assert_eq!(*asked.borrow(), (1..=first_that_shows).collect::<Vec<_>>());
    }
}

#[test]
fn an_explanation_gives_each_reason() {
    let at = |x: f64| Target::point([x, 0.0, -10.0]);
    let far = Target::point([0.0, 1.0, -60.0]);
    let behind = Target::point([0.0, 0.0, 4.0]);
    let scene = scene_of(&[at(0.5), at(0.6), at(0.0).enabled(false), at(0.1).layers(2), far, at(0.3), at(5.0), behind]);
    let filter = Filter::default().layers(1).range(0.0, 50.0).skip(&[6]);
    let listed = scene.search(ahead(), Angle::default()).filter(&filter).explain(10).unwrap().candidates;
    use Outcome::{Behind, Disabled, OtherLayer, OutOfRange, Outscored, OutsideCone, Picked, Skipped};
    let expected = [Picked, Outscored, Disabled, OtherLayer, OutOfRange, Skipped, OutsideCone, Behind];
    assert_eq!(
        listed.iter().map(|it| (it.id, it.outcome)).collect::<Vec<_>>(),
        (1..).zip(expected).collect::<Vec<_>>()
    );
    assert!((listed[0].angle - 0.05_f64.atan().to_degrees()).abs() < 1e-12);
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let mut scene = scene_of(&[Target::point([0.0, 0.0, -5.0]), Target::point([1.0, 0.0, -5.0])]);
    let (before, points) = (scene.targets().collect::<Vec<_>>(), [[0.0_f32; 3]; 2]);
    let best =
        |scene: &Scene, filter: Filter<'_>| scene.search(ahead(), Angle::default()).filter(&filter).best().map(drop);
    let refusals = [
        (scene.insert(1, Target::point([0.0; 3])), "id 1 is already taken"),
        (scene.insert(3, Target::point([f64::NAN; 3])), "`at`"),
        (scene.insert(3, Target::sphere([0.0; 3], -1.0)), "`radius`"),
        (scene.set(1, Target::point([0.0; 3]).weight(0.0)), "`weight`"),
        (scene.remove(9), "id 9"),
        (scene.set_positions(&[1, 9], &points), "id 9"),
        (scene.set_positions(&[1], &points), "`positions`"),
        (scene.set_positions(&[1, 2], &[[0.0; 3], [f64::NAN; 3]]), "id 2"),
        (scene.pick(ahead(), Screen::default()).map(drop), "`camera`"),
        (scene.pick(ahead(), Angle::default().max_angle(181.0)).map(drop), "`max_angle`"),
        (scene.pick(ahead(), Offset::default().distance_power(f64::NAN)).map(drop), "`distance_power`"),
        (best(&scene, Filter::default().range(2.0, 1.0)), "`range`"),
        (best(&scene, Filter::default().adjust(2.0, &|_| Some(f64::NAN))), "`adjust`"),
        (Particles::new(&points).radii(&[1.0]).pick(ahead(), Angle::default()).map(drop), "`radii`"),
        (Particles::new(&points).radii(&[1.0, -1.0]).pick(ahead(), Angle::default()).map(drop), "index 1"),
    ];
    for (result, named) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(named), "{message:?} does not name {named}");
    }
    assert_eq!(scene.targets().collect::<Vec<_>>(), before);
}

#[test]
fn a_build_reports_rising_progress_and_can_be_cancelled() {
    let mut random = fastrand::Rng::with_seed(7);
    let points: Vec<[f32; 3]> = (0..400_000).map(|_| [random.f32(), random.f32(), random.f32()]).collect();
    let (last, calls) = (Cell::new(0.0), Cell::new(0));
    let rising = |share: f64| {
        calls.set(calls.get() + 1);
        last.replace(share) <= share
    };
    assert_eq!(Cloud::build(&points, &CloudOptions::default().progress(&rising)).unwrap().len(), points.len());
    assert!(last.get() == 1.0 && calls.get() > 3);
    let halfway = |share: f64| share < 0.5;
    assert_eq!(
        Cloud::build(&points, &CloudOptions::default().progress(&halfway)).unwrap_err(),
        ErrorKind::Cancelled.into()
    );
}

#[test]
fn a_cloud_takes_any_affine_transform() {
    let points = [[1.0, 2.0, 3.0], [-4.0, 0.5, 0.0], [0.0, 0.0, 9.0]];
    let cloud = PlacedCloud::new(Cloud::new(&points).unwrap()).stretch([-2.0, 10.0, 1.0]).at([0.0, 0.0, -10.0]);
    let shear = Transform::from_axes([[1.0, 0.5, 0.0], [0.0, -2.0, 0.0], [0.3, 0.0, 0.0], [7.0, 0.0, 1.0]]).unwrap();
    let sheared = cloud.transformed(&shear).unwrap();
    assert_eq!(sheared.points().unwrap().count(), 3);
    for (index, at) in sheared.points().unwrap() {
        let [x, y, z] = points[index as usize];
        let wanted = shear.apply([-2.0 * x, 10.0 * y, z - 10.0]);
        assert!((0..3).all(|axis| (at[axis] - wanted[axis]).abs() < 1e-12), "{at:?} is not {wanted:?}");
    }
}

#[test]
fn an_outlier_costs_the_other_points_no_precision() {
    let mut points: Vec<[f64; 3]> = (0..1000).map(|at| [4.9e6 + f64::from(at) * 0.001, 6.3e5, 400.0]).collect();
    points.push([-1e30; 3]);
    for (index, at) in
        PlacedCloud::new(Cloud::new(&points).unwrap()).points().unwrap().filter(|&(index, _)| index < 1000)
    {
        assert!((at[0] - points[index as usize][0]).abs() < 1e-7 && at[1..] == [6.3e5, 400.0]);
    }
}
