//! Mesh files as named parts.

use std::fs;
use std::sync::Arc;

use pickwise_formats::{Part, ReadOptions, Source};
use serde_json::{Value, json};

use crate::common::{sample, scratch};
use crate::gltf::{document, glb};

/// A file's parts, which have to add up to its whole mesh.
#[track_caller]
fn parts<'a>(source: impl Into<Source<'a>>) -> Vec<Part> {
    let (info, parts) = pickwise_formats::read_parts(source, &ReadOptions::default(), &mut ()).unwrap();
    let mut area = 0.0;
    for part in &parts {
        let matrix = glam::DMat4::from_cols_array(&part.transform);
        for corners in &part.mesh.triangles {
            let [a, b, c] = corners.map(|i| matrix.transform_point3(part.mesh.vertices[i as usize].into()));
            area += (b - a).cross(c - a).length() / 2.0;
        }
    }
    assert_eq!(parts.iter().map(|part| part.mesh.triangles.len() as u64).sum::<u64>(), info.triangles);
    assert!((area - info.area.unwrap_or(0.0)).abs() <= 1e-9 * area, "{area} is not {:?}", info.area);
    parts
}

fn gltf_parts(document: &Value) -> Vec<Part> {
    parts(Source::bytes("a.glb", &glb(document)))
}

/// Each part's name and number of triangles.
fn listing(parts: &[Part]) -> String {
    let entry = |part: &Part| format!("{}: {}", part.name.as_deref().unwrap_or("-"), part.mesh.triangles.len());
    parts.iter().map(entry).collect::<Vec<_>>().join(", ")
}

#[test]
fn nodes_come_depth_first_and_share_their_mesh() {
    let mut document = document(json!([
        {"name": "house", "children": [3, 1], "translation": [0, 0, 7]},
        {"name": "door", "mesh": 0, "scale": [-2, 1, 1]},
        {"mesh": 0},
        {"name": "wall", "mesh": 0, "children": [2]},
    ]));
    let parts = gltf_parts(&document);
    assert_eq!(listing(&parts), "wall: 2, wall: 2, door: 2");
    assert!(parts.iter().all(|part| Arc::ptr_eq(&part.mesh, &parts[0].mesh)));
    assert_eq!((parts[2].transform[0], parts[2].transform[14]), (-2.0, 7.0));
    document["meshes"][0]["name"] = json!("panel");
    assert_eq!(listing(&gltf_parts(&document)), "wall: 2, panel: 2, door: 2");
}

#[test]
fn each_gpu_instance_is_a_part_and_a_flattened_node_is_baked() {
    let instances = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let parts = gltf_parts(&document(json!([{"mesh": 0, "extensions": instances}])));
    assert!(parts.iter().map(|part| part.transform[12]).eq([0.0, 1.0, 0.0, 1.0]));
    let flat = gltf_parts(&document(json!([{"mesh": 0, "scale": [3, 1, 0]}])));
    assert_eq!((flat[0].transform[10], flat[0].mesh.vertices[1]), (1.0, [3.0, 0.0, 0.0]));
}

#[test]
fn children_inherit_that_a_node_cannot_be_selected() {
    let flag = |selectable: bool| json!({"KHR_node_selectability": {"selectable": selectable}});
    let parts = gltf_parts(&document(json!([
        {"mesh": 0, "children": [1, 3]}, {"children": [2], "extensions": flag(false)},
        {"mesh": 0, "extensions": flag(true)}, {"mesh": 0},
    ])));
    assert!(parts.iter().map(|part| part.selectable).eq([true, false, true]));
}

