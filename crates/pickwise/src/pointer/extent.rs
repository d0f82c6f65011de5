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
    /// About half of its width across its length, which is small for a pipe however long that is.
    pub half_width: f64,
}

impl Extent {
    /// That of a target or a mesh. A cloud is no one body, and has none.
    pub fn of(scene: &Scene, id: u64) -> Option<Self> {
        let (centre, size, [area, span]) = match scene.mesh_instance(id) {
            Some(mesh) => (mesh.centre(), mesh.span / 2.0, [mesh.area, mesh.span]),
            None => scene.target(id).map(|it| it.solid()).map(|it| (it.at, it.size(), it.area_and_span()))?,
        };
        Some(Self { centre, size, half_width: (area / (4.0 * span)).min(size) })
    }

    /// The same, with the place that someone who means it aims at. Any place along a capsule is as good as its centre.
    pub fn aimed_at(scene: &Scene, id: u64, ray: &Ray) -> Option<Self> {
        let centre = scene.target(id).map(|target| target.solid().for_ray(ray).at);
        Self::of(scene, id).map(|extent| Self { centre: centre.unwrap_or(extent.centre), ..extent })
    }
}

/// The degrees from a hit's place on to the middle of the thing. It is 0 under the rules whose `at` is the centre.
pub(super) fn inset(scene: &Scene, sample: &Sample, hit: Hit) -> f64 {
    hit.gap.and(Extent::of(scene, hit.id)).map_or(0.0, |extent| sample.span(hit.at.into(), extent.half_width))
}
