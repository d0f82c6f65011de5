//! Weighted-angle picks in clouds and among a few targets, beside parry3d, an octree and a plain scan; awkward
//! scenes beside their twins; and neighbours beside kiddo.
//!
//! `cargo run --release --bin rays [scan] [2m] [20m] [tiles] [few] [stalls] [near] [100m]`

mod few;
mod near;
mod octree;
mod parry;
mod plain;
mod stalls;

use fastrand::Rng;
use glam::DVec3;
use pickwise::{Angle, Cloud, CloudBuilder, PlacedCloud, Ray, Scene};
use pickwise_benches::{
    Terrain, Times, duration, hash, print_machine, read_points, shared, signed, timed, vector, wanted,
};

const MAX_ANGLE: f64 = 8.1;
const RAYS: usize = 20_000;
/// A scan is so slow that it gets only the first few rays.
const SCANS: usize = 20;

fn main() {
    print_machine();
    if wanted("100m") {
        hundred_million();
    }
    if let Some(path) = Some("clouds/autzen_stadium.laz").filter(|_| wanted("scan")).and_then(shared) {
        compare("autzen_stadium.laz", &read_points(&path));
    }
    for millions in [2, 20].into_iter().filter(|millions| wanted(&format!("{millions}m"))) {
        compare("terrain", &Terrain::new(1).take(millions * 1_000_000).collect::<Vec<_>>());
    }
    if wanted("tiles") {
        tiles(&Terrain::new(1).take(20_000_000).collect::<Vec<_>>());
    }
    if wanted("few") {
        few::compare();
    }
    if wanted("stalls") {
        stalls::compare();
    }
    if wanted("near") {
        if let Some(path) = shared("clouds/autzen_stadium.laz") {
            near::compare("autzen_stadium.laz", &read_points(&path));
        }
        near::compare("terrain", &Terrain::new(1).take(200_000).collect::<Vec<_>>());
    }
}

/// Each from its own eye, 20 to 1,000 units away and 5° to 85° up, aimed within half a degree of a random point.
fn rays_near(points: &[[f64; 3]]) -> Vec<Ray> {
    let mut random = Rng::with_seed(2);
    let mut ray = || {
        let (at, distance) = (DVec3::from(points[random.usize(..points.len())]), 20.0 * 50_f64.powf(random.f64()));
        let (up, around) =
            ((45.0 + 40.0 * signed(&mut random)).to_radians(), signed(&mut random) * std::f64::consts::PI);
        let back = DVec3::new(around.cos() * up.cos(), around.sin() * up.cos(), up.sin());
        Ray::new(at + back * distance, vector(&mut random) * 0.005 - back).unwrap()
    };
    (0..RAYS).map(|_| ray()).collect()
}

fn pick(scene: &Scene, ray: &Ray) -> Option<pickwise::Hit> {
    scene.pick(ray, Angle::default().max_angle(MAX_ANGLE)).unwrap()
}

fn scene_of(cloud: Cloud) -> Scene {
    let mut scene = Scene::new();
    scene.insert_cloud(0, cloud).unwrap();
    scene
}

