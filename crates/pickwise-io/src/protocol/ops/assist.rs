//! `assist`: one frame of aim assist.

use pickwise::assist::{Input, Settings};
use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Given, Object, Parsed};
use crate::protocol::filter::OwnedFilter;
use crate::protocol::pointing::RayFields;
use crate::protocol::settings::Changes;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assist {
    time: f64,
    ray: Object<RayFields>,
    turn: [f64; 2],
    #[serde(default)]
    moving: Given<bool>,
    #[serde(default)]
    aiming: Given<bool>,
    player: Option<[f64; 3]>,
    settings: Changes,
    filter: OwnedFilter,
}

impl Op for Assist {
    fn run(self, State { scene, assist, .. }: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let ray = self.ray.0.ray()?;
        let input = Input::new(self.time, ray, self.turn).player(self.player.unwrap_or(ray.start()));
        let input = input.moving(self.moving.0.unwrap_or(false)).aiming(self.aiming.0.unwrap_or(false));
        let input = input.filter(self.filter.borrow());

        let before = *assist.settings();
        assist.set_settings(self.settings.over(Settings::default(), Settings::check)?)?;
        let report = stopwatch.time(|| assist.update(scene, &input));
        if report.is_err() {
            assist.set_settings(before)?;
        }
        Ok(report?)
    }
}
