//! Frames in which every sphere moves. Each contender gets the new positions as `f32` triples, and makes its picks.

use fastrand::Rng;
use pickwise::{Batch, Camera, Particles, Pose, Scene, Screen, Target};
use pickwise_benches::{Times, duration, hash, vector};

use crate::rivals::{Parry, Spheres, vector_loop};

const COUNT: usize = 100_000;
/// Half the side of the cube. A sphere crosses up to a thousandth of the cube in a frame.
const ROOM: f32 = 100.0;
const NAMES: [&str; 6] = [
    "pickwise `Scene`, with `move_batch`",
    "pickwise `Particles`",
    "parry3d, refit",
    "parry3d, refit and incremental optimisation",
    "plain vectorised loop",
    "pickwise `Scene`, with `set_positions`",
];

/// Prints the times of each span of frames.
pub fn compare(picks: usize, spans: &[(usize, usize)]) {
    let mut random = Rng::with_seed(4);
    let mut scatter = |size: f32| (0..COUNT).map(|_| (vector(&mut random).as_vec3() * size).into()).collect();
    let (positions, mut steps): (Vec<[f32; 3]>, Vec<[f32; 3]>) = (scatter(ROOM), scatter(ROOM / 500.0));
    let mut moved = positions.clone();
    let mut spheres = Spheres { positions, radii: (0..COUNT).map(|_| 0.05 + random.f32() * 0.25).collect() };
    let (ids, mut scene): (Vec<u64>, _) = ((0..COUNT as u64).collect(), Scene::new());
    for (id, (at, &radius)) in (0..).zip(spheres.positions.iter().zip(&spheres.radii)) {
        scene.insert(id, Target::sphere(at.map(f64::from), radius.into())).unwrap();
    }
    let (batch, mut twin) = (Batch::new(&ids), scene.clone());
    let mut parries = [false, true].map(|optimises| Parry::new(&spheres, optimises));
    let pose = Pose::default().eye([40.0, 60.0, 190.0]).look_at([0.0; 3]).viewport([0.0, 0.0, 1920.0, 1080.0]);
    let (camera, mut frame) = (Camera::new(&pose).unwrap(), 0);

    for &(from, to) in spans {
        let mut times: [Times<Vec<Option<u32>>>; 6] = Default::default();
        while frame < to {
            if frame == from {
                times = Default::default();
            }
            for (at, step) in moved.as_flattened_mut().iter_mut().zip(steps.as_flattened_mut()) {
                *step = if at.abs() > ROOM { step.copysign(-*at) } else { *step };
                *at += *step;
            }
            let pixels: Vec<_> =
                (0..picks).map(|_| [460.0 + random.f64() * 1000.0, 40.0 + random.f64() * 1000.0]).collect();
            let aims = || pixels.iter().map(|&pixel| camera.aim(pixel).unwrap());
            for turn in (0..6).filter(|turn| frame >= from || [0, 2, 3, 5].contains(turn)) {
                // Each finds the arrays just written, as a game's own update leaves them.
                spheres.positions.copy_from_slice(&moved);
                std::hint::black_box(&mut spheres.radii).iter_mut().for_each(|radius| *radius = radius.abs());
                times[turn].add(|| match turn {
                    0 => {
                        scene.move_batch(&batch, &spheres.positions).unwrap();
                        aims().map(|aim| Some(scene.pick(aim, Screen::default()).unwrap()?.id as u32)).collect()
                    }
                    1 => {
                        let particles = Particles::new(&spheres.positions).radii(&spheres.radii);
                        aims().map(|aim| particles.pick(aim, Screen::default()).unwrap()?.index).collect()
                    }
                    2 | 3 => {
                        parries[turn - 2].update(&spheres);
                        // Its picks change nothing, so the frames that only drift leave them out.
                        aims().filter(|_| frame >= from).map(|aim| parries[turn - 2].pick(&spheres, aim)).collect()
                    }
                    4 => aims().map(|aim| vector_loop(&spheres, aim)).collect(),
                    _ => {
                        twin.set_positions(&ids, &spheres.positions).unwrap();
                        aims().map(|aim| Some(twin.pick(aim, Screen::default()).unwrap()?.id as u32)).collect()
                    }
                });
            }
            frame += 1;
        }
        println!("\n{COUNT} moving spheres and {picks} screen picks a frame, frames {from} to {to}\n");
        println!("| | median frame | mean frame | answers |\n|---|---|---|---|");
        for (name, times) in NAMES.iter().zip(&times) {
            println!(
                "| {name} | {} | {} | {} |",
                duration(times.median()),
                duration(times.mean()),
                hash(&times.answers)
            );
        }
        assert!(times.iter().all(|other| other.answers == times[0].answers), "the answers differ");
    }
}
