//! How much aim assist helps.

use pickwise::assist::Settings;

use crate::abi::{guard, init};
use crate::{PwBool, PwStatus};

/// How much aim assist helps. `slowdown`, `follow`, `bend` and `snap` are at full strength, and `strength` scales them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwAssistSettings {
    /// Set by `pw_assist_settings_init`.
    pub struct_size: u32,
    /// Whether the world is left-handed, as Unity's and Unreal's are. That decides which way is right.
    pub left_handed: PwBool,
    /// What the player's menu sets, from 0 for no help to 1 for the most.
    pub strength: f64,
    /// How near the crosshair must be to a part of a target that shows, in degrees up to 45.
    pub reach: f64,
    /// The share of the stick's turn that is taken away over a target, up to 0.9.
    pub slowdown: f64,
    /// The share of a target's motion that is added to a stick that goes with it. Other input gets half as much.
    pub follow: f64,
    /// The most degrees by which a shot is bent to hit.
    pub bend: f64,
    /// The most degrees from which the aim snaps to a target on aiming down sights. 0 turns that off.
    pub snap: f64,
}
settings!(PwAssistSettings = Settings: left_handed, strength, reach, slowdown, follow, bend, snap);

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_assist_settings_init(settings: *mut PwAssistSettings, size: usize) -> PwStatus {
    guard(|| init("settings", settings, size, PwAssistSettings::default()))
}
