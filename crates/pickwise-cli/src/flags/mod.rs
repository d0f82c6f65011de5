//! Flags that several commands share.

mod filter;
mod rule;
mod scene;
mod settings;
mod values;
mod view;

pub use filter::FilterFlags;
pub use rule::{NamedRule, rules_help};
pub use scene::SceneFlags;
pub use settings::GivenSettings;
pub use values::{BadUsage, footprint, lasso, mask, numbers, png, size};
pub use view::{ViewFlags, settle_up};
