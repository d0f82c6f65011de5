//! `remove`: takes a thing or an occluder out of the scene.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Given, Id, Parsed, apart, missing};
use crate::protocol::answer::Done;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remove {
    #[serde(default)]
    id: Given<Id>,
    #[serde(default)]
    occluder: Given<Id>,
}

impl Op for Remove {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        apart!(self.id: occluder);
        match (self.id.0, self.occluder.0) {
            (Some(Id(id)), _) => stopwatch.time(|| state.scene.remove(id))?,
            (_, Some(Id(id))) => stopwatch.time(|| state.scene.remove_occluder(id))?,
            _ => return Err(missing("id", &["occluder"])),
        }
        Ok(Done {})
    }
}
