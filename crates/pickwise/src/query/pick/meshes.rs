//! Hits on meshes.

use glam::DVec3;

use crate::query::occlusion::{Drawn, Occlusion, Subject};
use crate::scene::MeshInstance;
use crate::{Aim, Hit};

/// The hit at a place on a triangle, which is `offset` from the ray's start and `gap` from the pointer. Its score is 0.
pub(in crate::query) fn mesh_hit(
    id: u64,
    mesh: &MeshInstance,
    triangle: u32,
    aim: &Aim<'_>,
    offset: DVec3,
    gap: f64,
) -> Hit {
    let [a, b, c] = mesh.in_world().instance.corners(triangle, aim.ray.start).map(|corner| corner - offset);
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let mut shares = DVec3::new(b.cross(c).dot(normal), c.cross(a).dot(normal), a.cross(b).dot(normal));
    if shares.min_element() < 0.0 || shares.element_sum() == 0.0 {
        // A place that rounding puts just past an edge counts as on it.
        let (corners, opposite) = ([a, b, c], shares.min_position());
        let [from, to] = [1, 2].map(|step| (opposite + step) % 3);
        let along = corners[to] - corners[from];
        let share = -corners[from].dot(along) / along.length_squared();
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        shares = DVec3::AXES[from] * (1.0 - share) + DVec3::AXES[to] * share;
    }
    let is_parallel = aim.camera().is_some_and(|camera| camera.is_orthographic());
    let faces_away = normal.dot(if is_parallel { aim.ray.dir } else { offset }) > 0.0;
    let distance = offset.length();
    Hit {
        touch: (gap == 0.0).then_some(distance),
        gap: Some(gap),
        triangle: Some(triangle),
        barycentric: Some((shares / shares.element_sum()).into()),
        // Adding zero turns -0 into 0.
        normal: Some(((if faces_away { -normal } else { normal }) + 0.0).into()),
        ..Hit::new(id, mesh.attributes(id).owner, None, aim.ray.start + offset, distance)
    }
}

/// Offers the hit on each mesh that the filter keeps, and that the ray meets with nothing before it.
pub(super) fn touched_meshes(occlusion: &Occlusion<'_>, aim: &Aim<'_>, take: &mut dyn FnMut(Hit)) {
    let Drawn { scene, filter, .. } = occlusion.drawn;
    let Some(mut segment) = occlusion.drawn.through_meshes(&aim.ray, aim.furthest().min(filter.range[1])) else {
        return;
    };
    let (from, delta) = (segment.from, segment.delta);
    // Every body blocks this cast, so the way is clear up to where it ends.
    let first = occlusion.cast_along(from, delta, segment.most, Subject { owner: Some(u64::MAX), ..Subject::ANY });
    if let Some(first) = first.as_ref().filter(|first| first.hider.hides(Subject::ANY) && !scene.has_overlays()) {
        // A little further, for faces that are flush with it.
        segment.most = segment.most.min(first.t * 1.001);
    }
    let clear = if filter.line_of_sight.is_some() { 0.0 } else { first.map_or(1.0, |first| first.t) };
    scene.meshes.bvh.traverse(from, delta, filter.layers, &mut |slot| {
        let (id, mesh) = scene.mesh_in(slot);
        let attributes = mesh.attributes(id);
        if filter.keeps(id, &attributes)
            && filter.encloses(mesh.centre())
            && let Some((t, triangle)) = Drawn::crossing(mesh, &segment)
            && (t <= clear || occlusion.is_clear(from + delta * t, Subject::of(id, &attributes)))
        {
            take(Hit { priority: attributes.overlay, ..mesh_hit(id, mesh, triangle, aim, delta * t, 0.0) });
        }
        segment.most
    });
}
