//! `stats`: what the scene cost.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Op;
use crate::json::Parsed;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats {}

impl Op for Stats {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        Ok(json!({
            "build_seconds": state.build_time.as_secs_f64(),
            "bytes": stopwatch.time(|| state.scene.bytes()),
            "simd": pickwise::simd(),
            "threads": pickwise::threads(),
        }))
    }
}
