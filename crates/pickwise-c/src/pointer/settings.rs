//! How a pointer behaves.

use std::mem::MaybeUninit;

use pickwise::pointer::{Preset, Settings};

use crate::abi::{choose, guard, init};
use crate::{PwBool, PwStatus};

/// A kind of pointing device, which stands for the settings and rules that suit it.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwPointerPreset {
    /// A tracked controller with a trigger.
    Laser = 0,
    /// A cursor that the user sees and places exactly: never smoothed or corrected.
    Mouse = 1,
    /// A finger on a screen.
    Touch = 2,
    /// A bare hand that points with no cursor.
    Hand = 3,
    /// An eye tracker.
    Gaze = 4,
}
choice!(PwPointerPreset = Preset: Laser, Mouse, Touch, Hand, Gaze);

/// How a pointer behaves, apart from its rules. For an aim by pixel, a degree is 40 logical pixels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwPointerSettings {
    /// Set by `pw_pointer_settings_init`.
    pub struct_size: u32,
    /// Whether the aim is steadied by the one euro filter.
    pub smoothing: PwBool,
    /// Under a rule with `direct_hit`, a touch on a target whose radius spans fewer degrees than this may be luck, and
    /// yields to one with a better score that shows beside it; 0 turns that off.
    pub graze_radius: f64,
    /// The filter's cutoff at rest, in hertz, above 0. Lower is steadier.
    pub min_cutoff: f64,
    /// The hertz that the cutoff gains for each degree a second. Higher lags less.
    pub speed_gain: f64,
    /// How far past a border the aim must go to change the hover, in degrees. Less is used among crowded things.
    pub stickiness: f64,
    /// The seconds over which moving along with a thing builds up in its favour; 0 turns that off.
    pub follow_time: f64,
    /// The longest sudden move that a press looks back past, in seconds, up to 0.3; 0 turns that off.
    pub look_back: f64,
    /// The largest sudden move that a press looks back past, in degrees.
    pub max_jerk: f64,
    /// How far the aim must move while pressed to make a drag, in degrees.
    pub drag_threshold: f64,
    /// The seconds of hovering that click without a button; 0 turns that off.
    pub dwell: f64,
    /// The seconds for which a hover or a press outlives lost tracking.
    pub grace: f64,
    /// The largest steady offset that is learned, in degrees, up to 30; 0 turns learning off.
    pub max_offset: f64,
}
settings!(PwPointerSettings = Settings: smoothing, graze_radius, min_cutoff, speed_gain, stickiness, follow_time,
    look_back, max_jerk, drag_threshold, dwell, grace, max_offset; apart: ray_rule, pixel_rule);

/// Fills in the settings of a preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_pointer_settings_init(
    settings: *mut PwPointerSettings,
    size: usize,
    preset: MaybeUninit<PwPointerPreset>,
) -> PwStatus {
    guard(|| init("settings", settings, size, (&Preset::from(choose("preset", preset)?).settings()).into()))
}
