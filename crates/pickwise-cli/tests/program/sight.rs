//! The `cast` and `see` queries, and the `see` command.

use serde_json::{Value, json};

use crate::kit::{Desk, assert_near, assert_says, checkout};

/// From the origin along -z: 1 is in the open, 2 behind wall 8, 3 behind the observer and 4 far off.
fn yard() -> Desk {
    let desk = Desk::new();
    let targets = [(1, [-2, 0, -10]), (2, [2, 0, -10]), (3, [0, 0, 5]), (4, [-9, 0, -40])];
    let targets = targets.map(|(id, at)| json!({"id": id, "at": at, "radius": 0.3}));
    let wall = json!({"id": 8, "triangles": [[0, -5, -5, 9, 0, -5, 0, 5, -5]], "layers": 2});
    desk.write("yard.json", json!({"targets": targets, "occluders": [wall]}).to_string());
    desk
}

fn see(more: Value) -> Value {
    let mut query = json!({"op": "see", "from": [0, 0, 0], "dir": [0, 0, -1], "half_angle": 45, "range": 20});
    query.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    query
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

#[test]
fn a_cast_names_the_wall_unless_its_layer_is_left_out() {
    let cast = |blockers| json!({"op": "cast", "from": [1, 0, 0], "to": [1, 0, -9], "blockers": blockers});
    let answers = yard().ask("yard.json", &[cast(2), cast(1)]);
    assert_eq!(column(&json!(answers), "id"), json!([8, null]));
    assert_eq!(column(&json!(answers), "blocked"), json!([true, false]));
    assert_near(&answers[0]["distance"], 5.0);
}

#[test]
fn a_query_says_who_is_seen_why_the_rest_are_not_and_what_to_draw() {
    let wide = json!({"op": "see", "from": [0, 0, 0], "dir": [0, 0, -1], "blockers": 1, "owner": 1,
        "cones": [{"half_angle": 45, "range": null}, {"half_angle": 180, "range": 6, "weight": 0.5}]});
    let answers = yard().ask("yard.json", &[see(json!({"explain": true, "outline": {"drop": 2}})), wide]);
    assert_eq!(column(&answers[0]["seen"], "id"), json!([1]));
    assert_eq!(column(&answers[0]["unseen"], "why"), json!(["hidden", "outside_cone", "out_of_range"]));
    assert_eq!(
        (&answers[0]["unseen"][0]["occluder"], &answers[0]["outline"][0]),
        (&json!(8), &json!([0.0, -2.0, 0.0]))
    );
    assert_eq!(column(&answers[1]["seen"], "cone"), json!([0, 1, 0]));
}

#[test]
fn a_filters_blockers_are_added_to_the_visions_only_where_given() {
    let queries = [json!({}), json!({"layers": 1}), json!({"blockers": 0}), json!({"blockers": u32::MAX})]
        .map(|filter| see(json!({"blockers": 0, "filter": filter})));
    let seen: Vec<_> = yard().ask("yard.json", &queries).iter().map(|answer| column(&answer["seen"], "id")).collect();
    assert_eq!(seen, [json!([1, 2]), json!([1, 2]), json!([1, 2]), json!([1])]);
}

#[test]
fn a_bad_query_names_its_field() {
    let faults =
        [("half_angle", json!(181)), ("range", json!(-1)), ("dir", json!([0, 0, 0])), ("test", json!("middle"))];
    let queries = faults.clone().map(|(field, value)| see(json!({field: value})));
    for (answer, (field, _)) in yard().ask("yard.json", &queries).iter().zip(faults) {
        assert_says(answer["error"].as_str().unwrap(), field);
    }
}

#[test]
fn the_command_lists_every_target_for_each_observer_and_draws_them() {
    let desk = yard();
    let guards = "see yard.json --from 0,0,0 --to 0,0,-1 --from 4,0,-15 --to 2,0,-10 --range 20 --target -1,0,-3";
    let text = desk.text(&format!("{guards} --size 400x300 --picture plan.png"));
    for words in ["A at 0,0,0 sees 2 of 5", "hidden by occluder 8", "outside the cone", "out of range", "B at 4,0,-15"]
    {
        assert_says(&text, words);
    }
    assert!(std::fs::metadata(desk.path("plan.png")).unwrap().len() > 5000);
    assert_eq!(column(&desk.json(guards)["observers"][0]["seen"], "id"), json!([1, 5]));
    assert_eq!(desk.run("see yard.json --from 0,0,0").status, Some(2));
}

#[test]
fn the_queries_in_the_manual_are_answered() {
    let page = std::fs::read_to_string(checkout().join("docs/sight.md")).unwrap();
    let queries: Vec<_> = page.lines().filter(|line| line.starts_with("{\"op\"")).collect();
    let answers = yard().ask("yard.json", &queries);
    assert!(answers.len() >= 2 && answers.iter().all(|answer| answer.get("error").is_none()), "{answers:?}");
}
