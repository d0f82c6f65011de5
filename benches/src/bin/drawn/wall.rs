//! A wall before a cloud of a million points, beside the same cloud in the open.

use fastrand::Rng;
use glam::DVec3;
use pickwise::sight::Occluder;
use pickwise::{Angle, Camera, Cloud, Mesh, Offset, Pose, Rule, Scene, Screen, Surface, Visible};
use pickwise_benches::{Times, duration, signed, vector};

/// 450 triangles, 5 ahead of the eye, that hide all of the cloud.
fn wall() -> Occluder {
    let corner = |x: i32, y: i32| [f64::from(x) * 0.4 - 3.0, f64::from(y) * 0.4 - 3.0, -5.0];
    let cell =
        |at: i32| [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|to| corner(at % 15 + to.0, at / 15 + to.1));
    Occluder::new(Mesh::from_corners(&Vec::from_iter((0..225).flat_map(cell))).unwrap())
}

pub fn compare() {
    let (mut random, mut open) = (Rng::with_seed(1), Scene::new());
    let points: Vec<[f64; 3]> = (0..1_000_000).map(|_| (vector(&mut random) * 8.0 - DVec3::Z * 30.0).into()).collect();
    open.insert_cloud(0, Cloud::new(&points).unwrap()).unwrap();
    let mut walled = open.clone();
    walled.insert_occluder(0, wall()).unwrap();
    let camera = Camera::new(&Pose::default().viewport([0.0, 0.0, 1920.0, 1080.0])).unwrap();
    let pixels: Vec<_> = (0..500).map(|_| [960.0, 540.0].map(|middle| middle + 150.0 * signed(&mut random))).collect();
    let rules: [Rule; 5] = [
        Visible::default().into(),
        Angle::default().into(),
        Offset::default().into(),
        Screen::default().into(),
        Surface::default().into(),
    ];
    println!("\n| rule | behind a wall | in the open | ratio |\n|---|---|---|---|");
    for rule in rules {
        let [behind, twin] = [&walled, &open]
            .map(|scene| Times::of(&pixels, |&pixel| scene.pick(camera.aim(pixel).unwrap(), rule).unwrap()));
        assert!(behind.answers.iter().all(Option::is_none) && twin.answers.iter().all(Option::is_some));
        let [behind, twin] = [behind.median(), twin.median()];
        println!("| `{}` | {} | {} | {:.0}× |", rule.kind(), duration(behind), duration(twin), behind / twin);
    }
}
