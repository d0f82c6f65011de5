//! The C interface of pickwise. `include/pickwise.h` is generated from this crate, and opens with its conventions.
//!
//! # Safety
//!
//! Every function has the same contract: a pointer is null, or is valid for what its type and count say until the call
//! returns, and a handle has not been freed. All else is checked. Only `abi/` follows a pointer, and the exported
//! functions pass their caller's promise on to it, so they do not repeat it at each use.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]
// The core's enums are `#[non_exhaustive]`, so a match needs `_`. This refuses a `_` that hides a variant.
#![deny(clippy::wildcard_enum_match_arm)]

#[macro_use]
mod abi;
mod assist;
mod awareness;
mod camera;
mod filter;
#[cfg(feature = "json")]
mod json;
mod library;
mod mesh;
mod near;
mod pick;
mod pointer;
mod points;
mod scene;
mod sight;
mod targeting;
mod values;

pub use abi::status::{PwStatus, pw_last_error};
pub use assist::*;
pub use awareness::*;
pub use camera::*;
pub use filter::*;
#[cfg(feature = "json")]
pub use json::*;
pub use library::*;
pub use mesh::*;
pub use near::*;
pub use pick::*;
pub use pointer::*;
pub use points::*;
pub use scene::*;
pub use sight::*;
pub use targeting::*;
pub use values::*;
