//! One observer's meter for one owner.

choices! {
    /// What an observer makes of an owner.
    #[derive(PartialOrd, Ord)]
    pub enum Stage {
        /// Nothing has caught the eye yet.
        Unaware = "unaware",
        /// Suspicious, or searching for someone who was lost. It lasts until the meter is full or empty.
        Noticed = "noticed",
        /// Certain. It lasts until the meter has drained to `lose_at`.
        Spotted = "spotted",
    }
}

choices! {
    /// A change of [`Stage`].
    pub enum EventKind {
        /// The meter of an unaware observer has filled to `notice_at`.
        Noticed = "noticed",
        /// The meter is full.
        Spotted = "spotted",
        /// The meter for a spotted owner has drained to `lose_at`: time to search.
        Lost = "lost",
        /// The meter for a noticed or lost owner is empty: time to go back to the patrol.
        Forgotten = "forgotten",
    }
}

/// Something that happened between the last two updates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The observer's id.
    pub observer: u64,
    /// The owner.
    pub id: u64,
    /// The moment at which the meter passed the threshold.
    pub time: f64,
    /// Where the owner was last seen.
    pub last_position: [f64; 3],
}

/// How aware one observer is of one owner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meter {
    /// The observer's id.
    pub observer: u64,
    /// The owner.
    pub id: u64,
    /// From 0 to 1.
    pub level: f64,
    /// What the observer makes of it.
    pub stage: Stage,
    /// Whether the owner showed at the last look.
    pub in_sight: bool,
    /// The centre of the owner's target that was last seen, as it was then, or the place of a later alert.
    pub last_position: [f64; 3],
    /// The time of that sighting, or of the update that took the alert.
    pub last_seen: f64,
}
