//! The slowest of many single edits in a crowd, which is what a game feels as a hitch.

use fastrand::Rng;
use pickwise::{Scene, Target};
use pickwise_benches::{duration, timed, vector};

const COUNT: u64 = 100_000;

type Edit = fn(&mut Scene, u64, Target);

/// The seconds of each edit, in a scene that starts with `COUNT` spheres.
fn times(edit: Edit) -> Vec<f64> {
    let (mut random, mut scene) = (Rng::with_seed(8), Scene::new());
    let mut sphere = || Target::sphere(vector(&mut random) * 100.0, 0.2);
    (0..COUNT).for_each(|id| scene.insert(id, sphere()).unwrap());
    (0..COUNT).map(|id| (id, sphere())).map(|(id, target)| timed(|| edit(&mut scene, id, target)).1).collect()
}

pub fn compare() {
    let edits: [(&str, Edit); 3] = [
        ("moving one to a random place", |scene, id, target| scene.set(id, target).unwrap()),
        ("removing one and adding another", |scene, id, target| {
            scene.remove(id).unwrap();
            scene.insert(COUNT + id, target).unwrap();
        }),
        ("adding one, until there are twice as many", |scene, id, target| scene.insert(COUNT + id, target).unwrap()),
    ];
    println!("\n| among {COUNT} targets | mean | slowest |\n|---|---|---|");
    for (name, edit) in edits {
        // The least of three runs for each edit leaves out the times when the machine ran something else.
        let least = |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a.min(b)).collect();
        let times = (0..3).map(|_| times(edit)).reduce(least).unwrap();
        let [mean, slowest] = [times.iter().sum::<f64>() / COUNT as f64, times.into_iter().fold(0.0, f64::max)];
        println!("| {name} | {} | {} |", duration(mean), duration(slowest));
    }
}
