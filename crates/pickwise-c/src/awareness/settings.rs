//! How quickly observers catch on and calm down.

use pickwise::awareness::Settings;

use crate::PwStatus;
use crate::abi::{guard, init};

/// How quickly observers catch on and calm down.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwAwarenessSettings {
    /// Set by `pw_awareness_settings_init`.
    pub struct_size: u32,
    /// The most casts in one update, or 0 for no limit. Pairs then take turns, and each keeps its last result meanwhile.
    pub budget: u32,
    /// Seconds to fill the meter at best: all of the owner showing, close by, straight ahead, with a factor of 1.
    pub fill_time: f64,
    /// The share of that pace which is left at the end of a cone's range, from 0 to 1.
    pub far_rate: f64,
    /// The share of that pace which is left at the edge of a cone, from 0 to 1.
    pub edge_rate: f64,
    /// Seconds out of sight before the meter starts to drain.
    pub hold_time: f64,
    /// Seconds to drain a full meter.
    pub drain_time: f64,
    /// The level at which a filling meter makes an owner noticed, above 0 and up to 1.
    pub notice_at: f64,
    /// The level at which a draining meter makes a spotted owner lost, from 0 to below 1.
    pub lose_at: f64,
}
settings!(PwAwarenessSettings = Settings: budget, fill_time, far_rate, edge_rate, hold_time, drain_time, notice_at,
    lose_at);

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_awareness_settings_init(settings: *mut PwAwarenessSettings, size: usize) -> PwStatus {
    guard(|| init("settings", settings, size, PwAwarenessSettings::default()))
}
