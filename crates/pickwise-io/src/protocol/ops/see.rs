//! `see`: who shows in a cone.

use pickwise::sight::{Cone, Observer, Outline, Seen, Test, Unseen, Verdict, Vision};
use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Given, Id, Object, Parsed, Whole, apart};
use crate::protocol::filter::OwnedFilter;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct See {
    from: [f64; 3],
    dir: [f64; 3],
    up: Option<[f64; 3]>,
    owner: Option<Id>,
    #[serde(default)]
    half_angle: Given<f64>,
    vertical_half_angle: Option<f64>,
    #[serde(default)]
    range: Given<Option<f64>>,
    #[serde(default)]
    cones: Given<Vec<Object<Cone>>>,
    #[serde(default)]
    near_radius: Given<f64>,
    #[serde(default)]
    test: Given<Test>,
    #[serde(default)]
    layers: Given<Whole<u32>>,
    #[serde(default)]
    blockers: Given<Whole<u32>>,
    filter: OwnedFilter,
    #[serde(default)]
    explain: Given<bool>,
    outline: Option<Object<Outline>>,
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
        let vision = self.vision()?;
        let (mut observer, filter) =
            (Observer::new(self.from, self.dir, &vision), self.filter.borrow().blockers(vision.blockers));
        (observer.up, observer.owner) = (self.up, self.owner.map(|owner| owner.0));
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

impl See {
    fn vision(&self) -> Parsed<Vision> {
        apart!(self.cones: half_angle, vertical_half_angle, range);
        let mut vision = Vision::default().cones(match &self.cones.0 {
            Some(cones) => cones.iter().map(|cone| cone.0).collect(),
            None => {
                let (half_angle, range) = (self.half_angle.required("half_angle")?, self.range.required("range")?);
                vec![
                    Cone::new(half_angle, range.unwrap_or(f64::INFINITY)).vertical_half_angle(self.vertical_half_angle),
                ]
            }
        });
        self.test.update(&mut vision.test);
        self.near_radius.update(&mut vision.near_radius);
        vision.layers = self.layers.or(vision.layers);
        vision.blockers = self.filter.add_blockers(self.blockers.or(vision.blockers));
        Ok(vision)
    }
}

fn sighting(Seen { id, exposure, part, distance, glimpse, cone, .. }: Seen) -> Sighting {
    Sighting { id, exposure, part, distance, glimpse, cone }
}

fn miss(Verdict { id, distance, angle, unseen, .. }: Verdict) -> Option<Miss> {
    unseen.map(|why: Unseen| Miss { id, why: why.name(), occluder: why.occluder(), distance, angle })
}
