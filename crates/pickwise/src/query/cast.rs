//! Casts: what stands between two points.

use glam::DVec3;

use super::occlusion::{Blockers, CastHit};
use crate::{Error, Result, Scene, check};

/// # Casts
///
/// A cast heeds the occluders whose layers
/// share a bit with `blockers`. It ignores a hit only where rounding in `f32` cannot tell it from an end,
/// so that a point on a wall is not hidden by that wall.
impl Scene {
    /// Whether any occluder stands between two points, which is quicker to find than the first one that does.
    #[inline]
    pub fn blocked(&self, from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>, blockers: u32) -> Result<bool> {
        let (from, to) = ends([from.into(), to.into()])?;
        Ok(self.occluders.block(from, to, Blockers::on(blockers)))
    }

    /// The first occluder on the way from one point to another.
    pub fn cast(&self, from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>, blockers: u32) -> Result<Option<CastHit>> {
        let (from, to) = ends([from.into(), to.into()])?;
        Ok(self.occluders.cast(from, to, Blockers::on(blockers)))
    }

    /// Replaces `answers` with [`blocked`](Self::blocked) for each `[from, to]`, using every core for a large batch.
    pub fn blocked_many(&self, segments: &[[[f64; 3]; 2]], blockers: u32, answers: &mut Vec<bool>) -> Result<()> {
        batch(segments, answers, |from, to| self.occluders.block(from, to, Blockers::on(blockers)))
    }

    /// Replaces `hits` with [`cast`](Self::cast) for each `[from, to]`, using every core for a large batch.
    pub fn cast_many(&self, segments: &[[[f64; 3]; 2]], blockers: u32, hits: &mut Vec<Option<CastHit>>) -> Result<()> {
        batch(segments, hits, |from, to| self.occluders.cast(from, to, Blockers::on(blockers)))
    }
}

#[inline]
fn ends([from, to]: [[f64; 3]; 2]) -> Result<(DVec3, DVec3)> {
    Ok((check::vector("from", from)?, check::vector("to", to)?))
}

fn batch<T: Send>(
    segments: &[[[f64; 3]; 2]],
    answers: &mut Vec<T>,
    cast: impl Fn(DVec3, DVec3) -> T + Sync,
) -> Result<()> {
    for (index, &segment) in segments.iter().enumerate() {
        ends(segment).map_err(|error| Error::invalid("segments", format!("has a fault at index {index}: {error}")))?;
    }
    let answer = |&[from, to]: &[[f64; 3]; 2]| cast(from.into(), to.into());
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        /// Enough casts to be worth waking another thread for.
        const SHARE: usize = 256;
        if segments.len() >= 4 * SHARE {
            segments.par_iter().with_min_len(SHARE).map(answer).collect_into_vec(answers);
            return Ok(());
        }
    }
    answers.clear();
    answers.extend(segments.iter().map(answer));
    Ok(())
}
