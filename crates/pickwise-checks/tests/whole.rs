//! Checks that span the whole core. `PICKWISE_SOAK=100` makes the tours a hundred times as long.

#[path = "../../pickwise/tests/heap/mod.rs"]
mod heap;

use heap::{HEAP, allocations};
use pickwise::{Angle, Camera, Filter, Pose, Rule, Screen, Surface};
use pickwise_checks::Tour;
use rayon::prelude::*;

fn soak() -> u64 {
    std::env::var("PICKWISE_SOAK").map_or(1, |times| times.parse().unwrap())
}

fn toured(seed: u64) -> Tour {
    let mut tour = Tour::new(seed);
    (0..2000).for_each(|_| drop(tour.step()));
    tour
}

/// How many steps of a tour with extreme numbers were answered, of a thousand.
fn answered(seed: u64) -> u64 {
    let (mut tour, mut answers) = (Tour::new(seed), 0);
    tour.go_wild([0.002, 0.02, 0.1][seed as usize % 3]);
    for step in 0..1000 {
        let before: Vec<_> = tour.scene.targets().collect();
        match tour.step() {
            Ok(answer) => {
                answers += 1;
                assert!(!answer.contains("NaN"), "seed {seed}, step {step}: {answer}");
            }
            Err(error) => assert!(tour.scene.targets().eq(before), "seed {seed}, step {step}: {error}"),
        }
    }
    answers
}

#[test]
fn extreme_numbers_get_an_error_that_changes_nothing_or_an_answer_without_nan() {
    let answers: u64 = (0..30 * soak()).into_par_iter().map(answered).sum();
    assert!((10_000 * soak()..25_000 * soak()).contains(&answers), "{answers} steps were answered");
}

#[test]
fn a_search_ends_where_rounding_keeps_a_facet_from_being_halved() {
    // This tour snaps to an edge that is too long for its pixels to be told apart.
    assert!(answered(1850) > 100);
}

#[test]
fn memory_does_not_grow() {
    // Each thread has its own count, so all the work has to stay on one.
    let (early, late) = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        let mut tour = toured(1);
        let mut most_held = |steps: u64| (0..steps).map(|_| tour.step().is_ok()).map(|_| HEAP.get().1).max().unwrap();
        (most_held(5000), most_held(10_000 * soak()))
    });
    assert!(late < early + early / 4, "{early} bytes became {late}");
}

fn camera() -> Camera {
    Camera::new(&Pose::default().eye([0.0, 0.0, 40.0]).viewport([0.0, 0.0, 800.0, 600.0])).unwrap()
}

/// The sum of the scores of many picks, and how many allocations they made.
fn picks(tour: &Tour) -> (f64, usize) {
    let (camera, filter, before) = (camera(), Filter::default().blockers(1), allocations());
    let rules: [Rule; 3] = [Angle::default().into(), Screen::default().into(), Surface::default().into()];
    let pick = |at: usize| {
        let aim = camera.aim([200.0 + (at % 40) as f64 * 10.0, 100.0 + (at / 40) as f64 * 8.0]).unwrap();
        tour.scene.search(aim, rules[at % 3]).filter(&filter).best().unwrap()
    };
    ((0..2000).filter_map(pick).map(|hit| hit.score).sum(), allocations() - before)
}

#[test]
fn a_pick_allocates_nothing() {
    let (scores, allocations) = picks(&toured(2));
    assert!(scores > 0.0 && allocations == 0, "{allocations} allocations");
}

#[test]
fn many_threads_get_the_answers_of_one() {
    let tour = toured(3);
    let alone = picks(&tour).0;
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(picks(&tour).0, alone));
        }
    });
}
