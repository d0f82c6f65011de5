//! A thing that can be picked, targeted or seen.

use crate::geometry::{Shape, Solid, Transform};
use crate::{Result, check};

thing! {
    /// A shape at a place, with what rules and filters need to know of it. It is checked when it enters a scene.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Target {
        /// The centre.
        pub at: [f64; 3],
        /// The shape around the centre.
        pub shape: Shape,
    }
}

impl Target {
    /// Any shape, with a weight of 1, on layer bit 1.
    pub fn new(at: impl Into<[f64; 3]>, shape: Shape) -> Self {
        Self::with_default_attributes(at.into(), shape)
    }

    /// A bare point.
    pub fn point(at: impl Into<[f64; 3]>) -> Self {
        Self::new(at, Shape::Point)
    }

    /// A sphere.
    pub fn sphere(at: impl Into<[f64; 3]>, radius: f64) -> Self {
        Self::new(at, Shape::Sphere { radius })
    }

    /// A box along the axes, until [`rotation`](Self::rotation) rotates it. A half extent of 0 makes it flat.
    pub fn cuboid(at: impl Into<[f64; 3]>, half_extents: impl Into<[f64; 3]>) -> Self {
        Self::new(at, Shape::Box { half_extents: half_extents.into(), rotation: [0.0, 0.0, 0.0, 1.0] })
    }

    /// A capsule whose axis runs from `at - half_axis` to `at + half_axis`.
    pub fn capsule(at: impl Into<[f64; 3]>, radius: f64, half_axis: impl Into<[f64; 3]>) -> Self {
        Self::new(at, Shape::Capsule { radius, half_axis: half_axis.into() })
    }

    /// A capsule between two points, such as a link of a graph.
    pub fn link(from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>, radius: f64) -> Self {
        let [from, to] = [from.into(), to.into()].map(glam::DVec3::from);
        Self::capsule((from + to) / 2.0, radius, (to - from) / 2.0)
    }

    /// The box that holds an engine's local bounds under any affine transform, mirrored or unevenly scaled.
    pub fn from_bounds(min: impl Into<[f64; 3]>, max: impl Into<[f64; 3]>, transform: &Transform) -> Result<Self> {
        let solid = Solid::from_bounds(min.into(), max.into(), transform)?;
        Ok(Self::new(solid.at, solid.shape))
    }

    /// This target, given in an object's own space, under the object's transform.
    ///
    /// It keeps its kind of shape, and holds all that the true shape would: under an uneven scale, a sphere's radius
    /// grows by the largest stretch, and a capsule's by the largest across its axis.
    pub fn transformed(self, transform: &Transform) -> Result<Self> {
        let shape = self.shape.checked()?.under(transform.affine.matrix3)?;
        Ok(Self { at: transform.apply(self.at), shape, ..self })
    }

    /// Sets a box's rotation, as a quaternion x, y, z, w. Other shapes have none, and stay as they are.
    #[must_use]
    pub fn rotation(mut self, quaternion: impl Into<[f64; 4]>) -> Self {
        if let Shape::Box { rotation, .. } = &mut self.shape {
            *rotation = quaternion.into();
        }
        self
    }

    #[inline]
    pub(crate) fn solid(&self) -> Solid {
        Solid { at: self.at.into(), shape: self.shape }
    }

    pub(in crate::scene) fn checked(self) -> Result<Self> {
        check::vector("at", self.at)?;
        check::positive("weight", self.weight)?;
        Ok(Self { shape: self.shape.checked()?, ..self })
    }
}
