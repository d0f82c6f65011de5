//! `step`: moves the hover on to the next candidate.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::Parsed;
use crate::protocol::filter::OwnedFilter;
use crate::protocol::report::ReportAnswer;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    filter: OwnedFilter,
}

impl Op for Step {
    fn run(self, State { scene, pointer, .. }: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let filter = self.filter.borrow();
        Ok(ReportAnswer::of_hover(&stopwatch.time(|| pointer.step(scene, &filter))?, scene))
    }
}
