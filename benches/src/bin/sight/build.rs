//! Indexing five million triangles of hills, beside Embree at medium quality. Both use all cores.

use std::fs;

use pickwise::sight::Occluder;
use pickwise::{Mesh, Scene};
use pickwise_benches::embree::{Embree, Quality};
use pickwise_benches::{Level, duration, signed, timed};

const SIDE: u32 = 1582;

fn hills() -> Level {
    let vertex = |at: u32| {
        let (x, z) = ((at % SIDE) as f32, (at / SIDE) as f32);
        [x, 20.0 * (x / 50.0).sin() * (z / 70.0).cos() + (x * 0.9).sin() * (z * 0.7).sin(), z]
    };
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1);
    let triangles = cells.flat_map(|at| [[at, at + 1, at + SIDE], [at + 1, at + SIDE + 1, at + SIDE]]).collect();
    Level { vertices: (0..SIDE * SIDE).map(vertex).collect(), triangles, scene: Scene::new(), metre: 1.0 }
}

/// From Linux.
fn megabytes(field: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1000.0
}

fn row<T>(name: &str, build: impl FnOnce() -> T) -> T {
    // This resets the peak.
    fs::write("/proc/self/clear_refs", "5").ok();
    let (before, (built, time)) = (megabytes("VmRSS:"), timed(build));
    let [kept, peak] = ["VmRSS:", "VmHWM:"].map(|field| megabytes(field) - before);
    println!("| {name} | {} | {kept:.0} MB | {peak:.0} MB |", duration(time));
    built
}

pub fn compare() {
    let (mut level, mut random) = (hills(), fastrand::Rng::with_seed(1));
    println!("\n| {} triangles | build | kept | peak |\n|---|---|---|---|", level.triangles.len());
    let embree = row("Embree", || Embree::new(&level, Quality::Medium, true));
    let mesh = row("pickwise", || Mesh::new(&level.vertices, &level.triangles).unwrap());
    level.scene.insert_occluder(0, Occluder::new(mesh)).unwrap();
    for _ in 0..10_000 {
        let [from, to] = [(); 2].map(|()| [790.0, 0.0, 790.0].map(|middle| middle + 30.0 * signed(&mut random) as f32));
        let is_blocked = level.scene.blocked(from.map(f64::from), to.map(f64::from), u32::MAX).unwrap();
        assert!(is_blocked == embree.blocked(from, to) || is_blocked == level.referee(from, to));
    }
}
