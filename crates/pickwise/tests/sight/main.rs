//! Casts, cones, outlines and awareness, through the public API.

mod alerts;
mod awareness;
mod budget;
mod casts;
mod cones;
#[path = "../heap/mod.rs"]
mod heap;
mod kit;
mod outlines;
mod random;
mod random_cones;
mod slits;
mod transmission;
mod watertight;
