//! The best hits, in a scene or among the caller's own particles.

use pickwise::{Aim, Camera, Particles, Ray, Search};

use super::{PwRule, rule_of};
use crate::abi::{HasSize, List, Result, guard, init, load, read, shared, slice};
use crate::{PwCamera, PwFilter, PwHit, PwPoints, PwRay, PwScene, PwStatus, PwVec2, camera_of, with_filter};

/// Where the user points: along a ray, or at a pixel of a camera.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwAim {
    /// Used when `camera` is NULL.
    pub ray: PwRay,
    /// Used with a camera. One outside the viewport picks nothing.
    pub pixel: PwVec2,
    /// May be NULL.
    pub camera: *const PwCamera,
}

/// The core's aim, which borrows `room` for its camera.
pub(crate) unsafe fn aim_of(aim: *const PwAim, room: &mut Option<Camera>) -> Result<Aim<'_>> {
    let PwAim { ray, pixel, camera } = read("aim", aim)?;
    Ok(if camera.is_null() {
        Ray::new(ray.from, ray.dir)?.into()
    } else {
        room.insert(camera_of(camera)?).aim(pixel)?
    })
}

/// Spheres or points in the caller's own arrays. Nothing is indexed: each pick scans them all. To a filter they are
/// one cloud of class 0, on layer bit 1.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwParticles {
    /// Set by `pw_particles_init`.
    pub struct_size: u32,
    /// The radius of them all, unless there are `radii`.
    pub radius: f64,
    /// The centres. Those that are not finite are skipped.
    pub points: PwPoints,
    /// A radius for each. May be NULL.
    pub radii: *const f32,
    /// How many `radii` there are.
    pub radius_count: usize,
}
unsafe impl HasSize for PwParticles {}

impl Default for PwParticles {
    fn default() -> Self {
        let (struct_size, points, radii) = (Self::SIZE, PwPoints::NONE, std::ptr::null());
        Self { struct_size, radius: 0.0, points, radii, radius_count: 0 }
    }
}

fn best(search: &Search<'_>, count: usize, hits: List<PwHit>) -> Result {
    if count == 1 {
        return hits.fill(search.best()?);
    }
    let mut found = Vec::new();
    search.top(count, &mut found)?;
    hits.fill(found)
}

/// The best `capacity` hits, best first. `*count` gets how many were written, so the buffer is never short. With a
/// capacity of 1 it allocates nothing. `rule` may be NULL for that of the preset `mouse` at a pixel, and of
/// `laser` along a ray.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_pick(
    scene: *const PwScene,
    aim: *const PwAim,
    rule: *const PwRule,
    filter: *const PwFilter,
    hits: *mut PwHit,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        let (scene, mut room) = (shared(scene)?, None);
        let (aim, rule) = (aim_of(aim, &mut room)?, rule_of(rule)?);
        with_filter(filter, &mut |filter| {
            best(&scene.search(aim, rule).filter(filter), capacity, List::new("hits", hits, capacity, count)?)
        })
    })
}

/// Fills in the defaults: no particles, of no size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_particles_init(particles: *mut PwParticles, size: usize) -> PwStatus {
    guard(|| init("particles", particles, size, PwParticles::default()))
}

/// As `pw_scene_pick`, with no scene. A hit has the id 0 and the particle's `index`.
#[unsafe(export_name = "pw_particles_pick_v2")]
pub unsafe extern "C" fn pw_particles_pick(
    particles: *const PwParticles,
    aim: *const PwAim,
    rule: *const PwRule,
    filter: *const PwFilter,
    hits: *mut PwHit,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        let (raw, mut copy, mut room) = (load("particles", particles)?, Vec::new(), None);
        let mut particles = Particles::new(raw.points.view("points", &mut copy)?);
        if !raw.radii.is_null() || raw.radius_count > 0 {
            particles = particles.radii(slice("radii", raw.radii, raw.radius_count)?);
        } else if raw.radius != 0.0 {
            particles = particles.radius(raw.radius);
        }
        let (aim, rule) = (aim_of(aim, &mut room)?, rule_of(rule)?);
        with_filter(filter, &mut |filter| {
            best(&particles.search(aim, rule).filter(filter), capacity, List::new("hits", hits, capacity, count)?)
        })
    })
}
