//! Triangles with their index, for a scene's meshes and occluders to share.

use std::sync::{PoisonError, RwLock};

use pickwise::Mesh;

use crate::abi::{Fault, Out, create, destroy, guard, read, shared, slice};
use crate::{PwBounds, PwPoints, PwStatus};

/// Triangles with their index. It never changes, and any number of a scene's meshes and occluders can share it.
pub struct PwMesh(RwLock<Mesh>);
handle!(PwMesh, Mesh, "mesh");

impl PwMesh {
    /// The mesh itself, for Rust that extends this interface.
    pub fn to_mesh(&self) -> Mesh {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl From<Mesh> for PwMesh {
    fn from(mesh: Mesh) -> Self {
        Self(RwLock::new(mesh))
    }
}

/// What a mesh holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwMeshInfo {
    /// How many vertices it has.
    pub vertices: u64,
    /// How many triangles it has.
    pub triangles: u64,
    /// The heap memory that it holds.
    pub bytes: u64,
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

/// Makes a mesh of the same triangles with each vertex at a new position, as for a skin or a morph. It refits the index,
/// which is many times quicker than building one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_mesh_deformed(
    mesh: *const PwMesh,
    vertices: *const PwPoints,
    deformed: *mut *mut PwMesh,
) -> PwStatus {
    create(deformed, || Ok(shared(mesh)?.deformed(&read("vertices", vertices)?.to_vec("vertices")?)?))
}

/// Counts what the mesh holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_mesh_info(mesh: *const PwMesh, info: *mut PwMeshInfo) -> PwStatus {
    guard(|| {
        let mesh = shared(mesh)?;
        let [vertices, triangles, bytes] =
            [mesh.vertices().len(), mesh.triangles().len(), mesh.bytes()].map(|n| n as u64);
        Out::new("info", info)?.put(PwMeshInfo { vertices, triangles, bytes })
    })
}
