//! `pickwise index`, and the other commands on what it writes.

use std::fs;

use serde_json::{Value, json};

use crate::kit::{Desk, assert_says};
use crate::limits::capped_at;

const VIEW: &str = "--from 20,10,30 --to 20,10,0";

/// Two tiles of sloping ground, with a name for each point, a skipped record, and a stray.
fn survey() -> Desk {
    let desk = Desk::new();
    for (name, west) in [("tiles/a.csv", 0), ("tiles/east/b.csv", 20)] {
        let rows =
            (0..400).map(|at| format!("{},{},{},p{west}_{at}\n", west + at % 20, at / 20, f64::from(at / 20) / 8.0));
        desk.write(name, format!("x,y,z,name\n{}NaN,0,0,lost\n{west},3,9,stray\n", String::from_iter(rows)));
    }
    desk
}

fn queries() -> [Value; 4] {
    let camera = json!({"eye": [20, 10, 30], "look_at": [20, 10, 0], "viewport": [0, 0, 800, 600]});
    [
        json!({"op": "pick", "camera": camera, "pixel": [520, 310], "count": 3}),
        json!({"op": "select", "camera": camera, "polygon": [[0, 0], [800, 0], [400, 600]], "front": {}}),
        json!({"op": "select", "filter": {"inside": [[10, 0], [30, 0], [30, 9], [20, 2], [10, 9]]}}),
        json!({"op": "near", "at": [19.4, 3, 0], "count": 5}),
    ]
}

#[test]
fn every_command_answers_from_an_index_as_from_its_inputs() {
    let desk = survey();
    assert_says(&desk.text("index tiles --output site.pwi"), "802 points from 2 files");
    desk.text("index tiles/a.csv --output west.pwi");
    desk.text("index west.pwi tiles/east --output both.pwi");
    let answers = desk.ask("tiles", &queries());
    assert!(answers.iter().all(|answer| answer["hits"][0]["index"].is_u64()), "{answers:?}");
    for input in ["site.pwi", "both.pwi", "west.pwi tiles/east"] {
        let both = |words: &str| ["tiles", input].map(|input| desk.json(&words.replace("FILE", input)));
        let [files, index] = both(&format!("pick FILE {VIEW} --pixel 800,360"));
        assert_eq!(files["hits"], index["hits"]);
        assert_eq!(index["hits"][0]["fields"]["name"], "p20_207");
        for words in [
            "info FILE",
            "select FILE --within 0,0,0,25,5,5",
            &format!("measure FILE {VIEW} --pixel 500,300 --pixel 800,360"),
        ] {
            let [files, index] = both(words);
            assert_eq!(files, index, "{words}");
        }
        assert!(input.contains(' ') || desk.ask(input, &queries()) == answers);
    }
}

