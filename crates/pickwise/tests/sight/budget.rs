//! A crowd that shares a few casts a frame.

use std::cell::Cell;

use pickwise::Filter;
use pickwise::awareness::{Awareness, EventKind, Settings};
use pickwise::sight::{Sightline, Test, Vision};

use crate::heap::allocations;
use crate::kit::*;

/// When each of 6 guards spots each of the 3 of 5 people who are in the open, and the most casts in any frame.
fn watch(budget: Option<u32>) -> (Vec<f64>, u32) {
    let scene = scene_of([-30.0, -20.0, -10.0, 10.0, 20.0].map(|degrees| person(bearing(degrees, 8.0))), []);
    let (eyes, casts) = (Vision::default(), Cell::new(0));
    let guards: Vec<_> = (0..6).map(|id| (id, guard(&eyes))).collect();
    let left_is_clear = |line: &Sightline| {
        casts.set(casts.get() + 1);
        line.to[0] < 0.0
    };
    let filter = Filter::default().line_of_sight(&left_is_clear);
    let mut awareness = Awareness::with_settings(Settings::default().budget(budget)).unwrap();
    let (mut events, mut spotted, mut most) = (Vec::new(), Vec::new(), 0);
    for frame in 0..700 {
        awareness.update(&scene, f64::from(frame) / 60.0, &guards, &filter, &mut events).unwrap();
        assert!(events.iter().all(|event| event.id <= 3 && event.kind != EventKind::Lost));
        spotted.extend(events.iter().filter(|event| event.kind == EventKind::Spotted));
        most = most.max(casts.take());
    }
    spotted.sort_by_key(|event: &pickwise::awareness::Event| (event.observer, event.id));
    (spotted.iter().map(|event| event.time).collect(), most)
}

#[test]
fn no_frame_goes_over_budget_and_nobody_waits_more_than_one_round() {
    let (at_once, round) = watch(None);
    assert_eq!((at_once.len(), round), (18, 6 * 5 * 18));
    for budget in [1, 7, 100, 449] {
        let (in_turns, most) = watch(Some(budget));
        assert_eq!((in_turns.len(), most), (18, budget));
        let wait = f64::from(round.div_ceil(budget)) / 60.0;
        assert!(in_turns.iter().zip(&at_once).all(|(late, early)| (-1e-9..=wait).contains(&(late - early))));
    }
}

#[test]
fn an_ample_budget_tells_the_same_story_as_none() {
    let mut scene = scene_of([person([0.0; 3]), person([0.0; 3])], [block([-2.0, -5.0, -5.1], [2.0, 0.2, -5.0])]);
    let (eyes, filter) = (Vision::default(), Filter::default());
    let guards: Vec<_> = (0..20).rev().map(|id| (id, guard(&eyes))).collect();
    let mut watches = [None, Some(10_000)]
        .map(|budget| (Awareness::with_settings(Settings::default().budget(budget)).unwrap(), vec![]));
    let mut told = 0;
    for time in (0..300).map(|frame| f64::from(frame) / 20.0) {
        scene.set_positions(&[1, 2], &[bearing(time * 20.0 - 90.0, 7.0), bearing(-time * 9.0, 9.0)][..]).unwrap();
        for (awareness, events) in &mut watches {
            awareness.update(&scene, time, &guards, &filter, events).unwrap();
        }
        assert_eq!(watches[0].1, watches[1].1);
        assert!(watches[0].0.meters().eq(watches[1].0.meters()));
        told += watches[0].1.len();
    }
    assert!(told >= 120);
}

