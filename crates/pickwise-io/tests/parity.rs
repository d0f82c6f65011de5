//! The clicks that every engine's tests make get their answers from here.

use pickwise_io::Session;
use serde_json::{Value, json};

#[test]
fn the_protocol_gives_the_answers_that_the_engines_are_held_to() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../engines/parity");
    let read = |name| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let scene: Value = serde_json::from_str(&read("scene.json")).unwrap();
    let mut session = Session::default().folder(folder);
    let mut ask = |query: Value| serde_json::from_str::<Value>(&session.answer(query.to_string().as_bytes())).unwrap();
    assert_eq!(ask(json!({"op": "reset", "scene": scene})), json!({}));

    let camera = json!({"eye": [0, 0, 0], "look_at": [0, 0, -1], "fov": 90, "viewport": [0, 0, 1280, 720]});
    let clicks = read("clicks.txt");
    for (second, row) in clicks.lines().filter(|row| !row.starts_with('#')).enumerate() {
        let words: Vec<_> = row.split_whitespace().collect();
        let (time, pixel) = (2 * second, [words[0], words[1]].map(|number| number.parse::<f64>().unwrap()));
        let hover = ask(json!({"op": "aim", "time": time, "camera": camera, "pixel": pixel}));
        let pick = ask(json!({"op": "pick", "camera": camera, "pixel": pixel}));
        for hit in [&hover["hit"], &pick["hits"][0]] {
            assert_eq!(hit["name"].as_str().unwrap_or("nothing"), words[2], "{row}: {hover}, {pick}");
        }
    }
}
