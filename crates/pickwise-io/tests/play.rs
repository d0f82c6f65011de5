//! The ops `assist`, `lead`, `watch` and `alert`.

use pickwise_io::Session;
use serde_json::{Value, json};

/// Someone 12 ahead of the origin, and someone 25 ahead and to the left.
fn session() -> Session {
    let mut session = Session::default();
    let targets = json!([{"id": 1, "at": [0, 0, -12], "radius": 0.4}, {"id": 2, "at": [-9, 0, -25], "radius": 0.4}]);
    assert_eq!(ask(&mut session, json!({"op": "reset", "scene": {"targets": targets}}), json!({})), json!({}));
    session
}

fn ask(session: &mut Session, mut query: Value, more: Value) -> Value {
    query.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    serde_json::from_str(&session.answer(query.to_string().as_bytes())).unwrap()
}

fn assist(time: f64) -> Value {
    json!({"op": "assist", "time": time, "ray": {"from": [0, 0, 0], "dir": [0, 0, -1]}, "turn": [40, 0]})
}

fn watch(time: f64) -> Value {
    json!({"op": "watch", "time": time, "observers": [{"id": 9, "from": [0, 0, 0], "dir": [0, 0, -1], "half_angle": 45}]})
}

#[test]
fn assist_slows_the_turn_learns_the_motion_and_takes_settings_with_each_query() {
    let session = &mut session();
    let answer = ask(session, assist(0.0), json!({}));
    assert_eq!(
        [&answer["turn"], &answer["target"], &answer["shot"]],
        [&json!([22.0, 0.0]), &json!(1), &json!([0.0, 0.0, -1.0])]
    );
    ask(session, json!({"op": "set", "id": 1, "at": [0.25, 0, -12]}), json!({}));
    let answer = ask(session, assist(0.125), json!({"settings": {"strength": 0}}));
    assert_eq!([&answer["turn"], &answer["velocity"]], [&json!([40.0, 0.0]), &json!([2.0, 0.0, 0.0])]);
    let answer = ask(session, assist(0.125), json!({"player": [0, 0, 50], "filter": {"range": [0, 20]}}));
    assert_eq!(answer["target"], Value::Null);
}

#[test]
fn a_cone_reaches_20_unless_it_is_told_otherwise() {
    let session = &mut session();
    let see = json!({"op": "see", "from": [0, 0, 0], "dir": [0, 0, -1], "half_angle": 45});
    let counts = [json!({}), json!({"range": null})]
        .map(|more| ask(session, see.clone(), more)["seen"].as_array().unwrap().len());
    assert_eq!(counts, [1, 2]);
    assert_eq!(ask(session, watch(0.0), json!({}))["meters"].as_array().unwrap().len(), 1);
}

#[test]
fn an_alert_leaves_a_last_known_position_until_a_reset() {
    let session = &mut session();
    ask(session, json!({"op": "alert", "observer": 9, "id": 2, "at": [1, 2, 3], "level": 0.5}), json!({}));
    let answer = ask(session, watch(4.0), json!({"factors": {"1": 0}}));
    let event = json!({"event": "noticed", "observer": 9, "id": 2, "time": 4.0, "last_position": [1.0, 2.0, 3.0]});
    assert_eq!((&answer["events"], &answer["meters"][0]["level"]), (&json!([event]), &json!(0.5)));
    ask(session, json!({"op": "reset", "scene": {}}), json!({}));
    assert_eq!(ask(session, watch(0.0), json!({})), json!({"events": [], "meters": []}));
}

#[test]
fn bad_values_are_refused_by_name_and_change_nothing() {
    let lead = json!({"op": "lead", "from": [0, 0, 0], "speed": 1, "at": [1, 0, 0]});
    let alert = json!({"op": "alert", "observer": 9, "id": 1, "at": [0, 0, 0], "level": 1});
    let observer = |name: &str, value: Value| {
        let mut observers = watch(0.0)["observers"].clone();
        observers[0][name] = value;
        json!({"observers": observers})
    };
    let [mut clean, mut blundering] = [session(), session()];
    for session in [&mut clean, &mut blundering] {
        ask(session, assist(1.0), json!({}));
        ask(session, watch(1.0), json!({}));
    }
    for (name, query, more) in [
        ("strength", assist(9.0), json!({"settings": {"strength": 2}})),
        ("stickiness", assist(9.0), json!({"settings": {"stickiness": 2}})),
        ("turn", assist(9.0), json!({"turn": [1]})),
        ("time", assist(0.0), json!({})),
        ("speed", lead.clone(), json!({"speed": 0})),
        ("wind", lead, json!({"wind": [0, 0, 0]})),
        ("level", alert, json!({"level": 2})),
        ("factors", watch(9.0), json!({"factors": {"1": -1}})),
        ("fill_time", watch(9.0), json!({"settings": {"fill_time": 0}})),
        ("half_angle", watch(9.0), observer("half_angle", json!(200))),
        ("fov", watch(9.0), observer("fov", json!(20))),
        ("time", watch(0.0), json!({})),
    ] {
        let answer = ask(&mut blundering, query, more);
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(name)), "{name}: {answer}");
    }
    for query in [assist(1.25), watch(1.25)] {
        assert_eq!(ask(&mut blundering, query.clone(), json!({})), ask(&mut clean, query, json!({})));
    }
}
