//! Seeded random scenes that are crowded on screen, and the pieces of known ones.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use glam::DVec3;
use pickwise::sight::Occluder;
use pickwise::*;

pub fn one_of<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn vector(random: &mut Rng) -> DVec3 {
    DVec3::from([(); 3].map(|()| random.f64() * 2.0 - 1.0))
}

fn rotation(random: &mut Rng) -> [f64; 4] {
    vector(random).extend(random.f64()).to_array()
}

/// From the origin down -z. At a depth of 10 a unit is 50 pixels, and the middle is at (1000, 500).
pub fn camera() -> Camera {
    Camera::new(&Pose::default().fov(90.0).viewport([0.0, 0.0, 2000.0, 1000.0])).unwrap()
}

pub fn cuboid(min: [f64; 3], max: [f64; 3]) -> PlacedMesh {
    Mesh::cuboid(min, max).unwrap().into()
}

/// The meshes, with ids from 1.
pub fn scene_of(meshes: impl IntoIterator<Item = PlacedMesh>) -> Scene {
    let mut scene = Scene::new();
    (1..).zip(meshes).for_each(|(id, mesh)| scene.insert_mesh(id, mesh).unwrap());
    scene
}

/// The square from -1 to 1 in x and y, as a grid of cells that share no indices.
pub fn sheet(cells: u32, height: impl Fn(f64, f64) -> f64, mut keeps: impl FnMut() -> bool) -> Mesh {
    let corner = |x: u32, y: u32| {
        let [x, y] = [x, y].map(|step| 2.0 * f64::from(step) / f64::from(cells) - 1.0);
        [x, y, height(x, y)]
    };
    let kept = (0..cells * cells).filter(|&cell| cell == 0 || keeps()).map(|cell| (cell % cells, cell / cells));
    let corners =
        kept.flat_map(|(x, y)| [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|to| corner(x + to.0, y + to.1)));
    Mesh::from_corners(&corners.collect::<Vec<_>>()).unwrap()
}

pub struct Stage {
    pub scene: Scene,
    pub camera: Camera,
    /// A length that is about a hundredth of the scene's.
    pub unit: f64,
    clip: Vec<[f64; 4]>,
    layers: u32,
    blockers: u32,
    skip: Vec<u64>,
}

