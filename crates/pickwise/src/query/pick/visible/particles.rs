//! Particles under the rule `visible`.
//!
//! They hide each other, and casting among them by scans would be slow. So one scan finds those near the pointer, and they
//! are picked as a small scene of their own.

use crate::query::pick::collector::Collector;
use crate::{Aim, Angle, Filter, Hit, Measure, Particles, Result, Rule, Scene, Screen, Target, Visible, Work};

impl Visible {
    /// The particles near the pointer as targets, each with its index as its id.
    fn scene_of(self, particles: &Particles<'_>, aim: &Aim<'_>) -> Result<Scene> {
        let reach = self.margin.max(2.0 * self.min_radius);
        let around: Rule = match aim.camera() {
            // Twice as wide, since this rule draws a sphere as a circle and perspective stretches it.
            Some(_) => Screen::default().margin((2.0 * reach).min(1e9)).min_radius(0.0).into(),
            None => Angle::default().measure(Measure::Rim).max_angle((reach / 40.0).min(90.0)).into(),
        };
        let (mut scene, mut near) = (Scene::new(), Vec::new());
        particles.search(*aim, around).all(&mut near)?;
        for index in near.iter().filter_map(|hit| hit.index) {
            let solid = particles.thing(index as usize).solid;
            scene.insert(index.into(), Target::new(solid.at, solid.shape).owner(0))?;
        }
        Ok(scene)
    }

    pub(in crate::query::pick) fn gather_particles(
        self,
        particles: &Particles<'_>,
        aim: &Aim<'_>,
        filter: &Filter<'_>,
        kept: &mut Collector<'_>,
    ) -> Result<Work> {
        let scene = self.scene_of(particles, aim)?;
        if Particles::barred(filter).is_some() {
            return Ok(Work::default());
        }
        let as_particle = |hit: Hit| Hit { id: 0, index: Some(hit.id as u32), ..hit };
        let adjust = |hit: &Hit| filter.adjust.map_or(Some(1.0), |(_, adjust)| adjust(&as_particle(*hit)));
        let (mut inner, mut found) = (filter.skip(&[]), Collector::by_score(kept.count, Vec::new()));
        inner.adjust = filter.adjust.map(|(most, _)| (most, &adjust as _));
        let work = self.gather(&scene, aim, &inner, &mut found)?;
        found.finish().into_iter().for_each(|hit| kept.offer(as_particle(hit)));
        Ok(work)
    }
}
