//! `pick` and `demo`.

use serde_json::json;

use crate::kit::{Desk, assert_near, assert_says};

#[test]
fn a_pick_shows_the_record_its_other_fields_and_the_times() {
    let text = Desk::new().text("pick posts.csv --from -3,1,4 --to 2,1.1,4");
    let words: Vec<Vec<&str>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(words[1][..4], ["0", "2", "2,1,4", "5"]);
    assert!(words.contains(&vec!["name", "well"]), "{text}");
    assert_says(&text, "3 points: read ");
}

#[test]
fn columns_choose_the_coordinates() {
    let answer = Desk::new().json("pick posts.csv --columns x,z,height --from 2,4,9 --dir 0,0,-1");
    assert_eq!(answer["hits"][0]["fields"]["name"], "well");
    assert_near(&answer["hits"][0]["distance"], 8.6);
}

#[test]
fn files_and_folders_are_tiles_of_one_scene() {
    let desk = Desk::new();
    desk.write("tiles/a.xyz", "0 0 0\n1 0 0\n");
    desk.write("tiles/b.xyz", "10 0 0\n11 0 0\n");
    for (files, id) in [("tiles", 1), ("tiles/b.xyz tiles/a.xyz", 0)] {
        let hit = &desk.json(&format!("pick {files} --from 11,0,5 --to 11,0,0"))["hits"][0];
        assert_eq!((&hit["id"], &hit["index"]), (&json!(id), &json!(1)));
        assert_says(hit["file"].as_str().unwrap(), "b.xyz");
        assert_eq!(desk.json(&format!("info {files}"))["points"], 4);
    }
}

#[test]
fn a_mesh_or_an_occluder_is_clicked_on_its_surface_even_past_the_point_aimed_at() {
    let desk = Desk::new();
    desk.write("level.json", r#"{"occluders": [{"id": 1, "file": "panel.obj"}]}"#);
    for (file, hit) in [("panel.obj", "/hits/0"), ("level.json", "/occluder")] {
        let answer = desk.json(&format!("pick {file} --from 0.25,0.5,30 --to 0.25,0.5,29"));
        let at = &answer.pointer(hit).unwrap()["at"];
        [0.25, 0.5, 0.0].into_iter().enumerate().for_each(|(axis, value)| assert_near(&at[axis], value));
        assert_eq!(desk.json(&format!("pick {file} --from 2,2,3 --to 2,2,0")).pointer(hit), None);
    }
}

#[test]
fn explain_says_why_a_target_was_left_out() {
    let (desk, pick) = (Desk::new(), "pick scene-v1.json --from 0,3,0 --to 0,3,-5 --rule angle --explain");
    let answer = desk.json(pick);
    assert_eq!((&answer["hits"], &answer["candidates"][0]["id"]), (&json!([]), &json!(5)));
    assert_eq!(answer["candidates"][0]["outcome"], "disabled");
    assert_says(&desk.text(pick), "outside max_angle");
}

#[test]
fn a_pixel_a_rule_and_a_filter_are_all_heeded() {
    let (desk, pick) = (Desk::new(), "pick scene-v1.json --from 0,0.5,0 --to 0,0.5,-5 --pixel 640,260");
    assert_eq!(desk.json(&format!("{pick} --rule screen"))["hits"], json!([]));
    assert_near(&desk.json(&format!("{pick} --rule screen:margin=45"))["hits"][0]["score"], 50.0);
    assert_eq!(desk.json(&format!("{pick} --rule screen:margin=45 --skip 1"))["hits"], json!([]));
}

#[test]
fn the_demo_agrees_with_its_plain_scan() {
    let text = Desk::new().text("demo --points 50000");
    assert_says(&text, "50,000 points");
    assert_says(&text, "the same 12 answers");
}

#[test]
fn a_wall_hides_a_target_unless_blockers_is_0() {
    let (desk, wall) = (Desk::new(), [-9, -9, -5, 9, -9, -5, 0, 9, -5]);
    let scene = json!({"targets": [{"id": 1, "at": [0, 0, -10]}], "occluders": [{"id": 1, "triangles": [wall]}]});
    desk.write("walled.json", scene.to_string());
    let hits = |flags| desk.json(&format!("pick walled.json --from 0,0,0 --dir 0,0,-1 {flags}"))["hits"].clone();
    assert_eq!((hits(""), &hits("--blockers 0")[0]["id"]), (json!([]), &json!(1)));
}
