//! Each bound at its very edge: a search that has to equal a thing's own score is still offered that thing.

use fastrand::Rng;
use glam::DVec3;

use super::for_seeds;
use super::made::{World, one_of, pixel, vector};
use crate::bvh::{Cutoff, Limits};
use crate::query::{BroadPhase, Copies, Thing, Visitor};
use crate::*;

struct Seeker {
    wanted: Hit,
    found: bool,
}

impl Visitor for Seeker {
    fn cutoff(&self, _: bool) -> Cutoff {
        Cutoff { score: self.wanted.score, ..Cutoff::OPEN }
    }

    fn offer(&mut self, thing: &Thing) -> Copies {
        self.found |= (thing.id, thing.index) == (self.wanted.id, self.wanted.index);
        Copies::MayMatter
    }
}

/// Seeks the best few hits and a few others, and gives how many that was.
fn seek_hits(scene: &Scene, aim: Aim<'_>, rule: Rule, random: &mut Rng) -> usize {
    let (search, mut hits) = (scene.search(aim, rule), Vec::new());
    search.all(&mut hits).unwrap();
    let step = 1 + random.usize(..=hits.len() / 4);
    let sought: Vec<Hit> = hits.iter().take(4).chain(hits.iter().step_by(step).take(8)).copied().collect();
    let mut seek = |scorer: &dyn crate::query::pick::rules::Scorer| {
        let sweep = BroadPhase {
            envelope: &scorer.envelope(),
            limits: &Limits::NONE,
            filter: &Filter::OPEN,
            points: true,
            hides: None,
        };
        for &wanted in &sought {
            let mut seeker = Seeker { wanted, found: false };
            scene.broad_phase(&sweep, &mut seeker);
            assert!(seeker.found, "{wanted:?} was ruled out of {search:?}");
        }
        Ok(())
    };
    search.with_scorer(&mut seek).unwrap();
    sought.len()
}

#[test]
fn no_target_is_ruled_out_by_its_own_score() {
    let sought = std::cell::Cell::new(0);
    for_seeds(60, |random| {
        let (world, mut scene) = (World::new(random), Scene::new());
        (0..one_of(random, &[20, 400])).for_each(|id| scene.insert(id, world.target(random)).unwrap());
        for _ in 0..40 {
            let camera = world.camera(random);
            let (aim, rule) = (camera.aim(pixel(random, &camera)).unwrap(), world.rule(random, true));
            sought.set(sought.get() + seek_hits(&scene, aim, rule, random));
        }
    });
    assert!(sought.get() > 10_000, "only {} were sought", sought.get());
}

/// The rays pass near two of the points, so in a line they run along it, where rounding is most of a gap.
#[test]
fn no_point_is_ruled_out_by_its_own_score() {
    let sought = std::cell::Cell::new(0);
    for_seeds(60, |random| {
        let (world, mut scene) = (World::new(random), Scene::new());
        let mut points = world.points(random, 1500);
        points.retain(|&at| DVec3::from(at).distance(world.centre) < 100.0 * world.unit);
        scene.insert_cloud(0, Cloud::new(&points).unwrap()).unwrap();
        for _ in 0..30 {
            let blur = world.unit * one_of(random, &[1e-7, 1e-4, 3.0]);
            let [from, to] = [(); 2].map(|()| DVec3::from(one_of(random, &points)) + vector(random) * blur);
            let Ok(ray) = Ray::through(from, to) else { continue };
            sought.set(sought.get() + seek_hits(&scene, ray.into(), world.rule(random, false), random));
        }
    });
    assert!(sought.get() > 10_000, "only {} were sought", sought.get());
}

/// Its rim comes near the ray, but its distance is that of its centre.
#[test]
fn a_large_shape_at_a_wide_angle_is_not_ruled_out_by_its_own_score() {
    for_seeds(200, |random| {
        let mut scene = Scene::new();
        let at = DVec3::new(10.0, 0.0, 0.0) + vector(random) * 3.0;
        scene.insert(0, Target::sphere(at, random.f64() * 7.0)).unwrap();
        let rule = Angle::default().max_angle(180.0).distance_power(one_of(random, &[0.0, 0.5])).measure(Measure::Rim);
        let ray = Ray::new([0.0; 3], [0.0, 0.0, -1.0]).unwrap();
        assert!(seek_hits(&scene, ray.into(), rule.into(), random) > 0);
    });
}
