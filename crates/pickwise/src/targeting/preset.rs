//! The settings that suit each kind of game.

use std::fmt;
use std::str::FromStr;

use super::Settings;
use crate::{Error, Result};

choices! {
    /// A kind of game, which stands for the [`Settings`] that suit it.
    #[derive(Default)]
    pub enum Preset {
        /// For action games: a target that is out of sight for 3 seconds is lost.
        #[default]
        LockOn = "lock_on",
        /// For MMOs: a target that leaves the screen is kept, and scans wrap.
        Mmo = "mmo",
    }
}

impl Preset {
    /// The settings that the preset stands for, to use or to adjust.
    pub fn settings(self) -> Settings {
        let mmo = self == Self::Mmo;
        Settings::default().keep_off_screen(mmo).wrap(mmo)
    }
}

impl From<Preset> for Settings {
    fn from(preset: Preset) -> Self {
        preset.settings()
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
        let unknown = || Error::invalid("preset", format!("must be `lock_on` or `mmo`, not {name:?}"));
        Self::ALL.iter().copied().find(|preset| preset.name() == name).ok_or_else(unknown)
    }
}
