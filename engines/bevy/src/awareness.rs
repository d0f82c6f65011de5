//! Runs each vision.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::components::GlobalTransform;
use pickwise::Filter;
use pickwise::awareness::EventKind;

use crate::convert::{entity, point, vec3};
use crate::identities::Identities;
use crate::index::Index;
use crate::refusal::Refusals;
use crate::{AwarenessFactor, Vision};

/// A change in what a [`Vision`] makes of someone. It is both triggered on that entity and sent as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AwarenessEvent {
    /// The entity with the vision.
    pub entity: Entity,
    /// Whom it is about, which may have been despawned.
    pub target: Entity,
    /// What happened.
    pub kind: EventKind,
    /// Where the target was last seen: where to search.
    pub last_position: Vec3,
}

pub(crate) fn run(
    index: Res<Index>,
    time: Res<Time>,
    mut visions: Query<(Entity, &mut Vision, &GlobalTransform)>,
    factors: Query<(Entity, &AwarenessFactor)>,
    identities: Identities,
    mut messages: MessageWriter<AwarenessEvent>,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    let mut events = Vec::new();
    for (guard, mut component, transform) in &mut visions {
        let vision = component.bypass_change_detection();
        if *vision.meters.settings() != vision.awareness {
            refusals.check(guard, vision.meters.set_settings(vision.awareness));
        }
        let eyesight = vision.eyesight();
        let observers = [(guard.to_bits(), vision.observer(&eyesight, transform, identities.of(guard)))];

        for (owner, at, level) in vision.alerts.drain(..) {
            refusals.check(guard, vision.meters.alert(guard.to_bits(), owner.to_bits(), point(at), level.into()));
        }
        // Factors are lent for the one update, so that none outlives its component.
        for (owner, factor) in &factors {
            refusals.check(owner, vision.meters.set_factor(owner.to_bits(), factor.0.into()));
        }
        let now = time.elapsed_secs_f64();
        let result = vision.meters.update(&index.scene, now, &observers, &Filter::default(), &mut events);
        vision.meters.clear_factors();
        if refusals.check(guard, result).is_none() || events.is_empty() {
            continue;
        }

        component.set_changed();
        for event in &events {
            let (target, last_position) = (entity(event.id), vec3(event.last_position));
            let event = AwarenessEvent { entity: guard, target, kind: event.kind, last_position };
            messages.write(event);
            commands.trigger(event);
        }
    }
}
