//! `cast`: the first occluder on a segment.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Given, Parsed, Whole};
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cast {
    from: [f64; 3],
    to: [f64; 3],
    #[serde(default)]
    blockers: Given<Whole<u32>>,
}

#[derive(Serialize)]
struct Blocker {
    blocked: bool,
    id: Option<u64>,
    distance: Option<f64>,
    at: Option<[f64; 3]>,
    triangle: Option<u32>,
}

impl Op for Cast {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let hit = stopwatch.time(|| state.scene.cast(self.from, self.to, self.blockers.or(u32::MAX)))?;
        Ok(Blocker {
            blocked: hit.is_some(),
            id: hit.map(|hit| hit.id),
            distance: hit.map(|hit| hit.distance),
            at: hit.map(|hit| hit.at),
            triangle: hit.map(|hit| hit.triangle),
        })
    }
}
