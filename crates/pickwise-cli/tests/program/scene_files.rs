//! Scene files. `samples/scene-v1.json` is kept as it is, so that every later release is known to read version 1.

use serde_json::json;

use crate::kit::{Desk, assert_near, assert_says, pick};

#[test]
fn the_sample_of_version_1_holds_what_it_says() {
    let aims = [[-2.0, 2.4, -4.0], [3.0, 0.5, -6.0], [-4.0, 1.0, -6.0], [0.0, 3.0, -5.0]];
    let exact = |dir| {
        let mut query = pick(dir);
        query["rule"] = json!({"kind": "angle", "max_angle": 0.1, "direct_hit": false});
        query
    };
    let answers = Desk::new().ask("scene-v1.json", &aims.map(exact));
    let [label, post, inline, disabled] = [0, 1, 2, 3].map(|n| &answers[n]["hits"][0]);
    assert_eq!((&label["id"], &label["owner"], label.get("index")), (&json!(u64::MAX), &json!(3), None));
    assert_eq!((&post["id"], &post["index"]), (&json!(10), &json!(2)));
    assert_eq!((&inline["id"], &inline["index"]), (&json!(11), &json!(2)));
    assert!(disabled.is_null());
}

#[test]
fn info_measures_a_scene_as_it_is_placed() {
    let info = Desk::new().json("info scene-v1.json");
    assert_eq!(["points", "triangles", "skipped", "targets"].map(|name| info[name].as_u64().unwrap()), [5, 6, 1, 5]);
    assert_eq!((&info["min"], &info["max"]), (&json!([-6.0, 0.0, -11.0]), &json!([6.0, 3.0, -2.0])));
    assert_near(&info["area"], 6.0 + 108.0 + 1.0);
}

#[test]
fn paths_are_relative_to_the_scene_file_in_any_encoding() {
    let (desk, scene) = (Desk::new(), "\u{feff}{\"clouds\": [{\"id\": 1, \"file\": \"../posts.csv\"}]}");
    desk.write("levels/utf8.scene", scene);
    desk.write("levels/utf16.json", scene.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.json("info levels/utf8.scene")["points"], 3);
    assert_eq!(desk.json("info levels/utf16.json")["points"], 3);
}

#[test]
fn queries_may_be_utf_16_and_without_its_mark_the_cause_is_named() {
    let desk = Desk::new();
    let save = |name, text: &str| desk.write(name, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    save("marked.jsonl", "\u{feff}{\"op\": \"remove\", \"id\": 0}\r\n");
    assert_eq!(desk.text("run posts.csv marked.jsonl"), "{}\n");
    save("bare.json", "{}\r\n");
    for words in ["run posts.csv bare.json", "info bare.json", "score bare.json"] {
        let errors = desk.run(words).errors;
        assert!(errors.contains("bare.json: ") && errors.contains("UTF-16 without a byte-order mark"), "{errors}");
    }
}

#[test]
fn a_bad_scene_is_refused_with_its_name_and_the_place() {
    let deep = "[".repeat(100_000);
    let bad = [
        (r#"{"lights": [], "version": 2}"#, "`version` is 2, and this pickwise reads up to version 1"),
        (r#"{"target": []}"#, "unknown field `target`"),
        (r#"{"targets": [{"id": 1, "at": [0, 0, 0], "radius": -1}]}"#, "`targets[0].radius` must be"),
        (r#"{"targets": [{"id": 4, "at": [0, 0, 0]}], "clouds": [{"id": 4, "points": []}]}"#, "id 4 is already taken"),
        (r#"{"clouds": [{"id": 1, "file": "gone.laz"}]}"#, "gone.laz: there is no such file"),
        (r#"{"clouds": [{"id": 1, "file": "panel.obj"}]}"#, "list it under `meshes` or `occluders`"),
        (r#"{"occluders": [{"id": 1, "triangles": [[0, 0, 0]]}]}"#, "`occluders[0].triangles[0]`: invalid length 3"),
        (
            r#"{"occluders": [{"id": 1, "triangles": [[1e99, 0, 0, 0, 0, 0, 0, 0, 0]]}]}"#,
            "`occluders[0].triangles` must",
        ),
        ("{\"targets\": [\n{\"id\": 1,}]}", "line 2"),
        ("", "not valid JSON"),
        (&deep, "a depth of 64"),
    ];
    let desk = Desk::new();
    for (scene, message) in bad {
        desk.write("bad.json", scene);
        let outcome = desk.run("info bad.json");
        assert_eq!((outcome.status, outcome.out.as_str()), (Some(1), ""));
        assert_says(&outcome.errors, "bad.json: ");
        assert_says(&outcome.errors, message);
    }
}
