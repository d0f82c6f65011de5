//! A level, and places in it where someone can stand.

use std::path::Path;

use fastrand::Rng;
use glam::DVec3;
use pickwise::Scene;
use pickwise::sight::{Mesh, Occluder};
use pickwise_io::{ReadOptions, TriangleMesh};

/// Each file with the length of a metre in its units.
pub const LEVELS: [(&str, f64); 3] =
    [("fps_map_resoforge.glb", 1.0), ("pandora.obj", 20.0), ("duplex_apartment.glb", 1.0)];

pub struct Level {
    /// Every rival takes `f32`, so all are given the same rounded numbers.
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    pub scene: Scene,
    pub metre: f64,
}

impl Level {
    pub fn read(path: &Path, metre: f64) -> Result<Self, Box<dyn std::error::Error>> {
        let mut mesh = TriangleMesh::default();
        pickwise_io::read(path, &ReadOptions::default(), &mut mesh)?;
        let vertices: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.map(|part| part as f32)).collect();
        let mut scene = Scene::new();
        scene.insert_occluder(0, Occluder::new(Mesh::new(&vertices, &mesh.triangles)?))?;
        Ok(Self { vertices, triangles: mesh.triangles, scene, metre })
    }

    /// Settles a disagreement: Möller and Trumbore's test in `f64` on every triangle.
    pub fn referee(&self, from: [f32; 3], to: [f32; 3]) -> bool {
        let wide = |point: [f32; 3]| DVec3::from(point.map(f64::from));
        let (from, delta) = (wide(from), wide(to) - wide(from));
        self.triangles.iter().any(|triangle| {
            let [a, b, c] = triangle.map(|vertex| wide(self.vertices[vertex as usize]));
            let (p, q) = (delta.cross(c - a), (from - a).cross(b - a));
            let [u, v, t] = [(from - a).dot(p), delta.dot(q), (c - a).dot(q)].map(|part| part / (b - a).dot(p));
            u >= 0.0 && v >= 0.0 && u + v <= 1.0 && t > 0.0 && t < 1.0
        })
    }

    /// Points spread evenly over all triangles, and the area of those.
    pub fn strewn(&self, random: &mut Rng, count: usize) -> (Vec<[f64; 3]>, f64) {
        let (points, area) = self.spread_by(random, DVec3::length);
        (points.take(count).map(Into::into).collect(), area)
    }

    /// Points `height` metres above the floors, spread evenly over all that have two metres of headroom.
    pub fn standing(&self, rng: &mut Rng, count: usize, height: f64) -> Vec<[f32; 3]> {
        let (feet, _) = self.spread_by(rng, |normal| if normal.y > 0.7 * normal.length() { normal.y } else { 0.0 });
        let up = DVec3::Y * self.metre;
        let free = feet.filter(|&foot| self.scene.blocked(foot + up * 0.001, foot + up * 2.0, 1) == Ok(false));
        free.take(count).map(|foot| (foot + up * height).as_vec3().into()).collect()
    }

    /// Endless random points on the triangles, and the sum of their weights. `weight` is given a normal as long as the area.
    fn spread_by(&self, random: &mut Rng, weight: impl Fn(DVec3) -> f64) -> (impl Iterator<Item = DVec3>, f64) {
        let mut total = 0.0;
        let triangles = Vec::from_iter(self.triangles.iter().map(|triangle| {
            let corners @ [a, b, c] = triangle.map(|vertex| DVec3::from(self.vertices[vertex as usize].map(f64::from)));
            total += weight((b - a).cross(c - a) / 2.0);
            (total, corners)
        }));
        let point = move || {
            let share = random.f64() * total;
            let (_, [a, b, c]) = triangles[triangles.partition_point(|triangle| triangle.0 < share)];
            a.lerp(b.lerp(c, random.f64()), random.f64().sqrt())
        };
        (std::iter::repeat_with(point), total)
    }
}
