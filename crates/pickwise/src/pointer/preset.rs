//! The settings that suit each device.

use std::fmt;
use std::str::FromStr;

use super::Settings;
use crate::{Error, Result, Visible};

choices! {
    /// A kind of pointing device, which stands for the [`Settings`] that suit it.
    #[derive(Default)]
    pub enum Preset {
        /// A tracked controller with a trigger.
        #[default]
        Laser = "laser",
        /// A cursor that the user sees and places exactly: never smoothed, corrected or second-guessed.
        Mouse = "mouse",
        /// A finger on a screen, which is wide and hides what it touches.
        Touch = "touch",
        /// A bare hand that points with no cursor, and so misses by several degrees.
        Hand = "hand",
        /// An eye tracker.
        Gaze = "gaze",
    }
}

impl Preset {
    /// The settings that the preset stands for, to use or to adjust.
    pub fn settings(self) -> Settings {
        let laser = Settings::default();
        let unsmoothed =
            Settings { graze_radius: 0.0, smoothing: false, follow_time: 0.0, look_back: 0.0, ..Settings::default() };
        let hand = Visible::laser().spread(160.0).centre_pull(160.0).margin(800.0).small_bonus(0.0);
        let gaze = Visible::laser().spread(60.0).centre_pull(60.0);
        let on_screen = |rule: Visible| rule.margin(80.0).min_radius(120.0).into();
        match self {
            Self::Laser => laser,
            Self::Mouse => Settings { stickiness: 0.1, drag_threshold: 0.125, max_offset: 0.0, ..unsmoothed },
            Self::Touch => Settings {
                pixel_rule: Visible::default().spread(6.0).margin(24.0).min_radius(48.0).into(),
                stickiness: 0.15,
                drag_threshold: 0.3,
                max_offset: 0.6,
                ..unsmoothed
            },
            // With no cursor to watch, what the ray happens to touch says nothing about what was meant.
            Self::Hand => Settings {
                ray_rule: hand.into(),
                pixel_rule: on_screen(hand),
                max_jerk: 10.0,
                drag_threshold: 4.0,
                max_offset: 8.0,
                ..laser
            },
            // The eye rests and leaps. A leap of any size just before a press is a blink, or the eye moving on early.
            Self::Gaze => Settings {
                ray_rule: gaze.into(),
                pixel_rule: on_screen(gaze),
                min_cutoff: 1.0,
                stickiness: 0.5,
                look_back: 0.2,
                max_jerk: 90.0,
                drag_threshold: 4.0,
                grace: 0.5,
                ..laser
            },
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let unknown = || Error::invalid("preset", format!("must be laser, mouse, touch, hand or gaze, not {name:?}"));
        Self::ALL.iter().copied().find(|preset| preset.name() == name).ok_or_else(unknown)
    }
}

impl From<Preset> for Settings {
    fn from(preset: Preset) -> Self {
        preset.settings()
    }
}
