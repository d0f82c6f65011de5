//! The meshes of a scene, and their edits.

use super::{MeshInstance, PlacedMesh};
use crate::bvh::instances::InstanceBvh;
use crate::scene::{Kind, Scene};
use crate::{Result, Transform};

#[derive(Clone, Default)]
pub(crate) struct Meshes {
    /// By slot.
    pub instances: Vec<MeshInstance>,
    pub bvh: InstanceBvh,
}

impl Meshes {
    /// Replaces the mesh in a slot, or adds one in the first slot that is free.
    fn put(&mut self, slot: usize, mesh: MeshInstance) {
        self.bvh.set(slot as u32, mesh.in_world().bounds, mesh.attributes(0).live_layers());
        match self.instances.get_mut(slot) {
            Some(old) => *old = mesh,
            None => self.instances.push(mesh),
        }
    }

    /// The transform has yet to be checked.
    #[inline(always)]
    pub(in crate::scene) fn move_to(&mut self, slot: usize, transform: &Transform) -> Result<()> {
        if self.instances[slot].move_within_room(transform) { Ok(()) } else { self.move_in_bvh(slot, transform) }
    }

    #[inline(never)]
    fn move_in_bvh(&mut self, slot: usize, transform: &Transform) -> Result<()> {
        if transform == self.instances[slot].transform() {
            return Ok(());
        }
        self.instances[slot].move_anywhere(transform, |bounds| self.bvh.follow(slot as u32, bounds))
    }

    pub(in crate::scene) fn remove(&mut self, slot: usize) {
        self.bvh.remove(slot as u32);
        self.instances.swap_remove(slot);
        if slot < self.instances.len() {
            self.bvh.rename(self.instances.len() as u32, slot as u32);
        }
    }

    /// Heap memory, but for the shared meshes.
    pub(in crate::scene) fn bytes(&self) -> usize {
        let own = self.instances.iter().map(MeshInstance::bytes).sum::<usize>();
        self.instances.capacity() * size_of::<MeshInstance>() + self.bvh.bytes() + own
    }
}

/// # Meshes
///
/// ```
/// use pickwise::{Mesh, PlacedMesh, Ray, Scene, Transform, Visible};
///
/// let (mut scene, cube) = (Scene::new(), Mesh::cuboid([-1.0; 3], [1.0; 3])?);
/// let place = Transform::from_parts([0.0, 0.0, -5.0], [0.0, 0.0, 0.0, 1.0], [1.0; 3])?;
/// scene.insert_mesh(7, PlacedMesh::new(cube).transform(place))?;
///
/// let hit = scene.pick(Ray::new([0.0; 3], [0.0, 0.0, -1.0])?, Visible::default())?.unwrap();
/// assert_eq!((hit.id, hit.normal), (7, Some([0.0, 0.0, 1.0])));
/// assert!((hit.distance - 4.0).abs() < 1e-9);
/// # Ok::<(), pickwise::Error>(())
/// ```
impl Scene {
    /// Adds a mesh under a free id. The work was done when it was built, so this is instant.
    pub fn insert_mesh(&mut self, id: u64, mesh: impl Into<PlacedMesh>) -> Result<()> {
        let mesh = MeshInstance::new(mesh.into())?;
        self.claim(Kind::Mesh, id, mesh.attributes(id))?;
        self.meshes.put(self.meshes.instances.len(), mesh);
        Ok(())
    }

    /// Replaces a mesh, its place or its attributes. Any hover on it stays.
    pub fn set_mesh(&mut self, id: u64, mesh: impl Into<PlacedMesh>) -> Result<()> {
        let (slot, mesh) = (self.ids.require(Kind::Mesh, id)?, MeshInstance::new(mesh.into())?);
        self.change_attributes(id, Some(mesh.attributes(id)));
        self.meshes.put(slot, mesh);
        Ok(())
    }

    /// Gives a mesh a new transform, which is cheap enough to do for thousands in every frame.
    pub fn move_mesh(&mut self, id: u64, transform: Transform) -> Result<()> {
        self.meshes.move_to(self.ids.require(Kind::Mesh, id)?, &transform)
    }

    /// Gives a mesh's vertices new positions, as [`Mesh::deformed`](crate::Mesh::deformed) does. Others that share the
    /// mesh stay as they are.
    pub fn deform_mesh<T: Copy + Into<f64>>(&mut self, id: u64, vertices: &[[T; 3]]) -> Result<()> {
        let placed = self.meshes.instances[self.ids.require(Kind::Mesh, id)?].placed();
        self.set_mesh(id, PlacedMesh { mesh: placed.mesh.deformed(vertices)?, ..placed.clone() })
    }

    /// The mesh with this id.
    pub fn mesh(&self, id: u64) -> Option<&PlacedMesh> {
        self.mesh_instance(id).map(MeshInstance::placed)
    }

    /// Every mesh with its id.
    pub fn meshes(&self) -> impl ExactSizeIterator<Item = (u64, &PlacedMesh)> {
        self.ids.of(Kind::Mesh).iter().zip(&self.meshes.instances).map(|(&id, mesh)| (id, mesh.placed()))
    }

    pub(crate) fn mesh_instance(&self, id: u64) -> Option<&MeshInstance> {
        self.ids.slot(Kind::Mesh, id).map(|slot| &self.meshes.instances[slot])
    }

    /// The id and the mesh in a slot.
    #[inline]
    pub(crate) fn mesh_in(&self, slot: u32) -> (u64, &MeshInstance) {
        (self.ids.of(Kind::Mesh)[slot as usize], &self.meshes.instances[slot as usize])
    }
}
