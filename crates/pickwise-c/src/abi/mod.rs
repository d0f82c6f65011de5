//! How values cross the boundary: errors, pointers, enums, handles and settings.

#[macro_use]
mod choice;
#[macro_use]
mod handle;
mod memory;
#[macro_use]
mod settings;
mod sized;
pub(crate) mod status;

pub(crate) use choice::{Choice, choose};
pub(crate) use handle::{Handle, create, destroy, exclusive, shared};
pub(crate) use memory::{List, Out, bytes_of, read, slice, text};
pub(crate) use settings::Stands;
pub(crate) use sized::{HasSize, init, load, load_all};
pub(crate) use status::{Fault, Result, guard};
