//! glTF scenes, and those that ask for too much.

use pickwise_formats::{ErrorKind, ReadOptions, Source, TriangleMesh};
use serde_json::{Value, json};

use crate::common::{floats, read, refused, scratch, warnings};

pub fn corners() -> Vec<u8> {
    floats(&[0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.])
}

/// A unit square as a strip, placed by `nodes`.
pub fn document(nodes: Value) -> Value {
    json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"byteLength": 48}],
    })
}

pub fn glb(document: &Value) -> Vec<u8> {
    glb_with(document, &corners())
}

pub fn glb_with(document: &Value, binary: &[u8]) -> Vec<u8> {
    let mut json = document.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let sizes = [2, (28 + json.len() + binary.len()) as u32, json.len() as u32].map(u32::to_le_bytes).concat();
    [&b"glTF"[..], &sizes, b"JSON", &json, &(binary.len() as u32).to_le_bytes(), b"BIN\0", binary].concat()
}

#[test]
fn nested_and_mirrored_nodes_keep_their_faces_outward() {
    let nodes = json!([{"translation": [6378137.25, 0, 0], "children": [1]}, {"scale": [-2, 1, 1], "mesh": 0}]);
    let (file, mut mesh) = (glb(&document(nodes)), TriangleMesh::default());
    let info = pickwise_formats::read(Source::bytes("a.glb", &file), &ReadOptions::default(), &mut mesh).unwrap();
    assert_eq!((info.min, info.area), (Some([6378135.25, 0.0, 0.0]), Some(2.0)));
    for [a, b, c] in mesh.triangles.iter().map(|corners| corners.map(|i| mesh.vertices[i as usize])) {
        assert!((b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]));
    }
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    assert_eq!(read("a.glb", glb(&document(json!([{"mesh": 0.0, "children": null}])))).0.triangles, 2);
}

#[test]
fn each_instance_of_a_point_primitive_gives_points() {
    let instances = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let mut document = document(json!([{"mesh": 0, "extensions": instances}]));
    document["meshes"][0]["primitives"][0]["mode"] = json!(0);
    let info = read("a.glb", glb(&document)).0;
    assert_eq!((info.points, info.triangles, info.max), (16, 0, Some([2.0, 2.0, 0.0])));
}

#[test]
fn a_hidden_node_hides_those_below_it() {
    let shown = |visible: bool| json!({"KHR_node_visibility": {"visible": visible}});
    let nodes = json!([
        {"mesh": 0, "children": [1]}, {"mesh": 0, "children": [2], "extensions": shown(false)},
        {"mesh": 0, "extensions": shown(true)},
    ]);
    let info = read("a.glb", glb(&document(nodes))).0;
    assert!(info.triangles == 2 && warnings(&info).contains("hides"));
}

#[test]
fn a_long_interleaved_cloud_keeps_its_order_and_colours_from_run_to_run() {
    const COUNT: u32 = 70_000;
    let colour = |i: u32| [i as u8, (i >> 8) as u8, 200];
    let record = |i: u32| [&floats(&[i as f32, 1.0, 2.0])[..], &colour(i), &[255]].concat();
    let binary: Vec<u8> = [0; 8].into_iter().chain((0..COUNT).flat_map(record)).collect();
    let mut document = document(json!([{"mesh": 0}]));
    document["meshes"][0]["primitives"] = json!([{"attributes": {"POSITION": 0, "COLOR_0": 1}, "mode": 0}]);
    document["bufferViews"] = json!([{"buffer": 0, "byteOffset": 8, "byteLength": 16 * COUNT, "byteStride": 16}]);
    document["accessors"] = json!([
        {"bufferView": 0, "componentType": 5126, "count": COUNT, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": COUNT, "type": "VEC4"},
    ]);
    let content = read("a.glb", glb_with(&document, &binary)).1;
    assert!(content.points().into_iter().eq((0..COUNT).map(|i| [f64::from(i), 1.0, 2.0])));
    assert!(content.colours.into_iter().eq((0..COUNT).map(colour)));
    refused("a.glb", glb_with(&document, &binary[..binary.len() - 4]), "cut short");
    document["accessors"][0]["count"] = json!(COUNT + 1);
    refused("a.glb", glb_with(&document, &binary), "claims 70001 elements");
}

#[test]
fn buffers_come_from_beside_the_file_and_from_nowhere_else() {
    let (folder, mut document) = (scratch("buffers"), document(json!([{"mesh": 0}])));
    std::fs::write(folder.join("é 1.bin"), corners()).unwrap();
    let mut with_uri = |uri: &str| {
        document["buffers"][0]["uri"] = json!(uri);
        std::fs::write(folder.join("a.gltf"), document.to_string()).unwrap();
        pickwise_formats::info(&folder.join("a.gltf"), &ReadOptions::default())
    };
    assert_eq!(with_uri("%C3%A9%201.bin").unwrap().area, Some(1.0));
    assert!(with_uri("gone.bin").unwrap_err().cause().contains("\"gone.bin\": there is no such file"));
    for uri in ["unknown-scheme:a.bin", folder.join("é 1.bin").to_str().unwrap()] {
        assert!(with_uri(uri).unwrap_err().cause().contains("nothing is fetched"));
    }
}

#[test]
fn loops_floods_and_lies_are_refused() {
    refused("a.glb", glb(&document(json!([{"children": [1]}, {"children": [0], "mesh": 0}]))), "loop");
    let mut doubling: Vec<Value> = (1..40).map(|next| json!({"children": [next, next]})).collect();
    doubling.push(json!({"mesh": 0}));
    assert_eq!(refused("a.glb", glb(&document(doubling.into())), "limit").kind(), ErrorKind::Limit);
    refused("a.gltf", format!("{{\"extras\": {}", "[".repeat(100_000)), "nested deeper");
    let empty_nodes = format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{}{{}}]}}"#, "{},".repeat(1 << 22));
    refused("a.gltf", empty_nodes, "than the limit of 4194304");
    let mut lying = document(json!([{"mesh": 0}]));
    lying["accessors"][0]["count"] = json!(1000);
    refused("a.glb", glb(&lying), "claims 1000 elements");
    refused("a.gltf", r#"{"asset": {"version": "2.1", "minVersion": "2.1"}}"#, "needs a reader of glTF \"2.1\"");
    refused("a.gltf", r#"{"asset": {"version": "1.0"}, "nodes": {}}"#, "glTF 1, which cannot be read; convert it");
}

#[test]
fn a_chain_of_nodes_may_be_of_any_length() {
    let mut chain: Vec<Value> = (1..50_000).map(|next| json!({"children": [next], "translation": [1, 0, 0]})).collect();
    chain.push(json!({"mesh": 0}));
    assert_eq!(read("a.glb", glb(&document(chain.into()))).0.max, Some([50_000.0, 1.0, 0.0]));
}
