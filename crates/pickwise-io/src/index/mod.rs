//! Saved indexes as files: a cloud for each source file, with a note that leads back to it.

mod note;
mod open;
mod save;

pub(crate) use note::Fingerprint;
pub(crate) use open::info_of;
pub use open::{IndexFile, is_index, open_index};
pub use save::{INDEX_MEMORY, save_cloud, save_index};
