//! The moment of a call, and the game's own rules.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use pickwise::targeting::{Candidate, Frame};

use crate::abi::{HasSize, Result, guard, init, load};
use crate::{PwBool, PwCamera, PwFilter, PwStatus, PwVec2, PwVec3, camera_of, with_filter};

/// A target that is on screen, in range, passes the filter and is not hidden.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwTargetingCandidate {
    /// Its owner.
    pub id: u64,
    /// The centre of its main part.
    pub at: PwVec3,
    /// Where that centre is drawn. If that is off screen, the middle of what is on screen of the part.
    pub pixel: PwVec2,
    /// From the player to its nearest part.
    pub distance: f64,
}

impl From<&Candidate> for PwTargetingCandidate {
    fn from(&Candidate { id, at, pixel, distance, .. }: &Candidate) -> Self {
        Self { id, at: at.into(), pixel: pixel.into(), distance }
    }
}

/// Gives an owner's tier. A lap meets higher tiers first, whatever their zones.
pub type PwTierFn = Option<unsafe extern "C" fn(context: *mut c_void, id: u64) -> i32>;

/// Gives an owner's priority, for zones in the order of priority. NaN comes last.
pub type PwPriorityFn = Option<unsafe extern "C" fn(context: *mut c_void, id: u64) -> f64>;

/// Says whether the custom zone with a key holds a target.
pub type PwDetectorFn =
    Option<unsafe extern "C" fn(context: *mut c_void, key: u32, candidate: *const PwTargetingCandidate) -> PwBool>;

/// The time, the camera, the player, and the game's own rules. Nothing of it is kept.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwFrame {
    /// Set by `pw_frame_init`.
    pub struct_size: u32,
    /// Whether `facing` is given.
    pub has_facing: PwBool,
    /// Whether `cursor` is given.
    pub has_cursor: PwBool,
    /// Seconds on any clock that never runs backwards.
    pub time: f64,
    /// Where the player is.
    pub player: PwVec3,
    /// The way that the player faces. Without it, the camera's.
    pub facing: PwVec3,
    /// The cursor's device pixel, for zones that are fixed to it.
    pub cursor: PwVec2,
    /// It must be given.
    pub camera: *const PwCamera,
    /// Who may be targeted. Its range runs from the player to a target's nearest part. May be NULL.
    pub filter: *const PwFilter,
    /// May be NULL.
    pub tier: PwTierFn,
    /// May be NULL.
    pub priority: PwPriorityFn,
    /// May be NULL.
    pub detector: PwDetectorFn,
    /// Passed to `tier`, `priority` and `detector`.
    pub context: *mut c_void,
}
unsafe impl HasSize for PwFrame {}

impl Default for PwFrame {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            has_facing: 0,
            has_cursor: 0,
            time: 0.0,
            player: PwVec3::default(),
            facing: PwVec3::default(),
            cursor: PwVec2::default(),
            camera: null(),
            filter: null(),
            tier: None,
            priority: None,
            detector: None,
            context: null_mut(),
        }
    }
}

/// Fills in the defaults. `camera` must still be given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_frame_init(frame: *mut PwFrame, size: usize) -> PwStatus {
    guard(|| init("frame", frame, size, PwFrame::default()))
}

/// Runs a call with the core's frame, whose closures live on this stack frame.
pub(super) unsafe fn with_frame(raw: *const PwFrame, call: &mut dyn FnMut(&Frame<'_>) -> Result) -> Result {
    let raw = load("frame", raw)?;
    let (camera, context) = (camera_of(raw.camera)?, raw.context);
    let tier = raw.tier.map(|tier| move |id| tier(context, id));
    let priority = raw.priority.map(|priority| move |id| priority(context, id));
    let detector = raw.detector.map(|holds| {
        move |key, candidate: &Candidate| holds(context, key, &PwTargetingCandidate::from(candidate)) != 0
    });
    with_filter(raw.filter, &mut |filter| {
        let mut frame = Frame::new(raw.time, &camera, raw.player).filter(*filter);
        if raw.has_facing != 0 {
            frame = frame.facing(raw.facing);
        }
        if raw.has_cursor != 0 {
            frame = frame.cursor(raw.cursor);
        }
        if let Some(tier) = &tier {
            frame = frame.tier(tier);
        }
        if let Some(priority) = &priority {
            frame = frame.priority(priority);
        }
        if let Some(detector) = &detector {
            frame = frame.detector(detector);
        }
        call(&frame)
    })
}
