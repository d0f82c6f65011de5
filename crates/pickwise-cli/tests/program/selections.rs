//! `pickwise select`.

use std::fs;

use pickwise_io::{ReadOptions, record};
use serde_json::json;

use crate::kit::{Desk, assert_says, shared};

/// A wall of 21 by 21 points at z = 0, and another at z = -5.
fn walls() -> Desk {
    let (desk, row) =
        (Desk::new(), |at: i32| format!("{},{},{},{at}\n", at % 21 - 10, at / 21 % 21 - 10, at / 441 * -5));
    desk.write("walls.csv", format!("x,y,z,number\n{}", String::from_iter((0..882).map(row))));
    desk
}

#[test]
fn a_lasso_a_box_and_an_outline_each_choose_their_points() {
    let (desk, view) = (walls(), "--from 0,0,50 --to 0,0,0 --up 0,1,0 --height 72");
    for (flags, total) in [
        (String::new(), 882),
        ("--within -1.5,-1.5,-1,1.5,1.5,1".into(), 9),
        ("--inside -0.5,-0.5;2.5,-0.5;2.5,0.5;0.5,0.5;0.5,2.5;-0.5,2.5".into(), 10),
        ("--outside -0.5,-0.5,7;2.5,-0.5,7;2.5,0.5,7;-0.5,0.5,7".into(), 876),
        (format!("{view} --lasso 625,345;655,375"), 18),
        (format!("{view} --lasso 625,345;655,345;655,375;625,375 --front"), 9),
    ] {
        assert_eq!(desk.json(&format!("select walls.csv {flags}"))["total"], total, "{flags}");
    }
    assert_says(
        &desk.text("select walls.csv --within 0,0,0,1,0,0 --output two.csv"),
        "2 of 882 points, written to two.csv",
    );
    assert_eq!(fs::read_to_string(desk.path("two.csv")).unwrap(), "x,y,z,number\n0,0,0,220\n1,0,0,221\n");
    for (flags, cause) in
        [("--from 0,0,9", "--lasso"), ("--output a.txt", ".las, .laz"), ("--inside 0,0;1,1", "at least 3")]
    {
        let outcome = desk.run(&format!("select walls.csv {flags}"));
        assert_says(&outcome.errors, cause);
        assert_eq!(outcome.status, Some(2));
    }
}

#[test]
fn points_that_a_scene_file_lists_are_written_too_and_other_things_are_named() {
    let (desk, triangle) = (Desk::new(), [0, 0, 0, 1, 0, 0, 0, 1, 0]);
    let scene = json!({"clouds": [{"id": 1, "points": [[9, 9, 9], null, [1, 0.5, 0]]}],
        "targets": [{"id": 2, "at": [0, 0, 1]}, {"id": 3, "at": [0, 0, 5]}], "meshes": [{"id": 4, "triangles": [triangle]}]});
    desk.write("scene.json", scene.to_string());
    let answer = desk.json("select scene.json --within -2,-2,-2,2,2,2 --output one.csv");
    assert_eq!(answer, json!({"total": 3, "points": 1, "ids": [2, 4]}));
    assert_eq!(fs::read_to_string(desk.path("one.csv")).unwrap(), "x,y,z\n1,0.5,0\n");
}

#[test]
fn records_of_real_files_keep_their_positions_and_fields() {
    let Some(shared) = shared() else { return };
    let (desk, options) = (Desk::new(), ReadOptions::default());
    let read = |name: &str| {
        let mut points: Vec<[f64; 3]> = Vec::new();
        pickwise_io::read(&desk.path(name), &options, &mut points).unwrap();
        points
    };
    let las = ["1.0_0.las", "1_4_w_evlr.laz", "extrabytes.las", "fullwave.laz", "simple.copc.laz", "simple1_3.las"];
    let others = [("pcd", "pcl_logo.pcd"), ("ply", "simple_binary.ply"), ("e57", "A_B.e57"), ("text", "site_56_8.pts")];
    for (folder, name) in las.map(|name| ("las", name)).into_iter().chain(others) {
        desk.write(name, fs::read(shared.join("data/formats").join(folder).join(name)).unwrap());
        let points = read(name);
        // Between two of the x values, so that rounding decides nothing.
        let least = points[points.len() / 2][0] - 1e-5 * (points[0][0] - points[points.len() - 1][0]).abs().max(1.0);
        let kept = Vec::from_iter((0..).zip(&points).filter(|(_, at)| at[0] >= least));
        for output in ["out.csv", "out.ply", "out.las", "out.laz"].into_iter().take(if folder == "las" { 4 } else { 2 })
        {
            desk.text(&format!("select {name} --plane 1,0,0,{} --output {output}", -least));
            assert!(read(output).iter().eq(kept.iter().map(|kept| kept.1)), "{name} as {output}");
            let last = kept.len() - 1;
            let [given, written] = [(name, kept[last].0), (output, last as u32)].map(|(name, index)| {
                let fields = record(&desk.path(name), index, &options).unwrap();
                Vec::from_iter(fields.iter().map(|field| field.value.to_string())).join(" ")
            });
            // PLY has no text, so the name of an E57 scan becomes its bytes.
            assert!(
                written == given || (folder, output) == ("e57", "out.ply"),
                "{name} as {output}: {written}, not {given}"
            );
        }
    }
}
