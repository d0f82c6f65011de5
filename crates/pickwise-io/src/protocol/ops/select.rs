//! `select`: all that a polygon touches on screen, or with no camera all that a filter keeps.

use pickwise::{Polygon, Surface};
use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Fault, Object, Parsed, Whole, within};
use crate::protocol::camera::CameraFields;
use crate::protocol::filter::OwnedFilter;
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Select {
    camera: Option<Object<CameraFields>>,
    polygon: Option<Vec<[f64; 2]>>,
    filter: OwnedFilter,
    count: Option<Whole<usize>>,
    front: Option<Object<Surface>>,
    #[serde(default)]
    enclosed: bool,
}

#[derive(Serialize)]
struct Selection {
    total: u64,
    hits: Vec<Member>,
}

#[derive(Serialize)]
struct Member {
    id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u32>,
}

impl Op for Select {
    fn run(self, state: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let lasso = match (self.camera, self.polygon) {
            (Some(camera), Some(polygon)) => Some((camera.0.camera(&state.scene)?, Polygon::new(&polygon)?)),
            (Some(_), None) => return Err(Fault::of("polygon", "is missing; a `camera` needs it")),
            (None, Some(_)) => return Err(Fault::of("camera", "is missing; a `polygon` needs it")),
            (None, None) => None,
        };
        let (filter, all) = (self.filter.borrow(), state.scene.select_all());
        let mut select = lasso
            .as_ref()
            .map_or(all, |(camera, polygon)| state.scene.select(camera, polygon))
            .filter(&filter)
            .enclosed(self.enclosed);
        if let Some(Object(surface)) = self.front {
            within("front", surface.check())?;
            select = select.front(surface);
        }
        let mut list = Vec::new();
        let total = stopwatch.time(|| match self.count {
            Some(Whole(0)) => select.count(),
            Some(Whole(count)) => select.first(count, &mut list),
            None => select.list(&mut list).map(|()| list.len() as u64),
        })?;
        Ok(Selection { total, hits: list.iter().map(|it| Member { id: it.id, index: it.index }).collect() })
    }
}
