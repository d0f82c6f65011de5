//! Keeps the core's scene in step with nodes.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use pickwise::{PlacedCloud, Result, Scene, Target};

use crate::convert::{axes, from_transform};
use crate::parts::Parts;
use crate::report::report;
use crate::transforms::{NodeId, Reader};

/// What a node adds to the scene, in the node's own space.
pub enum Body {
    Target(Target),
    Cloud(PlacedCloud),
}

/// What the core asks of the game about a target.
#[derive(Clone, Copy, PartialEq)]
pub struct Traits {
    pub tier: i32,
    pub priority: f64,
    pub awareness_factor: f64,
}

impl Traits {
    pub const PLAIN: Self = Self { tier: 0, priority: 0.0, awareness_factor: 1.0 };
}

/// All that a plain frame reads of a thing is kept together, and its body apart.
struct Follower {
    id: u64,
    node: NodeId,
    /// As it was last read.
    transform: Transform3D,
    body: Box<Body>,
}

#[derive(Default)]
pub struct Tracker {
    pub scene: Scene,
    pub parts: Parts,
    /// Only those that are not plain.
    pub traits: BTreeMap<u64, Traits>,
    followers: Vec<Follower>,
    places: BTreeMap<u64, usize>,
    reader: Reader,
    /// One frame's readings, kept here for their memory.
    latest: Vec<(NodeId, Transform3D)>,
    /// Those that are out of the scene for a fault that has been logged.
    refused: BTreeSet<u64>,
}

impl Tracker {
    pub fn traits_of(&self, id: u64) -> Traits {
        self.traits.get(&id).copied().unwrap_or(Traits::PLAIN)
    }

    pub fn put(&mut self, id: u64, node: NodeId, body: Body, traits: Traits) {
        let mut transform = Transform3D::IDENTITY;
        if !self.reader.read(node, &mut transform) {
            return self.remove(id);
        }
        let (follower, last) = (Follower { id, node, transform, body: Box::new(body) }, self.followers.len());
        let place = *self.places.entry(id).or_insert(last);
        match self.followers.get_mut(place) {
            Some(old) => *old = follower,
            None => self.followers.push(follower),
        }
        self.refused.remove(&id);
        self.place(place);
        if traits == Traits::PLAIN {
            self.traits.remove(&id);
        } else {
            self.traits.insert(id, traits);
        }
    }

    pub fn remove(&mut self, id: u64) {
        self.parts.remove_all_of(&mut self.scene, id);
        let Some(place) = self.places.remove(&id) else { return };
        self.followers.swap_remove(place);
        self.places.extend(self.followers.get(place).map(|last| (last.id, place)));
        self.traits.remove(&id);
        self.refused.remove(&id);
        // One with a bad transform is out already.
        self.scene.remove(id).ok();
    }

    /// Reads every node's transform, and gives the scene those that are new.
    pub fn follow(&mut self) {
        self.parts.follow(&mut self.scene);
        self.latest.clear();
        self.latest.extend(self.followers.iter().map(|follower| (follower.node, follower.transform)));
        self.reader.read_all(&mut self.latest);
        let changed = self.followers.iter_mut().zip(&self.latest).filter(|(old, new)| old.transform != new.1);
        let refused = self.scene.set_transforms(changed.map(|(follower, (_, transform))| {
            follower.transform = *transform;
            (follower.id, axes(transform))
        }));
        // Those are the clouds, and whatever has or had a fault.
        refused.iter().for_each(|(id, _)| self.place(self.places[id]));
    }

    fn place(&mut self, place: usize) {
        let follower = &self.followers[place];
        match follower.enter(&mut self.scene) {
            Ok(()) => drop(self.refused.remove(&follower.id)),
            Err(error) if self.refused.insert(follower.id) => {
                report(follower.id, &error);
                self.scene.remove(follower.id).ok();
            }
            Err(_) => {}
        }
    }
}

impl Follower {
    fn enter(&self, scene: &mut Scene) -> Result<()> {
        let (id, transform) = (self.id, from_transform(self.transform)?);
        match &*self.body {
            Body::Target(target) => scene.attach(id, *target, &transform),
            Body::Cloud(cloud) => {
                let placed = cloud.clone().with_transform(&transform);
                if scene.contains(id) { scene.set_cloud(id, placed) } else { scene.insert_cloud(id, placed) }
            }
        }
    }
}
