//! A point cloud: bare positions, indexed once and never changed.

mod build;
mod data;
#[cfg(any(test, feature = "internal-web"))]
mod parcel;
mod placed;
mod statistics;

use std::fmt;
use std::sync::Arc;

pub use build::{CloudBuilder, CloudOptions};
pub(crate) use data::CloudData;
pub use placed::PlacedCloud;
pub(crate) use placed::{CloudInstance, Clouds};

use super::Points;
use crate::Result;

/// Bare positions with their index. Build one on any thread; a clone shares the points.
///
/// Points that are not finite are skipped and keep their place, so a hit's index is always the position in the
/// caller's own array. Each point is stored to within 2⁻²⁴ of its distance from the cloud's median on each axis.
#[derive(Clone)]
pub struct Cloud(Arc<CloudData>);

impl Cloud {
    /// Indexes the points, on all cores.
    pub fn new<'a>(points: impl Into<Points<'a>>) -> Result<Self> {
        Self::build(points, &CloudOptions::default())
    }

    /// Indexes the points, with classes or with progress.
    pub fn build<'a>(points: impl Into<Points<'a>>, options: &CloudOptions<'_>) -> Result<Self> {
        build::build(build::Source::Borrowed(points.into()), options)
    }

    /// How many points it holds.
    pub fn len(&self) -> usize {
        self.0.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.0.len == 0
    }

    /// How many records were not finite. Every index is below `len() + skipped()`.
    pub fn skipped(&self) -> usize {
        self.0.skipped
    }

    /// The least and most coordinates, as they were given.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        (!self.is_empty()).then_some(self.0.bounds)
    }

    /// The heap memory that it holds.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    #[inline]
    pub(crate) fn data(&self) -> &CloudData {
        &self.0
    }
}

impl fmt::Debug for Cloud {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cloud").field("len", &self.len()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
