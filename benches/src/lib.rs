//! What the benchmarks share: inputs, timing, and a hash of the answers to print beside each time.

mod bound;
#[cfg(feature = "embree")]
pub mod embree;
mod inputs;
mod level;
mod timing;

pub use bound::{Line, single};
pub use inputs::{Terrain, read_points, shared, signed, vector};
pub use level::{LEVELS, Level};
pub use timing::{Times, duration, hash, print_machine, timed, wanted};
