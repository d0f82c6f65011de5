//! What awareness reports.

use pickwise::awareness::{Event, EventKind, Meter, Stage};

use crate::{PwBool, PwVec3};

/// What an observer makes of an owner.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwStage {
    /// Nothing has caught the eye yet.
    Unaware = 0,
    /// Suspicious, or searching for someone who was lost.
    Noticed = 1,
    /// Certain.
    Spotted = 2,
}
mirror!(PwStage = Stage: Unaware, Noticed, Spotted);

/// A change of stage.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwAwarenessEventKind {
    /// The meter of an unaware observer has filled to `notice_at`.
    Noticed = 0,
    /// The meter is full.
    Spotted = 1,
    /// The meter for a spotted owner has drained to `lose_at`: time to search.
    Lost = 2,
    /// The meter is empty again: time to go back to the patrol.
    Forgotten = 3,
}
mirror!(PwAwarenessEventKind = EventKind: Noticed, Spotted, Lost, Forgotten);

/// Something that happened between the last two updates.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwAwarenessEvent {
    /// The observer's id.
    pub observer: u64,
    /// The owner.
    pub id: u64,
    /// The moment at which the meter passed the threshold.
    pub time: f64,
    /// Where the owner was last seen.
    pub last_position: PwVec3,
    /// What happened.
    pub kind: PwAwarenessEventKind,
}

impl From<&Event> for PwAwarenessEvent {
    fn from(&Event { kind, observer, id, time, last_position, .. }: &Event) -> Self {
        Self { observer, id, time, last_position: last_position.into(), kind: kind.into() }
    }
}

/// How aware one observer is of one owner.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwMeter {
    /// The observer's id.
    pub observer: u64,
    /// The owner.
    pub id: u64,
    /// From 0 to 1.
    pub level: f64,
    /// The centre of the owner's target that was last seen, as it was then.
    pub last_position: PwVec3,
    /// The time of that sighting.
    pub last_seen: f64,
    /// What the observer makes of it.
    pub stage: PwStage,
    /// Whether the owner showed at the last look.
    pub in_sight: PwBool,
}

impl From<Meter> for PwMeter {
    fn from(Meter { observer, id, level, stage, in_sight, last_position, last_seen, .. }: Meter) -> Self {
        let (last_position, stage, in_sight) = (last_position.into(), stage.into(), in_sight.into());
        Self { observer, id, level, last_position, last_seen, stage, in_sight }
    }
}
