//! `snap`: the vertex, midpoint, edge or face that the pointer was meant for.

use pickwise::{SnapKind, Snapped};
use serde::{Deserialize, Serialize};

use super::Op;
use crate::json::{Given, Object, Parsed};
use crate::protocol::answer::name_of;
use crate::protocol::camera::CameraFields;
use crate::protocol::filter::OwnedFilter;
use crate::protocol::pointing::{Pointing, RayFields};
use crate::protocol::state::State;
use crate::stopwatch::Stopwatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snap {
    ray: Option<Object<RayFields>>,
    camera: Option<Object<CameraFields>>,
    pixel: Option<[f64; 2]>,
    #[serde(default)]
    radius: Given<f64>,
    #[serde(default)]
    crease: Given<f64>,
    to: Option<Vec<SnapKind>>,
    filter: OwnedFilter,
}

#[derive(Serialize)]
struct Found {
    snap: Option<Place>,
}

#[derive(Serialize)]
struct Place {
    id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    kind: SnapKind,
    at: [f64; 3],
    distance: f64,
    gap: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    ends: Option<[[f64; 3]; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<[f64; 3]>,
}

impl Op for Snap {
    fn run(self, State { scene, .. }: &mut State, stopwatch: &Stopwatch) -> Parsed<impl Serialize> {
        let pointing = Pointing::new(scene, self.ray, self.camera, self.pixel)?;
        let (aim, filter, mut snap) = (pointing.aim()?, self.filter.borrow(), pickwise::Snap::default());
        self.radius.update(&mut snap.radius);
        self.crease.update(&mut snap.crease);
        let snap = self.to.map_or(snap, |kinds| snap.to(&kinds));
        let place = |Snapped { id, kind, at, distance, gap, ends, normal, .. }| Place {
            id,
            name: name_of(id, scene),
            kind,
            at,
            distance,
            gap,
            ends,
            normal,
        };
        Ok(Found { snap: stopwatch.time(|| scene.snap(aim, &snap, &filter))?.map(place) })
    }
}
