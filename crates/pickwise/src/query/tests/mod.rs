//! Picks and regions against brute force on seeded random scenes, and scenes with known answers.

mod attached;
mod behind_scans;
mod bounds;
mod brute;
mod cameras;
mod cost;
mod hidden;
mod known;
mod made;
mod neighbours;
mod properties;
mod regions;
mod scans;
mod stalls;
mod upkeep;

use fearless_simd::Level;

use crate::platform::FORCED_LEVEL;

/// Runs `test` on each seed, taking turns among all the vector paths that this machine has.
///
/// `PICKWISE_SOAK=100` runs a hundred times as many seeds, and `PICKWISE_SEED` only one.
fn for_seeds(count: u64, test: impl Fn(&mut fastrand::Rng)) {
    let best = Level::new();
    let mut levels = vec![best, Level::fallback()];
    #[cfg(target_arch = "x86_64")]
    levels.extend([best.as_avx2().map(Level::Avx2), best.as_sse2().map(Level::Sse2)].into_iter().flatten());
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    let times = std::env::var("PICKWISE_SOAK").map_or(1, |times| times.parse().unwrap());
    let only = std::env::var("PICKWISE_SEED").map(|seed| seed.parse().unwrap());
    for seed in only.map_or(0..count * times, |seed| seed..seed + 1) {
        FORCED_LEVEL.set(Some(levels[seed as usize % levels.len()]));
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test(&mut fastrand::Rng::with_seed(seed))));
        assert!(outcome.is_ok(), "seed {seed} failed on the {} path", crate::simd());
    }
}
