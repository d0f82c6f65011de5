//! LAS and LAZ in every point format.

use laz::{LasZipCompressor, LazVlrBuilder};
use pickwise_formats::WarningKind;

use crate::common::{fields, read, refused, warnings};

const SIZES: [usize; 11] = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];

fn put(bytes: &mut [u8], at: usize, value: &[u8]) {
    bytes[at..][..value.len()].copy_from_slice(value);
}

fn vlr(user: &str, id: u16, data: &[u8]) -> Vec<u8> {
    let mut head = [0; 54];
    put(&mut head, 2, user.as_bytes());
    put(&mut head, 18, &[id.to_le_bytes(), (data.len() as u16).to_le_bytes()].concat());
    [&head, data].concat()
}

fn is_withheld(point: u32) -> bool {
    point % 100 == 77
}

/// Point i lies at (100 + i / 4, 200, −i / 4), is of class i % 32, and has i as its intensity and as extra bytes.
pub fn file(minor: u8, format: u8, count: u32, packed: bool) -> Vec<u8> {
    let (size, mut header) = (SIZES[usize::from(format)] + 2, vec![0; [227, 227, 227, 235, 375][usize::from(minor)]]);
    let record = |i: u32| {
        let mut record = vec![0; size];
        put(&mut record, 0, &[i as i32, 0, -(i as i32)].map(i32::to_le_bytes).concat());
        [12, size - 2].into_iter().for_each(|at| put(&mut record, at, &(i as u16).to_le_bytes()));
        record[if format < 6 { 15 } else { 16 }] = i as u8 % 32;
        if is_withheld(i) {
            record[15] |= if format < 6 { 0x80 } else { 4 };
        }
        record
    };
    let records: Vec<u8> = (0..count).flat_map(record).collect();
    let mut extra = [0; 192];
    put(&mut extra, 2, b"\x03\0echo");
    let mut vlrs = vec![vlr("LASF_Spec", 4, &extra)];
    let packing = LazVlrBuilder::default().with_point_format(format, 2).unwrap().with_fixed_chunk_size(100).build();
    if packed {
        let mut data = Vec::new();
        packing.write_to(&mut data).unwrap();
        vlrs.push(vlr("laszip encoded", 22204, &data));
    }
    let (header_size, start) = (header.len() as u16, (header.len() + vlrs.concat().len()) as u32);
    put(&mut header, 0, b"LASF");
    put(&mut header, 24, &[1, minor]);
    put(&mut header, 94, &[&header_size.to_le_bytes()[..], &start.to_le_bytes(), &[vlrs.len() as u8]].concat());
    put(&mut header, 104, &[format | u8::from(packed) << 7, size as u8]);
    put(&mut header, if minor == 4 { 247 } else { 107 }, &count.to_le_bytes());
    put(&mut header, 131, &[0.25, 0.25, 0.25, 100.0, 200.0, 0.0].map(f64::to_le_bytes).concat());
    let head = [header, vlrs.concat()].concat();
    if !packed {
        return [head, records].concat();
    }
    let mut file = std::io::Cursor::new(head);
    file.set_position(start.into());
    let mut compressor = LasZipCompressor::new(file, packing).unwrap();
    compressor.compress_many(&records).unwrap();
    compressor.done().unwrap();
    compressor.into_inner().into_inner()
}

#[test]
fn every_version_and_point_format_plain_and_packed() {
    for (minor, format) in [(0, 0), (1, 1), (2, 2), (2, 3), (3, 4), (3, 5)].into_iter().chain((0..=10).map(|f| (4, f)))
    {
        for packed in [false, true] {
            let file = file(minor, format, 250, packed);
            let (info, content) = read("a.LAS", &file);
            let point = |i: u32| (!is_withheld(i)).then_some([100.0 + f64::from(i) / 4.0, 200.0, f64::from(i) / -4.0]);
            assert!(content.records.into_iter().eq((0..250).map(point)) && info.skipped == 2);
            assert!(content.classes.into_iter().eq((0..250).map(|i| i % 32)) && info.warnings.is_empty());
            let fields = fields("a.las", &file, 230);
            assert!(fields.starts_with("intensity: 230, class: 6") && fields.ends_with("echo: 230"), "{fields}");
            assert_eq!(read("a.las", self::file(minor, format, 0, packed)).0.min, None);
        }
    }
}

#[test]
fn a_header_that_lies_about_its_count() {
    for (format, packed) in [(1, false), (1, true), (6, true)] {
        let mut file = file(4, format, 250, packed);
        for count in [2_000_000_000_u64, 290, u64::MAX] {
            put(&mut file, 247, &count.to_le_bytes());
            refused("a.laz", &file, "claims");
        }
        put(&mut file, 247, &50_u64.to_le_bytes());
        assert!(warnings(&read("a.laz", &file).0).contains("counts 50 points"));
    }
}

#[test]
fn of_two_counts_that_differ_the_older_wins_where_the_format_has_it() {
    for (format, points) in [(1, 40), (6, 250)] {
        let mut file = file(4, format, 250, false);
        put(&mut file, 107, &40_u32.to_le_bytes());
        let info = read("a.las", &file).0;
        assert_eq!((info.points + info.skipped, warnings(&info).contains("both 40 and 250")), (points, format == 1));
    }
}

#[test]
fn degrees_get_a_warning() {
    let mut file = file(2, 0, 3, false);
    put(&mut file, 131, &[1e-7, 1e-7, 0.01, 11.5, 48.1, 0.0].map(f64::to_le_bytes).concat());
    assert_eq!(read("a.las", file).0.warnings[0].kind, WarningKind::Degrees);
    let Some(folder) = crate::shared::folder("formats/las") else { return };
    assert_eq!(
        read("a.las", std::fs::read(folder.join("epsg_4326.las")).unwrap()).0.warnings[0].kind,
        WarningKind::Degrees
    );
}

#[test]
fn packed_points_may_swell_only_so_far() {
    // One run, as LASzip packed files before it had chunks, in which each byte would stand for thousands of points.
    let mut file = file(4, 0, 3, true);
    put(&mut file, 375 + 54 + 192 + 54, &[1]);
    file.resize(10_000, 0);
    put(&mut file, 247, &(1_u64 << 25).to_le_bytes());
    refused("a.laz", &file, "packed point data");
    put(&mut file, 247, &((1_u64 << 25) + 1).to_le_bytes());
    refused("a.laz", &file, "past the limit of 33554432");
}
