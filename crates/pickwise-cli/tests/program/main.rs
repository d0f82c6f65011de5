//! Tests that run the `pickwise` program as a user would.

mod cases;
mod edits;
mod files;
mod indexes;
mod kit;
mod limits;
mod models;
mod picks;
mod pictures;
mod queries;
mod scene_files;
mod score;
mod selections;
mod shell;
mod sight;
