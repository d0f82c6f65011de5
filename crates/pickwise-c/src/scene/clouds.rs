//! Point clouds, and their places in a scene.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::{PoisonError, RwLock};

use pickwise::{Cloud, CloudOptions, ErrorKind, PlacedCloud};

use super::{PwScene, edit};
use crate::abi::{HasSize, Out, Result, create, destroy, guard, init, load, read, shared, slice};
use crate::{PwBool, PwBounds, PwMatrix, PwPoints, PwQuat, PwStatus, PwVec3, flagged, given};

/// Bare positions with their index. It never changes, and any number of scenes can share it.
pub struct PwCloud(RwLock<Cloud>);
handle!(PwCloud, Cloud, "cloud");

impl PwCloud {
    /// The cloud itself, for Rust that extends this interface.
    pub fn to_cloud(&self) -> Cloud {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl From<Cloud> for PwCloud {
    fn from(cloud: Cloud) -> Self {
        Self(RwLock::new(cloud))
    }
}

/// Is told the share of a build that is done, from 0 to 1. Answering 0 cancels the build.
pub type PwProgressFn = Option<unsafe extern "C" fn(context: *mut c_void, done: f64) -> PwBool>;

/// What a cloud takes besides its points.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwCloudOptions {
    /// Set by `pw_cloud_options_init`.
    pub struct_size: u32,
    /// A class for each point, as LAS files have. With NULL, every point is of class 0.
    pub classes: *const u8,
    /// How many `classes` there are.
    pub class_count: usize,
    /// May be NULL.
    pub progress: PwProgressFn,
    /// Passed to `progress`.
    pub progress_context: *mut c_void,
}
unsafe impl HasSize for PwCloudOptions {}

impl Default for PwCloudOptions {
    fn default() -> Self {
        let struct_size = Self::SIZE;
        Self { struct_size, classes: null(), class_count: 0, progress: None, progress_context: null_mut() }
    }
}

/// What a cloud holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwCloudInfo {
    /// How many points it holds.
    pub points: u64,
    /// How many records were not finite. Every index is below `points + skipped`.
    pub skipped: u64,
    /// The heap memory that it holds.
    pub bytes: u64,
    /// The least and greatest coordinates, unless it is empty.
    pub bounds: PwBounds,
    /// Whether `bounds` is given.
    pub has_bounds: PwBool,
}

/// A cloud's place in a scene. Its points are scaled, then rotated, then moved.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwPlacement {
    /// Set by `pw_placement_init`.
    pub struct_size: u32,
    /// The layers that it is on, a bit for each.
    pub layers: u32,
    /// Where the zero of the cloud's own coordinates goes.
    pub at: PwVec3,
    /// The rotation about that zero.
    pub rotation: PwQuat,
    /// The scale about that zero. Above 0.
    pub scale: f64,
    /// Divides the score of each point. Above 0.
    pub weight: f64,
    /// Tiles with one owner are one thing to the pointer. Without one it is its own.
    pub owner: u64,
    /// Whether `owner` is given.
    pub has_owner: PwBool,
    /// A disabled cloud stays in the scene and takes no part in queries.
    pub enabled: PwBool,
    /// False for glass and ghosts, which can be picked and hide nothing.
    pub hides: PwBool,
    /// A thing of a higher number is drawn on top: no lower one hides it, and at the pointer it beats them.
    pub overlay: u32,
    /// Whether `transform` is given.
    pub has_transform: PwBool,
    /// Any affine transform, in place of `at`, `rotation` and `scale`. It may stretch, mirror, shear or flatten.
    pub transform: PwMatrix,
}
unsafe impl HasSize for PwPlacement {}

impl Default for PwPlacement {
    fn default() -> Self {
        let (struct_size, at, rotation) = (Self::SIZE, PwVec3::default(), [0.0, 0.0, 0.0, 1.0].into());
        Self {
            struct_size,
            layers: 1,
            at,
            rotation,
            scale: 1.0,
            weight: 1.0,
            owner: 0,
            has_owner: 0,
            enabled: 1,
            hides: 1,
            overlay: 0,
            has_transform: 0,
            transform: PwMatrix::default(),
        }
    }
}

unsafe fn place(cloud: Cloud, placement: *const PwPlacement) -> Result<PlacedCloud> {
    let raw = if placement.is_null() { PwPlacement::default() } else { load("placement", placement)? };
    let mut placed = PlacedCloud::new(cloud).at(raw.at).rotation(raw.rotation).scale(raw.scale);
    if raw.has_transform != 0 {
        placed = placed.with_transform(&raw.transform.transform()?);
    }
    placed.owner = given(raw.has_owner, raw.owner);
    Ok(placed
        .weight(raw.weight)
        .layers(raw.layers)
        .enabled(raw.enabled != 0)
        .hides(raw.hides != 0)
        .overlay(raw.overlay))
}

