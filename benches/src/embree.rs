//! Line of sight and first hits in Embree 4.

use std::ffi::{c_char, c_void};

use crate::Level;

type Handle = *mut c_void;
type Point = [f32; 3];

#[repr(C, align(16))]
struct Ray {
    from: Point,
    near: f32,
    dir: Point,
    time: f32,
    far: f32,
    mask: u32,
    id: u32,
    flags: u32,
}

#[repr(C)]
struct RayHit {
    ray: Ray,
    /// The normal, u and v, the triangle, the mesh, and room for instances.
    hit: [u32; 12],
}

#[link(name = "embree4")]
unsafe extern "C" {
    fn rtcNewDevice(config: *const c_char) -> Handle;
    fn rtcGetDeviceError(device: Handle) -> u32;
    fn rtcReleaseDevice(device: Handle);
    fn rtcNewScene(device: Handle) -> Handle;
    fn rtcSetSceneFlags(scene: Handle, flags: u32);
    fn rtcSetSceneBuildQuality(scene: Handle, quality: u32);
    fn rtcCommitScene(scene: Handle);
    fn rtcReleaseScene(scene: Handle);
    fn rtcNewGeometry(device: Handle, kind: u32) -> Handle;
    fn rtcSetNewGeometryBuffer(mesh: Handle, kind: u32, slot: u32, format: u32, stride: usize, len: usize) -> Handle;
    fn rtcCommitGeometry(mesh: Handle);
    fn rtcAttachGeometry(scene: Handle, mesh: Handle) -> u32;
    fn rtcReleaseGeometry(mesh: Handle);
    fn rtcOccluded1(scene: Handle, ray: *mut Ray, arguments: Handle);
    fn rtcIntersect1(scene: Handle, ray: *mut RayHit, arguments: Handle);
}

const ROBUST: u32 = 4;
const TRIANGLES: u32 = 0;
/// The kind and the format of each buffer.
const INDICES: (u32, u32) = (0, 0x5003);
const VERTICES: (u32, u32) = (1, 0x9003);

#[derive(Clone, Copy)]
pub enum Quality {
    /// The default.
    Medium = 1,
    /// With spatial splits.
    High = 2,
}

/// The scene, and its device.
pub struct Embree(Handle, Handle);

impl Embree {
    /// Only a robust scene is watertight, as pickwise is.
    pub fn new(level: &Level, quality: Quality, is_robust: bool) -> Self {
        // SAFETY: the calls follow Embree's manual, and each buffer is made as long as what is copied into it.
        unsafe {
            let device = rtcNewDevice(if pickwise::simd() == "avx2" { c"max_isa=avx2" } else { c"" }.as_ptr());
            assert!(!device.is_null(), "Embree did not start");
            let (scene, mesh) = (rtcNewScene(device), rtcNewGeometry(device, TRIANGLES));
            let fill = |(kind, format), from: *const c_void, len: usize| {
                let buffer = rtcSetNewGeometryBuffer(mesh, kind, 0, format, 12, len);
                assert!(!buffer.is_null(), "Embree gave no buffer");
                buffer.copy_from_nonoverlapping(from, 12 * len);
            };
            fill(VERTICES, level.vertices.as_ptr().cast(), level.vertices.len());
            fill(INDICES, level.triangles.as_ptr().cast(), level.triangles.len());
            rtcCommitGeometry(mesh);
            rtcAttachGeometry(scene, mesh);
            rtcReleaseGeometry(mesh);
            rtcSetSceneFlags(scene, if is_robust { ROBUST } else { 0 });
            rtcSetSceneBuildQuality(scene, quality as u32);
            rtcCommitScene(scene);
            assert_eq!(rtcGetDeviceError(device), 0, "Embree refused the level");
            Self(scene, device)
        }
    }

    #[inline]
    pub fn blocked(&self, from: Point, to: Point) -> bool {
        let dir = [0, 1, 2].map(|axis| to[axis] - from[axis]);
        let mut ray = Ray { from, near: 0.0, dir, time: 0.0, far: 1.0, mask: u32::MAX, id: 0, flags: 0 };
        // SAFETY: the scene is committed, and the ray is laid out as in Embree's headers.
        unsafe { rtcOccluded1(self.0, &mut ray, std::ptr::null_mut()) };
        ray.far < 0.0
    }

    /// The first triangle on a ray.
    #[inline]
    pub fn first(&self, from: Point, dir: Point) -> Option<u32> {
        let ray = Ray { from, near: 0.0, dir, time: 0.0, far: f32::INFINITY, mask: u32::MAX, id: 0, flags: 0 };
        let mut found = RayHit { ray, hit: [u32::MAX; 12] };
        // SAFETY: as above, and the hit has more room than any build of Embree needs.
        unsafe { rtcIntersect1(self.0, &mut found, std::ptr::null_mut()) };
        (found.hit[6] != u32::MAX).then_some(found.hit[5])
    }
}

impl Drop for Embree {
    fn drop(&mut self) {
        // SAFETY: these are the only handles, and the device outlives its scene.
        unsafe {
            rtcReleaseScene(self.0);
            rtcReleaseDevice(self.1);
        }
    }
}
