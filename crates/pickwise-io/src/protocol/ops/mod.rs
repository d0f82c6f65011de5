//! The ops. Each is a struct of the query's fields in a file of its name, and a row in [`OPS`].

mod add;
mod aim;
mod alert;
mod assist;
mod cancel;
mod cast;
mod confirm;
mod lead;
mod near;
mod offset;
mod pick;
mod press;
mod release;
mod remove;
mod reset;
mod see;
mod select;
mod set;
mod snap;
mod stats;
mod step;
mod target;
mod watch;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::state::State;
use crate::json::{Document, Fault, Parsed};
use crate::stopwatch::Stopwatch;

/// A query's fields, less `op` and `version`. It derives `Deserialize` with `deny_unknown_fields`.
trait Op: DeserializeOwned {
    /// Checks all fields before it changes anything, and runs its library call, and nothing else, under the stopwatch.
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize>;
}

type Run = fn(&mut State, Document<'_>, &Stopwatch) -> Parsed<Answer>;

const OPS: &[(&str, Run)] = &[
    ("pick", answer::<pick::Pick>),
    ("snap", answer::<snap::Snap>),
    ("select", answer::<select::Select>),
    ("near", answer::<near::Near>),
    ("target", answer::<target::Target>),
    ("cast", answer::<cast::Cast>),
    ("see", answer::<see::See>),
    ("watch", answer::<watch::Watch>),
    ("alert", answer::<alert::Alert>),
    ("assist", answer::<assist::Assist>),
    ("lead", answer::<lead::Lead>),
    ("add", answer::<add::Add>),
    ("set", set::answer),
    ("remove", answer::<remove::Remove>),
    ("reset", answer::<reset::Reset>),
    ("stats", answer::<stats::Stats>),
    ("aim", answer::<aim::Aim>),
    ("press", answer::<press::Press>),
    ("release", answer::<release::Release>),
    ("cancel", answer::<cancel::Cancel>),
    ("confirm", answer::<confirm::Confirm>),
    ("step", answer::<step::Step>),
    ("offset", answer::<offset::Offset>),
];

fn answer<T: Op>(state: &mut State, query: Document<'_>, stopwatch: &Stopwatch) -> Parsed<Answer> {
    Answer::new(&query.read::<T>(&["op"])?.run(state, stopwatch)?)
}

pub(super) fn run(state: &mut State, query: Document<'_>, stopwatch: &Stopwatch) -> Parsed<Answer> {
    #[derive(Deserialize)]
    struct Named {
        op: String,
    }
    let Named { op } = query.read(&[])?;
    let Some((_, run)) = OPS.iter().find(|(name, _)| *name == op) else {
        let names: Vec<String> = OPS.iter().map(|(name, _)| format!("{name:?}")).collect();
        return Err(Fault::of("op", format!("must be one of {}, not {op:?}", names.join(", "))));
    };
    run(state, query, stopwatch)
}
