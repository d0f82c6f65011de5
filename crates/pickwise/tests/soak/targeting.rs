//! A player who mashes every button.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use pickwise::targeting::{Action, Detector, Event, Frame, Order, Reason, Settings, Strategy, Targeter, Zone};
use pickwise::{Camera, Filter, Pose, RayCast, Target};

use crate::random::{nearest_on, point};
use crate::world::{TARGETS, World};

const GRACE: f64 = 0.3;

pub struct Player {
    pub targeter: Targeter,
    pose: Pose,
    at: DVec3,
    /// When the target was first found ineligible.
    slipping_since: Option<f64>,
    /// When a lap was last stepped.
    last_step: f64,
}

impl Player {
    pub fn new(world: &mut World) -> Self {
        let (targeter, pose, at) = (Targeter::default(), Pose::default(), DVec3::ZERO);
        let mut player = Self { targeter, pose, at, slipping_since: None, last_step: f64::NEG_INFINITY };
        player.respawn(world);
        player
    }

    fn respawn(&mut self, world: &mut World) {
        let (eye, look_at) = (world.spot(14.0), world.spot(4.0));
        self.at = world.spot(8.0);
        let World { rng, unit, .. } = world;
        let pose = Pose::default().eye(eye).look_at(look_at).viewport([9.0, 5.0, 800.0, 600.0]);
        self.pose = pose.fov(20.0 + 70.0 * rng.f64()).near(*unit).far(rng.bool().then_some(20.0 * *unit));
        self.pose.height = (rng.u8(..5) == 0).then_some(12.0 * *unit);
        let mut tab = Strategy::cones(*unit * 0.5);
        tab.zones.insert(rng.usize(..3), Zone::new("", Detector::strip(0.4, 0.5)));
        tab.zones.truncate(rng.usize(1..8));
        for zone in &mut tab.zones {
            zone.order = [Order::Distance, Order::Centre, Order::Priority, Order::LeftToRight][rng.usize(..4)];
        }
        let settings = Settings::default().tab(tab).grace(GRACE).pause(0.2).top_tier_only(rng.bool()).wrap(rng.bool());
        self.targeter.set_settings(settings).unwrap();
    }

    /// Says whether the target changed.
    pub fn act(&mut self, world: &mut World) -> bool {
        if world.rng.u8(..12) == 0 {
            self.respawn(world);
        }
        let (camera, skip) = (Camera::new(&self.pose).unwrap(), [world.rng.u64(..20)]);
        let blockers = if camera.is_orthographic() { 0 } else { world.rng.u32(..4) };
        let filter = Filter::default().layers(world.rng.u32(1..4)).skip(&skip).blockers(blockers);
        let filter = filter.range(0.5 * world.unit, 14.0 * world.unit);
        let (tier, priority) = (|id| i32::from(id % 37 == 0), |id| (id % 5) as f64);
        let frame = Frame::new(world.time, &camera, self.at).filter(filter).tier(&tier).priority(&priority);
        self.update(world, &frame, &self.judge(world, &camera, &filter));

        let (before, soft, place) = (self.targeter.target(), self.targeter.soft_target(), &world.place);
        if world.time - self.last_step > 0.2 {
            let order = self.targeter.chart(&world.scene, &frame).unwrap().order;
            let order = || order.iter().map(|stop| stop.candidate.id);
            assert_eq!(soft, order().find(|&id| Some(id) != before).or(order().next()), "{place}");
        }
        let [x, y, _] = point(&mut world.rng).to_array();
        let (click, anyone) = ([409.0 + 399.0 * x, 305.0 + 299.0 * y], world.rng.u64(..TARGETS));
        let set = if world.targets.contains_key(&anyone) { Action::Set(anyone) } else { Action::Clear };
        let steps = [Action::Next, Action::Next, Action::Next, Action::Previous, Action::Interact];
        let others = [Action::Left, Action::Right, Action::Flick([x, y]), Action::Click(click), Action::Clear, set];
        let action = [&steps[..], &others].concat()[world.rng.usize(..11)];
        let after = self.targeter.act(&world.scene, &frame, action).unwrap().target;

        let listed = |id| self.targeter.on_screen().iter().find(|candidate| Some(candidate.id) == id);
        match action {
            Action::Next => assert_eq!(after, soft.or(before), "{place}"),
            Action::Clear => assert_eq!(after, None, "{place}"),
            Action::Set(id) => assert!([Some(id), world.targets[&id].owner].contains(&after), "{place}"),
            Action::Click(pixel) if listed(after).is_none() && after != before => {
                assert!(is_touched_in_the_open(world, &camera, pixel, after.unwrap(), blockers), "{place}");
            }
            _ => assert!(after == before || listed(after).is_some(), "{place}"),
        }
        if let (Action::Flick(_), Some(from), Some(to)) = (action, listed(before), listed(after)) {
            let way = DVec2::from(to.pixel) - DVec2::from(from.pixel);
            assert!(after == before || way.angle_to(DVec2::new(x, -y)).abs() < 60.001_f64.to_radians(), "{place}");
        }
        if matches!(action, Action::Click(_)) && listed(after).is_none() {
            // It would stay eligible by the clicked point, of which `judge` knows nothing.
            self.targeter.act(&world.scene, &frame, Action::Clear).unwrap();
            self.slipping_since = None;
        } else if after != before {
            self.slipping_since = after.filter(|_| listed(after).is_none()).map(|_| world.time);
        }
        if steps.contains(&action) {
            self.last_step = world.time;
        }
        after != before
    }

