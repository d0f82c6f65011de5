//! Segments between standing eyes, one at a time.

use fastrand::Rng;
#[cfg(feature = "embree")]
use pickwise_benches::embree;
use pickwise_benches::{Level, duration, timed};

use crate::rivals::{Obvhs, Parry, Point};

const SEGMENTS: usize = 200_000;
/// The libraries take turns, and each keeps its best round.
const ROUNDS: usize = 5;

type Run<'a> = Box<dyn Fn() -> Vec<bool> + 'a>;

fn run<'a>(segments: &'a [[Point; 2]], blocked: impl Fn(Point, Point) -> bool + 'a) -> Run<'a> {
    Box::new(move || segments.iter().map(|&[from, to]| blocked(from, to)).collect())
}

pub fn compare(name: &str, level: &Level) {
    let eyes = level.standing(&mut Rng::with_seed(1), 2 * SEGMENTS, 1.7);
    let segments = eyes.as_chunks().0;
    let (wide, binary, parry) = (Obvhs::wide(level), Obvhs::binary(level), Parry::new(level));
    let blocked = |from: Point, to: Point| level.scene.blocked(from.map(f64::from), to.map(f64::from), 1).unwrap();
    // A library with two rows is given the quicker.
    let runs = [
        ("pickwise", run(segments, blocked)),
        ("obvhs", run(segments, |from, to| wide.blocked(from, to))),
        ("obvhs", run(segments, |from, to| binary.blocked(from, to))),
        ("parry3d", run(segments, |from, to| parry.blocked(from, to))),
        #[cfg(feature = "embree")]
        ("Embree", embree(level, segments, embree::Quality::Medium)),
        #[cfg(feature = "embree")]
        ("Embree", embree(level, segments, embree::Quality::High)),
    ];

    let ours = runs[0].1();
    let mut results: Vec<_> = runs.iter().map(|&(library, _)| (library, f64::INFINITY, 0)).collect();
    for _ in 0..ROUNDS {
        for ((_, run), (_, best, others)) in runs.iter().zip(&mut results) {
            let (answers, seconds) = timed(run);
            (*best, *others) = (best.min(seconds), answers.iter().zip(&ours).filter(|(a, b)| a != b).count());
        }
    }
    // The rivals decide in `f32` and have no margin at the ends, so a graze can go either way.
    for (library, run) in &runs {
        for ((&[from, to], &ours), theirs) in segments.iter().zip(&ours).zip(run()) {
            assert!(ours == theirs || ours == level.referee(from, to), "{library} is right about {from:?} to {to:?}");
        }
    }
    let share = 100.0 * ours.iter().filter(|&&blocked| blocked).count() as f64 / SEGMENTS as f64;
    for rows in results.chunk_by(|a, b| a.0 == b.0) {
        let &(library, seconds, others) = rows.iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let (each, ratio) = (duration(seconds / SEGMENTS as f64), seconds / results[0].1);
        println!("| {name} | {share:.0}% | {library} | {each} | {ratio:.2}× | {others} |");
    }
}

#[cfg(feature = "embree")]
fn embree<'a>(level: &Level, segments: &'a [[Point; 2]], quality: embree::Quality) -> Run<'a> {
    let embree = embree::Embree::new(level, quality, true);
    run(segments, move |from, to| embree.blocked(from, to))
}
