//! Tests that run the `pickwise` program as a user would.

mod cases;
mod edits;
mod files;
mod kit;
mod limits;
mod models;
mod picks;
mod pictures;
mod queries;
mod scene_files;
mod score;
mod shell;
mod sight;
