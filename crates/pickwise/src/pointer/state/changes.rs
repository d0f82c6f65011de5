//! The changes of state that the calls share, and the events that they bring about.

use super::Pointer;
use crate::pointer::candidates::still_there;
use crate::pointer::history::SLACK;
use crate::pointer::hover::Hover;
use crate::pointer::offset::LastPress;
use crate::pointer::report::{Events, sureness};
use crate::pointer::{EventKind, Report};
use crate::{Hit, Scene};

impl Pointer {
    pub(super) fn timed_out(&self, time: f64) -> bool {
        self.lost_since.is_some_and(|since| time - since >= self.settings.grace - SLACK)
    }

    /// Moves the clock on without a sample.
    pub(super) fn advance(&mut self, scene: &Scene, time: f64, events: &mut Events) {
        self.time = time;
        if self.timed_out(time) {
            self.cancel_press(events);
            self.show(None, events);
            self.hover = None;
        }
        self.drop_missing_press(scene, events);
    }

    pub(super) fn drop_missing_press(&mut self, scene: &Scene, events: &mut Events) {
        let Some(capture) = &mut self.capture else { return };
        match still_there(scene, capture.hit) {
            Some(hit) => capture.hit = hit,
            None => self.cancel_press(events),
        }
    }

    pub(super) fn cancel_press(&mut self, events: &mut Events) {
        if let Some(capture) = self.capture.take() {
            events.push(EventKind::Cancel, capture.hit.owner);
        }
    }

    /// The only place where the hover changes, so that every enter has its leave.
    pub(super) fn show(&mut self, hover: Option<Hit>, events: &mut Events) {
        let [old, new] = [self.shown, hover].map(|hit| hit.map(|hit| hit.owner));
        if old != new {
            old.into_iter().for_each(|id| events.push(EventKind::Leave, id));
            new.into_iter().for_each(|id| events.push(EventKind::Enter, id));
            self.dwelt = new.filter(|_| self.capture.is_none()).map(|_| 0.0);
        }
        self.shown = hover;
    }

    pub(super) fn click_by_dwell(&mut self, scene: &Scene, hover: &Hover, mut events: Events) -> Report {
        let due = self.settings.dwell > 0.0 && self.dwelt.is_some_and(|dwelt| dwelt >= self.settings.dwell - SLACK);
        let Some(hit) = self.shown.filter(|_| due) else { return self.report_with(events) };
        for kind in [EventKind::Press, EventKind::Release, EventKind::Click] {
            events.push(kind, hit.owner);
        }
        self.dwelt = None;
        self.last_press = Some(LastPress::new(scene, self.offset, Some((hover, hover.snapshot()))));
        Report { picked: Some(hit), dwell: 1.0, ..self.report_with(events) }
    }

    pub(super) fn report_with(&self, events: Events) -> Report {
        let hover = self.hover.as_ref();
        let runner_up =
            hover.zip(self.shown).and_then(|(hover, shown)| hover.near.iter().find(|hit| hit.owner != shown.owner));
        let dwelt = self.dwelt.filter(|_| self.settings.dwell > 0.0);
        Report {
            hover: self.shown,
            picked: self.capture.map(|capture| capture.hit),
            runner_up,
            sureness: hover.map_or(0.0, |hover| sureness(self.settings.rule_for(&hover.sample), self.shown, runner_up)),
            dwell: dwelt.map_or(0.0, |dwelt| (dwelt / self.settings.dwell).min(1.0)),
            dragging: self.capture.is_some_and(|capture| capture.dragging),
            ray: hover.map(Hover::ray),
            raw: hover.map(|hover| hover.sample.ray),
            events,
        }
    }
}
