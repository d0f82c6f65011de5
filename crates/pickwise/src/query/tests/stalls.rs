//! Scenes with outliers or long links cost little more than their harmless twins. Cost is counted, never timed.

use fastrand::Rng;
use glam::DVec3;

use super::made::vector;
use crate::*;

const FAR: [f64; 6] = [1e5, 1e9, 1e15, 1e22, 3.4e38, 1e50];

/// The mean work of picks from above at a scene that lies within 100 of `centre`.
fn work_of(scene: &Scene, centre: DVec3, rule: Rule, with_camera: bool) -> [f64; 3] {
    let (mut random, mut total) = (Rng::with_seed(1), Work::default());
    for _ in 0..60 {
        let eye = centre + (vector(&mut random) * 0.6 + DVec3::Z) * 250.0;
        let pose = Pose::default().eye(eye).look_at(centre + vector(&mut random).with_z(0.0) * 80.0);
        let camera = Camera::new(&pose.viewport([0.0, 0.0, 1600.0, 900.0])).unwrap();
        let aim = camera.aim([800.0, 450.0]).unwrap();
        let search = scene.search(if with_camera { aim } else { aim.ray().into() }, rule);
        search.best().unwrap();
        total += search.work();
    }
    [total.nodes, total.leaves, total.scored].map(|count| count as f64 / 60.0)
}

fn assert_as_cheap(scene: &Scene, twin: &Scene, centre: DVec3, what: &str) {
    for rule in [Rule::default(), Screen::default().into()] {
        let [work, clean] = [scene, twin].map(|scene| work_of(scene, centre, rule, true));
        let [sum, most] = [work, clean].map(|work| work.iter().sum::<f64>());
        assert!(sum <= 2.5 * most + 4.0, "{what}: nodes, leaves and scores are {work:?} against {clean:?}");
    }
}

fn sheet(count: usize, centre: DVec3) -> Vec<[f64; 3]> {
    let mut random = Rng::with_seed(2);
    (0..count).map(|_| (centre + vector(&mut random) * DVec3::new(100.0, 100.0, 0.1)).into()).collect()
}

fn clouds<'a>(tiles: impl IntoIterator<Item = &'a Vec<[f64; 3]>>) -> Scene {
    let mut scene = Scene::new();
    (0..).zip(tiles).for_each(|(id, points)| scene.insert_cloud(id, Cloud::new(points).unwrap()).unwrap());
    scene
}

#[test]
fn outliers_of_any_size_in_a_cloud() {
    let (clean, mut random) = (sheet(60_000, DVec3::ZERO), Rng::with_seed(3));
    let twin = clouds([&clean]);
    for far in FAR {
        let (mut one, mut scattered, mut raster) = (clean.clone(), clean.clone(), clean.clone());
        one.push([-far; 3]);
        scattered.extend((0..600).map(|_| (vector(&mut random) * far).to_array()));
        raster.extend(clean.iter().step_by(2).map(|&[x, y, _]| [x, y, -far]));
        for (points, what) in [(one, "one point"), (scattered, "scattered points"), (raster, "no-data heights")] {
            assert_as_cheap(&clouds([&points]), &twin, DVec3::ZERO, &format!("{what} at {far:e}"));
        }
    }
}

#[test]
fn rows_of_zeros_cost_a_cloud_no_time_and_no_precision() {
    for (centre, zeros) in [(5e6, 20), (5e6, 120_000), (5e6, 2_000_000), (0.0, 120_000)] {
        let centre = DVec3::new(0.1, 1.0, 0.001) * centre;
        let (clean, mut points) = (sheet(60_000, centre), vec![[0.0; 3]; zeros]);
        points.extend(&clean);
        let scene = clouds([&points]);
        assert_as_cheap(&scene, &clouds([&clean]), centre, &format!("{zeros} zeros"));
        let mut distinct = [&clean[..], &[[0.0; 3]]].concat();
        let median = DVec3::from(
            [0, 1, 2].map(|axis| distinct.select_nth_unstable_by(30_000, |a, b| a[axis].total_cmp(&b[axis])).1[axis]),
        );
        for (index, at) in scene.cloud(0).unwrap().points().unwrap() {
            let given = DVec3::from(points[index as usize]);
            assert!(given.distance(at.into()) <= given.distance(median) / f64::from(1 << 23) + 1e-9, "{given} {at:?}");
        }
    }
}

