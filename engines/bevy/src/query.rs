//! Direct queries.

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Ray3d, Vec2, Vec3};
use bevy_time::Time;
use bevy_transform::components::GlobalTransform;
use pickwise::{Aim, Error, Filter, Polygon, Result, Rule, Scene, Snap, Surface, Visible};

use crate::cameras::Cameras;
use crate::convert::{self, entity, point, vec3};
use crate::identities::Identities;
use crate::index::{Index, twin};
use crate::{CastHit, Hit, Seen, Selected, Snapped, Vision};

/// Asks the index directly, about the world as it was at the last [`PickwiseSystems::Sync`](crate::PickwiseSystems).
///
/// These are the core's plain queries: they heed the filter and visibility, but not render layers. A mesh without a
/// `Target` is on the layer [`Target::UNMARKED`](crate::Target). A `Target` on a mesh counts as its triangles under the
/// rule `Visible` and in snaps and selections, and as its shape under the other rules.
/// Positions on screen are logical pixels from the window's corner, as in `Window::cursor_position`.
///
/// It reads `GlobalTransform`, `Camera`, `Target` and `ChildOf`, and so cannot share a system with their writers.
#[derive(SystemParam)]
pub struct Pickwise<'w, 's> {
    index: Res<'w, Index>,
    pub(crate) time: Res<'w, Time>,
    cameras: Cameras<'w, 's>,
    pub(crate) identities: Identities<'w, 's>,
    transforms: Query<'w, 's, &'static GlobalTransform>,
}

impl Pickwise<'_, '_> {
    /// The best hit along a ray.
    pub fn pick(&self, ray: Ray3d, rule: impl Into<Rule>, filter: &Filter) -> Result<Option<Hit>> {
        self.best(convert::ray(ray)?.into(), rule.into(), filter)
    }

    /// The best `count` hits along a ray, best first.
    pub fn top(&self, ray: Ray3d, rule: impl Into<Rule>, filter: &Filter, count: usize) -> Result<Vec<Hit>> {
        let (rule, mut hits) = (rule.into(), Vec::new());
        let skip = self.skipped(&rule, filter);
        self.scene().search(convert::ray(ray)?, rule).filter(&filter.skip(&skip)).top(count, &mut hits)?;
        Ok(hits.into_iter().map(|hit| Hit::new(&self.index, hit)).collect())
    }

    /// The best hit at a position on screen.
    pub fn pick_at(
        &self,
        camera: Entity,
        position: Vec2,
        rule: impl Into<Rule>,
        filter: &Filter,
    ) -> Result<Option<Hit>> {
        let camera = self.camera(camera)?;
        self.best(camera.aim(convert::pixel(&camera, position))?, rule.into(), filter)
    }

    /// The corner, midpoint, edge or face of a mesh that a position on screen was meant for, among those that show.
    pub fn snap_at(&self, camera: Entity, position: Vec2, snap: &Snap, filter: &Filter) -> Result<Option<Snapped>> {
        let (camera, skip) = (self.camera(camera)?, self.skipped(&Visible::default().into(), filter));
        let place = self.scene().snap(camera.aim(convert::pixel(&camera, position))?, snap, &filter.skip(&skip))?;
        Ok(place.map(|place| Snapped {
            entity: self.index.entity(place.id),
            kind: place.kind,
            at: vec3(place.at),
            ends: place.ends.map(|ends| ends.map(vec3)),
            normal: place.normal.map(vec3),
        }))
    }

    /// All that a polygon on screen touches, for box and lasso selection.
    pub fn select(&self, camera: Entity, corners: &[Vec2], filter: &Filter) -> Result<Vec<Selected>> {
        self.select_only(camera, corners, Selection::default(), filter)
    }

