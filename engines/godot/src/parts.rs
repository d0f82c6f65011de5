//! Keeps the scene's meshes and occluders in step with the nodes that draw them.

use std::collections::{BTreeMap, HashMap};

use godot::prelude::*;
use pickwise::{Result, Scene};

use crate::mesh::Pose;
use crate::part::Part;
use crate::transforms::Reader;

/// The ids of surfaces have this bit, which the instance id of a node never has.
const SURFACE: u64 = 1 << 63;

/// The instance ids of a pickable, and of a node that draws for it.
pub type Key = (u64, u64);

#[derive(Default)]
pub struct Parts {
    parts: BTreeMap<Key, Part>,
    /// For each surface's id, its part and its instance.
    sources: HashMap<u64, (Key, Option<u32>)>,
    made: u64,
    reader: Reader,
}

impl Parts {
    pub fn put(&mut self, scene: &mut Scene, key: Key, mut part: Part) {
        self.remove(scene, key);
        // Without a targetable to own it, each node is one thing to a pointer, or else each of its instances is.
        let mut thing = (None, key.1);
        for surface in &mut part.surfaces {
            self.made += 1;
            surface.id = SURFACE | self.made;
            if surface.index != thing.0 {
                thing = (surface.index, surface.id);
            }
            surface.mesh.iter_mut().for_each(|mesh| mesh.owner = mesh.owner.or(Some(thing.1)));
            self.sources.insert(surface.id, (key, surface.index));
        }
        part.enter(scene);
        self.parts.insert(key, part);
    }

    pub fn pose(&mut self, scene: &mut Scene, key: Key, pose: &Pose) -> Result<()> {
        self.parts.get_mut(&key).map_or(Ok(()), |part| part.pose(pose).map(|()| part.enter(scene)))
    }

    pub fn remove(&mut self, scene: &mut Scene, key: Key) {
        let Some(part) = self.parts.remove(&key) else { return };
        part.leave(scene);
        for surface in &part.surfaces {
            self.sources.remove(&surface.id);
        }
    }

    pub fn remove_all_of(&mut self, scene: &mut Scene, pickable: u64) {
        while let Some(key) = self.first_of(pickable) {
            self.remove(scene, key);
        }
    }

    /// Reads every node's transform, and moves those whose is new.
    pub fn follow(&mut self, scene: &mut Scene) {
        for part in self.parts.values_mut() {
            let before = part.transform;
            if self.reader.read(part.node, &mut part.transform) && part.transform != before {
                part.enter(scene);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The part and the instance that a surface is of.
    pub fn source(&self, id: u64) -> Option<(Key, Option<u32>)> {
        self.sources.get(&id).copied()
    }

    /// The instance id that stands for an owner in the scene.
    pub fn node_of(&self, owner: u64) -> u64 {
        self.source(owner).map_or(owner, |((_, node), _)| node)
    }

    /// Whether a camera with this cull mask draws a thing. The box of a targetable whose meshes are in the scene is
    /// there for targeting and sight alone.
    pub fn is_drawn(&self, id: u64, eye: Vector3, cull_mask: u32) -> bool {
        let Some(part) = self.source(id).and_then(|(key, _)| self.parts.get(&key)) else {
            return self.first_of(id).is_none();
        };
        part.render_layers & cull_mask != 0
            && (part.range[0]..part.range[1]).contains(&eye.distance_to(part.transform.origin))
    }

    fn first_of(&self, pickable: u64) -> Option<Key> {
        self.parts.range((pickable, 0)..=(pickable, u64::MAX)).next().map(|(&key, _)| key)
    }
}
