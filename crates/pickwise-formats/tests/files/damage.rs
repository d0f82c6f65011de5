//! Files of every format, cut at each byte or with a byte changed.

use serde_json::json;

use crate::common::{read, refused, sample, try_read};
use crate::{draco, e57, gltf, las, meshes, pcd, ply};

fn binary_files() -> Vec<(&'static str, Vec<u8>)> {
    let packed = draco::mesh(2, 7);
    vec![
        ("b.glb", gltf::glb_with(&draco::around(&packed, 2, 4), &packed)),
        ("a.drc", packed),
        ("b.drc", draco::cloud(2, 7)),
        ("a.las", las::file(2, 3, 5, false)),
        ("a.laz", las::file(2, 3, 5, true)),
        ("b.laz", las::file(4, 7, 5, true)),
        ("a.ply", ply::binary("binary_little_endian", <[u8]>::to_vec)),
        ("a.pcd", pcd::binary()),
        ("b.pcd", pcd::compressed(&[0, 1, 2, 4, 5])),
        ("a.e57", e57::file(3)),
        ("a.glb", gltf::glb(&gltf::document(json!([{"mesh": 0}])))),
        ("a.stl", meshes::binary_stl("solid", 2)),
    ]
}

#[test]
fn a_binary_file_that_is_cut_anywhere_is_refused_or_loses_nothing() {
    for (name, file) in binary_files() {
        let whole = read(name, &file).0;
        for len in 0..file.len() {
            match try_read(name, &file[..len], None) {
                Ok((info, _)) => assert_eq!(info, whole, "{name} cut at {len}"),
                Err(error) => assert!(error.to_string().starts_with(name)),
            }
        }
    }
}

#[test]
fn no_changed_byte_causes_a_panic() {
    let texts = ["text/survey.csv", "text/scan.pts", "pcd/grid.pcd", "stl/wedge.stl", "ply/arrow.ply", "obj/arrow.obj"];
    for (name, mut file) in binary_files().into_iter().chain(texts.map(|name| (name, sample(name).into()))) {
        let mut refusals = 0;
        for at in 0..file.len().min(1000) {
            for byte in [0xFF, b'\n'] {
                let own = std::mem::replace(&mut file[at], byte);
                refusals += usize::from(try_read(name, &file, None).is_err());
                file[at] = own;
            }
        }
        assert!(refusals > 0, "{name}");
    }
}

#[test]
fn content_counts_before_the_extension() {
    for (name, file) in binary_files() {
        assert_eq!(read("points.csv", &file).0, read(name, &file).0);
    }
    assert_eq!(read("points.ply", sample("text/bare.xyz")).0.points, 4);
    refused("a.laz", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull");
    refused("a.csv", b"PK\x03\x04\0\0\0\0", "save the sheet as CSV");
    refused("a.las", [1, 2, 3, 0, 5, 6], "the name says LAS");
}
