//! The native half of the Godot addon: the core's scene and state machines as Godot classes.
//!
//! The nodes that a game uses are GDScript, in `project/addons/pickwise`. They call these classes and turn the events
//! that come back into signals, so no signal is ever emitted while Rust holds a borrow.
//!
//! Godot's bindings refuse calls from other threads. A game may instantiate a scene on one, so no node makes an object
//! of these classes until it is at work in the tree.

mod assist;
mod cloud;
mod convert;
mod editor;
mod fields;
mod hits;
mod limbs;
mod mesh;
mod moment;
mod part;
mod parts;
mod pointer;
mod query;
mod regions;
mod report;
mod scene;
mod targeter;
mod tracker;
mod transforms;
mod watcher;
mod zones;

use godot::prelude::*;

struct Pickwise;

// SAFETY: the library is used from Godot's main thread, and shares no object with other threads.
#[gdextension]
unsafe impl ExtensionLibrary for Pickwise {}
