//! Where something is placed, in JSON: `at`, `rotation` and `scale`, or a whole `transform`.

use glam::{DAffine3, DMat4};
use pickwise::Transform;
use serde::Deserialize;

use crate::json::{Given, Parsed, apart};

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a number or a list of 3")]
pub(super) enum Scale {
    Uniform(f64),
    PerAxis([f64; 3]),
}

/// The fields of an entry that place it.
pub(super) struct Placement {
    pub at: Given<[f64; 3]>,
    pub rotation: Given<[f64; 4]>,
    pub scale: Given<Scale>,
    pub transform: Given<[f64; 16]>,
}

impl Placement {
    /// Replaces the parts that are given, so that a door can be swung without saying again where it hangs.
    pub fn over(self, transform: Transform) -> Parsed<Transform> {
        apart!(self.transform: at, rotation, scale);
        let mut columns = self.transform.0.unwrap_or(transform.columns());
        let at = self.at.0.unwrap_or([columns[12], columns[13], columns[14]]);
        if !self.rotation.is_some() && !self.scale.is_some() {
            columns[12..15].copy_from_slice(&at);
            return Ok(Transform::from_columns(columns)?);
        }
        let (scale, rotation, _) =
            DAffine3::from_mat4(DMat4::from_cols_array(&columns)).to_scale_rotation_translation();
        let scale = match self.scale.0 {
            Some(Scale::Uniform(scale)) => [scale; 3],
            Some(Scale::PerAxis(scale)) => scale,
            None => scale.to_array(),
        };
        Ok(Transform::from_parts(at, self.rotation.0.unwrap_or(rotation.to_array()), scale)?)
    }
}
