//! How quickly observers catch on and calm down.

use crate::sight::{Seen, SightQuery, ViewCone};

settings! {
    /// How quickly observers catch on and calm down.
    #[derive(Copy)]
    pub struct Settings {
        /// Seconds to fill the meter at best: all of the owner showing, close by, straight ahead, with a factor of 1.
        fill_time: f64 = 1.0 => POSITIVE,
        /// The share of that pace which is left at the end of a cone's range, from 0 to 1.
        far_rate: f64 = 0.25 => between(0.0, 1.0),
        /// The share of that pace which is left at the edge of a cone, from 0 to 1.
        edge_rate: f64 = 0.4 => between(0.0, 1.0),
        /// Seconds out of sight before the meter starts to drain.
        hold_time: f64 = 1.0 => LIMIT,
        /// Seconds to drain a full meter.
        drain_time: f64 = 4.0 => POSITIVE,
        /// The level at which a filling meter makes an owner noticed, above 0 and up to 1.
        notice_at: f64 = 0.25 => between(0.0, 1.0).excluding_least(),
        /// The level at which a draining meter makes a spotted owner lost, from 0 to below 1.
        lose_at: f64 = 0.5 => between(0.0, 1.0).excluding_most(),
        /// The most casts in one update, 1 or more. Pairs then take turns, and each keeps its last result meanwhile.
        budget: Option<u32> = None => at_least(1.0),
    }
}

impl Settings {
    /// How plainly a sighting shows, where 1 fills the meter in `fill_time`. Of overlapping cones, the best counts.
    pub(super) fn clarity(&self, query: &SightQuery, seen: &Seen) -> f64 {
        let (glimpse, fov) = (seen.glimpse.into(), &query.fov);
        let (local, distance) = (fov.local(glimpse), fov.eye.distance(glimpse));
        // The glimpse may lie a rounding error outside its own cone.
        let holds = |cone: &&ViewCone| cone.index == seen.cone || distance <= cone.range && cone.faces(local);
        let paces = fov.cones().iter().filter(holds).map(|cone| {
            let far = if distance < cone.range { distance / cone.range } else { 1.0 };
            cone.weight * (1.0 - (1.0 - self.far_rate) * far) * (1.0 - (1.0 - self.edge_rate) * cone.off_centre(local))
        });
        seen.exposure * paces.fold(0.0, f64::max)
    }
}
