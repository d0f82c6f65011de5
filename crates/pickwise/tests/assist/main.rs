//! Aim assist and leading, through the public API.

mod fairness;
#[path = "../heap/mod.rs"]
mod heap;
mod help;
mod lead;
mod range;
mod simulated;
