//! How targeting feels.

use std::mem::MaybeUninit;

use pickwise::targeting::{Preset, Settings, Viewpoint};

use crate::abi::{choose, guard, init};
use crate::{PwBool, PwStatus};

/// A kind of game, which stands for the settings that suit it.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwTargetingPreset {
    /// For action games: a target that is out of sight for 3 seconds is lost.
    LockOn = 0,
    /// For MMOs: a target that leaves the screen is kept, and scans wrap.
    Mmo = 1,
}
choice!(PwTargetingPreset = Preset: LockOn, Mmo);

/// Where sight lines start.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwViewpoint {
    /// What the screen shows counts.
    Camera = 0,
    /// What the player's character could see counts.
    Player = 1,
}
choice!(PwViewpoint = Viewpoint: Camera, Player);

/// How targeting feels, apart from its zones.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwTargetingSettings {
    /// Set by `pw_targeting_settings_init`.
    pub struct_size: u32,
    /// Whether a scan goes on from one edge of the screen at the other.
    pub wrap: PwBool,
    /// Whether a lap stays in the highest tier on screen.
    pub top_tier_only: PwBool,
    /// Whether each call works out what `next` would take.
    pub soft_target: PwBool,
    /// Whether a target is kept for as long as it is only off screen.
    pub keep_off_screen: PwBool,
    /// Whether a target is kept for as long as it is only hidden.
    pub keep_hidden: PwBool,
    /// Whether the lock moves on to the next target when its own is removed.
    pub advance: PwBool,
    /// Where sight lines start.
    pub look_from: MaybeUninit<PwViewpoint>,
    /// Whether a click that reaches nothing drops the target.
    pub click_clears: PwBool,
    /// Whether the highest tier wins among the targets that a click touches, in place of the one in front.
    pub click_by_tier: PwBool,
    /// Targets this near the player are eligible off screen too, in world units. 0 turns that off.
    pub off_screen_range: f64,
    /// Seconds without a step after which a lap or a scan starts afresh.
    pub pause: f64,
    /// Degrees of camera turn, up to 180, after which a scan starts afresh and a lap re-sorts those not yet met.
    pub turn: f64,
    /// Seconds that the target may stay ineligible before it is lost.
    pub grace: f64,
    /// How far above the player's position their sight lines start, in world units.
    pub eye_height: f64,
    /// How far the stick must be pushed to flick, from 0 to 1.
    pub dead_zone: f64,
    /// How far to each side of the stick's direction a flick looks, in degrees up to 90.
    pub flick_angle: f64,
    /// The radius of the circle around a click that touches nothing, in logical pixels.
    pub click_radius: f64,
    /// How far beyond that a click may reach, in logical pixels from the cursor. Infinite for the whole screen.
    pub click_reach: f64,
    /// The width of the indicator's ring, as a multiple of the diagonal of the target's footprint.
    pub ring_scale: f64,
    /// The gap under the indicator's arrow, as a share of the diagonal of the target's bounds.
    pub arrow_gap: f64,
    /// How far inside the viewport the mark for a target off screen stays, in logical pixels.
    pub edge_margin: f64,
}
settings!(PwTargetingSettings = Settings: wrap, top_tier_only, soft_target, keep_off_screen, keep_hidden, advance,
    look_from, click_clears, click_by_tier, off_screen_range, pause, turn, grace, eye_height, dead_zone, flick_angle,
    click_radius, click_reach, ring_scale, arrow_gap, edge_margin; apart: tab, scan);

/// Fills in the settings of a preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeting_settings_init(
    settings: *mut PwTargetingSettings,
    size: usize,
    preset: MaybeUninit<PwTargetingPreset>,
) -> PwStatus {
    guard(|| init("settings", settings, size, (&Preset::from(choose("preset", preset)?).settings()).into()))
}
