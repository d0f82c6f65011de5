//! Neighbours against brute force, and what they cost.

use glam::DVec3;

use super::brute::Twin;
use super::for_seeds;
use super::made::{one_of, vector};
use crate::geometry::{Solid, length};
use crate::query::occlusion::Eye;
use crate::*;

fn brute(twin: &Twin, centre: DVec3, count: usize, radius: f64, filter: &Filter<'_>) -> Vec<Neighbour> {
    let mut all = Vec::new();
    for thing in twin.things(filter) {
        let (id, owner, index, at) = (thing.id, thing.owner, thing.index, thing.solid.at);
        let distance = length(at - centre);
        let hit = Hit { score: distance, ..Hit::new(id, owner, index, at, distance) };
        if distance <= radius
            && filter.reaches(distance)
            && filter.encloses(at)
            && filter.adjust.is_none_or(|(_, adjust)| adjust(&hit).is_some())
            && twin.shows(
                &Solid { at, shape: Shape::Point },
                owner,
                Eye::At(centre),
                &filter.blockers(filter.added_blockers()),
            )
        {
            all.push(Neighbour { id, index, at: at.into(), distance });
        }
    }
    all.sort_by(|a, b| (a.distance, a.id, a.index).partial_cmp(&(b.distance, b.id, b.index)).unwrap());
    all.truncate(count);
    all
}

#[test]
fn every_count_radius_and_filter_agrees_with_brute_force_through_edits() {
    let seen = std::cell::Cell::new(0);
    for_seeds(160, |random| {
        let (mut twin, mut found, mut many) = (Twin::new(random), Vec::new(), Neighbourhoods::default());
        for _ in 0..20 {
            if random.u8(..3) == 0 {
                twin.edit(random);
            }
            let world = twin.world;
            let far = world.centre + vector(random) * world.unit * one_of(random, &[1.0, 100.0, 1e9, 1e22]);
            let places = [world.place(random).to_array(), far.into()];
            let count = one_of(random, &[0, 1, 1, 2, 12, 16, 17, 100, usize::MAX]);
            let radius = world.unit * one_of(random, &[0.0, 5.0, 30.0, f64::INFINITY, f64::INFINITY]);
            world.with_filter(random, |filter| {
                let near = twin.scene.near().count(count).radius(radius).filter(filter);
                near.find_many(&places, &mut many).unwrap();
                assert_eq!(many.iter().len(), 2);
                for (at, batched) in places.into_iter().zip(many.iter()) {
                    near.find(at, &mut found).unwrap();
                    assert!(found == brute(&twin, at.into(), count, radius, filter) && found == batched, "{near:?}");
                    seen.set(seen.get() + usize::from(!found.is_empty()));
                }
            });
        }
    });
    assert!(seen.get() > 1500, "only {} places had a neighbour", seen.get());
}

#[test]
fn a_batch_looks_at_few_leaves_for_each_place_even_at_a_pile() {
    let (mut scene, mut random, mut many) = (Scene::new(), fastrand::Rng::with_seed(1), Neighbourhoods::default());
    let mut points: Vec<[f64; 3]> = (0..200_000).map(|_| vector(&mut random).with_z(0.0).into()).collect();
    points[..50_000].fill([0.0; 3]);
    scene.insert_cloud(0, Cloud::new(&points).unwrap()).unwrap();
    let near = scene.near().count(16);
    near.find_many(&points[49_990..51_000], &mut many).unwrap();
    let own = |(found, index): (&[Neighbour], u32)| found[0].index == Some(if index < 50_000 { 0 } else { index });
    assert!(many.iter().zip(49_990..).all(own));
    assert!(near.work().leaves < 6 * 1010 && near.work().scored < 30 * 1010, "{:?}", near.work());
}

#[test]
fn a_bad_question_is_refused_by_name() {
    let (scene, found) = (Scene::new(), &mut Vec::new());
    let refusals = [
        (scene.near().find([0.0; 3], found), "`count` or `radius`"),
        (scene.near().radius(-1.0).find([0.0; 3], found), "`radius`"),
        (scene.near().count(1).find([f64::NAN; 3], found), "`at`"),
        (scene.near().count(1).find_many(&[[0.0; 3], [f64::NAN; 3]], &mut Neighbourhoods::default()), "index 1"),
    ];
    for (result, named) in refusals {
        assert!(result.unwrap_err().to_string().contains(named), "{named}");
    }
}
