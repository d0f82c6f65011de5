//! Picks on random scenes, held against the oracle.

use glam::DVec3;
use pickwise::*;

use crate::oracle::{Body, Oracle, outside};
use crate::stage::{Stage, around, for_seeds, one_of, pixels_between};

fn all(stage: &Stage, pixel: [f64; 2], rule: impl Into<Rule>, filter: &Filter<'_>) -> Vec<Hit> {
    let mut hits = Vec::new();
    stage.scene.search(stage.camera.aim(pixel).unwrap(), rule).filter(filter).all(&mut hits).unwrap();
    hits
}

fn assert_is_on_its_thing(hit: &Hit, oracle: &Oracle<'_>, unit: f64) {
    let at = DVec3::from(hit.at);
    assert!(oracle.thing(hit.id).is_pickable && oracle.is_there(at, 1e-6 * unit), "{hit:?} is not there");
    match &oracle.thing(hit.id).body {
        Body::Shape(target) => assert!(outside(target, at) < 1e-6 * unit, "{hit:?} is off its shape"),
        Body::Triangles(all, _) => {
            let (corners @ [a, b, c], shares) = (all[hit.triangle.unwrap() as usize], hit.barycentric.unwrap());
            // The oracle winds a mirrored triangle the other way.
            let places = [corners, [a, c, b]].map(|[a, b, c]| a * shares[0] + b * shares[1] + c * shares[2]);
            // A cast widens an edge by up to 1/8192 of its triangle.
            let slack = 1e-2 * unit + (a.distance(b) + a.distance(c)) / 8192.0;
            assert!(places.iter().any(|place| place.distance(at) < slack), "{hit:?} is off its triangle");
            let normal = DVec3::from(hit.normal.unwrap());
            assert!(normal.cross((b - a).cross(c - a).normalize()).length() < 1e-6 && normal.is_normalized());
        }
    }
}

#[test]
fn nothing_hidden_cut_or_out_of_reach_is_ever_picked() {
    let mut checked = 0;
    for_seeds(150, |random| {
        let stage = Stage::new(random, false);
        let filter = stage.filter();
        let oracle = Oracle::new(&stage.scene, &stage.camera, &filter);
        for _ in 0..20 {
            let (pixel, min_radius) = (stage.pixel(random), one_of(random, &[0.0, 40.0]));
            let (rule, scale) = (Visible::default().min_radius(min_radius), stage.camera.scale());
            let hits = all(&stage, pixel, rule, &filter);
            // The oracle does not know that a shape around the pointer's own ray hides nothing at other pixels.
            for &hit in hits.iter().filter(|_| hits.iter().all(|hit| hit.touch != Some(0.0))) {
                assert_is_on_its_thing(&hit, &oracle, stage.unit);
                assert!(!oracle.hides(hit.id, hit.at.into(), false, 1e-3), "{hit:?} is hidden from {pixel:?}");
                let gap = pixels_between(&stage.camera, hit.at, pixel).or(hit.gap).unwrap();
                assert!((gap - hit.gap.unwrap()).abs() < 1e-3, "{hit:?} is {gap} pixels off");
                assert!(gap <= scale * rule.margin.max(2.2 * min_radius) + 1e-6, "{hit:?} is out of reach");
                checked += 1;
            }
        }
    });
    assert!(checked > 3000, "only {checked} hits");
}

#[test]
fn whatever_clearly_shows_within_the_margin_qualifies_with_its_least_gap() {
    let mut checked = 0;
    for_seeds(100, |random| {
        let stage = Stage::new(random, false);
        let filter = stage.filter();
        let oracle = Oracle::new(&stage.scene, &stage.camera, &filter);
        for _ in 0..3 {
            let pixel = stage.pixel(random);
            let hits = all(&stage, pixel, Visible::default(), &filter);
            for (near, gap) in around(pixel, 14.0, 1.3) {
                for (_, id) in oracle.shown(near) {
                    let is_found = hits.iter().any(|hit| hit.id == id && hit.gap.unwrap() <= gap + 0.3);
                    assert!(is_found || !oracle.clearly_shows(id, near), "{id} shows {gap} from {pixel:?}: {hits:?}");
                    checked += 1;
                }
            }
        }
    });
    assert!(checked > 10_000, "only {checked} pixels");
}

#[test]
fn the_best_few_are_the_first_of_all_and_explain_agrees() {
    for_seeds(150, |random| {
        let stage = Stage::new(random, false);
        let adjust = |hit: &Hit| (!hit.id.is_multiple_of(7)).then_some((hit.id % 3 + 1) as f64);
        let filter = if random.u8(..4) == 0 { stage.filter().adjust(3.0, &adjust) } else { stage.filter() };
        for _ in 0..15 {
            let (pixel, rule) = (stage.pixel(random), Visible::default().spread(one_of(random, &[2.0, 6.0])));
            let (every, mut top) = (all(&stage, pixel, rule, &filter), Vec::new());
            let search = stage.scene.search(stage.camera.aim(pixel).unwrap(), rule).filter(&filter);
            search.top(3, &mut top).unwrap();
            let best = search.best().unwrap();
            assert_eq!((best.is_some(), top.len()), (!every.is_empty(), every.len().min(3)));
            // What shows through a chink may be found by one search and missed by another.
            let is_chink = |hit: &Hit| {
                let (oracle, at) = (Oracle::new(&stage.scene, &stage.camera, &filter), stage.camera.project(hit.at));
                let shows = |near: &([f64; 2], f64)| oracle.shown(near.0).iter().any(|shown| shown.1 == hit.id);
                at.is_some_and(|at| around(at, 2.0, 0.25).filter(shows).count() < 8)
            };
            if top.iter().any(|hit| every.iter().all(|other| other.id != hit.id) && is_chink(hit)) {
                continue;
            }
            // A place is found to within a fraction of a pixel, so two that nearly tie may change places.
            for (hit, expected) in top.iter().zip(&every).chain(best.iter().zip(&every)) {
                let slope = (1.0 + hit.gap.unwrap().max(expected.gap.unwrap()) / rule.spread / 5.0) / rule.spread;
                let slack = 0.7 * slope + 0.01;
                assert!(hit.id == expected.id || (hit.score - expected.score).abs() < slack, "{hit:?} {expected:?}");
            }
            let candidates = search.explain(2).unwrap().candidates;
            assert_eq!(candidates.iter().any(|it| it.outcome == Outcome::Picked), best.is_some());
        }
    });
}

