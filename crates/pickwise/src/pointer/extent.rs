//! Where a thing is and how large, whatever its kind.

use glam::DVec3;

use super::sample::Sample;
use crate::{Hit, Ray, Scene};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    /// Its centre, or the middle of a mesh's box.
    pub centre: DVec3,
    /// The radius of a ball around the centre that holds it.
    pub size: f64,
}

impl Extent {
    /// That of a target or a mesh. A cloud is no one body, and has none.
    pub fn of(scene: &Scene, id: u64) -> Option<Self> {
        let target = || scene.target(id).map(|target| Self { centre: target.at.into(), size: target.shape.size() });
        scene.mesh_instance(id).map(|mesh| Self { centre: mesh.centre(), size: mesh.span() / 2.0 }).or_else(target)
    }

    /// The same, with the place that someone who means it aims at. Any place along a capsule is as good as its centre.
    pub fn aimed_at(scene: &Scene, id: u64, ray: &Ray) -> Option<Self> {
        let centre = scene.target(id).map(|target| target.solid().for_ray(ray).at);
        Self::of(scene, id).map(|extent| Self { centre: centre.unwrap_or(extent.centre), ..extent })
    }
}

/// About the degrees from a hit's place on to the middle of the thing: half of its width, which is small for a pipe however
/// long that is. It is 0 under the rules whose `at` is the centre.
pub(super) fn inset(scene: &Scene, sample: &Sample, hit: Hit) -> f64 {
    let of_mesh = scene.mesh_instance(hit.id).map(|mesh| [mesh.area_along(sample.ray.dir), mesh.span()]);
    match of_mesh.or_else(|| Some(scene.target(hit.id)?.solid().area_and_span())) {
        Some([area, span]) if hit.gap.is_some() && span > 0.0 => sample.span(hit.at.into(), area / (4.0 * span)),
        _ => 0.0,
    }
}
