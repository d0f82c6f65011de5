//! The nearest 1 and 16 points, beside kiddo.

use std::num::NonZero;

use fastrand::Rng;
use glam::DVec3;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use pickwise::{Cloud, Neighbourhoods, PlacedCloud, Scene};
use pickwise_benches::{duration, timed, vector};

const PLACES: usize = 100_000;
const ROUNDS: usize = 5;

/// The distance to the furthest neighbour of each place, in kiddo's tree of one kind of float.
macro_rules! furthest {
    ($float:ty, $tree:expr, $places:expr, $count:expr) => {{
        let furthest = |place: &[$float; 3]| match $count {
            1 => $tree.query(place).nearest_one::<SquaredEuclidean<$float>>().execute().distance,
            count => {
                let count = NonZero::new(count).unwrap();
                $tree.query(place).nearest_n::<SquaredEuclidean<$float>>(count).execute()[count.get() - 1].distance
            }
        };
        $places.iter().map(|place| f64::from(furthest(place)).sqrt()).collect::<Vec<f64>>()
    }};
}

pub fn compare(name: &str, given: &[[f64; 3]]) {
    let (cloud, build) = timed(|| Cloud::new(given).unwrap());
    // kiddo gets the points as the cloud stores them, and in `f32` as offsets from one of them.
    let (mut points, mut scene, mut random) = (given.to_vec(), Scene::new(), Rng::with_seed(9));
    PlacedCloud::new(cloud.clone()).points().unwrap().for_each(|(index, at)| points[index as usize] = at);
    scene.insert_cloud(0, cloud).unwrap();
    let near_a_point = |_| (DVec3::from(points[random.usize(..points.len())]) + vector(&mut random)).to_array();
    let places: Vec<[f64; 3]> = (0..PLACES).map(near_a_point).collect();
    let narrow = |all: &[[f64; 3]]| {
        Vec::from_iter(all.iter().map(|&at| (DVec3::from(at) - DVec3::from(points[0])).as_vec3().to_array()))
    };
    let (points32, places32) = (narrow(&points), narrow(&places));
    let (wide, wide_build) = timed(|| ImmutableKdTree::<f64, 3>::new_from_slice(&points).unwrap());
    let (slim, slim_build) = timed(|| ImmutableKdTree::<f32, 3>::new_from_slice(&points32).unwrap());

    println!("\n{name}, {} points\n", points.len());
    println!("| | pickwise | in a batch | kiddo, `f64` | kiddo, `f32` |\n|---|---|---|---|---|");
    let beside = |ours: f64, rival: f64| format!("{}, {:.2}×", duration(rival), rival / ours);
    println!("| build | {} | | {} | {} |", duration(build), beside(build, wide_build), beside(build, slim_build));
    for count in [1, 16] {
        let (near, mut found, mut many) = (scene.near().count(count), Vec::new(), Neighbourhoods::default());
        let mut best = [f64::INFINITY; 4];
        for _ in 0..ROUNDS {
            let furthest =
                |&place: &[f64; 3]| near.find(place, &mut found).map(|()| found[count - 1].distance).unwrap();
            let (ours, alone) = timed(|| places.iter().map(furthest).collect::<Vec<_>>());
            let ((), batch) = timed(|| near.find_many(&places, &mut many).unwrap());
            let (exact, wide) = timed(|| furthest!(f64, wide, places, count));
            let (rough, slim) = timed(|| furthest!(f32, slim, places32, count));
            let agrees = |other: &[f64], within: f64| ours.iter().zip(other).all(|(a, b)| (a - b).abs() <= within);
            assert!(agrees(&exact, 1e-9) && agrees(&rough, 1e-3), "kiddo gives other answers");
            assert!(many.iter().map(|found| found[count - 1].distance).eq(ours), "a batch gives other answers");
            best.iter_mut().zip([alone, batch, wide, slim]).for_each(|(best, time)| *best = best.min(time));
        }
        let [alone, batch, wide, slim] = best.map(|time| time / PLACES as f64);
        let [own, batch] = [alone, batch].map(duration);
        println!("| the nearest {count} | {own} | {batch} | {} | {} |", beside(alone, wide), beside(alone, slim));
    }
}