fn compare(name: &str, given: &[[f64; 3]]) {
    let rays = rays_near(given);
    let (cloud, build) = timed(|| Cloud::new(given).unwrap());
    // The others get the points as the cloud stores them, so that their answers can be equal to the last bit.
    let mut points = given.to_vec();
    PlacedCloud::new(cloud.clone()).points().unwrap().for_each(|(index, at)| points[index as usize] = at);
    let scene = scene_of(cloud);
    let (bvh, parry_build) = timed(|| parry::Parry::new(&points));
    let (cells, octree_build) = timed(|| octree::Octree::new(&points));

    let parry = Times::of(&rays, |ray| bvh.pick(ray));
    let ours = Times::of(&rays, |ray| pick(&scene, ray).and_then(|hit| hit.index));
    let octree = Times::of(&rays, |ray| cells.pick(ray));
    let scan = Times::of(&rays[..SCANS], |ray| plain::scan(&points, ray));
    assert_eq!(scan.answers, ours.answers[..SCANS], "a plain scan gives other answers");

    println!("\n{name}, {} points\n", points.len());
    println!("| | build | median | 99th percentile | bytes a point | wrong | answers |\n|---|---|---|---|---|---|---|");
    let row = |name: &str, build: f64, times: &Times<Option<u32>>, bytes: usize| {
        let wrong = times.answers.iter().zip(&ours.answers).filter(|(a, b)| a != b).count() as f64;
        let [build, median, slow] = [build, times.median(), times.quantile(0.99)].map(duration);
        let (bytes, wrong) = (bytes as f64 / points.len() as f64, 100.0 * wrong / times.answers.len() as f64);
        println!("| {name} | {build} | {median} | {slow} | {bytes:.1} | {wrong:.1}% | {} |", hash(&times.answers));
    };
    row("pickwise", build, &ours, scene.bytes());
    row("parry3d", parry_build, &parry, bvh.bytes());
    row("octree of 500 a cell", octree_build, &octree, cells.bytes());
    row(&format!("plain scan, {SCANS} rays"), 0.0, &scan, size_of_val(&points[..]));
    let [median, slow] = [0.5, 0.99].map(|share| parry.quantile(share) / ours.quantile(share));
    println!("| parry3d over pickwise | {:.1}× | {median:.1}× | {slow:.1}× | | | |", parry_build / build);
    assert!(parry.answers == ours.answers, "parry3d gives other answers");
}

fn tiles(points: &[[f64; 3]]) {
    // On a grid that a tile and the whole cloud both store exactly, so that their answers can be equal.
    let points: Vec<_> = points.iter().map(|at| at.map(|value| (value * 1024.0).round() / 1024.0)).collect();
    let (rays, whole) = (rays_near(&points), scene_of(Cloud::new(&points).unwrap()));
    let (mut parts, mut tiled) = (vec![Vec::new(); 2000], Scene::new());
    let cell = |value: f64, cells: usize| (((value + 1000.0) / 2000.0 * cells as f64) as usize).min(cells - 1);
    points.iter().for_each(|&at| parts[cell(at[0], 50) * 40 + cell(at[1], 40)].push(at));
    (0..).zip(&parts).for_each(|(id, part)| tiled.insert_cloud(id, Cloud::new(part).unwrap()).unwrap());
    let [one, many] =
        [&whole, &tiled].map(|scene| Times::of(&rays, |ray| pick(scene, ray).map(|hit| hit.score.to_bits())));
    println!("\nterrain, {} points\n\n| | median | 99th percentile | answers |\n|---|---|---|---|", points.len());
    for (name, times) in [("one cloud", &one), ("2,000 tiles", &many)] {
        println!(
            "| {name} | {} | {} | {} |",
            duration(times.median()),
            duration(times.quantile(0.99)),
            hash(&times.answers)
        );
    }
    println!(
        "| tiles over one cloud | {:.2}× | {:.2}× | |",
        many.median() / one.median(),
        many.quantile(0.99) / one.quantile(0.99)
    );
    assert!(one.answers == many.answers, "tiles give other answers");
}

/// It runs first, so that the peak is its own. The points arrive one by one in `f64`, as they do from a file.
fn hundred_million() {
    let mut builder = CloudBuilder::new();
    Terrain::new(1).take(100_000_000).for_each(|at| builder.push(at, None));
    let (scene, build) = timed(|| scene_of(builder.finish().unwrap()));
    let times = Times::of(&rays_near(&Terrain::new(1).take(100_000).collect::<Vec<_>>()), |ray| pick(&scene, ray));
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    let peak = peak.map_or("unknown".into(), |kibibytes| format!("{:.2} GB", kibibytes * 1024.0 / 1e9));
    let [build, median, slow] = [build, times.median(), times.quantile(0.99)].map(duration);
    println!(
        "\nterrain, 100 million points: build {build}, median {median}, 99th percentile {slow}, peak memory {peak}"
    );
}
