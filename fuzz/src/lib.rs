//! What must hold for any bytes that are offered as a file.

use pickwise_io::{Error, ReadOptions, Records, Sink, Source};

/// A query that lists the things in a small scene.
pub const PICK_ALL: &[u8] =
    br#"{"op": "pick", "ray": {"from": [0, 0, 1], "dir": [0, 0, -1]}, "rule": {"kind": "angle", "max_angle": 180}, "count": 20}"#;

/// Checks each piece that a reader delivers, and counts it.
#[derive(Default)]
struct Witness {
    records: u64,
    finite: u64,
    triangles: u64,
}

impl Sink for Witness {
    fn records(&mut self, records: Records<'_>) {
        let count = records.points.len();
        assert_eq!(u64::from(records.first), self.records);
        assert!(records.classes.is_none_or(|classes| classes.len() == count));
        assert!(records.colours.is_none_or(|colours| colours.len() == count));
        self.records += count as u64;
        self.finite += records.points.iter().filter(|point| point.iter().all(|axis| axis.is_finite())).count() as u64;
    }

    fn mesh(&mut self, vertices: &[[f64; 3]], triangles: &[[u32; 3]]) {
        assert!(vertices.as_flattened().iter().all(|axis| axis.is_finite()));
        assert!(triangles.as_flattened().iter().all(|&corner| (corner as usize) < vertices.len()));
        self.triangles += triangles.len() as u64;
    }
}

/// The file is refused in a short message that names it, or is read with counts that agree and records that are there.
pub fn read(name: &str, bytes: &[u8], columns: Option<&str>) {
    let (source, options) = (Source::bytes(name, bytes), ReadOptions::default().colours(true).columns(columns));
    let check = |error: &Error| {
        let message = error.to_string();
        assert!(
            message.starts_with(name) && message.len() < 8192 && !message.contains(char::is_control),
            "{message:?}"
        );
    };
    let mut witness = Witness::default();
    let (info, parts) = match pickwise_io::read_parts(source, &options, &mut witness) {
        Ok(read) => read,
        Err(error) => return check(&error),
    };
    assert_eq!((info.points, info.triangles), (witness.finite, witness.triangles));
    assert_eq!(info.min.is_some(), info.points + info.triangles > 0);
    for part in parts {
        assert!(!part.mesh.triangles.is_empty() && part.transform.iter().all(|value| value.is_finite()));
        Witness::default().mesh(&part.mesh.vertices, &part.mesh.triangles);
    }
    if let Some(last) = witness.records.checked_sub(1) {
        match pickwise_io::record(source, last as u32, &options) {
            // The other fields of a LAZ or E57 record may be damaged where its position is not.
            Err(error) => assert!(!error.cause().starts_with("there is no record"), "{error}"),
            Ok(fields) => assert!(fields.iter().all(|field| !field.to_string().contains(char::is_control))),
        }
    }
}

/// Mends the checksums of an E57 file, which would otherwise keep every change from the parser behind them.
pub fn with_checksums(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if bytes.starts_with(b"ASTM-E57") {
        for page in bytes.chunks_exact_mut(1024) {
            let (content, checksum) = page.split_at_mut(1020);
            checksum.copy_from_slice(&crc32c::crc32c(content).to_be_bytes());
        }
    }
    bytes
}
