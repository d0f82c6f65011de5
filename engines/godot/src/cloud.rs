//! A cloud's points, and its saved index.

use godot::prelude::*;
use pickwise::{Cloud, IndexWriter, PlacedCloud, Result, SavedIndex};

use crate::fields::Fields;

/// The indexed points behind a [PickCloud]. It is for the addon's own use, and may change.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct PickwiseCloud {
    cloud: Result<Cloud>,
}

#[godot_api]
impl PickwiseCloud {
    /// Indexes the points, on all cores.
    #[func]
    fn create(points: PackedVector3Array) -> Gd<Self> {
        let points: Vec<_> = points.as_slice().iter().map(|point| point.to_array()).collect();
        Gd::from_object(Self { cloud: Cloud::new(&points) })
    }

    /// Opens the bytes of a saved index.
    #[func]
    fn open(bytes: PackedByteArray) -> Gd<Self> {
        let cloud = SavedIndex::open(bytes.to_vec()).and_then(|index| index.verify().and_then(|()| index.cloud()));
        Gd::from_object(Self { cloud })
    }

    /// The bytes of its saved index. Empty if it could not be built.
    #[func]
    fn save(&self) -> PackedByteArray {
        let write = |cloud| {
            let mut writer = IndexWriter::new(Vec::new()).ok()?;
            writer.add(cloud, &[]).and_then(|()| writer.finish()).ok()
        };
        self.cloud.as_ref().ok().and_then(write).unwrap_or_default().into()
    }

    /// The origins of the transforms in a [MultiMesh]'s buffer, which has this many numbers for each instance.
    #[func]
    fn origins(buffer: PackedFloat32Array, stride: u32) -> PackedVector3Array {
        let instances = buffer.as_slice().chunks_exact((stride as usize).max(12));
        instances.map(|rows| Vector3::new(rows[3], rows[7], rows[11])).collect()
    }
}

impl PickwiseCloud {
    pub fn placed(&self, fields: &Fields) -> Result<PlacedCloud> {
        Ok(PlacedCloud::new(self.cloud.clone()?)
            .weight(fields.get("weight")?)
            .layers(fields.mask("layers")?)
            .enabled(fields.get("enabled")?)
            .hides(fields.get("hides")?)
            .overlay(fields.get("overlay")?))
    }
}
