//! `cancel`: ends a press without a click.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::Parsed;
use crate::protocol::report::ReportAnswer;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cancel {}

impl Op for Cancel {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        Ok(ReportAnswer::of_hover(&stopwatch.time(|| state.pointer.cancel()), &state.scene))
    }
}
