//! Meshes as things to pick.

use std::mem::MaybeUninit;

use pickwise::{ErrorKind, Mesh, PlacedMesh, Sides, Transform};

use super::{PwScene, edit};
use crate::abi::{HasSize, Result, Stands, guard, init, load, read, shared};
use crate::{PwBool, PwMatrix, PwMesh, PwPoints, PwStatus, flagged, given};

/// Which faces of a mesh's triangles are there. The front is counter-clockwise, before the transform.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwSides {
    /// Both faces.
    Both = 0,
    /// Only the front, as with back-face culling.
    Front = 1,
    /// Only the back.
    Back = 2,
}
choice!(PwSides = Sides: Both, Front, Back);

/// A mesh's place in a scene. It is picked on its triangles, and hides what is behind it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwPlacedMesh {
    /// Set by `pw_placed_mesh_init`.
    pub struct_size: u32,
    /// The layers that it is on, a bit for each.
    pub layers: u32,
    /// From the mesh's coordinates to the world's. It may mirror and shear, but not flatten.
    pub transform: PwMatrix,
    /// 2 is twice as easy to pick as 1. Above 0.
    pub weight: f64,
    /// Things with one owner are one thing to the pointer. Without one it is its own.
    pub owner: u64,
    /// Whether `owner` is given.
    pub has_owner: PwBool,
    /// A disabled mesh stays in the scene and takes no part in queries.
    pub enabled: PwBool,
    /// Which faces are there.
    pub sides: MaybeUninit<PwSides>,
    /// False for glass and ghosts, which can be picked and hide nothing.
    pub hides: PwBool,
    /// A thing of a higher number is drawn on top: no lower one hides it, and at the pointer it beats them.
    pub overlay: u32,
}
unsafe impl HasSize for PwPlacedMesh {}

impl Default for PwPlacedMesh {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            layers: 1,
            transform: PwMatrix { columns: Transform::IDENTITY.columns() },
            weight: 1.0,
            owner: 0,
            has_owner: 0,
            enabled: 1,
            sides: MaybeUninit::new(PwSides::Both),
            hides: 1,
            overlay: 0,
        }
    }
}

impl From<&PlacedMesh> for PwPlacedMesh {
    fn from(placed: &PlacedMesh) -> Self {
        let (has_owner, owner) = flagged(placed.owner);
        Self {
            struct_size: Self::SIZE,
            layers: placed.layers,
            transform: PwMatrix { columns: placed.transform.columns() },
            weight: placed.weight,
            owner,
            has_owner,
            enabled: placed.enabled.into(),
            sides: Stands::from_core(placed.sides),
            hides: placed.hides.into(),
            overlay: placed.overlay,
        }
    }
}

unsafe fn place(mesh: Mesh, placed: *const PwPlacedMesh) -> Result<PlacedMesh> {
    let raw = if placed.is_null() { PwPlacedMesh::default() } else { load("placed", placed)? };
    let mut placed = PlacedMesh::new(mesh).transform(raw.transform.transform()?).sides(raw.sides.to_core("sides")?);
    placed.owner = given(raw.has_owner, raw.owner);
    let placed = placed.weight(raw.weight).layers(raw.layers).enabled(raw.enabled != 0);
    Ok(placed.hides(raw.hides != 0).overlay(raw.overlay))
}

/// Fills in the defaults: in world coordinates, with both faces and a weight of 1, on layer bit 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_placed_mesh_init(placed: *mut PwPlacedMesh, size: usize) -> PwStatus {
    guard(|| init("placed", placed, size, PwPlacedMesh::default()))
}

/// Adds a mesh to pick under a free id, at once. `placed` may be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_insert_mesh(
    scene: *mut PwScene,
    id: u64,
    mesh: *const PwMesh,
    placed: *const PwPlacedMesh,
) -> PwStatus {
    edit(scene, |scene| Ok(scene.insert_mesh(id, place(shared(mesh)?.clone(), placed)?)?))
}

/// Replaces a mesh and its place. Any hover on it stays. `mesh` may be NULL to keep the triangles, and `placed` for the
/// defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_set_mesh(
    scene: *mut PwScene,
    id: u64,
    mesh: *const PwMesh,
    placed: *const PwPlacedMesh,
) -> PwStatus {
    edit(scene, |scene| {
        let old = &scene.mesh(id).ok_or(ErrorKind::UnknownId(id))?.mesh;
        let mesh = if mesh.is_null() { old.clone() } else { shared(mesh)?.clone() };
        Ok(scene.set_mesh(id, place(mesh, placed)?)?)
    })
}

/// Gives a mesh a new transform. `pw_scene_set_transforms` moves many in one call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_move_mesh(scene: *mut PwScene, id: u64, transform: *const PwMatrix) -> PwStatus {
    edit(scene, |scene| Ok(scene.move_mesh(id, read("transform", transform)?.transform()?)?))
}

/// Gives each of a mesh's vertices a new position, as `pw_mesh_deformed` does. Others that share the mesh stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_deform_mesh(scene: *mut PwScene, id: u64, vertices: *const PwPoints) -> PwStatus {
    edit(scene, |scene| Ok(scene.deform_mesh(id, &read("vertices", vertices)?.to_vec("vertices")?)?))
}

/// Reads a mesh's place back, into a struct of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_placed_mesh(
    scene: *const PwScene,
    id: u64,
    placed: *mut PwPlacedMesh,
    size: usize,
) -> PwStatus {
    guard(|| init("placed", placed, size, shared(scene)?.mesh(id).ok_or(ErrorKind::UnknownId(id))?.into()))
}
