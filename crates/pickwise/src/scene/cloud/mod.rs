//! A point cloud: bare positions, indexed once and never changed.

mod build;
mod builder;
mod convert;
mod data;
mod instances;
mod nearest;
mod placed;
mod saved;
mod shells;
mod statistics;
mod surface;

use std::fmt;
use std::sync::Arc;

pub use build::CloudOptions;
pub use builder::CloudBuilder;
pub(crate) use data::CloudData;
pub(crate) use instances::{CloudInstance, Clouds};
pub(crate) use nearest::Offer;
pub use placed::PlacedCloud;
pub use saved::{IndexWriter, LargeCloudBuilder, SavedIndex};
pub(crate) use surface::{Disc, Splat, SurfaceCast, SurfaceHit};

use super::Points;
use crate::Result;

/// Bare positions with their index. Build one on any thread; a clone shares the points.
///
/// Points that are not finite are skipped and keep their place, so a hit's index is always the position in the
/// caller's own array. Each point is stored to within 2⁻²³ of its distance from the median of the cloud's distinct places.
#[derive(Clone)]
pub struct Cloud(Arc<Whole>);

struct Whole {
    bulk: CloudData,
    /// The other shells, each as a cloud by itself.
    outliers: Vec<Cloud>,
    bounds: [[f64; 3]; 2],
}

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
        self.shells().map(|shell| shell.data().len).sum()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many records were not finite. Every index is below `len() + skipped()`.
    pub fn skipped(&self) -> usize {
        self.data().records - self.len()
    }

    /// The least and most coordinates, as they were given.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        (!self.is_empty()).then_some(self.0.bounds)
    }

    /// The heap memory that it holds. The bytes of a [`SavedIndex`] do not count.
    pub fn bytes(&self) -> usize {
        self.shells().map(|shell| size_of::<Whole>() + shell.data().bytes()).sum()
    }

    /// There is at least the bulk, which comes first.
    fn of_shells(mut shells: Vec<CloudData>, bounds: [[f64; 3]; 2]) -> Self {
        let cloud = |bulk, outliers| Self(Arc::new(Whole { bulk, outliers, bounds }));
        let outliers = shells.drain(1..).map(|shell| cloud(shell, Vec::new())).collect();
        cloud(shells.swap_remove(0), outliers)
    }

    /// The clouds whose [`data`](Self::data) together hold all its points.
    fn shells(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.0.outliers)
    }

    /// The class of the point with this index. It searches all points.
    pub(crate) fn class_of(&self, index: u32) -> u8 {
        self.shells().find_map(|shell| shell.data().class_of(index)).unwrap_or(0)
    }

    /// Its first shell.
    #[inline]
    pub(crate) fn data(&self) -> &CloudData {
        &self.0.bulk
    }
}

impl fmt::Debug for Cloud {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cloud").field("len", &self.len()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
