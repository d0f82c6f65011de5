//! `target`: tab targeting and lock-on.

use std::collections::HashMap;

use pickwise::targeting::{Action, Event, Frame, Indicator, Preset, Settings, Targeter};
use pickwise::{Camera, Scene};
use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Fault, Given, Id, Object, Parsed, Whole, required};
use crate::protocol::camera::CameraFields;
use crate::protocol::filter::OwnedFilter;
use crate::protocol::settings::Changes;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    action: ActionName,
    time: f64,
    camera: Object<CameraFields>,
    player: [f64; 3],
    facing: Option<[f64; 3]>,
    preset: Option<Preset>,
    settings: Changes,
    filter: OwnedFilter,
    /// A game may send its stick with every action.
    stick: Option<[f64; 2]>,
    pixel: Option<[f64; 2]>,
    #[serde(default)]
    id: Given<Id>,
    tiers: Option<HashMap<Id, Whole<i32>>>,
    priorities: Option<HashMap<Id, f64>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ActionName {
    Next,
    Previous,
    Left,
    Right,
    Flick,
    Click,
    Interact,
    Use,
    Nearest,
    Clear,
    Update,
    Set,
}

#[derive(Serialize)]
struct Targeted {
    target: Option<u64>,
    /// Those of the lock. Comings and goings have lists of their own, so that they do not drown these.
    events: Vec<Event>,
    soft_target: Option<u64>,
    on_screen: Vec<u64>,
    entered: Vec<u64>,
    exited: Vec<u64>,
    indicator: Option<Indicator>,
}

impl Op for Target {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let (action, camera) = (self.action()?, self.camera.0.camera(&state.scene)?);
        let (tiers, priorities) = (self.tiers.unwrap_or_default(), self.priorities.unwrap_or_default());
        let tier = |id| tiers.get(&Id(id)).map_or(0, |tier| tier.0);
        let priority = |id| priorities.get(&Id(id)).copied().unwrap_or(0.0);

        let frame = Frame::new(self.time, &camera, self.player);
        let frame = frame.filter(self.filter.borrow()).tier(&tier).priority(&priority);
        let frame = self.facing.map_or(frame, |facing| frame.facing(facing));
        let frame = self.pixel.map_or(frame, |pixel| frame.cursor(pixel));

        // New settings are tried on a copy, so that a refused query changes nothing.
        let (settings, mut copy) =
            (self.settings.over(self.preset.unwrap_or_default().settings(), Settings::check)?, None);
        if settings != *state.targeter.settings() {
            copy.insert(state.targeter.clone()).set_settings(settings)?;
        }
        let targeter = copy.as_mut().unwrap_or(&mut state.targeter);
        let acted = stopwatch.time(|| targeter.act(&state.scene, &frame, action).map(drop));
        acted.map_err(|error| Fault::from(error).renamed("cursor", "pixel"))?;
        if let Some(copy) = copy {
            state.targeter = copy;
        }
        Ok(targeted(&state.targeter, &state.scene, &camera))
    }
}

impl Target {
    fn action(&self) -> Parsed<Action> {
        if self.id.is_some() && self.action != ActionName::Set {
            return Err(Fault::of("id", "is only for the action \"set\""));
        }
        Ok(match self.action {
            ActionName::Next => Action::Next,
            ActionName::Previous => Action::Previous,
            ActionName::Left => Action::Left,
            ActionName::Right => Action::Right,
            ActionName::Flick => Action::Flick(required(self.stick, "stick")?),
            ActionName::Click => Action::Click(required(self.pixel, "pixel")?),
            ActionName::Interact => Action::Interact,
            ActionName::Use => Action::Use,
            ActionName::Nearest => Action::Nearest,
            ActionName::Clear => Action::Clear,
            ActionName::Update => Action::Update,
            ActionName::Set => Action::Set(self.id.required("id")?.0),
        })
    }
}

fn targeted(targeter: &Targeter, scene: &Scene, camera: &Camera) -> Targeted {
    let mut answer = Targeted {
        target: targeter.target(),
        events: Vec::new(),
        soft_target: targeter.soft_target(),
        on_screen: targeter.on_screen().iter().map(|candidate| candidate.id).collect(),
        entered: Vec::new(),
        exited: Vec::new(),
        indicator: targeter.indicator(scene, camera),
    };
    for &event in targeter.events() {
        match event {
            Event::Entered { id, .. } => answer.entered.push(id),
            Event::Exited { id, .. } => answer.exited.push(id),
            _ => answer.events.push(event),
        }
    }
    answer
}
