//! Targets.

use std::mem::MaybeUninit;

use pickwise::{ErrorKind, Shape, Target};

use super::{PwScene, edit};
use crate::abi::{HasSize, Result, choose, guard, init, load, read, shared};
use crate::{PwBool, PwBounds, PwMatrix, PwQuat, PwStatus, PwVec3, flagged, given};

/// The shape of a target, around its centre.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwShape {
    /// A bare point, which no ray touches.
    Point = 0,
    /// A ball of `radius`.
    Sphere = 1,
    /// A box of `half_extents` and `rotation`, which may be flat.
    Box = 2,
    /// All that is within `radius` of the segment from `at - half_axis` to `at + half_axis`.
    Capsule = 3,
}
choice!(PwShape: Point, Sphere, Box, Capsule);

/// A shape at a place. The fields of other shapes are ignored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwTarget {
    /// Set by `pw_target_init`.
    pub struct_size: u32,
    /// Which shape it is.
    pub shape: MaybeUninit<PwShape>,
    /// The centre.
    pub at: PwVec3,
    /// Of a sphere or a capsule: 0 or more.
    pub radius: f64,
    /// Half of the length of each side of a box: 0 or more.
    pub half_extents: PwVec3,
    /// The rotation of a box.
    pub rotation: PwQuat,
    /// From a capsule's centre to one end of its segment.
    pub half_axis: PwVec3,
    /// Divides the score, so that 2 is twice as easy to pick. Above 0.
    pub weight: f64,
    /// Things with one owner are one thing to the pointer, targeting and sight. Without one it is its own.
    pub owner: u64,
    /// Whether `owner` is given.
    pub has_owner: PwBool,
    /// The layers that it is on, a bit for each.
    pub layers: u32,
    /// A disabled target stays in the scene and takes no part in queries.
    pub enabled: PwBool,
    /// False for glass and ghosts, which can be picked and hide nothing.
    pub hides: PwBool,
    /// A thing of a higher number is drawn on top: no lower one hides it, and at the pointer it beats them.
    pub overlay: u32,
}
unsafe impl HasSize for PwTarget {}

impl Default for PwTarget {
    fn default() -> Self {
        Target::point([0.0; 3]).into()
    }
}

impl From<Target> for PwTarget {
    fn from(target: Target) -> Self {
        let (zero, identity) = ([0.0; 3], [0.0, 0.0, 0.0, 1.0]);
        let (shape, radius, half_extents, rotation, half_axis) = match target.shape {
            Shape::Sphere { radius } => (PwShape::Sphere, radius, zero, identity, zero),
            Shape::Box { half_extents, rotation } => (PwShape::Box, 0.0, half_extents, rotation, zero),
            Shape::Capsule { radius, half_axis } => (PwShape::Capsule, radius, zero, identity, half_axis),
            Shape::Point => (PwShape::Point, 0.0, zero, identity, zero),
            _ => unreachable!("every shape is listed"),
        };
        let (has_owner, owner) = flagged(target.owner);
        Self {
            struct_size: Self::SIZE,
            shape: MaybeUninit::new(shape),
            at: target.at.into(),
            radius,
            half_extents: half_extents.into(),
            rotation: rotation.into(),
            half_axis: half_axis.into(),
            weight: target.weight,
            owner,
            has_owner,
            layers: target.layers,
            enabled: target.enabled.into(),
            hides: target.hides.into(),
            overlay: target.overlay,
        }
    }
}

impl PwTarget {
    pub(super) unsafe fn to_core(self) -> Result<Target> {
        Ok(self.with_place(match choose("shape", self.shape)? {
            PwShape::Point => Target::point(self.at),
            PwShape::Sphere => Target::sphere(self.at, self.radius),
            PwShape::Box => Target::cuboid(self.at, self.half_extents).rotation(self.rotation),
            PwShape::Capsule => Target::capsule(self.at, self.radius, self.half_axis),
        }))
    }

    fn with_place(self, mut place: Target) -> Target {
        place.owner = given(self.has_owner, self.owner);
        place
            .weight(self.weight)
            .layers(self.layers)
            .enabled(self.enabled != 0)
            .hides(self.hides != 0)
            .overlay(self.overlay)
    }
}

/// Fills in the defaults: a point at the origin, with a weight of 1, on layer bit 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_target_init(target: *mut PwTarget, size: usize) -> PwStatus {
    guard(|| init("target", target, size, PwTarget::default()))
}

/// Makes a target the box that holds an engine's local bounds under any affine transform. Its other fields stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_target_from_bounds(
    target: *mut PwTarget,
    bounds: *const PwBounds,
    transform: *const PwMatrix,
) -> PwStatus {
    guard(|| {
        let (old, bounds) = (load("target", target)?, read("bounds", bounds)?);
        let place = Target::from_bounds(bounds.min, bounds.max, &read("transform", transform)?.transform()?)?;
        init("target", target, old.struct_size as usize, old.with_place(place).into())
    })
}

/// Adds a target under a free id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_insert(scene: *mut PwScene, id: u64, target: *const PwTarget) -> PwStatus {
    edit(scene, |scene| Ok(scene.insert(id, load("target", target)?.to_core()?)?))
}

/// Replaces a target. Any hover or lock on it stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_set(scene: *mut PwScene, id: u64, target: *const PwTarget) -> PwStatus {
    edit(scene, |scene| Ok(scene.set(id, load("target", target)?.to_core()?)?))
}

/// Reads a target back, into a struct of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_target(
    scene: *const PwScene,
    id: u64,
    target: *mut PwTarget,
    size: usize,
) -> PwStatus {
    guard(|| init("target", target, size, shared(scene)?.target(id).ok_or(ErrorKind::UnknownId(id))?.into()))
}
