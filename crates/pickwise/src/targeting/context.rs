//! All that one call reads, and what it says of any one owner.

use glam::{DVec2, DVec3};

use super::screen::place_on_screen;
use super::{Admission, Frame, Reason, Settings, Viewpoint};
use crate::query::occlusion::{Eye, Visibility};
use crate::{Error, Result, Scene, check};

/// Seconds allowed for rounding in times, by which 4.1 - 1.1 falls short of 3.
pub(super) const ROUNDING: f64 = 1e-6;

/// A scene, a frame and settings that have been checked together.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub scene: &'a Scene,
    pub frame: &'a Frame<'a>,
    pub settings: &'a Settings,
    pub admission: Admission<'a>,
    /// Of length one.
    pub facing: Option<DVec3>,
}

impl<'a> Context<'a> {
    pub fn new(scene: &'a Scene, frame: &'a Frame<'a>, settings: &'a Settings) -> Result<Self> {
        check::finite("time", frame.time)?;
        check::vector("player", frame.player.into())?;
        check::vector("cursor", frame.cursor.unwrap_or_default().extend(0.0).into())?;
        frame.filter.check()?;
        if frame.detector.is_none() && (settings.tab.has_custom() || settings.scan.has_custom()) {
            return Err(Error::invalid("detector", "must be given, because a zone's detector is `custom`"));
        }
        let facing = frame.facing.map(|facing| check::direction("facing", facing)).transpose()?;
        let admission = Admission { scene, filter: &frame.filter, player: frame.player };
        Ok(Self { scene, frame, settings, admission, facing })
    }

    /// The pixel at the middle of the viewport.
    pub fn centre(&self) -> DVec2 {
        let [min, max] = self.frame.camera.corners();
        (min + max) / 2.0
    }

    /// Why an owner is not eligible.
    pub fn why_not(&self, owner: u64) -> Reason {
        match self.admission.distance_to(owner) {
            None if self.scene.parts_of(owner).next().is_none() => Reason::Removed,
            None => Reason::Filtered,
            Some(distance) if !self.frame.filter.reaches(distance) => Reason::OutOfRange,
            Some(distance) if !self.is_close(distance) && self.pixel_of(owner).is_none() => Reason::OffScreen,
            Some(_) => Reason::Hidden,
        }
    }

    /// Where an owner is on screen, even if it is hidden or out of range.
    pub fn pixel_of(&self, owner: u64) -> Option<DVec2> {
        self.admission.parts(owner).find_map(|solid| place_on_screen(&solid, self.frame.camera)).map(|(pixel, _)| pixel)
    }

    /// Whether a part at this distance from the player is eligible off screen too.
    pub fn is_close(&self, distance: f64) -> bool {
        self.settings.off_screen_range > 0.0 && distance <= self.settings.off_screen_range
    }

    pub fn sight(&self) -> (Visibility<'_>, Eye) {
        let Self { scene, frame, settings, .. } = *self;
        let eye = match settings.look_from {
            Viewpoint::Camera => Eye::of(frame.camera),
            Viewpoint::Player => Eye::At(frame.player + DVec3::from(scene.up()) * settings.eye_height),
        };
        (Visibility::new(scene, &frame.filter), eye)
    }
}
