//! Random scenes, cameras, rules and filters, at any scale and any distance from the origin.

use fastrand::Rng;
use glam::DVec3;

use crate::sight::{Mesh, Occluder};
use crate::*;

/// Where a scene lies, and how large it is.
#[derive(Clone, Copy, Debug)]
pub struct World {
    pub centre: DVec3,
    pub unit: f64,
}

pub fn one_of<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

pub fn signed(random: &mut Rng) -> f64 {
    random.f64() * 2.0 - 1.0
}

pub fn vector(random: &mut Rng) -> DVec3 {
    DVec3::new(signed(random), signed(random), signed(random))
}

fn rotation(random: &mut Rng) -> [f64; 4] {
    if random.bool() { [0.0, 0.0, 0.0, 1.0] } else { [(); 4].map(|()| signed(random)) }
}

impl World {
    pub fn new(random: &mut Rng) -> Self {
        let unit = one_of(random, &[1.0, 1.0, 1.0, 100.0, 1e-3, 1e-20, 1e20]);
        Self { centre: vector(random) * unit * one_of(random, &[0.0, 0.0, 100.0, 5e6]), unit }
    }

    /// Often on a coarse grid, where scores tie.
    pub fn place(&self, random: &mut Rng) -> DVec3 {
        let offset = vector(random) * 20.0;
        self.centre + self.unit * if random.u8(..4) == 0 { (offset / 5.0).round() * 5.0 } else { offset }
    }

    /// Far off, often at a place that others share.
    fn outlier(&self, random: &mut Rng) -> DVec3 {
        let dir = if random.bool() { vector(random) } else { DVec3::NEG_Y };
        self.place(random) + dir * self.unit * one_of(random, &[1e3, 1e9, 1e15, 1e28])
    }

    pub fn target(&self, random: &mut Rng) -> Target {
        let (at, size) = (self.place(random), self.unit * one_of(random, &[0.02, 0.3, 0.3, 1.0, 1.0, 12.0]));
        let target = match random.u8(..5) {
            0 => Target::point(at),
            1 => Target::cuboid(at, vector(random).max(DVec3::splat(-0.5)).map(|x| (x + 0.5) * size))
                .rotation(rotation(random)),
            2 => Target::capsule(at, size * random.f64() * 0.3, vector(random) * size * 2.0),
            _ => Target::sphere(at, size * random.f64()),
        };
        let target = match random.u8(..if self.unit == 100.0 || self.centre == DVec3::ZERO { 3 } else { 60 }) {
            0 => Target::link(at, self.place(random), size * one_of(random, &[0.0, 0.02, 0.1])),
            3 => Target { at: self.outlier(random).into(), ..target },
            _ => target,
        };
        let weight = one_of(random, &[1.0, 1.0, 1.0, 0.1, 2.0, 30.0]);
        let target = target.weight(weight).layers(random.u32(..8).max(1)).enabled(random.u8(..12) > 0);
        if random.u8(..8) == 0 { target.owner(random.u64(..4)) } else { target }
    }

    /// A blob, a sheet, a line or a few piles, perhaps with an outlier and holes.
    pub fn points(&self, random: &mut Rng, count: usize) -> Vec<[f64; 3]> {
        let kind = random.u8(..5);
        let (middle, along) = (self.place(random), vector(random));
        let mut points: Vec<[f64; 3]> = Vec::new();
        points.resize_with(count, || match kind {
            0 => self.place(random).with_y(middle.y).into(),
            1 => (middle + along * (signed(random) * 20.0 * self.unit)).into(),
            2 => (middle + along * (f64::from(random.u8(..3)) * self.unit)).into(),
            _ => self.place(random).into(),
        });
        for odd in [[f64::NAN; 3], (middle + along * 1e9 * self.unit).into(), [0.0, f64::INFINITY, 0.0]] {
            if count > 0 && random.u8(..3) == 0 {
                points[random.usize(..count)] = odd;
            }
        }
        for _ in 0..one_of(random, &[0, 0, 0, count / 20, count]) {
            points[random.usize(..count)] = if kind.is_multiple_of(2) { [0.0; 3] } else { self.outlier(random).into() };
        }
        points
    }

