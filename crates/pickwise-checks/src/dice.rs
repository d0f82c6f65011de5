//! Random inputs, made with arithmetic that every platform rounds alike.

use pickwise::sight::{Cone, Mesh, Occluder, Test, Vision};
use pickwise::*;

/// Targets have the ids below this.
pub(crate) const TARGETS: u64 = 200;

const EXTREMES: [f64; 14] =
    [f64::NAN, f64::INFINITY, f64::MAX, 1e300, 1e50, 1e38, 1e19, 180.0, 1e-19, 1e-50, 1e-160, 1e-300, 5e-324, 0.0];

pub(crate) struct Dice {
    random: fastrand::Rng,
    /// The share of numbers that are extreme.
    pub wildness: f64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), wildness: 0.0 }
    }

    pub fn below(&mut self, end: u64) -> u64 {
        self.random.u64(..end)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    pub fn number(&mut self, least: f64, most: f64) -> f64 {
        if self.random.f64() < self.wildness {
            return self.one_of(&EXTREMES) * self.one_of(&[1.0, 1.0, -1.0]);
        }
        least + (most - least) * self.random.f64()
    }

    /// Makes a value with extreme numbers five times as likely as elsewhere.
    pub fn often_wild<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let usual = self.wildness;
        self.wildness *= 5.0;
        let made = make(self);
        self.wildness = usual;
        made
    }

    pub fn vector<const N: usize>(&mut self, reach: f64) -> [f64; N] {
        [(); N].map(|()| self.number(-reach, reach))
    }

    pub fn pixel(&mut self) -> [f64; 2] {
        [self.number(0.0, 800.0), self.number(0.0, 600.0)]
    }

    pub fn transform(&mut self) -> Result<Transform> {
        Transform::from_parts(self.vector(20.0), self.vector(1.0), self.vector(2.0))
    }

    pub fn target(&mut self) -> Result<Target> {
        let (at, size) = (self.vector(20.0), self.number(0.0, 1.5));
        let target = match self.below(5) {
            0 => Target::point(at),
            1 => Target::sphere(at, size),
            2 => Target::capsule(at, size, self.vector(2.0)),
            3 => Target::cuboid(at, self.vector(2.0).map(f64::abs)).rotation(self.vector(1.0)),
            _ => Target::from_bounds([-size; 3], [1.0; 3], &self.transform()?)?,
        };
        let target = target.weight(self.number(0.5, 2.0)).layers(1 + self.below(3) as u32);
        Ok(if self.below(6) == 0 { target.owner(self.below(5)) } else { target })
    }

    pub fn cloud(&mut self) -> Result<PlacedCloud> {
        // A flat one is a scan, and has a surface.
        let (count, height) = (self.one_of(&[0, 5, 40, 700]), self.one_of(&[1.0, 1.0, 0.002]));
        let points: Vec<_> = (0..count).map(|_| self.vector(15.0)).map(|[x, y, z]| [x, y * height, z]).collect();
        let cloud = PlacedCloud::new(Cloud::new(&points)?).at(self.vector(5.0)).rotation(self.vector(1.0));
        Ok(cloud.scale(self.number(0.5, 2.0)).weight(self.number(0.5, 2.0)))
    }

    pub fn occluder(&mut self) -> Result<Occluder> {
        let corners: Vec<[f64; 3]> = (0..self.one_of(&[3, 9, 60])).map(|_| self.vector(3.0)).collect();
        Ok(Occluder::new(Mesh::from_corners(&corners)?).transform(self.transform()?))
    }

    pub fn mesh(&mut self) -> Result<PlacedMesh> {
        let mesh = if self.below(2) == 0 { self.occluder()?.mesh } else { Mesh::cuboid([-2.0; 3], self.vector(3.0))? };
        let mesh = PlacedMesh::new(mesh).transform(self.transform()?).sides(self.one_of(Sides::ALL));
        Ok(mesh.weight(self.number(0.5, 2.0)).hides(self.below(5) > 0).overlay(self.below(8) as u32 / 7))
    }

    pub fn camera(&mut self) -> Result<Camera> {
        let pose = Pose::default().eye(self.vector(30.0)).look_at(self.vector(5.0)).fov(self.number(20.0, 120.0));
        let pose = pose.viewport([self.number(0.0, 9.0), 0.0, self.number(790.0, 800.0), self.number(590.0, 600.0)]);
        let pose = pose.near(self.number(0.1, 1.0)).scale(self.number(1.0, 2.0));
        match self.below(5) {
            0 => Camera::new(&pose.height(Some(self.number(20.0, 50.0))).far(Some(self.number(30.0, 90.0)))),
            1 => {
                let (view, mut lens) = (self.transform()?.columns(), [0.0; 16]);
                [lens[0], lens[5], lens[14]] = [(); 3].map(|()| self.number(0.5, 2.0));
                [lens[8], lens[11]] = [self.number(-0.3, 0.3), -1.0];
                Camera::from_matrices(view, lens, Depth::OneToZero, pose.viewport)
            }
            _ => Camera::new(&pose),
        }
    }

    pub fn rule(&mut self) -> Rule {
        let (power, angle, pixels) = (self.number(0.0, 4.0), self.number(1.0, 90.0), self.number(0.0, 60.0));
        let weighted = Angle::default().distance_power(power).max_angle(angle).size_bonus(self.number(0.0, 2.0));
        match self.below(8) {
            0 => weighted.into(),
            1 => weighted.measure(Measure::Rim).into(),
            2 => Offset::default().distance_power(power).max_angle(angle).into(),
            3 => RayCast::default().inflate(self.number(0.0, 1.0)).into(),
            4 => Screen::default().margin(pixels).min_radius(self.number(0.0, 60.0)).into(),
            5 => Visible::laser().centre_pull(pixels).into(),
            6 => Visible::default().margin(pixels).spread(self.number(1.0, 9.0)).small_bonus(power / 4.0).into(),
            _ => Surface::default().radius(pixels).slab(self.number(0.0, 8.0)).into(),
        }
    }

    pub fn filter(&mut self) -> Filter<'static> {
        let filter = Filter::default().blockers(self.below(2) as u32);
        match self.below(6) {
            0 => filter.range(self.number(0.0, 10.0), self.number(10.0, 50.0)),
            1 => filter.within(self.vector(20.0).map(|value: f64| -value.abs()), self.vector(20.0).map(f64::abs)),
            2 => filter.layers(2),
            3 => filter.clip(&[[0.3, -1.0, 0.2, 4.0]]),
            _ => filter,
        }
    }

    pub fn vision(&mut self) -> Vision {
        let mut vision = Vision::cone(self.number(1.0, 180.0), self.number(1.0, 25.0));
        let focus = Cone::new(self.number(1.0, 30.0), self.number(1.0, 40.0)).weight(self.number(0.5, 2.0));
        vision.cones.push(focus.vertical_half_angle(Some(self.number(1.0, 90.0))));
        vision.near_radius(self.number(0.0, 3.0)).test(self.one_of(&[Test::Shape, Test::Centre, Test::Any]))
    }
}
