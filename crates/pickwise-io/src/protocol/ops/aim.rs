//! `aim`: one sample of the pointer.

use pickwise::pointer::{Preset, Settings};
use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Given, Object, Parsed, apart};
use crate::protocol::camera::CameraFields;
use crate::protocol::filter::OwnedFilter;
use crate::protocol::pointing::{Pointing, RayFields};
use crate::protocol::report::ReportAnswer;
use crate::protocol::settings::Changes;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    time: f64,
    #[serde(default)]
    ray: Given<Option<Object<RayFields>>>,
    camera: Option<Object<CameraFields>>,
    #[serde(default)]
    pixel: Given<Option<[f64; 2]>>,
    preset: Option<Preset>,
    settings: Changes,
    filter: OwnedFilter,
}

impl Op for Aim {
    fn run(self, State { scene, pointer, .. }: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        apart!(self.ray: camera, pixel);
        let pointing = match (self.ray.0, self.pixel.0) {
            // A `null` says that tracking is lost.
            (Some(None), _) | (_, Some(None)) => {
                self.camera.map(|camera| camera.0.camera(scene)).transpose().map(|_| None)?
            }
            (ray, pixel) => Some(Pointing::new(scene, ray.flatten(), self.camera, pixel.flatten())?),
        };
        let (aim, filter) = (pointing.as_ref().map(Pointing::aim).transpose()?, self.filter.borrow());

        let before = *pointer.settings();
        let usual = aim.map(|aim| if aim.camera().is_some() { Preset::Mouse } else { Preset::Laser });
        let preset = self.preset.or(usual).map_or(before, Preset::settings);
        pointer.set_settings(self.settings.over(preset, Settings::check)?)?;
        let report = stopwatch.time(|| match aim {
            Some(aim) => pointer.aim(scene, self.time, aim, &filter),
            None => pointer.lose(scene, self.time),
        });
        if report.is_err() {
            pointer.set_settings(before)?;
        }
        Ok(ReportAnswer::of_hover(&report?, scene))
    }
}