#[test]
fn materials_say_whether_a_part_is_see_through_and_one_sided() {
    let looks = |materials: Value| {
        let mut document = document(json!([{"mesh": 0}]));
        let primitive = |i: usize| json!({"attributes": {"POSITION": 0}, "mode": 5, "material": i});
        document["meshes"][0]["primitives"] = (0..materials.as_array().unwrap().len()).map(primitive).collect();
        document["materials"] = materials;
        let part = gltf_parts(&document).remove(0);
        (part.see_through, part.one_sided)
    };
    let alpha =
        |mode: &str, a: f64| json!({"alphaMode": mode, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, a]}});
    let glass = json!({"doubleSided": true, "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}});
    for (mode, a, clear) in
        [("BLEND", 0.5, true), ("BLEND", 1.0, false), ("OPAQUE", 0.1, false), ("MASK", 0.6, false), ("MASK", 0.4, true)]
    {
        assert_eq!(looks(json!([alpha(mode, a)])), (clear, true), "{mode} {a}");
    }
    assert_eq!(looks(json!([glass, alpha("BLEND", 0.1)])), (true, false));
    assert_eq!(looks(json!([glass, {}])), (false, false));
    let bare = gltf_parts(&document(json!([{"mesh": 0}]))).remove(0);
    assert_eq!((bare.see_through, bare.one_sided), (false, false));
}

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

#[test]
fn obj_objects_are_split_by_their_groups() {
    for (statements, expected) in [
        ("F", "-: 2"),
        ("F|o a|o b|g b_mesh|F|F|o b|F", "-: 2, b: 4, b: 2"),
        ("g default|g left leg|F|g Group#1 # a remark|F|g left leg|usemtl x|F", "left leg: 4, Group#1: 2"),
        ("o car|F|g wheel|F|g lines|l 1 2", "car: 2, wheel: 2"),
    ] {
        let text = SQUARE.to_owned() + &statements.replace('F', "f 1 2 3 4").replace('|', "\r\n");
        assert_eq!(listing(&parts(Source::bytes("a.obj", text.as_bytes()))), expected);
    }
}

#[test]
fn obj_materials_are_read_from_beside_the_file() {
    let (folder, names) = (scratch("materials"), ["glass", "smoke", "brick", "both", "odd", "unknown"]);
    let objects = names.map(|name| format!("o {name}\nusemtl {name}\nf 1 2 3\n")).concat();
    fs::write(folder.join("a.obj"), format!("mtllib my house.mtl\n{SQUARE}{objects}")).unwrap();
    assert!(parts(&folder.join("a.obj")).iter().all(|part| !part.see_through));
    let library =
        "newmtl glass\nd 0.2\nnewmtl smoke\n\tTr 0.7\nnewmtl brick\nnewmtl both\nd 1\nTr 0.5\nnewmtl odd\nTr 1\n";
    fs::write(folder.join("my house.mtl"), library).unwrap();
    assert!(
        parts(&folder.join("a.obj")).iter().map(|part| part.see_through).eq([true, true, false, false, false, false])
    );
}

#[test]
fn stl_solids_are_parts_and_other_meshes_are_one() {
    let text = sample("stl/wedge.stl") + &sample("stl/wedge.stl").replace("wedge", "second body");
    assert_eq!(listing(&parts(Source::bytes("a.stl", text.as_bytes()))), "wedge: 2, second body: 2");
    assert_eq!(listing(&parts(Source::bytes("a.stl", &crate::meshes::binary_stl("solid x", 2)))), "-: 2");
    assert_eq!(listing(&parts(Source::bytes("a.ply", sample("ply/arrow.ply").as_bytes()))), "-: 2");
    assert_eq!(listing(&parts(Source::bytes("a.xyz", b"1 2 3"))), "");
}

#[test]
fn real_models_have_their_parts() {
    let Some(data) = crate::shared::folder("") else { return };
    let duplex = parts(&data.join("levels/duplex_apartment.glb"));
    assert_eq!((duplex.len(), duplex[0].name.as_deref()), (215, Some("IfcWallStandardCase_3797")));
    assert_eq!(parts(&data.join("levels/fps_map_resoforge.glb")).len(), 295);
    assert_eq!(
        listing(&parts(&data.join("formats/obj/box-objects-groups.obj"))),
        "CubeBlue: 12, CubeGreen: 12, CubeRed: 12"
    );
    let glass = parts(&data.join("awkward/glass.gltf"));
    assert!(listing(&glass) == "pane: 1" && glass[0].see_through && glass[0].selectable);
}
