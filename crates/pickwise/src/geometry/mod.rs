//! Rays, shapes, cameras and polygons, in exact scalar arithmetic.
//!
//! Every formula works on offsets from the ray's start or the eye, so that none loses digits far from the origin.

mod aabb;
mod affine;
mod aim;
mod camera;
mod convex;
mod facet;
mod footprint;
mod matrices;
mod obb;
mod outline;
mod parallelepiped;
mod polygon;
mod pose;
mod ray;
mod rim;
mod rotations;
mod shape;
mod sides;
mod span;
mod tessellation;
#[cfg(test)]
mod tests;
mod transform;
mod vector;

pub(crate) use aabb::Aabb;
pub use aim::Aim;
pub use camera::Camera;
pub(crate) use convex::{bounds, boxes_meet, edges, encloses, squared_distance};
pub(crate) use facet::{Facet, height};
pub use footprint::Footprint;
pub use matrices::Depth;
pub(crate) use outline::Outline;
pub(crate) use parallelepiped::Parallelepiped;
pub use polygon::Polygon;
pub use pose::Pose;
pub use ray::Ray;
pub(crate) use rotations::{ROTATIONS, Rotations};
pub use shape::Shape;
pub(crate) use shape::Solid;
pub use sides::Sides;
pub(crate) use tessellation::Patch;
pub use transform::Transform;
pub(crate) use vector::{angle_between, length};
