//! What `run` makes of good and bad queries.

use serde_json::json;

use crate::kit::{Desk, assert_near, assert_says, pick};

#[test]
fn a_bad_query_names_its_field_and_cause_and_changes_nothing() {
    let ray = r#""op": "pick", "ray": {"from": [0, 0, 0], "dir": [0, 0, -1]}"#;
    let camera = r#""camera": {"eye": [0, 0, 0], "look_at": [0, 0, -1], "viewport": [0, 0, 80, 60]}"#;
    let bad = [
        ("pick".into(), "a query is not valid JSON"),
        ("[1]".into(), "expected an object"),
        ("{}".into(), "missing field `op`"),
        (r#"{"op": "peek"}"#.into(), r#"`op` must be one of "pick""#),
        (r#"{"op": "pick"}"#.into(), "`ray` is missing; give it or `camera`"),
        (r#"{"op": "pick", "ray": {"from": [0, NaN, 0]}}"#.into(), "`ray.from[1]` must be a finite number, not NaN"),
        (r#"{"op": "set", "id": 1, "at": [0, 0, -Infinity]}"#.into(), "`at[2]` must be a finite number"),
        (r#"{"op": "set", "id": 1, "at": [1e999, 0, 0]}"#.into(), "`at[0]` is not valid JSON: number out of range"),
        (r#"{"op": "set", "id": 1, "at": [0, 0]}"#.into(), "`at`: invalid length 2, expected an array of length 3"),
        (r#"{"op": "set", "id": 1, "at": [0, 0, 0, 0]}"#.into(), "`at` has too many items"),
        (
            r#"{"op": "set", "id": 1, "at": [9, 9, 9], "weight": null}"#.into(),
            "`weight`: invalid type: null, expected a number",
        ),
        (r#"{"op": "set", "id": 1, "at": [9, 9, 9], "weight": 0}"#.into(), "`weight` must be"),
        (
            r#"{"op": "set", "id": 1, "layers": 4294967296}"#.into(),
            "`layers`: invalid value: integer `4294967296`, expected a whole",
        ),
        (r#"{"op": "set", "id": 10, "radius": 1}"#.into(), "unknown field `radius`, expected one of `id`"),
        (r#"{"op": "remove", "id": 1, "force": true}"#.into(), "unknown field `force`"),
        (r#"{"op": "remove", "id": 1, "id": 2}"#.into(), "duplicate field `id`"),
        (r#"{"op": "remove", "id": 1, "occluder": 1}"#.into(), "`id` cannot be given together with `occluder`"),
        (r#"{"op": "remove", "id": 1.5}"#.into(), "`id`: invalid value: floating point"),
        (r#"{"op": "remove", "id": 18446744073709551616}"#.into(), "`id`: invalid value: floating point"),
        (r#"{"op": "reset", "scene": {"targets": [{"id": 1}]}}"#.into(), "`scene.targets[0].at` is missing"),
        (format!(r#"{{{ray}, "count": -1}}"#), "`count`: invalid value: integer `-1`"),
        (format!(r#"{{{ray}, "filter": {{"range": [5, 1]}}}}"#), "`range`"),
        (format!(r#"{{{ray}, "rule": {{"kind": "ray", "max_angle": 1}}}}"#), "`rule`: unknown field `max_angle`"),
        (format!(r#"{{{ray}, "rule": {{"kind": "ray", "inflate": "1"}}}}"#), "`rule`: `inflate` must be a number"),
        (format!(r#"{{{ray}, "rule": {{"kind": "ray", "inflate": -1}}}}"#), "`rule.inflate` must be 0 or more"),
        (format!(r#"{{{ray}, "rule": {{"kind": "angle", "measure": "edge"}}}}"#), r#"one of "centre", "rim""#),
        (format!(r#"{{{ray}, "rule": {{"kind": "cone"}}}}"#), r#"`kind` must be one of "angle", "offset""#),
        (format!(r#"{{{ray}, "filter": [2]}}"#), "`filter`: invalid type: sequence, expected an object"),
        (format!(r#"{{{ray}, "{}\u001b": 1}}"#, "x".repeat(5000)), r"xx\u{1b}`, expected one of `ray`"),
        (r#"{"op": "set", "id": 10, "points": []}"#.into(), "cannot be set"),
        (r#"{"op": "aim", "time": 0, "ray": null, "preset": 5}"#.into(), "`preset` must be a name"),
        (format!(r#"{{{ray}, "rule": {{"kind": "screen"}}}}"#), "camera"),
        (format!(r#"{{"op": "pick", {camera}}}"#), "`pixel` is missing"),
        (format!(r#"{{"op": "select", {camera}, "polygon": {}}}"#, json!(vec![[0, 0]; 10_001])), "`polygon`"),
        (format!(r#"{{"op": "pick", "ray": {}{}}}"#, "[".repeat(64), "]".repeat(64)), "a depth of 64"),
    ];
    let probe = pick([0.0, 0.1, -1.0]).to_string();
    let queries: Vec<&String> = bad.iter().flat_map(|(query, _)| [query, &probe]).collect();
    let answers = Desk::new().ask("scene-v1.json", &queries);
    let untouched = Desk::new().ask("scene-v1.json", &[&probe]).remove(0);
    assert_eq!(untouched["hits"][0]["id"], 1);
    for ((query, message), pair) in bad.iter().zip(answers.chunks(2)) {
        assert_says(pair[0]["error"].as_str().unwrap_or(query), message);
        assert_eq!(pair[1], untouched, "after {query}");
    }
}

#[test]
fn blank_lines_windows_line_ends_and_stray_bytes_upset_nothing() {
    let desk = Desk::new();
    desk.write("queries", b"\xef\xbb\xbf{\"op\": \"remove\", \"id\": 1}\r\n\r\n\xff\n{\"op\": \"remove\", \"id\": 2}");
    let out = desk.run("run scene-v1.json queries").out;
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!((lines[0], lines[2], lines.len()), ("{}", "{}", 3));
    assert_says(lines[1], "UTF-8");
}

#[test]
fn time_adds_nanos_to_every_answer() {
    let desk = Desk::new();
    desk.write("queries", format!("{}\n{}", pick([0.0, 0.1, -1.0]), json!({"op": "remove", "id": 1})));
    let out = desk.text("run scene-v1.json queries --time");
    let timed = |line: &&str| serde_json::from_str::<serde_json::Value>(line).unwrap()["nanos"].is_u64();
    assert_eq!(out.lines().filter(timed).count(), 2);
}

#[test]
fn a_shape_around_the_eye_scores_null_on_screen() {
    let camera = json!({"eye": [0, 0.5, -5], "look_at": [0, 9, -6], "viewport": [0, 0, 80, 60]});
    let query = json!({"op": "pick", "camera": camera, "pixel": [40, 30], "rule": {"kind": "screen"}});
    let hit = &Desk::new().ask("scene-v1.json", &[query])[0]["hits"][0];
    assert_eq!((&hit["id"], hit.get("score")), (&json!(1), Some(&json!(null))));
    assert_near(&hit["touch"], 0.0);
}

#[test]
fn a_count_cuts_a_selection_and_not_its_total() {
    let camera = json!({"eye": [0, 1, 5], "look_at": [0, 1, 0], "viewport": [0, 0, 200, 100]});
    let all = [[0, 0], [200, 0], [200, 100], [0, 100]];
    let filter = json!({"skip": [1, 2, "3"]});
    let select = |count| json!({"op": "select", "camera": camera, "polygon": all, "count": count, "filter": filter});
    let answers = Desk::new().ask("scene-v1.json", &[select(0), select(1)]);
    assert_eq!(answers, [json!({"total": 6, "hits": []}), json!({"total": 6, "hits": [{"id": 10, "index": 0}]})]);
}

#[test]
fn a_camera_with_no_up_takes_the_scenes() {
    // Target 1 is above the line of sight where z is up, and target 2 where y is.
    let targets = json!([{"id": 1, "at": [10, 0, 3]}, {"id": 2, "at": [10, 3, 0]}, {"id": 3, "at": [0, 3, -10]}]);
    let top = |look_at: [i32; 3]| {
        let camera = json!({"eye": [0, 0, 0], "look_at": look_at, "viewport": [0, 0, 200, 200]});
        json!({"op": "select", "camera": camera, "polygon": [[90, 0], [110, 0], [110, 90], [90, 90]]})
    };
    let mut rolled = top([1, 0, 0]);
    rolled["camera"]["up"] = json!([0, 1, 0]);
    let reset = json!({"op": "reset", "scene": {"up": [0, 0, 1], "targets": targets}});
    let answers = Desk::new().ask("scene-v1.json", &[reset, top([1, 0, 0]), rolled, top([0, 0, -1])]);
    assert_eq!([1, 2, 3].map(|n| &answers[n]["hits"]), [1, 2, 3].map(|id| json!([{"id": id}])).each_ref());
}

#[test]
fn center_is_centre_everywhere() {
    let (desk, camera) = (Desk::new(), json!({"eye": [0, 1, 5], "look_at": [0, 1, 0], "viewport": [0, 0, 200, 100]}));
    let ask = |word: &str| {
        let mut aimed = pick([0.0, 0.1, -1.0]);
        aimed["rule"] = json!({"kind": "angle", "measure": word});
        let see =
            json!({"op": "see", "from": [0, 1, 5], "dir": [0, 0, -1], "half_angle": 60, "range": 50, "test": word});
        let settings = json!({"tab": [{"order": word}]});
        let tab = json!({"op": "target", "action": "next", "time": 0, "camera": camera, "player": [0, 0, 0],
            "settings": settings});
        let flags = desk.text(&format!("see scene-v1.json --from 0,1,5 --dir 0,0,-1 --test {word} --json"));
        let flags: serde_json::Value = flags.parse().unwrap();
        let picked = desk.json(&format!("pick scene-v1.json --rule angle:measure={word}"));
        (desk.ask("scene-v1.json", &[aimed, see, tab]), flags["seen"].clone(), picked["hits"].clone())
    };
    let answers = ask("center");
    assert!(answers.0.iter().all(|answer| answer.get("error").is_none()), "{answers:?}");
    assert_eq!(answers, ask("centre"));
}
