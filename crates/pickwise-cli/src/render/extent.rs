//! Where a scene's content lies.

use anyhow::Result;
use glam::DVec3;
use pickwise::sight::CastHit;
use pickwise::{Mesh, Ray, Scene, Transform};

/// About how many points of the clouds are looked at.
const SAMPLES: usize = 20_000;

/// Places that stand for a scene: the corners of its targets and meshes, and a sample of its clouds.
pub struct Extent {
    solids: Vec<DVec3>,
    points: Vec<DVec3>,
}

impl Extent {
    pub fn new(scene: &Scene) -> Result<Self> {
        let mut solids = Vec::new();
        for (_, target) in scene.targets() {
            solids.extend([-1.0, 1.0].map(|side| DVec3::from(target.at) + side * target.shape.size()));
        }
        for (mesh, transform) in placed_meshes(scene) {
            let corners = mesh.vertices().iter().map(|&corner| DVec3::from(transform.apply(corner)));
            solids.extend(bounds(corners).into_iter().flatten());
        }
        let step = scene.clouds().map(|(_, placed)| placed.cloud.len()).sum::<usize>() / SAMPLES + 1;
        let mut points = Vec::new();
        for (_, placed) in scene.clouds() {
            points.extend(placed.points()?.step_by(step).map(|(_, point)| DVec3::from(point)));
        }
        Ok(Self { solids, points })
    }

    /// The least and most of the clouds along an axis, without the outliers that real scans have.
    pub fn cloud_span(&self, axis: DVec3) -> Option<[f64; 2]> {
        let mut along: Vec<f64> = self.points.iter().map(|point| point.dot(axis)).collect();
        along.sort_by(f64::total_cmp);
        let outliers = along.len() / 50;
        Some([*along.get(outliers)?, along[along.len() - 1 - outliers]])
    }

    /// The box that is worth looking at.
    pub fn bounds(&self) -> [DVec3; 2] {
        let spans = DVec3::AXES.map(|axis| self.cloud_span(axis));
        let clouds = [0, 1].map(|end| Some(DVec3::new(spans[0]?[end], spans[1]?[end], spans[2]?[end])));
        bounds(self.solids.iter().copied().chain(clouds.into_iter().flatten())).unwrap_or_default()
    }

    /// Where a ray first meets an occluder, however far off.
    pub fn cast(&self, scene: &Scene, ray: Ray) -> pickwise::Result<Option<CastHit>> {
        let [min, max] = bounds(self.solids.iter().copied()).unwrap_or_default();
        let beyond = min.midpoint(max).distance(ray.start().into()) + min.distance(max);
        if beyond > 0.0 { scene.cast(ray.start(), ray.at(beyond), u32::MAX) } else { Ok(None) }
    }
}

/// The triangles of a scene's meshes and occluders, less the occluders that only stand in for its meshes.
pub fn placed_meshes(scene: &Scene) -> impl Iterator<Item = (&Mesh, &Transform)> {
    let occluders = scene.occluders().filter(|(_, it)| !(it.sight_only && scene.meshes().len() > 0));
    let occluders = occluders.map(|(_, it)| (&it.mesh, &it.transform));
    scene.meshes().map(|(_, it)| (&it.mesh, &it.transform)).chain(occluders)
}

fn bounds(points: impl Iterator<Item = DVec3>) -> Option<[DVec3; 2]> {
    points.map(|point| [point; 2]).reduce(|[min, max], [point, _]| [min.min(point), max.max(point)])
}
