//! The index never changes an answer, and the scores are the documented formulas.

use glam::DVec3;

use super::brute::{Twin, rank_all};
use super::for_seeds;
use super::made::{World, one_of, pixel, vector};
use crate::geometry::Solid;
use crate::query::Thing;
use crate::*;

fn assert_agrees(search: &Search<'_>, count: usize, truth: &[Hit]) {
    let mut hits = Vec::new();
    assert_eq!(search.best().unwrap().as_ref(), truth.first(), "{search:?}");
    search.top(count, &mut hits).unwrap();
    let truth = &truth[..count.min(truth.len())];
    let differs = (0..hits.len().max(truth.len())).find(|&at| hits.get(at) != truth.get(at));
    assert_eq!(differs.map(|at| (at, hits.get(at), truth.get(at))), None, "top {count} of {search:?}");
}

#[test]
fn every_rule_filter_and_count_agrees_with_brute_force_through_edits() {
    let found = std::cell::Cell::new(0);
    for_seeds(240, |random| {
        let mut twin = Twin::new(random);
        for _ in 0..40 {
            if random.u8(..3) == 0 {
                twin.edit(random);
            }
            let (world, camera) = (twin.world, twin.world.camera(random));
            let aim =
                if random.bool() { camera.aim(pixel(random, &camera)).unwrap() } else { world.ray(random).into() };
            let (rule, count) = (world.rule(random, aim.view.is_some()), one_of(random, &[0, 2, 5, 40, usize::MAX]));
            world.with_filter(random, |filter| {
                let truth = twin.pick(aim, rule, filter);
                // A cast that long cannot tell a wall from its own start, while that wall's shadow still hides its end.
                if twin.scene.occluders().len() > 0 && truth.iter().any(|hit| hit.distance > 1e18 * world.unit) {
                    return;
                }
                assert_agrees(&twin.scene.search(aim, rule).filter(filter), count, &truth);
                found.set(found.get() + usize::from(!truth.is_empty()));
            });
        }
    });
    assert!(found.get() > 3000, "only {} queries had a hit", found.get());
}

/// Holds picks of every rule against brute force, in a scene of one cloud.
fn assert_cloud_agrees(random: &mut fastrand::Rng, world: World, cloud: PlacedCloud, picks: usize) {
    let point = |(index, at): (u32, [f64; 3])| {
        let solid = Solid { at: at.into(), shape: Shape::Point };
        Thing { id: 0, owner: 0, index: Some(index), solid, weight: cloud.weight, overlay: 0 }
    };
    let (things, mut scene) = (cloud.points().unwrap().map(point).collect::<Vec<_>>(), Scene::new());
    scene.insert_cloud(0, cloud.clone()).unwrap();
    for _ in 0..picks {
        let camera = world.camera(random);
        let (aim, rule) = (camera.aim(pixel(random, &camera)).unwrap(), world.rule(random, true));
        assert_agrees(&scene.search(aim, rule), 9, &rank_all(&things, aim, rule, &Filter::OPEN));
    }
}

#[test]
fn a_deep_tree_agrees_with_brute_force() {
    for_seeds(24, |random| {
        let world = World::new(random);
        let cloud = Cloud::new(&world.points(random, 20_000)).unwrap();
        assert_cloud_agrees(random, world, cloud.into(), 20);
    });
}

/// So far out, `f64` rounds a point's place in the world by more than the size of a leaf.
#[test]
fn a_cloud_finer_than_the_grain_of_its_place_agrees_with_brute_force() {
    for_seeds(40, |random| {
        let world = World { centre: DVec3::splat(one_of(random, &[3e14, 4e15])), unit: 1.0 };
        let points: Vec<[f64; 3]> = (0..3000).map(|_| (vector(random) * 2.0).into()).collect();
        let cloud = PlacedCloud::new(Cloud::new(&points).unwrap()).at(world.centre);
        let (mut scene, mut truth) = (Scene::new(), Vec::new());
        scene.insert_cloud(0, cloud).unwrap();
        for _ in 0..20 {
            let ray = Ray::new(world.centre + DVec3::Z * 30.0, vector(random) * 3.0 - DVec3::Z * 30.0).unwrap();
            scene.search(ray, Angle::default().max_angle(180.0)).all(&mut truth).unwrap();
            assert_eq!(truth.len(), points.len());
            assert_agrees(&scene.search(ray, Angle::default()), 9, &truth);
        }
    });
}

