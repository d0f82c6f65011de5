//! All the cones of one observer, checked and placed in the world.

use glam::{DMat3, DQuat, DVec3};

use super::view_cone::ViewCone;
use super::vision::MOST_CONES;
use super::{Observer, Vision};
use crate::geometry::Solid;
use crate::{Result, Shape, check};

pub(crate) struct FieldOfView {
    pub eye: DVec3,
    /// The rotation from the world into eye space. Its rows are the side, the top and the direction of view.
    to_eye_space: DMat3,
    cones: [ViewCone; MOST_CONES + 1],
    len: usize,
}

impl FieldOfView {
    pub fn new(observer: &Observer, scene_up: DVec3) -> Result<Self> {
        let eye = check::vector("from", observer.from)?;
        let ahead = check::direction("dir", observer.dir)?;
        let up = observer.up.map_or(Ok(scene_up), |up| check::direction("up", up))?;
        // Looking straight up or down, any side is as good as another.
        let side = Some(up.cross(ahead)).filter(|side| side.length_squared() > 1e-20);
        let side = side.map_or_else(|| ahead.any_orthonormal_vector(), |side| side.reject_from(ahead).normalize());
        let to_eye_space = DMat3::from_cols(side, ahead.cross(side), ahead).transpose();

        let Vision { cones: given, near_radius, .. } = observer.vision;
        observer.vision.check()?;
        let mut cones = [ViewCone::default(); MOST_CONES + 1];
        for (index, cone) in given.iter().enumerate() {
            cones[index] = ViewCone::new(index, cone);
        }
        cones[..given.len()].sort_by(|a, b| b.weight.total_cmp(&a.weight));
        cones[given.len()] = ViewCone::ball(*near_radius);
        Ok(Self { eye, to_eye_space, cones, len: given.len() + usize::from(*near_radius > 0.0) })
    }

    /// The cones from the greatest weight down, and then the near radius.
    pub fn cones(&self) -> &[ViewCone] {
        &self.cones[..self.len]
    }

    pub fn ahead(&self) -> DVec3 {
        self.to_eye_space.row(2)
    }

    pub fn top(&self) -> DVec3 {
        self.to_eye_space.row(1)
    }

    #[inline]
    pub fn local(&self, point: DVec3) -> DVec3 {
        self.to_eye_space * (point - self.eye)
    }

    #[inline(always)]
    #[expect(clippy::manual_find, reason = "`find` is not inlined, which costs a crowd a twentieth of its time")]
    pub fn cone_holding(&self, point: DVec3) -> Option<&ViewCone> {
        let (local, distance) = (self.local(point), point.distance(self.eye));
        for cone in self.cones() {
            if distance <= cone.range && cone.faces(local) {
                return Some(cone);
            }
        }
        None
    }

    /// A point of the solid that is in view, and its cone.
    pub fn overlap(&self, solid: &Solid) -> Option<(DVec3, &ViewCone)> {
        if let Some(cone) = self.cone_holding(solid.at) {
            return Some((solid.at, cone));
        }
        self.cones().iter().find_map(|cone| Some((self.overlap_with(cone, solid)?, cone)))
    }

    /// A point of the solid in one cone. A solid without size is left to the exact test of its centre.
    pub fn overlap_with(&self, cone: &ViewCone, solid: &Solid) -> Option<DVec3> {
        let (centre, size) = (self.local(solid.at), solid.shape.size());
        let in_ball = if size > 0.0 { cone.meets_sphere(centre, size)? } else { return None };
        let local = match solid.shape {
            Shape::Point | Shape::Sphere { .. } => in_ball,
            Shape::Capsule { radius, half_axis } => {
                let half_axis = self.to_eye_space * DVec3::from(half_axis);
                cone.meets_capsule(centre - half_axis, centre + half_axis, radius)?
            }
            Shape::Box { half_extents, rotation } => {
                let axes = self.to_eye_space * DMat3::from_quat(DQuat::from_array(rotation));
                cone.meets_box(centre, axes, half_extents.into())?
            }
        };
        Some(self.eye + self.to_eye_space.transpose() * local)
    }
}
