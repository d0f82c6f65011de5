//! What a targeter says after each call.

/// What one action came to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<'a> {
    /// The target after the action.
    pub target: Option<u64>,
    /// What [`Action::Next`](super::Action::Next) would take now, unless the settings turn that off.
    pub soft_target: Option<u64>,
    /// What happened, in order: comings and goings by id, then changes to the lock.
    pub events: &'a [Event],
}

/// Something that happened in one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "event", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// There was no target, and now there is one.
    #[non_exhaustive]
    Acquired {
        /// The new target.
        id: u64,
    },
    /// One target took the place of another.
    #[non_exhaustive]
    Changed {
        /// The new target.
        id: u64,
        /// The old target.
        from: u64,
    },
    /// The lock ended.
    #[non_exhaustive]
    Lost {
        /// The old target.
        id: u64,
        /// What ended it.
        why: Reason,
    },
    /// The player used the target.
    #[non_exhaustive]
    Interacted {
        /// The target.
        id: u64,
    },
    /// A thing joined the list of those on screen.
    #[non_exhaustive]
    Entered {
        /// Its owner.
        id: u64,
    },
    /// A thing left the list of those on screen.
    #[non_exhaustive]
    Exited {
        /// Its owner.
        id: u64,
    },
}

impl Event {
    /// The thing that the event is about.
    pub fn id(&self) -> u64 {
        match *self {
            Self::Acquired { id }
            | Self::Changed { id, .. }
            | Self::Lost { id, .. }
            | Self::Interacted { id }
            | Self::Entered { id }
            | Self::Exited { id } => id,
        }
    }

    /// The event's name in every language: `acquired`, `changed`, `lost`, `interacted`, `entered` or `exited`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Acquired { .. } => "acquired",
            Self::Changed { .. } => "changed",
            Self::Lost { .. } => "lost",
            Self::Interacted { .. } => "interacted",
            Self::Entered { .. } => "entered",
            Self::Exited { .. } => "exited",
        }
    }
}

choices! {
    /// Why a lock ended. Where several hold, the first of this list is given.
    pub enum Reason {
        /// The player dropped it.
        Cleared = "cleared",
        /// No part of it is in the scene any more.
        Removed = "removed",
        /// It is disabled, or the filter leaves it out.
        Filtered = "filtered",
        /// Its nearest part is outside the filter's range from the player.
        OutOfRange = "out_of_range",
        /// No part of it is on screen.
        OffScreen = "off_screen",
        /// Every part of it that is on screen is behind something.
        Hidden = "hidden",
    }
}
