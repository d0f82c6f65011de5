//! Puts the core's choice into a list that Bevy's sort by depth leaves in order.

use std::sync::Arc;

use bevy_ecs::entity::Entity;
use bevy_math::Ray3d;
use bevy_picking::backend::HitData;
use pickwise::pointer::Pointer;
use pickwise::{Filter, Hit, RayCast, Result};

use super::stage::Stage;
use crate::convert::{entity, vec3};

/// The most things in a row that are reported because those before them do not block.
const SEE_THROUGH: usize = 8;

/// The share of its depth by which a choice is put before a surface that it has beaten. Another backend finds that
/// surface in `f32`, and so a little nearer or further.
const LEAD: f32 = 1e-3;

/// The boost of what blocks and cannot be hovered. A veto would stop it from hiding things.
const LAST_RESORT: f64 = 1e-300;

#[derive(Clone, Copy)]
pub(super) enum Button {
    Press,
    Release,
    Cancel,
}

/// Aims the pointer, and gives what Bevy should hover.
pub(super) fn choose(
    stage: &Stage,
    pointer: &mut Pointer,
    time: f64,
    ray: Ray3d,
    buttons: impl Iterator<Item = Button>,
) -> Result<Vec<(Entity, HitData)>> {
    let (index, aim) = (&*stage.props.index, stage.aim);
    let rule = if aim.camera().is_some() { pointer.settings().pixel_rule } else { pointer.settings().ray_rule };
    let clip: Vec<[f64; 4]> = stage.settings.clip.iter().map(|plane| plane.as_dvec4().into()).collect();
    let veto = |hit: &Hit| stage.takes_part(hit).then_some(1.0);
    let boost = |hit: &Hit| veto(hit).map(|plain| if stage.pickable(hit).is_hoverable { plain } else { LAST_RESORT });
    // Every occluder is a mesh too, whose faces and `Pickable` say what it hides from a pointer.
    let drawn = Filter::default().layers(stage.settings.layers).clip(&clip).line_of_sight(&|_| true);
    let (scene, filter) = (&index.scene, drawn.skip(index.doubles(&rule)).adjust(1.0, &boost));

    pointer.aim(scene, time, aim, &filter)?;
    for button in buttons {
        match button {
            Button::Press => pointer.press(scene, time)?,
            Button::Release => pointer.release(scene, time)?,
            Button::Cancel => pointer.cancel(),
        };
    }

    let (mut chosen, mut owners) = (Vec::new(), Vec::new());
    let mut next = pointer.report().hover;
    while let Some(hit) = next.take().filter(|hit| stage.takes_part(hit) && stage.pickable(hit).is_hoverable) {
        chosen.push((entity(hit.owner), data(stage, ray, &hit)));
        owners.push(hit.owner);
        if !stage.pickable(&hit).should_block_lower && chosen.len() < SEE_THROUGH {
            next = scene.search(aim, rule).filter(&filter.skip_owners(&owners)).best()?;
        }
    }

    // What the exact ray meets is reported too, as another backend would: glass gets its events, and a wall blocks.
    let mut met = Vec::new();
    let solid = drawn.skip(index.boxes()).adjust(1.0, &veto);
    scene.search(aim, RayCast::default()).filter(&solid).top(SEE_THROUGH, &mut met)?;
    met.retain(|hit| hit.triangle.is_some() || !stage.pickable(hit).is_hoverable);
    // What is drawn on top comes first among them, but Bevy goes by depth.
    let walls = met.iter().filter(|hit| stage.pickable(hit).should_block_lower);
    let wall = walls.min_by(|a, b| a.touch.unwrap_or(a.distance).total_cmp(&b.touch.unwrap_or(b.distance)));
    let beaten = wall.filter(|wall| owners.last() != Some(&wall.owner));
    let mut limit = beaten.map_or(f32::INFINITY, |wall| data(stage, ray, wall).depth * (1.0 - LEAD));
    for (_, data) in chosen.iter_mut().rev() {
        data.depth = data.depth.min(limit);
        limit = data.depth * (1.0 - LEAD);
    }
    chosen.extend(
        met.iter().filter(|hit| !owners.contains(&hit.owner)).map(|hit| (entity(hit.owner), data(stage, ray, hit))),
    );
    Ok(chosen)
}

/// Its depth runs along Bevy's ray, which starts on the near plane.
fn data(stage: &Stage, ray: Ray3d, hit: &Hit) -> HitData {
    let position = vec3(hit.touch.filter(|_| hit.gap.is_none()).map_or(hit.at, |touch| stage.aim.ray().at(touch)));
    let depth = (position - ray.origin).dot(*ray.direction).max(0.0);
    let mut data = HitData::new(stage.view.entity, depth, Some(position), hit.normal.map(vec3));
    data.extra = Some(Arc::new(crate::Hit::new(&stage.props.index, *hit)));
    data
}
