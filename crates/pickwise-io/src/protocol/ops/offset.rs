//! `offset`: gives or restores the offset that the pointer has learned.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Given, Parsed};
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offset {
    #[serde(default)]
    offset: Given<[f64; 2]>,
}

impl Op for Offset {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        if let Some(offset) = self.offset.0 {
            stopwatch.time(|| state.pointer.set_offset(offset))?;
        }
        Ok(serde_json::json!({ "offset": state.pointer.offset() }))
    }
}
