//! Aim assist for gamepads.

mod lead;
mod settings;

use std::sync::RwLock;

pub use lead::*;
use pickwise::Ray;
use pickwise::assist::{Assist, Input, Report};
pub use settings::*;

use crate::abi::{HasSize, Out, create, destroy, exclusive, guard, init, load, shared};
use crate::{PwBool, PwFilter, PwRay, PwScene, PwStatus, PwVec2, PwVec3, flagged, given, with_filter};

/// One player's aim assist.
pub struct PwAssist(RwLock<Assist>);
handle!(PwAssist, Assist, "assist");

/// One frame of a player's input.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PwAssistInput {
    /// Set by `pw_assist_input_init`.
    pub struct_size: u32,
    /// Whether the player walks, which counts as input while the aiming stick rests.
    pub moving: PwBool,
    /// Whether the player aims down sights. The frame in which that starts may snap.
    pub aiming: PwBool,
    /// Whether `player` is given.
    pub has_player: PwBool,
    /// Seconds on any clock that never runs backwards.
    pub time: f64,
    /// From the camera through the crosshair.
    pub ray: PwRay,
    /// What the stick asks for after its dead zone, in degrees a second: x is yaw to the right, and y is pitch up.
    pub turn: PwVec2,
    /// Where the player stands, for a third-person camera. Without it, the ray's start.
    pub player: PwVec3,
}
unsafe impl HasSize for PwAssistInput {}

/// What to do in one frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwAssistReport {
    /// The turn to make, in degrees a second: x is yaw to the right, and y is pitch up.
    pub turn: PwVec2,
    /// The unit direction to fire in. It is the ray's own, unless a small bend makes it hit.
    pub shot: PwVec3,
    /// The owner that the player is helped to hit.
    pub target: u64,
    /// The place on the target that shows nearest to the crosshair.
    pub at: PwVec3,
    /// The target's velocity as learned from its positions, to pass to `pw_lead`.
    pub velocity: PwVec3,
    /// Whether `target`, `at` and `velocity` are given.
    pub has_target: PwBool,
}

impl From<Report> for PwAssistReport {
    fn from(Report { turn, target, shot, at, velocity, .. }: Report) -> Self {
        let ((has_target, target), at) = (flagged(target), at.unwrap_or_default().into());
        Self { turn: turn.into(), shot: shot.into(), target, at, velocity: velocity.into(), has_target }
    }
}

/// Makes an aim assist with the default settings.
#[unsafe(export_name = "pw_assist_new_v2")]
pub unsafe extern "C" fn pw_assist_new(assist: *mut *mut PwAssist) -> PwStatus {
    create(assist, || Ok(Assist::new()))
}

/// Frees an aim assist. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_assist_free(assist: *mut PwAssist) -> PwStatus {
    destroy(assist)
}

/// Reads the settings, into a struct of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_assist_settings(
    assist: *const PwAssist,
    settings: *mut PwAssistSettings,
    size: usize,
) -> PwStatus {
    guard(|| init("settings", settings, size, shared(assist)?.settings().into()))
}

/// Changes the settings and keeps the target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_assist_set_settings(assist: *mut PwAssist, settings: *const PwAssistSettings) -> PwStatus {
    guard(|| {
        let mut assist = exclusive(assist)?;
        let old = *assist.settings();
        Ok(assist.set_settings(load("settings", settings)?.over(old)?)?)
    })
}

/// Fills in the defaults. `ray` must still be given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_assist_input_init(input: *mut PwAssistInput, size: usize) -> PwStatus {
    guard(|| init("input", input, size, PwAssistInput { struct_size: PwAssistInput::SIZE, ..PwAssistInput::default() }))
}

/// Takes one frame's input, and says how to turn and where to fire. The filter works as in targeting, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_assist_update(
    assist: *mut PwAssist,
    scene: *const PwScene,
    input: *const PwAssistInput,
    filter: *const PwFilter,
    report: *mut PwAssistReport,
) -> PwStatus {
    guard(|| {
        let (mut assist, scene, raw) = (exclusive(assist)?, shared(scene)?, load("input", input)?);
        let ray = Ray::new(raw.ray.from, raw.ray.dir)?;
        with_filter(filter, &mut |filter| {
            let input = Input::new(raw.time, ray, raw.turn).moving(raw.moving != 0).aiming(raw.aiming != 0);
            let input = input.player(given(raw.has_player, raw.player).unwrap_or(raw.ray.from)).filter(*filter);
            Out::new("report", report)?.put(assist.update(&scene, &input)?)
        })
    })
}