    /// Holds the list, its comings and goings, and the fate of the lock against `wanted`.
    fn update(&mut self, world: &World, frame: &Frame, wanted: &BTreeMap<u64, Result<f64, Reason>>) {
        let (held, place) = (self.targeter.target(), &world.place);
        let mut listed: Vec<u64> = self.targeter.on_screen().iter().map(|candidate| candidate.id).collect();
        let mut lost = None;
        for &event in self.targeter.act(&world.scene, frame, Action::Update).unwrap().events {
            match (event, listed.binary_search(&event.id())) {
                (Event::Entered { id, .. }, Err(gap)) => listed.insert(gap, id),
                (Event::Exited { .. }, Ok(at)) => _ = listed.remove(at),
                (Event::Lost { why, .. }, _) => lost = Some(why),
                _ => panic!("{place}: {event:?}"),
            }
        }
        let eligible: Vec<_> = wanted.iter().filter_map(|(&id, distance)| Some((id, distance.ok()?))).collect();
        assert_eq!(listed, eligible.iter().map(|each| each.0).collect::<Vec<_>>(), "{place}");
        assert_eq!(self.targeter.on_screen().len(), eligible.len(), "{place}");
        for (candidate, (id, distance)) in self.targeter.on_screen().iter().zip(eligible) {
            assert!(candidate.id == id && (candidate.distance - distance).abs() < 1e-7 * world.unit, "{place}");
        }
        let fault = held.and_then(|id| wanted.get(&id).map_or(Some(Reason::Removed), |verdict| verdict.err()));
        self.slipping_since = fault.map(|_| self.slipping_since.unwrap_or(world.time));
        let overdue = self.slipping_since.is_some_and(|since| world.time - since >= GRACE);
        assert_eq!(lost, fault.filter(|&why| overdue || why == Reason::Removed), "{place}");
        assert_eq!(self.targeter.target(), held.filter(|_| lost.is_none()), "{place}");
    }

    /// For every owner, its distance or why it is not eligible.
    fn judge(&self, world: &World, camera: &Camera, filter: &Filter) -> BTreeMap<u64, Result<f64, Reason>> {
        let mut owners: BTreeMap<u64, Vec<_>> = BTreeMap::new();
        for (&id, part) in &world.targets {
            let owner = part.owner.unwrap_or(id);
            let counts =
                part.enabled && part.layers & filter.layers != 0 && filter.skip != [id] && filter.skip != [owner];
            owners.entry(owner).or_default().extend(counts.then_some(part));
        }
        let verdicts = owners.into_iter().map(|(owner, mut parts)| {
            let distance = parts.iter().map(|part| nearest_on(part, self.at).distance(self.at)).reduce(f64::min);
            let Some(distance) = distance else { return (owner, Err(Reason::Filtered)) };
            if !(filter.range[0]..=filter.range[1]).contains(&distance) {
                return (owner, Err(Reason::OutOfRange));
            }
            // The indicator tells whether a shape is on screen without asking the index.
            let marks =
                |part: &Target| world.alone(part, |scene| self.targeter.indicator_for(scene, camera, 0)).unwrap();
            parts.retain(|part| marks(part).edge.is_none());
            if parts.iter().any(|part| world.shows(part, owner, camera.eye().into(), filter.blockers)) {
                return (owner, Ok(distance));
            }
            (owner, Err(if parts.is_empty() { Reason::OffScreen } else { Reason::Hidden }))
        });
        verdicts.collect()
    }
}

/// Whether the ray through a pixel meets a part of an owner at a point that shows.
fn is_touched_in_the_open(world: &World, camera: &Camera, pixel: [f64; 2], owner: u64, blockers: u32) -> bool {
    let aim = camera.aim(pixel).unwrap();
    world.targets.iter().filter(|&(&id, part)| part.owner.unwrap_or(id) == owner).any(|(_, part)| {
        let touch = world.alone(part, |scene| scene.pick(aim, RayCast::default()).unwrap()).and_then(|hit| hit.touch);
        touch
            .is_some_and(|touch| world.shows(&Target::point(aim.ray().at(touch)), owner, camera.eye().into(), blockers))
    })
}
