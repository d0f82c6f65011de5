//! The `target` op, and targeting settings as saved data.

use pickwise::targeting::{Preset, Settings};
use pickwise_io::Session;
use serde_json::{Value, json};

/// Three in a queue in front of the player.
fn queue() -> Session {
    let mut session = Session::default();
    let targets = [1, 2, 3].map(|id| json!({"id": id, "at": [0, 0, -2 * id], "radius": 0.4}));
    assert_eq!(ask(&mut session, json!({"op": "reset", "scene": {"targets": targets}})), json!({}));
    session
}

fn ask(session: &mut Session, query: Value) -> Value {
    serde_json::from_str(&session.answer(query.to_string().as_bytes())).unwrap()
}

fn act(session: &mut Session, action: &str, time: f64, more: Value) -> Value {
    let camera = json!({"eye": [0, 3, 6], "look_at": [0, 0, -4], "viewport": [0, 0, 1600, 900]});
    let mut query = json!({"op": "target", "action": action, "time": time, "camera": camera, "player": [0, 0, 0]});
    query.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    ask(session, query)
}

#[test]
fn an_answer_tells_the_lock_the_list_and_the_marks() {
    let session = &mut queue();
    let answer = act(session, "next", 0.0, json!({}));
    assert_eq!(answer["events"], json!([{"event": "acquired", "id": 1}]));
    assert_eq!([&answer["on_screen"], &answer["entered"]], [&json!([1, 2, 3]); 2]);
    assert_eq!((&answer["soft_target"], &answer["indicator"]["ring"]), (&json!(2), &json!([0.0, -0.4, -2.0])));
    let answer = act(session, "set", 0.0, json!({"id": 3, "filter": {"range": [0, 5]}}));
    assert_eq!(
        (&answer["events"], &answer["exited"]),
        (&json!([{"event": "changed", "id": 3, "from": 1}]), &json!([3]))
    );
    let answer = act(session, "update", 3.0, json!({"filter": {"range": [0, 5]}}));
    assert_eq!(answer["events"], json!([{"event": "lost", "id": 3, "why": "out_of_range"}]));
}

#[test]
fn presets_settings_tiers_and_priorities_count() {
    for (preset, kept) in [("lock_on", json!(null)), ("mmo", json!(1))] {
        let session = &mut queue();
        act(session, "next", 0.0, json!({"preset": preset}));
        ask(session, json!({"op": "set", "id": 1, "at": [0, 0, 20]}));
        act(session, "update", 1.0, json!({"preset": preset}));
        assert_eq!(act(session, "update", 9.0, json!({"preset": preset}))["target"], kept);
    }
    assert_eq!(act(&mut queue(), "next", 0.0, json!({"tiers": {"3": 1}}))["target"], 3);
    assert_eq!(act(&mut queue(), "next", 0.0, json!({"tiers": {"1": -1}, "settings": null}))["target"], 2);
    let by_priority = json!({"settings": {"tab": [{"order": "priority"}]}, "priorities": {"2": 0.5}});
    assert_eq!(act(&mut queue(), "next", 0.0, by_priority)["target"], 2);
}

#[test]
fn a_bad_query_names_its_field_and_the_lap_goes_on() {
    let session = &mut queue();
    act(session, "next", 5.0, json!({}));
    let line = json!([{"detector": {"kind": "polygon", "corners": [[0, 0], [1, 1]]}}]);
    for (action, time, more, cause) in [
        ("next", 4.0, json!({"settings": {"tab": []}}), "`time` must not run backwards"),
        ("next", 9.0, json!({"settings": {"tab": line}}), "at least 3 corners"),
        ("next", 9.0, json!({"settings": {"grase": 1}}), "`settings`: unknown field `grase`"),
        ("next", 9.0, json!({"preset": "rpg"}), "`preset`"),
        ("next", 9.0, json!({"facing": [0, 0, 0]}), "`facing`"),
        ("next", 9.0, json!({"tiers": {"x": 1}}), "`tiers.x`: invalid value"),
        ("next", 9.0, json!({"tiers": {"3": 0.5}}), "`tiers.3`: invalid value: floating point `0.5`"),
        ("next", 9.0, json!({"priorities": {"3": null}}), "`priorities.3`: invalid type: null"),
        ("next", 9.0, json!({"id": 3}), "`id` is only for the action \"set\""),
        ("next", 9.0, json!({"pixel": [1e300, 0]}), "`pixel` must be"),
        ("flick", 9.0, json!({}), "`stick` is missing"),
        ("click", 9.0, json!({}), "`pixel` is missing"),
        ("jump", 9.0, json!({}), "`action`"),
    ] {
        let answer = act(session, action, time, more);
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert_eq!(act(session, "next", 5.0, json!({}))["target"], 2);
}

#[test]
fn saved_settings_load_again_and_the_op_knows_every_one() {
    let saved: Value = pickwise::json::save(&Preset::Mmo.settings()).unwrap().parse().unwrap();
    assert_eq!(pickwise::json::load::<Settings>(&saved.to_string()).unwrap(), Preset::Mmo.settings());
    assert_eq!(act(&mut queue(), "next", 0.0, json!({"settings": saved}))["target"], 1);
}

#[test]
fn a_saved_grace_without_limit_keeps_a_lost_target_for_good() {
    let saved: Value = pickwise::json::save(&Settings::default().grace(f64::INFINITY)).unwrap().parse().unwrap();
    let (session, settings) = (&mut queue(), json!({"settings": saved}));
    act(session, "next", 0.0, settings.clone());
    ask(session, json!({"op": "set", "id": 1, "at": [0, 0, 20]}));
    act(session, "update", 1.0, settings.clone());
    assert_eq!(act(session, "update", 1e6, settings)["target"], 1);
}

#[test]
fn the_json_of_the_manual_is_accepted() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/targeting.md")).unwrap();
    let blocks = manual.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap());
    let [settings, query] = &blocks.map(|block| block.parse().unwrap()).collect::<Vec<Value>>()[..] else {
        panic!("the manual has settings and a query")
    };
    assert_eq!(act(&mut queue(), "next", 0.0, json!({"settings": settings}))["target"], 1);
    assert_eq!(ask(&mut queue(), query.clone())["target"], 1);
}
