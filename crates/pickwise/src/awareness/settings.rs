//! How quickly observers catch on and calm down.

use crate::sight::{Seen, SightQuery, ViewCone};
use crate::{Error, Result, check};

settings! {
    /// How quickly observers catch on and calm down.
    #[derive(Copy)]
    pub struct Settings {
        /// Seconds to fill the meter at best: all of the owner showing, close by, straight ahead, with a factor of 1.
        fill_time: f64 = 1.0,
        /// The share of that pace which is left at the end of a cone's range, from 0 to 1.
        far_rate: f64 = 0.25,
        /// The share of that pace which is left at the edge of a cone, from 0 to 1.
        edge_rate: f64 = 0.4,
        /// Seconds out of sight before the meter starts to drain.
        hold_time: f64 = 1.0,
        /// Seconds to drain a full meter.
        drain_time: f64 = 4.0,
        /// The level at which a filling meter makes an owner noticed, above 0 and up to 1.
        notice_at: f64 = 0.25,
        /// The level at which a draining meter makes a spotted owner lost, from 0 to below 1.
        lose_at: f64 = 0.5,
        /// The most casts in one update, 1 or more. Pairs then take turns, and each keeps its last result meanwhile.
        budget: Option<u32> = None,
    }
}

impl Settings {
    /// Checks the settings, for an editor or an adapter that wants the error early.
    pub fn check(&self) -> Result<()> {
        check::positive("fill_time", self.fill_time)?;
        check::between("far_rate", self.far_rate, 0.0, 1.0)?;
        check::between("edge_rate", self.edge_rate, 0.0, 1.0)?;
        check::limit("hold_time", self.hold_time)?;
        check::positive("drain_time", self.drain_time)?;
        check::positive("notice_at", check::between("notice_at", self.notice_at, 0.0, 1.0)?)?;
        if check::between("lose_at", self.lose_at, 0.0, 1.0)? == 1.0 {
            return Err(Error::invalid("lose_at", "must be below 1"));
        }
        if self.budget == Some(0) {
            return Err(Error::invalid("budget", "must be 1 or more, or left out for no limit"));
        }
        Ok(())
    }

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
