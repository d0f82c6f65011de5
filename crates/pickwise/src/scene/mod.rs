//! The scene: targets, clouds, meshes and occluders under the caller's own ids.

#[macro_use]
mod attributes;

mod cloud;
mod ids;
mod mesh;
mod occluders;
mod points;
mod targets;

use std::collections::BTreeSet;
use std::fmt;

pub(crate) use attributes::Attributes;
pub use cloud::{Cloud, CloudBuilder, CloudOptions, IndexWriter, LargeCloudBuilder, PlacedCloud, SavedIndex};
pub(crate) use cloud::{CloudData, CloudInstance, Disc, Offer, Splat, SurfaceCast, SurfaceHit};
use glam::DVec3;
pub(crate) use ids::{Ids, Kind};
pub(crate) use mesh::{Edge, Edges, InWorld, Instance, MeshInstance, SAMPLES, is_straight};
pub use mesh::{Mesh, MeshTransfer, PlacedMesh};
pub use occluders::Occluder;
pub(crate) use occluders::{Closure, OccluderInstance, Occluders, SKEW};
pub use points::Points;
pub use targets::{Batch, Target};

use crate::{ErrorKind, Result, check};

/// Everything that can be picked, targeted or seen. Edit it at any time: the next query sees the change.
///
/// Targets, clouds and meshes share one set of ids. Queries take `&self`, and may run on many threads at once.
#[derive(Clone)]
pub struct Scene {
    up: DVec3,
    pub(crate) ids: Ids,
    pub(crate) targets: targets::Targets,
    attachments: targets::Attachments,
    pub(crate) clouds: cloud::Clouds,
    pub(crate) meshes: mesh::Meshes,
    /// Pairs of an owner and an id, for the things that are not their own owners.
    parts: BTreeSet<(u64, u64)>,
    /// How many things have an `overlay`.
    overlays: usize,
    /// No thing has ever had a greater weight.
    pub(crate) heaviest: f64,
    pub(crate) occluders: Occluders,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// An empty scene, with y up.
    pub fn new() -> Self {
        let (ids, targets, attachments, clouds, meshes, parts, occluders) = Default::default();
        Self { up: DVec3::Y, ids, targets, attachments, clouds, meshes, parts, overlays: 0, heaviest: 0.0, occluders }
    }

    /// The unit vector that points up, which cones and indicators follow.
    pub fn up(&self) -> [f64; 3] {
        self.up.into()
    }

    /// Says which way is up.
    pub fn set_up(&mut self, up: impl Into<[f64; 3]>) -> Result<()> {
        self.up = check::direction("up", up.into())?;
        Ok(())
    }

    /// Adds a target under a free id.
    pub fn insert(&mut self, id: u64, target: Target) -> Result<()> {
        let target = target.checked()?;
        self.claim(Kind::Target, id, target.attributes(id))?;
        self.targets.push(target);
        Ok(())
    }

    /// Replaces a target. Any hover or lock on it stays.
    pub fn set(&mut self, id: u64, target: Target) -> Result<()> {
        let slot = self.ids.require(Kind::Target, id)?;
        let target = target.checked()?;
        self.change_attributes(id, Some(target.attributes(id)));
        self.targets.set(slot, target);
        self.attachments.detach(slot);
        Ok(())
    }

    /// The target with this id.
    pub fn target(&self, id: u64) -> Option<Target> {
        self.ids.slot(Kind::Target, id).map(|slot| self.targets.get(slot))
    }

