//! Scans: how often a click misses the true surface, what it costs, and what a saved index saves.
//!
//! `cargo run --release --bin scans [accuracy] [times] [mixed] [index]`, or `… --bin scans huge MILLIONS`

mod accuracy;
mod huge;
mod index;
mod mixed;
mod times;

use fastrand::Rng;
use glam::DVec3;
use pickwise::{Camera, Cloud, Hit, Pose, Rule, Scene};
use pickwise_benches::{print_machine, read_points, shared, signed, vector, wanted};

fn main() {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [part, millions] if part == "huge" => return huge::run(millions.parse().expect("a number of millions")),
        [part, tiles, output] if part == "save" => return huge::save(tiles, output),
        _ => print_machine(),
    }
    if wanted("accuracy") {
        accuracy::compare();
    }
    let autzen = |part| Some("clouds/autzen_stadium.laz").filter(|_| wanted(part)).and_then(shared);
    if let Some(path) = autzen("times") {
        times::compare(&read_points(&path));
    }
    if let Some(path) = Some("levels/duplex_apartment.glb").filter(|_| wanted("mixed")).and_then(shared) {
        mixed::compare(&path);
    }
    if let Some(path) = autzen("index") {
        index::compare(&path);
    }
}

fn scene_of(points: &[[f64; 3]]) -> Scene {
    let mut scene = Scene::new();
    scene.insert_cloud(0, Cloud::new(points).unwrap()).unwrap();
    scene
}

fn camera(eye: DVec3, at: DVec3) -> Camera {
    Camera::new(&Pose::default().eye(eye).look_at(at).up([0.0, 0.0, 1.0]).viewport([0.0, 0.0, 1920.0, 1080.0])).unwrap()
}

/// Each is 20 to 1,000 units from a random point, and looks close by it.
fn views(points: &[[f64; 3]], seed: u64) -> Vec<Camera> {
    let mut random = Rng::with_seed(seed);
    let mut view = || {
        let (at, distance) = (DVec3::from(points[random.usize(..points.len())]), 20.0 * 50_f64.powf(random.f64()));
        let back = DVec3::new(signed(&mut random), signed(&mut random), 0.1 + random.f64()).normalize();
        camera(at + back * distance, at + vector(&mut random) * 0.005 * distance)
    };
    (0..5000).map(|_| view()).collect()
}

/// A click in the middle of the view.
fn click(scene: &Scene, camera: &Camera, rule: impl Into<Rule>) -> Option<Hit> {
    scene.pick(camera.aim([960.0, 540.0]).unwrap(), rule.into()).unwrap()
}
