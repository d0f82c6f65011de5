//! Real files from other programs, against what other readers found in them.

use std::io::Write;
use std::path::{Path, PathBuf};

use pickwise_formats::ReadOptions;
use serde_json::Value;

/// A folder of the shared data, which lies beside the repository.
pub fn folder(name: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if !folder.is_dir() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", folder.display());
        // The harness would swallow `eprintln!`.
        std::io::stderr().write_all(format!("skipped: {} is missing\n", folder.display()).as_bytes()).unwrap();
        return None;
    }
    Some(folder)
}

fn differences(path: &Path, expected: &Value) -> Vec<String> {
    let info = match pickwise_formats::info(path, &ReadOptions::default()) {
        Ok(info) => info,
        Err(error) => return vec![error.to_string()],
    };
    let mut found = Vec::new();
    let mut compare = |what: &str, got: Option<f64>, wanted: Option<f64>, tolerance: f64| {
        if !got.zip(wanted).map_or(got == wanted, |(got, wanted)| (got - wanted).abs() <= tolerance) {
            found.push(format!("{}: {what} is {got:?}, not {wanted:?}", path.display()));
        }
    };
    let count = |key: &str| expected[key].as_f64().unwrap_or(0.0);
    let skipped = expected["records"].as_f64().map_or(count("skipped_points"), |records| records - count("points"));
    compare("points", Some(info.points as f64), Some(count("points")), 0.0);
    compare("triangles", Some(info.triangles as f64), Some(count("triangles")), 0.0);
    compare("skipped", Some(info.skipped as f64), Some(skipped), 0.0);
    if let Some(area) = expected.get("area") {
        compare("area", info.area, area.as_f64(), 1e-5 * count("area"));
    }
    let tolerance = expected["bounds_tolerance"].as_f64().unwrap_or(if info.triangles > 0 { 1e-5 } else { 1e-9 });
    for axis in 0..3 {
        compare("min", info.min.map(|min| min[axis]), expected["min"][axis].as_f64(), tolerance);
        compare("max", info.max.map(|max| max[axis]), expected["max"][axis].as_f64(), tolerance);
    }
    found
}

fn agrees_with_expected(name: &str) {
    let Some(folder) = folder(name) else { return };
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let files = expected.as_object().unwrap();
    assert!(!files.is_empty());
    let found: Vec<String> =
        files.iter().flat_map(|(file, expected)| differences(&folder.join(file), expected)).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn samples_of_every_format_agree_with_other_readers() {
    agrees_with_expected("formats");
}

#[test]
fn real_clouds_agree_with_other_readers() {
    agrees_with_expected("clouds");
}

#[test]
fn real_levels_agree_with_other_readers() {
    agrees_with_expected("levels");
}

#[test]
fn files_that_are_easy_to_misread() {
    let Some(folder) = folder("awkward") else { return };
    let info = |name: &str| pickwise_formats::info(&folder.join(name), &ReadOptions::default());
    for (name, cause) in [
        ("numbers_restart.csv", "point number"),
        ("hash_ids.csv", "comment mark (#"),
        ("header_in_a_comment.txt", "--columns"),
    ] {
        assert!(info(name).unwrap_err().cause().contains(cause), "{name}");
    }
    assert!(crate::common::warnings(&info("marked_names.csv").unwrap()).contains("line 3"));
    for (name, points, lowest) in [("no_data.xyz", 2, 5.5), ("withheld.las", 2, 0.0), ("clear_splat.ply", 1, -10.0)] {
        let info = info(name).unwrap();
        assert_eq!((info.points, info.skipped, info.min.unwrap()[2]), (points, 1, lowest), "{name}");
    }
    let morphed = info("morphed.gltf").unwrap();
    assert_eq!((morphed.min.unwrap()[0], morphed.max.unwrap()[0]), (4.0, 6.0));
    let tiles = folder.join("tiles");
    assert_eq!(pickwise_formats::tiles(&tiles).unwrap(), [tiles.join("a.xyz"), tiles.join("north/b.xyz")]);
}
