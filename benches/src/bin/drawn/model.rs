//! A model as parts, views of it, and the buffer of part ids that each view draws.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::path::Path;

use fastrand::Rng;
use glam::DVec3;
use pickwise::{Camera, Pose, RayCast, Scene};
use pickwise_benches::Level;
use rayon::prelude::*;

pub const SIZE: [usize; 2] = [1280, 720];

pub struct Model {
    pub name: String,
    pub scene: Scene,
    pub level: Level,
    pub views: Vec<View>,
}

pub struct View {
    pub camera: Camera,
    /// The part in the middle of each pixel, or 0.
    pub ids: Vec<u32>,
    /// The pixels of each part that shows.
    pub pixels: BTreeMap<u32, Vec<u32>>,
}

/// A click, and the part that it was meant for.
#[derive(Clone, Copy)]
pub struct Click {
    pub pixel: [f64; 2],
    pub meant: u32,
}

impl Model {
    /// It is seen from three places outside, and by five people who stand in it and look towards its middle.
    pub fn read(file: &Path, metre: f64) -> Self {
        let mut loaded = pickwise_io::load_scene(file, &Default::default()).expect("the model is readable");
        loaded.scene.remove_occluder(0).unwrap();
        let (scene, info, level) = (loaded.scene, &loaded.parts[0].info, Level::read(file, metre).unwrap());
        let [min, max] = [info.min, info.max].map(|corner| DVec3::from(corner.unwrap()));
        let (middle, mut random) = (min.midpoint(max), Rng::with_seed(3));
        let outside = [0.6_f64, 2.5, 4.6]
            .map(|bearing| [middle + DVec3::new(bearing.sin(), 0.5, bearing.cos()) * 0.65 * min.distance(max), middle]);
        let eyes = level.standing(&mut random, 5, 1.7).into_iter().map(|eye| DVec3::from(eye.map(f64::from)));
        let poses = outside.into_iter().chain(eyes.map(|eye| [eye, middle.with_y(eye.y - metre)]));
        let pose = Pose::default().near(0.05 * metre).viewport([0.0, 0.0, SIZE[0] as f64, SIZE[1] as f64]);
        let cameras: Vec<_> = poses.map(|[eye, at]| Camera::new(&pose.eye(eye).look_at(at)).unwrap()).collect();
        let views = cameras.into_par_iter().map(|camera| View::new(&scene, camera)).collect();
        Self { name: file.file_name().unwrap().display().to_string(), scene, level, views }
    }
}

impl View {
    fn new(scene: &Scene, camera: Camera) -> Self {
        let part = |at: u32| scene.pick(camera.aim(middle(at)).unwrap(), RayCast::default()).unwrap();
        let ids: Vec<u32> = (0..(SIZE[0] * SIZE[1]) as u32).map(|at| part(at).map_or(0, |hit| hit.id as u32)).collect();
        let mut pixels = BTreeMap::<u32, Vec<u32>>::new();
        (0..).zip(&ids).filter(|it| *it.1 > 0).for_each(|(at, &id)| pixels.entry(id).or_default().push(at));
        Self { camera, ids, pixels }
    }

    /// Clicks at random pixels of the parts, off by Gaussian noise. Each part is meant equally often, or else by its area.
    pub fn clicks(&self, random: &mut Rng, count: usize, noise: f64, by_area: bool) -> Vec<Click> {
        let parts: Vec<&Vec<u32>> = self.pixels.values().collect();
        let click = || {
            let at = match by_area {
                true => random.u32(..self.ids.len() as u32),
                false => random.choice(parts.iter()).and_then(|pixels| random.choice(pixels.iter()).copied())?,
            };
            let (length, angle) = (noise * (-2.0 * (1.0 - random.f64()).ln()).sqrt(), TAU * random.f64());
            let [x, y] = middle(at);
            Some(Click { pixel: [x + length * angle.cos(), y + length * angle.sin()], meant: self.ids[at as usize] })
        };
        let is_in_view = |it: &Click| (0..2).all(|axis| (0.0..SIZE[axis] as f64).contains(&it.pixel[axis]));
        let clicks = std::iter::repeat_with(click).take(100 * count).flatten();
        clicks.filter(|it| it.meant > 0 && is_in_view(it)).take(count).collect()
    }
}

fn middle(at: u32) -> [f64; 2] {
    [at as usize % SIZE[0], at as usize / SIZE[0]].map(|place| place as f64 + 0.5)
}
