//! 1,000 observers and 10,000 targets, by centre.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::DVec3;
use pickwise::sight::{Observer, Seen, Test, Vision};
use pickwise::{Filter, Target};
use pickwise_benches::{duration, timed};

use crate::rivals::{Parry, Point};
use pickwise_benches::Level;

const HALF_ANGLE: f64 = 45.0;
/// In metres.
const RANGE: f64 = 20.0;
const ROUNDS: usize = 5;

pub fn compare(name: &str, level: &Level) {
    let rng = &mut Rng::with_seed(2);
    let (eyes, targets) = (level.standing(rng, 1000, 1.7), level.standing(rng, 10_000, 1.2));
    let (mut scene, parry, filter) = (level.scene.clone(), Parry::new(level), Filter::default());
    (0..).zip(&targets).for_each(|(id, at)| scene.insert(id, Target::point(at.map(f64::from))).unwrap());
    let vision = Vision::cone(HALF_ANGLE, RANGE * level.metre).test(Test::Centre);
    let facing = |eye: &Point| {
        let (sin, cos) = (rng.f64() * std::f64::consts::TAU).sin_cos();
        Observer::new(eye.map(f64::from), [sin, 0.0, cos], &vision)
    };
    let observers: Vec<_> = eyes.iter().map(facing).collect();

    let (mut best, mut seen, mut alone, mut pairs) = ([f64::INFINITY; 3], Vec::new(), Vec::<Seen>::new(), Vec::new());
    for _ in 0..ROUNDS {
        let seconds = [
            timed(|| double_loop(&observers, &targets, &parry, RANGE * level.metre, &mut pairs)).1,
            timed(|| scene.see_many(&observers, &filter, &mut seen).unwrap()).1,
            timed(|| observers.iter().for_each(|observer| scene.see(observer, &filter, &mut alone).unwrap())).1,
        ];
        best = std::array::from_fn(|index| best[index].min(seconds[index]));
    }
    let [many, one] = [best[1], best[2]].map(|seconds| format!("{}, {:.1}×", duration(seconds), best[0] / seconds));
    let ours: BTreeSet<_> = seen.iter().map(|seen| (seen.observer, seen.id)).collect();
    let disputed = &ours ^ &pairs.into_iter().collect();
    println!("| {name} | {} | {} | {many} | {one} | {} |", ours.len(), duration(best[0]), disputed.len());
    for pair @ (observer, id) in disputed {
        assert!(level.referee(eyes[observer], targets[id as usize]) != ours.contains(&pair), "{pair:?} is wrong");
    }
}

/// The cone test compares squares, so it takes no root and no trigonometry.
fn double_loop(observers: &[Observer], targets: &[Point], parry: &Parry, range: f64, pairs: &mut Vec<(usize, u64)>) {
    let limit = HALF_ANGLE.to_radians().cos().powi(2);
    pairs.clear();
    for (index, observer) in observers.iter().enumerate() {
        let (eye, dir) = (DVec3::from(observer.from), DVec3::from(observer.dir));
        for (id, &at) in (0..).zip(targets) {
            let offset = DVec3::from(at.map(f64::from)) - eye;
            let (square, along) = (offset.length_squared(), offset.dot(dir));
            if (square <= range * range) & (along * along.abs() >= limit * square)
                && !parry.blocked(eye.as_vec3().into(), at)
            {
                pairs.push((index, id));
            }
        }
    }
}