    /// Every target with its id, in the order of insertion, except that the last takes the place of a removed one.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = (u64, Target)> + '_ {
        self.ids.of(Kind::Target).iter().enumerate().map(|(slot, &id)| (id, self.targets.get(slot)))
    }

    /// Adds a cloud under a free id. The work was done when it was built, so this is instant.
    pub fn insert_cloud(&mut self, id: u64, cloud: impl Into<PlacedCloud>) -> Result<()> {
        let shells = CloudInstance::shells(id, cloud.into())?;
        self.claim(Kind::Cloud, id, shells[0].placed.attributes(id))?;
        self.clouds.put(shells);
        Ok(())
    }

    /// Replaces a cloud, or its place in the scene.
    pub fn set_cloud(&mut self, id: u64, cloud: impl Into<PlacedCloud>) -> Result<()> {
        self.ids.require(Kind::Cloud, id)?;
        let shells = CloudInstance::shells(id, cloud.into())?;
        self.change_attributes(id, Some(shells[0].placed.attributes(id)));
        self.clouds.put(shells);
        Ok(())
    }

    /// The cloud with this id.
    pub fn cloud(&self, id: u64) -> Option<&PlacedCloud> {
        self.clouds.shells_of(id).next().map(|bulk| &bulk.placed)
    }

    /// Every cloud with its id.
    pub fn clouds(&self) -> impl Iterator<Item = (u64, &PlacedCloud)> {
        self.ids.of(Kind::Cloud).iter().filter_map(|&id| Some((id, self.cloud(id)?)))
    }

    /// Takes out a target, a cloud or a mesh.
    pub fn remove(&mut self, id: u64) -> Result<()> {
        let (kind, slot) = self.ids.find(id).ok_or(ErrorKind::UnknownId(id))?;
        self.change_attributes(id, None);
        match kind {
            Kind::Target => {
                self.attachments.swap_remove(slot, self.ids.of(kind).len());
                self.targets.remove(slot);
            }
            Kind::Cloud => self.clouds.remove(id, 0),
            Kind::Mesh => self.meshes.remove(slot),
        }
        self.ids.swap_remove(kind, slot);
        Ok(())
    }

    /// Whether a target, a cloud or a mesh has this id.
    pub fn contains(&self, id: u64) -> bool {
        self.ids.find(id).is_some()
    }

    /// The heap memory that the scene holds, with its clouds and meshes.
    pub fn bytes(&self) -> usize {
        let meshes = self.meshes.instances.iter().map(|it| (it.mesh(), &it.in_world().instance));
        let occluders = self.occluders.instances.iter().map(|it| (&it.occluder.mesh, &it.placed));
        // A B-tree's nodes are about two thirds full.
        self.ids.bytes()
            + self.targets.bytes()
            + self.attachments.bytes()
            + self.clouds.bytes()
            + self.meshes.bytes()
            + mesh::shared_bytes(meshes.chain(occluders))
            + self.parts.len() * 26
            + self.occluders.bytes()
    }

    /// The attributes of a thing of any kind.
    pub(crate) fn attributes(&self, id: u64) -> Option<Attributes> {
        Some(match self.ids.find(id)? {
            (Kind::Target, slot) => self.targets.get(slot).attributes(id),
            (Kind::Cloud, _) => self.cloud(id)?.attributes(id),
            (Kind::Mesh, slot) => self.meshes.instances[slot].attributes(id),
        })
    }

    /// Whether any thing is drawn on top of others.
    #[inline]
    pub(crate) fn has_overlays(&self) -> bool {
        self.overlays > 0
    }

    /// The targets of an owner, disabled ones too.
    pub(crate) fn parts_of(&self, owner: u64) -> impl Iterator<Item = (u64, Target)> + '_ {
        let targets = self.ids_under(owner).filter_map(|id| Some((id, self.target(id)?)));
        targets.filter(move |(id, target)| target.attributes(*id).owner == owner)
    }

    /// Whether any thing has this owner, enabled or not.
    pub(crate) fn has_owner(&self, owner: u64) -> bool {
        self.ids_under(owner).any(|id| self.attributes(id).is_some_and(|thing| thing.owner == owner))
    }

    /// Whether a thing other than itself names this owner.
    #[inline]
    pub(crate) fn is_shared(&self, owner: u64) -> bool {
        !self.parts.is_empty() && self.ids_under(owner).nth(1).is_some()
    }

    /// The ids that an owner may hold: its own, and those that name it.
    pub(crate) fn ids_under(&self, owner: u64) -> impl Iterator<Item = u64> + '_ {
        std::iter::once(owner).chain(self.parts.range((owner, 0)..=(owner, u64::MAX)).map(|&(_, id)| id))
    }

    fn claim(&mut self, kind: Kind, id: u64, attributes: Attributes) -> Result<()> {
        if self.contains(id) {
            return Err(ErrorKind::IdTaken(id).into());
        }
        self.change_attributes(id, Some(attributes));
        self.ids.push(kind, id);
        Ok(())
    }

    /// Call it while the thing is still stored as it was, if it is stored at all. None stands for its removal.
    fn change_attributes(&mut self, id: u64, new: Option<Attributes>) {
        let old = if self.parts.is_empty() && !self.has_overlays() { None } else { self.attributes(id) };
        let [was_on_top, is_on_top] = [old, new].map(|thing| thing.is_some_and(|thing| thing.overlay > 0));
        self.overlays = self.overlays + usize::from(is_on_top) - usize::from(was_on_top);
        self.heaviest = self.heaviest.max(new.map_or(0.0, |thing| thing.weight));
        let [old, new] = [old, new].map(|thing| thing.map_or(id, |thing| thing.owner));
        if old != new {
            self.parts.remove(&(old, id));
            if new != id {
                self.parts.insert((new, id));
            }
        }
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (targets, clouds) = (self.ids.of(Kind::Target).len(), self.ids.of(Kind::Cloud).len());
        f.debug_struct("Scene")
            .field("targets", &targets)
            .field("clouds", &clouds)
            .field("meshes", &self.meshes().len())
            .finish_non_exhaustive()
    }
}
