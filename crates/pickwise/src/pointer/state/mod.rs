//! The pointer itself, and the calls that it takes.

mod changes;

use glam::DVec2;

use super::candidates::{Searcher, still_there};
use super::capture::Capture;
use super::history::{History, SLACK};
use super::hover::{Context, Hover};
use super::offset::{LastPress, Offset};
use super::report::Events;
use super::sample::Sample;
use super::{EventKind, Preset, Report, Settings};
use crate::query::SkipSets;
use crate::{Aim, Error, ErrorKind, Filter, Hit, Result, Scene, check};

/// Seconds without a sample after which the past no longer bears on the next one.
const PAUSE: f64 = 1.0;

/// Turns one device's samples into hover, press and release.
///
/// Times are seconds on any clock, and may repeat but not run backwards. A refused call changes nothing.
#[derive(Clone, Debug)]
pub struct Pointer {
    settings: Settings,
    offset: Offset,
    time: f64,
    hover: Option<Hover>,
    history: History,
    lost_since: Option<f64>,
    /// The hover that events have announced.
    shown: Option<Hit>,
    /// Seconds on the shown hover; `None` once it has been pressed, so that dwell clicks once for each visit.
    dwelt: Option<f64>,
    capture: Option<Capture>,
    last_press: Option<LastPress>,
    /// The owners that `step` has gone past.
    passed: Vec<u64>,
    searcher: Searcher,
    skip_sets: SkipSets,
}

impl Default for Pointer {
    fn default() -> Self {
        Self::new(Preset::default())
    }
}

impl Pointer {
    /// A pointer for one kind of device.
    pub fn new(preset: Preset) -> Self {
        Self {
            settings: preset.settings(),
            offset: Offset::default(),
            time: f64::NEG_INFINITY,
            hover: None,
            history: History::new(),
            lost_since: None,
            shown: None,
            dwelt: None,
            capture: None,
            last_press: None,
            passed: Vec::new(),
            searcher: Searcher::new(),
            skip_sets: SkipSets::default(),
        }
    }

