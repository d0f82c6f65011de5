//! The share of clicks that land off a surface whose true place is known.

use std::collections::HashSet;

use fastrand::Rng;
use glam::DVec3;
use pickwise::{Angle, Rule, Scene, Surface, Visible};
use pickwise_benches::{Level, read_points, shared, vector};

use crate::{camera, click, scene_of};

const CLICKS: usize = 2000;

pub fn compare() {
    println!("\n| clicks off the surface | `angle` | `surface` | `visible` |\n|---|---|---|---|");
    if let Some(path) = shared("levels/fps_map_resoforge.glb") {
        sampled("3 million points of the shooter map", &Level::read(&path, 1.0).unwrap(), 3_000_000);
    }
    if let Some(path) = shared("levels/duplex_apartment.glb") {
        sampled("100,000 points of the duplex", &Level::read(&path, 1.0).unwrap(), 100_000);
    }
    for name in ["tabletop_kinect.pcd", "room_scan1.pcd"] {
        if let Some(path) = shared(&format!("clouds/{name}")) {
            let points = read_points(&path);
            row(&format!("`{name}`"), &Vec::from_iter((0..10).map(|seed| taken_out(points.clone(), seed))), 0.05);
        }
    }
}

/// A scan, and clicks at it. Each is an eye and the true place.
type Trial = (Scene, Vec<[DVec3; 2]>);

/// A click is off if it picks nothing, or a point whose distance from the eye is wrong by more than 2% and `slack`.
fn row(name: &str, trials: &[Trial], slack: f64) {
    print!("| {name} |");
    let clicks = || trials.iter().flat_map(|(scene, clicks)| clicks.iter().map(move |click| (scene, click)));
    for rule in [Rule::from(Angle::default()), Surface::default().into(), Visible::default().into()] {
        let is_off = |&(scene, &[eye, at]): &(&Scene, &[DVec3; 2])| {
            let (hit, truth) = (click(scene, &camera(eye, at), rule), eye.distance(at));
            hit.is_none_or(|hit| (hit.distance - truth).abs() > slack.max(0.02 * truth))
        };
        print!(" {:.1}% |", 100.0 * clicks().filter(is_off).count() as f64 / clicks().count() as f64);
    }
    println!();
}

/// Points strewn over a level's triangles, with strays in the air, clicked from where one can stand.
fn sampled(name: &str, level: &Level, count: usize) {
    let (mut random, wide) = (Rng::with_seed(1), |at: [f32; 3]| DVec3::from(at.map(f64::from)));
    let (mut points, area) = level.strewn(&mut random, count);
    let corners = || level.vertices.iter().copied().map(wide);
    let (min, max) = (corners().fold(DVec3::MAX, DVec3::min), corners().fold(DVec3::MIN, DVec3::max));
    points.extend((0..count / 200).map(|_| (min.midpoint(max) + vector(&mut random) * (max - min) / 2.0).to_array()));
    let eyes = level.standing(&mut random, 4 * CLICKS, 1.7).into_iter().map(wide);
    let clicks = eyes.filter_map(|eye| {
        let way = (vector(&mut random) * DVec3::new(1.0, 0.4, 1.0)).normalize() * min.distance(max);
        let hit = level.scene.cast(eye, eye + way, u32::MAX).unwrap().filter(|hit| hit.distance > 0.5)?;
        Some([eye, hit.at.into()])
    });
    let (clicks, spacing) = (Vec::from_iter(clicks.take(CLICKS)), (area / count as f64).sqrt());
    row(name, &[(scene_of(&points), clicks)], 3.0 * spacing);
}

/// Points are taken out of a real scan with their copies, and clicked from the sensor.
fn taken_out(mut points: Vec<[f64; 3]>, seed: u64) -> Trial {
    points.retain(|at| DVec3::from(*at).is_finite());
    let mut random = Rng::with_seed(seed);
    let places = Vec::from_iter((0..CLICKS).map(|_| points[random.usize(..points.len())]));
    let taken = HashSet::<[u64; 3]>::from_iter(places.iter().map(|at| at.map(f64::to_bits)));
    points.retain(|at| !taken.contains(&at.map(f64::to_bits)));
    // The room's scanner saw its own mount.
    let clicks = places.into_iter().map(DVec3::from).filter(|at| at.length() > 0.5).map(|at| [DVec3::ZERO, at]);
    (scene_of(&points), clicks.collect())
}
