//! Awkward clouds stay cheap. Cost is counted in nodes, leaves and scores, never by the clock.

use glam::DVec3;

use super::made::{signed, vector};
use crate::*;

const COUNT: usize = 300_000;

/// The mean work of picks aimed near random points, from eyes about `height` away.
fn mean_work(points: &[[f64; 3]], height: f64) -> [u64; 3] {
    let (mut scene, mut random, mut total) = (Scene::new(), fastrand::Rng::with_seed(3), Work::default());
    scene.insert_cloud(0, Cloud::new(points).unwrap()).unwrap();
    assert!(scene.bytes() <= 16 * points.len(), "{} bytes", scene.bytes());
    for _ in 0..200 {
        let at = DVec3::from(points[random.usize(1..points.len())]);
        let eye = at + (vector(&mut random) + DVec3::Z * 1.2) * height;
        let search =
            scene.search(Ray::through(eye, at + vector(&mut random) * height * 0.01).unwrap(), Angle::default());
        assert!(search.best().unwrap().is_some());
        total += search.work();
    }
    [total.nodes / 200, total.leaves / 200, total.scored / 200]
}

fn assert_cheap(point: impl Fn(&mut fastrand::Rng, usize) -> [f64; 3]) {
    let mut random = fastrand::Rng::with_seed(4);
    let work = mean_work(&(0..COUNT).map(|index| point(&mut random, index)).collect::<Vec<_>>(), 50.0);
    assert!(work[0] <= 40 && work[1] <= 40 && work[2] <= 60, "nodes, leaves and scores: {work:?}");
}

fn sheet(random: &mut fastrand::Rng) -> DVec3 {
    DVec3::new(signed(random), signed(random), 0.0) * 100.0
}

#[test]
fn a_flat_cloud() {
    assert_cheap(|random, _| sheet(random).into());
}

#[test]
fn a_line() {
    assert_cheap(|random, _| (DVec3::new(3000.0, 2000.0, 100.0) * signed(random)).into());
}

#[test]
fn copies_of_one_point() {
    assert_cheap(|_, _| [1.0, 2.0, 3.0]);
}

#[test]
fn one_far_outlier() {
    assert_cheap(|random, index| if index == 0 { [1e15; 3] } else { sheet(random).into() });
}

#[test]
fn survey_coordinates() {
    assert_cheap(|random, _| (sheet(random) + DVec3::new(637_000.0, 4_900_000.0, 400.0)).into());
}

#[test]
fn a_wide_pick_that_faces_away_from_the_cloud() {
    let (mut scene, mut random) = (Scene::new(), fastrand::Rng::with_seed(5));
    let points: Vec<[f64; 3]> = (0..COUNT).map(|_| sheet(&mut random).into()).collect();
    scene.insert_cloud(0, Cloud::new(&points).unwrap()).unwrap();
    let away = Ray::new([300.0, 200.0, 100.0], [3.0, 2.0, 1.0]).unwrap();
    let search = scene.search(away, Angle::default().max_angle(180.0));
    assert!(search.best().unwrap().is_some());
    assert!(search.work().leaves < 100, "{:?}", search.work());
}

#[test]
fn a_pointer_beside_a_far_cloud_at_the_side_of_the_view() {
    let (mut scene, mut random) = (Scene::new(), fastrand::Rng::with_seed(7));
    let points: Vec<[f64; 3]> = (0..COUNT).map(|_| (vector(&mut random) * 100.0).into()).collect();
    scene.insert_cloud(0, Cloud::new(&points).unwrap()).unwrap();
    let pose = Pose::default().eye([0.0, 0.0, 50_000.0]).look_at([30_000.0, 0.0, 0.0]);
    let camera = Camera::new(&pose.viewport([0.0, 0.0, 1600.0, 900.0])).unwrap();
    let [x, y] = camera.project([0.0; 3]).unwrap();
    let rules: [Rule; 6] = [
        Angle::default().into(),
        Angle::default().distance_power(0.0).into(),
        Angle::default().distance_power(2.0).into(),
        Offset::default().into(),
        Screen::default().min_radius(200.0).into(),
        Surface::default().radius(200.0).into(),
    ];
    for rule in rules {
        let search = scene.search(camera.aim([x - 100.0, y + 30.0]).unwrap(), rule);
        assert!(search.best().unwrap().is_some());
        assert!(search.work().leaves < 200 && search.work().scored < 100, "{rule:?}: {:?}", search.work());
    }
}

