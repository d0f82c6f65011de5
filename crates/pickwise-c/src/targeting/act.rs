//! What the player asks for, and what comes of it.

use std::mem::MaybeUninit;

use pickwise::targeting::{Action, Event, Reason};

use super::{PwFrame, PwTargeter, PwTargetingCandidate, with_frame};
use crate::abi::{List, Out, Result, choose, exclusive, guard, read, shared};
use crate::{PwBool, PwScene, PwStatus, PwVec2, flagged};

/// What the player asks for. Every action but `use` first does all that an update does.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwActionKind {
    /// Nothing: refreshes the list of those on screen, and keeps or loses the lock.
    Update = 0,
    /// The next target of the lap, or the best if there is no lap yet.
    Next = 1,
    /// Back along the lap.
    Previous = 2,
    /// One step left across the screen.
    Left = 3,
    /// One step right across the screen.
    Right = 4,
    /// The position of `stick`. Send it every frame: a held stick makes one step.
    Flick = 5,
    /// A click at `pixel`.
    Click = 6,
    /// Uses the target if it is eligible now. Otherwise it takes the best, and uses that.
    Interact = 7,
    /// Drops the target.
    Clear = 8,
    /// Takes the owner of `id`, on screen or not.
    Set = 9,
    /// The eligible target nearest to the player, whatever its tier or zone.
    Nearest = 10,
    /// Uses what `pw_targeter_usable` gives for this frame's filter, and leaves the lock alone.
    Use = 11,
}
choice!(PwActionKind: Update, Next, Previous, Left, Right, Flick, Click, Interact, Clear, Set, Nearest, Use);

/// An action with its argument. The fields of other kinds are ignored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwAction {
    /// What to do.
    pub kind: MaybeUninit<PwActionKind>,
    /// For a flick: x right and y up, each from -1 to 1.
    pub stick: PwVec2,
    /// For a click, in device pixels.
    pub pixel: PwVec2,
    /// The target to set.
    pub id: u64,
}

impl PwAction {
    unsafe fn to_core(self) -> Result<Action> {
        Ok(match choose("kind", self.kind)? {
            PwActionKind::Update => Action::Update,
            PwActionKind::Next => Action::Next,
            PwActionKind::Previous => Action::Previous,
            PwActionKind::Left => Action::Left,
            PwActionKind::Right => Action::Right,
            PwActionKind::Flick => Action::Flick(self.stick.into()),
            PwActionKind::Click => Action::Click(self.pixel.into()),
            PwActionKind::Interact => Action::Interact,
            PwActionKind::Nearest => Action::Nearest,
            PwActionKind::Use => Action::Use,
            PwActionKind::Clear => Action::Clear,
            PwActionKind::Set => Action::Set(self.id),
        })
    }
}

/// What one action came to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwTargetingReport {
    /// The target after the action.
    pub target: u64,
    /// What the action `next` would take now, unless the settings turn that off.
    pub soft_target: u64,
    /// Whether `target` is given.
    pub has_target: PwBool,
    /// Whether `soft_target` is given.
    pub has_soft_target: PwBool,
    /// How many events the action brought about.
    pub event_count: u32,
}

/// What happened in targeting.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwTargetingEventKind {
    /// There was no target, and now there is one.
    Acquired = 0,
    /// One target took the place of another.
    Changed = 1,
    /// The lock ended.
    Lost = 2,
    /// The player used the target.
    Interacted = 3,
    /// A thing joined the list of those on screen.
    Entered = 4,
    /// A thing left the list of those on screen.
    Exited = 5,
}

/// Why a lock ended.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwReason {
    /// The event is not the end of a lock.
    None = 0,
    /// The player dropped it.
    Cleared = 1,
    /// No part of it is in the scene any more.
    Removed = 2,
    /// It is disabled, or the filter leaves it out.
    Filtered = 3,
    /// Its nearest part is outside the filter's range from the player.
    OutOfRange = 4,
    /// No part of it is on screen.
    OffScreen = 5,
    /// Every part of it that is on screen is behind something.
    Hidden = 6,
}
mirror!(PwReason = Reason: Cleared, Removed, Filtered, OutOfRange, OffScreen, Hidden);

/// Something that happened in one action.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwTargetingEvent {
    /// The owner that it is about. For a change, the new target.
    pub id: u64,
    /// For a change, the old target.
    pub from: u64,
    /// What happened.
    pub kind: PwTargetingEventKind,
    /// For a loss, what ended the lock.
    pub why: PwReason,
}

impl From<&Event> for PwTargetingEvent {
    fn from(event: &Event) -> Self {
        let of = |kind| Self { id: event.id(), from: 0, kind, why: PwReason::None };
        match *event {
            Event::Acquired { .. } => of(PwTargetingEventKind::Acquired),
            Event::Changed { from, .. } => Self { from, ..of(PwTargetingEventKind::Changed) },
            Event::Lost { why, .. } => Self { why: why.into(), ..of(PwTargetingEventKind::Lost) },
            Event::Interacted { .. } => of(PwTargetingEventKind::Interacted),
            Event::Entered { .. } => of(PwTargetingEventKind::Entered),
            Event::Exited { .. } => of(PwTargetingEventKind::Exited),
            _ => unreachable!("every event is listed"),
        }
    }
}

/// Looks at the scene, keeps or loses the lock, and then does what the player asks. Call it for each input, and on
/// frames without one. `action` may be NULL for an update, and so may `report`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_act(
    targeter: *mut PwTargeter,
    scene: *const PwScene,
    frame: *const PwFrame,
    action: *const PwAction,
    report: *mut PwTargetingReport,
) -> PwStatus {
    guard(|| {
        let (mut targeter, scene) = (exclusive(targeter)?, shared(scene)?);
        let action = if action.is_null() { Action::Update } else { read("action", action)?.to_core()? };
        with_frame(frame, &mut |frame| {
            let report = Out::optional("report", report)?;
            let done = targeter.act(&scene, frame, action)?;
            let ((has_target, target), (has_soft_target, soft_target)) =
                (flagged(done.target), flagged(done.soft_target));
            let event_count = done.events.len() as u32;
            report.put(PwTargetingReport { target, soft_target, has_target, has_soft_target, event_count })
        })
    })
}

/// What the action `use` would use with this frame, for a prompt such as "Press E": the target if this frame's filter
/// finds it eligible, and otherwise the best that is. `id` is 0 where nothing is `found`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_usable(
    targeter: *mut PwTargeter,
    scene: *const PwScene,
    frame: *const PwFrame,
    id: *mut u64,
    found: *mut PwBool,
) -> PwStatus {
    guard(|| {
        let (mut targeter, scene) = (exclusive(targeter)?, shared(scene)?);
        with_frame(frame, &mut |frame| {
            let (id, found) = (Out::new("id", id)?, Out::new("found", found)?);
            let usable = targeter.usable(&scene, frame)?;
            found.put(usable.is_some())?;
            id.put(usable.unwrap_or(0))
        })
    })
}

/// Lists the events of the last action: comings and goings by id, then changes to the lock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_events(
    targeter: *const PwTargeter,
    events: *mut PwTargetingEvent,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| List::new("events", events, capacity, count)?.fill(shared(targeter)?.events()))
}

/// Lists those who could be targeted at the last action, by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_on_screen(
    targeter: *const PwTargeter,
    candidates: *mut PwTargetingCandidate,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| List::new("candidates", candidates, capacity, count)?.fill(shared(targeter)?.on_screen()))
}
