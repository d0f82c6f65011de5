//! One player's target, and the actions that change it.

use std::fmt;

use super::context::Context;
use super::eligible::{CAPACITY, Eligible};
use super::finder::Finder;
use super::flick::{self, Stick};
use super::lap::Lap;
use super::lock::Lock;
use super::ranking::Ranking;
use super::scan::Scan;
use super::{Action, Candidate, Chart, Event, Frame, Indicator, Preset, Reason, Report, Settings, click};
use crate::query::SkipSets;
use crate::{Camera, Result, Scene, check};

/// One player's target. Call [`act`](Self::act) for each input, and with [`Action::Update`] on frames without one.
#[derive(Clone)]
pub struct Targeter {
    settings: Settings,
    time: f64,
    state: State,
    finder: Finder,
    skip_sets: SkipSets,
}

#[derive(Clone)]
struct State {
    lock: Lock,
    soft_target: Option<u64>,
    events: Vec<Event>,
    eligible: Eligible,
    ranking: Ranking,
    /// Whether `ranking` ranks everyone in this call. That runs the game's closures, so it is done only if needed.
    ranked: bool,
    lap: Lap,
    scan: Scan,
    stick: Stick,
}

impl Default for Targeter {
    fn default() -> Self {
        let state = State {
            lock: Lock::default(),
            soft_target: None,
            events: Vec::with_capacity(2 * CAPACITY),
            eligible: Eligible::new(),
            ranking: Ranking::new(),
            ranked: false,
            lap: Lap::new(),
            scan: Scan::new(),
            stick: Stick::default(),
        };
        Self {
            settings: Settings::default(),
            time: f64::NEG_INFINITY,
            state,
            finder: Finder::new(),
            skip_sets: SkipSets::default(),
        }
    }
}

impl Targeter {
    /// A targeter for one kind of game, with no target.
    pub fn new(preset: Preset) -> Self {
        Self { settings: preset.settings(), ..Self::default() }
    }

    /// A targeter with settings of the caller's own.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        settings.check()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// The settings in use.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings and keeps the target. A lap or a scan whose zones change starts afresh.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        if settings.tab != self.settings.tab {
            self.state.lap.interrupt();
        }
        if settings.scan != self.settings.scan {
            self.state.scan.interrupt();
        }
        self.settings = settings;
        Ok(())
    }

    /// Looks at the scene, keeps or loses the lock, and then does what the player asks.
    ///
    /// An action that finds nobody leaves the target as it is. An update allocates only when more are on screen than
    /// ever before, and than 512.
    pub fn act(&mut self, scene: &Scene, frame: &Frame<'_>, action: Action) -> Result<Report<'_>> {
        let frame = &frame.filter(frame.filter.with_kept_sets(&mut self.skip_sets));
        let context = Context::new(scene, frame, &self.settings)?;
        let action = action.checked(scene)?;
        self.time = check::time(frame.time, self.time)?;
        self.state.events.clear();
        if action == Action::Use {
            let usable = self.finder.find(&context, self.state.lock);
            self.state.events.extend(usable.map(|id| Event::Interacted { id }));
        } else {
            self.state.act(action, &context);
        }
        Ok(Report { target: self.target(), soft_target: self.soft_target(), events: self.events() })
    }

    /// What [`Action::Use`] would use with this frame, for a prompt such as "Press E". It leaves the lock alone.
    ///
    /// That is the target if this frame's filter finds it eligible, and otherwise the best that is.
    pub fn usable(&mut self, scene: &Scene, frame: &Frame<'_>) -> Result<Option<u64>> {
        let frame = &frame.filter(frame.filter.with_kept_sets(&mut self.skip_sets));
        Ok(self.finder.find(&Context::new(scene, frame, &self.settings)?, self.state.lock))
    }

    /// The target.
    pub fn target(&self) -> Option<u64> {
        self.state.lock.target
    }

    /// What [`Action::Next`] would have taken straight after the last call.
    pub fn soft_target(&self) -> Option<u64> {
        self.state.soft_target
    }

    /// The events of the last call.
    pub fn events(&self) -> &[Event] {
        &self.state.events
    }

    /// Those who could be targeted at the last call, by id.
    pub fn on_screen(&self) -> &[Candidate] {
        &self.state.eligible.candidates
    }

    /// Where to draw the marks of the target, if there is one and it is still in the scene.
    pub fn indicator(&self, scene: &Scene, camera: &Camera) -> Option<Indicator> {
        self.indicator_for(scene, camera, self.target()?)
    }

    /// Where to draw the marks of any owner, such as the soft target.
    pub fn indicator_for(&self, scene: &Scene, camera: &Camera, id: u64) -> Option<Indicator> {
        Indicator::new(scene, camera, id, &self.settings)
    }

    /// The zones of `next` and the order of a fresh lap, to draw for a designer.
    pub fn chart(&self, scene: &Scene, frame: &Frame<'_>) -> Result<Chart> {
        let sets = SkipSets::default();
        let frame = &frame.filter(frame.filter.with_sets(&sets));
        Ok(Chart::new(&Context::new(scene, frame, &self.settings)?))
    }
}

