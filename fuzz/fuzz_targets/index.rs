//! Saved indexes. One that opens may answer wrongly, but every query has to end, in bounds.

#![no_main]

use pickwise_io::{ReadOptions, Session, Source};
use twox_hash::XxHash64;

const CAMERA: &str = r#""camera": {"eye": [20, 10, 30], "look_at": [20, 10, 0], "viewport": [0, 0, 80, 60]}"#;

/// Mends the table's checksum, which would otherwise keep every change from the parser behind it.
fn with_checksum(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut bytes, trailer) = (bytes.to_vec(), bytes.len().checked_sub(32)?);
    let table = usize::try_from(u64::from_le_bytes(*bytes[trailer..].first_chunk()?)).ok()?;
    let checksum = XxHash64::oneshot(0, bytes.get(table..trailer + 16)?);
    bytes[trailer + 16..trailer + 24].copy_from_slice(&checksum.to_le_bytes());
    Some(bytes)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let bytes = with_checksum(bytes).unwrap_or(bytes.to_vec());
    let source = Source::bytes("site.pwi", &bytes);
    if let Err(error) = pickwise_io::open_index(source) {
        return assert!(error.to_string().starts_with("site.pwi: the index"), "{error}");
    }
    drop(pickwise_io::load(source, &ReadOptions::default()));
    let Ok(loaded) = pickwise_io::load_scene(source, &ReadOptions::default()) else { return };
    let mut session = Session::new(loaded);
    for query in [
        format!(r#"{{"op": "pick", {CAMERA}, "pixel": [52, 31], "count": 3}}"#),
        format!(
            r#"{{"op": "pick", {CAMERA}, "pixel": [30, 31], "rule": {{"kind": "angle"}}, "filter": {{"classes": [0]}}}}"#
        ),
        format!(r#"{{"op": "select", {CAMERA}, "polygon": [[0, 0], [80, 0], [40, 60]], "front": {{}}, "count": 0}}"#),
        r#"{"op": "select", "filter": {"inside": [[10, 0], [30, 0], [20, 9]]}, "count": 5}"#.into(),
        r#"{"op": "near", "at": [19, 3, 0], "count": 20}"#.into(),
    ] {
        assert!(session.answer(query.as_bytes()).contains("\"hits\""), "{query}");
    }
});
