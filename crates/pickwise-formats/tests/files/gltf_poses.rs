//! glTF geometry is where it is drawn: morphed, skinned, and without its clear splats.

use serde_json::{Value, json};

use crate::common::{floats, read, refused, warnings};
use crate::gltf::{corners, document, glb_with};

/// Appends an accessor of floats to the document and its binary chunk, and gives its index.
fn add(document: &mut Value, binary: &mut Vec<u8>, shape: &str, count: usize, values: &[f32]) -> usize {
    let accessor =
        json!({"bufferView": 0, "byteOffset": binary.len(), "componentType": 5126, "count": count, "type": shape});
    binary.extend(floats(values));
    document["bufferViews"][0]["byteLength"] = json!(binary.len());
    let accessors = document["accessors"].as_array_mut().unwrap();
    accessors.push(accessor);
    accessors.len() - 1
}

#[test]
fn a_nodes_morph_weights_replace_its_meshs() {
    let nodes = json!([{"mesh": 0, "children": [1]}, {"mesh": 0, "weights": [0, -1]}]);
    let (mut document, mut binary) = (document(nodes), corners());
    let right = add(&mut document, &mut binary, "VEC3", 4, &[10., 0., 0.].repeat(4));
    let up = add(&mut document, &mut binary, "VEC3", 4, &[0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 4.]);
    document["meshes"][0]["weights"] = json!([0.5, 0.25]);
    document["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": right}, {"POSITION": up}]);
    let info = read("a.glb", glb_with(&document, &binary)).0;
    assert_eq!((info.min, info.max, warnings(&info)), (Some([0.0, 0.0, -4.0]), Some([6.0, 1.0, 1.0]), String::new()));

    document["meshes"][0]["primitives"][0]["mode"] = json!(0);
    let points = read("a.glb", glb_with(&document, &binary)).1.points();
    assert_eq!([points[3], points[7]], [[6.0, 1.0, 1.0], [1.0, 1.0, -4.0]]);
    document["accessors"][up]["count"] = json!(3);
    refused("a.glb", glb_with(&document, &binary), "has 4 vertices, but morphs or skins 3");
}

#[test]
fn each_vertex_follows_its_own_joints_after_its_morph() {
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let nodes = json!([
        {"translation": [100, 0, 0], "children": [1, 2]},
        {"mesh": 0, "skin": 0, "translation": [0, 0, 50], "weights": [1]},
        {"children": [3]},
        {"translation": [1, 0, 0], "rotation": [0, 0, half, half]},
    ]);
    let (mut document, mut binary) = (document(nodes), corners());
    let moved = |x: f32| [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., x, 0., 0., 1.];
    let binds = add(&mut document, &mut binary, "MAT4", 2, &[moved(0.0), moved(-1.0)].concat());
    let morph = add(&mut document, &mut binary, "VEC3", 4, &[1., 0., 0.].repeat(4));
    // The second set holds all the weight of the elbow, and the last vertex is shared evenly.
    let sets = [(0.0, [1., 0., 1., 0.4]), (1.0, [0., 1., 0., 0.4])];
    for (set, (joint, weights)) in sets.into_iter().enumerate() {
        let joints = add(&mut document, &mut binary, "VEC4", 4, &[joint, 9., 9., 9.].repeat(4));
        let weights = add(&mut document, &mut binary, "VEC4", 4, weights.map(|w| [w, 0., 0., 0.]).as_flattened());
        let attributes = &mut document["meshes"][0]["primitives"][0]["attributes"];
        attributes[format!("JOINTS_{set}")] = json!(joints);
        attributes[format!("WEIGHTS_{set}")] = json!(weights);
    }
    document["skins"] = json!([{"joints": [2, 3], "inverseBindMatrices": binds}]);
    document["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": morph}]);
    document["meshes"][0]["primitives"][0]["mode"] = json!(0);
    let points = read("a.glb", glb_with(&document, &binary)).1.points();
    let expected = [[101.0, 0.0, 0.0], [101.0, 1.0, 0.0], [101.0, 1.0, 0.0], [101.0, 1.0, 0.0]];
    assert!(points.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-9), "{points:?}");

    document["skins"][0]["joints"] = json!([2]);
    refused("a.glb", glb_with(&document, &binary), "uses joint 1, but its skin has only 1");
    document["skins"][0]["joints"] = json!([2, 3, 3]);
    refused("a.glb", glb_with(&document, &binary), "only 2 inverse bind matrices");
}

#[test]
fn a_skinned_mesh_stands_where_its_joints_put_it_and_not_its_node() {
    let armature = json!({"translation": [10, 0, 0], "children": [1, 2]});
    let mut document =
        document(json!([armature, {"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 5, 0]}]));
    document["skins"] = json!([{"joints": [2], "inverseBindMatrices": 1}]);
    document["bufferViews"][0]["byteLength"] = json!(112);
    let binds = json!({"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 1, "type": "MAT4"});
    document["accessors"].as_array_mut().unwrap().push(binds);
    let bind = floats(&[2., 0., 0., 0., 0., 2., 0., 0., 0., 0., 2., 0., 0., -5., 0., 1.]);
    let info = read("a.glb", glb_with(&document, &[corners(), bind].concat())).0;
    assert_eq!((info.min, info.max), (Some([10.0, 0.0, 0.0]), Some([12.0, 2.0, 0.0])));
}

#[test]
fn morph_targets_that_multiply_the_work_are_refused() {
    let (mut document, mut binary) = (document(json!([{"mesh": 0}])), corners());
    let all = add(&mut document, &mut binary, "VEC3", 30_000, &[0.0; 90_000]);
    let primitive = json!({"attributes": {"POSITION": all}, "targets": vec![json!({"POSITION": all}); 20_000]});
    document["meshes"][0] = json!({"primitives": [primitive], "weights": vec![1; 20_000]});
    refused("a.glb", glb_with(&document, &binary), "past the limit");
}

#[test]
fn a_nearly_clear_splat_and_a_point_without_data_are_skipped() {
    let mut document = document(json!([{"mesh": 0, "scale": [2, 2, 2]}]));
    let mut binary = floats(&[0., 0., 0., 1., 0., 0., 0., 1., f32::MIN, 1., 1., 0.]);
    let opacity = add(&mut document, &mut binary, "SCALAR", 4, &[0.001, 0.1, 1.0, 1.0]);
    document["meshes"][0]["primitives"] =
        json!([{"attributes": {"POSITION": 0, "KHR_gaussian_splatting:OPACITY": opacity}, "mode": 0}]);
    let (info, content) = read("a.glb", glb_with(&document, &binary));
    assert_eq!((info.skipped, content.records), (2, vec![None, Some([2.0, 0.0, 0.0]), None, Some([2.0, 2.0, 0.0])]));
}
