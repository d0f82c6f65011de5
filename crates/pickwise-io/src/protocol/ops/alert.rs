//! `alert`: raises one meter of awareness.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Id, Parsed};
use crate::protocol::answer::Done;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alert {
    observer: Id,
    id: Id,
    at: [f64; 3],
    level: f64,
}

impl Op for Alert {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        stopwatch.time(|| state.awareness.alert(self.observer.0, self.id.0, self.at, self.level))?;
        Ok(Done {})
    }
}
