//! `reset`: replaces the scene, and forgets all else.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Op;
use crate::ReadOptions;
use crate::json::{Document, Parsed, within};
use crate::protocol::answer::Done;
use crate::protocol::state::State;
use crate::scene_file::Assembly;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reset {
    /// It has a version of its own.
    scene: Box<RawValue>,
}

impl Op for Reset {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let mut assembly = Assembly::new(&state.folders, ReadOptions::default());
        let scene = within("scene", Document::new(self.scene.get()).and_then(|document| assembly.scene(document)))?;
        let build_time = assembly.building.total();
        stopwatch.add(build_time);
        *state = State { scene, build_time, folders: std::mem::take(&mut state.folders), ..State::default() };
        Ok(Done {})
    }
}
