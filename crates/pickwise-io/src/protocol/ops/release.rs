//! `release`: the pointer's button comes up.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::Parsed;
use crate::protocol::report::ReportAnswer;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Release {
    time: f64,
}

impl Op for Release {
    fn run(self, State { scene, pointer, .. }: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        Ok(ReportAnswer::of_pick(&stopwatch.time(|| pointer.release(scene, self.time))?, scene))
    }
}
