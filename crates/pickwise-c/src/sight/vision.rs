//! Who looks, and with what eyesight.

use std::mem::MaybeUninit;

use pickwise::sight::{Cone, Observer, Test, Vision};

use crate::abi::{Fault, HasSize, Result, choose, guard, init, load, load_all};
use crate::{PwBool, PwStatus, PwVec3, flagged, given};

/// One field of view.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwCone {
    /// Degrees from the direction of view to the edge, from 0 to 180.
    pub half_angle: f64,
    /// Degrees above and below, from 0 to 90. With it, `half_angle` limits only the turn; without it the cone is round.
    pub vertical_half_angle: f64,
    /// How far it reaches from the eye, which may be infinite.
    pub range: f64,
    /// How fast awareness fills in this cone, above 0: less than 1 for the periphery.
    pub weight: f64,
    /// Whether `vertical_half_angle` is given.
    pub has_vertical_half_angle: PwBool,
}

/// How much of a target has to be in view.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwTest {
    /// Its centre, which takes one cast.
    Centre = 0,
    /// Any part of its shape, which takes a cast for each sample point and tells how much shows.
    Shape = 1,
    /// Any part, but casts stop at the first point that shows, so exposure is not measured.
    Any = 2,
}
choice!(PwTest = Test: Centre, Shape, Any);

/// The eyesight of one kind of observer.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwVision {
    /// Set by `pw_vision_init`.
    pub struct_size: u32,
    /// How much of a target has to be in view.
    pub test: MaybeUninit<PwTest>,
    /// The layers of the targets that count.
    pub layers: u32,
    /// The layers of the occluders that block.
    pub blockers: u32,
    /// Anything this close is in view in every direction, though walls still hide it.
    pub near_radius: f64,
    /// How many of `cones` are in use.
    pub cone_count: u32,
    /// Such as a long narrow one for focus and a short wide one for the periphery.
    pub cones: [PwCone; 8],
}
unsafe impl HasSize for PwVision {}
covers!(Vision: cones, near_radius, test, layers, blockers);
covers!(Cone: half_angle, vertical_half_angle, range, weight);

impl Default for PwVision {
    fn default() -> Self {
        let Vision { near_radius, test, layers, blockers, .. } = Vision::default();
        let Cone { half_angle, vertical_half_angle, range, weight, .. } = Cone::default();
        let (has_vertical_half_angle, vertical_half_angle) = flagged(vertical_half_angle);
        let cone = PwCone { half_angle, vertical_half_angle, range, weight, has_vertical_half_angle };
        let (struct_size, test) = (Self::SIZE, MaybeUninit::new(test.into()));
        Self { struct_size, test, layers, blockers, near_radius, cone_count: 1, cones: [cone; 8] }
    }
}

impl PwVision {
    unsafe fn to_core(self) -> Result<Vision> {
        let count = self.cone_count as usize;
        let too_many = || Fault::invalid("cone_count", &format!("must be at most 8, not {count}"));
        let cones = self.cones.get(..count).ok_or_else(too_many)?;
        let cones = cones.iter().map(|cone| {
            let vertical = given(cone.has_vertical_half_angle, cone.vertical_half_angle);
            Cone::new(cone.half_angle, cone.range).vertical_half_angle(vertical).weight(cone.weight)
        });
        let vision = Vision::default().cones(cones.collect()).test(choose("test", self.test)?.into());
        Ok(vision.near_radius(self.near_radius).layers(self.layers).blockers(self.blockers))
    }
}

/// Someone who looks, at one moment.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwObserver {
    /// Set by `pw_observer_init`.
    pub struct_size: u32,
    /// Where a function takes several visions, the position of this observer's among them.
    pub vision: u32,
    /// For awareness, an id of the caller's choosing that stays the same between updates.
    pub id: u64,
    /// The eye.
    pub from: PwVec3,
    /// The direction of view, of any length but zero.
    pub dir: PwVec3,
    /// Towards the top of the head, for cones with a vertical angle. Without it, the scene's up.
    pub up: PwVec3,
    /// Who the observer is in the scene: that owner's targets are not seen, and its body hides nothing.
    pub owner: u64,
    /// Whether `up` is given.
    pub has_up: PwBool,
    /// Whether `owner` is given.
    pub has_owner: PwBool,
}
unsafe impl HasSize for PwObserver {}

impl Default for PwObserver {
    fn default() -> Self {
        let (struct_size, zero) = (Self::SIZE, PwVec3::default());
        Self { struct_size, vision: 0, id: 0, from: zero, dir: zero, up: zero, owner: 0, has_up: 0, has_owner: 0 }
    }
}

impl PwObserver {
    fn with(self, vision: &Vision) -> Observer<'_> {
        let mut observer = Observer::new(self.from, self.dir, vision);
        (observer.up, observer.owner) = (given(self.has_up, self.up.into()), given(self.has_owner, self.owner));
        observer
    }
}

/// One observer, which borrows `room` for its vision.
pub(crate) unsafe fn observer_of(
    observer: *const PwObserver,
    vision: *const PwVision,
    room: &mut Option<Vision>,
) -> Result<Observer<'_>> {
    Ok(load("observer", observer)?.with(room.insert(load("vision", vision)?.to_core()?)))
}

pub(crate) unsafe fn visions_of(visions: *const PwVision, count: usize) -> Result<Vec<Vision>> {
    load_all("visions", visions, count)?.into_iter().map(|vision| vision.to_core()).collect()
}

/// Each observer with its id.
pub(crate) unsafe fn observers_of(
    observers: *const PwObserver,
    count: usize,
    visions: &[Vision],
) -> Result<Vec<(u64, Observer<'_>)>> {
    let convert = |observer: PwObserver| match visions.get(observer.vision as usize) {
        Some(vision) => Ok((observer.id, observer.with(vision))),
        None => Err(Fault::invalid("vision", &format!("must be below {}, not {}", visions.len(), observer.vision))),
    };
    load_all("observers", observers, count)?.into_iter().map(convert).collect()
}

/// Fills in the defaults: one cone in use, all layers, and all occluders. Each of the eight cones has its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_vision_init(vision: *mut PwVision, size: usize) -> PwStatus {
    guard(|| init("vision", vision, size, PwVision::default()))
}

/// Fills in the defaults. `dir` must still be given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_observer_init(observer: *mut PwObserver, size: usize) -> PwStatus {
    guard(|| init("observer", observer, size, PwObserver::default()))
}
