//! An observer, checked and ready to test points and shapes against all its cones.

use glam::{DMat3, DQuat, DVec3};

use super::field::Field;
use super::{Observer, Vision};
use crate::geometry::Solid;
use crate::{Error, Result, Shape, check};

const MOST_CONES: usize = 8;

pub(crate) struct Gaze {
    pub eye: DVec3,
    /// Its rows are the side, the top and the direction of view.
    frame: DMat3,
    fields: [Field; MOST_CONES + 1],
    len: usize,
}

impl Vision {
    /// Checks the settings as a query would, for an editor or an adapter that wants the error early.
    pub fn check(&self) -> Result<()> {
        Gaze::new(&Observer::new([0.0; 3], DVec3::Z, self), DVec3::Y).map(drop)
    }
}

impl Gaze {
    pub fn new(observer: &Observer, scene_up: DVec3) -> Result<Self> {
        let eye = check::vector("from", observer.from)?;
        let ahead = check::direction("dir", observer.dir)?;
        let up = observer.up.map_or(Ok(scene_up), |up| check::direction("up", up))?;
        // Looking straight up or down, any side is as good as another.
        let side = Some(up.cross(ahead)).filter(|side| side.length_squared() > 1e-20);
        let side = side.map_or_else(|| ahead.any_orthonormal_vector(), |side| side.reject_from(ahead).normalize());
        let frame = DMat3::from_cols(side, ahead.cross(side), ahead).transpose();

        let Vision { cones, near_radius, .. } = observer.vision;
        if cones.len() > MOST_CONES {
            return Err(Error::invalid("cones", format!("must number at most {MOST_CONES}, not {}", cones.len())));
        }
        let mut fields = [Field::default(); MOST_CONES + 1];
        for (index, cone) in cones.iter().enumerate() {
            fields[index] = Field::new(index, cone)?;
        }
        fields[..cones.len()].sort_by(|a, b| b.weight.total_cmp(&a.weight));
        fields[cones.len()] = Field::ball(check::limit("near_radius", *near_radius)?);
        Ok(Self { eye, frame, fields, len: cones.len() + usize::from(*near_radius > 0.0) })
    }

    /// The cones from the greatest weight down, and then the near radius.
    pub fn fields(&self) -> &[Field] {
        &self.fields[..self.len]
    }

    pub fn ahead(&self) -> DVec3 {
        self.frame.row(2)
    }

    pub fn top(&self) -> DVec3 {
        self.frame.row(1)
    }

    #[inline]
    pub fn local(&self, point: DVec3) -> DVec3 {
        self.frame * (point - self.eye)
    }

    #[inline(always)]
    #[expect(clippy::manual_find, reason = "`find` is not inlined, which costs a crowd a twentieth of its time")]
    pub fn field_with(&self, point: DVec3) -> Option<&Field> {
        let (local, distance) = (self.local(point), point.distance(self.eye));
        for field in self.fields() {
            if distance <= field.range && field.faces(local) {
                return Some(field);
            }
        }
        None
    }

    /// A point of the solid that is in view, and its field.
    pub fn overlap(&self, solid: &Solid) -> Option<(DVec3, &Field)> {
        if let Some(field) = self.field_with(solid.at) {
            return Some((solid.at, field));
        }
        self.fields().iter().find_map(|field| Some((self.overlap_with(field, solid)?, field)))
    }

    /// A point of the solid in one field. A solid without size is left to the exact test of its centre.
    pub fn overlap_with(&self, field: &Field, solid: &Solid) -> Option<DVec3> {
        let (centre, size) = (self.local(solid.at), solid.shape.size());
        let in_ball = if size > 0.0 { field.meets_sphere(centre, size)? } else { return None };
        let local = match solid.shape {
            Shape::Point | Shape::Sphere { .. } => in_ball,
            Shape::Capsule { radius, half_axis } => {
                let half_axis = self.frame * DVec3::from(half_axis);
                field.meets_capsule(centre - half_axis, centre + half_axis, radius)?
            }
            Shape::Box { half_extents, rotation } => {
                let axes = self.frame * DMat3::from_quat(DQuat::from_array(rotation));
                field.meets_box(centre, axes, half_extents.into())?
            }
        };
        Some(self.eye + self.frame.transpose() * local)
    }
}
