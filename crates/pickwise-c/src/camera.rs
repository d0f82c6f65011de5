//! Cameras.

use std::mem::MaybeUninit;
use std::sync::RwLock;

use pickwise::{Camera, Depth, Pose};

use crate::abi::{Fault, HasSize, Out, Result, choose, create, destroy, exclusive, guard, init, load, read, shared};
use crate::{PwBool, PwMatrix, PwRay, PwStatus, PwVec2, PwVec3, PwViewport, flagged, given, limit};

/// A view of the world. Make one, and set it again whenever the engine's camera moves.
pub struct PwCamera(RwLock<Option<Camera>>);
handle!(PwCamera, Option<Camera>, "camera");

pub(crate) unsafe fn camera_of(camera: *const PwCamera) -> Result<Camera> {
    (*shared(camera)?).ok_or_else(|| Fault::invalid("camera", "has been given neither a pose nor matrices"))
}

/// What a projection matrix maps the near and the far plane to.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwDepth {
    /// As in OpenGL, WebGL and Unity's scripts.
    MinusOneToOne = 0,
    /// As in Direct3D, Metal and WebGPU.
    ZeroToOne = 1,
    /// Reversed depth.
    OneToZero = 2,
}
choice!(PwDepth = Depth: MinusOneToOne, ZeroToOne, OneToZero);

/// A right-handed camera, by where it stands and what it looks at.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwPose {
    /// Set by `pw_pose_init`.
    pub struct_size: u32,
    /// Whether `height` is given.
    pub has_height: PwBool,
    /// Where the camera is.
    pub eye: PwVec3,
    /// The point that is drawn at the middle of the viewport.
    pub look_at: PwVec3,
    /// A direction that points up on screen.
    pub up: PwVec3,
    /// The vertical field of view in degrees, above 0 and below 180.
    pub fov: f64,
    /// The height of the view in world units, which makes the camera orthographic.
    pub height: f64,
    /// The least depth that is drawn. (Windows has macros named `near` and `far`.)
    pub near_plane: f64,
    /// The greatest depth that is drawn, which may be infinite.
    pub far_plane: f64,
    /// Where the camera draws. It must be given.
    pub viewport: PwViewport,
    /// Device pixels per logical pixel.
    pub scale: f64,
}
unsafe impl HasSize for PwPose {}
covers!(Pose: eye, look_at, up, fov, height, near, far, viewport, scale);

impl Default for PwPose {
    fn default() -> Self {
        let pose = Pose::default();
        let (has_height, height) = flagged(pose.height);
        Self {
            struct_size: Self::SIZE,
            has_height,
            eye: pose.eye.into(),
            look_at: pose.look_at.into(),
            up: pose.up.into(),
            fov: pose.fov,
            height,
            near_plane: pose.near,
            far_plane: pose.far.unwrap_or(f64::INFINITY),
            viewport: pose.viewport.into(),
            scale: pose.scale,
        }
    }
}

/// What a camera works out to, however it was given.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwCameraInfo {
    /// Where the camera is.
    pub eye: PwVec3,
    /// The view axis, with a length of one.
    pub forward: PwVec3,
    /// Where the camera draws.
    pub viewport: PwViewport,
    /// Device pixels per logical pixel.
    pub scale: f64,
    /// The least depth that is drawn.
    pub near_plane: f64,
    /// The greatest depth that is drawn, which may be infinite.
    pub far_plane: f64,
    /// How many pixels tall one world unit is drawn at a depth of 1.
    pub pixels_per_unit: f64,
    /// Whether its rays are parallel.
    pub orthographic: PwBool,
}

/// Fills in the defaults: at the origin, looking along -z with y up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pose_init(pose: *mut PwPose, size: usize) -> PwStatus {
    guard(|| init("pose", pose, size, PwPose::default()))
}

/// Makes a camera, which needs a pose or matrices before it is used.
#[unsafe(export_name = "pw_camera_new_v2")]
pub unsafe extern "C" fn pw_camera_new(camera: *mut *mut PwCamera) -> PwStatus {
    create(camera, || Ok(None))
}

/// Frees a camera. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_camera_free(camera: *mut PwCamera) -> PwStatus {
    destroy(camera)
}

/// Sets the camera from a pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_camera_set_pose(camera: *mut PwCamera, pose: *const PwPose) -> PwStatus {
    guard(|| {
        let pose = load("pose", pose)?;
        let pose = Pose::default()
            .eye(pose.eye)
            .look_at(pose.look_at)
            .up(pose.up)
            .fov(pose.fov)
            .height(given(pose.has_height, pose.height))
            .near(pose.near_plane)
            .far(limit(pose.far_plane))
            .viewport(pose.viewport.into())
            .scale(pose.scale);
        *exclusive(camera)? = Some(Camera::new(&pose)?);
        Ok(())
    })
}

/// Sets the camera from an engine's matrices: `view` from the world to the camera, and `projection` from there to
/// clip space with +y up. Either handedness works. `scale` is device pixels per logical pixel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_camera_set_matrices(
    camera: *mut PwCamera,
    view: *const PwMatrix,
    projection: *const PwMatrix,
    depth: MaybeUninit<PwDepth>,
    viewport: *const PwViewport,
    scale: f64,
) -> PwStatus {
    guard(|| {
        let (view, projection) = (read("view", view)?.columns, read("projection", projection)?.columns);
        let (depth, viewport) = (choose("depth", depth)?.into(), read("viewport", viewport)?.into());
        *exclusive(camera)? = Some(Camera::from_matrices(view, projection, depth, viewport)?.with_scale(scale)?);
        Ok(())
    })
}

/// The ray through a pixel. It starts at the eye, or on the near plane of an orthographic camera.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_camera_ray(camera: *const PwCamera, pixel: *const PwVec2, ray: *mut PwRay) -> PwStatus {
    guard(|| Out::new("ray", ray)?.put(camera_of(camera)?.ray(read("pixel", pixel)?)?))
}

/// The pixel of a point, which may lie outside the viewport. It is `found` if the point is between near and far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_camera_project(
    camera: *const PwCamera,
    point: *const PwVec3,
    pixel: *mut PwVec2,
    found: *mut PwBool,
) -> PwStatus {
    guard(|| {
        let (pixel, found) = (Out::new("pixel", pixel)?, Out::new("found", found)?);
        let projected = camera_of(camera)?.project(read("point", point)?);
        pixel.put(projected.unwrap_or_default())?;
        found.put(projected.is_some())
    })
}

/// Where the camera is, and what it draws.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_camera_info(camera: *const PwCamera, info: *mut PwCameraInfo) -> PwStatus {
    guard(|| {
        let camera = camera_of(camera)?;
        Out::new("info", info)?.put(PwCameraInfo {
            eye: camera.eye().into(),
            forward: camera.forward().into(),
            viewport: camera.viewport().into(),
            scale: camera.scale(),
            near_plane: camera.near(),
            far_plane: camera.far(),
            pixels_per_unit: camera.pixels_per_unit(1.0),
            orthographic: camera.is_orthographic().into(),
        })
    })
}
