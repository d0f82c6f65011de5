//! The scene, its edits, and plain lists of what it should hold.

use std::cell::RefCell;
use std::collections::BTreeMap;

use fastrand::Rng;
use glam::DVec3;
use pickwise::sight::{Mesh, Observer, Occluder, Sightline, Test, Vision};
use pickwise::{Filter, Scene, Target, Transform};

use crate::random::{point, target, turn};

pub const TARGETS: u64 = 200;

/// An occluder with its triangles in the world.
struct Wall {
    occluder: Occluder,
    triangles: Vec<[DVec3; 3]>,
}

pub struct World {
    pub scene: Scene,
    pub targets: BTreeMap<u64, Target>,
    pub rng: Rng,
    pub time: f64,
    /// The length of a metre.
    pub unit: f64,
    /// The seed and the step, for messages.
    pub place: String,
    origin: DVec3,
    walls: BTreeMap<u64, Wall>,
    most_walls: u64,
    meshes: Vec<Mesh>,
    alone: RefCell<Scene>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut shards = |count: usize| {
            let centres: Vec<DVec3> = (0..count).map(|_| point(&mut rng)).collect();
            let corners = centres.iter().flat_map(|&at| [(); 3].map(|()| (at + point(&mut rng) * 0.8).to_array()));
            Mesh::from_corners(&corners.collect::<Vec<_>>()).unwrap()
        };
        let meshes = vec![shards(0), shards(2), shards(30), Mesh::cuboid([-1.0, -1.0, -0.1], [1.0, 1.0, 0.1]).unwrap()];
        let mut alone = Scene::new();
        alone.insert(0, Target::point([0.0; 3])).unwrap();
        let mut world = Self {
            scene: Scene::new(),
            targets: BTreeMap::new(),
            origin: point(&mut rng) * [0.0, 1e4][seed as usize % 2],
            rng,
            time: 0.0,
            unit: [1.0, 1e-3, 1e3][seed as usize % 3],
            place: String::new(),
            walls: BTreeMap::new(),
            most_walls: if seed < 2 { 3 } else { 24 },
            meshes,
            alone: RefCell::new(alone),
        };
        for _ in 0..3 * TARGETS {
            world.edit_target();
            world.edit_occluder();
        }
        world
    }

    /// Within so many metres of the middle on each axis.
    pub fn spot(&mut self, reach: f64) -> DVec3 {
        (self.origin + point(&mut self.rng) * reach) * self.unit
    }

    pub fn edit_target(&mut self) -> bool {
        let (id, at) = (self.rng.u64(..TARGETS), self.spot(10.0));
        let Self { scene, targets, rng, unit, .. } = self;
        let mut fresh = target(rng, at, *unit).layers(rng.u32(1..4)).enabled(rng.u8(..20) > 0).weight(0.5 + rng.f64());
        fresh.owner = (rng.u8(..5) == 0).then(|| rng.u64(..20));
        match rng.u8(..10) {
            _ if !targets.contains_key(&id) => scene.insert(id, fresh).unwrap(),
            0 | 1 => return scene.remove(id).is_ok() && targets.remove(&id).is_some(),
            2 => {
                let moved = targets.iter_mut().skip(rng.usize(..3)).take([5, usize::MAX][rng.usize(..2)]);
                let (ids, places): (Vec<u64>, Vec<[f64; 3]>) = moved
                    .map(|(&id, target)| {
                        target.at = (DVec3::from(target.at) + point(rng) * 0.1 * *unit).into();
                        (id, target.at)
                    })
                    .unzip();
                return scene.set_positions(&ids, &places).is_ok();
            }
            _ => scene.set(id, fresh).unwrap(),
        }
        targets.insert(id, fresh);
        true
    }

    pub fn edit_occluder(&mut self) -> bool {
        let (id, at) = (self.rng.u64(..self.most_walls), self.spot(8.0));
        let Self { scene, walls, rng, unit, meshes, .. } = self;
        let scale = (point(rng).signum() + point(rng) * 0.7) * 2.5 * *unit;
        let place = Transform::from_parts(at, turn(rng), scale).unwrap();
        let mut fresh = Occluder::new(meshes[rng.usize(..meshes.len())].clone()).transform(place).layers(rng.u32(1..4));
        (fresh.body_of, fresh.enabled) = ((rng.u8(..4) == 0).then(|| rng.u64(..20)), rng.u8(..10) > 0);
        match (walls.remove(&id), rng.u8(..4)) {
            (None, _) => scene.insert_occluder(id, fresh.clone()).unwrap(),
            (Some(_), 0) => return scene.remove_occluder(id).is_ok(),
            (Some(_), 1) => scene.set_occluder(id, fresh.clone()).unwrap(),
            (Some(old), _) => {
                fresh = old.occluder.transform(place);
                scene.move_occluder(id, place).unwrap();
            }
        }
        let vertices = fresh.mesh.vertices();
        let corners = |triangle: &[u32; 3]| triangle.map(|vertex| place.apply(vertices[vertex as usize]).into());
        let triangles = fresh.mesh.triangles().iter().map(corners).collect();
        walls.insert(id, Wall { triangles, occluder: fresh });
        true
    }

    /// The id and the distance of the first hit, by Möller and Trumbore's test on every triangle.
    pub fn first_hit(&self, from: DVec3, to: DVec3, blockers: u32, except: &[Option<u64>]) -> Option<(u64, f64)> {
        let (mut first, delta, length) = (None::<(u64, f64)>, to - from, from.distance(to));
        for (&id, Wall { occluder, triangles }) in &self.walls {
            let spared = occluder.body_of.is_some() && except.contains(&occluder.body_of);
            if !occluder.enabled || occluder.layers & blockers == 0 || spared {
                continue;
            }
            for &[a, b, c] in triangles {
                let (p, q) = (delta.cross(c - a), (from - a).cross(b - a));
                let scale = (b - a).dot(p).recip();
                let (u, v, distance) =
                    ((from - a).dot(p) * scale, delta.dot(q) * scale, (c - a).dot(q) * scale * length);
                let (from_edge, from_end) = (u.min(v).min(1.0 - u - v), distance.min(length - distance) / length);
                // A triangle that is thin, or seen edge on, is grazed by a larger share of it.
                let slant = (scale * length * a.distance_squared(b).max(a.distance_squared(c))).recip();
                let distance = match from_edge.min(from_end) {
                    depth if (depth * slant).abs() < GRAZING => cast_at_one(occluder, from, to),
                    depth => (depth > 0.0).then_some(distance),
                };
                if let Some(distance) = distance.filter(|&distance| distance < first.map_or(length, |hit| hit.1)) {
                    first = Some((id, distance));
                }
            }
        }
        first
    }

    pub fn is_clear(&self, line: &Sightline, skipped: Option<u64>) -> bool {
        self.first_hit(line.from.into(), line.to.into(), line.blockers, &[line.owner, line.observer, skipped]).is_none()
    }

    /// Asks about one shape, as the target 0 of a scene of its own.
    pub fn alone<T>(&self, target: &Target, ask: impl FnOnce(&Scene) -> T) -> T {
        let mut scene = self.alone.borrow_mut();
        scene.set(0, Target::new(target.at, target.shape)).unwrap();
        ask(&scene)
    }

    /// Whether any sample point of an owner's shape shows from an eye.
    pub fn shows(&self, target: &Target, owner: u64, eye: DVec3, blockers: u32) -> bool {
        let is_clear = |line: &Sightline| self.first_hit(eye, line.to.into(), blockers, &[Some(owner)]).is_none();
        let (all_round, filter) = (Vision::cone(180.0, f64::INFINITY).test(Test::Any), Filter::default());
        let observer = Observer::new(eye, DVec3::X, &all_round);
        self.alone(target, |scene| scene.verdict(&observer, &filter.line_of_sight(&is_clear), 0))
            .unwrap()
            .unseen
            .is_none()
    }
}

/// Casts allow for rounding at a triangle's edges and at their own ends. Within this share of either, the library's own
/// test of the one occluder is taken in place of ours.
const GRAZING: f64 = 1e-3;

fn cast_at_one(occluder: &Occluder, from: DVec3, to: DVec3) -> Option<f64> {
    let mut scene = Scene::new();
    scene.insert_occluder(0, occluder.clone()).unwrap();
    scene.cast(from, to, u32::MAX).unwrap().map(|hit| hit.distance)
}
