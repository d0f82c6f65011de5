//! What the game tells aim assist in each frame.

use glam::DVec3;

use crate::{Filter, Ray, Result, check};

/// One frame of a player's input. Nothing of it is kept.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub(super) time: f64,
    pub(super) ray: Ray,
    pub(super) turn: [f64; 2],
    pub(super) moving: bool,
    pub(super) aiming: bool,
    pub(super) player: DVec3,
    pub(super) filter: Filter<'a>,
}

impl<'a> Input<'a> {
    /// `time` is in seconds, and `ray` runs from the camera through the crosshair. `turn` is what the stick asks for
    /// after its dead zone and curve, in degrees a second: yaw to the right, and pitch up.
    pub fn new(time: f64, ray: Ray, turn: impl Into<[f64; 2]>) -> Self {
        let filter = Filter::default();
        Self { time, ray, turn: turn.into(), moving: false, aiming: false, player: ray.start, filter }
    }

    /// Says that the player walks, which counts as input while the aiming stick rests.
    #[must_use]
    pub fn moving(self, moving: bool) -> Self {
        Self { moving, ..self }
    }

    /// Says that the player aims down sights. The frame in which that starts may [`snap`](super::Settings::snap).
    #[must_use]
    pub fn aiming(self, aiming: bool) -> Self {
        Self { aiming, ..self }
    }

    /// Where the player stands, for a third-person camera. The default is the ray's start.
    #[must_use]
    pub fn player(self, player: impl Into<[f64; 3]>) -> Self {
        Self { player: player.into().into(), ..self }
    }

    /// Who the player is helped to hit. It works as in [targeting](crate::targeting::Frame::filter).
    #[must_use]
    pub fn filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    pub(super) fn check(&self, last_time: f64) -> Result<()> {
        check::time(self.time, last_time)?;
        self.turn.into_iter().try_for_each(|part| check::finite("turn", part).map(drop))?;
        check::vector("player", self.player.into())?;
        self.filter.check()
    }
}
