//! Real and damaged files, as the program reports them.

use serde_json::Value;

use crate::kit::{Desk, assert_says, shared};

#[test]
fn info_agrees_with_what_other_readers_found_in_real_files() {
    let (Some(shared), desk) = (shared(), Desk::new()) else { return };
    for folder in ["formats", "clouds", "levels"].map(|name| shared.join("data").join(name)) {
        let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
        for (file, expected) in expected.as_object().unwrap() {
            let output = desk.command("info --json").arg(folder.join(file)).output().unwrap();
            let errors = String::from_utf8_lossy(&output.stderr);
            let found: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{errors}"));
            let number = |key: &str| expected[key].as_f64().unwrap_or(0.0);
            let agree = |found: &Value, wanted: Option<f64>, tolerance: f64| {
                let near = found.as_f64().zip(wanted).map(|(found, wanted)| (found - wanted).abs() <= tolerance);
                assert!(near.unwrap_or(found.is_null() && wanted.is_none()), "{file}: {found} is not {wanted:?}");
            };
            let skipped = expected["records"].as_f64().map_or(number("skipped_points"), |all| all - number("points"));
            agree(&found["points"], Some(number("points")), 0.0);
            agree(&found["triangles"], Some(number("triangles")), 0.0);
            agree(&found["skipped"], Some(skipped), 0.0);
            expected.get("area").inspect(|area| agree(&found["area"], area.as_f64(), 1e-5 * number("area")));
            let usual = if number("triangles") > 0.0 { 1e-5 } else { 1e-9 };
            let tolerance = expected["bounds_tolerance"].as_f64().unwrap_or(usual);
            for corner in ["min", "max"] {
                (0..3).for_each(|axis| agree(&found[corner][axis], expected[corner][axis].as_f64(), tolerance));
            }
        }
    }
}

#[test]
fn a_file_that_lies_is_named_with_status_1_alone_or_as_a_tile() {
    let desk = Desk::new();
    desk.write("tiles/a.xyz", "1 2 3\n");
    desk.write("tiles/скан.PCD", "FIELDS x y z\nPOINTS 2000000000\nDATA binary\n123456789012");
    for words in ["info tiles/скан.PCD --json", "info tiles", "run tiles/скан.PCD", "run tiles"] {
        let outcome = desk.run(words);
        assert_eq!((outcome.status, &*outcome.out), (Some(1), ""), "{words}");
        assert_says(&outcome.errors, "скан.PCD: the header claims 2000000000 points");
    }
}
