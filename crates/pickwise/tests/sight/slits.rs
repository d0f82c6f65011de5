//! Someone who shows through a slit is seen.

use fastrand::Rng;
use glam::DVec3;
use pickwise::sight::Vision;
use pickwise::{Ray, RayCast, Target};

use crate::kit::*;

/// How many pixels of the shape a grid of rays finds in each of its rows and columns, for slopes within ±`reach`.
fn coverage(target: Target, reach: f64) -> [[f64; GRID]; 2] {
    let (scene, mut counts) = (scene_of([target], []), [[0.0; GRID]; 2]);
    for (column, row) in (0..GRID * GRID).map(|cell| (cell % GRID, cell / GRID)) {
        let ray =
            Ray::new([0.0; 3], [slope(column as f64 + 0.5, reach), slope(row as f64 + 0.5, reach), -1.0]).unwrap();
        let hit = f64::from(scene.pick(ray, RayCast::default()).unwrap().is_some());
        (counts[0][column], counts[1][row]) = (counts[0][column] + hit, counts[1][row] + hit);
    }
    counts
}

const GRID: usize = 90;

fn slope(line: f64, reach: f64) -> f64 {
    (2.0 * line / GRID as f64 - 1.0) * reach
}

#[test]
fn every_level_or_upright_slit_that_shows_a_fifth_of_a_shape_shows_a_sample() {
    let (rng, vision, mut slits) = (&mut Rng::with_seed(1), Vision::cone(80.0, 1000.0), 0);
    for _ in 0..120 {
        let distance = [2.5, 7.0, 40.0][rng.usize(..3)];
        let target = target(rng, DVec3::new(0.0, 0.0, -distance), 1.0);
        let reach = (target.shape.size() / distance).asin().tan();
        for (axis, counts) in coverage(target, reach).iter().enumerate() {
            let total: f64 = counts.iter().sum();
            for first in (0..GRID).filter(|_| total > 500.0) {
                let Some(end) = (first..=GRID).find(|&end| counts[first..end].iter().sum::<f64>() >= total / 5.0)
                else {
                    break;
                };
                let (mut below, mut above) = ([9.0, 9.0, -0.1], [-9.0, -9.0, -0.1]);
                (below[axis], above[axis]) = (slope(first as f64, reach) / 10.0, slope(end as f64, reach) / 10.0);
                let scene = scene_of([target], [block([-9.0, -9.0, -0.1], below), block(above, [9.0, 9.0, -0.1])]);
                assert_eq!(
                    ids(&see(&scene, &guard(&vision))),
                    [1],
                    "{target:?}: lines {first} to {end} on axis {axis}"
                );
                slits += 1;
            }
        }
    }
    assert!(slits > 4000, "only {slits} slits");
}
