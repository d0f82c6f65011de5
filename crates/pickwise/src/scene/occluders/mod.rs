//! All the occluders of a scene.

mod closure;
mod occluder;

use std::sync::Arc;

pub(crate) use closure::{Closure, SKEW};
use foldhash::HashMap;
pub use occluder::Occluder;

use super::{Instance, Scene};
use crate::bvh::instances::InstanceBvh;
use crate::{ErrorKind, Result, Transform, check};

#[derive(Clone)]
pub(crate) struct OccluderInstance {
    pub id: u64,
    pub occluder: Occluder,
    /// None while it is disabled.
    pub layers: u32,
    pub placed: Instance,
    /// None for an opaque one, which has no inside to speak of.
    pub closure: Option<Closure>,
}

impl OccluderInstance {
    /// `old` is the one that it replaces, which may have worked out the same mesh's closure already.
    fn new(id: u64, occluder: Occluder, old: Option<&Self>) -> Result<Self> {
        let is_translucent = check::between("transmission", occluder.transmission, 0.0, 1.0)? > 0.0;
        let known =
            old.filter(|old| Arc::ptr_eq(old.occluder.mesh.bvh(), occluder.mesh.bvh())).and_then(|old| old.closure);
        let closure = is_translucent.then(|| known.unwrap_or_else(|| Closure::of(occluder.mesh.bvh())));
        let layers = if occluder.enabled { occluder.layers } else { 0 };
        Ok(Self { id, layers, closure, placed: Instance::new(&occluder.mesh, &occluder.transform), occluder })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Occluders {
    pub instances: Vec<OccluderInstance>,
    slots: HashMap<u64, u32>,
    pub tree: InstanceBvh,
    /// How many have a `transmission`.
    pub translucent: usize,
}

impl Occluders {
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    /// Heap memory, but for the meshes.
    pub fn bytes(&self) -> usize {
        // A hash table is at most seven eighths full, and has a control byte for each bucket.
        let slots = self.slots.capacity() * 8 / 7 * (size_of::<(u64, u32)>() + 1);
        slots + self.instances.capacity() * size_of::<OccluderInstance>() + self.tree.bytes()
    }

    pub fn get(&self, id: u64) -> Option<&Occluder> {
        self.slots.get(&id).map(|&slot| &self.instances[slot as usize].occluder)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u64, &Occluder)> {
        self.instances.iter().map(|instance| (instance.id, &instance.occluder))
    }

    pub fn insert(&mut self, id: u64, occluder: Occluder) -> Result<()> {
        if self.slots.contains_key(&id) {
            return Err(ErrorKind::OccluderTaken(id).into());
        }
        let slot = self.instances.len() as u32;
        let instance = OccluderInstance::new(id, occluder, None)?;
        self.translucent += usize::from(instance.closure.is_some());
        self.tree.set(slot, instance.placed.bounds(), instance.layers);
        self.instances.push(instance);
        self.slots.insert(id, slot);
        Ok(())
    }

    pub fn set(&mut self, id: u64, occluder: Occluder) -> Result<()> {
        let slot = *self.slots.get(&id).ok_or(ErrorKind::UnknownOccluder(id))?;
        let old = &self.instances[slot as usize];
        let instance = OccluderInstance::new(id, occluder, Some(old))?;
        self.translucent += usize::from(instance.closure.is_some());
        self.translucent -= usize::from(old.closure.is_some());
        self.tree.set(slot, instance.placed.bounds(), instance.layers);
        self.instances[slot as usize] = instance;
        Ok(())
    }

    pub fn remove(&mut self, id: u64) -> Result<()> {
        let slot = self.slots.remove(&id).ok_or(ErrorKind::UnknownOccluder(id))?;
        self.tree.remove(slot);
        self.translucent -= usize::from(self.instances.swap_remove(slot as usize).closure.is_some());
        if let Some(moved) = self.instances.get(slot as usize) {
            self.tree.rename(self.instances.len() as u32, slot);
            self.slots.insert(moved.id, slot);
        }
        Ok(())
    }
}

/// # Occluders
///
/// Occluders have ids of their own, apart from those of targets and clouds.
impl Scene {
    /// Adds an occluder under an id that no other occluder has.
    pub fn insert_occluder(&mut self, id: u64, occluder: Occluder) -> Result<()> {
        self.occluders.insert(id, occluder)
    }

    /// Replaces an occluder.
    pub fn set_occluder(&mut self, id: u64, occluder: Occluder) -> Result<()> {
        self.occluders.set(id, occluder)
    }

    /// Gives an occluder a new transform, which is cheap enough to do for thousands in every frame.
    pub fn move_occluder(&mut self, id: u64, transform: Transform) -> Result<()> {
        let occluder = self.occluder(id).ok_or(ErrorKind::UnknownOccluder(id))?;
        self.set_occluder(id, occluder.clone().transform(transform))
    }

    /// Takes an occluder out of the scene.
    pub fn remove_occluder(&mut self, id: u64) -> Result<()> {
        self.occluders.remove(id)
    }

    /// The occluder with this id.
    pub fn occluder(&self, id: u64) -> Option<&Occluder> {
        self.occluders.get(id)
    }

    /// Every occluder with its id, in no particular order.
    pub fn occluders(&self) -> impl ExactSizeIterator<Item = (u64, &Occluder)> {
        self.occluders.iter()
    }
}
