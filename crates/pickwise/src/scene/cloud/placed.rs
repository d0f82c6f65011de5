//! Clouds as they stand in a scene, and the index over them as wholes.

use glam::{DMat3, DQuat, DVec3};

use super::Cloud;
use crate::bvh::{DynamicBvh, Entries, Entry, LocalSpace};
use crate::{Result, check};

thing! {
    /// A cloud with its place in a scene. Its points are scaled, then rotated, then moved.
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
        Self::with_default_attributes(cloud, [0.0; 3], [0.0, 0.0, 0.0, 1.0], 1.0)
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

    /// This cloud, placed in an object's own space, under the object's transform.
    ///
    /// A mirror, a shear and an uneven scale are refused: apply those to the points before the cloud is built.
    pub fn transformed(self, transform: &crate::Transform) -> Result<Self> {
        let Some((rotation, scale)) = transform.similarity() else {
            let cause = "of a cloud may move, rotate and scale it evenly, but not mirror, shear or stretch it";
            return Err(crate::Error::invalid("transform", cause));
        };
        let rotation = (rotation * check::rotation("rotation", self.rotation)?).to_array();
        Ok(Self { at: transform.apply(self.at), rotation, scale: self.scale * scale, ..self })
    }

    /// Each point's index and its position in the scene, as queries see it, in no useful order.
    pub fn points(&self) -> Result<impl Iterator<Item = (u32, [f64; 3])> + '_> {
        let (space, points) = (self.space()?, self.cloud.data());
        Ok((0..points.len).map(move |place| (points.indices.get(place), space.world(points.local(place)).into())))
    }

    fn space(&self) -> Result<LocalSpace> {
        let (at, scale) = (check::vector("at", self.at)?, check::positive("scale", self.scale)?);
        let rotation = check::rotation("rotation", self.rotation)?;
        let rotation = (rotation != DQuat::IDENTITY).then(|| DMat3::from_quat(rotation));
        let own = &self.cloud.data().space;
        let origin = at + rotation.map_or(own.origin, |rotation| rotation * own.origin) * scale;
        Ok(LocalSpace { origin, rotation, unit: own.unit * scale })
    }
}

/// A placed cloud that has passed its checks.
#[derive(Clone)]
pub(crate) struct CloudInstance {
    pub(crate) placed: PlacedCloud,
    pub(crate) space: LocalSpace,
}

impl CloudInstance {
    pub(crate) fn new(placed: PlacedCloud) -> Result<Self> {
        check::positive("weight", placed.weight)?;
        let tile = Self { space: placed.space()?, placed };
        let Entry { at, half, .. } = tile.entry();
        if (at.abs() + half).max_element() > 2.0 * check::LARGEST || !tile.space.unit.is_normal() {
            return Err(crate::Error::invalid("scale", "and `at` must leave the cloud's points within ±1e50"));
        }
        Ok(tile)
    }

    fn entry(&self) -> Entry {
        let PlacedCloud { weight, ref cloud, .. } = self.placed;
        let (whole, space) = (cloud.data().tree.whole(), &self.space);
        if whole.is_empty() {
            return Entry { at: space.origin, half: DVec3::ZERO, size: 0.0, weight, layers: 0 };
        }
        let (min, max) = (space.world(whole.min), space.world(whole.max));
        let half = (DVec3::from(whole.max.map(f64::from)) - DVec3::from(whole.min.map(f64::from))) * 0.5;
        let half = (space.rotation.map_or(half, |rotation| rotation.abs() * half) + space.rounding(max)) * space.unit;
        Entry { at: (min + max) * 0.5, half, size: 0.0, weight, layers: self.placed.attributes(0).live_layers() }
    }
}

/// Each tile's entry, worked out once.
#[derive(Clone, Default)]
struct Boxes(Vec<Entry>);

impl Entries for Boxes {
    const BOXES: bool = true;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn entry(&self, slot: usize) -> Entry {
        self.0[slot]
    }
}

#[derive(Clone, Default)]
pub(crate) struct Clouds {
    pub(crate) tiles: Vec<CloudInstance>,
    boxes: Boxes,
    pub(crate) bvh: DynamicBvh,
}

impl Clouds {
    pub(crate) fn push(&mut self, tile: CloudInstance) {
        self.boxes.0.push(tile.entry());
        self.tiles.push(tile);
        self.bvh.push(&self.boxes);
    }

    pub(crate) fn set(&mut self, slot: usize, tile: CloudInstance) {
        self.boxes.0[slot] = tile.entry();
        self.tiles[slot] = tile;
        self.bvh.update(slot, &self.boxes);
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        self.tiles.swap_remove(slot);
        self.boxes.0.swap_remove(slot);
        self.bvh.swap_remove(slot, &self.boxes);
    }

    /// A cloud that is placed several times counts once.
    pub(crate) fn bytes(&self) -> usize {
        let mut clouds: Vec<&Cloud> = self.tiles.iter().map(|tile| &tile.placed.cloud).collect();
        clouds.sort_unstable_by_key(|cloud| std::ptr::from_ref(cloud.data()));
        clouds.dedup_by_key(|cloud| std::ptr::from_ref(cloud.data()));
        clouds.iter().map(|cloud| cloud.bytes()).sum::<usize>()
            + self.tiles.capacity() * size_of::<CloudInstance>()
            + self.boxes.0.capacity() * size_of::<Entry>()
            + self.bvh.bytes()
    }
}
