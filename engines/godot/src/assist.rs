//! One player's aim assist.

use godot::prelude::*;
use pickwise::Ray;
use pickwise::assist::{Assist, Input, Settings, lead};

use crate::convert::{from_vector2, from_vector3, to_id, to_vector2, to_vector3};
use crate::fields::{Fields, record};
use crate::query::with_filter;
use crate::report::Reporter;
use crate::scene::PickwiseScene;

/// The state behind an [AimAssist]. It is for the addon's own use, and may change.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct PickwiseAssist {
    assist: Assist,
    reporter: Reporter,
}

#[godot_api]
impl PickwiseAssist {
    /// Aim assist whose errors name the node that has this instance id.
    #[func]
    fn create(node: i64) -> Gd<Self> {
        Gd::from_object(Self { assist: Assist::new(), reporter: Reporter::new(node) })
    }

    /// Changes the settings. Bad ones are logged, and change nothing.
    #[func]
    fn configure(&mut self, fields: VarDictionary) {
        self.reporter.attempt(|| self.assist.set_settings(Fields(fields).over(Settings::default())?));
    }

    /// Takes one frame's input, and gives the report. Empty after an error.
    #[func]
    fn update(&mut self, scene: Gd<PickwiseScene>, query: VarDictionary) -> VarDictionary {
        let (query, scene) = (Fields(query), scene.bind());
        self.reporter.attempt(|| {
            let ray = Ray::new(query.vector("from")?, query.vector("dir")?)?;
            let input = Input::new(query.get("time")?, ray, from_vector2(query.get("turn")?))
                .player(query.vector("player")?)
                .moving(query.get("moving")?)
                .aiming(query.get("aiming")?);
            let report = with_filter(&query, |filter| self.assist.update(&scene.read().scene, &input.filter(filter)))?;
            Ok(record! {
                "turn": to_vector2(report.turn),
                "target": to_id(report.target),
                "shot": to_vector3(report.shot),
                "at": to_vector3(report.at.unwrap_or_default()),
                "velocity": to_vector3(report.velocity),
            })
        })
    }

    /// Each direction in which a shot meets a target that keeps its velocity, soonest first.
    #[func]
    fn lead(&self, from: Vector3, speed: f64, at: Vector3, velocity: Vector3, gravity: Vector3) -> PackedVector3Array {
        let [from, at, velocity, gravity] = [from, at, velocity, gravity].map(from_vector3);
        let shots = self.reporter.attempt(|| lead(from, speed, at, velocity, gravity));
        shots.iter().map(|shot| to_vector3(shot.dir)).collect()
    }
}
