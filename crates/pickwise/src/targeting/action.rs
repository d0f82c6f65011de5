//! What the player asks for.

use crate::{ErrorKind, Result, Scene, check};

/// What the player asks for. Every action but [`Use`](Self::Use) first does all that [`Update`](Self::Update) does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Nothing: refreshes the list of those on screen, and keeps or loses the lock.
    Update,
    /// The next target of the lap, or the best if there is no lap yet.
    Next,
    /// Back along the lap, or the best if there is no target.
    Previous,
    /// One step left across the screen, or the target nearest the centre if there is none yet.
    Left,
    /// One step right across the screen, or the target nearest the centre if there is none yet.
    Right,
    /// The stick's position, x right and y up, each from -1 to 1. Send it every frame: a held stick makes one step.
    Flick([f64; 2]),
    /// A click at a device pixel.
    Click([f64; 2]),
    /// Uses the target if it is eligible now. Otherwise it takes the best, and uses that.
    Interact,
    /// Uses what [`Targeter::usable`](super::Targeter::usable) gives for this frame's filter, and changes nothing else:
    /// the chest at the player's feet, while an enemy stays locked.
    Use,
    /// The eligible target nearest to the player, whatever its tier or zone.
    Nearest,
    /// Drops the target.
    Clear,
    /// Takes the owner of this id, on screen or not. It is then kept or lost like any other target.
    Set(u64),
}

impl Action {
    /// The same action, with a part's id replaced by its owner's.
    pub(super) fn checked(self, scene: &Scene) -> Result<Self> {
        let finite = |field, pair: [f64; 2]| pair.into_iter().try_for_each(|part| check::finite(field, part).map(drop));
        match self {
            Self::Flick(stick) => finite("stick", stick).map(|()| self),
            Self::Click(pixel) => finite("pixel", pixel).map(|()| self),
            Self::Set(id) if scene.parts_of(id).next().is_none() => scene
                .target(id)
                .and_then(|part| part.owner)
                .map(Self::Set)
                .ok_or_else(|| ErrorKind::UnknownId(id).into()),
            _ => Ok(self),
        }
    }
}
