//! Scenes with outliers or long links, each beside its harmless twin.

use fastrand::Rng;
use glam::DVec3;
use pickwise::{Angle, Camera, Cloud, Hit, Offset, Pose, RayCast, Rule, Scene, Screen, Surface, Target};
use pickwise_benches::{Terrain, Times, duration, vector};

const NO_DATA: f64 = -3.4e38;

/// Cameras 300 units from a random one of `places`, that look close by it.
fn views(places: &[[f64; 3]]) -> Vec<Camera> {
    let mut random = Rng::with_seed(6);
    let mut view = || {
        let at = DVec3::from(places[random.usize(..places.len())]) + vector(&mut random);
        let pose = Pose::default().eye(at + (vector(&mut random) + DVec3::Z * 1.2).normalize() * 300.0).look_at(at);
        Camera::new(&pose.viewport([0.0, 0.0, 1920.0, 1080.0])).unwrap()
    };
    (0..2000).map(|_| view()).collect()
}

/// Prints the median pick in both scenes, which take turns of 100 picks, and gives their answers.
fn row(name: &str, scenes: [&Scene; 2], views: &[Camera], rule: Rule, with_camera: bool) -> [Vec<Option<Hit>>; 2] {
    let mut times: [Times<Option<Hit>>; 2] = Default::default();
    for turn in views.chunks(100) {
        for (scene, times) in scenes.iter().zip(&mut times) {
            for aim in turn.iter().map(|camera| camera.aim([960.0, 540.0]).unwrap()) {
                times.add(|| scene.pick(if with_camera { aim } else { aim.ray().into() }, rule).unwrap());
            }
        }
    }
    let [awkward, twin] = times.each_ref().map(Times::median);
    println!("| {name} | {} | {} | {:.1}× |", duration(awkward), duration(twin), awkward / twin);
    times.map(|times| times.answers)
}

fn scene_of(points: &[[f64; 3]]) -> Scene {
    let mut scene = Scene::new();
    scene.insert_cloud(0, Cloud::new(points).unwrap()).unwrap();
    scene
}

pub fn compare() {
    println!("\n| scene | median | its harmless twin | ratio |\n|---|---|---|---|");
    outliers();
    links();
}

fn outliers() {
    let survey = |at: [f64; 3]| (DVec3::from(at) + DVec3::new(5e5, 4.9e6, 0.0)).to_array();
    let points: Vec<[f64; 3]> = Terrain::new(1).take(1_000_000).map(survey).collect();
    let (clean, views, mut random) = (scene_of(&points), views(&points), Rng::with_seed(7));
    let same = |name: &str, scene: &Scene, twin: &Scene| {
        let answers = row(name, [scene, twin], &views, Rule::default(), false);
        let [ours, twins] =
            answers.map(|hits| Vec::from_iter(hits.iter().map(|hit| hit.map(|hit| (hit.id, hit.index)))));
        // The median moves by a point or so, which rounds the others differently and can turn a near tie.
        assert!(ours.iter().zip(&twins).filter(|(a, b)| a != b).count() <= 2, "{name} gives other answers");
    };
    let scattered = (0..1000).map(|_| (vector(&mut random) * 10_f64.powf(8.0 + 30.0 * random.f64())).into());
    let extras: [(&str, Vec<[f64; 3]>); 3] = [
        ("a million points, and one at −3.4e38", vec![[NO_DATA; 3]]),
        ("the same, and 1,000 from 1e8 to 1e38 away", scattered.collect()),
        ("the same, and two million rows of `0 0 0`", vec![[0.0; 3]; 2_000_000]),
    ];
    for (name, extra) in extras {
        same(name, &scene_of(&[&points[..], &extra].concat()), &clean);
    }
    let mut crowd = Scene::new();
    (0..30_000).for_each(|id| crowd.insert(id, Target::sphere(points[id as usize], 0.5)).unwrap());
    for (name, enabled) in [("30,000 balls, and as many disabled ones at −3.4e38", false), ("the same, enabled", true)]
    {
        let mut parked = crowd.clone();
        (30_000..60_000).for_each(|id| parked.insert(id, Target::sphere([NO_DATA; 3], 0.5).enabled(enabled)).unwrap());
        same(name, &parked, &crowd);
    }
}

fn links() {
    let (mut random, mut links, mut balls) = (Rng::with_seed(8), Scene::new(), Scene::new());
    let nodes: Vec<[f64; 3]> = (0..30_000).map(|_| (vector(&mut random) * 100.0).into()).collect();
    for (id, &node) in (0..).zip(&nodes) {
        balls.insert(id, Target::sphere(node, 0.1)).unwrap();
        links.insert(id, Target::link(node, nodes[random.usize(..nodes.len())], 0.1)).unwrap();
    }
    let rules: [(&str, Rule); 5] = [
        ("angle", Angle::default().into()),
        ("offset", Offset::default().into()),
        ("ray", RayCast::default().into()),
        ("screen", Screen::default().into()),
        ("surface", Surface::default().into()),
    ];
    for (name, rule) in rules {
        for with_camera in [false, true].into_iter().filter(|&with_camera| with_camera || !rule.needs_camera()) {
            let name =
                format!("30,000 long links, `{name}` {}", if with_camera { "at a pixel" } else { "along a ray" });
            row(&name, [&links, &balls], &views(&nodes), rule, with_camera);
        }
    }
}
