//! One player's target.

use godot::prelude::*;
use pickwise::targeting::{Action, Candidate, Event, Frame, Settings, Strategy, Targeter};
use pickwise::{Error, Result};

use crate::convert::{from_vector2, to_id, to_vector2, to_vector3};
use crate::fields::{Fields, list, read, record};
use crate::moment::Moment;
use crate::query::camera;
use crate::report::Reporter;
use crate::scene::PickwiseScene;
use crate::tracker::Tracker;
use crate::zones;

/// The state behind a [TargetingSystem]. It is for the addon's own use, and may change.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct PickwiseTargeter {
    targeter: Targeter,
    /// Asks a detector of the game's about a candidate.
    detects: Callable,
    reporter: Reporter,
}

#[godot_api]
impl PickwiseTargeter {
    /// A targeter whose errors name the node that has this instance id.
    #[func]
    fn create(node: i64, detects: Callable) -> Gd<Self> {
        Gd::from_object(Self { targeter: Targeter::default(), detects, reporter: Reporter::new(node) })
    }

    /// The default zones of tabbing.
    #[func]
    fn cones() -> VarArray {
        zones::write(&Strategy::cones(1.0))
    }

    /// The default zones of scanning.
    #[func]
    fn strips() -> VarArray {
        zones::write(&Strategy::strips())
    }

    /// Changes the settings. Bad ones are logged, and change nothing.
    #[func]
    fn configure(&mut self, fields: VarDictionary) {
        self.reporter.attempt(|| self.targeter.set_settings(settings(&Fields(fields))?));
    }

    /// Does an action, and gives the soft target followed by the events. Empty after an error.
    #[func]
    fn act(&mut self, scene: Gd<PickwiseScene>, moment: VarArray, name: String, argument: Variant) -> VarArray {
        let scene = scene.bind();
        let tracker = scene.read();
        self.reporter.attempt(|| {
            with_frame(&tracker, &moment, &self.detects, |frame| {
                let report = self.targeter.act(&tracker.scene, frame, action(&name, &argument)?)?;
                let events = report.events.iter().map(|event| {
                    let why = if let Event::Lost { why, .. } = event { why.name() } else { "" };
                    list([event.name().to_variant(), to_id(event.id()).to_variant(), why.to_variant()]).to_variant()
                });
                Ok(std::iter::once(to_id(report.soft_target).to_variant()).chain(events).collect())
            })
        })
    }

    /// Those who could be targeted at the last action.
    #[func]
    fn on_screen(&self) -> PackedInt64Array {
        self.targeter.on_screen().iter().map(|candidate| to_id(candidate.id)).collect()
    }

    /// Where to draw the marks of an owner. Empty if it is not in the scene.
    #[func]
    fn indicator(&self, scene: Gd<PickwiseScene>, query: VarDictionary, id: i64) -> VarDictionary {
        self.reporter.attempt(|| {
            let camera = camera(&Fields(query))?;
            let marks = self.targeter.indicator_for(&scene.bind().read().scene, &camera, id.cast_unsigned());
            Ok(marks.map_or_else(VarDictionary::new, |marks| {
                let (pixel, direction) = marks.edge.map(|edge| (edge.pixel, edge.dir)).unwrap_or_default();
                record! {
                    "ring": to_vector3(marks.ring),
                    "radius": marks.radius,
                    "arrow": to_vector3(marks.arrow),
                    "off_screen": marks.edge.is_some(),
                    "edge_pixel": to_vector2(pixel),
                    "edge_dir": to_vector2(direction),
                }
            }))
        })
    }

    /// The zones of tabbing in pixels, and the order of a fresh lap.
    #[func]
    fn chart(&self, scene: Gd<PickwiseScene>, moment: VarArray) -> VarDictionary {
        let scene = scene.bind();
        let tracker = scene.read();
        self.reporter.attempt(|| {
            let chart =
                with_frame(&tracker, &moment, &self.detects, |frame| self.targeter.chart(&tracker.scene, frame))?;
            Ok(zones::draw(&chart, &self.targeter.settings().tab))
        })
    }
}

fn with_frame<T>(
    tracker: &Tracker,
    moment: &VarArray,
    detects: &Callable,
    work: impl FnOnce(&Frame) -> Result<T>,
) -> Result<T> {
    let Moment { time, camera, player, facing, cursor, sieve } = Moment::read(moment)?;
    let tier = |id| tracker.traits_of(id).tier;
    let priority = |id| tracker.traits_of(id).priority;
    let detector = |key: u32, &Candidate { id, pixel, distance, .. }: &Candidate| {
        let about = [key.to_variant(), to_id(id).to_variant(), to_vector2(pixel).to_variant(), distance.to_variant()];
        detects.call(&about).booleanize()
    };
    sieve.with_filter(&|owner| owner, |filter| {
        let frame = Frame::new(time, &camera, player)
            .cursor(cursor)
            .filter(filter)
            .tier(&tier)
            .priority(&priority)
            .detector(&detector);
        work(&facing.map_or(frame, |facing| frame.facing(facing)))
    })
}

fn action(name: &str, argument: &Variant) -> Result<Action> {
    Ok(match name {
        "next" => Action::Next,
        "previous" => Action::Previous,
        "left" => Action::Left,
        "right" => Action::Right,
        "flick" => Action::Flick(from_vector2(read("argument", argument)?)),
        "click" => Action::Click(from_vector2(read("argument", argument)?)),
        "interact" => Action::Interact,
        "nearest" => Action::Nearest,
        "clear" => Action::Clear,
        "set" => Action::Set(read::<i64>("argument", argument)?.cast_unsigned()),
        other => return Err(Error::invalid("action", format!("cannot be {other:?}"))),
    })
}

fn settings(fields: &Fields) -> Result<Settings> {
    let plain = Settings::default();
    let tab = zones::read(&fields.get("tab")?)?.unwrap_or_else(|| plain.tab.clone());
    let scan = zones::read(&fields.get("scan")?)?.unwrap_or_else(|| plain.scan.clone());
    fields.over(plain.tab(tab).scan(scan))
}
