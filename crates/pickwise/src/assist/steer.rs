//! From the turn that the stick asks for to the turn to make. Turns are yaw and pitch, in degrees a second.

use glam::{DVec2, DVec3};

use super::Settings;
use super::search::Contact;
use super::track::FASTEST;
use crate::Ray;

/// The share of `follow` for a player who walks, or whose stick does not go with the target.
const PASSIVE_SHARE: f64 = 0.5;
/// A stick that goes with the target at this share of its speed gets all of `follow`.
const FULL_EFFORT: f64 = 0.15;
/// How far outside a target the slowdown starts for a stick that comes closer, as a share of `reach`.
const SLOW_ON_APPROACH: f64 = 0.25;
/// The same for a stick that pulls away, which is let go almost at the rim.
const SLOW_ON_LEAVING: f64 = 0.04;

/// The camera's position and axes, which turn places and velocities into yaw and pitch.
pub(super) struct View {
    ray: Ray,
    right: DVec3,
    up: DVec3,
    /// Degrees of yaw to a degree across the view. It grows toward straight up and down, to a limit.
    yaw_scale: f64,
}

impl View {
    pub fn new(ray: Ray, scene_up: DVec3, left_handed: bool) -> Self {
        let side = ray.dir.cross(scene_up);
        let right = side.try_normalize().unwrap_or_else(|| ray.dir.any_orthonormal_vector());
        let (up, yaw_scale) = (right.cross(ray.dir), side.length().max(0.25).recip());
        Self { ray, right: if left_handed { -right } else { right }, up, yaw_scale }
    }

    /// The yaw and pitch from the crosshair to a place.
    pub fn offset_to(&self, place: DVec3) -> DVec2 {
        let offset = place - self.ray.start;
        let [yaw, pitch] = [self.right, self.up].map(|axis| libm::atan2(offset.dot(axis), offset.dot(self.ray.dir)));
        DVec2::new(yaw.to_degrees() * self.yaw_scale, pitch.to_degrees())
    }

    /// The turn that keeps up with a place that moves at this velocity.
    fn rate_of(&self, place: DVec3, velocity: DVec3) -> DVec2 {
        let offset = place - self.ray.start;
        let across = velocity.reject_from(offset) / offset.length();
        let rate = DVec2::new(across.dot(self.right) * self.yaw_scale, across.dot(self.up)) * 1_f64.to_degrees();
        if rate.is_finite() { rate.clamp_length_max(FASTEST) } else { DVec2::ZERO }
    }

    /// From 0 to 1: how squarely the stick turns away from a target that the crosshair is off.
    pub fn pull_away(&self, stick: DVec2, contact: &Contact) -> f64 {
        let toward = if contact.gap > 0.0 { self.offset_to(contact.at) } else { DVec2::ZERO };
        (-stick.normalize_or_zero().dot(toward.normalize_or_zero())).max(0.0)
    }

    /// 1 while the crosshair trails the part's centre, falling to 0 when it leads by half of the part's half width.
    fn trail(&self, contact: &Contact, heading: DVec2) -> f64 {
        let half_width = contact.solid.reach(self.right * heading.x + self.up * heading.y);
        let half_width = libm::atan2(half_width, contact.at.distance(self.ray.start)).to_degrees().max(0.25);
        (1.0 + 2.0 * self.offset_to(contact.solid.at).dot(heading) / half_width).clamp(0.0, 1.0)
    }
}

/// The stick's turn with a share of the target's motion added, and slowed over the target.
///
/// Nothing here pulls toward a target: the gap only says how much of each effect applies.
pub(super) fn steer(stick: DVec2, view: &View, contact: &Contact, velocity: DVec3, settings: &Settings) -> DVec2 {
    let fade = |width: f64| if contact.gap > 0.0 { (1.0 - contact.gap / width).max(0.0) } else { 1.0 };
    let slow_width = SLOW_ON_APPROACH + (SLOW_ON_LEAVING - SLOW_ON_APPROACH) * view.pull_away(stick, contact);
    let slowdown = settings.strength * settings.slowdown * fade(slow_width * settings.reach);

    let motion = view.rate_of(contact.at, velocity);
    let (heading, speed) = (motion.normalize_or_zero(), motion.length());
    let effort = if speed > 0.0 { (stick.dot(heading) / (FULL_EFFORT * speed)).clamp(0.0, 1.0) } else { 0.0 };
    let follow = settings.strength
        * settings.follow
        * (3.0 * fade(settings.reach)).min(1.0)
        * (PASSIVE_SHARE + (1.0 - PASSIVE_SHARE) * effort)
        * view.trail(contact, heading);
    let turn = stick + motion * follow;

    // What only keeps up with the target is not slowed, or the slowdown would make a runner harder to track.
    let keeping_up = heading * turn.dot(heading).clamp(0.0, speed);
    let turn = turn - (turn - keeping_up) * slowdown;

    // However the target moves, the stick keeps at least what the slowdown leaves of it.
    let way = stick.normalize_or_zero();
    turn + way * ((1.0 - slowdown) * stick.length() - turn.dot(way)).max(0.0)
}
