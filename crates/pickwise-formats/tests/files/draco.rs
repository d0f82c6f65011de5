//! Draco meshes and clouds, in glTF and by themselves.

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder, PointAttribute, PointCloud,
    PointCloudEncoder,
};
use pickwise_formats::{ErrorKind, Format};
use serde_json::{Value, json};

use crate::common::{floats, read, refused};
use crate::gltf::{document, glb_with};

/// The corners of a grid of `side` × `side` unit squares, each coloured by its place.
fn grid(side: u32) -> PointCloud {
    let corners = || (0..=side).flat_map(|y| (0..=side).map(move |x| (x, y)));
    let positions = corners().flat_map(|(x, y)| floats(&[x as f32, y as f32, 0.0])).collect::<Vec<_>>();
    let colours = corners().flat_map(|(x, y)| [x as u8, y as u8, 200]).collect();
    let mut cloud = PointCloud::new();
    for (kind, scalar, bytes) in [
        (GeometryAttributeType::Position, DataType::Float32, positions),
        (GeometryAttributeType::Color, DataType::Uint8, colours),
    ] {
        let mut attribute = PointAttribute::new();
        attribute.init(kind, 3, scalar, scalar == DataType::Uint8, corners().count());
        attribute.buffer_mut().write(0, &bytes);
        cloud.add_attribute(attribute);
    }
    cloud
}

fn options(level: i32) -> EncoderOptions {
    let mut options = EncoderOptions::new();
    options.set_compression_level(level);
    options.set_attribute_int(0, "quantization_bits", 4);
    options
}

/// A side of 15 is quantised without loss.
pub fn mesh(side: u32, level: i32) -> Vec<u8> {
    let (mut mesh, cloud, row) = (Mesh::new(), grid(side), side + 1);
    (0..2).for_each(|i| _ = mesh.add_attribute(cloud.attribute(i).clone()));
    for i in (0..side).flat_map(|y| (0..side).map(move |x| y * row + x)) {
        mesh.add_face([i, i + 1, i + row].map(draco_core::PointIndex));
        mesh.add_face([i + 1, i + row + 1, i + row].map(draco_core::PointIndex));
    }
    let (mut encoder, mut packed) = (MeshEncoder::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&options(level), &mut packed).unwrap();
    packed.data().into()
}

pub fn cloud(side: u32, level: i32) -> Vec<u8> {
    let (mut encoder, mut packed) = (PointCloudEncoder::new(), EncoderBuffer::new());
    encoder.set_point_cloud(grid(side));
    encoder.encode(&options(level), &mut packed).unwrap();
    packed.data().into()
}

/// A document for the grid, moved 10 along z.
pub fn around(packed: &[u8], side: u32, mode: u32) -> Value {
    let (mut document, count) = (document(json!([{"mesh": 0, "translation": [0, 0, 10]}])), (side + 1) * (side + 1));
    let attributes = json!({"POSITION": 0, "COLOR_0": 1});
    let extensions = json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": attributes}});
    document["meshes"][0]["primitives"] = json!([{"attributes": attributes, "mode": mode, "extensions": extensions}]);
    document["accessors"] = json!([
        {"componentType": 5126, "count": count, "type": "VEC3"},
        {"componentType": 5121, "normalized": true, "count": count, "type": "VEC3"},
        {"componentType": 5125, "count": 6 * side * side, "type": "SCALAR"},
    ]);
    if mode != 0 {
        document["meshes"][0]["primitives"][0]["indices"] = json!(2);
    }
    document["bufferViews"][0]["byteLength"] = json!(packed.len());
    document
}

#[test]
fn meshes_at_every_compression_level() {
    for level in 0..=10 {
        let packed = mesh(15, level);
        for (file, z) in [(glb_with(&around(&packed, 15, 4), &packed), 10.0), (packed, 0.0)] {
            let info = read("a", file).0;
            assert_eq!((info.triangles, info.area, info.max), (450, Some(225.0), Some([15.0, 15.0, z])), "{level}");
            assert!(info.warnings.is_empty() && (info.format == Format::Draco) == (z == 0.0));
        }
    }
}

#[test]
fn clouds_keep_each_points_colour() {
    for level in [0, 7] {
        let packed = cloud(15, level);
        for (file, z) in [(glb_with(&around(&packed, 15, 0), &packed), 10.0), (packed, 0.0)] {
            let content = read("a", file).1;
            let expected = content.colours.iter().map(|&[x, y, _]| [x.into(), y.into(), z]);
            assert!(content.records.len() == 256 && content.points().into_iter().eq(expected), "{level}");
        }
    }
}

#[test]
fn counts_that_lie_are_refused_before_they_are_unpacked() {
    let (mesh, mut cloud) = (mesh(15, 7), cloud(15, 0));
    for (packed, mode) in [(&mesh, 4), (&cloud, 0)] {
        let error = refused("a.glb", glb_with(&around(packed, 3, mode), packed), "claims more than the limit");
        assert_eq!(error.kind(), ErrorKind::Limit);
        refused("a.glb", glb_with(&around(packed, 20_000, mode), packed), "past the limit");
    }
    refused("a.glb", glb_with(&around(&cloud, 15, 4), &cloud), "its Draco data holds 0");
    let mut document = around(&mesh, 15, 4);
    document["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"]["attributes"]["POSITION"] =
        json!(9);
    refused("a.glb", glb_with(&document, &mesh), "no attribute 9");
    // The count of points follows the 11 bytes of the header.
    cloud[11..15].copy_from_slice(&2_000_000_000_u32.to_le_bytes());
    refused("a.drc", cloud, "claims more than the limit");
}
