//! What a `TargetingSystem` knows at one call.
//!
//! It comes as a list in a fixed order, since it is sent in every frame and a dictionary's keys are slow to read.

use godot::prelude::*;
use pickwise::{Camera, Error, Result};

use crate::convert::{from_id, from_vector2, from_vector3};
use crate::fields::read;
use crate::query::{Sieve, camera_of};

pub struct Moment {
    pub time: f64,
    pub camera: Camera,
    pub player: [f64; 3],
    pub facing: Option<[f64; 3]>,
    pub cursor: [f64; 2],
    pub sieve: Sieve,
}

impl Moment {
    /// The order is that of `TargetingSystem._frame`.
    pub fn read(list: &VarArray) -> Result<Self> {
        let mut values = Values(list.iter_shared());
        Ok(Self {
            time: values.next("time")?,
            camera: camera_of(
                values.next("view")?,
                values.next("projection")?,
                values.next("size")?,
                values.next("scale")?,
            )?,
            player: from_vector3(values.next("player")?),
            facing: values.optional("facing")?.map(from_vector3),
            cursor: from_vector2(values.next("cursor")?),
            sieve: Sieve {
                layers: values.next::<i64>("layers")? as u32,
                blockers: values.next::<i64>("blockers")? as u32,
                max_range: Some(values.next("max_range")?).filter(|&range| range != 0.0),
                own: from_id(values.next("own")?),
                cast: values.optional("cast")?,
            },
        })
    }
}

struct Values<I>(I);

impl<I: Iterator<Item = Variant>> Values<I> {
    fn optional<T: FromGodot>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.0.next().filter(|value| !value.is_nil()).map(|value| read(name, &value)).transpose()
    }

    fn next<T: FromGodot>(&mut self, name: &'static str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::invalid(name, "must be given"))
    }
}
