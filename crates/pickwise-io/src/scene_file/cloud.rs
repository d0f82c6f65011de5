//! A cloud in JSON.

use pickwise::{Cloud, CloudOptions, PlacedCloud, Scene};
use serde::Deserialize;

use super::transform::{Placement, Scale};
use super::{Assembly, ScenePart};
use crate::json::{Fault, Given, Id, Parsed, Whole, apart, missing};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CloudFields {
    id: Given<Id>,
    file: Given<String>,
    columns: Option<String>,
    points: Given<Vec<Point>>,
    classes: Option<Vec<Whole<u8>>>,
    at: Given<[f64; 3]>,
    rotation: Given<[f64; 4]>,
    scale: Given<Scale>,
    transform: Given<[f64; 16]>,
    weight: Given<f64>,
    layers: Given<Whole<u32>>,
    owner: Given<Option<Id>>,
    enabled: Given<bool>,
    hides: Given<bool>,
    overlay: Given<Whole<u32>>,
}

/// A `null`, for the point or for a coordinate, is a skipped record that keeps its index.
#[derive(Deserialize)]
#[serde(from = "Option<[Option<f64>; 3]>")]
struct Point([f64; 3]);

impl From<Option<[Option<f64>; 3]>> for Point {
    fn from(given: Option<[Option<f64>; 3]>) -> Self {
        Self(given.unwrap_or_default().map(|coordinate| coordinate.unwrap_or(f64::NAN)))
    }
}

impl Assembly<'_> {
    pub fn add_cloud(&mut self, scene: &mut Scene, mut fields: CloudFields) -> Parsed<()> {
        let Id(id) = fields.id.required("id")?;
        apart!(fields.file: points, classes);
        apart!(fields.points: columns);
        let cloud = match (fields.file.0.take(), fields.points.0.take()) {
            (Some(name), _) => self.cloud_from_file(id, &name, fields.columns.take())?,
            (_, Some(points)) => self.cloud_from_points(points, fields.classes.take())?,
            _ => return Err(missing("file", &["points"])),
        };
        let placed = fields.over(PlacedCloud::new(cloud))?;
        Ok(self.building.time(|| scene.insert_cloud(id, placed))?)
    }

    fn cloud_from_file(&mut self, id: u64, name: &str, columns: Option<String>) -> Parsed<Cloud> {
        let content = self.named(name, columns, false)?;
        let parts = if content.sources.is_empty() { vec![content.part] } else { content.sources };
        self.parts.extend(parts.into_iter().map(|part| ScenePart { cloud: Some(id), ..part }));
        let cause =
            || format!("names {name:?}, which holds triangles and no points; list it under `meshes` or `occluders`");
        content.cloud.ok_or_else(|| Fault::of("file", cause()))
    }

    fn cloud_from_points(&self, points: Vec<Point>, classes: Option<Vec<Whole<u8>>>) -> Parsed<Cloud> {
        let points: Vec<[f64; 3]> = points.into_iter().map(|point| point.0).collect();
        let classes: Option<Vec<u8>> = classes.map(|all| all.into_iter().map(|class| class.0).collect());
        let options = classes.as_ref().map_or(CloudOptions::default(), |all| CloudOptions::default().classes(all));
        Ok(self.building.time(|| Cloud::build(&points[..], &options))?)
    }
}

impl CloudFields {
    /// The cloud with the fields that are given, and the rest as it was.
    pub fn over(&self, mut cloud: PlacedCloud) -> Parsed<PlacedCloud> {
        if self.file.is_some() || self.columns.is_some() || self.points.is_some() || self.classes.is_some() {
            return Err(Fault::sentence("`file`, `columns`, `points` and `classes` cannot be set; add a new cloud"));
        }
        let Self { at, rotation, scale, transform, .. } = *self;
        let [[_, xy, xz], [yx, _, yz], [zx, zy, _]] = cloud.axes;
        if transform.is_some() || [xy, xz, yx, yz, zx, zy] != [0.0; 6] {
            let transform = Placement { at, rotation, scale, transform }.over(cloud.transform()?)?;
            cloud = cloud.with_transform(&transform);
        } else {
            at.update(&mut cloud.at);
            rotation.update(&mut cloud.rotation);
            cloud = match scale.0 {
                Some(Scale::Uniform(scale)) if scale > 0.0 => cloud.stretch([1.0; 3]).scale(scale),
                Some(Scale::Uniform(scale)) => cloud.stretch([scale; 3]).scale(1.0),
                Some(Scale::PerAxis(scale)) => cloud.stretch(scale).scale(1.0),
                None => cloud,
            };
        }
        set_attributes!(self => cloud);
        Ok(cloud)
    }
}