/// Fills in the defaults: no classes and no progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_cloud_options_init(options: *mut PwCloudOptions, size: usize) -> PwStatus {
    guard(|| init("options", options, size, PwCloudOptions::default()))
}

/// Fills in the defaults: where the cloud's own coordinates put it, with a weight of 1, on layer bit 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_placement_init(placement: *mut PwPlacement, size: usize) -> PwStatus {
    guard(|| init("placement", placement, size, PwPlacement::default()))
}

/// Indexes points, on all cores. Those that are not finite are skipped and keep their index. `options` may be NULL.
#[unsafe(export_name = "pw_cloud_new_v2")]
pub unsafe extern "C" fn pw_cloud_new(
    points: *const PwPoints,
    options: *const PwCloudOptions,
    cloud: *mut *mut PwCloud,
) -> PwStatus {
    create(cloud, || {
        let raw = if options.is_null() { PwCloudOptions::default() } else { load("options", options)? };
        let progress = raw.progress.map(|progress| move |done| progress(raw.progress_context, done) != 0);
        let mut options = CloudOptions::default();
        if !raw.classes.is_null() || raw.class_count > 0 {
            options = options.classes(slice("classes", raw.classes, raw.class_count)?);
        }
        if let Some(progress) = &progress {
            options = options.progress(progress);
        }
        Ok(Cloud::build(read("points", points)?.view("points", &mut Vec::new())?, &options)?)
    })
}

/// Frees the handle. Scenes that hold the cloud keep it. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_cloud_free(cloud: *mut PwCloud) -> PwStatus {
    destroy(cloud)
}

/// Counts what the cloud holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_cloud_info(cloud: *const PwCloud, info: *mut PwCloudInfo) -> PwStatus {
    guard(|| {
        let cloud = shared(cloud)?;
        let [points, skipped, bytes] = [cloud.len(), cloud.skipped(), cloud.bytes()].map(|count| count as u64);
        let (has_bounds, bounds) = flagged(cloud.bounds().map(|[a, b]| PwBounds { min: a.into(), max: b.into() }));
        Out::new("info", info)?.put(PwCloudInfo { points, skipped, bytes, bounds, has_bounds })
    })
}

/// Adds a cloud under a free id, at once. `placement` may be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_insert_cloud(
    scene: *mut PwScene,
    id: u64,
    cloud: *const PwCloud,
    placement: *const PwPlacement,
) -> PwStatus {
    edit(scene, |scene| Ok(scene.insert_cloud(id, place(shared(cloud)?.clone(), placement)?)?))
}

/// Replaces a cloud and its place. `cloud` may be NULL to keep the points, and `placement` for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_set_cloud(
    scene: *mut PwScene,
    id: u64,
    cloud: *const PwCloud,
    placement: *const PwPlacement,
) -> PwStatus {
    edit(scene, |scene| {
        let old = &scene.cloud(id).ok_or(ErrorKind::UnknownId(id))?.cloud;
        let cloud = if cloud.is_null() { old.clone() } else { shared(cloud)?.clone() };
        Ok(scene.set_cloud(id, place(cloud, placement)?)?)
    })
}

/// Reads a cloud's place back, into a struct of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_placement(
    scene: *const PwScene,
    id: u64,
    placement: *mut PwPlacement,
    size: usize,
) -> PwStatus {
    guard(|| {
        let scene = shared(scene)?;
        let placed = scene.cloud(id).ok_or(ErrorKind::UnknownId(id))?;
        let is_stretched = placed.axes != PlacedCloud::new(placed.cloud.clone()).axes;
        let (has_transform, transform) =
            flagged(is_stretched.then_some(PwMatrix { columns: placed.transform()?.columns() }));
        let (has_owner, owner) = flagged(placed.owner);
        let value = PwPlacement {
            struct_size: PwPlacement::SIZE,
            layers: placed.layers,
            at: placed.at.into(),
            rotation: placed.rotation.into(),
            scale: placed.scale,
            weight: placed.weight,
            owner,
            has_owner,
            enabled: placed.enabled.into(),
            hides: placed.hides.into(),
            overlay: placed.overlay,
            has_transform,
            transform,
        };
        init("placement", placement, size, value)
    })
}
