//! Whether a file's x and y are longitude and latitude.

use super::header::Header;
use crate::parse::scalar::u16_at;

pub(super) fn is_in_degrees(header: &Header) -> bool {
    // Without a label, degrees show as steps in x and y that are far finer than those in z.
    let [x, y, z] = header.layout.scale.map(f64::abs);
    by_text(header).or_else(|| by_keys(header)).unwrap_or(x.max(y) <= 1e-5 && 1e3 * x.max(y) <= z * 1.01)
}

/// From the well-known text, version 1 or 2. A projected system names the geographic one beneath it too.
fn by_text(header: &Header) -> Option<bool> {
    let text = String::from_utf8_lossy(header.vlr("LASF_Projection", 2112)?).to_ascii_uppercase();
    let names = |keywords: [&str; 3]| keywords.iter().any(|keyword| text.contains(keyword));
    if names(["PROJCS", "PROJCRS", "PROJECTEDCRS"]) {
        Some(false)
    } else {
        names(["GEOGCS", "GEOGCRS", "CS[ELLIPSOIDAL"]).then_some(true)
    }
}

/// From the GeoTIFF keys: four shorts each, after four of header.
fn by_keys(header: &Header) -> Option<bool> {
    const MODEL_TYPE: u16 = 1024;
    const GEOGRAPHIC: u16 = 2;
    let keys = header.vlr("LASF_Projection", 34735)?.as_chunks::<8>().0;
    keys.iter().skip(1).find(|key| u16_at(*key, 0) == MODEL_TYPE).map(|key| u16_at(key, 6) == GEOGRAPHIC)
}
