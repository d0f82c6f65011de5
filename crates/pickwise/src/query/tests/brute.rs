//! A scene beside a plain list of all that is in it, and the answers that scoring the whole list gives.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::DVec3;

use super::made::{World, one_of, vector};
use crate::geometry::Solid;
use crate::query::Thing;
use crate::query::occlusion::{Eye, Hiding, Occlusion, Sightline, Visibility};
use crate::query::pick::narrow_phase::NarrowPhase;
use crate::query::pick::rules::Scorer;
use crate::*;

pub struct Twin {
    pub world: World,
    pub scene: Scene,
    targets: BTreeMap<u64, Target>,
    clouds: BTreeMap<u64, (PlacedCloud, Vec<u8>)>,
}

impl Twin {
    pub fn new(random: &mut Rng) -> Self {
        let world = World::new(random);
        let mut twin = Self { world, scene: Scene::new(), targets: BTreeMap::new(), clouds: BTreeMap::new() };
        for id in 0..one_of(random, &[0, 3, 10, 40, 200, 700]) {
            twin.put(id, world.target(random));
        }
        let (clouds, most) = one_of(random, &[(0, 1), (0, 1), (1, 2500), (1, 70), (3, 600), (140, 12)]);
        for id in 1000..1000 + clouds {
            twin.put_cloud(id, world.cloud(random, most));
        }
        for id in 0..one_of(random, &[0, 1, 6, 6]) {
            twin.scene.insert_occluder(id, world.wall(random)).unwrap();
        }
        twin
    }

    fn put(&mut self, id: u64, target: Target) {
        if self.targets.contains_key(&id) { self.scene.set(id, target) } else { self.scene.insert(id, target) }
            .unwrap();
        // The scene has made the quaternion's length one.
        self.targets.insert(id, Target { shape: target.shape.checked().unwrap(), ..target });
    }

    fn put_cloud(&mut self, id: u64, cloud: (PlacedCloud, Vec<u8>)) {
        let put = if self.clouds.contains_key(&id) { Scene::set_cloud } else { Scene::insert_cloud };
        put(&mut self.scene, id, cloud.0.clone()).unwrap();
        self.clouds.insert(id, cloud);
    }

    /// Adds, changes, removes or moves a few things, or moves them all.
    pub fn edit(&mut self, random: &mut Rng) {
        let (world, kind) = (self.world, random.u8(..8));
        for _ in 0..one_of(random, &[1, 1, 12]) {
            let (id, cloud) = (random.u64(..self.targets.len() as u64 + 5).min(999), 1000 + random.u64(..4));
            match kind {
                0..3 => self.put(id, world.target(random)),
                3 => assert_eq!(self.scene.remove(id).is_ok(), self.targets.remove(&id).is_some()),
                4 => assert_eq!(self.scene.remove(cloud).is_ok(), self.clouds.remove(&cloud).is_some()),
                5 => self.put_cloud(cloud, world.cloud(random, 100)),
                _ => self.drift(random),
            }
        }
    }

    fn drift(&mut self, random: &mut Rng) {
        let (step, every) = (one_of(random, &[0.05, 0.05, 2.0]) * self.world.unit, one_of(random, &[1, 1, 1, 2, 40]));
        let ids: Vec<u64> = self.scene.targets().map(|(id, _)| id).step_by(every).collect();
        let mut moved = |id: &u64| {
            let target = self.targets.get_mut(id).unwrap();
            target.at = (DVec3::from(target.at) + vector(random) * step).into();
            target.at
        };
        self.scene.set_positions(&ids, &ids.iter().map(&mut moved).collect::<Vec<_>>()).unwrap();
    }

