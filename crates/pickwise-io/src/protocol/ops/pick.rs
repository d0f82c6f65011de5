//! `pick`: the best hits along a ray or at a pixel.

use pickwise::{Candidate, IntoRule, Rule};
use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Given, Object, Parsed, Whole, within};
use crate::protocol::answer::HitAnswer;
use crate::protocol::camera::CameraFields;
use crate::protocol::filter::OwnedFilter;
use crate::protocol::pointing::{Pointing, RayFields};
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    ray: Option<Object<RayFields>>,
    camera: Option<Object<CameraFields>>,
    pixel: Option<[f64; 2]>,
    rule: Option<Rule>,
    filter: OwnedFilter,
    #[serde(default)]
    count: Given<Whole<usize>>,
    /// How many candidates to give reasons for.
    explain: Option<Whole<usize>>,
}

#[derive(Serialize)]
struct Picked {
    hits: Vec<HitAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Candidate>>,
}

impl Op for Pick {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let pointing = Pointing::new(&state.scene, self.ray, self.camera, self.pixel)?;
        let aim = pointing.aim()?;
        let (filter, rule) = (self.filter.borrow(), self.rule.into_rule(&aim));
        within("rule", rule.check())?;
        let search = || state.scene.search(aim, rule).filter(&filter);
        let mut hits = Vec::new();
        match self.count.or(1) {
            1 => hits.extend(stopwatch.time(|| search().best())?),
            count => stopwatch.time(|| search().top(count, &mut hits))?,
        }
        let explanation = self.explain.map(|Whole(count)| search().explain(count)).transpose()?;
        let hits = hits.into_iter().map(|hit| HitAnswer::new(hit, &state.scene)).collect();
        Ok(Picked { hits, candidates: explanation.map(|it| it.candidates) })
    }
}
