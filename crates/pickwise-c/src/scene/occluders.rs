//! Meshes, and the occluders that place them.

use std::sync::RwLock;

use pickwise::sight::{Mesh, Occluder};
use pickwise::{ErrorKind, Transform};

use super::{PwScene, edit};
use crate::abi::{Fault, HasSize, Result, create, destroy, guard, init, load, read, shared, slice};
use crate::{PwBool, PwBounds, PwMatrix, PwPoints, PwStatus, flagged, given};

/// Triangles with their index, of which both faces block. It never changes, and any number of occluders can share it.
pub struct PwMesh(RwLock<Mesh>);
handle!(PwMesh, Mesh, "mesh");

/// How a mesh stands in a scene.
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
        }
    }
}

unsafe fn stand(mesh: Mesh, occluder: *const PwOccluder) -> Result<Occluder> {
    let raw = if occluder.is_null() { PwOccluder::default() } else { load("occluder", occluder)? };
    let mut occluder = Occluder::new(mesh).transform(raw.transform.transform()?);
    occluder.body_of = given(raw.has_body_of, raw.body_of);
    Ok(occluder.transmission(raw.transmission).layers(raw.layers).enabled(raw.enabled != 0))
}

/// Fills in the defaults: in world coordinates, on layer bit 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_occluder_init(occluder: *mut PwOccluder, size: usize) -> PwStatus {
    guard(|| init("occluder", occluder, size, PwOccluder::default()))
}

/// Indexes triangles, with three `indices` for each. With NULL and 0 for those, every three vertices make a triangle.
#[unsafe(export_name = "pw_mesh_new_v2")]
pub unsafe extern "C" fn pw_mesh_new(
    vertices: *const PwPoints,
    indices: *const u32,
    index_count: usize,
    mesh: *mut *mut PwMesh,
) -> PwStatus {
    create(mesh, || {
        let vertices = read("vertices", vertices)?.to_vec("vertices")?;
        if indices.is_null() && index_count == 0 {
            return Ok(Mesh::from_corners(&vertices)?);
        }
        let (triangles, []) = slice("indices", indices, index_count)?.as_chunks() else {
            return Err(Fault::invalid("indices", &format!("must come in threes, but there are {index_count}")));
        };
        Ok(Mesh::new(&vertices, triangles)?)
    })
}

/// Makes the twelve triangles of a box: a wall, a door or a crate.
#[unsafe(export_name = "pw_mesh_new_cuboid_v2")]
pub unsafe extern "C" fn pw_mesh_new_cuboid(bounds: *const PwBounds, mesh: *mut *mut PwMesh) -> PwStatus {
    create(mesh, || {
        let PwBounds { min, max } = read("bounds", bounds)?;
        Ok(Mesh::cuboid(min, max)?)
    })
}

/// Frees the handle. Scenes that hold the mesh keep it. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_mesh_free(mesh: *mut PwMesh) -> PwStatus {
    destroy(mesh)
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
        let scene = shared(scene)?;
        let &Occluder { transform, layers, enabled, body_of, transmission, .. } =
            scene.occluder(id).ok_or(ErrorKind::UnknownOccluder(id))?;
        let (transform, (has_body_of, body_of)) = (PwMatrix { columns: transform.columns() }, flagged(body_of));
        let (struct_size, enabled) = (PwOccluder::SIZE, enabled.into());
        init(
            "occluder",
            occluder,
            size,
            PwOccluder { struct_size, layers, transform, transmission, body_of, has_body_of, enabled },
        )
    })
}
