//! `confirm`: says which thing the last press was meant for.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Id, Parsed};
use crate::protocol::answer::Done;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Confirm {
    id: Id,
}

impl Op for Confirm {
    fn run(self, State { scene, pointer, .. }: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        stopwatch.time(|| pointer.confirm(scene, self.id.0))?;
        Ok(Done {})
    }
}
