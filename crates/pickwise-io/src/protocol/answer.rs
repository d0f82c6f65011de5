//! What an op hands back.

use std::time::Duration;

use pickwise::Hit;
use serde::Serialize;

use crate::json::{Fault, Parsed};

/// A JSON object on one line. A number that is not finite is written as `null`.
pub(super) struct Answer(pub String);

impl Answer {
    pub fn new(object: &impl Serialize) -> Parsed<Self> {
        serde_json::to_string(object).map(Self).map_err(Fault::sentence)
    }

    pub fn with_time(mut self, time: Duration) -> Self {
        self.0.pop();
        let comma = if self.0.len() > 1 { "," } else { "" };
        Self(self.0 + &format!("{comma}\"nanos\":{}}}", time.as_nanos()))
    }
}

/// The answer `{}`, of an op that only changes something.
#[derive(Serialize)]
pub(super) struct Done {}

#[derive(Serialize)]
pub(super) struct HitAnswer {
    id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u32>,
    /// Only where it is not the id.
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<u64>,
    at: [f64; 3],
    distance: f64,
    score: f64,
    touch: Option<f64>,
}

impl From<Hit> for HitAnswer {
    fn from(Hit { id, owner, index, at, distance, score, touch, .. }: Hit) -> Self {
        Self { id, index, owner: (owner != id).then_some(owner), at, distance, score, touch }
    }
}