#[test]
fn particles_agree_with_brute_force() {
    for_seeds(100, |random| {
        let (world, count) = (World::new(random), random.usize(..400));
        let doubles = world.points(random, count);
        let singles: Vec<[f32; 3]> = doubles.iter().map(|at| at.map(|value| value as f32)).collect();
        let padded: Vec<f32> = singles.iter().flat_map(|&[x, y, z]| [x, y, z, f32::NAN]).collect();
        let radii: Vec<f32> = (0..count).map(|_| random.f32() * world.unit as f32).collect();
        let points = one_of(random, &[(&doubles).into(), (&singles).into(), Points::strided_f32(&padded, 4).unwrap()]);
        let bare = Particles::new(points);
        let particles = one_of(random, &[bare, bare.radius(world.unit), bare.radii(&radii)]);
        let things: Vec<_> = (0..count).map(|at| particles.thing(at)).filter(|it| it.solid.at.is_finite()).collect();
        for _ in 0..20 {
            let camera = world.camera(random);
            let (aim, rule) = (camera.aim(pixel(random, &camera)).unwrap(), world.rule(random, true));
            assert_agrees(&particles.search(aim, rule), 7, &rank_all(&things, aim, rule, &Filter::OPEN));
        }
    });
}

#[test]
fn a_long_scan_on_threads_agrees_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(5);
    let world = World { centre: DVec3::ZERO, unit: 1.0 };
    let points: Vec<[f32; 3]> = (0..300_001).map(|_| world.place(&mut random).as_vec3().into()).collect();
    let particles = Particles::new(&points).radius(0.01);
    let things: Vec<_> = (0..points.len()).map(|at| particles.thing(at)).collect();
    for rule in [Rule::default(), Surface::default().into()] {
        let camera = Camera::new(&Pose::default().viewport([0.0, 0.0, 800.0, 600.0])).unwrap();
        let aim = camera.aim([300.0, 200.0]).unwrap();
        assert_agrees(&particles.search(aim, rule), 20, &rank_all(&things, aim, rule, &Filter::OPEN));
    }
}

#[test]
fn an_explanation_lists_the_hits_first_and_never_calls_a_hit_left_out() {
    for_seeds(60, |random| {
        let twin = Twin::new(random);
        let camera = twin.world.camera(random);
        let (aim, rule) = (camera.aim(pixel(random, &camera)).unwrap(), twin.world.rule(random, true));
        twin.world.with_filter(random, |filter| {
            let truth = twin.pick(aim, rule, filter);
            let listed = twin.scene.search(aim, rule).filter(filter).explain(4).unwrap().candidates;
            for (at, candidate) in listed.iter().enumerate() {
                let rank = truth.iter().position(|hit| (hit.id, hit.index) == (candidate.id, candidate.index));
                let lost = matches!(candidate.outcome, Outcome::Outscored | Outcome::AfterDirectHit);
                assert_eq!((rank == Some(0), rank > Some(0)), (candidate.outcome == Outcome::Picked, lost));
                assert!(at >= truth.len().min(4) || rank == Some(at) && candidate.score == Some(truth[at].score));
            }
        });
    });
}

#[test]
fn scores_of_spheres_are_the_documented_formulas() {
    for_seeds(300, |random| {
        let world = World { centre: DVec3::ZERO, unit: 1.0 };
        let (at, radius, weight) = (world.place(random), random.f64() * 4.0, 0.5 + random.f64());
        let (ray, power, bonus) = (Ray::through(at + 7.0, world.place(random) + 0.1).unwrap(), random.f64() * 4.0, 0.3);
        let mut scene = Scene::new();
        scene.insert(1, Target::sphere(at, radius).weight(weight)).unwrap();
        let d = at.distance(ray.start);
        // An arccosine would be off by 1e-8 for a ray through the centre.
        let angle = (at - ray.start).cross(ray.dir).length().atan2((at - ray.start).dot(ray.dir));
        let (aside, size) = (d * angle.sin(), 1.0 + bonus * radius);
        let wide = Angle::default().distance_power(power).max_angle(180.0).size_bonus(bonus);
        let entry = |r: f64| (aside <= r && angle < 1.5).then(|| d * angle.cos() - (r * r - aside * aside).sqrt());
        let cases: [(Rule, Option<f64>); 5] = [
            (wide.into(), Some(angle * d.powf(power) / weight / size)),
            (
                wide.measure(Measure::Rim).into(),
                Some((angle - (radius / d).asin()).max(0.0) * d.powf(power) / weight / size),
            ),
            (
                Offset::default().max_angle(70.0).into(),
                (angle <= 70f64.to_radians()).then(|| aside * d.powf(0.25) / weight),
            ),
            (RayCast::default().into(), entry(radius)),
            (RayCast::default().inflate(5.0).into(), entry(radius + 5.0)),
        ];
        for (rule, score) in cases {
            let hit = scene.pick(ray, rule).unwrap();
            assert_eq!(hit.is_some(), score.is_some(), "{rule:?}");
            if let Some((hit, score)) = hit.zip(score) {
                assert!((hit.score - score).abs() <= 1e-7 * (1.0 + score), "{rule:?}: {} is not {score}", hit.score);
                assert_eq!(hit.touch.is_some(), entry(radius).is_some());
            }
        }
    });
}
