//! One attempt to pick one thing.

use pickwise::{Error, Ray, Result, Scene, Target};
use serde::{Deserialize, Deserializer, Serialize};

use crate::json::Whole;

/// One attempt by one person to pick one sphere. Lengths are in any one unit, times in seconds, and y is up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// Who pointed. A pointer's offset is learned anew for each person.
    pub person: String,
    /// The device or the task, by which trials are grouped.
    #[serde(default, deserialize_with = "nullable")]
    pub condition: String,
    /// Each sphere's x, y, z and radius at the click.
    pub targets: Vec<[f64; 4]>,
    /// Each sphere's steady velocity, or nothing if all are still.
    #[serde(default, deserialize_with = "nullable", skip_serializing_if = "Vec::is_empty")]
    pub velocities: Vec<[f64; 3]>,
    /// The position in `targets` of the one that the person was asked to pick.
    #[serde(deserialize_with = "whole")]
    pub meant: usize,
    /// Each sample's time, and its ray's start and direction.
    pub samples: Vec<[f64; 7]>,
    /// The time of the press.
    pub click: f64,
}

fn nullable<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(source: D) -> Result<T, D::Error> {
    Option::deserialize(source).map(Option::unwrap_or_default)
}

fn whole<'de, D: Deserializer<'de>>(source: D) -> Result<usize, D::Error> {
    Whole::<usize>::deserialize(source).map(|whole| whole.0)
}

impl Trial {
    /// Refuses a trial that cannot be replayed.
    pub(super) fn check(&self) -> Result<()> {
        let count = self.targets.len();
        if self.meant >= count {
            return Err(Error::invalid("meant", format!("is {}, but there are {count} targets", self.meant)));
        }
        if !self.velocities.is_empty() && self.velocities.len() != count {
            return Err(Error::invalid(
                "velocities",
                format!("has {} items for {count} targets", self.velocities.len()),
            ));
        }
        let bounded = |field, values: &[f64]| match values.iter().find(|value| value.is_nan() || value.abs() > 1e20) {
            Some(value) => Err(Error::invalid(field, format!("must be finite and within ±1e20, not {value:?}"))),
            None => Ok(()),
        };
        bounded("click", &[self.click])?;
        bounded("targets", self.targets.as_flattened())?;
        bounded("velocities", self.velocities.as_flattened())?;
        bounded("samples", self.samples.as_flattened())?;
        if let Some(place) = self.targets.iter().position(|target| target[3] < 0.0) {
            return Err(Error::invalid("targets", format!("has a negative radius at item {place}")));
        }
        if let Some(place) = self.samples.iter().position(|sample| ray_of(sample).is_err()) {
            return Err(Error::invalid("samples", format!("has no direction at item {place}")));
        }
        if let Some(place) = self.samples.windows(2).position(|pair| pair[1][0] < pair[0][0]) {
            return Err(Error::invalid("samples", format!("runs backwards in time at item {}", place + 1)));
        }
        if self.samples.first().is_none_or(|first| first[0] > self.click) {
            return Err(Error::invalid("samples", "has none at or before the click"));
        }
        Ok(())
    }

    /// The spheres at the click, with their positions in the list as ids.
    pub(super) fn scene(&self) -> Result<Scene> {
        let mut scene = Scene::new();
        for (id, &[x, y, z, radius]) in (0..).zip(&self.targets) {
            scene.insert(id, Target::sphere([x, y, z], radius))?;
        }
        Ok(scene)
    }

    /// Puts the moving spheres where they are at `time`.
    pub(super) fn move_to(&self, scene: &mut Scene, time: f64) -> Result<()> {
        for (id, (target, velocity)) in (0..).zip(self.targets.iter().zip(&self.velocities)) {
            let at = [0, 1, 2].map(|axis| target[axis] + velocity[axis] * (time - self.click));
            scene.set(id, Target::sphere(at, target[3]))?;
        }
        Ok(())
    }
}

pub(super) fn ray_of(&[_, x, y, z, dx, dy, dz]: &[f64; 7]) -> Result<Ray> {
    Ray::new([x, y, z], [dx, dy, dz])
}
