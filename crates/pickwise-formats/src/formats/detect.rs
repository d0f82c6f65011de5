//! Tells a file's format from its content, and failing that from its extension.

use std::io::Read;

use super::{stl, text};
use crate::input::Input;
use crate::parse::encoding::{UNMARKED, open_text};
use crate::parse::words::{number, words};
use crate::{Error, Format, Result};

pub(crate) const NAMES: &str = "LAS, LAZ, PLY, PCD, E57, CSV and other text, glTF, GLB, Draco, OBJ, STL";

/// How many bytes are looked at.
const HEAD: u64 = 1 << 16;

const TO_MESH: &str = "export it as GLB or OBJ, for example from Blender";
const UNPACK: &str = "unpack it first";

/// What people try that cannot be read: its first bytes, its name, and the way out.
const FOREIGN: &[(&[u8], &str, &str)] = &[
    (b"Kaydara FBX", "an FBX file", TO_MESH),
    (b"; FBX", "an FBX file", TO_MESH),
    (b"BLENDER", "a Blender file", TO_MESH),
    (b"PXR-USDC", "a USD file", TO_MESH),
    (b"#usda", "a USD file", TO_MESH),
    (b"ISO-10303-21", "a STEP or IFC model", TO_MESH),
    (b"#VRML", "a VRML file", TO_MESH),
    (b"OFF\n", "an OFF mesh", TO_MESH),
    (b"OFF\r", "an OFF mesh", TO_MESH),
    (b"COFF\n", "an OFF mesh", TO_MESH),
    (b"# vtk DataFile", "a VTK file", "save it as PLY, for example from ParaView"),
    (b"<?xml", "an XML file", "export the points as LAS, PLY or CSV, or the mesh as GLB"),
    (b"b3dm", "a 3D Tiles tile", "convert it with `3d-tiles-tools b3dmToGlb`"),
    (b"\x89PICKWISE INDEX", "a saved index", "open it as a scene, or give the files that it was made from"),
    (b"#ROSBAG", "a ROS bag", "export its clouds as PCD"),
    (b"ZLAS", "an Esri zLAS file", "convert it to LAS with Esri's EzLAS"),
    (b"PK\x03\x04", "a ZIP archive or a workbook", "unpack it, or save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Office document", "save the sheet as CSV"),
    (b"\x1F\x8B\x08", "a gzip archive", UNPACK),
    (b"\x28\xB5\x2F\xFD", "a Zstandard archive", UNPACK),
    (b"\xFD7zXZ", "an xz archive", UNPACK),
    (b"7z\xBC\xAF", "a 7-Zip archive", UNPACK),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the real file with `git lfs pull`"),
    (b"<!DOCTYPE html", "a web page", "download the file itself"),
    (b"<!doctype html", "a web page", "download the file itself"),
];

pub(crate) fn detect(input: &Input<'_>) -> Result<Format> {
    let head = input.head(HEAD)?;
    match head[..] {
        [] => refuse!(Invalid, "the file is empty"),
        // LASzip sets one of the two high bits of the point format.
        [b'L', b'A', b'S', b'F', ..] if head.get(104).is_some_and(|format| format & 0xC0 != 0) => {
            return Ok(Format::Laz);
        }
        [b'L', b'A', b'S', b'F', ..] => return Ok(Format::Las),
        [b'g', b'l', b'T', b'F', _, 0, 0, 0, ..] => return Ok(Format::Gltf),
        _ if head.starts_with(b"ASTM-E57") => return Ok(Format::E57),
        [b'D', b'R', b'A', b'C', b'O', 1..9, ..] => return Ok(Format::Draco),
        _ if stl::fits_binary(&head, input.len) => return Ok(Format::Stl),
        _ => {}
    }
    let named = by_extension(&input.extension());
    if named == Some(Format::Stl) && stl::nearly_fits_binary(&head, input.len) {
        return Ok(Format::Stl);
    }
    let mut text = Vec::new();
    let opened = open_text(input.cursor(0)).and_then(|it| it.take(HEAD).read_to_end(&mut text).map_err(Error::from_io));
    if let Some(format) = by_keywords(&text) {
        return Ok(format);
    }
    // The 80 bytes that open a binary STL file may say anything.
    let is_text = is_text(&text);
    if named == Some(Format::Stl) && !is_text && stl::could_be_binary(&head, input.len) {
        return Ok(Format::Stl);
    }
    opened?;
    if let Some((_, name, remedy)) = FOREIGN.iter().find(|(magic, ..)| head.starts_with(magic)) {
        refuse!(Unsupported, "this is {name}, which cannot be read; {remedy}");
    }
    match named {
        Some(Format::Stl) if !is_text => Ok(Format::Stl),
        Some(Format::Text) | None if is_text => Ok(Format::Text),
        Some(_) if is_text && has_rows_of_numbers(&text) && named != Some(Format::Obj) => Ok(Format::Text),
        Some(Format::Obj) if is_text => Ok(Format::Obj),
        Some(Format::Text) if text.contains(&0) => refuse!(Invalid, "{UNMARKED}"),
        Some(format) => refuse!(Invalid, "the name says {format}, but the content is not {format} or it is damaged"),
        None => refuse!(Unsupported, "the content is in no format that can be read ({NAMES})"),
    }
}

