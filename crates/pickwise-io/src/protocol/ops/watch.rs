//! `watch`: one update of awareness.

use std::collections::HashMap;

use pickwise::awareness::{Event, EventKind, Meter, Settings, Stage};
use pickwise::sight::{Cone, Observer, Test, Vision};
use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Fault, Given, Id, Object, Parsed, Whole, within};
use crate::protocol::filter::OwnedFilter;
use crate::protocol::observer::with_observer_fields;
use crate::protocol::settings::Changes;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Watch {
    time: f64,
    observers: Vec<Object<ObserverFields>>,
    factors: Option<HashMap<Id, f64>>,
    settings: Changes,
    filter: OwnedFilter,
}

with_observer_fields! {
    struct ObserverFields {
        id: Id,
    }
}

#[derive(Serialize)]
struct Watched {
    events: Vec<EventAnswer>,
    meters: Vec<MeterAnswer>,
}

#[derive(Serialize)]
struct EventAnswer {
    event: EventKind,
    observer: u64,
    id: u64,
    time: f64,
    last_position: [f64; 3],
}

#[derive(Serialize)]
struct MeterAnswer {
    observer: u64,
    id: u64,
    level: f64,
    stage: Stage,
    in_sight: bool,
    last_position: [f64; 3],
    last_seen: f64,
}

impl Op for Watch {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let visions = self.observers.iter().map(|fields| within("observers", fields.0.vision(&self.filter)));
        let visions = visions.collect::<Parsed<Vec<_>>>()?;
        let observers =
            self.observers.iter().zip(&visions).map(|(fields, vision)| (fields.0.id.0, fields.0.observer(vision)));
        // The filter's own `blockers` are in each vision by now.
        let (observers, filter) = (Vec::from_iter(observers), self.filter.borrow().blockers(0));

        // The update runs on a copy, so that a refused query changes nothing.
        let (mut awareness, mut events) = (state.awareness.clone(), Vec::new());
        awareness.set_settings(self.settings.over(Settings::default(), Settings::check)?)?;
        awareness.clear_factors();
        for (Id(owner), factor) in self.factors.unwrap_or_default() {
            awareness.set_factor(owner, factor).map_err(|error| Fault::from(error).renamed("factor", "factors"))?;
        }
        stopwatch.time(|| awareness.update(&state.scene, self.time, &observers, &filter, &mut events))?;
        state.awareness = awareness;
        Ok(Watched {
            events: events.into_iter().map(event).collect(),
            meters: state.awareness.meters().map(meter).collect(),
        })
    }
}

fn event(Event { kind, observer, id, time, last_position, .. }: Event) -> EventAnswer {
    EventAnswer { event: kind, observer, id, time, last_position }
}

fn meter(Meter { observer, id, level, stage, in_sight, last_position, last_seen, .. }: Meter) -> MeterAnswer {
    MeterAnswer { observer, id, level, stage, in_sight, last_position, last_seen }
}
