//! The pointer through the query protocol.

use pickwise::pointer::Preset;
use pickwise_io::Session;
use pickwise_io::trials::{Habit, Layout, Method, Simulation, Trial};
use serde_json::{Value, json};

use crate::people::recording;
use crate::score;

fn ask(session: &mut Session, query: Value) -> Value {
    serde_json::from_str(&session.answer(query.to_string().as_bytes())).unwrap()
}

/// Target 1 to the left, and target 2, of owner 9, to the right.
fn pair() -> Session {
    let targets = json!([{"id": 1, "at": [-0.2, 0, -5]}, {"id": 2, "at": [0.2, 0, -5], "owner": 9}]);
    let mut session = Session::default();
    assert_eq!(ask(&mut session, json!({"op": "reset", "scene": {"targets": targets}})), json!({}));
    session
}

fn aim(time: f64, x: f64) -> Value {
    json!({"op": "aim", "time": time, "ray": {"from": [0, 0, 0], "dir": [x, 0, -5]}})
}

fn with(mut query: Value, field: &str, value: Value) -> Value {
    query[field] = value;
    query
}

/// Plays trials of still targets, all of one count, ten seconds apart, and counts the wrong picks.
fn wrong_picks(trials: &[Trial], preset: Preset) -> usize {
    let (mut session, mut wrong) = (Session::default(), 0);
    for (place, trial) in trials.iter().enumerate() {
        let start = 10.0 * place as f64 - trial.samples[0][0];
        if place == 0 || trials[place - 1].person != trial.person {
            let targets: Value = (0..trial.targets.len()).map(|id| json!({"id": id, "at": [0, 0, 0]})).collect();
            ask(&mut session, json!({"op": "reset", "scene": {"targets": targets}}));
        }
        for (id, target) in trial.targets.iter().enumerate() {
            ask(&mut session, json!({"op": "set", "id": id, "at": target[..3], "radius": target[3]}));
        }
        for sample in &trial.samples {
            let ray = json!({"from": sample[1..4], "dir": sample[4..]});
            ask(&mut session, json!({"op": "aim", "time": start + sample[0], "ray": ray, "preset": preset.name()}));
        }
        let time = start + trial.click;
        wrong += usize::from(ask(&mut session, json!({"op": "press", "time": time}))["picked"] != trial.meant);
        ask(&mut session, json!({"op": "release", "time": time}));
        ask(&mut session, json!({"op": "confirm", "id": trial.meant}));
    }
    assert_eq!(session.refused(), 0);
    wrong
}

#[test]
fn the_ops_pick_as_a_score_does() {
    let simulated = Simulation::new(Layout::Dense, Habit::Jerk, 3).take(100).collect();
    for (trials, preset) in [
        (Some(simulated), Preset::Laser),
        (recording("dalsgaard2021.jsonl.gz"), Preset::Hand),
        (recording("schuetz2024_gaze.jsonl.gz"), Preset::Gaze),
    ] {
        let Some(trials) = trials else { continue };
        assert_eq!(wrong_picks(&trials, preset), score(&trials, Method::pointer(preset)).wrong, "{preset}");
    }
}

#[test]
fn a_click_names_the_owner_and_its_hit_names_the_part() {
    let session = &mut pair();
    let hover = ask(session, aim(0.0, 0.1));
    assert_eq!([&hover["hover"], &hover["hit"]["id"], &hover["runner_up"]], [9, 2, 1]);
    assert_eq!(hover["events"], json!([{"event": "enter", "id": 9}]));
    assert_eq!(ask(session, json!({"op": "press", "time": 0}))["picked"], 9);
    let release = ask(session, json!({"op": "release", "time": 0.1}));
    assert_eq!(release["events"], json!([{"event": "release", "id": 9}, {"event": "click", "id": 9}]));
    assert_eq!(ask(session, json!({"op": "step"}))["hover"], 1);
}

#[test]
fn a_pixel_is_a_mouse_until_it_is_lost() {
    let session = &mut pair();
    let camera = json!({"eye": [0, 0, 0], "look_at": [0, 0, -1], "viewport": [0, 0, 800, 600]});
    let mut at =
        |pixel| ask(session, json!({"op": "aim", "time": 0, "camera": camera, "pixel": pixel}))["hover"].take();
    assert_eq!([at(json!([380, 300])), at(json!([420, 300])), at(Value::Null)], [1, 9, 9]);
    let lost = ask(session, json!({"op": "aim", "time": 1, "ray": null}));
    assert_eq!((&lost["hover"], &lost["events"]), (&Value::Null, &json!([{"event": "leave", "id": 9}])));
}

#[test]
fn a_cancel_ends_the_press_and_the_hover_with_no_click() {
    let session = &mut pair();
    ask(session, aim(5.0, 0.2));
    ask(session, json!({"op": "press", "time": 5}));
    let events = json!([{"event": "cancel", "id": 9}, {"event": "leave", "id": 9}]);
    assert_eq!(ask(session, json!({"op": "cancel"}))["events"], events);
    assert_eq!(ask(session, json!({"op": "release", "time": 5}))["events"], json!([]));
}

#[test]
fn an_offset_is_restored_and_lasts_until_a_reset() {
    let session = &mut pair();
    ask(session, json!({"op": "offset", "offset": [-2, 0]}));
    assert_eq!(ask(session, aim(5.0, 0.1))["hover"], 1);
    ask(session, json!({"op": "reset", "scene": {}}));
    assert_eq!(ask(session, json!({"op": "offset"})), json!({"offset": [0.0, 0.0]}));
    assert_eq!(ask(session, aim(0.0, 0.1))["events"], json!([]));
}

#[test]
fn settings_change_a_preset() {
    let session = &mut pair();
    let mut dwell = |time| ask(session, with(aim(time, -0.2), "settings", json!({"dwell": 0.5})));
    assert_eq!([&dwell(0.0)["dwell"], &dwell(0.25)["dwell"]], [0.0, 0.5]);
    assert_eq!(dwell(0.5)["picked"], 1);
}

#[test]
fn a_bad_query_is_named_and_changes_nothing() {
    let session = &mut pair();
    ask(session, aim(1.0, -0.2));
    let before = format!("{session:?}");
    for (query, named) in [
        (with(aim(0.5, 0.2), "preset", json!("gaze")), "`time`"),
        (with(aim(2.0, 0.2), "preset", json!("wand")), "`preset`"),
        (with(aim(2.0, 0.2), "settings", json!({"grace": -1})), "grace`"),
        (with(aim(2.0, 0.2), "filter", json!({"range": [2, 1]})), "range`"),
        (with(aim(2.0, 0.2), "time", Value::Null), "`time`"),
        (json!({"op": "aim", "time": 2}), "`ray`"),
        (json!({"op": "aim", "time": 2, "ray": null, "pixel": [1, 1]}), "`pixel`"),
        (json!({"op": "aim", "time": 2, "camera": 5, "pixel": null}), "`camera`"),
        (json!({"op": "press", "time": 2, "button": 1}), "button"),
        (json!({"op": "confirm", "id": 1}), "press"),
    ] {
        let answer = ask(session, query);
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(named)), "{answer}");
    }
    assert_eq!(format!("{session:?}").replace("refused: 10", "refused: 0"), before);
}
