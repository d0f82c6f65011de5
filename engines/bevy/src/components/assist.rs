//! Aim assist for a thumbstick.

use bevy_ecs::prelude::*;
use bevy_math::{DVec2, Ray3d, Vec2, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use pickwise::assist::{Assist, Input, Settings, lead};
use pickwise::{Filter, Result};

use crate::convert::{self, entity, point, vec3};
use crate::{Pickwise, Target};

/// Helps a player aim at the entities with a [`Target`]. It goes on the player, and is run by [`steer`](Self::steer).
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
pub struct AimAssist {
    /// The layers of the targets that count. All by default.
    pub layers: u32,
    /// The layers of the occluders that hide targets. All by default.
    pub blockers: u32,
    /// The most distance from the player to a target's nearest part. It is infinite by default.
    pub range: f32,
    /// Whether the player walks, which counts as input while the aiming stick rests.
    pub moving: bool,
    /// Whether the player aims down sights.
    pub aiming: bool,
    /// How much it helps.
    #[reflect(ignore, clone)]
    pub settings: Settings,
    #[reflect(ignore, clone)]
    core: Assist,
}

/// How to turn and where to fire in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// The turn to make, in degrees a second: yaw to the right, and pitch up.
    pub turn: Vec2,
    /// Who the player is helped to hit.
    pub target: Option<Entity>,
    /// The direction to fire in: the crosshair's own, unless a small bend makes it hit.
    pub shot: Vec3,
    /// The place on the target that shows nearest to the crosshair.
    pub at: Option<Vec3>,
    /// The target's velocity, as learned from its positions.
    pub velocity: Vec3,
}

impl Default for AimAssist {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl AimAssist {
    /// Aim assist with settings of your own.
    pub fn new(settings: Settings) -> Self {
        let (layers, blockers, core) = (u32::MAX, u32::MAX, Assist::new());
        Self { layers, blockers, range: f32::INFINITY, moving: false, aiming: false, settings, core }
    }

    /// Takes the `turn` that the stick asks for, in degrees a second right and up. Call it once in each frame.
    pub fn steer(&mut self, pickwise: &Pickwise, player: Entity, crosshair: Ray3d, turn: Vec2) -> Result<Steering> {
        self.core.set_settings(self.settings)?;
        let own = [pickwise.identities.of(player)];
        let filter = Filter::default().layers(self.layers & !Target::UNMARKED).blockers(self.blockers);
        let input = Input::new(pickwise.time.elapsed_secs_f64(), convert::ray(crosshair)?, turn.as_dvec2())
            .player(point(pickwise.transform("player", player)?.translation()))
            .moving(self.moving)
            .aiming(self.aiming)
            .filter(filter.range(0.0, self.range.into()).skip_owners(&own));
        let report = self.core.update(pickwise.scene(), &input)?;
        Ok(Steering {
            turn: DVec2::from(report.turn).as_vec2(),
            target: report.target.map(entity),
            shot: vec3(report.shot),
            at: report.at.map(vec3),
            velocity: vec3(report.velocity),
        })
    }
}

impl Steering {
    /// Each direction in which a projectile meets the target, soonest first. Empty if there is none, or it cannot.
    pub fn lead(&self, muzzle: Vec3, speed: f32, gravity: Vec3) -> Result<Vec<Vec3>> {
        let Some(at) = self.at else { return Ok(Vec::new()) };
        let shots = lead(point(muzzle), speed.into(), point(at), point(self.velocity), point(gravity))?;
        Ok(shots.iter().map(|shot| vec3(shot.dir)).collect())
    }
}
