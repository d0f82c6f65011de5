//! E57 files as the `e57` crate writes them.

use std::io::Cursor;

use ::e57::{E57Writer, Quaternion, Record, RecordDataType, RecordName, RecordValue, Transform, Translation};

use crate::common::{fields, read, refused};

/// A turned and moved scan of `count` scaled integers whose second point is invalid, an empty one, and a spherical one.
pub fn file(count: i64) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut writer = E57Writer::new(&mut file, "file").unwrap();
    let scaled = |name, min, max| Record {
        name,
        data_type: RecordDataType::ScaledInteger { min, max, scale: 0.5, offset: 1.0 },
    };
    let prototype = vec![
        scaled(RecordName::CartesianX, -5, 100_000),
        scaled(RecordName::CartesianY, 2, 2),
        Record::CARTESIAN_Z_F32,
        Record::CARTESIAN_INVALID_STATE,
        Record::INTENSITY_U16,
    ];
    let mut scan = writer.add_pointcloud("a", prototype.clone()).unwrap();
    scan.set_name(Some("hall".into()));
    let rotation = Quaternion { w: 0.0, x: 0.0, y: 0.0, z: 1.0 };
    scan.set_transform(Some(Transform { rotation, translation: Translation { x: 10.0, y: 0.0, z: 0.0 } }));
    for i in 0..count {
        use RecordValue::{Integer, ScaledInteger, Single};
        let invalid = Integer(i64::from(i == 1));
        scan.add_point(vec![ScaledInteger(i), ScaledInteger(2), Single(3.0), invalid, Integer(i % 1000)]).unwrap();
    }
    scan.finalize().unwrap();
    writer.add_pointcloud("b", prototype).unwrap().finalize().unwrap();
    let spherical = vec![Record::SPHERICAL_RANGE_F64, Record::SPHERICAL_AZIMUTH_F64, Record::SPHERICAL_ELEVATION_F64];
    let mut scan = writer.add_pointcloud("c", spherical).unwrap();
    scan.add_point([4.0, 90_f64.to_radians(), 30_f64.to_radians()].map(RecordValue::Double).into()).unwrap();
    scan.finalize().unwrap();
    writer.finalize().unwrap();
    drop(writer);
    file.into_inner()
}

/// The file with other XML in place of its own.
fn with_xml(file: &[u8], change: impl Fn(String) -> String) -> Vec<u8> {
    let xml = change(String::from_utf8(::e57::E57Reader::raw_xml(Cursor::new(file)).unwrap()).unwrap());
    let mut content: Vec<u8> = file.chunks(1024).flat_map(|page| &page[..1020]).copied().collect();
    content[24..40].copy_from_slice(&[file.len() as u64, xml.len() as u64].map(u64::to_le_bytes).concat());
    content.extend(xml.bytes());
    content.resize(content.len().next_multiple_of(1020), 0);
    content.chunks(1020).flat_map(|page| [page, &crc32c::crc32c(page).to_be_bytes()].concat()).collect()
}

#[test]
fn scans_are_posed_and_numbered_on_with_invalid_points_in_their_places() {
    let file = file(50_000);
    let records = read("a.e57", &file).1.records;
    assert!(records[..50_000].iter().copied().eq((0..50_000).map(|i| (i != 1).then_some([
        9.0 - f64::from(i) / 2.0,
        -2.0,
        3.0
    ]))));
    let [Some([x, y, z])] = records[50_000..] else { panic!("one spherical point should follow") };
    assert!(x.abs() + (y - 12_f64.sqrt()).abs() + (z - 2.0).abs() < 1e-12);
    assert_eq!(fields("a.e57", &file, 49_123), "scan: hall, intensity: 123");
    assert_eq!(fields("a.e57", &file, 50_000), "scan: 2");
}

#[test]
fn a_point_that_is_valid_only_in_spherical_form_is_there() {
    use RecordValue::{Double, Integer};
    let mut file = Cursor::new(Vec::new());
    let mut writer = E57Writer::new(&mut file, "file").unwrap();
    let cartesian =
        [Record::CARTESIAN_X_F64, Record::CARTESIAN_Y_F64, Record::CARTESIAN_Z_F64, Record::CARTESIAN_INVALID_STATE];
    let spherical = [
        Record::SPHERICAL_RANGE_F64,
        Record::SPHERICAL_AZIMUTH_F64,
        Record::SPHERICAL_ELEVATION_F64,
        Record::SPHERICAL_INVALID_STATE,
    ];
    let mut scan = writer.add_pointcloud("a", [cartesian, spherical].concat()).unwrap();
    for (states, range) in [([0, 0], 7.0), ([2, 0], 7.0), ([1, 0], 7.0), ([2, 1], 7.0), ([2, 0], 0.0)] {
        let form = |first: f64, state: i64| [Double(first), Double(0.0), Double(0.0), Integer(state)];
        scan.add_point([form(1.0, states[0]), form(range, states[1])].concat()).unwrap();
    }
    scan.finalize().unwrap();
    writer.finalize().unwrap();
    drop(writer);
    let x = read("a.e57", file.into_inner()).1.records.into_iter().map(|record| record.map(|[x, ..]| x));
    assert!(x.eq([Some(1.0), Some(7.0), Some(7.0), None, None]));
}

#[test]
fn an_extension_may_reuse_a_standard_name() {
    let own = r#"<own:pose xmlns:own="urn:own" type="Structure"/><pose"#;
    let extended = with_xml(&file(3), |xml| xml.replacen("<pose", own, 1));
    assert_eq!(read("a.e57", extended).1.records[0], Some([9.0, -2.0, 3.0]));

    // The flag that is set in the second record is no longer the standard's.
    let renamed = with_xml(&file(3), |xml| {
        xml.replace("<cartesianInvalidState", r#"<own:cartesianInvalidState xmlns:own="urn:own""#)
            .replace("</cartesianInvalidState", "</own:cartesianInvalidState")
    });
    assert_eq!(read("a.e57", renamed).1.records[1], Some([8.5, -2.0, 3.0]));
}

#[test]
fn lies_and_damage_are_refused() {
    let mut file = file(3);
    let count =
        |count: &str| with_xml(&file, |xml| xml.replace("recordCount=\"3\"", &format!("recordCount=\"{count}\"")));
    refused("a.e57", count("2000000000"), "claims 2000000000 points");
    refused("a.e57", count("30"), "ends 27 points before");
    refused("a.e57", with_xml(&file, |_| "<a b='/>'>".repeat(100_000)), "nested deeper");
    refused("a.e57", with_xml(&file, |xml| xml.replace("\"single\"", "\"half\"")), "neither single nor double");
    file[100] ^= 1;
    refused("a.e57", file, "checksum");
}
