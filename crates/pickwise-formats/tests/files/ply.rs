//! PLY clouds, meshes and splats.

use crate::common::{fields, floats, read, refused, sample, warnings};

const XYZ: &str = "property float x\nproperty float y\nproperty float z\n";

pub fn binary(format: &str, bytes: fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let mut file = format!(
        "ply\nformat {format} 1.0\nelement camera 1\nproperty list uchar short lens\nelement vertex 2\nproperty short z\n\
         property list uint8 uint8 views\nproperty float64 y\nproperty half x\nproperty uchar class\nend_header\n"
    )
    .into_bytes();
    file.extend([1, 0, 0]);
    for (views, y) in [(&[0_u8][..], 0.1_f64), (&[2, 8, 9], f64::NAN)] {
        let half = 0xBE00_u16.to_le_bytes();
        file.extend(
            [bytes(&(-7_i16).to_le_bytes()), views.into(), bytes(&y.to_le_bytes()), bytes(&half), vec![6]].concat(),
        );
    }
    file
}

#[test]
fn any_order_and_type_of_property_in_both_byte_orders() {
    let reversed = |bytes: &[u8]| bytes.iter().rev().copied().collect();
    for file in [binary("binary_little_endian", <[u8]>::to_vec), binary("binary_big_endian", reversed)] {
        let content = read("a.ply", &file).1;
        assert_eq!((content.records, content.classes), (vec![Some([-1.5, 0.1, -7.0]), None], vec![6, 6]));
        assert_eq!(fields("a.ply", &file, 1), "views: 8 9, class: 6");
    }
}

#[test]
fn a_record_may_begin_with_the_byte_of_a_line_end() {
    for ending in ["\n", "\r", "\r\n"] {
        let header = format!(
            "ply\nformat binary_big_endian 1.0\nelement vertex 1\n{}end_header\n",
            XYZ.replace("float", "uchar")
        );
        assert_eq!(read("a.ply", header.replace('\n', ending) + "\n\r\n").1.points(), [[10.0, 13.0, 10.0]]);
    }
}

#[test]
fn a_byte_order_mark_does_not_shift_binary_records() {
    for (name, file) in [("a.ply", binary("binary_little_endian", <[u8]>::to_vec)), ("a.pcd", crate::pcd::binary())] {
        assert_eq!(read(name, ["\u{feff}".as_bytes(), &file].concat()).1.records, read(name, &file).1.records);
    }
}

#[test]
fn a_stray_line_end_before_binary_records_is_announced_and_one_after_them_is_not() {
    let ply = format!("ply\nformat binary_little_endian 1.0\nelement vertex 1\n{XYZ}end_header\n");
    for (name, header) in [("a.ply", &*ply), ("a.pcd", "FIELDS x y z\nPOINTS 1\nDATA binary\n")] {
        let (header, point) = (header.as_bytes(), floats(&[1.0, 2.0, 3.0]));
        assert!(warnings(&read(name, [header, b"\n", &point].concat()).0).contains("were not read"), "{name}");
        assert_eq!(warnings(&read(name, [header, &point, b"\r\n"].concat()).0), "");
    }
}

#[test]
fn faces_and_strips_make_a_mesh() {
    let info = read("a.ply", sample("ply/arrow.ply")).0;
    assert_eq!((info.points, info.triangles, info.area), (0, 2, Some(4.0)));
    let strips = format!(
        "ply\nformat ascii 1.0\nelement vertex 4\n{XYZ}element tristrips 1\nproperty list int int vertex_indices\n\
         end_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3\n-1 0 1 2\n"
    );
    assert_eq!(read("a.ply", strips).0.area, Some(1.5));
}

#[test]
fn splats_are_their_centres_plain_or_packed() {
    let harmonics = "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\n";
    let plain = format!("ply\nformat ascii 1.0\nelement vertex 1\n{XYZ}{harmonics}end_header\n1 2 3 9 0 -9\n");
    assert_eq!(read("a.ply", plain).1.colours, [[255, 128, 0]]);
    let header = format!(
        "ply\nformat binary_little_endian 1.0\nelement chunk 1\n{}{}element vertex 1\nproperty uint packed_position\nend_header\n",
        XYZ.replace("float ", "float min_"),
        XYZ.replace("float ", "float max_")
    );
    let file = [header.as_bytes(), &floats(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), &0xFFE0_07FF_u32.to_le_bytes()].concat();
    assert_eq!(read("a.ply", file).1.points(), [[4.0, 2.0, 6.0]]);
}

#[test]
fn nearly_clear_splats_are_skipped_plain_or_packed() {
    let plain = |other: &str| {
        let header =
            format!("ply\nformat ascii 1.0\nelement vertex 2\n{XYZ}property float opacity\nproperty float {other}\n");
        read("a.ply", header + "end_header\n1 2 3 -9 0\n4 5 6 -2 0\n").1.records
    };
    assert_eq!(plain("scale_0"), [None, Some([4.0, 5.0, 6.0])]);
    assert!(plain("intensity")[0].is_some());
    let packed = format!(
        "ply\nformat ascii 1.0\nelement chunk 1\n{}{}element vertex 2\nproperty uint packed_position\n\
         property uint packed_color\nend_header\n1 2 3 4 5 6\n0 {}\n0 30\n",
        XYZ.replace("float ", "float min_"),
        XYZ.replace("float ", "float max_"),
        0xFFFF_FF01_u32
    );
    assert_eq!(read("a.ply", packed).1.records, [None, Some([1.0, 2.0, 3.0])]);
}

#[test]
fn the_largest_and_lowest_floats_stand_for_no_data_in_clouds_and_meshes() {
    let header = format!("ply\nformat binary_little_endian 1.0\nelement vertex 3\n{XYZ}end_header\n");
    let info =
        read("a.ply", [header.into_bytes(), floats(&[f32::MAX, 0., 0., 0., 0., f32::MIN, 3e38, 0., 0.])].concat()).0;
    assert_eq!((info.points, info.skipped), (1, 2));
    let info = read("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 -3.402823e38\nf 1 2 3\nf 2 4 3\n").0;
    assert_eq!((info.triangles, info.skipped, info.min), (1, 1, Some([0.0; 3])));
}

#[test]
fn lies_are_refused_and_leftovers_are_announced() {
    let arrow = sample("ply/arrow.ply");
    refused("a.ply", arrow.replace("vertex 4", "vertex 2000000000"), "claims 2000000000");
    refused("a.ply", arrow.replace("9 4 0", "9 4000000000 0"), "a list claims 4000000000");
    assert_eq!(refused("a.ply", arrow.replace("0 1 2 3", "0 1 2 4"), "uses vertex 4").line(), Some(17));
    assert_eq!(refused("a.ply", arrow.replace("255 1 2 1", "255 1 2"), "fewer than the 4 values").line(), Some(14));
    assert_eq!(refused("a.ply", arrow.replace("255 1 4", "255 one 4"), "\"one\" is not a number").line(), Some(15));
    assert!(warnings(&read("a.ply", arrow + "9 3 0 1 2\n").0).contains("line 18"));
}
