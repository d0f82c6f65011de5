//! Segments against the occluders.

use pickwise::sight::CastHit;

use crate::abi::{List, guard, shared, slice};
use crate::{PwBool, PwScene, PwStatus, PwVec3};

/// The way from one point to another.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PwSegment {
    /// Where it starts.
    pub from: PwVec3,
    /// Where it ends.
    pub to: PwVec3,
}

/// Where a segment first meets an occluder.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PwCastHit {
    /// Whether it meets one. If not, the rest is zero.
    pub blocked: PwBool,
    /// The position of the triangle in its mesh.
    pub triangle: u32,
    /// The occluder's id.
    pub id: u64,
    /// From the start of the segment.
    pub distance: f64,
    /// The point, in the world.
    pub at: PwVec3,
}

impl From<Option<CastHit>> for PwCastHit {
    fn from(hit: Option<CastHit>) -> Self {
        let Some(CastHit { id, triangle, distance, at, .. }) = hit else { return Self::default() };
        Self { blocked: 1, triangle, id, distance, at: at.into() }
    }
}

/// For each segment, whether an occluder on the layers of `blockers` stands in the way. That is quicker to find than
/// the first one that does. A large batch uses every core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_blocked(
    scene: *const PwScene,
    segments: *const PwSegment,
    segment_count: usize,
    blockers: u32,
    answers: *mut PwBool,
) -> PwStatus {
    guard(|| {
        let (scene, answers, mut found) = (shared(scene)?, List::exact("answers", answers, segment_count)?, Vec::new());
        match slice::<[[f64; 3]; 2]>("segments", segments.cast(), segment_count)? {
            &[[from, to]] => answers.fill([scene.blocked(from, to, blockers)?]),
            segments => {
                scene.blocked_many(segments, blockers, &mut found)?;
                answers.fill(found)
            }
        }
    })
}

/// For each segment, the first occluder on the layers of `blockers`. A large batch uses every core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_cast(
    scene: *const PwScene,
    segments: *const PwSegment,
    segment_count: usize,
    blockers: u32,
    hits: *mut PwCastHit,
) -> PwStatus {
    guard(|| {
        let (scene, hits, mut found) = (shared(scene)?, List::exact("hits", hits, segment_count)?, Vec::new());
        match slice::<[[f64; 3]; 2]>("segments", segments.cast(), segment_count)? {
            &[[from, to]] => hits.fill([scene.cast(from, to, blockers)?]),
            segments => {
                scene.cast_many(segments, blockers, &mut found)?;
                hits.fill(found)
            }
        }
    })
}
