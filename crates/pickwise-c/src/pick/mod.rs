//! Picks, their explanations, snaps and selections.

mod explain;
mod hit;
mod rule;
mod search;
mod select;
mod snap;

pub use explain::*;
pub use hit::*;
pub use rule::*;
pub use search::*;
pub use select::*;
pub use snap::*;
