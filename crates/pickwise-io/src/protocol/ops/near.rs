//! `near`: the cloud points and target centres nearest to a place.

use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Parsed, Whole};
use crate::protocol::filter::OwnedFilter;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Near {
    at: [f64; 3],
    count: Option<Whole<usize>>,
    radius: Option<f64>,
    filter: OwnedFilter,
}

#[derive(Serialize)]
struct Found {
    hits: Vec<Neighbour>,
}

#[derive(Serialize)]
struct Neighbour {
    id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u32>,
    at: [f64; 3],
    distance: f64,
}

impl Op for Near {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let (filter, mut found) = (self.filter.borrow(), Vec::new());
        let mut near = state.scene.near().filter(&filter);
        if let Some(Whole(count)) = self.count {
            near = near.count(count);
        }
        if let Some(radius) = self.radius {
            near = near.radius(radius);
        }
        stopwatch.time(|| near.find(self.at, &mut found))?;
        let answer = |pickwise::Neighbour { id, index, at, distance, .. }| Neighbour { id, index, at, distance };
        Ok(Found { hits: found.into_iter().map(answer).collect() })
    }
}