#[test]
fn tiles_that_are_far_off_or_each_hold_an_outlier() {
    let mut tiles = vec![Vec::new(); 400];
    let cell = |value: f64| ((value + 100.0) / 10.0) as usize;
    sheet(60_000, DVec3::ZERO).into_iter().for_each(|at| tiles[cell(at[0]) * 20 + cell(at[1])].push(at));
    let twin = clouds(&tiles);
    for far in FAR {
        let spoilt: Vec<_> = tiles.iter().map(|tile| [&tile[..], &[[-far; 3]]].concat()).collect();
        assert_as_cheap(&clouds(&spoilt), &twin, DVec3::ZERO, &format!("an outlier in each at {far:e}"));
        let parked = vec![sheet(40, DVec3::splat(-far)); 500];
        assert_as_cheap(&clouds(parked.iter().chain(&tiles)), &twin, DVec3::ZERO, &format!("tiles at {far:e}"));
    }
}

#[test]
fn a_pool_of_targets_that_is_parked_far_off() {
    for count in [100, 3000] {
        let (places, mut twin) = (sheet(count, DVec3::ZERO), Scene::new());
        (0..).zip(&places).for_each(|(id, &at)| twin.insert(id, Target::sphere(at, 0.5)).unwrap());
        let kinds = [(1, true, 0.5), (count / 2, false, 0.5), (count * 3, false, 0.5), (count * 3, true, 0.0)];
        for (far, (pool, enabled, radius)) in FAR.into_iter().flat_map(|far| kinds.map(|kind| (far, kind))) {
            let what = format!("{pool} at {far:e} beside {count}, enabled: {enabled}");
            let (ids, spot): (Vec<u64>, _) = ((10_000..10_000 + pool as u64).collect(), [0.0, -far, 0.0]);
            let parked = Target::sphere(spot, radius).enabled(enabled);
            // The pool comes first, or it starts among the rest and is moved away.
            let (mut first, mut moved) = (Scene::new(), twin.clone());
            ids.iter().for_each(|&id| first.insert(id, parked).unwrap());
            twin.targets().for_each(|(id, target)| first.insert(id, target).unwrap());
            assert_as_cheap(&first, &twin, DVec3::ZERO, &what);
            ids.iter().for_each(|&id| moved.insert(id, Target { at: places[id as usize % count], ..parked }).unwrap());
            moved.set_positions(&ids, &vec![spot; pool]).unwrap();
            assert_as_cheap(&moved, &twin, DVec3::ZERO, &what);
        }
    }
}

/// Every link is looked at, but only by the scan's first test, which costs a fraction of a nanosecond for each.
#[test]
fn long_links_between_random_nodes() {
    let (mut scene, mut random) = (Scene::new(), Rng::with_seed(4));
    let nodes: Vec<DVec3> = (0..10_000).map(|_| vector(&mut random) * 100.0).collect();
    for id in 0..30_000 {
        let [from, to] = [(); 2].map(|()| nodes[random.usize(..nodes.len())]);
        scene.insert(id, Target::link(from, to, 0.05)).unwrap();
    }
    let angle = Angle::default();
    let rules: [Rule; 10] = [
        angle.into(),
        angle.direct_hit(false).distance_power(0.0).into(),
        angle.direct_hit(false).distance_power(2.0).into(),
        angle.max_angle(180.0).size_bonus(1.0).measure(Measure::Rim).into(),
        Offset::default().into(),
        RayCast::default().into(),
        RayCast::default().inflate(0.2).into(),
        Screen::default().into(),
        Screen::default().direct_hit(true).into(),
        Surface::default().into(),
    ];
    for (rule, with_camera) in rules.into_iter().flat_map(|rule| [(rule, true), (rule, rule.needs_camera())]) {
        let [_, leaves, scored] = work_of(&scene, DVec3::ZERO, rule, with_camera);
        // `surface` has to look at all that is within its radius, and a high power of distance bounds the gap loosely.
        let is_wide = matches!(rule, Rule::Surface(_) | Rule::Angle(Angle { distance_power: 2.0, .. }));
        let most = if is_wide { 1200.0 } else { 150.0 };
        assert!(leaves <= most && scored <= 60.0, "{rule:?} tests {leaves} leaves and scores {scored}");
    }
}
