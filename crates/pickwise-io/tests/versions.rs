//! What people store. The samples in `samples/saved` stay as they are, so that each release is known to read version 1.

use std::fmt::Debug;
use std::path::Path;

use pickwise::sight::{Cone, Test, Vision};
use pickwise::{awareness, json, pointer, targeting};
use pickwise_io::{Session, trials};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

const NEWER: &str = "`version` is 2, and this pickwise reads up to version 1";

fn sample(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)).unwrap()
}

fn unversioned(text: &str) -> String {
    text.replace("\"version\": 1,", "")
}

/// As a later release might write it: a new field first, and the version last.
fn newer(object: &str) -> String {
    let object = unversioned(object.trim());
    format!("{{\"new\": [], {}, \"version\": 2}}", &object[1..object.len() - 1])
}

/// Whether all that `given` says is in `saved`, which may say more.
fn keeps(saved: &Value, given: &Value) -> bool {
    match given {
        Value::Object(fields) => fields.iter().all(|(name, given)| saved.get(name).is_some_and(|it| keeps(it, given))),
        Value::Array(items) => items.iter().enumerate().all(|(place, given)| keeps(&saved[place], given)),
        Value::Number(number) => saved.as_f64() == number.as_f64(),
        _ => saved == given,
    }
}

/// A sample's settings, once they are known to lose nothing on the way in or out.
fn settings<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str) -> T {
    let text = sample(&format!("saved/{name}-v1.json"));
    let settings: T = json::load(&text).unwrap();
    let saved = json::save(&settings).unwrap();
    assert!(keeps(&saved.parse().unwrap(), &text.parse().unwrap()), "{saved}");
    for same in [saved, unversioned(&text), format!("\u{feff}{text}")] {
        assert_eq!(json::load::<T>(&same).unwrap(), settings);
    }
    let error = json::load::<T>(&newer(&text)).unwrap_err().to_string();
    assert!(error.starts_with(NEWER), "{error}");
    settings
}

#[test]
fn settings_of_version_1_load_and_newer_ones_are_refused_for_their_version() {
    let pointer: pointer::Settings = settings("pointer");
    assert_eq!((pointer.dwell, pointer.drag_threshold, pointer.check()), (0.8, f64::INFINITY, Ok(())));
    let targeter = targeting::Targeter::with_settings(settings("targeting")).unwrap();
    assert_eq!((targeter.settings().tab.zones.len(), targeter.settings().pause), (3, f64::INFINITY));
    let awareness: awareness::Settings = settings("awareness");
    assert_eq!((awareness.budget, awareness.check()), (Some(50), Ok(())));
    let vision: Vision = settings("vision");
    assert_eq!((vision.cones[1], vision.test), (Cone::new(80.0, 6.0).weight(0.5), Test::Centre));
}

#[test]
fn bad_settings_are_refused_with_the_cause() {
    for (text, cause) in [
        (r#"{"version": 0}"#, "`version` must be 1 or more"),
        (r#"{"version": "2.0"}"#, "`version`: invalid type: string"),
        (r#"{"version": 1.5}"#, "`version` must be a whole number"),
        (r#"{"version": 1, "dwel": 1}"#, "unknown field `dwel`"),
        (r#"{"dwell": 1, "dwell": 2}"#, "duplicate field `dwell`"),
        ("{\n\"dwell\": \"1\",\n\"grace\": 1}", "`dwell`: expected a number"),
        (r#"{"dwell": null}"#, "`dwell` must be"),
        ("[1]", "expected an object"),
        ("{} {}", "trailing characters"),
    ] {
        let error = json::load(text).and_then(pointer::Pointer::with_settings).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn trials_have_a_version_on_each_line() {
    let (file, text) =
        (Path::new(env!("CARGO_TARGET_TMPDIR")).join("trials-v1.jsonl"), sample("saved/trials-v1.jsonl"));
    let read = |text: &str| std::fs::write(&file, text).map(|()| trials::read(&file)).unwrap();
    let stored = read(&text).unwrap();
    assert_eq!((stored[0].meant, stored[1].velocities[1], stored[1].click), (1, [0.0, 1.0, 0.0], 1.0));
    assert_eq!(read(&unversioned(&text)).unwrap(), stored);
    assert_eq!(read(&text.replace(r#""meant": 1"#, r#""meant": 1.0, "notes": "tired""#)).unwrap(), stored);
    let error = read(&(text + &newer(r#"{"person": 7}"#))).unwrap_err();
    assert!(error.cause().starts_with(NEWER) && error.line() == Some(3), "{error}");
    trials::write(&file, &stored).unwrap();
    assert!(std::fs::read_to_string(&file).unwrap().lines().all(|line| line.starts_with(r#"{"version":1,"#)));
}

#[test]
fn a_saved_query_may_have_a_version() {
    let (mut session, queries) = (Session::default(), sample("saved/queries-v1.jsonl"));
    let answers: Vec<Value> = queries.lines().map(|query| session.answer(query.as_bytes()).parse().unwrap()).collect();
    assert_eq!(answers[1]["hits"][0]["touch"], 4.0);
    assert!(session.answer(newer(r#"{"op": "sweep"}"#).as_bytes()).contains(NEWER));
}
