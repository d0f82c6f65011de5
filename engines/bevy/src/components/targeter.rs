//! One player's target.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use pickwise::targeting::{Indicator, Settings};

use crate::convert::entity;

/// Tab targeting and lock-on among the entities with a [`Target`](crate::Target). It goes on the player.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
pub struct Targeter {
    /// The camera that the player looks through. Without one, it is the active 3D camera of the lowest order.
    #[entities]
    pub camera: Option<Entity>,
    /// The layers of the targets that count. All by default.
    pub layers: u32,
    /// The layers of the occluders that hide targets. All by default.
    pub blockers: u32,
    /// The most distance from the player to a target's nearest part. It is infinite by default.
    pub range: f32,
    /// Whether the zones turn with the player's own forward. By default they turn with the camera.
    pub own_facing: bool,
    /// The zones and the timings.
    #[reflect(ignore, clone)]
    pub settings: Settings,
    #[reflect(ignore, clone)]
    pub(crate) state: State,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub core: pickwise::targeting::Targeter,
    pub queue: Vec<Action>,
    pub indicator: Option<Indicator>,
}

/// What a player asks of a [`Targeter`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// The next target of the lap, or the best if there is no lap yet.
    Next,
    /// Back along the lap.
    Previous,
    /// One step left across the screen.
    Left,
    /// One step right across the screen.
    Right,
    /// The stick's position, x right and y up. Send it every frame: a held stick makes one step.
    Flick(Vec2),
    /// A click, in the logical pixels of `Window::cursor_position`.
    Click(Vec2),
    /// Uses the target, after finding one if there is none.
    Interact,
    /// Takes the target that is nearest to the player, whatever its tier or zone.
    Nearest,
    /// Drops the target.
    Clear,
    /// Takes this target, on screen or not.
    Set(Entity),
}

impl Default for Targeter {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Targeter {
    /// A targeter with no target, and settings such as those of a [`Preset`](pickwise::targeting::Preset).
    pub fn new(settings: impl Into<Settings>) -> Self {
        let settings = settings.into();
        let (layers, blockers, state) = (u32::MAX, u32::MAX, State::default());
        Self { camera: None, layers, blockers, range: f32::INFINITY, own_facing: false, settings, state }
    }

    /// Sets the camera.
    #[must_use]
    pub fn camera(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }

    /// Sets the layers.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the blockers.
    #[must_use]
    pub fn blockers(self, blockers: u32) -> Self {
        Self { blockers, ..self }
    }

    /// Sets the range.
    #[must_use]
    pub fn range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Sets whether the zones turn with the player.
    #[must_use]
    pub fn own_facing(self, own_facing: bool) -> Self {
        Self { own_facing, ..self }
    }

    /// Asks for an action, which is done in this frame's `PostUpdate`.
    pub fn act(&mut self, action: Action) {
        self.state.queue.push(action);
    }

    /// The target.
    pub fn target(&self) -> Option<Entity> {
        self.state.core.target().map(entity)
    }

    /// What [`Action::Next`] would take now.
    pub fn soft_target(&self) -> Option<Entity> {
        self.state.core.soft_target().map(entity)
    }

    /// Those who could be targeted now.
    pub fn on_screen(&self) -> impl Iterator<Item = Entity> {
        self.state.core.on_screen().iter().map(|candidate| entity(candidate.id))
    }

    /// Where to draw the target's ring, its arrow, and its mark at the screen's edge (which is in device pixels).
    pub fn indicator(&self) -> Option<Indicator> {
        self.state.indicator
    }
}
