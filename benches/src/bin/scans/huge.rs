//! Made tiles, indexed under a cap on memory and picked from a cold disk. It needs Linux, and 28 bytes a point of disk.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use pickwise::Visible;
use pickwise_benches::{Terrain, Times, duration, timed};
use pickwise_io::{INDEX_MEMORY, ReadOptions, load_scene, save_index};

use crate::index::scratch;
use crate::{click, views};

const TILE: usize = 8_000_000;
const TILES_A_ROW: usize = 12;

fn tile(number: usize) -> impl Iterator<Item = [f64; 3]> {
    let [east, north] = [number % TILES_A_ROW, number / TILES_A_ROW].map(|steps| steps as f64 * 2000.0);
    Terrain::new(number as u64).map(move |[x, y, z]| [x + east, y + north, z])
}

fn write_tile(number: usize, path: &Path) -> std::io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 20, File::create(path)?);
    let properties = "property float x\nproperty float y\nproperty float z";
    write!(out, "ply\nformat binary_little_endian 1.0\nelement vertex {TILE}\n{properties}\nend_header\n")?;
    tile(number)
        .take(TILE)
        .try_for_each(|at| out.write_all(at.map(|value| (value as f32).to_le_bytes()).as_flattened()))?;
    out.flush()
}

pub fn run(millions: usize) {
    let (folder, count) = (scratch(), (millions * 1_000_000).div_ceil(TILE));
    let (tiles, index) = (folder.join("tiles"), folder.join("huge.pwi"));
    std::fs::create_dir(&tiles).unwrap();
    (0..count).for_each(|number| write_tile(number, &tiles.join(format!("{number:04}.ply"))).unwrap());
    let mut capped = Command::new("sh");
    capped.args(["-c", r#"ulimit -v 3906250 && exec "$0" save "$@""#]).args([
        &std::env::current_exe().unwrap(),
        &tiles,
        &index,
    ]);
    let (status, time) = timed(|| capped.status().unwrap());
    assert!(status.success(), "indexing failed under the cap");
    std::fs::remove_dir_all(&tiles).unwrap();
    let size = index.metadata().unwrap().len() as f64 / 1e9;
    println!("{} points in {count} tiles, under a cap of 4 GB: {}, {size:.1} GB", count * TILE, duration(time));

    // With these flags, GNU dd only drops the file from the page cache.
    let input = format!("if={}", index.display());
    assert!(Command::new("dd").args([&input, "iflag=nocache", "count=0", "status=none"]).status().unwrap().success());
    let views = &views(&Vec::from_iter((0..count).flat_map(|number| tile(number).take(100))), 4)[..500];
    let ((scene, hit), first) = timed(|| {
        let scene = load_scene(&index, &ReadOptions::default()).unwrap().scene;
        let hit = click(&scene, &views[0], Visible::default());
        (scene, hit)
    });
    assert!(hit.is_some(), "the first pick missed");
    let [cold, warm] = [0, 1].map(|_| Times::of(views, |view| click(&scene, view, Visible::default())));
    let [first, cold, warm] = [first, cold.median(), warm.median()].map(duration);
    println!("opening and the first pick {first}; the median pick at new places {cold}, and at the same again {warm}");
    std::fs::remove_dir_all(&folder).unwrap();
}

/// The part that runs under the cap.
pub fn save(tiles: &str, output: &str) {
    save_index(&[tiles], output, INDEX_MEMORY, &ReadOptions::default()).unwrap();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    println!(
        "peak memory: {}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim()
    );
}
