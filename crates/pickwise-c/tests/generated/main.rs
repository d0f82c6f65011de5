//! Holds the generated files to the source. With `PICKWISE_UPDATE` set, as `scripts/generate` does, it writes them.

mod header;
mod typescript;

use std::path::Path;
use std::{env, fs};

/// `path` is from the root of the repository.
fn assert_fresh(path: &str, fresh: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    if env::var_os("PICKWISE_UPDATE").is_some() {
        fs::write(&file, fresh).unwrap();
    }
    assert!(fs::read_to_string(file).unwrap().replace("\r\n", "\n") == fresh, "{path} is stale: run scripts/generate");
}
