//! Meshes that block sight.

use pickwise::sight::Occluder;
use pickwise::{ErrorKind, Mesh, Transform};

use super::{PwScene, edit};
use crate::abi::{HasSize, Result, guard, init, load, read, shared};
use crate::{PwBool, PwMatrix, PwMesh, PwStatus, flagged, given};

/// How a mesh stands in the way of sight. Both of its faces block.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwOccluder {
    /// Set by `pw_occluder_init`.
    pub struct_size: u32,
    /// It blocks the queries whose `blockers` share a bit with these.
    pub layers: u32,
    /// From the mesh's coordinates to the world's. It may mirror, shear or flatten.
    pub transform: PwMatrix,
    /// The share of sight that gets through, from 0 to 1, as for a hedge or smoke. To casts and picks it is solid.
    pub transmission: f64,
    /// The owner whose body this is. It hides nothing of that owner, and nothing from it.
    pub body_of: u64,
    /// Whether `body_of` is given.
    pub has_body_of: PwBool,
    /// A disabled occluder blocks nothing.
    pub enabled: PwBool,
    /// Whether picks look through it. Set it for a level that is also in the scene as meshes.
    pub sight_only: PwBool,
}
unsafe impl HasSize for PwOccluder {}

impl Default for PwOccluder {
    fn default() -> Self {
        let transform = PwMatrix { columns: Transform::IDENTITY.columns() };
        Self {
            struct_size: Self::SIZE,
            layers: 1,
            transform,
            transmission: 0.0,
            body_of: 0,
            has_body_of: 0,
            enabled: 1,
            sight_only: 0,
        }
    }
}

impl From<&Occluder> for PwOccluder {
    fn from(occluder: &Occluder) -> Self {
        let (has_body_of, body_of) = flagged(occluder.body_of);
        Self {
            struct_size: Self::SIZE,
            layers: occluder.layers,
            transform: PwMatrix { columns: occluder.transform.columns() },
            transmission: occluder.transmission,
            body_of,
            has_body_of,
            enabled: occluder.enabled.into(),
            sight_only: occluder.sight_only.into(),
        }
    }
}

unsafe fn stand(mesh: Mesh, occluder: *const PwOccluder) -> Result<Occluder> {
    let raw = if occluder.is_null() { PwOccluder::default() } else { load("occluder", occluder)? };
    let mut occluder = Occluder::new(mesh).transform(raw.transform.transform()?).sight_only(raw.sight_only != 0);
    occluder.body_of = given(raw.has_body_of, raw.body_of);
    Ok(occluder.transmission(raw.transmission).layers(raw.layers).enabled(raw.enabled != 0))
}

/// Fills in the defaults: in world coordinates, on layer bit 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_occluder_init(occluder: *mut PwOccluder, size: usize) -> PwStatus {
    guard(|| init("occluder", occluder, size, PwOccluder::default()))
}

/// Adds an occluder under an id that no other occluder has. `occluder` may be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_insert_occluder(
    scene: *mut PwScene,
    id: u64,
    mesh: *const PwMesh,
    occluder: *const PwOccluder,
) -> PwStatus {
    edit(scene, |scene| Ok(scene.insert_occluder(id, stand(shared(mesh)?.clone(), occluder)?)?))
}

/// Replaces an occluder. `mesh` may be NULL to keep the triangles, and `occluder` for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_set_occluder(
    scene: *mut PwScene,
    id: u64,
    mesh: *const PwMesh,
    occluder: *const PwOccluder,
) -> PwStatus {
    edit(scene, |scene| {
        let old = &scene.occluder(id).ok_or(ErrorKind::UnknownOccluder(id))?.mesh;
        let mesh = if mesh.is_null() { old.clone() } else { shared(mesh)?.clone() };
        Ok(scene.set_occluder(id, stand(mesh, occluder)?)?)
    })
}

/// Gives an occluder a new transform, which is cheap enough to do for thousands in every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_move_occluder(scene: *mut PwScene, id: u64, transform: *const PwMatrix) -> PwStatus {
    edit(scene, |scene| Ok(scene.move_occluder(id, read("transform", transform)?.transform()?)?))
}

/// Takes out an occluder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_remove_occluder(scene: *mut PwScene, id: u64) -> PwStatus {
    edit(scene, |scene| Ok(scene.remove_occluder(id)?))
}

/// Reads an occluder back, into a struct of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_occluder(
    scene: *const PwScene,
    id: u64,
    occluder: *mut PwOccluder,
    size: usize,
) -> PwStatus {
    guard(|| {
        init("occluder", occluder, size, shared(scene)?.occluder(id).ok_or(ErrorKind::UnknownOccluder(id))?.into())
    })
}
