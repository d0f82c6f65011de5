//! The scene as a whole.

mod attached;
mod batch;
mod clouds;
mod meshes;
mod occluders;
mod saved;
mod targets;

use std::mem::MaybeUninit;
use std::sync::RwLock;

pub use attached::*;
pub use batch::*;
pub use clouds::*;
pub use meshes::*;
pub use occluders::*;
use pickwise::Scene;
pub use saved::*;
pub use targets::*;

use crate::abi::{List, Out, Result, choose, create, destroy, exclusive, guard, read, shared};
use crate::{PwBool, PwStatus, PwVec3};

/// Everything that can be picked, targeted or seen. The next query sees each edit. Targets, clouds and meshes share one
/// set of ids, and occluders have their own.
pub struct PwScene(RwLock<Scene>);
handle!(PwScene, Scene, "scene");

/// The body of a function that changes a scene.
unsafe fn edit(scene: *mut PwScene, mut change: impl FnMut(&mut Scene) -> Result) -> PwStatus {
    guard(|| change(&mut *exclusive(scene)?))
}

/// The kinds of thing in a scene.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwThing {
    /// A shape at a place.
    Target = 0,
    /// A placed cloud.
    Cloud = 1,
    /// A mesh that blocks sight.
    Occluder = 2,
    /// A mesh to pick.
    Mesh = 3,
}
choice!(PwThing: Target, Cloud, Occluder, Mesh);

/// What a scene holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwSceneInfo {
    /// How many targets there are.
    pub targets: u64,
    /// How many clouds there are.
    pub clouds: u64,
    /// How many meshes there are to pick.
    pub meshes: u64,
    /// How many occluders there are.
    pub occluders: u64,
    /// The heap memory that it holds, with its clouds and meshes.
    pub bytes: u64,
    /// The unit vector that points up.
    pub up: PwVec3,
}

/// Makes an empty scene, with y up.
#[unsafe(export_name = "pw_scene_new_v2")]
pub unsafe extern "C" fn pw_scene_new(scene: *mut *mut PwScene) -> PwStatus {
    create(scene, || Ok(Scene::new()))
}

/// Frees a scene. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_free(scene: *mut PwScene) -> PwStatus {
    destroy(scene)
}

/// Says which way is up, for cones and indicators.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_set_up(scene: *mut PwScene, up: *const PwVec3) -> PwStatus {
    edit(scene, |scene| Ok(scene.set_up(read("up", up)?)?))
}

/// Takes out a target, a cloud or a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_remove(scene: *mut PwScene, id: u64) -> PwStatus {
    edit(scene, |scene| Ok(scene.remove(id)?))
}

/// Whether a target, a cloud or a mesh has this id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_contains(scene: *const PwScene, id: u64, found: *mut PwBool) -> PwStatus {
    guard(|| Out::new("found", found)?.put(shared(scene)?.contains(id)))
}

/// Lists the ids of one kind of thing. Targets come in the order that `pw_scene_set_positions` is quickest with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_ids(
    scene: *const PwScene,
    kind: MaybeUninit<PwThing>,
    ids: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        let (scene, ids) = (shared(scene)?, List::new("ids", ids, capacity, count)?);
        match choose("kind", kind)? {
            PwThing::Target => ids.fill(scene.targets().map(|(id, _)| id)),
            PwThing::Cloud => ids.fill(scene.clouds().map(|(id, _)| id)),
            PwThing::Mesh => ids.fill(scene.meshes().map(|(id, _)| id)),
            PwThing::Occluder => ids.fill(scene.occluders().map(|(id, _)| id)),
        }
    })
}

/// Counts what the scene holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_info(scene: *const PwScene, info: *mut PwSceneInfo) -> PwStatus {
    guard(|| {
        let scene = shared(scene)?;
        Out::new("info", info)?.put(PwSceneInfo {
            targets: scene.targets().len() as u64,
            clouds: scene.clouds().count() as u64,
            meshes: scene.meshes().len() as u64,
            occluders: scene.occluders().len() as u64,
            bytes: scene.bytes() as u64,
            up: scene.up().into(),
        })
    })
}
