//! A guard's eyes.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use pickwise::awareness::{Awareness, Meter, Settings, Stage};
use pickwise::sight::{self, Test};

use crate::Target;
use crate::convert::{entity, point};

/// Looks along the entity's forward for entities with a [`Target`], and grows aware of those that it sees.
///
/// Ranges are in world units, whatever the entity's scale. It never sees the target that it is on or under.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
pub struct Vision {
    /// Up to eight cones, such as a long narrow one for focus and a short wide one for the periphery.
    pub cones: Vec<VisionCone>,
    /// Where the eye is, in the entity's own space.
    pub eye: Vec3,
    /// Anything this close is in view in every direction, though walls still hide it.
    pub near_radius: f32,
    /// The layers of the targets that count. All by default.
    pub layers: u32,
    /// The layers of the occluders that block. All by default.
    pub blockers: u32,
    /// How much of a target has to be in view.
    #[reflect(ignore, clone)]
    pub test: Test,
    /// How quickly it catches on and calms down.
    #[reflect(ignore, clone)]
    pub awareness: Settings,
    #[reflect(ignore, clone)]
    pub(crate) meters: Awareness,
    /// For the next update: whom, where, and the level.
    #[reflect(ignore, clone)]
    pub(crate) alerts: Vec<(Entity, Vec3, f32)>,
}

/// One field of view of a [`Vision`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VisionCone {
    /// Degrees from the direction of view to the edge, from 0 to 180.
    pub half_angle: f32,
    /// Degrees above and below the direction of view, from 0 to 90. Without it the cone is round.
    pub vertical_half_angle: Option<f32>,
    /// How far it reaches from the eye.
    pub range: f32,
    /// How fast awareness fills in this cone, above 0: less than 1 for the periphery.
    pub weight: f32,
}

/// Scales how fast this owner fills every meter: less than 1 in the dark or crouching, and 0 for unseen.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct AwarenessFactor(pub f32);

impl Default for AwarenessFactor {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Default for VisionCone {
    fn default() -> Self {
        let cone = sight::Cone::default();
        Self::new(cone.half_angle as f32, cone.range as f32)
    }
}

impl VisionCone {
    /// A round cone, with a half angle in degrees.
    pub fn new(half_angle: f32, range: f32) -> Self {
        Self { half_angle, vertical_half_angle: None, range, weight: 1.0 }
    }

    /// Sets the vertical half angle.
    #[must_use]
    pub fn vertical_half_angle(self, degrees: f32) -> Self {
        Self { vertical_half_angle: Some(degrees), ..self }
    }

    /// Sets the weight.
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}

impl Default for Vision {
    fn default() -> Self {
        Self::new([VisionCone::default()])
    }
}

impl Vision {
    /// A vision of these cones.
    pub fn new(cones: impl IntoIterator<Item = VisionCone>) -> Self {
        Self {
            cones: cones.into_iter().collect(),
            eye: Vec3::ZERO,
            near_radius: 0.0,
            layers: u32::MAX,
            blockers: u32::MAX,
            test: Test::default(),
            awareness: Settings::default(),
            meters: Awareness::default(),
            alerts: Vec::new(),
        }
    }

    /// One round cone, with a half angle in degrees.
    pub fn cone(half_angle: f32, range: f32) -> Self {
        Self::new([VisionCone::new(half_angle, range)])
    }

    /// Sets where the eye is.
    #[must_use]
    pub fn eye(self, eye: Vec3) -> Self {
        Self { eye, ..self }
    }

    /// Sets the near radius.
    #[must_use]
    pub fn near_radius(self, near_radius: f32) -> Self {
        Self { near_radius, ..self }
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

    /// Sets how much of a target has to be in view.
    #[must_use]
    pub fn test(self, test: Test) -> Self {
        Self { test, ..self }
    }

    /// Sets how quickly it catches on and calms down.
    #[must_use]
    pub fn awareness(self, awareness: Settings) -> Self {
        Self { awareness, ..self }
    }

    /// How aware it is of each owner that it has seen lately.
    pub fn meters(&self) -> impl Iterator<Item = (Entity, Meter)> {
        self.meters.meters().map(|meter| (entity(meter.id), meter))
    }

    /// How aware it is of one owner, or none when that meter is empty and the owner is out of sight.
    pub fn meter(&self, owner: Entity) -> Option<Meter> {
        self.meters.meters().find(|meter| meter.id == owner.to_bits())
    }

    /// The highest stage of any of its meters.
    pub fn stage(&self) -> Stage {
        self.meters.meters().map(|meter| meter.stage).max().unwrap_or(Stage::Unaware)
    }

    /// Raises the meter for an owner to at least `level` in this frame's `PostUpdate`, with `at` as its last known
    /// position: for a noise, or another guard's shout. The owner needs no `Target`, so it can be a thrown stone.
    pub fn alert(&mut self, owner: Entity, at: Vec3, level: f32) {
        self.alerts.push((owner, at, level));
    }

    /// Drops the meter for an owner at once, without events: for a player who respawns.
    pub fn forget(&mut self, owner: Entity) {
        self.meters.forget_owner(owner.to_bits());
    }

    /// Lends the core's observer for these eyes, which belong to `owner`.
    pub(crate) fn look<T>(&self, from: &GlobalTransform, owner: u64, look: impl FnOnce(&sight::Observer) -> T) -> T {
        let vision = self.eyesight();
        look(&self.observer(&vision, from, owner))
    }

    pub(crate) fn eyesight(&self) -> sight::Vision {
        let cones = self.cones.iter().map(|cone| {
            sight::Cone::new(cone.half_angle.into(), cone.range.into())
                .vertical_half_angle(cone.vertical_half_angle.map(f64::from))
                .weight(cone.weight.into())
        });
        sight::Vision::default()
            .cones(cones.collect())
            .near_radius(self.near_radius.into())
            .test(self.test)
            .layers(self.layers & !Target::UNMARKED)
            .blockers(self.blockers)
    }

    pub(crate) fn observer<'a>(
        &self,
        eyesight: &'a sight::Vision,
        from: &GlobalTransform,
        owner: u64,
    ) -> sight::Observer<'a> {
        let linear = from.affine().matrix3;
        sight::Observer::new(point(from.transform_point(self.eye)), point(-linear.z_axis), eyesight)
            .up(point(linear.y_axis))
            .owner(owner)
    }
}
