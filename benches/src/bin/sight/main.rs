//! Line of sight beside obvhs, parry3d and Embree, and a crowd's cones beside a double loop.
//!
//! `cargo run --release --features embree --bin sight [casts] [crowd] [build]`

#[cfg(feature = "embree")]
mod build;
mod casts;
mod crowd;
mod rivals;

use pickwise_benches::{LEVELS, Level, print_machine, shared, wanted};

fn main() {
    print_machine();
    #[cfg(feature = "embree")]
    if wanted("build") {
        build::compare();
    }
    let read = |(name, metre)| {
        let path = shared(&format!("levels/{name}"))?;
        Some((name, Level::read(&path, metre).expect("the level is readable")))
    };
    let levels: Vec<_> = LEVELS.into_iter().filter_map(read).collect();
    if wanted("casts") {
        println!(
            "\n| level | blocked | library | a segment | over pickwise | other answers |\n|---|---|---|---|---|---|"
        );
        levels.iter().for_each(|(name, level)| casts::compare(name, level));
    }
    if wanted("crowd") {
        println!(
            "\n| level | seen | double loop | pickwise | on one thread | other answers |\n|---|---|---|---|---|---|"
        );
        levels.iter().for_each(|(name, level)| crowd::compare(name, level));
    }
}