    /// All that passes the parts of the filter that need no geometry.
    pub fn things(&self, filter: &Filter<'_>) -> Vec<Thing> {
        let counts = |id: u64, owner: Option<u64>, enabled: bool, layers: u32| {
            let is_skipped = filter.skip.contains(&id) || filter.skip_owners.contains(&owner.unwrap_or(id));
            enabled && layers & filter.layers != 0 && !is_skipped
        };
        let targets = self.targets.iter().filter(|(id, it)| counts(**id, it.owner, it.enabled, it.layers));
        let mut things: Vec<Thing> = targets.map(|(&id, target)| Thing::of_target(id, target)).collect();
        for (&id, (cloud, classes)) in &self.clouds {
            for (index, at) in cloud.points().unwrap().filter(|_| counts(id, cloud.owner, cloud.enabled, cloud.layers))
            {
                if filter.classes.is_none_or(|kept| kept.contains(&classes[index as usize])) {
                    let solid = Solid { at: at.into(), shape: Shape::Point };
                    things.push(Thing { id, owner: id, index: Some(index), solid, weight: cloud.weight, overlay: 0 });
                }
            }
        }
        things
    }

    pub fn shows(&self, solid: &Solid, owner: u64, eye: Eye, filter: &Filter<'_>) -> bool {
        Visibility::new(&self.scene, filter).shows(solid, owner, eye)
    }

    /// Every sight line is cast, with no shadows.
    pub fn pick(&self, aim: Aim<'_>, rule: Rule, filter: &Filter<'_>) -> Vec<Hit> {
        let casts = Visibility::new(&self.scene, filter);
        let is_open = |line: &Sightline| {
            !self.scene.occluders.block(line.from.into(), line.to.into(), casts.except([line.owner, None]))
        };
        let occlusion = Occlusion::new(
            Visibility { line_of_sight: Some(&is_open), ..casts },
            Eye::of_aim(&aim),
            None,
            Hiding::Nothing,
        );
        rank_unhidden(&self.things(filter), aim, rule, filter, Some(&occlusion))
    }
}

pub fn rank_all(things: &[Thing], aim: Aim<'_>, rule: Rule, filter: &Filter<'_>) -> Vec<Hit> {
    let empty = Scene::new();
    rank_unhidden(
        things,
        aim,
        rule,
        filter,
        Some(&Occlusion::new(Visibility::new(&empty, filter), Eye::of_aim(&aim), None, Hiding::Nothing)),
    )
}

fn rank_unhidden(
    things: &[Thing],
    aim: Aim<'_>,
    rule: Rule,
    filter: &Filter<'_>,
    occlusion: Option<&Occlusion<'_>>,
) -> Vec<Hit> {
    let score = |scorer: &dyn Scorer| {
        let narrow = NarrowPhase { scorer, aim: &aim, filter, occlusion };
        let hits = things.iter().filter_map(|thing| narrow.assess(thing).ok().filter(|hit| narrow.shows(thing, hit)));
        hits.filter_map(|hit| Some(Hit { score: narrow.adjusted_score(hit).unwrap()?, ..hit })).collect::<Vec<_>>()
    };
    let encloses = |hit: &Hit| hit.touch == Some(0.0);
    let (mut hits, direct_hit) = match rule {
        _ if aim.view.is_some_and(|(camera, pixel)| !camera.holds(pixel)) => return Vec::new(),
        Rule::Angle(rule) => (score(&rule.scorer(aim.ray)), rule.direct_hit),
        Rule::Offset(rule) => (score(&rule.scorer(aim.ray)), rule.direct_hit),
        Rule::Ray(rule) => (score(&rule.scorer(aim)), false),
        Rule::Screen(rule) => (score(&rule.scorer(aim).unwrap()), rule.direct_hit),
        Rule::Visible(_) => unreachable!("`visible` has a brute force of its own"),
        Rule::Surface(rule) => {
            let (mut hits, camera) = (score(&rule.scorer(aim).unwrap()), aim.camera().unwrap());
            let depths = hits.iter().filter(|hit| !encloses(hit)).map(|hit| camera.depth(hit.at.into()));
            let front = depths.fold(f64::INFINITY, f64::min);
            hits.retain(|hit| front == f64::INFINITY || camera.depth(hit.at.into()) <= rule.back(camera, front));
            (hits, false)
        }
    };
    let order = |hit: &Hit| {
        let touch = hit.touch.filter(|_| direct_hit);
        let key = if encloses(hit) { (true, false, 0.0) } else { (false, touch.is_none(), touch.unwrap_or(hit.score)) };
        (key, hit.distance, hit.id, hit.index)
    };
    hits.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap());
    hits
}
