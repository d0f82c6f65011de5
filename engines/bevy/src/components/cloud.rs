//! Many bare points on one entity.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use pickwise::{PlacedCloud, Result, SavedIndex};

use crate::{Target, convert};

/// Makes each of many points pickable. By default they are the vertices of the entity's `Mesh3d`.
///
/// The index is built off the main thread, and [`CloudReady`](crate::CloudReady) says when it is done. The entity may
/// take any transform at no cost.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
pub struct Cloud {
    /// Divides the score of each point. Above 0.
    pub weight: f32,
    /// The layers that it is on, a bit for each.
    pub layers: u32,
    /// The entity that gets the events, for the tiles of one scan. Without one it is its own.
    #[entities]
    pub owner: Option<Entity>,
    #[reflect(ignore, clone)]
    pub(crate) source: Source,
}

#[derive(Clone, Default)]
pub(crate) enum Source {
    #[default]
    Mesh,
    Points(Arc<Vec<[f32; 3]>>),
    Built(Arc<pickwise::Cloud>),
}

impl Source {
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Mesh, Self::Mesh) => true,
            (Self::Points(a), Self::Points(b)) => Arc::ptr_eq(a, b),
            (Self::Built(a), Self::Built(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Mesh => f.write_str("the mesh's vertices"),
            Self::Points(points) => write!(f, "{} points", points.len()),
            Self::Built(cloud) => cloud.fmt(f),
        }
    }
}

impl Default for Cloud {
    fn default() -> Self {
        Self { weight: 1.0, layers: 1, owner: None, source: Source::Mesh }
    }
}

/// A cloud that is already indexed, such as one read from a file.
impl From<pickwise::Cloud> for Cloud {
    fn from(cloud: pickwise::Cloud) -> Self {
        Self { source: Source::Built(Arc::new(cloud)), ..Self::default() }
    }
}

impl Cloud {
    /// A cloud of these points, in the entity's own space.
    pub fn new(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        Self { source: Source::Points(Arc::new(points.into_iter().map(Into::into).collect())), ..Self::default() }
    }

    /// The cloud of a saved index, from `pickwise index` or the core's `IndexWriter`. It needs no build.
    pub fn saved(bytes: Vec<u8>) -> Result<Self> {
        let index = SavedIndex::open(bytes)?;
        index.verify().and_then(|()| index.cloud()).map(Self::from)
    }

    /// Sets the weight.
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Sets the layers.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the owner.
    #[must_use]
    pub fn owner(self, owner: Entity) -> Self {
        Self { owner: Some(owner), ..self }
    }

    pub(crate) fn placed(&self, built: pickwise::Cloud, transform: &GlobalTransform) -> Result<PlacedCloud> {
        let mut placed = PlacedCloud::new(built).weight(self.weight.into()).layers(self.layers & !Target::UNMARKED);
        placed.owner = self.owner.map(Entity::to_bits);
        placed.transformed(&convert::transform(transform)?)
    }
}