    /// The cloud, and each record's class.
    pub fn cloud(&self, random: &mut Rng, most: usize) -> (PlacedCloud, Vec<u8>) {
        let (count, is_placed, kinds) = (random.usize(..most), random.bool(), one_of(random, &[1, 4, 4, 40]));
        let scale = if is_placed { one_of(random, &[1.0, 0.3, 1000.0]) } else { 1.0 };
        let own = if is_placed { Self { centre: DVec3::ZERO, unit: self.unit / scale } } else { *self };
        let (points, classes) = (own.points(random, count), (0..count).map(|_| random.u8(..kinds)).collect::<Vec<_>>());
        let mut cloud = PlacedCloud::new(Cloud::build(&points, &CloudOptions::default().classes(&classes)).unwrap());
        if is_placed {
            cloud = cloud.at(self.centre).rotation(rotation(random)).scale(scale);
            let [a, b] = [(); 2].map(|()| vector(random).to_array());
            match random.u8(..6) {
                0 => cloud = cloud.stretch(one_of(random, &[[1.0, 1.0, -1.0], [2.0, 30.0, 0.01], [1.0, 0.0, 1.0]])),
                1 => cloud.axes = [a, one_of(random, &[a, b, b, [0.0; 3]]), vector(random).into()],
                _ => {}
            }
        }
        let cloud = cloud.weight(one_of(random, &[1.0, 0.2, 5.0])).layers(random.u32(1..8));
        (cloud.enabled(random.u8(..10) > 0), classes)
    }

    /// A lone triangle, or a wide wall of many with a few left out.
    pub fn wall(&self, random: &mut Rng) -> Occluder {
        let (middle, [a, b]) = (self.place(random), [(); 2].map(|()| vector(random) * self.unit * 12.0));
        let at = |x: i32, y: i32| (middle + a * f64::from(x) + b * f64::from(y)).to_array();
        let mut corners = [(); 3].map(|()| self.place(random).to_array()).to_vec();
        if random.u8(..3) == 0 {
            let cells = (0..36).map(|cell| (cell % 6 - 3, cell / 6 - 3)).filter(|_| random.u8(..12) > 0);
            corners = cells
                .flat_map(|(x, y)| [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|to| at(x + to.0, y + to.1)))
                .collect();
        }
        let wall = Occluder::new(Mesh::from_corners(&corners).unwrap()).layers(random.u32(1..4));
        if random.u8(..4) == 0 { wall.body_of(one_of(random, &[0, 3, 1000])) } else { wall }
    }

    pub fn ray(&self, random: &mut Rng) -> Ray {
        let from = self.centre + (self.place(random) - self.centre) * one_of(random, &[1.0, 1.0, 3.0, 1e4]);
        let dir = match random.u8(..5) {
            0 => one_of(random, &DVec3::AXES) * one_of(random, &[-1.0, 1.0]),
            _ => self.place(random) - from + vector(random) * self.unit * one_of(random, &[1e-6, 0.1]),
        };
        Ray::new(from, dir).unwrap()
    }

    pub fn pose(&self, random: &mut Rng) -> Pose {
        let ray = self.ray(random);
        let (ahead, unit) = ((self.centre - ray.start).length(), self.unit);
        let pose = Pose::default().eye(ray.start()).look_at(ray.at(ahead + unit)).up(vector(random));
        let pose =
            pose.viewport([random.f64() * 300.0, 20.0, 100.0 + random.f64() * 1500.0, 100.0 + random.f64() * 900.0]);
        let pose = pose.near(unit * one_of(random, &[0.1, 0.1, 5.0])).scale(one_of(random, &[1.0, 1.0, 2.5]));
        let pose = pose.far(random.bool().then_some(ahead + unit * 8.0));
        match random.u8(..4) {
            0 => pose.height(Some(unit * 30.0)).near(unit * signed(random) * 7.0),
            _ => pose.fov(if ahead > unit * 1e3 { 0.02 } else { 5.0 + random.f64() * 150.0 }),
        }
    }

