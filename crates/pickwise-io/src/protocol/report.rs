//! What the pointer's ops answer.

use pickwise::pointer::{EventKind, Report};
use pickwise::{Hit, Scene};
use serde::Serialize;

use super::answer::HitAnswer;

#[derive(Serialize)]
pub(super) struct ReportAnswer {
    hover: Option<u64>,
    picked: Option<u64>,
    hit: Option<HitAnswer>,
    events: Vec<EventAnswer>,
    runner_up: Option<u64>,
    sureness: f64,
    dwell: f64,
    dragging: bool,
}

#[derive(Serialize)]
struct EventAnswer {
    event: EventKind,
    id: u64,
}

impl ReportAnswer {
    /// The report, with the hover as its `hit`.
    pub fn of_hover(report: &Report, scene: &Scene) -> Self {
        Self::new(report, report.hover, scene)
    }

    /// The report, with what was picked as its `hit`.
    pub fn of_pick(report: &Report, scene: &Scene) -> Self {
        Self::new(report, report.picked, scene)
    }

    fn new(report: &Report, hit: Option<Hit>, scene: &Scene) -> Self {
        let owner = |hit: Option<Hit>| hit.map(|hit| hit.owner);
        Self {
            hover: owner(report.hover),
            picked: owner(report.picked),
            hit: hit.map(|hit| HitAnswer::new(hit, scene)),
            events: report.events().iter().map(|event| EventAnswer { event: event.kind, id: event.id }).collect(),
            runner_up: owner(report.runner_up),
            sureness: report.sureness,
            dwell: report.dwell,
            dragging: report.dragging,
        }
    }
}
