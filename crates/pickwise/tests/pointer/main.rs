//! The pointer, as a user meets it.

mod allocation;
mod events;
#[path = "../heap/mod.rs"]
mod heap;
mod hover;
mod meshes;
mod offset;
mod press;
mod rig;
