//! Where a query points.

use pickwise::{Aim, Camera, Ray, Scene};
use serde::Deserialize;

use super::camera::CameraFields;
use crate::json::{Fault, Object, Parsed, missing, required, within};

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RayFields {
    from: [f64; 3],
    dir: [f64; 3],
}

impl RayFields {
    /// The ray in the query's field `ray`.
    pub fn ray(self) -> Parsed<Ray> {
        within("ray", Ray::new(self.from, self.dir))
    }
}

/// A query's `ray`, or its `camera` and `pixel`. It holds the camera that an [`Aim`] borrows.
pub(super) struct Pointing {
    ray: Ray,
    view: Option<(Camera, [f64; 2])>,
}

impl Pointing {
    pub fn new(
        scene: &Scene,
        ray: Option<Object<RayFields>>,
        camera: Option<Object<CameraFields>>,
        pixel: Option<[f64; 2]>,
    ) -> Parsed<Self> {
        match (ray, camera, pixel) {
            (Some(ray), None, None) => Ok(Self { ray: ray.0.ray()?, view: None }),
            (Some(_), ..) => Err(Fault::of("ray", "cannot be given together with `camera` or `pixel`")),
            (None, Some(camera), pixel) => {
                let (camera, pixel) = (camera.0.camera(scene)?, required(pixel, "pixel")?);
                Ok(Self { ray: camera.ray(pixel)?, view: Some((camera, pixel)) })
            }
            (None, None, _) => Err(missing("ray", &["camera"])),
        }
    }

    pub fn aim(&self) -> Parsed<Aim<'_>> {
        Ok(self.view.as_ref().map_or(Ok(self.ray.into()), |(camera, pixel)| camera.aim(*pixel))?)
    }
}
