//! The protocol of `pickwise run`: one JSON query in, one JSON answer out.
//!
//! An op is a struct in a file of `ops/`, and a row in the table there. What it remembers between queries goes in
//! `State`. The files beside this one hold the fields that several ops share.

mod answer;
mod camera;
mod filter;
mod observer;
mod ops;
mod pointing;
mod report;
mod session;
mod settings;
mod state;

pub use answer::HitAnswer;
pub use camera::camera_from_json;
pub use filter::OwnedFilter;
pub use session::Session;
