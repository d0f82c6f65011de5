//! Finds the JSON, and in a GLB file the binary chunk.

use std::io::Read;
use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::document::Document;
use crate::input::Input;
use crate::parse::depth::{DEEPEST, is_too_deep};
use crate::parse::encoding::{open_text, quote};
use crate::parse::scalar::u32_at;
use crate::{Error, Result};

/// The document, and where the binary chunk lies in the file.
pub(super) fn open(input: &Input<'_>) -> Result<(Document, Option<Range<u64>>)> {
    if input.head(4)? != b"glTF" {
        return Ok((parse(input.cursor(0))?, None));
    }
    let head = input.bytes(0, 20, "the GLB header")?;
    match u32_at(&head, 4) {
        1 => return Err(version_1()),
        2 => {}
        version => refuse!(Unsupported, "GLB version {version} cannot be read; export it as glTF 2"),
    }
    let (total, json_len) = (u64::from(u32_at(&head, 8)), u64::from(u32_at(&head, 12)));
    if total > input.len {
        refuse!(Invalid, "the file is cut short: its header claims {total} bytes, but there are {}", input.len);
    } else if &head[16..] != b"JSON" {
        refuse!(Invalid, "the GLB file does not begin with its JSON chunk");
    }
    let document = parse(&*input.bytes(20, json_len, "the JSON chunk")?)?;
    // Chunks should start on a multiple of four bytes, but some writers do not pad, or do not count the padding.
    for at in [20 + json_len, (20 + json_len).next_multiple_of(4)] {
        if let Ok(chunk) = input.bytes(at, 8, "a chunk's header")
            && &chunk[4..] == b"BIN\0"
        {
            let len = u64::from(u32_at(&chunk, 0));
            if !input.holds(at + 8, len) {
                refuse!(Invalid, "the file is cut short: its binary chunk claims {len} bytes");
            }
            return Ok((document, Some(at + 8..at + 8 + len)));
        }
    }
    Ok((document, None))
}

fn version_1() -> Error {
    fault!(Unsupported, "this is glTF 1, which cannot be read; convert it with `gltf-pipeline -i old.gltf -o new.glb`")
}

fn parse(file: impl Read) -> Result<Document> {
    #[derive(Deserialize)]
    struct Outline {
        asset: Option<Asset>,
    }
    #[derive(Deserialize)]
    struct Asset {
        version: Option<Value>,
        #[serde(rename = "minVersion")]
        least_version: Option<Value>,
    }
    let mut json = Vec::new();
    open_text(file)?.read_to_end(&mut json).map_err(Error::from_io)?;
    if is_too_deep(&json) {
        refuse!(Limit, "the JSON is nested deeper than the limit of {DEEPEST}");
    }
    // Padding is sometimes zeros, and names are sometimes not UTF-8.
    let json = String::from_utf8_lossy(&json);
    let json = json.trim_end_matches(['\0', ' ']);
    let damaged = |error: serde_json::Error| match error.is_eof() {
        true => fault!(Invalid, "the file is cut short: its JSON does not end"),
        false => fault!(Invalid, "the glTF JSON is damaged: {:.200}", crate::field::printable(&error.to_string())),
    };
    let Some(asset) = serde_json::from_str::<Outline>(json).map_err(damaged)?.asset else {
        refuse!(Unsupported, "this JSON has no \"asset\", so it is not glTF; a scene file has to be given by itself");
    };
    let [version, least] = [asset.version, asset.least_version].map(|it| Some(it?.to_string().replace('"', "")));
    if let Some(least) = least.filter(|least| least.parse().is_ok_and(|least: f64| least > 2.0)) {
        refuse!(Unsupported, "the file needs a reader of glTF {}; export it as glTF 2.0", quote(least));
    }
    let version = version.unwrap_or("1".into());
    match version.split('.').next() {
        Some("0" | "1") => Err(version_1()),
        Some("2") => {
            check_lists(json)?;
            serde_json::from_str(json).or_else(|error| parse_loosely(json).ok_or_else(|| damaged(error)))
        }
        _ => refuse!(Unsupported, "glTF version {} cannot be read; export it as glTF 2", quote(version)),
    }
}

/// An entry of these lists may be three bytes of text and forty times that in memory, so they are counted first.
fn check_lists(json: &str) -> Result<()> {
    const MOST: usize = 1 << 22;
    #[derive(Deserialize)]
    struct Lists {
        scenes: Option<Vec<IgnoredAny>>,
        nodes: Option<Vec<IgnoredAny>>,
        meshes: Option<Vec<IgnoredAny>>,
        materials: Option<Vec<IgnoredAny>>,
        skins: Option<Vec<IgnoredAny>>,
        buffers: Option<Vec<IgnoredAny>>,
    }
    // What cannot be counted is refused when it is parsed.
    if json.len() > 3 * MOST
        && let Ok(Lists { scenes, nodes, meshes, materials, skins, buffers }) = serde_json::from_str(json)
        && [scenes, nodes, meshes, materials, skins, buffers].iter().flatten().map(Vec::len).sum::<usize>() > MOST
    {
        refuse!(Limit, "the file lists more nodes, meshes and the like than the limit of {MOST}");
    }
    Ok(())
}

/// A second try, for whole numbers written as `4.0`, which the specification allows, and for `null` as "not given".
fn parse_loosely(json: &str) -> Option<Document> {
    /// A tree of values takes many times the memory of its text.
    const LONGEST: usize = 1 << 22;
    fn tidy(value: &mut Value) {
        match value {
            Value::Array(values) => values.iter_mut().for_each(tidy),
            Value::Object(entries) => {
                entries.retain(|_, value| !value.is_null());
                entries.values_mut().for_each(tidy);
            }
            _ => {
                if let Some(whole) = value.as_f64().filter(|&number| number as u32 as f64 == number) {
                    *value = (whole as u32).into();
                }
            }
        }
    }
    let mut value = (json.len() <= LONGEST).then(|| serde_json::from_str(json).ok())??;
    tidy(&mut value);
    serde_json::from_value(value).ok()
}
