//! What an op hands back.

use std::time::Duration;

use pickwise::{Hit, Scene};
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

/// A hit as `pickwise run` writes it. What a hit does not have is left out, but for `touch`.
#[derive(Debug, Serialize)]
pub struct HitAnswer {
    id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u32>,
    /// Only where it is not the id.
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    at: [f64; 3],
    distance: f64,
    score: f64,
    touch: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    triangle: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    barycentric: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<[f64; 3]>,
}

impl HitAnswer {
    /// The scene gives a mesh's name.
    pub fn new(hit: Hit, scene: &Scene) -> Self {
        let Hit { id, owner, index, at, distance, score, touch, gap, triangle, barycentric, normal, .. } = hit;
        let (owner, name) = ((owner != id).then_some(owner), name_of(id, scene));
        Self { id, index, owner, name, at, distance, score, touch, gap, triangle, barycentric, normal }
    }
}

pub(super) fn name_of(id: u64, scene: &Scene) -> Option<String> {
    scene.mesh(id)?.name.as_deref().map(String::from)
}
