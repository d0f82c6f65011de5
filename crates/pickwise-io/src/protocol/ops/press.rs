//! `press`: the pointer's button goes down.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::Parsed;
use crate::protocol::report::ReportAnswer;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Press {
    time: f64,
}

impl Op for Press {
    fn run(self, State { scene, pointer, .. }: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        Ok(ReportAnswer::of_pick(&stopwatch.time(|| pointer.press(scene, self.time))?, scene))
    }
}
