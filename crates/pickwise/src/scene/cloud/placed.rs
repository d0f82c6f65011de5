//! A cloud with its place in a scene.

use glam::{DAffine3, DMat3, DQuat};

use super::Cloud;
use crate::bvh::LocalSpace;
use crate::{Result, Transform, check};

const UNIT_AXES: [[f64; 3]; 3] = DMat3::IDENTITY.to_cols_array_2d();

thing! {
    /// A cloud with its place in a scene. Its points are put on `axes`, then scaled, rotated and moved.
    #[derive(Clone, Debug)]
    pub struct PlacedCloud {
        /// The points.
        pub cloud: Cloud,
        /// Where the zero of the cloud's own coordinates goes.
        pub at: [f64; 3],
        /// The rotation about that zero, as a quaternion x, y, z, w.
        pub rotation: [f64; 4],
        /// The scale about that zero. Above 0.
        pub scale: f64,
        /// What the cloud's own x, y and z axes become first. They can stretch, mirror, shear or flatten it.
        pub axes: [[f64; 3]; 3],
    }
}

impl From<Cloud> for PlacedCloud {
    fn from(cloud: Cloud) -> Self {
        Self::new(cloud)
    }
}

impl PlacedCloud {
    /// The cloud where its own coordinates put it, with a weight of 1, on layer bit 1.
    pub fn new(cloud: Cloud) -> Self {
        Self::with_default_attributes(cloud, [0.0; 3], [0.0, 0.0, 0.0, 1.0], 1.0, UNIT_AXES)
    }

    /// Sets the move.
    #[must_use]
    pub fn at(self, at: impl Into<[f64; 3]>) -> Self {
        Self { at: at.into(), ..self }
    }

    /// Sets the rotation.
    #[must_use]
    pub fn rotation(self, rotation: impl Into<[f64; 4]>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// Sets the scale.
    #[must_use]
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Scales the cloud along each of its own axes first, as for exaggerated heights. A negative factor mirrors it.
    #[must_use]
    pub fn stretch(self, factors: impl Into<[f64; 3]>) -> Self {
        Self { axes: DMat3::from_diagonal(factors.into().into()).to_cols_array_2d(), ..self }
    }

    /// This cloud, placed in an object's own space, under any affine transform of the object.
    pub fn transformed(self, transform: &Transform) -> Result<Self> {
        let (at, own) = (transform.apply(self.at), check::rotation("rotation", self.rotation)?);
        if let Some((rotation, scale)) = transform.similarity() {
            return Ok(Self { at, rotation: (rotation * own).to_array(), scale: self.scale * scale, ..self });
        }
        let axes = (transform.affine.matrix3 * self.linear_map()?).to_cols_array_2d();
        Ok(Self { at, rotation: DQuat::IDENTITY.to_array(), scale: 1.0, axes, ..self })
    }

    /// The cloud under this transform alone, in place of its `at`, `rotation`, `scale` and `axes`.
    #[must_use]
    pub fn with_transform(self, transform: &Transform) -> Self {
        let DAffine3 { matrix3, translation } = transform.affine;
        // A mere rotation and scale costs a search nothing, so it is kept as such where that loses nothing.
        let is_exact = |&(rotation, scale): &(DQuat, f64)| {
            (DMat3::from_quat(rotation) * scale).abs_diff_eq(matrix3, 8.0 * f64::EPSILON * scale)
        };
        let ((rotation, scale), axes) = match transform.similarity().filter(is_exact) {
            Some(similarity) => (similarity, UNIT_AXES),
            None => ((DQuat::IDENTITY, 1.0), matrix3.to_cols_array_2d()),
        };
        Self { at: translation.into(), rotation: rotation.to_array(), scale, axes, ..self }
    }

    /// Its `at`, `rotation`, `scale` and `axes` as one transform.
    pub fn transform(&self) -> Result<Transform> {
        Ok(Transform { affine: DAffine3::from_mat3_translation(self.linear_map()?, check::vector("at", self.at)?) })
    }

    /// Each point's index and its position in the scene, as queries see it, in no useful order.
    pub fn points(&self) -> Result<impl Iterator<Item = (u32, [f64; 3])> + '_> {
        let shells = self.cloud.shells().map(|shell| Ok((self.space(shell)?, shell.data())));
        Ok(shells.collect::<Result<Vec<_>>>()?.into_iter().flat_map(|(space, points)| {
            (0..points.len).map(move |place| (points.indices.get(place), space.world(points.local(place)).into()))
        }))
    }

    fn linear_map(&self) -> Result<DMat3> {
        self.axes.iter().try_for_each(|&axis| check::vector("axes", axis).map(drop))?;
        let rotation = DMat3::from_quat(check::rotation("rotation", self.rotation)?);
        Ok(rotation * DMat3::from_cols_array_2d(&self.axes) * check::positive("scale", self.scale)?)
    }

    /// Where one of the cloud's shells is in the scene.
    pub(super) fn space(&self, shell: &Cloud) -> Result<LocalSpace> {
        let (at, own) = (check::vector("at", self.at)?, &shell.data().space);
        if self.axes != UNIT_AXES {
            return Ok(own.under(self.linear_map()?, at));
        }
        let (scale, rotation) = (check::positive("scale", self.scale)?, check::rotation("rotation", self.rotation)?);
        let rotation = (rotation != DQuat::IDENTITY).then(|| DMat3::from_quat(rotation));
        let origin = at + rotation.map_or(own.origin, |rotation| rotation * own.origin) * scale;
        Ok(LocalSpace { origin, rotation, stretch: None, unit: own.unit * scale })
    }
}