/// Whether a guard with 10 casts a frame has anyone in sight, as the player goes from bearing to bearing. A wall hides
/// all that is to the right.
fn sightings<const N: usize>(bystander: f64, path: [f64; N]) -> [bool; N] {
    let people = [0.0, bystander].map(|degrees| person(bearing(degrees, 10.0)));
    let (mut scene, eyes) = (scene_of(people, [block([1.0, -5.0, -5.1], [9.0, 5.0, -5.0])]), Vision::default());
    let mut awareness = Awareness::with_settings(Settings::default().budget(Some(10))).unwrap();
    path.map(|degrees| {
        scene.set(1, person(bearing(degrees, 10.0))).unwrap();
        awareness.update(&scene, 0.0, &[(0, guard(&eyes))], &Filter::default(), &mut vec![]).unwrap();
        awareness.meters().any(|meter| meter.in_sight)
    })
}

#[test]
fn casts_from_before_the_player_left_the_cone_give_nobody_away_behind_a_wall() {
    for bystander in [180.0, 30.0] {
        assert_eq!(sightings(bystander, [-20.0, 180.0, 30.0, 30.0, 30.0]), [false; 5]);
    }
}

#[test]
fn a_player_who_steps_behind_a_wall_is_out_of_sight_after_one_round() {
    assert_eq!(sightings(180.0, [-20.0, -20.0, 30.0, 30.0]), [false, true, true, false]);
}

#[test]
fn no_cast_is_spent_on_someone_invisible() {
    let (scene, eyes, mut awareness) = (scene_of([person(bearing(0.0, 8.0))], []), Vision::default(), Awareness::new());
    let casts = Cell::new(0);
    let count = |_: &Sightline| casts.replace(casts.get() + 1) > 0;
    for (factor, expected) in [(0.0, 0), (1.0, 18)] {
        awareness.set_factor(1, factor).unwrap();
        awareness
            .update(&scene, 0.0, &[(0, guard(&eyes))], &Filter::default().line_of_sight(&count), &mut vec![])
            .unwrap();
        assert_eq!(casts.get(), expected);
    }
}

#[test]
fn an_update_allocates_nothing_once_it_has_seen_as_many() {
    for (budget, test) in [(None, Test::Shape), (None, Test::Centre), (Some(500), Test::Shape)] {
        let people = (0..60).map(|index| person(bearing(f64::from(index) * 6.0, 8.0)));
        let (scene, eyes) =
            (scene_of(people, [block([1.0, -5.0, -5.1], [9.0, 0.2, -5.0])]), Vision::default().test(test));
        let mut awareness = Awareness::with_settings(Settings::default().budget(budget)).unwrap();
        let (guards, mut events) = (Vec::from_iter((0..40).map(|id| (id, guard(&eyes)))), Vec::with_capacity(2000));
        // In each round the guards spot everyone, and then look away until they have forgotten them.
        let rounds = [0, 100, 200].map(|start| {
            let (before, mut told) = (allocations(), 0);
            for frame in start..start + 100 {
                let guards = if frame - start < 60 { &guards[..] } else { &[] };
                awareness.update(&scene, f64::from(frame) / 5.0, guards, &Filter::default(), &mut events).unwrap();
                told += events.len();
            }
            assert!(told > 1000);
            allocations() - before
        });
        assert!(rounds[0] > 0 && rounds[1..] == [0, 0], "{rounds:?}");
    }
}

#[test]
fn a_crowd_on_many_threads_has_the_meters_that_each_guard_has_alone() {
    let scene = scene_of([-40.0, 10.0, 100.0].map(|degrees| person(bearing(degrees, 8.0))), []);
    let eyes = Vision::default();
    let guards =
        (0..300).rev().map(|id| (id, pickwise::sight::Observer::new([0.0; 3], bearing(id as f64, 1.0), &eyes)));
    let meters = |guards: &[_]| {
        let mut awareness = Awareness::new();
        for time in [0.0, 0.5] {
            awareness.update(&scene, time, guards, &Filter::default(), &mut Vec::new()).unwrap();
        }
        awareness.meters().collect::<Vec<_>>()
    };
    let guards: Vec<_> = guards.collect();
    let alone: Vec<_> = guards.rchunks(1).flat_map(meters).collect();
    assert!(alone.len() > 200 && meters(&guards) == alone);
}