impl State {
    fn act(&mut self, action: Action, context: &Context<'_>) {
        self.ranked = false;
        self.eligible.refresh(context, self.lock.glimpse);
        self.eligible.report(&mut self.events);
        self.lap.age(context);
        self.scan.age(context);
        let removed = self.lock.review(&self.eligible, context, &mut self.events) == Some(Reason::Removed);

        let cleared = self.apply(action, context);
        if removed && context.settings.advance && !cleared && self.lock.target.is_none() {
            self.tab(Lap::next, context);
        }
        self.soft_target = None;
        if context.settings.soft_target {
            if self.ranked || self.lap.is_running() {
                self.rank(context);
            } else {
                self.ranking.shortlist(&self.eligible, self.lock.target, context);
            }
            self.soft_target = self.lap.peek(&self.ranking, self.lock.target, context);
        }
    }

    /// Says whether the player asked to have no target.
    fn apply(&mut self, action: Action, context: &Context<'_>) -> bool {
        let current = self.lock.target;
        match action {
            Action::Update | Action::Use => {}
            Action::Nearest => self.jump(self.eligible.best(|candidate| Some(candidate.distance))),
            Action::Next => self.tab(Lap::next, context),
            Action::Previous => self.tab(Lap::previous, context),
            Action::Left | Action::Right => {
                let found = self.scan.step(action == Action::Right, &self.eligible, current, context);
                if self.take(found) {
                    self.lap.interrupt();
                }
            }
            Action::Flick(stick) => {
                if let Some(direction) = self.stick.push(stick, context) {
                    let held = self.stick;
                    self.jump(flick::toward(direction, &self.eligible, current, context));
                    self.stick = held;
                }
            }
            // In a split screen, such a click is another player's.
            Action::Click(pixel) if !context.frame.camera.holds(pixel.into()) => {}
            Action::Click(pixel) => match click::under(pixel.into(), &self.eligible, context) {
                None if context.settings.click_clears => return self.apply(Action::Clear, context),
                None => {}
                Some((owner, glimpse)) => {
                    self.jump(Some(owner));
                    if self.eligible.find(owner).is_none() {
                        self.lock.glimpse = glimpse;
                    }
                }
            },
            Action::Interact => {
                if self.eligible_target().is_none() {
                    self.lap.interrupt();
                    self.tab(Lap::next, context);
                }
                self.events.extend(self.eligible_target().map(|id| Event::Interacted { id }));
            }
            Action::Clear => {
                self.lock.release(Reason::Cleared, &mut self.events);
                self.lap.interrupt();
                self.scan.interrupt();
            }
            Action::Set(id) => {
                self.jump(Some(id));
                self.lock.review(&self.eligible, context, &mut self.events);
            }
        }
        action == Action::Clear
    }

    /// The target, unless only its grace or a `keep_` setting holds it.
    fn eligible_target(&self) -> Option<u64> {
        self.lock.target.filter(|&id| self.eligible.find(id).is_some())
    }

    fn rank(&mut self, context: &Context<'_>) {
        if !std::mem::replace(&mut self.ranked, true) {
            self.ranking.refresh(&self.eligible, context);
        }
    }

    fn tab(&mut self, step: fn(&mut Lap, &Ranking, Option<u64>, &Context<'_>) -> Option<u64>, context: &Context<'_>) {
        self.rank(context);
        let found = step(&mut self.lap, &self.ranking, self.lock.target, context);
        if self.take(found) {
            self.scan.interrupt();
        }
    }

    /// Takes a target that neither a lap nor a scan led to.
    fn jump(&mut self, found: Option<u64>) {
        if self.take(found) {
            self.lap.interrupt();
            self.scan.interrupt();
        }
    }

    /// Says whether the target changed. A flick is held only for as long as the target that it led to.
    fn take(&mut self, found: Option<u64>) -> bool {
        let changed = found.is_some_and(|id| self.lock.take(id, &mut self.events));
        if changed {
            self.stick = Stick::default();
        }
        changed
    }
}

impl fmt::Debug for Targeter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on_screen = self.on_screen().len();
        f.debug_struct("Targeter")
            .field("target", &self.target())
            .field("on_screen", &on_screen)
            .finish_non_exhaustive()
    }
}
