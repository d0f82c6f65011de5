//! What a pointer reports.

use pickwise::pointer::{Event, EventKind, Report};

use crate::{PwBool, PwHit, PwRay, flagged};

/// What happened to a thing under a pointer.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwPointerEventKind {
    /// It became the hover. A leave follows before the next enter.
    Enter = 0,
    /// It is no longer the hover.
    Leave = 1,
    /// It was pressed. A release or a cancel follows before the next press.
    Press = 2,
    /// The press on it was let go, wherever the pointer is now.
    Release = 3,
    /// It was pressed and released without a drag.
    Click = 4,
    /// The press on it became a drag. Sent once for a press.
    Drag = 5,
    /// The press on it ended without a release: it is gone, tracking was lost, or another press began.
    Cancel = 6,
}
mirror!(PwPointerEventKind = EventKind: Enter, Leave, Press, Release, Click, Drag, Cancel);

/// Something that happened to a thing under a pointer.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwPointerEvent {
    /// The owner that it happened to.
    pub id: u64,
    /// What happened.
    pub kind: PwPointerEventKind,
}

impl From<&Event> for PwPointerEvent {
    fn from(event: &Event) -> Self {
        Self { id: event.id, kind: event.kind.into() }
    }
}

/// A pointer's state after a call.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwPointerReport {
    /// What to highlight. Its `owner` is the id that events name.
    pub hover: PwHit,
    /// What is held pressed, or what this call released or clicked by dwell.
    pub picked: PwHit,
    /// The best thing of another owner than the hover's.
    pub runner_up: PwHit,
    /// The aim after steadying and the learned offset, while there is one.
    pub ray: PwRay,
    /// How clearly the hover beats the runner-up, from 0 (a tie, or no hover) to 1 (no rival).
    pub sureness: f64,
    /// Progress toward a click by dwell, from 0 to 1.
    pub dwell: f64,
    /// Whether `hover` is given.
    pub has_hover: PwBool,
    /// Whether `picked` is given.
    pub has_picked: PwBool,
    /// Whether `runner_up` is given.
    pub has_runner_up: PwBool,
    /// Whether `ray` is given.
    pub has_ray: PwBool,
    /// Whether the press that is held has become a drag.
    pub dragging: PwBool,
    /// How many events the call brought about.
    pub event_count: u32,
}

impl From<&Report> for PwPointerReport {
    fn from(report: &Report) -> Self {
        let ((has_hover, hover), (has_picked, picked)) = (flagged(report.hover), flagged(report.picked));
        let ((has_runner_up, runner_up), (has_ray, ray)) = (flagged(report.runner_up), flagged(report.ray));
        Self {
            hover,
            picked,
            runner_up,
            ray,
            sureness: report.sureness,
            dwell: report.dwell,
            has_hover,
            has_picked,
            has_runner_up,
            has_ray,
            dragging: report.dragging.into(),
            event_count: report.events().len() as u32,
        }
    }
}
