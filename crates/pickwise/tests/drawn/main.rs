//! Meshes, the rule `visible`, snapping and selection: against plain casts on seeded random scenes, and in known scenes.

mod cost;
#[path = "../heap/mod.rs"]
mod heap;
mod known;
mod moves;
mod oracle;
mod picks;
mod selection;
mod snaps;
mod stage;
