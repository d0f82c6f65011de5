//! A model with a scan of it laid over it, so that the scan hides many parts.

use std::path::Path;

use fastrand::Rng;
use glam::DVec3;
use pickwise::pointer::{Pointer, Preset};
use pickwise::{Camera, Cloud, Filter, PlacedCloud, Pose, Visible};
use pickwise_benches::{Level, Times, duration, vector};

pub fn compare(path: &Path) {
    let (level, mut random) = (Level::read(path, 1.0).unwrap(), Rng::with_seed(1));
    let (mut points, _) = level.strewn(&mut random, 3_000_000);
    points.iter_mut().for_each(|at| *at = (DVec3::from(*at) + vector(&mut random) * 0.005).into());
    let mut scene = pickwise_io::load_scene(path, &Default::default()).unwrap().scene;
    scene.remove_occluder(0).unwrap();
    scene.insert_cloud(u64::MAX - 1, PlacedCloud::new(Cloud::new(&points).unwrap()).at([0.03; 3])).unwrap();
    let pose = Pose::default().near(0.05).viewport([0.0, 0.0, 1280.0, 720.0]);
    let eyes = level.standing(&mut random, 1000, 1.7).into_iter().map(|eye| eye.map(f64::from));
    let cameras = Vec::from_iter(eyes.zip(points).map(|(eye, at)| Camera::new(&pose.eye(eye).look_at(at)).unwrap()));

    println!("\n| the duplex, with a scan of it | median | 99th percentile |\n|---|---|---|");
    let row = |name: &str, times: Times<bool>| {
        assert!(times.answers.iter().all(|&is_hit| is_hit), "a click on the model picked nothing");
        println!("| {name} | {} | {} |", duration(times.median()), duration(times.quantile(0.99)));
    };
    let pick = |camera: &Camera| scene.pick(camera.aim([640.0, 360.0]).unwrap(), Visible::default()).unwrap();
    row("a pick", Times::of(&cameras, |camera| pick(camera).is_some()));
    for preset in [Preset::Mouse, Preset::Laser] {
        let hover = |camera: &Camera| {
            let aim = camera.aim([640.0, 360.0]).unwrap();
            let aim = if preset == Preset::Mouse { aim } else { aim.ray().into() };
            Pointer::new(preset).aim(&scene, 0.0, aim, &Filter::default()).unwrap().hover.is_some()
        };
        row(&format!("an update of the pointer `{preset}`"), Times::of(&cameras, hover));
    }
}