#[test]
fn a_grazing_pick_over_tiles_starts_where_the_ray_lands() {
    let (mut scene, mut random, mut leaves) = (Scene::new(), fastrand::Rng::with_seed(8), 0);
    // On a steep slope, most of each tile's box is air. The rays run across the slope.
    let ground = |at: DVec3| at.with_z(at.x);
    for id in 0..36 {
        let middle = DVec3::new((id % 6) as f64, (id / 6) as f64, 0.0) * 200.0;
        let points: Vec<[f64; 3]> = (0..COUNT / 36).map(|_| ground(middle + sheet(&mut random)).into()).collect();
        scene.insert_cloud(id, Cloud::new(&points).unwrap()).unwrap();
    }
    for _ in 0..100 {
        let at = ground(sheet(&mut random) * 0.2 + DVec3::new(400.0, 1000.0, 0.0));
        let search = scene.search(Ray::through([400.0, -200.0, 520.0], at).unwrap(), Angle::default());
        assert!(search.best().unwrap().is_some());
        leaves += search.work().leaves;
    }
    assert!(leaves <= 100 * 60, "{leaves} leaves for 100 picks");
}

#[test]
fn a_crowd_that_comes_to_rest_gets_its_tree_back() {
    let (mut scene, mut random) = (Scene::new(), fastrand::Rng::with_seed(9));
    let (ids, places): (Vec<u64>, Vec<[f64; 3]>) = (0..2000).map(|id| (id, sheet(&mut random).to_array())).unzip();
    ids.iter().for_each(|&id| scene.insert(id, Target::point(places[id as usize])).unwrap());
    (0..20).for_each(|_| scene.set_positions(&ids, &places).unwrap());
    let nodes = |scene: &Scene| {
        let search = scene.search(Ray::new([0.0, 0.0, 50.0], [0.0, 0.0, -1.0]).unwrap(), Angle::default());
        search.best().unwrap();
        search.work().nodes
    };
    assert!((0..10).all(|_| nodes(&scene) == 0));
    scene.set(0, Target::point([0.0; 3])).unwrap();
    assert!(nodes(&scene) > 0);
}

#[test]
fn an_explanation_counts_the_work_of_one_pick() {
    let mut scene = Scene::new();
    scene.insert(1, Target::sphere([0.0, 0.0, -5.0], 1.0)).unwrap();
    let search = scene.search(Ray::new([0.0; 3], [0.0, 0.0, -1.0]).unwrap(), Angle::default());
    search.best().unwrap();
    let once = search.work();
    assert_eq!((once.scored, search.explain(3).unwrap().work), (1, once));
}

#[test]
fn an_index_past_two_to_the_24_comes_back_whole() {
    const FAR: usize = (1 << 24) + 3;
    let mut points = vec![[f32::NAN; 3]; FAR + 1];
    (points[1], points[FAR - 1], points[FAR]) = ([5.0, 0.0, -9.0], [0.5, 0.0, -9.0], [0.0, 0.0, -9.0]);
    let mut scene = Scene::new();
    scene.insert_cloud(0, Cloud::new(&points).unwrap()).unwrap();
    let hit = scene.pick(Ray::new([0.0; 3], [0.0, 0.0, -1.0]).unwrap(), Angle::default()).unwrap();
    assert_eq!(hit.unwrap().index, Some(FAR as u32));
}

#[test]
fn a_crowd_that_drifts_for_long_stays_cheap() {
    let (mut scene, mut random) = (Scene::new(), fastrand::Rng::with_seed(6));
    let ids: Vec<u64> = (0..20_000).collect();
    let mut crowd: Vec<[DVec3; 2]> = ids.iter().map(|_| [sheet(&mut random), sheet(&mut random) * 0.01]).collect();
    ids.iter().for_each(|&id| scene.insert(id, Target::sphere(crowd[id as usize][0], 0.1)).unwrap());
    for frame in 0..100 {
        crowd.iter_mut().for_each(|[at, step]| *at += *step);
        scene.set_positions(&ids, &crowd.iter().map(|[at, _]| at.to_array()).collect::<Vec<_>>()).unwrap();
        let mut leaves = 0;
        for _ in 0..20 {
            let search = scene.search(Ray::through([0.0, 0.0, 300.0], sheet(&mut random)).unwrap(), Angle::default());
            search.best().unwrap();
            leaves += search.work().leaves;
        }
        assert!(leaves <= 20 * 20, "{leaves} leaves for 20 picks in frame {frame}");
    }
}