    /// Now and then with pixels that are not square, and an axis off the middle.
    pub fn camera(&self, random: &mut Rng) -> Camera {
        let pose = self.pose(random);
        if random.u8(..4) > 0 || self.unit != 1.0 {
            return Camera::new(&pose).unwrap();
        }
        let (view, mut projection) = super::cameras::matrices(&pose, false, Depth::ZeroToOne);
        projection[0] *= one_of(random, &[0.4, 2.0]);
        projection[if pose.height.is_some() { 12 } else { 8 }] += signed(random) * 0.5;
        Camera::from_matrices(view, projection, Depth::ZeroToOne, pose.viewport).unwrap()
    }

    pub fn rule(&self, random: &mut Rng, has_camera: bool) -> Rule {
        let (power, direct_hit) = (one_of(random, &[0.0, 0.25, 0.7, 1.0, 1.0, 2.0, 4.0]), random.bool());
        let max_angle = one_of(random, &[0.0, 2.0, 10.0, 10.0, 20.0, 21.0, 60.0, 90.0, 130.0, 180.0]);
        let pixels = |random: &mut Rng| one_of(random, &[0.0, 8.0, 15.0, 40.0, 300.0]);
        match random.u8(..if has_camera { 9 } else { 5 }) {
            0 => Offset::default()
                .distance_power(power)
                .max_angle(f64::min(max_angle, 90.0))
                .direct_hit(direct_hit)
                .into(),
            1 => RayCast::default().inflate(self.unit * one_of(random, &[0.0, 0.2, 3.0])).into(),
            2..5 => {
                let rule = Angle::default().distance_power(power).max_angle(max_angle).direct_hit(direct_hit);
                let rule = rule.size_bonus(one_of(random, &[0.0, 0.0, 4.0]) / self.unit);
                rule.measure(one_of(random, &[Measure::Centre, Measure::Rim])).into()
            }
            5..7 => Screen::default().margin(pixels(random)).min_radius(pixels(random)).direct_hit(direct_hit).into(),
            _ => Surface::default().radius(pixels(random)).slab(one_of(random, &[0.0, 4.0, 50.0])).into(),
        }
    }

    /// Hands `test` a filter with a few of its parts set.
    pub fn with_filter(&self, random: &mut Rng, test: impl FnOnce(&Filter<'_>)) {
        let normal = vector(random);
        let (planes, skip) = ([normal.extend(-normal.dot(self.place(random))).to_array()], [0, 3, 1000]);
        let (a, b, near) = (self.place(random), self.place(random), random.f64() * 20.0 * self.unit);
        let adjust = |hit: &Hit| match (hit.id + u64::from(hit.index.unwrap_or(0))) % 5 {
            0 => None,
            rest => Some([0.5, 1.0, 3.0, 100.0][rest as usize - 1]),
        };
        let footprint = Footprint::new(&[(); 7].map(|()| self.place(random).into())).unwrap();
        let mut filter = Filter::default();
        for _ in 0..one_of(random, &[0, 0, 1, 1, 3]) {
            filter = match random.u8(..10) {
                0 => filter.layers(random.u32(..8)),
                1 => filter.range(near, one_of(random, &[near * 2.0, f64::INFINITY])),
                2 => filter.within(a.min(b), a.max(b)),
                3 => filter.planes(&planes),
                4 => filter.classes(one_of(random, &[&[0, 2][..], &[1], &[33], &[]])),
                5 if random.bool() => {
                    if random.bool() {
                        filter.inside(&footprint)
                    } else {
                        filter.outside(&footprint)
                    }
                }
                5 => filter.skip(&skip),
                6 => filter.skip_owners(&skip),
                7 => filter.blockers(random.u32(..3)),
                8 => filter.clip(&planes),
                _ => filter.adjust(one_of(random, &[0.7, 4.0]), &adjust),
            };
        }
        test(&filter);
    }
}

pub fn pixel(random: &mut Rng, camera: &Camera) -> [f64; 2] {
    let [x, y, width, height] = camera.viewport();
    [x + width * (random.f64() * 1.02 - 0.01), y + height * random.f64()]
}
