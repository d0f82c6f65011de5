//! A shooting range: a player at the origin whose camera turns as aim assist says.

use pickwise::assist::{Assist, Input, Report, Settings};
use pickwise::sight::{Mesh, Occluder};
use pickwise::{Filter, Ray, RayCast, Scene, Target};

pub struct Range {
    pub scene: Scene,
    pub assist: Assist,
    pub filter: Filter<'static>,
    /// Yaw to the right of -z, and pitch, in degrees.
    pub aim: [f64; 2],
    pub eye: [f64; 3],
    pub moving: bool,
    pub aiming: bool,
    pub rate: f64,
    pub time: f64,
}

/// Someone 12 ahead and `right` to the side, who spans 1.9° to each side.
pub fn enemy(right: f64) -> Target {
    Target::capsule([right, 0.0, -12.0], 0.4, [0.0, 0.5, 0.0])
}

/// How far to the side someone 12 ahead is at a yaw.
pub fn at_yaw(degrees: f64) -> f64 {
    12.0 * degrees.to_radians().tan()
}

impl Range {
    /// The targets get the ids 1, 2 and so on.
    pub fn new(targets: impl IntoIterator<Item = Target>) -> Self {
        let (mut scene, filter) = (Scene::new(), Filter::default().blockers(1));
        (1..).zip(targets).for_each(|(id, target)| scene.insert(id, target).unwrap());
        let (assist, aim, eye) = (Assist::new(), [0.0; 2], [0.0; 3]);
        Self { scene, assist, filter, aim, eye, moving: false, aiming: false, rate: 60.0, time: 0.0 }
    }

    pub fn with(mut self, settings: Settings) -> Self {
        self.assist.set_settings(settings).unwrap();
        self
    }

    /// A wall 6 ahead, which hides those 12 ahead from `left` to `right`.
    pub fn wall(&mut self, left: f64, right: f64) {
        let wall = Mesh::cuboid([left / 2.0, -9.0, -6.0], [right / 2.0, 9.0, -6.0]).unwrap();
        self.scene.insert_occluder(0, Occluder::new(wall)).unwrap();
    }

    pub fn ray(&self) -> Ray {
        let [yaw, pitch] = self.aim.map(f64::to_radians);
        Ray::new(self.eye, [yaw.sin() * pitch.cos(), pitch.sin(), -yaw.cos() * pitch.cos()]).unwrap()
    }

    /// Who a shot in this direction hits, unless a wall is in the way.
    pub fn hit_by(&self, dir: [f64; 3]) -> Option<u64> {
        let ray = Ray::new(self.eye, dir).unwrap();
        let hit = self.scene.search(ray, RayCast::default()).filter(&Filter::default().blockers(0)).best().unwrap()?;
        (!self.scene.blocked(self.eye, ray.at(hit.touch?), 1).unwrap()).then_some(hit.owner)
    }

    /// One frame, after which the camera has turned.
    pub fn frame(&mut self, stick: [f64; 2]) -> Report {
        let input = Input::new(self.time, self.ray(), stick).moving(self.moving).aiming(self.aiming);
        let report = self.assist.update(&self.scene, &input.filter(self.filter)).unwrap();
        self.aim = [0, 1].map(|axis| self.aim[axis] + report.turn[axis] / self.rate);
        self.time += 1.0 / self.rate;
        report
    }

    /// Holds the stick while target 1 walks to the right at `speed`, and gives each frame's report.
    pub fn play(&mut self, seconds: f64, stick: [f64; 2], speed: f64) -> Vec<Report> {
        let frames = (0..(seconds * self.rate).round() as u32).map(|_| {
            let report = self.frame(stick);
            self.shift(1, speed / self.rate);
            report
        });
        frames.collect()
    }

    pub fn shift(&mut self, id: u64, right: f64) {
        let [x, y, z] = self.scene.target(id).unwrap().at;
        self.scene.set_positions(&[id], &[[x + right, y, z]]).unwrap();
    }
}
