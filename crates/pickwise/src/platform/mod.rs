//! What the core takes from the machine: vector instructions, threads and memory hints.

#[macro_use]
mod dispatch;
mod buffer;
mod memory;
mod simd;
mod threads;

pub(crate) use buffer::{Buffer, SharedBytes};
pub(crate) use memory::{out_of_memory, prefetch, zeroed};
#[cfg(test)]
pub(crate) use simd::FORCED_LEVEL;
pub(crate) use simd::level;
pub use simd::simd;
pub(crate) use threads::map_parts;
pub use threads::threads;