#[test]
fn a_scene_names_an_index_as_one_cloud_that_leads_back_to_each_file() {
    let desk = survey();
    desk.text("index tiles --output site.pwi");
    desk.write("scene.json", r#"{"up": [0, 0, 1], "clouds": [{"id": 7, "file": "site.pwi"}]}"#);
    let hit = &desk.json(&format!("pick scene.json {VIEW} --pixel 800,360"))["hits"][0];
    assert_eq!(json!([hit["id"], hit["index"], hit["fields"]["name"]]), json!([7, 402 + 207, "p20_207"]));
    desk.text("select scene.json --within 18.5,-1,-1,20.5,0.5,1 --output seam.csv");
    assert_eq!(fs::read_to_string(desk.path("seam.csv")).unwrap(), "x,y,z,name\n19,0,0,p0_19\n20,0,0,p20_0\n");
}

#[test]
fn a_source_that_has_changed_or_gone_is_never_misread() {
    let desk = survey();
    desk.text("index tiles --output site.pwi");
    let edited = fs::read_to_string(desk.path("tiles/east/b.csv")).unwrap().replace("p20", "q20");
    desk.write("tiles/east/b.csv", edited);
    for cause in ["has changed since site.pwi", "no such file"] {
        let picked = desk.run(&format!("pick site.pwi {VIEW} --pixel 800,360"));
        assert!(
            picked.status == Some(0) && picked.out.contains("207") && !picked.out.contains("q20"),
            "{}",
            picked.out
        );
        assert_says(&picked.errors, cause);
        assert_says(&desk.run("select site.pwi --output all.csv").errors, cause);
        assert!(!desk.path("all.csv").exists());
        fs::remove_file(desk.path("tiles/east/b.csv")).ok();
    }
}

#[test]
fn a_cut_is_refused_on_opening_and_info_finds_any_damage() {
    let desk = survey();
    desk.text("index tiles --output site.pwi");
    let mut bytes = fs::read(desk.path("site.pwi")).unwrap();
    desk.write("cut.pwi", &bytes[..bytes.len() - 1]);
    assert_says(&desk.run("pick cut.pwi").errors, "cut.pwi: the index is cut short");
    bytes[3000] ^= 1;
    desk.write("site.pwi", bytes);
    desk.write("scene.json", r#"{"clouds": [{"id": 7, "file": "site.pwi"}]}"#);
    for words in ["info site.pwi", "info scene.json", "index site.pwi --output copy.pwi"] {
        assert_says(&desk.run(words).errors, "site.pwi: the index is damaged");
    }
}

#[test]
fn a_failed_write_keeps_the_old_file_and_no_input_is_overwritten() {
    let desk = survey();
    desk.text("index tiles --output site.pwi");
    desk.write("cut.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n");
    let state = || {
        (
            ["site.pwi", "tiles/a.csv"].map(|name| fs::read(desk.path(name)).unwrap()),
            desk.path("").read_dir().unwrap().count(),
        )
    };
    let before = state();
    for (words, cause) in [
        ("index tiles cut.ply --output site.pwi", "cut.ply"),
        ("index tiles panel.obj --output site.pwi", "panel.obj: it holds triangles"),
        ("index scene-v1.json --output site.pwi", "a scene file"),
        ("index tiles --output tiles/east/../a.csv", "one of the inputs"),
        ("index site.pwi --output tiles/a.csv", "one of the inputs"),
        ("select site.pwi --output tiles/a.csv", "one of the inputs"),
    ] {
        let outcome = desk.run(words);
        assert_says(&outcome.errors, cause);
        assert!(outcome.status == Some(1) && state() == before, "{words}");
    }
}

/// `survey-v1.pwi` is the index of [`survey`]'s tiles, as version 1 first wrote it.
#[test]
fn an_index_of_version_1_still_opens_whole() {
    let desk = survey();
    assert_eq!(desk.json("info survey-v1.pwi"), desk.json("info tiles"));
    assert_eq!(desk.ask("survey-v1.pwi", &queries()), desk.ask("tiles", &queries()));
    let picked = desk.json(&format!("pick survey-v1.pwi {VIEW} --pixel 800,360"));
    assert_eq!(picked["hits"][0]["fields"]["name"], "p20_207");
}

#[test]
#[cfg(target_os = "linux")]
fn a_cloud_that_is_too_large_to_load_is_indexed_under_the_same_cap() {
    const SIDE: u16 = 3000;
    let (desk, count) = (Desk::new(), usize::from(SIDE).pow(2));
    let properties = "property ushort x\nproperty ushort y\nproperty uchar z";
    let mut ply = format!("ply\nformat binary_little_endian 1.0\nelement vertex {count}\n{properties}\nend_header\n")
        .into_bytes();
    for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
        ply.extend([x as u8, (x >> 8) as u8, y as u8, (y >> 8) as u8, (x / 100) as u8]);
    }
    desk.write("field.ply", ply);
    assert_says(&capped_at(230, &desk, "pick field.ply").errors, "past the limit of the memory");
    let indexed = capped_at(230, &desk, "index field.ply --memory 20 --output field.pwi");
    assert_says(&(indexed.out + &indexed.errors), "9,000,000 points");
    let picked = desk.json("pick field.pwi --from 2050,1234,90 --to 2050,1234,0");
    assert_eq!(picked["hits"][0]["index"], 1234 * 3000 + 2050);
    // 28 bytes a point, and the program itself.
    assert_eq!(capped_at(460, &desk, "pick field.ply --from 9,9,9 --to 9,9,0").status, Some(0));
}
