//! Screen picks among moving spheres, and surface picks and lassos on a scan.
//!
//! `cargo run --release --bin screen [one] [hundred] [edits] [scan]`

mod edits;
mod frames;
mod rivals;
mod scan;

use pickwise_benches::{print_machine, read_points, shared, wanted};

fn main() {
    print_machine();
    if wanted("one") {
        frames::compare(1, &[(20, 200)]);
    }
    if wanted("hundred") {
        frames::compare(100, &[(0, 100), (1000, 1100)]);
    }
    if wanted("edits") {
        edits::compare();
    }
    if let Some(path) = Some("clouds/autzen_stadium.laz").filter(|_| wanted("scan")).and_then(shared) {
        scan::compare(&read_points(&path));
    }
}