#[test]
fn without_a_bonus_the_answer_is_the_rays() {
    let mut checked = 0;
    for_seeds(150, |random| {
        let stage = Stage::new(random, true);
        let filter = stage.filter();
        let oracle = Oracle::new(&stage.scene, &stage.camera, &filter);
        for pixel in (0..60).map(|_| stage.pixel(random)) {
            let Some(&(distance, id)) = oracle.shown(pixel).first() else { continue };
            let search = stage.scene.search(stage.camera.aim(pixel).unwrap(), Visible::default().small_bonus(0.0));
            let hit = search.filter(&filter).best().unwrap().unwrap();
            // The oracle passes over a shape around the ray's start, even if a section cuts that start away.
            let start = DVec3::from(stage.camera.ray(pixel).unwrap().start());
            if stage.scene.target(hit.id).is_some_and(|target| outside(&target, start) < 0.0) && hit.distance > 0.0 {
                continue;
            }
            // Nor does it widen edges, as a cast does to seal the joints between meshes.
            if hit.barycentric.is_some_and(|shares| shares.contains(&0.0)) && hit.distance < distance {
                continue;
            }
            // Sections cut shapes off flush with each other, so the ids may differ.
            assert!((hit.distance - distance).abs() < 2e-4 * distance && hit.gap == Some(0.0), "{id}: {hit:?}");
            checked += 1;
        }
    });
    assert!(checked > 1000, "only {checked} rays");
}

#[test]
fn under_every_rule_a_mesh_is_touched_on_its_triangles_and_hides_what_is_behind() {
    for_seeds(80, |random| {
        let mut stage = Stage::new(random, false);
        let targets: Vec<u64> = stage.scene.targets().map(|(id, _)| id).collect();
        targets.into_iter().for_each(|id| stage.scene.remove(id).unwrap());
        let filter = stage.filter();
        let oracle = Oracle::new(&stage.scene, &stage.camera, &filter);
        for rule in (0..4).flat_map(|_| Rule::all()).filter(|rule| rule.kind() != "visible") {
            let pixel = stage.pixel(random);
            let hits = all(&stage, pixel, rule, &filter);
            hits.iter().for_each(|hit| assert_is_on_its_thing(hit, &oracle, stage.unit));
            assert!(hits.iter().all(|hit| hit.gap == Some(0.0) && !oracle.hides(hit.id, hit.at.into(), false, 0.0)));
            // Under `surface`, glass has a slab as any surface does.
            let mut shown = oracle.shown(pixel).into_iter().filter(|_| rule.kind() != "surface");
            assert!(shown.all(|shown| hits.iter().any(|hit| hit.id == shown.1)), "{rule:?}");
        }
    });
}

#[test]
fn a_deformed_mesh_answers_as_one_that_was_built_so() {
    for_seeds(30, |random| {
        let mut stage = Stage::new(random, false);
        let mut built = stage.scene.clone();
        for (id, placed) in built.clone().meshes() {
            let bend = |&[x, y, z]: &[f64; 3]| [x + y * y, y - z, z + (3.0 * x).cos()];
            let vertices: Vec<[f64; 3]> = placed.mesh.vertices().iter().map(bend).collect();
            stage.scene.deform_mesh(id, &vertices).unwrap();
            let mut anew = placed.clone();
            anew.mesh = Mesh::new(&vertices, placed.mesh.triangles()).unwrap();
            built.set_mesh(id, anew).unwrap();
        }
        for _ in 0..40 {
            let aim = stage.camera.aim(stage.pixel(random)).unwrap();
            assert_eq!(stage.scene.pick(aim, RayCast::default()), built.pick(aim, RayCast::default()));
            // A place is found to within a fraction of a pixel, so two that nearly tie may change places.
            let [a, b] = [&stage.scene, &built].map(|it| it.pick(aim, Visible::default()).unwrap());
            let spread = Visible::default().spread * stage.camera.scale();
            let is_at_spread = |hit: Hit| (hit.gap.unwrap() - spread).abs() < 0.3;
            let is_tie =
                a.zip(b).is_some_and(|(a, b)| (a.score - b.score).abs() < 0.2 || is_at_spread(a) || is_at_spread(b));
            assert!(a.map(|hit| hit.id) == b.map(|hit| hit.id) || is_tie, "{a:?} {b:?}");
        }
    });
}
