//! `lead`: where to shoot at a moving target.

use pickwise::assist::{Shot, lead};
use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::Parsed;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lead {
    from: [f64; 3],
    speed: f64,
    at: [f64; 3],
    velocity: Option<[f64; 3]>,
    gravity: Option<[f64; 3]>,
}

#[derive(Serialize)]
struct Led {
    shots: Vec<Shot>,
}

impl Op for Lead {
    fn run(self, _: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let (velocity, gravity) = (self.velocity.unwrap_or_default(), self.gravity.unwrap_or_default());
        Ok(Led { shots: stopwatch.time(|| lead(self.from, self.speed, self.at, velocity, gravity))?.to_vec() })
    }
}
