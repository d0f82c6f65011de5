//! Models as parts: on the command line, in scene files and in queries.

use serde_json::{Value, json};

use crate::kit::{Desk, assert_near, assert_says, pick, shared};

/// A wall, 8 wide and 10 away, with a small sign on it.
const HUT: &str =
    "v -4 -4 -10\nv 4 -4 -10\nv 4 4 -10\nv -4 4 -10\nv 1 0 -9.9\nv 1.1 0 -9.9\nv 1.1 0.1 -9.9\nv 1 0.1 -9.9
o wall\nf 1 2 3 4\no <sign>\x1b\nf 5 6 7 8\n";
/// A unit at the wall is 50 pixels, and the middle is at (500, 500).
const VIEW: &str = "--from 0,0,0 --to 0,0,-10 --up 0,1,0 --fov 90 --size 1000x1000";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("hut.obj", HUT);
    desk
}

fn first(answer: &Value) -> (&Value, &Value) {
    (&answer["hits"][0]["id"], &answer["hits"][0]["name"])
}

#[test]
fn a_near_miss_names_the_small_part_and_its_name_stays_text() {
    let (desk, pick) = (desk(), format!("pick hut.obj {VIEW} --pixel 549,498"));
    assert_eq!(first(&desk.json(&pick)), (&json!(2), &json!("<sign>\x1b")));
    assert_eq!(first(&desk.json(&format!("{pick} --rule ray"))), (&json!(1), &json!("wall")));
    let text = desk.text(&format!("{pick} --picture hit.png"));
    assert!(text.contains("<sign>") && !text.contains('\x1b') && desk.path("hit.png").exists(), "{text}");
}

#[test]
fn explain_says_what_hides_a_part_and_what_is_cut_away() {
    let desk = desk();
    assert_says(&desk.text("pick hut.obj --from 1.05,0.05,-20 --to 1.05,0.05,0 --explain"), "hidden by 1");
    assert_says(&desk.text(&format!("pick hut.obj {VIEW} --pixel 552,498 --clip -1,0,0,0 --explain")), "cut away");
}

#[test]
fn measure_snaps_both_clicks() {
    let (desk, measure) = (desk(), format!("measure hut.obj {VIEW} --pixel 305,304"));
    let answer = desk.json(&format!("{measure} --pixel 702,497 --picture length.png"));
    assert_near(&answer["distance"], 80_f64.sqrt());
    assert_eq!([0, 1].map(|end| answer["ends"][end]["kind"].as_str()), [Some("vertex"), Some("midpoint")]);
    assert_says(&desk.run(&format!("{measure} --pixel 900,900")).errors, "nothing to measure at 900,900");
    assert_eq!(desk.run(&measure).status, Some(2));
}

#[test]
fn a_model_by_itself_is_parts_to_picks_and_occluder_0_to_casts() {
    let cast = json!({"op": "cast", "from": [0, 0, 0], "to": [0, 0, -20]});
    let behind = json!({"op": "add", "target": {"id": 9, "at": [0, 0, -15], "radius": 0.1}});
    let glass = json!({"op": "set", "id": 1, "hides": false});
    let mut ahead = pick([0.0, 0.0, -1.0]);
    ahead["rule"] = json!({"kind": "visible"});
    let answers = desk().ask("hut.obj", &[behind, ahead.clone(), glass, ahead, cast]);
    assert_eq!([first(&answers[1]).0, first(&answers[3]).0, &answers[4]["id"]], [&json!(1), &json!(9), &json!(0)]);
}

#[test]
fn a_scene_file_places_a_model_whole_or_as_parts() {
    let desk = desk();
    let meshes = json!([
        {"id": 10, "file": "hut.obj", "parts": true, "at": [20, 0, 0], "scale": [-1, 1, 1]},
        {"id": 5, "file": "hut.obj", "name": "hut"},
    ]);
    desk.write("village.json", json!({"meshes": meshes}).to_string());
    let answers = desk.ask("village.json", &[pick([18.95, 0.05, -9.9]), pick([1.05, 0.05, -9.9])]);
    assert_eq!((first(&answers[0]).0, first(&answers[1])), (&json!(11), (&json!(5), &json!("hut"))));
    assert_eq!(desk.json("info village.json")["triangles"], 8);
}

#[test]
fn a_mesh_is_deformed_by_new_vertices_and_a_bad_one_changes_nothing() {
    let (corners, ahead) = (|z: i32| json!([[-1, -1, z], [1, -1, z], [0, 1, z]]), pick([0.0, 0.0, -1.0]));
    let add = |mesh: Value| json!({"op": "add", "mesh": mesh});
    let queries = [
        add(json!({"id": 7, "vertices": corners(-5), "indices": [[0, 1, 2]]})),
        json!({"op": "set", "id": 7, "vertices": corners(-3)}),
        add(json!({"id": 8, "vertices": corners(-1), "indices": [[0, 1, 3]]})),
        add(json!({"id": 6, "file": "hut.obj", "parts": true, "at": [0, 0, 9]})),
        json!({"op": "set", "id": 7, "scale": [1, 0, 1], "at": [9, 9, 9]}),
        json!({"op": "set", "id": 7, "vertices": [[0, 0, 0]]}),
        ahead,
    ];
    let answers = desk().ask("hut.obj", &queries);
    for (answer, cause) in answers[2..].iter().zip(["indices", "id 7", "singular", "vertices"]) {
        assert_says(answer["error"].as_str().unwrap(), cause);
    }
    assert_near(&answers[6]["hits"][0]["distance"], 3.0);
}

#[test]
fn a_pane_of_glass_can_be_picked_and_hides_nothing() {
    let Some(shared) = shared() else { return };
    let loaded = pickwise_io::load_scene(&shared.join("data/awkward/glass.gltf"), &Default::default()).unwrap();
    assert_eq!(loaded.scene.mesh(1).map(|pane| (pane.hides, pane.layers)), Some((false, 1)));
}

#[test]
fn in_the_duplex_far_fewer_simulated_clicks_are_wrong() {
    let Some(shared) = shared() else { return };
    let desk = Desk::new();
    desk.write("duplex.glb", std::fs::read(shared.join("data/levels/duplex_apartment.glb")).unwrap());
    let view = "--clip 0,-1,0,1.3 --from 14.5,13,11.5 --to 5.2,0,9.4 --fov 54";
    let text = desk.text(&format!("map duplex.glb {view} --rule ray --rule visible --clicks 3000"));
    let shares = text.lines().filter_map(|line| line.split_once(": ")?.1.split_once('%')?.0.parse().ok());
    let [ray, ours]: [f64; 2] = shares.collect::<Vec<_>>().try_into().unwrap();
    assert!(ours < ray * 0.75, "{text}");
}