    /// The same, narrowed to what the polygon wholly holds, or to what shows in it.
    pub fn select_only(
        &self,
        camera: Entity,
        corners: &[Vec2],
        only: Selection,
        filter: &Filter,
    ) -> Result<Vec<Selected>> {
        let (camera, skip) = (self.camera(camera)?, self.skipped(&Visible::default().into(), filter));
        let corners: Vec<_> = corners.iter().map(|&corner| convert::pixel(&camera, corner)).collect();
        let (polygon, filter, mut list) = (Polygon::new(&corners)?, filter.skip(&skip), Vec::new());
        let select = self.scene().select(&camera, &polygon).filter(&filter).enclosed(only.enclosed);
        if only.front { select.front(Surface::default()) } else { select }.list(&mut list)?;
        let mut list: Vec<_> =
            list.iter().map(|it| Selected { entity: self.index.entity(it.id), index: it.index }).collect();
        // An entity may be there by its shape and by its mesh.
        list.sort_by_key(|it| it.entity.to_bits());
        list.dedup();
        Ok(list)
    }

    /// The first occluder between two points, of those whose layers share a bit with `blockers`.
    pub fn cast(&self, from: Vec3, to: Vec3, blockers: u32) -> Result<Option<CastHit>> {
        let hit = self.scene().cast(point(from), point(to), blockers)?;
        Ok(hit.map(|hit| CastHit { entity: entity(hit.id), at: vec3(hit.at), distance: hit.distance as f32 }))
    }

    /// Whether any such occluder stands between two points, which is quicker to find than the first one that does.
    pub fn blocked(&self, from: Vec3, to: Vec3, blockers: u32) -> Result<bool> {
        self.scene().blocked(point(from), point(to), blockers)
    }

    /// Whom an entity sees with a vision, which need not be one of its components.
    pub fn see(&self, observer: Entity, vision: &Vision, filter: &Filter) -> Result<Vec<Seen>> {
        let from = self.transform("observer", observer)?;
        let mut seen = Vec::new();
        vision.look(from, self.identities.of(observer), |observer| self.scene().see(observer, filter, &mut seen))?;
        let convert = |seen: pickwise::sight::Seen| Seen {
            entity: entity(seen.id),
            part: entity(seen.part),
            at: vec3(seen.at),
            glimpse: vec3(seen.glimpse),
            distance: seen.distance as f32,
            exposure: seen.exposure as f32,
        };
        Ok(seen.into_iter().map(convert).collect())
    }

    /// The core's scene, for every other query. An entity's id in it is `Entity::to_bits`. The mesh of an entity
    /// that has a `Target` has another id, and that as its owner.
    pub fn scene(&self) -> &Scene {
        &self.index.scene
    }

    /// The core's camera for a camera entity. It works in device pixels.
    pub fn camera(&self, camera: Entity) -> Result<pickwise::Camera> {
        self.cameras.get(camera)
    }

    fn best(&self, aim: Aim, rule: Rule, filter: &Filter) -> Result<Option<Hit>> {
        let skip = self.skipped(&rule, filter);
        Ok(self.scene().search(aim, rule).filter(&filter.skip(&skip)).best()?.map(|hit| Hit::new(&self.index, hit)))
    }

    /// What a filter skips, as meshes too, and what would otherwise count twice under a rule.
    fn skipped(&self, rule: &Rule, filter: &Filter) -> Cow<'_, [u64]> {
        let own = filter.skip.iter().flat_map(|&id| [id, twin(id)]);
        let doubles = self.index.doubles(rule);
        if filter.skip.is_empty() { doubles.into() } else { own.chain(doubles.iter().copied()).collect() }
    }

    pub(crate) fn transform(&self, field: &'static str, entity: Entity) -> Result<&GlobalTransform> {
        self.transforms
            .get(entity)
            .map_err(|_| Error::invalid(field, format!("must have a `Transform`, and {entity} has none")))
    }
}

/// What a selection is narrowed to. By default it takes all that it touches, at every depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Only what the polygon wholly holds.
    pub enclosed: bool,
    /// Only what shows inside it.
    pub front: bool,
}
