//! Line of sight in obvhs and parry3d, each by its quickest call.

use std::time::Duration;

use obvhs::bvh2::{Bvh2, builder::build_bvh2_from_tris};
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh_from_tris};
use obvhs::{BvhBuildParams, ray::Ray, rt_triangle::RtTriangle, triangle::Triangle};
use parry3d::math::Vector;
use parry3d::query::RayCast;
use parry3d::shape::TriMesh;

use pickwise_benches::Level;

pub type Point = [f32; 3];

/// Either of the trees of obvhs at its best quality, with the triangles in the order of its leaves.
pub struct Obvhs<Tree> {
    tree: Tree,
    triangles: Vec<RtTriangle>,
}

impl<Tree> Obvhs<Tree> {
    fn new(
        level: &Level,
        build: fn(&[Triangle], BvhBuildParams, &mut Duration) -> Tree,
        order: fn(&Tree) -> &[u32],
    ) -> Self {
        let corners =
            level.triangles.iter().map(|corners| corners.map(|vertex| level.vertices[vertex as usize].into()));
        let given: Vec<_> = corners.map(|[v0, v1, v2]| Triangle { v0, v1, v2 }).collect();
        let tree = build(&given, BvhBuildParams::very_slow_build(), &mut Duration::default());
        let ordered = order(&tree).iter().map(|&index| &given[index as usize]);
        Self { triangles: ordered.map(|each| RtTriangle::new(each.v0, each.v1, each.v2)).collect(), tree }
    }
}

#[inline]
fn ray(from: Point, to: Point) -> Ray {
    Ray::new(from.into(), [0, 1, 2].map(|axis| to[axis] - from[axis]).into(), 0.0, 1.0)
}

impl Obvhs<CwBvh> {
    pub fn wide(level: &Level) -> Self {
        Self::new(level, build_cwbvh_from_tris, |tree| &tree.primitive_indices)
    }

    #[inline]
    pub fn blocked(&self, from: Point, to: Point) -> bool {
        !self.tree.ray_traverse_miss(ray(from, to), |ray, index| self.triangles[index].intersect(ray))
    }
}

impl Obvhs<Bvh2> {
    pub fn binary(level: &Level) -> Self {
        Self::new(level, build_bvh2_from_tris, |tree| &tree.primitive_indices)
    }

    #[inline]
    pub fn blocked(&self, from: Point, to: Point) -> bool {
        !self.tree.ray_traverse_miss(ray(from, to), |ray, index| self.triangles[index].intersect(ray))
    }
}

pub struct Parry(TriMesh);

impl Parry {
    pub fn new(level: &Level) -> Self {
        let vertices = level.vertices.iter().map(|&vertex| vertex.into()).collect();
        Self(TriMesh::new(vertices, level.triangles.clone()).expect("a level has triangles"))
    }

    #[inline]
    pub fn blocked(&self, from: Point, to: Point) -> bool {
        let (from, to) = (Vector::from(from), Vector::from(to));
        self.0.intersects_local_ray(&parry3d::query::Ray::new(from, to - from), 1.0)
    }
}
