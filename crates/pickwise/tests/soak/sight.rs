//! Casts and looks. Each step says whether it found anything.

use glam::DVec3;
use pickwise::Filter;
use pickwise::sight::{Observer, Seen, Sightline, Test, Verdict, Vision};

use crate::random::{in_view, point, vision};
use crate::world::World;

pub fn cast(world: &mut World) -> bool {
    let (from, to, blockers) = (world.spot(10.0), world.spot(10.0), world.rng.u32(1..4));
    let (hit, wanted) = (world.scene.cast(from, to, blockers).unwrap(), world.first_hit(from, to, blockers, &[]));
    assert_eq!(hit.map(|hit| hit.id), wanted.map(|hit| hit.0), "{}", world.place);
    assert_eq!(world.scene.blocked(from, to, blockers), Ok(wanted.is_some()), "{}", world.place);
    let close = hit.zip(wanted).is_none_or(|(hit, wanted)| (hit.distance - wanted.1).abs() < 1e-5 * world.unit);
    assert!(close, "{}: {hit:?}, not {wanted:?}", world.place);
    hit.is_some()
}

pub fn by_centre(world: &mut World) -> bool {
    look(world, &[Test::Centre], 1)
}

pub fn by_shape(world: &mut World) -> bool {
    look(world, &[Test::Shape, Test::Any], 1)
}

pub fn crowd(world: &mut World) -> bool {
    let count = world.rng.usize(2..24);
    look(world, &[Test::Centre, Test::Centre, Test::Centre, Test::Shape, Test::Any], count)
}

fn look(world: &mut World, tests: &[Test], count: usize) -> bool {
    let World { rng, unit, .. } = world;
    let mut eyes =
        || vision(rng, *unit).test(tests[rng.usize(..tests.len())]).layers(rng.u32(1..4)).blockers(rng.u32(..4));
    let visions: Vec<Vision> = (0..count).map(|_| eyes()).collect();
    let mut observers = Vec::new();
    for vision in &visions {
        observers.push(Observer::new(world.spot(8.0), point(&mut world.rng), vision).owner(world.rng.u64(..20)));
    }
    let (skip, owners, mut seen) = ([world.rng.u64(..30)], [world.rng.u64(..20)], Vec::new());
    let filter = Filter::default().skip(&skip).skip_owners(&owners).range(world.unit, 12.0 * world.unit);
    match &observers[..] {
        [observer] => world.scene.see(observer, &filter, &mut seen).unwrap(),
        _ => world.scene.see_many(&observers, &filter, &mut seen).unwrap(),
    }
    assert!(seen.is_sorted_by_key(|seen| (seen.observer, seen.id)), "{}", world.place);
    for (index, observer) in observers.iter().enumerate() {
        let seen = seen.iter().filter(|seen| seen.observer == index);
        if observer.vision.test == Test::Centre {
            let seen: Vec<_> = seen.map(|seen| (seen.id, seen.part)).collect();
            assert_eq!(seen, centres_seen(world, observer, &filter), "{}", world.place);
        } else {
            let facts = |each: &Verdict| (each.id, each.part, each.exposure, each.line_end, each.cone);
            let seen: Vec<_> =
                seen.map(|each: &Seen| (each.id, each.part, each.exposure, each.glimpse, each.cone)).collect();
            assert_eq!(
                seen,
                shapes_seen(world, observer, &filter).iter().map(facts).collect::<Vec<_>>(),
                "{}",
                world.place
            );
        }
    }
    !seen.is_empty()
}

/// Each owner with its lowest part whose centre shows.
fn centres_seen(world: &World, observer: &Observer, filter: &Filter) -> Vec<(u64, u64)> {
    let mut seen = Vec::new();
    for (&id, target) in &world.targets {
        let (owner, from, to) = (target.owner.unwrap_or(id), DVec3::from(observer.from), target.at.into());
        if target.enabled
            && target.layers & observer.vision.layers != 0
            && !filter.skip.contains(&id)
            && !filter.skip_owners.contains(&owner)
            && observer.owner != Some(owner)
            && (filter.range[0]..=filter.range[1]).contains(&from.distance(to))
            && in_view(observer, to, 0.0)
            && world
                .first_hit(
                    from,
                    to,
                    observer.vision.blockers,
                    &[Some(owner), observer.owner, filter.skip_owners.first().copied()],
                )
                .is_none()
        {
            seen.push((owner, id));
        }
    }
    seen.sort_unstable();
    seen.dedup_by_key(|seen| seen.0);
    seen
}

/// Verdicts try every target, and here every triangle, so no index has a say. Each glimpse has to prove itself.
pub fn shapes_seen(world: &World, observer: &Observer, filter: &Filter) -> Vec<Verdict> {
    let (is_clear, mut verdicts) =
        (|line: &Sightline| world.is_clear(line, filter.skip_owners.first().copied()), Vec::new());
    world.scene.verdicts(observer, &filter.line_of_sight(&is_clear), &mut verdicts).unwrap();
    verdicts.retain(|verdict| verdict.unseen.is_none());
    for verdict in &verdicts {
        let (glimpse, slack) = (verdict.line_end.into(), 1e-7 * world.unit);
        let on_it = crate::random::nearest_on(&world.targets[&verdict.part], glimpse).distance(glimpse) < slack;
        assert!(on_it && in_view(observer, glimpse, slack), "{}: {verdict:?}", world.place);
    }
    verdicts
}