impl Stage {
    /// With `is_plain`, all weights are 1 and nothing is drawn on top.
    pub fn new(random: &mut Rng, is_plain: bool) -> Self {
        let unit = one_of(random, &[1.0, 1.0, 1e-3, 1e4]);
        let centre = vector(random) * unit * one_of(random, &[0.0, 0.0, 300.0]);
        let mut scene = Scene::new();
        for id in 0..one_of(random, &[4, 15, 40]) {
            let (at, size) = (centre + vector(random) * 5.0 * unit, unit * one_of(random, &[0.05, 0.3, 1.0, 3.0]));
            let (layers, hides, enabled) = (random.u32(1..4), random.u8(..6) > 0, random.u8(..20) > 0);
            let overlay = if is_plain { 0 } else { one_of(random, &[0, 0, 0, 0, 0, 0, 0, 0, 1, 2]) };
            let weight = if is_plain { 1.0 } else { one_of(random, &[1.0, 1.0, 0.3, 4.0]) };
            let extents = (vector(random).abs() + 0.02) * size;
            let target = match random.u8(..12) {
                0 => Target::point(at),
                1 => Target::sphere(at, size / 2.0),
                2 => Target::capsule(at, size / 8.0, vector(random) * size),
                3 => Target::cuboid(at, extents).rotation(rotation(random)),
                kind => {
                    let mesh = match kind {
                        4 => sheet(6, |x, y| x * y, || random.u8(..5) > 0),
                        5 => sheet(14, |x, y| (4.0 * x).sin() * y / 3.0, || true),
                        6 => Mesh::cuboid([-2.0, -0.02, -0.02], [2.0, 0.02, 0.02]).unwrap(),
                        _ => Mesh::cuboid([-1.0; 3], [1.0; 3]).unwrap(),
                    };
                    let scale = extents * one_of(random, &[1.0, 1.0, -1.0]);
                    let transform = Transform::from_parts(at, rotation(random), scale).unwrap();
                    if kind == 7 && id % 2 == 0 {
                        scene.insert_occluder(id, Occluder::new(mesh).transform(transform).layers(layers)).unwrap();
                        continue;
                    }
                    let sides = one_of(random, &[Sides::Both, Sides::Both, Sides::Front, Sides::Back]);
                    let mesh = PlacedMesh::new(mesh).transform(transform).sides(sides).layers(layers).hides(hides);
                    scene.insert_mesh(id, mesh.overlay(overlay).weight(weight).enabled(enabled)).unwrap();
                    continue;
                }
            };
            let target = target.layers(layers).hides(hides).overlay(overlay).weight(weight).enabled(enabled);
            scene.insert(id, target).unwrap();
        }
        let eye = centre + vector(random).normalize() * unit * one_of(random, &[11.0, 14.0, 30.0]);
        let pose = Pose::default().eye(eye).look_at(centre).viewport([20.0, 10.0, 240.0, 180.0]);
        let pose = pose.near(unit * one_of(random, &[0.1, 0.1, 9.0])).scale(one_of(random, &[1.0, 1.0, 1.5]));
        let pose = pose.far((random.u8(..4) == 0).then_some(eye.distance(centre) + unit));
        let pose = if random.u8(..4) == 0 { pose.height(Some(12.0 * unit)) } else { pose.fov(50.0) };
        let clip = (0..one_of(random, &[0, 0, 1, 2])).map(|_| {
            let normal = vector(random).normalize();
            normal.extend(unit - normal.dot(centre)).to_array()
        });
        Self {
            scene,
            camera: Camera::new(&pose).unwrap(),
            unit: unit / 10.0,
            clip: clip.collect(),
            layers: one_of(random, &[u32::MAX, u32::MAX, 1]),
            blockers: one_of(random, &[u32::MAX, u32::MAX, 0, 2]),
            skip: vec![random.u64(..20)],
        }
    }

    pub fn filter(&self) -> Filter<'_> {
        Filter::default().clip(&self.clip).layers(self.layers).blockers(self.blockers).skip(&self.skip)
    }

    /// Mostly in the middle, where the things are.
    pub fn pixel(&self, random: &mut Rng) -> [f64; 2] {
        let share = one_of(random, &[0.3, 0.5, 0.99]);
        [140.0 + 240.0 * share * (random.f64() - 0.5), 100.0 + 180.0 * share * (random.f64() - 0.5)]
    }
}

/// Runs `test` on each seed. `PICKWISE_SOAK=100` runs a hundred times as many, and `PICKWISE_SEED` only one.
pub fn for_seeds(count: u64, mut test: impl FnMut(&mut Rng)) {
    let times = std::env::var("PICKWISE_SOAK").map_or(1, |times| times.parse().unwrap());
    let only = std::env::var("PICKWISE_SEED").map(|seed| seed.parse().unwrap());
    let fails = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| test(&mut Rng::with_seed(seed)))).is_err();
    let failed: Vec<u64> = only.map_or(0..count * times, |seed| seed..seed + 1).filter(fails).take(5).collect();
    assert!(failed.is_empty(), "seeds {failed:?} failed");
}

/// The pixels of a square grid that are within a radius of one.
pub fn around([x, y]: [f64; 2], radius: f64, step: f64) -> impl Iterator<Item = ([f64; 2], f64)> {
    let steps = (radius / step) as i32;
    let offsets = (-steps..=steps).flat_map(move |down| (-steps..=steps).map(move |right| [right, down]));
    let offsets = offsets.map(move |offset| offset.map(|count| f64::from(count) * step));
    offsets.map(move |[right, down]| ([x + right, y + down], right.hypot(down))).filter(move |it| it.1 <= radius)
}

pub fn pixels_between(camera: &Camera, at: [f64; 3], [x, y]: [f64; 2]) -> Option<f64> {
    camera.project(at).map(|pixel| (pixel[0] - x).hypot(pixel[1] - y))
}
