//! One pointer's hover and press.

use godot::prelude::*;
use pickwise::pointer::{Pointer, Preset, Report};
use pickwise::{Error, Hit, Result, Surface};

use crate::convert::{from_vector2, to_vector2, to_vector3};
use crate::fields::{Fields, list, record};
use crate::hits;
use crate::query::{with_aim, with_pick_filter};
use crate::report::Reporter;
use crate::scene::PickwiseScene;
use crate::tracker::Tracker;

/// The state behind a [PickPointer]. It is for the addon's own use, and may change.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct PickwisePointer {
    pointer: Pointer,
    reporter: Reporter,
}

#[godot_api]
impl PickwisePointer {
    /// A pointer whose errors name the node that has this instance id.
    #[func]
    fn create(node: i64) -> Gd<Self> {
        Gd::from_object(Self { pointer: Pointer::default(), reporter: Reporter::new(node) })
    }

    /// Changes the settings. Bad ones are logged, and change nothing.
    #[func]
    fn configure(&mut self, fields: VarDictionary) {
        let fields = Fields(fields);
        self.reporter.attempt(|| {
            let preset: Preset = fields.get::<String>("preset")?.parse()?;
            let mut settings = fields.over(preset.settings())?;
            if fields.get("front_surface")? {
                settings.pixel_rule = Surface::default().into();
            }
            self.pointer.set_settings(settings)
        });
    }

    /// Does the query's action, and gives the hover, what is picked and the events.
    #[func]
    fn act(&mut self, scene: Gd<PickwiseScene>, query: VarDictionary) -> VarDictionary {
        let scene = scene.bind();
        self.reporter.attempt(|| {
            let tracker = scene.read();
            let report = act(&mut self.pointer, &tracker, &Fields(query))?;
            let hit = |hit: Option<Hit>| hit.map_or_else(VarDictionary::new, |hit| hits::of_hit(&tracker.parts, hit));
            let events = report.events().iter();
            Ok(record! {
                "hover": hit(report.hover),
                "picked": hit(report.picked),
                "dwell": report.dwell,
                "events": list(events.map(|event| event.kind.name())),
            })
        })
    }

    /// Points along a laser that bends to end on the hover. Empty when nothing is hovered.
    #[func]
    fn curve(&self) -> PackedVector3Array {
        let mut points = [[0.0; 3]; 24];
        let hovers = self.pointer.report().curve(&mut points);
        points.into_iter().filter(|_| hovers).map(to_vector3).collect()
    }

    /// Says which thing the last press was meant for.
    #[func]
    fn confirm(&mut self, scene: Gd<PickwiseScene>, id: i64) {
        self.reporter.attempt(|| self.pointer.confirm(&scene.bind().read().scene, id.cast_unsigned()));
    }

    /// The learned correction, in degrees right and up.
    #[func]
    fn offset(&self) -> Vector2 {
        to_vector2(self.pointer.offset())
    }

    /// Restores a learned correction.
    #[func]
    fn set_offset(&mut self, offset: Vector2) {
        self.reporter.attempt(|| self.pointer.set_offset(from_vector2(offset)));
    }
}

fn act(pointer: &mut Pointer, Tracker { scene, parts, .. }: &Tracker, query: &Fields) -> Result<Report> {
    let time = query.get("time")?;
    match query.get::<String>("action")?.as_str() {
        "aim" => with_aim(query, |aim| with_pick_filter(query, parts, |filter| pointer.aim(scene, time, aim, &filter))),
        "step" => with_pick_filter(query, parts, |filter| pointer.step(scene, &filter)),
        "lose" => pointer.lose(scene, time),
        "press" => pointer.press(scene, time),
        "release" => pointer.release(scene, time),
        "cancel" => Ok(pointer.cancel()),
        other => Err(Error::invalid("action", format!("cannot be {other:?}"))),
    }
}
