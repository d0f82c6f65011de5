//! A target in JSON.

use pickwise::{Scene, Shape, Target};
use serde::Deserialize;

use super::Assembly;
use crate::json::{Fault, Given, Id, Parsed, Whole, apart};

const IDENTITY: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TargetFields {
    id: Given<Id>,
    at: Given<[f64; 3]>,
    radius: Given<f64>,
    half_extents: Given<[f64; 3]>,
    rotation: Given<[f64; 4]>,
    half_axis: Given<Option<[f64; 3]>>,
    weight: Given<f64>,
    layers: Given<Whole<u32>>,
    owner: Given<Option<Id>>,
    enabled: Given<bool>,
    hides: Given<bool>,
    overlay: Given<Whole<u32>>,
}

impl Assembly<'_> {
    pub fn add_target(&self, scene: &mut Scene, fields: TargetFields) -> Parsed<()> {
        let Id(id) = fields.id.required("id")?;
        let target = fields.over(Target::point(fields.at.required("at")?))?;
        Ok(self.building.time(|| scene.insert(id, target))?)
    }
}

impl TargetFields {
    /// The target with the fields that are given, and the rest as it was.
    pub fn over(&self, mut target: Target) -> Parsed<Target> {
        self.at.update(&mut target.at);
        set_attributes!(self => target);
        target.shape = self.rotated(self.resized(target.shape)?)?;
        Ok(target)
    }

    fn resized(&self, shape: Shape) -> Parsed<Shape> {
        apart!(self.half_extents: radius, half_axis);
        if let Some(half_extents) = self.half_extents.0 {
            let rotation = if let Shape::Box { rotation, .. } = shape { rotation } else { IDENTITY };
            return Ok(Shape::Box { half_extents, rotation });
        }
        if !self.radius.is_some() && !self.half_axis.is_some() {
            return Ok(shape);
        }
        let (mut radius, mut half_axis) = match shape {
            Shape::Sphere { radius } => (radius, None),
            Shape::Capsule { radius, half_axis } => (radius, Some(half_axis)),
            _ => (0.0, None),
        };
        self.radius.update(&mut radius);
        self.half_axis.update(&mut half_axis);
        Ok(match half_axis {
            Some(half_axis) => Shape::Capsule { radius, half_axis },
            None if radius == 0.0 => Shape::Point,
            None => Shape::Sphere { radius },
        })
    }

    fn rotated(&self, shape: Shape) -> Parsed<Shape> {
        match (shape, self.rotation.0) {
            (_, Some([0.0, 0.0, 0.0, 0.0])) => Err(Fault::of("rotation", "must not be zero")),
            (Shape::Box { half_extents, .. }, Some(rotation)) => Ok(Shape::Box { half_extents, rotation }),
            (Shape::Capsule { .. }, Some(rotation)) if rotation[..3] != [0.0; 3] => {
                Err(Fault::of("rotation", "rotates only boxes; a capsule lies along its `half_axis`"))
            }
            _ => Ok(shape),
        }
    }
}
