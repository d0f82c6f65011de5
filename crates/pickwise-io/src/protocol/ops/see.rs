//! `see`: who shows in a cone.

use pickwise::sight::{Cone, Observer, Outline, Seen, Test, Unseen, Verdict, Vision};
use serde::Serialize;

use super::Op;
use crate::json::{Given, Id, Object, Parsed, Whole};
use crate::protocol::filter::OwnedFilter;
use crate::protocol::observer::with_observer_fields;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

with_observer_fields! {
    pub struct See {
        filter: OwnedFilter,
        #[serde(default)]
        explain: Given<bool>,
        outline: Option<Object<Outline>>,
    }
}

#[derive(Serialize)]
struct View {
    seen: Vec<Sighting>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unseen: Option<Vec<Miss>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outline: Option<Vec<[f64; 3]>>,
}

#[derive(Serialize)]
struct Sighting {
    id: u64,
    exposure: f64,
    part: u64,
    distance: f64,
    glimpse: [f64; 3],
    cone: Option<usize>,
}

#[derive(Serialize)]
struct Miss {
    id: u64,
    why: &'static str,
    occluder: Option<u64>,
    distance: f64,
    angle: f64,
}

impl Op for See {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let vision = self.vision(&self.filter)?;
        let (observer, filter) = (self.observer(&vision), self.filter.borrow().blockers(vision.blockers));
        let explain = self.explain.0.unwrap_or(false);

        let (scene, mut seen, mut verdicts, mut corners) = (&state.scene, Vec::new(), Vec::new(), Vec::new());
        stopwatch.time(|| {
            scene.see(&observer, &filter, &mut seen)?;
            if explain {
                scene.verdicts(&observer, &filter, &mut verdicts)?;
            }
            self.outline.map_or(Ok(()), |outline| scene.outline(&observer, &filter, &outline.0, &mut corners))
        })?;
        Ok(View {
            seen: seen.into_iter().map(sighting).collect(),
            unseen: explain.then(|| verdicts.into_iter().filter_map(miss).collect()),
            outline: self.outline.map(|_| corners),
        })
    }
}

fn sighting(Seen { id, exposure, part, distance, glimpse, cone, .. }: Seen) -> Sighting {
    Sighting { id, exposure, part, distance, glimpse, cone }
}

fn miss(Verdict { id, distance, angle, unseen, .. }: Verdict) -> Option<Miss> {
    unseen.map(|why: Unseen| Miss { id, why: why.name(), occluder: why.occluder(), distance, angle })
}