    /// A pointer with settings of your own.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        let mut pointer = Self::default();
        pointer.set_settings(settings)?;
        Ok(pointer)
    }

    /// The settings in use.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings, and keeps the hover, the press and the offset.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// Takes a sample. The first, and one that comes a second or more after the last, hovers at once.
    pub fn aim<'a>(&mut self, scene: &Scene, time: f64, aim: impl Into<Aim<'a>>, filter: &Filter) -> Result<Report> {
        check::time(time, self.time)?;
        let sample = Sample::new(aim.into());
        let timed_out = self.timed_out(time);
        let same_kind = self.hover.is_none_or(|last| last.sample.camera.is_some() == sample.camera.is_some());
        let last = self.hover.as_ref().filter(|last| same_kind && !timed_out && time - last.time < PAUSE - SLACK);
        let filter = &filter.with_kept_sets(&mut self.skip_sets);
        let context = Context { scene, filter, settings: &self.settings, offset: self.offset };
        let hover = Hover::after(last, time, sample, &context, &mut self.searcher, &self.passed)?;

        let fresh = last.is_none();
        let watched = last.filter(|_| self.lost_since.is_none()).map_or(0.0, |last| time - last.time);
        let mut events = Events::NONE;
        if timed_out || !same_kind {
            self.cancel_press(&mut events);
        }
        if timed_out {
            self.show(None, &mut events);
        }
        if fresh {
            self.history.clear();
        }
        self.history.push(hover.snapshot());
        (self.time, self.hover, self.lost_since) = (time, Some(hover), None);
        self.dwelt = self.dwelt.map(|dwelt| if fresh { 0.0 } else { dwelt + watched });

        self.drop_missing_press(scene, &mut events);
        if let Some(capture) = &mut self.capture {
            if capture.starts_drag(scene, &hover, &self.settings) {
                events.push(EventKind::Drag, capture.hit.owner);
            }
            capture.holds_hover &= !capture.dragging && !fresh;
        }
        let held = self.capture.filter(|capture| capture.holds_hover).map(|capture| capture.hit);
        self.show(held.map(|hit| hover.near.of(hit.owner).unwrap_or(hit)).or(hover.choice), &mut events);
        Ok(self.click_by_dwell(scene, &hover, events))
    }

    /// Says that there is no sample at `time`. The hover and the press outlive that by the `grace` setting.
    pub fn lose(&mut self, scene: &Scene, time: f64) -> Result<Report> {
        check::time(time, self.time)?;
        let paused = self.hover.filter(|last| time - last.time >= PAUSE - SLACK);
        self.lost_since.get_or_insert(paused.map_or(time, |last| last.time));
        let mut events = Events::NONE;
        self.advance(scene, time, &mut events);
        self.show(self.shown.and_then(|hit| still_there(scene, hit)), &mut events);
        Ok(self.report_with(events))
    }

    /// Presses what is hovered, or what was hovered before the press jerked the aim. The answer is in `picked`.
    pub fn press(&mut self, scene: &Scene, time: f64) -> Result<Report> {
        check::time(time, self.time)?;
        let mut events = Events::NONE;
        self.advance(scene, time, &mut events);
        self.cancel_press(&mut events);
        let mut aim = None;
        if let Some(hover) = &self.hover {
            let now = hover.snapshot();
            let before = self.history.before_jerk(time, now.raw, &self.settings).filter(|_| !hover.is_pinned());
            let meant = before.unwrap_or(now);
            let hit = meant.hover.and_then(|hit| still_there(scene, hit));
            self.capture = hit.map(|hit| Capture::new(scene, hit, &meant, &now));
            aim = Some((hover, meant));
        }
        self.last_press = Some(LastPress::new(scene, self.offset, aim));
        self.show(self.capture.map(|capture| capture.hit), &mut events);
        if let Some(capture) = self.capture {
            events.push(EventKind::Press, capture.hit.owner);
            self.dwelt = None;
        }
        Ok(self.report_with(events))
    }

    /// Lets go. `picked` is what was pressed, wherever the aim is now, unless that press was cancelled.
    pub fn release(&mut self, scene: &Scene, time: f64) -> Result<Report> {
        check::time(time, self.time)?;
        let mut events = Events::NONE;
        self.advance(scene, time, &mut events);
        let capture = self.capture.take();
        if let Some(capture) = capture {
            if capture.ends_as_drag() {
                events.push(EventKind::Drag, capture.hit.owner);
            }
            events.push(EventKind::Release, capture.hit.owner);
            if !capture.dragging && !capture.ends_as_drag() {
                events.push(EventKind::Click, capture.hit.owner);
            }
        }
        self.show(self.shown.and_then(|hit| still_there(scene, hit)), &mut events);
        Ok(Report { picked: capture.map(|capture| capture.hit), ..self.report_with(events) })
    }

    /// Hovers the next candidate, and the best again after the last. It holds until the aim moves.
    ///
    /// What has been stepped past hides nothing, so this reaches things in line.
    pub fn step(&mut self, scene: &Scene, filter: &Filter) -> Result<Report> {
        let mut events = Events::NONE;
        let free = self.capture.is_none_or(|capture| !capture.holds_hover);
        if let Some(hover) = self.hover.filter(|_| free) {
            let mut passed = if hover.is_pinned() { self.passed.clone() } else { Vec::new() };
            passed.extend(self.shown.map(|hit| hit.owner));
            let context = Context { scene, filter, settings: &self.settings, offset: self.offset };
            let mut next = hover.stepped(&context, &mut self.searcher, &passed)?;
            if next.choice.is_none() {
                passed.clear();
                next = hover.stepped(&context, &mut self.searcher, &passed)?;
            }
            (self.hover, self.passed) = (Some(next), passed);
            self.show(next.choice, &mut events);
        }
        Ok(self.report_with(events))
    }

    /// Ends the press and the hover at once, as when a window loses focus. The clock may then start afresh.
    pub fn cancel(&mut self) -> Report {
        let mut events = Events::NONE;
        self.cancel_press(&mut events);
        self.show(None, &mut events);
        (self.time, self.hover, self.lost_since) = (f64::NEG_INFINITY, None, None);
        self.report_with(events)
    }

    /// The state as the last call left it, with no events.
    pub fn report(&self) -> Report {
        self.report_with(Events::NONE)
    }

    /// Says which thing the last press was meant for. The offset is learned from these calls alone.
    pub fn confirm(&mut self, scene: &Scene, id: u64) -> Result<()> {
        if !(scene.contains(id)
            || scene.has_owner(id)
            || self.last_press.is_some_and(|last_press| last_press.knows(id)))
        {
            return Err(ErrorKind::UnknownId(id).into());
        }
        let last_press = self.last_press.ok_or_else(|| Error::invalid("confirm", "needs a press before it"))?;
        self.offset = last_press.meant(scene, id, self.settings.max_offset);
        Ok(())
    }

    /// The learned correction that is added to the aim at its usual pitch, in degrees right and up.
    pub fn offset(&self) -> [f64; 2] {
        self.offset.within(self.settings.max_offset).into()
    }

    /// Restores a stored offset, of which up to `max_offset` is used. Zero starts the learning afresh.
    pub fn set_offset(&mut self, offset: impl Into<[f64; 2]>) -> Result<()> {
        let [right, up] = offset.into();
        self.offset = Offset::restored(DVec2::new(check::finite("offset", right)?, check::finite("offset", up)?));
        if let Some(last_press) = &mut self.last_press {
            last_press.before = self.offset;
        }
        Ok(())
    }
}
