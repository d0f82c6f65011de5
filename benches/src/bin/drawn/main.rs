//! Picks of what is drawn in real models: how often they are wrong, and how long they take.
//!
//! `cargo run --release --features embree --bin drawn [accuracy] [speed] [wall] [MODEL…]`

mod accuracy;
mod model;
mod speed;
mod wall;

use std::path::PathBuf;

use pickwise_benches::{LEVELS, print_machine, shared, wanted};

use self::model::Model;

fn main() {
    print_machine();
    let mut files: Vec<(PathBuf, f64)> =
        std::env::args().skip(1).map(|word| (PathBuf::from(word), 1.0)).filter(|it| it.0.is_file()).collect();
    if files.is_empty() {
        files.extend(LEVELS.into_iter().filter_map(|(name, metre)| Some((shared(&format!("levels/{name}"))?, metre))));
    }
    let models: Vec<Model> = files.iter().map(|(file, metre)| Model::read(file, *metre)).collect();
    if wanted("accuracy") {
        accuracy::compare(&models);
    }
    if wanted("speed") {
        speed::compare(&models);
    }
    if wanted("wall") {
        wall::compare();
    }
}