pub(crate) fn by_extension(extension: &str) -> Option<Format> {
    Some(match &*extension.to_ascii_lowercase() {
        "las" => Format::Las,
        "laz" => Format::Laz,
        "ply" => Format::Ply,
        "pcd" => Format::Pcd,
        "e57" => Format::E57,
        "csv" | "tsv" | "xyz" | "xyzn" | "xyzrgb" | "asc" | "txt" | "pts" => Format::Text,
        "gltf" | "glb" => Format::Gltf,
        "drc" => Format::Draco,
        "obj" => Format::Obj,
        "stl" => Format::Stl,
        _ => return None,
    })
}

/// Whether a file that lies in a folder is meant as a cloud or a mesh.
pub(crate) fn is_tile(input: &Input<'_>) -> bool {
    match by_extension(&input.extension()) {
        Some(Format::Text) => text::is_table(input),
        Some(_) => true,
        // Any JSON would pass for glTF, and any notes for text.
        None => input.extension().is_empty() && !matches!(detect(input), Err(_) | Ok(Format::Text | Format::Gltf)),
    }
}

fn is_text(text: &[u8]) -> bool {
    // Old tools pad the end with zeros or close it with Ctrl-Z.
    let end = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    // One stray control character may stand in a name.
    end > 0 && text[..end].iter().filter(|&&byte| byte < 9).count() <= end.min(20) / 20 + end / 1000
}

/// The lines that are neither blank nor a `#` comment.
fn statements(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.split(|&byte| byte == b'\n' || byte == b'\r').map(<[u8]>::trim_ascii);
    lines.filter(|line| !line.is_empty() && line[0] != b'#')
}

fn by_keywords(text: &[u8]) -> Option<Format> {
    let starts =
        |line: &[u8], keyword: &str| words(line).next().is_some_and(|w| w.eq_ignore_ascii_case(keyword.as_bytes()));
    let early = |keyword: &str| statements(text).take(12).any(|line| starts(line, keyword));
    let first = statements(text).next()?;
    let is_vertex = |line: &[u8]| starts(line, "v") && words(line).skip(1).take(3).flat_map(number).count() == 3;
    let is_obj = |line: &[u8]| {
        is_vertex(line) || ["mtllib", "usemtl", "o", "g", "s", "vn", "vt", "f"].iter().any(|word| starts(line, word))
    };
    if first.eq_ignore_ascii_case(b"ply") {
        Some(Format::Ply)
    } else if (early("fields") || early("columns")) && (early("data") || early("version") || early("size")) {
        Some(Format::Pcd)
    } else if first.starts_with(b"{") {
        Some(Format::Gltf)
    } else if first.get(..5).is_some_and(|word| word.eq_ignore_ascii_case(b"solid")) && early("endsolid")
        || early("facet") && early("vertex")
    {
        Some(Format::Stl)
    } else {
        (is_obj(first) && statements(text).any(is_vertex)).then_some(Format::Obj)
    }
}

/// Whether some text under another format's extension is plainly a table: numbers from its second line on.
fn has_rows_of_numbers(text: &[u8]) -> bool {
    let is_numbers = |line: &[u8]| line.iter().all(|byte| b"0123456789+-.,;eE \t".contains(byte));
    statements(text).nth(1).is_some() && statements(text).skip(1).take(20).all(is_numbers)
}
