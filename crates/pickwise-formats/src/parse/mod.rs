//! The tools that the readers share.

pub mod depth;
pub(crate) mod draco;
pub(crate) mod encoding;
pub(crate) mod guard;
pub(crate) mod lines;
pub(crate) mod no_data;
pub(crate) mod packed;
pub(crate) mod polygon;
pub(crate) mod roles;
pub(crate) mod scalar;
pub(crate) mod threads;
pub(crate) mod words;
