//! One player's aim assist.

use glam::{DVec2, DVec3};

use super::choice::Choice;
use super::search::{Contact, search};
use super::snap::Snap;
use super::steer::{View, steer};
use super::track::Track;
use super::{Input, Settings};
use crate::geometry::angle_between;
use crate::query::SkipSets;
use crate::query::occlusion::Visibility;
use crate::{Ray, Result, Scene};

/// Seconds without an update after which the target and its motion are forgotten.
const PAUSE: f64 = 0.5;

/// One player's aim assist. Call [`update`](Self::update) once in every frame.
#[derive(Clone, Debug, Default)]
pub struct Assist {
    settings: Settings,
    time: Option<f64>,
    choice: Choice,
    track: Option<Track>,
    snap: Snap,
    skip_sets: SkipSets,
}

/// What to do in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Report {
    /// The turn to make, in degrees a second: yaw to the right, and pitch up.
    pub turn: [f64; 2],
    /// The owner that the player is helped to hit.
    pub target: Option<u64>,
    /// The unit direction to fire in from the ray's start. It is the ray's own, unless a small bend makes it hit.
    pub shot: [f64; 3],
    /// The place on the target that shows nearest to the crosshair.
    pub at: Option<[f64; 3]>,
    /// The target's velocity as learned from its positions, to pass to [`lead`](super::lead()). Zero with no target.
    pub velocity: [f64; 3],
}

impl Assist {
    /// Aim assist with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Aim assist with settings of your own.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        settings.check()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// The settings in use.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings and keeps the target.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// Takes one frame's input, and says how to turn and where to fire. It allocates nothing.
    pub fn update(&mut self, scene: &Scene, input: &Input<'_>) -> Result<Report> {
        input.check(self.time.unwrap_or(input.time))?;
        let input = &input.filter(input.filter.with_kept_sets(&mut self.skip_sets));
        let (Input { time, ray, player, .. }, settings, stick) = (*input, &self.settings, DVec2::from(input.turn));
        let mut elapsed = time - self.time.replace(time).unwrap_or(time);
        if elapsed > PAUSE {
            (self.choice, self.track, elapsed) = (Choice::default(), None, 0.0);
        }

        let snap_reach = settings.strength * settings.snap;
        let may_snap = self.snap.is_asked_for(time, input.aiming) && snap_reach > 0.0;
        let reach = if may_snap || self.snap.is_running() { settings.reach.max(snap_reach) } else { settings.reach };
        let view = View::new(ray, scene.up().into(), settings.left_handed);
        let found = search(scene, input, reach, self.choice.held);
        let pull = found.held.map_or(0.0, |held| view.pull_away(stick, &held) * stick.length());
        let contact = self.choice.update(&found, pull, elapsed);
        self.track = contact.map(|contact| Track::after(self.track, scene, &contact, player, elapsed));

        let mut turn = stick;
        if let Some((contact, track)) = contact.zip(self.track).filter(|_| input.moving || stick != DVec2::ZERO) {
            turn = steer(stick, &view, &contact, track.relative_velocity, settings);
        }
        if let Some(contact) = contact.filter(|contact| may_snap && contact.gap > 0.0 && contact.gap <= snap_reach) {
            let visibility = Visibility::new(scene, &input.filter);
            let shows = |place| visibility.clear(ray.start, place, Some(contact.owner), None);
            self.snap.start(time, ray.start, &contact, shows);
        }
        let target = contact.map(|contact| contact.owner);
        turn += self.snap.turn(scene, &view, target, stick, elapsed);

        // A shot that hits someone as it is, even someone else, is left alone.
        let misses = found.best.is_some_and(|best| best.gap > 0.0);
        let bent = contact.filter(|_| misses).and_then(|contact| bend(&ray, &contact, settings));
        Ok(Report {
            turn: turn.into(),
            target,
            shot: bent.unwrap_or(ray.dir).into(),
            at: contact.map(|contact| contact.at.into()),
            velocity: self.track.map_or([0.0; 3], |track| track.velocity.into()),
        })
    }
}

/// The direction to the place that shows, if that is near enough. A bend that falls short would help nobody.
fn bend(ray: &Ray, contact: &Contact, settings: &Settings) -> Option<DVec3> {
    let dir = (contact.at - ray.start).try_normalize()?;
    (angle_between(ray.dir, dir).to_degrees() <= settings.strength * settings.bend).then_some(dir)
}
