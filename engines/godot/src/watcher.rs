//! One observer's sight and awareness.

use godot::prelude::*;
use pickwise::Result;
use pickwise::awareness::{Awareness, Event, Settings};
use pickwise::sight::{Cone, Observer, Outline, Vision};

use crate::convert::{from_vector3, to_id, to_vector3};
use crate::fields::{Fields, list, record};
use crate::query::with_filter;
use crate::report::Reporter;
use crate::scene::PickwiseScene;

/// Each watcher has meters of its own, so its one observer needs no id of its own.
const OBSERVER: u64 = 0;

/// The state behind a [VisionCone3D]. It is for the addon's own use, and may change.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct PickwiseWatcher {
    vision: Vision,
    awareness: Awareness,
    events: Vec<Event>,
    reporter: Reporter,
}

#[godot_api]
impl PickwiseWatcher {
    /// A watcher whose errors name the node that has this instance id.
    #[func]
    fn create(node: i64) -> Gd<Self> {
        let (vision, awareness, events) = Default::default();
        Gd::from_object(Self { vision, awareness, events, reporter: Reporter::new(node) })
    }

    /// Changes the settings. Bad ones are logged.
    #[func]
    fn configure(&mut self, fields: VarDictionary) {
        let fields = Fields(fields);
        self.reporter.attempt(|| {
            let vision = vision(&fields)?;
            self.awareness.set_settings(fields.over(Settings::default())?)?;
            self.vision = vision;
            Ok(())
        });
    }

    /// Moves the meters on, looks again if the query has an eye, and gives the events.
    #[func]
    fn update(&mut self, scene: Gd<PickwiseScene>, query: VarDictionary) -> VarArray {
        let (query, scene) = (Fields(query), scene.bind());
        let tracker = scene.read();
        self.reporter.attempt(|| {
            self.awareness.clear_factors();
            for (&id, traits) in tracker.traits.iter().filter(|(_, traits)| traits.awareness_factor != 1.0) {
                self.awareness.set_factor(id, traits.awareness_factor)?;
            }
            let observer = observer(&query, &self.vision)?.map(|observer| (OBSERVER, observer));
            with_filter(&query, |filter| {
                let (time, observers) = (query.get("time")?, observer.as_slice());
                self.awareness.update(&tracker.scene, time, observers, &filter, &mut self.events)
            })?;
            Ok(list(self.events.iter().map(|event| {
                record! { "name": event.kind.name(), "id": to_id(event.id), "at": to_vector3(event.last_position) }
            })))
        })
    }

    /// Every meter that is not empty, by its owner's id.
    #[func]
    fn meters(&self) -> VarDictionary {
        let mut meters = VarDictionary::new();
        for meter in self.awareness.meters() {
            let fields = record! {
                "level": meter.level,
                "stage": meter.stage.name(),
                "in_sight": meter.in_sight,
                "last_position": to_vector3(meter.last_position),
            };
            meters.set(&to_id(meter.id).to_variant(), &fields.to_variant());
        }
        meters
    }

    /// Raises an owner's meter to at least a level.
    #[func]
    fn alert(&mut self, id: i64, at: Vector3, level: f64) {
        self.reporter.attempt(|| self.awareness.alert(OBSERVER, id.cast_unsigned(), from_vector3(at), level));
    }

    /// Drops every meter, without events.
    #[func]
    fn forget(&mut self) {
        self.awareness.forget_observer(OBSERVER);
    }

    /// The corners of what can be seen at the height of the eye, anticlockwise from above.
    #[func]
    fn outline(&self, scene: Gd<PickwiseScene>, query: VarDictionary) -> PackedVector3Array {
        let (query, scene, mut corners) = (Fields(query), scene.bind(), Vec::new());
        self.reporter.attempt(|| {
            let Some(observer) = observer(&query, &self.vision)? else { return Ok(()) };
            let outline = Outline::default().step(2.5).tolerance(0.003);
            with_filter(&query, |filter| scene.read().scene.outline(&observer, &filter, &outline, &mut corners))
        });
        corners.into_iter().map(to_vector3).collect()
    }
}

fn observer<'a>(query: &Fields, vision: &'a Vision) -> Result<Option<Observer<'a>>> {
    if query.optional::<Vector3>("from")?.is_none() {
        return Ok(None);
    }
    Ok(Some(Observer::new(query.vector("from")?, query.vector("dir")?, vision).up(query.vector("up")?)))
}

fn vision(fields: &Fields) -> Result<Vision> {
    let focus = fields.over(Cone::default())?;
    let mut cones = vec![focus];
    if let Some(range) = fields.limit("periphery_range")? {
        let periphery = focus.half_angle(fields.get("periphery_half_angle")?).range(range);
        cones.push(periphery.weight(fields.get("periphery_weight")?));
    }
    fields.over(Vision::default().cones(cones).blockers(fields.mask("collision_mask")?))
}
