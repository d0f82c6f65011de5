//! The `bevy_picking` backend.

mod choice;
mod laser;
mod pointers;
mod stage;

use bevy_ecs::prelude::*;
use bevy_math::{Ray3d, Vec2};
use bevy_picking::backend::PointerHits;
use bevy_picking::backend::ray::RayMap;
use bevy_picking::pointer::{PointerAction, PointerButton, PointerId, PointerInput, PointerLocation};
use bevy_time::{Real, Time};
pub use laser::Laser;
pub(crate) use laser::{add_laser_rays, send_laser_input};
use pickwise::pointer::{Preset, Settings};
use pickwise::{Aim, Error, Result};
pub use pointers::Pointers;

use self::choice::Button;
use self::stage::{Props, Stage};
use crate::cameras::{Cameras, ViewItem};
use crate::refusal::Refusals;
use crate::{PickwiseSettings, convert};

pub(crate) fn report_hits(
    rays: Res<RayMap>,
    settings: Res<PickwiseSettings>,
    // Menus work while the game is paused.
    time: Res<Time<Real>>,
    cameras: Cameras,
    devices: Query<(Entity, &PointerId, &PointerLocation, Option<&Laser>)>,
    mut inputs: MessageReader<PointerInput>,
    mut pointers: ResMut<Pointers>,
    props: Props,
    mut output: MessageWriter<PointerHits>,
    mut refusals: Refusals,
) {
    let buttons: Vec<_> = inputs.read().filter_map(|input| Some((input.pointer_id, button(input.action)?))).collect();
    pointers.settle(&rays, |id| cameras.views.contains(id.camera) && devices.iter().any(|it| *it.1 == id.pointer));

    for (&id, &ray) in rays.iter() {
        let Ok(view) = cameras.views.get(id.camera) else { continue };
        if settings.require_markers && !view.is_marked {
            if !cameras.views.iter().any(|view| view.is_marked) {
                let cause = "needs a `MeshPickingCamera` to pick through while `require_markers` is on";
                refusals.check(id.camera, Err::<(), _>(Error::invalid("camera", cause)));
            }
            continue;
        }
        let Some((device, _, location, laser)) = devices.iter().find(|it| *it.1 == id.pointer) else { continue };
        let position = location.location().map(|it| it.position).filter(|&at| laser.is_none() && casts(&view, at, ray));
        let wanted: Settings = match (laser, position) {
            (Some(laser), _) => laser.settings,
            (None, _) if id.pointer.is_touch() => settings.touch,
            (None, None) if id.pointer.is_custom() => Preset::Laser.settings(),
            (None, _) => settings.mouse,
        };
        let pointer = pointers.track(id);
        if *pointer.settings() != wanted {
            refusals.check(device, pointer.set_settings(wanted));
        }

        let mut pick = || -> Result<_> {
            let camera = position.map(|_| convert::camera(view.camera, view.transform)).transpose()?;
            let aim = match camera.as_ref().zip(position) {
                Some((camera, position)) => camera.aim(convert::pixel(camera, position))?,
                None => Aim::from(convert::ray(ray)?),
            };
            let stage = Stage { props: &props, settings: &settings, view: &view, laser: laser.map(|_| device), aim };
            let buttons = buttons.iter().filter(|it| it.0 == id.pointer).map(|it| it.1);
            choice::choose(&stage, pointer, time.elapsed_secs_f64(), ray, buttons)
        };
        if let Some(picks) = refusals.check(device, pick()).filter(|picks| !picks.is_empty()) {
            // UI is half an order above its camera, and so stays on top.
            output.write(PointerHits::new(id.pointer, picks, view.camera.order as f32));
        }
    }
}

/// Whether a ray is the camera's own through a position, and not one that a game put into the `RayMap`.
fn casts(view: &ViewItem, position: Vec2, ray: Ray3d) -> bool {
    view.camera.viewport_to_world(view.transform, position).is_ok_and(|own| own == ray)
}

fn button(action: PointerAction) -> Option<Button> {
    match action {
        PointerAction::Press(PointerButton::Primary) => Some(Button::Press),
        PointerAction::Release(PointerButton::Primary) => Some(Button::Release),
        PointerAction::Cancel => Some(Button::Cancel),
        _ => None,
    }
}
