//! A query's camera, from a pose or from matrices.

use glam::DVec3;
use pickwise::{Camera, Depth, Pose, Scene};
use serde::Deserialize;

use crate::json::{Given, Parsed, apart, within};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CameraFields {
    eye: Given<[f64; 3]>,
    look_at: Given<[f64; 3]>,
    up: Given<[f64; 3]>,
    fov: Given<f64>,
    height: Option<f64>,
    near: Given<f64>,
    far: Option<f64>,
    view: Given<[f64; 16]>,
    projection: Given<[f64; 16]>,
    depth: Given<Depth>,
    viewport: Given<[f64; 4]>,
    scale: Given<f64>,
}

impl CameraFields {
    /// The camera in the query's field `camera`. A pose with no `up` takes the scene's.
    pub fn camera(&self, scene: &Scene) -> Parsed<Camera> {
        let has_matrices = self.view.is_some() || self.projection.is_some();
        within("camera", if has_matrices { self.by_matrices() } else { self.by_pose(scene) })
    }

    fn by_pose(&self, scene: &Scene) -> Parsed<Camera> {
        apart!(self.depth: eye);
        let mut pose = Pose::default().eye(self.eye.required("eye")?).look_at(self.look_at.required("look_at")?);
        pose = pose.viewport(self.viewport.required("viewport")?).height(self.height).far(self.far);
        pose.up = default_up(&pose, scene);
        self.up.update(&mut pose.up);
        self.fov.update(&mut pose.fov);
        self.near.update(&mut pose.near);
        self.scale.update(&mut pose.scale);
        Ok(Camera::new(&pose)?)
    }

    fn by_matrices(&self) -> Parsed<Camera> {
        let (view, projection) = (self.view.required("view")?, self.projection.required("projection")?);
        apart!(self.view: eye, look_at, up, fov, height, near, far);
        let (depth, viewport) = (self.depth.required("depth")?, self.viewport.required("viewport")?);
        Ok(Camera::from_matrices(view, projection, depth, viewport)?.with_scale(self.scale.0.unwrap_or(1.0))?)
    }
}

/// The camera that a query's `camera` describes. A pose with no `up` has y up.
pub fn camera_from_json(json: &str) -> Result<Camera, pickwise::json::Fault> {
    crate::json::Document::new(json)?.read::<CameraFields>(&[])?.camera(&Scene::new())
}

/// The scene's up. A view straight along it, such as a plan of a scan, has y up on screen.
fn default_up(pose: &Pose, scene: &Scene) -> [f64; 3] {
    let ahead = (DVec3::from(pose.look_at) - DVec3::from(pose.eye)).normalize_or_zero();
    if ahead.cross(scene.up().into()).length() < 1e-12 { pose.up } else { scene.up() }
}
