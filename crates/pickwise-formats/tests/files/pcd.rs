//! PCD in its three kinds.

use crate::common::{fields, floats, read, refused, sample, warnings};

const RECORDS: [Option<[f64; 3]>; 4] = [Some([1.0, 2.0, 3.0]), None, Some([-1.5, 0.0, 0.25]), Some([4.0, 5.0, 6.0])];

fn header(data: &str) -> Vec<u8> {
    format!("{}DATA {data}\n", sample("pcd/grid.pcd").split("DATA").next().unwrap()).into()
}

/// The bytes of each field of each point of the sample.
fn values() -> Vec<[Vec<u8>; 6]> {
    let others = [(0xFFFF_0000_u32, [7, 0, 8, 0]), (0, [0; 4]), (0xFF, [9, 0, 10, 0]), (0xFF00, [11, 0, 12, 0])];
    let point = |(at, (colour, histogram)): (Option<[f64; 3]>, (u32, [u8; 4]))| {
        let [x, y, z] = at.unwrap_or([f64::NAN; 3]).map(|axis| floats(&[axis as f32]));
        [x, y, z, vec![0xAA; 4], colour.to_le_bytes().into(), histogram.into()]
    };
    RECORDS.into_iter().zip(others).map(point).collect()
}

pub fn binary() -> Vec<u8> {
    [header("binary"), values().concat().concat()].concat()
}

fn block(header: &[u8], packed: &[u8], unpacked: u32) -> Vec<u8> {
    [header, &(packed.len() as u32).to_le_bytes(), &unpacked.to_le_bytes(), packed].concat()
}

pub fn compressed(fields: &[usize]) -> Vec<u8> {
    let plain: Vec<u8> =
        fields.iter().flat_map(|&i| values().into_iter().flat_map(move |point| point[i].clone())).collect();
    let packed: Vec<u8> = plain.chunks(32).flat_map(|run| [&[run.len() as u8 - 1], run].concat()).collect();
    block(&header("binary_compressed"), &packed, plain.len() as u32)
}

#[test]
fn all_kinds_give_the_same_organised_cloud_with_or_without_padding() {
    let padded = sample("pcd/grid.pcd").replace("1 2 3 ", "1 2 3 0 0 0 0 ");
    let texts = [sample("pcd/grid.pcd").into(), padded.into()];
    for file in texts.into_iter().chain([binary(), compressed(&[0, 1, 2, 3, 4, 5]), compressed(&[0, 1, 2, 4, 5])]) {
        let (info, content) = read("a.pcd", &file);
        assert_eq!((content.records, info.skipped, warnings(&info)), (RECORDS.into(), 1, String::new()));
        assert_eq!(content.colours, [[255, 0, 0], [0; 3], [0, 0, 255], [0, 255, 0]]);
        assert_eq!(fields("a.pcd", &file, 2), "colour: 0 0 255, histogram: 9 10");
    }
}

#[test]
fn copies_that_overlap_themselves_unpack_across_batches() {
    // One float, then 264 bytes from four back, over and over.
    let packed = [&[3][..], &floats(&[2.5]), &[0xE0, 255, 3].repeat(10_000)].concat();
    let file = block(b"FIELDS x y z\nPOINTS 220000\nDATA binary_compressed\n", &packed, 2_640_000);
    assert_eq!(read("a.pcd", file).1.points(), vec![[2.5; 3]; 220_000]);
}

#[test]
fn a_viewpoint_that_is_not_the_identity_is_announced_and_not_applied() {
    for (pose, warns) in [("0.0 0 -0 -1 0 0 0", false), ("5 0 0 1 0 0 0", true), ("0 0 0 0 1 0 0", true)] {
        let (info, content) = read("a.pcd", format!("FIELDS x y z\nVIEWPOINT {pose}\nPOINTS 1\nDATA ascii\n1 2 3\n"));
        assert_eq!((content.points()[0], warnings(&info).contains(pose)), ([1.0, 2.0, 3.0], warns));
    }
}

#[test]
fn lies_are_refused() {
    refused("a.pcd", "FIELDS x y z\nPOINTS 2000000000\nDATA binary\n123456789012", "claims 2000000000 points");
    refused("a.pcd", "FIELDS x y z\nPOINTS 2000000000\nDATA ascii\n1 2 3\n", "claims 2000000000 points");
    let claim = b"FIELDS x y z\nPOINTS 300000000\nDATA binary_compressed\n";
    refused("a.pcd", block(claim, &[0; 20], 3_600_000_000), "claims to unpack to 3600000000");
    refused("a.pcd", block(claim, &[0; 20], 120), "block holds 120 bytes");
    refused("a.pcd", block(b"FIELDS x y z\nPOINTS 1\nDATA binary_compressed\n", &[0xE0, 3, 9], 12), "damaged");
    let grid = sample("pcd/grid.pcd");
    refused("a.pcd", grid.replace("HEIGHT 2", "HEIGHT 3"), "WIDTH × HEIGHT is 6");
    refused("a.pcd", grid.replace("SIZE 4 4 4", "SIZE 4 4"), "5 entries for SIZE");
    refused("a.pcd", grid.replace("4 1 2\nW", "4 1 4000000000\nW"), "past the limit");
    refused("a.pcd", grid.replace("x y z", "a b c"), "no x, y and z");
    assert_eq!(refused("a.pcd", grid.replace("4 5 6", "4 5"), "has 5 values").line(), Some(15));
    assert!(warnings(&read("a.pcd", grid + "1 1 1 0 0 0\n").0).contains("line 16"));
}
