//! Each limit, from just under and from just over, with the program's memory and time capped where a shell can.

use std::fs::OpenOptions;
use std::process::Command;

use serde_json::{Value, json};

use crate::kit::{Desk, Outcome, PROGRAM, assert_says};

/// Runs with 1 GB of address space and 20 s of processor time, which a busy machine does not use up.
fn capped(desk: &Desk, words: &str) -> Outcome {
    capped_at(1000, desk, words)
}

pub fn capped_at(megabytes: u32, desk: &Desk, words: &str) -> Outcome {
    if !cfg!(target_os = "linux") {
        return desk.run(words);
    }
    let mut command = Command::new("sh");
    command.args(["-c", &format!(r#"ulimit -v {megabytes}000 && ulimit -t 20 && exec "$@""#), "sh", PROGRAM]);
    // Each thread takes address space of its own.
    Outcome::of(command.args(words.split_whitespace()).current_dir(desk.path("")).env("RAYON_NUM_THREADS", "2"))
}

#[track_caller]
fn assert_refused(desk: &Desk, words: &str, limit: &str) {
    let outcome = capped(desk, words);
    assert_eq!(outcome.status, Some(1), "{words}: {}", outcome.errors);
    assert_says(&outcome.errors, limit);
}

/// The first query is just within a limit, and the second just past it.
#[track_caller]
fn assert_edge(within: String, past: String, limit: &str) -> Value {
    let desk = Desk::new();
    desk.write("queries", format!("{past}\n{within}\n"));
    let outcome = capped(&desk, "run scene-v1.json queries");
    let answers: Vec<Value> = outcome.out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((outcome.status, answers.len()), (Some(1), 2), "{}", outcome.errors);
    assert_says(answers[0]["error"].as_str().unwrap(), limit);
    answers[1].clone()
}

#[test]
fn a_query_line_of_64_mb() {
    let stats = r#"{"op": "stats"}"#;
    let padded = |length: usize| stats.to_owned() + &" ".repeat(length - stats.len());
    assert!(assert_edge(padded(64 << 20), padded((64 << 20) + 1), "64 MB")["bytes"].as_u64() > Some(0));
}

#[test]
fn json_nested_64_deep() {
    let nested = |start: &str, depth: usize| format!("{{{start}: {}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
    let within = assert_edge(nested(r#""op""#, 64), nested(r#""op""#, 65), "a depth of 64");
    assert_says(within["error"].as_str().unwrap(), "`op`: invalid type: sequence");

    let (desk, model) = (Desk::new(), r#""asset": {"version": "2.0"}, "extras""#);
    desk.write("within.gltf", nested(model, 64));
    assert_eq!(capped(&desk, "info within.gltf").status, Some(0));
    for (command, file, start) in [("info", "a.gltf", model), ("info", "a.json", r#""up""#), ("score", "a", r#""a""#)] {
        desk.write(file, nested(start, 65));
        assert_refused(&desk, &format!("{command} {file}"), " of 64");
    }
}

#[test]
fn a_polygon_of_10_000_corners() {
    let camera = json!({"eye": [0, 1, 5], "look_at": [0, 1, 0], "viewport": [0, 0, 200, 100]});
    let select = |corners: u32| {
        let turns = (0..corners).map(|corner| std::f64::consts::TAU * f64::from(corner) / f64::from(corners));
        let circle: Vec<_> = turns.map(|turn| [100.0 + 300.0 * turn.cos(), 50.0 + 300.0 * turn.sin()]).collect();
        json!({"op": "select", "camera": camera, "polygon": circle}).to_string()
    };
    assert_eq!(assert_edge(select(10_000), select(10_001), "10,000")["total"], 9);
}

#[test]
fn a_picture_of_8192_pixels_a_side_with_its_margins() {
    let desk = Desk::new();
    assert_eq!(capped(&desk, "map posts.csv --size 8136x8").status, Some(0));
    assert_eq!(std::fs::read(desk.path("map.png")).unwrap()[16..20], 8192_u32.to_be_bytes());
    assert_eq!(capped(&desk, "pick posts.csv --size 500x8036 --picture hit.png").status, Some(0));
    assert_eq!(std::fs::read(desk.path("hit.png")).unwrap()[20..24], 8192_u32.to_be_bytes());
    // The file is never looked for.
    let see = "see --from 0,0,0 --dir 1,0,0 --size 8x4000000000";
    for words in ["map --size 8137x8", "map --size 500x7953", "pick --size 500x8037", see] {
        assert_refused(&desk, &format!("{words} gone.laz --picture a.png"), "the limit is 8192");
    }
}

/// For each format whose header has a count: a name, a header that claims so many, and the bytes that each takes.
fn headers(count: u64) -> [(&'static str, Vec<u8>, u64); 3] {
    let mut las = [&b"LASF"[..], &[0; 371]].concat();
    let mut put = |at: usize, bytes: &[u8]| las[at..][..bytes.len()].copy_from_slice(bytes);
    put(24, &[1, 4]);
    put(94, &[&375_u16.to_le_bytes()[..], &375_u32.to_le_bytes()].concat());
    put(105, &[20]);
    put(131, &[1_f64; 3].map(f64::to_le_bytes).concat());
    put(247, &count.to_le_bytes());
    let properties = "property char x\nproperty char y\nproperty char z";
    let ply = format!("ply\nformat binary_little_endian 1.0\nelement vertex {count}\n{properties}\nend_header\n");
    let pcd = format!("FIELDS x y z\nSIZE 1 1 1\nTYPE I I I\nPOINTS {count}\nDATA binary\n");
    [("a.las", las, 20), ("a.ply", ply.into(), 3), ("a.pcd", pcd.into(), 3)]
}

/// Writes a header, and then zeros that take no room on a Linux disk.
fn write_hollow(desk: &Desk, name: &str, header: &[u8], zeros: u64) {
    desk.write(name, header);
    OpenOptions::new().write(true).open(desk.path(name)).unwrap().set_len(header.len() as u64 + zeros).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn two_to_the_31_points_and_those_that_do_not_fit_in_memory() {
    let desk = Desk::new();
    for (count, limit) in [((1 << 31) + 1, "past the limit of 2^31"), (1 << 31, "past the limit of the memory")] {
        for (name, header, size) in headers(count) {
            write_hollow(&desk, name, &header, count * size);
            assert_refused(&desk, &format!("pick {name}"), limit);
        }
    }
}

#[test]
fn a_header_that_claims_one_more_than_its_bytes_hold_or_billions_more() {
    let desk = Desk::new();
    for claimed in [100, 101, 2_000_000_000] {
        let stl = [&[0; 80][..], &(claimed as u32).to_le_bytes()].concat();
        for (name, header, size) in headers(claimed).into_iter().chain([("a.stl", stl, 50)]) {
            write_hollow(&desk, name, &header, 100 * size);
            match claimed {
                100 => assert_eq!(capped(&desk, &format!("pick {name}")).status, Some(0), "{name}"),
                _ => assert_refused(&desk, &format!("pick {name}"), &format!("claims {claimed} ")),
            }
        }
    }
}

#[test]
fn gltf_instances_that_multiply_past_2_to_the_25_triangles() {
    let model = |instances: u32| {
        let copies = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}});
        let zeros = |count: u32| json!({"componentType": 5126, "type": "VEC3", "count": count});
        json!({
            "asset": {"version": "2.0"}, "nodes": [{"mesh": 0, "extensions": copies}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [zeros(3 << 10), zeros(instances)],
        })
    };
    let desk = Desk::new();
    desk.write("past.gltf", model((1 << 15) + 1).to_string());
    assert_refused(&desk, "info past.gltf", "past the limit of 33554432");
    if cfg!(target_os = "linux") {
        desk.write("within.gltf", model(1 << 15).to_string());
        assert_refused(&desk, "pick within.gltf", "past the limit of the memory");
    }
}
