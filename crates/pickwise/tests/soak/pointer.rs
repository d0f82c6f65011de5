//! A hand that drifts, leaps, presses and drops out of tracking.

use glam::DVec3;
use pickwise::pointer::{EventKind, Pointer, Report, Settings};
use pickwise::{Angle, Filter, Ray, RayCast, Shape, Target};

use crate::random::point;
use crate::world::World;

const REACH: f64 = 10.0;

pub struct Hand {
    pub pointer: Pointer,
    from: DVec3,
    to: DVec3,
    /// As the events have told them.
    hovered: Option<u64>,
    pressed: Option<u64>,
}

impl Hand {
    pub fn new(world: &mut World) -> Self {
        Self { pointer: Pointer::default(), from: world.spot(9.0), to: world.spot(5.0), hovered: None, pressed: None }
    }

    /// Says whether anything is hovered.
    pub fn sample(&mut self, world: &mut World) -> bool {
        if world.rng.u8(..20) == 0 {
            (self.from, self.to) = (world.spot(9.0), world.spot(5.0));
        }
        self.to += point(&mut world.rng) * 0.1 * world.unit;
        let rule = Angle::default().distance_power(0.0).max_angle(REACH).direct_hit(false);
        let (settings, loyal) = (Settings::default().ray_rule(rule.into()).dwell(0.3).grace(0.05), world.rng.bool());
        let settings = if loyal { settings } else { settings.stickiness(0.0).follow_time(0.0) };
        self.pointer.set_settings(settings).unwrap();

        let filter = Filter::default().layers(world.rng.u32(1..4)).blockers(world.rng.u32(..4));
        let report = self.pointer.aim(&world.scene, world.time, Ray::through(self.from, self.to).unwrap(), &filter);
        let report = self.hear(report.unwrap(), world);
        let (hover, place) = (self.hovered, &world.place);
        let mut ranked = ranked(world, report.ray.unwrap(), &filter);
        if !loyal && self.pressed.is_none() {
            assert_eq!(hover, ranked.first().copied(), "{place}");
        }
        ranked.retain(|&owner| hover.is_some_and(|hover| hover != owner));
        assert_eq!(report.runner_up.map(|hit| hit.owner), ranked.first().copied(), "{place}");

        let World { scene, time, rng, .. } = world;
        let report = match rng.u8(..16) {
            0 => self.pointer.press(scene, *time),
            1..4 => self.pointer.release(scene, *time),
            4 => self.pointer.lose(scene, *time),
            _ => Ok(self.pointer.report()),
        };
        if let Some(picked) = self.hear(report.unwrap(), world).picked {
            self.pointer.confirm(&world.scene, picked.owner).unwrap();
        }
        hover.is_some()
    }

    /// Every enter has its leave and every press its end, and only what is in the scene is hovered.
    fn hear(&mut self, report: Report, world: &World) -> Report {
        for event in report.events() {
            let (was, wanted) = match event.kind {
                EventKind::Enter => (self.hovered.replace(event.id), None),
                EventKind::Leave => (self.hovered.take(), Some(event.id)),
                EventKind::Press => (self.pressed.replace(event.id), None),
                EventKind::Drag => (self.pressed, Some(event.id)),
                EventKind::Click => (self.pressed, None),
                _ => (self.pressed.take(), Some(event.id)),
            };
            assert_eq!(was, wanted, "{}: {event:?}", world.place);
        }
        assert_eq!(report.hover.map(|hit| hit.owner), self.hovered, "{}", world.place);
        assert!(report.hover.is_none_or(|hit| world.targets[&hit.id].enabled), "{}", world.place);
        report
    }
}

/// The owners that show within reach of a ray, best first.
fn ranked(world: &World, ray: Ray, filter: &Filter) -> Vec<u64> {
    let (from, dir, mut scored) = (DVec3::from(ray.start()), DVec3::from(ray.dir()), Vec::new());
    for (&id, target) in world.targets.iter().filter(|(_, target)| target.enabled && target.layers & filter.layers != 0)
    {
        let (owner, seen_as) = (target.owner.unwrap_or(id), for_ray(target, from, dir));
        let offset = DVec3::from(seen_as.at) - from;
        let angle = dir.cross(offset).length().atan2(dir.dot(offset));
        let is_clear = |to: DVec3| world.first_hit(from, to, filter.blockers, &[Some(owner)]).is_none();
        let touch = || world.alone(target, |scene| scene.pick(ray, RayCast::default()).unwrap()?.touch);
        if angle <= REACH.to_radians() {
            let touch = touch().filter(|&touch| is_clear(from + dir * touch));
            if touch.is_some() || is_clear(seen_as.at.into()) || world.shows(target, owner, from, filter.blockers) {
                let encloses = touch == Some(0.0);
                scored.push(((encloses, if encloses { offset.length() } else { angle / target.weight }), owner));
            }
        }
    }
    scored.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
    scored.into_iter().map(|(_, owner)| owner).collect()
}

/// A capsule counts as the sphere on its axis that is nearest the ray.
fn for_ray(target: &Target, from: DVec3, dir: DVec3) -> Target {
    let Shape::Capsule { radius, half_axis } = target.shape else { return *target };
    let (offset, axis) = (DVec3::from(target.at) - from, DVec3::from(half_axis));
    let nearest = |offset: DVec3, axis: DVec3| (-offset.dot(axis) / axis.length_squared()).clamp(-1.0, 1.0);
    let along = nearest(offset.reject_from(dir), axis.reject_from(dir));
    let along = if (offset + axis * along).dot(dir) >= 0.0 { along } else { nearest(offset, axis) };
    Target::sphere(DVec3::from(target.at) + axis * along, radius)
}
