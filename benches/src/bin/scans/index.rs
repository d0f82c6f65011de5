//! Picks from a saved index, beside those from the file that it was made of.

use std::path::{Path, PathBuf};

use pickwise::{Angle, Rule, Visible};
use pickwise_benches::{Times, duration, read_points, timed};
use pickwise_io::{INDEX_MEMORY, ReadOptions, load_scene, save_index};

use crate::{click, views};

/// A folder for made files, which is emptied first.
pub fn scratch() -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/made-scans");
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn compare(source: &Path) {
    let (index, options, points) = (scratch().join("autzen.pwi"), ReadOptions::default(), read_points(source));
    let (_, saving) = timed(|| save_index(&[source], &index, INDEX_MEMORY, &options).unwrap());
    let size = index.metadata().unwrap().len() as f64 / points.len() as f64;
    println!("\nindexing `autzen_stadium.laz` takes {} and {size:.1} bytes a point\n", duration(saving));
    println!("| | from the index | from the LAZ | ratio |\n|---|---|---|---|");
    let (views, files) = (views(&points, 3), [&index, source]);
    let first = |file: &Path| {
        Times::of(&views[..3], |view| click(&load_scene(file, &options).unwrap().scene, view, Visible::default()))
    };
    let [saved, built] = files.map(first);
    assert!(saved.answers == built.answers, "the index gives other answers");
    let [saved, built] = [saved.median(), built.median()];
    println!(
        "| opening, and the first pick | {} | {} | {:.0}× sooner |",
        duration(saved),
        duration(built),
        built / saved
    );

    let scenes = files.map(|file| load_scene(file, &options).unwrap().scene);
    for (name, rule) in [("visible", Rule::from(Visible::default())), ("angle", Angle::default().into())] {
        // The first round maps the pages, and the second counts.
        let round = |_| scenes.each_ref().map(|scene| Times::of(&views, |view| click(scene, view, rule)));
        let [_, [saved, built]] = [0, 1].map(round);
        assert!(saved.answers == built.answers, "the index gives other answers");
        let [saved, built] = [saved.median(), built.median()];
        println!("| a warm `{name}` pick | {} | {} | {:.2}× |", duration(saved), duration(built), saved / built);
    }
}
