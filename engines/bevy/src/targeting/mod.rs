//! Runs each targeter.

mod event;
mod frame;

use bevy_ecs::prelude::*;
use bevy_transform::components::GlobalTransform;
pub use event::{TargetingEvent, TargetingKind};
pub(crate) use frame::Frames;
use pickwise::{Camera, Error, targeting};

use self::frame::Terms;
use crate::convert::{self, entity};
use crate::index::Index;
use crate::refusal::Refusals;
use crate::{Action, Targeter};

pub(crate) fn run(
    index: Res<Index>,
    frames: Frames,
    mut targeters: Query<(Entity, &mut Targeter, &GlobalTransform)>,
    mut messages: MessageWriter<TargetingEvent>,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    for (player, mut component, transform) in &mut targeters {
        let before = (component.target(), component.soft_target());
        let targeter = component.bypass_change_detection();
        let queue = std::mem::take(&mut targeter.state.queue);
        let camera = frames.camera(targeter).and_then(|camera| match camera {
            None if !queue.is_empty() => Err(Error::invalid("camera", "must be active and have a viewport to act")),
            camera => Ok(camera),
        });
        let Some(camera) = refusals.check(player, camera).flatten() else { continue };
        let (terms, Targeter { settings, state, .. }) = (Terms::from(&*targeter), targeter);
        if state.core.settings() != settings {
            refusals.check(player, state.core.set_settings(settings.clone()));
        }
        frames.with((player, transform), terms, &camera, |frame| {
            let mut act = |action| {
                let Some(report) = refusals.check(player, state.core.act(&index.scene, frame, action)) else {
                    return false;
                };
                for event in report.events {
                    let Some(kind) = TargetingKind::of(event) else { continue };
                    let event = TargetingEvent { entity: player, target: entity(event.id()), kind };
                    messages.write(event);
                    commands.trigger(event);
                }
                true
            };
            let done = queue.iter().filter(|&&action| act(core_action(action, &camera))).count();
            if done == 0 {
                act(targeting::Action::Update);
            }
        });
        state.indicator = state.core.indicator(&index.scene, &camera);
        if before != (component.target(), component.soft_target()) {
            component.set_changed();
        }
    }
}

fn core_action(action: Action, camera: &Camera) -> targeting::Action {
    use targeting::Action as Core;
    match action {
        Action::Next => Core::Next,
        Action::Previous => Core::Previous,
        Action::Left => Core::Left,
        Action::Right => Core::Right,
        Action::Flick(stick) => Core::Flick(stick.as_dvec2().into()),
        Action::Click(position) => Core::Click(convert::pixel(camera, position)),
        Action::Interact => Core::Interact,
        Action::Nearest => Core::Nearest,
        Action::Clear => Core::Clear,
        Action::Set(target) => Core::Set(target.to_bits()),
    }
}
