//! OBJ and STL.

use crate::common::{floats, read, refused, sample, warnings};

pub fn binary_stl(title: &str, count: u32) -> Vec<u8> {
    let triangle = |corners: [f32; 9]| [floats(&[0.0; 3]), floats(&corners), vec![0; 2]].concat();
    let (floor, wall) = ([0., 0., 0., 0., 3., 0., 4., 0., 0.], [0., 0., 0., 4., 0., 0., 0., 0., 2.5]);
    [format!("{title:80}").into_bytes(), count.to_le_bytes().into(), triangle(floor), triangle(wall)].concat()
}

#[test]
fn both_kinds_of_stl_give_one_mesh_whatever_the_title_says() {
    let clean = read("a.stl", sample("stl/wedge.stl")).0;
    assert_eq!((clean.triangles, clean.area, clean.max), (2, Some(11.0), Some([4.0, 3.0, 2.5])));
    for title in ["", "solid wedge", "solid a\nfacet normal 0 0 0\nvertex", "ply\n", "{"] {
        assert_eq!(read("a.bin", binary_stl(title, 2)).0, clean);
        assert_eq!(read("a.STL", [binary_stl(title, 2), b"\r\n".into()].concat()).0, clean, "{title}");
    }
    let text = sample("stl/wedge.stl");
    for text in [
        text.to_uppercase(),
        text.replace("2.5", "2,5"),
        text.replace("wedge", ""),
        text.replace("\n ", " ").replacen("  ", "\n", 1),
    ] {
        assert_eq!(read("a.stl", &text).0, clean, "{text}");
    }
    assert_eq!(read("a.stl", text.repeat(2)).0.triangles, 4);
}

#[test]
fn the_bytes_after_an_stl_triangle_are_a_length_only_where_the_size_of_the_file_agrees() {
    let plain = binary_stl("", 2);
    let clean = read("a.stl", &plain).0;
    let with = |word: u16, data: &[u8]| [&plain[..132], &word.to_le_bytes(), data, &plain[134..]].concat();
    for file in [with(4, &[7; 4]), with(300, &[7; 300]), with(0x801F, &[]), [with(1, &[]), b"\r\n".into()].concat()] {
        assert_eq!(read("a.stl", file).0, clean);
    }
}

#[test]
fn stl_that_is_cut_or_lies() {
    refused("a.stl", binary_stl("solid", 2_000_000_000), "claims 2000000000 triangles");
    refused("a.stl", sample("stl/wedge.stl").replace("endsolid wedge", ""), "cut short");
    assert_eq!(refused("a.stl", sample("stl/wedge.stl").replace("0 3 0", "0 x 0"), "not a number").line(), Some(5));
    let info = read("a.stl", binary_stl("", 0)).0;
    assert!(info.triangles == 2 && warnings(&info).contains("counts no triangles"));
}

#[test]
fn a_concave_obj_face_with_negative_indices_and_no_material_file() {
    let arrow = sample("obj/arrow.obj");
    for text in [arrow.clone(), arrow.replace(" -2//1", " \\\n 3/1/1"), arrow.replace("v 2 3 1", "v\t2 3 1 1.0 # tip")]
    {
        let info = read("a.obj", text).0;
        assert_eq!((info.triangles, info.area, info.points), (2, Some(4.0), 0));
    }
    assert_eq!(refused("a.obj", arrow.replace("-1//1", "5"), "vertex 5 is used").line(), Some(11));
    refused("a.obj", arrow.replace("-1//1", "-5"), "before the first");
    refused("a.obj", arrow.replace("-1//1", "0"), "not a vertex number");
    assert_eq!(refused("a.obj", format!("v 0 0 0\ncall base.obj\n{arrow}"), "another file").line(), Some(2));
}

#[test]
fn obj_vertices_without_faces_are_a_cloud() {
    assert_eq!(read("a.obj", "v 1 2 3\nv 4 5 6\nl 1 2\n").0.points, 0);
    let content = read("a.obj", "v 1 2 3 1 0 0\nv 4 5 6 0 0 1\n").1;
    assert_eq!((content.points(), content.colours), (vec![[1., 2., 3.], [4., 5., 6.]], vec![[255, 0, 0], [0, 0, 255]]));
}
