//! Why a pick came out as it did.

use pickwise::{Candidate, Outcome, Work};

use super::{PwAim, PwRule, aim_of, rule_of};
use crate::abi::{List, Out, guard, shared};
use crate::{PwBool, PwFilter, PwScene, PwStatus, PwVec3, flagged, with_filter};

/// How a candidate fared.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwOutcome {
    /// It is the pick.
    Picked = 0,
    /// It qualifies, and another ranks higher.
    Outscored = 1,
    /// It has a score no worse than the pick's, but the pick is a direct hit that comes first.
    AfterDirectHit = 2,
    /// It is disabled.
    Disabled = 3,
    /// It is on none of the filter's layers.
    OtherLayer = 4,
    /// The filter skips its id or its owner.
    Skipped = 5,
    /// The filter does not keep its class.
    OtherClass = 6,
    /// It is outside the filter's range.
    OutOfRange = 7,
    /// It is outside the filter's box or planes.
    Clipped = 8,
    /// It is behind the ray's start or the near plane.
    Behind = 9,
    /// It is beyond the far plane.
    PastFar = 10,
    /// It is further from the ray than the largest angle.
    OutsideCone = 11,
    /// It, or the pointer, is outside the viewport.
    OffScreen = 12,
    /// The ray misses it, or the pointer is outside its zone.
    Missed = 13,
    /// A nearer surface lies in front of it.
    BehindSurface = 14,
    /// The caller's callback vetoed it.
    Vetoed = 15,
    /// Something hides it.
    Hidden = 16,
    /// The filter's section cuts away all of it that is near the pointer.
    CutAway = 17,
}
mirror!(PwOutcome = Outcome: Picked, Outscored, AfterDirectHit, Disabled, OtherLayer, Skipped, OtherClass, OutOfRange,
    Clipped, Behind, PastFar, OutsideCone, OffScreen, Missed, BehindSurface, Vetoed, Hidden, CutAway);

/// A thing near the aim, with the parts of its score.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwCandidate {
    /// The id of the target, the mesh or the cloud.
    pub id: u64,
    /// As a hit's `at`. For a mesh that is left out, its place nearest the pointer.
    pub at: PwVec3,
    /// From the ray's start to `at`.
    pub distance: f64,
    /// From the ray to `at`, in degrees.
    pub angle: f64,
    /// From the pointer to `at` on screen, if there is a camera and `at` is in front of it.
    pub pixels: f64,
    /// Its weight.
    pub weight: f64,
    /// Its size, as the rule sees it.
    pub size: f64,
    /// How far along the ray it first meets the shape, if it does.
    pub touch: f64,
    /// The rule's score, if it got as far as having one.
    pub score: f64,
    /// The id of the thing that hides it.
    pub hidden_by: u64,
    /// The id of the occluder that hides it.
    pub hidden_by_occluder: u64,
    /// For a cloud, the point's position in the caller's array.
    pub index: u32,
    /// How it fared.
    pub outcome: PwOutcome,
    /// Whether `index` is given.
    pub has_index: PwBool,
    /// Whether `pixels` is given.
    pub has_pixels: PwBool,
    /// Whether `touch` is given.
    pub has_touch: PwBool,
    /// Whether `score` is given.
    pub has_score: PwBool,
    /// Whether `hidden_by` is given.
    pub has_hidden_by: PwBool,
    /// Whether `hidden_by_occluder` is given.
    pub has_hidden_by_occluder: PwBool,
}

impl From<Candidate> for PwCandidate {
    fn from(from: Candidate) -> Self {
        let Candidate { id, distance, angle, weight, size, .. } = from;
        let ((has_index, index), (has_pixels, pixels)) = (flagged(from.index), flagged(from.pixels));
        let ((has_touch, touch), (has_score, score)) = (flagged(from.touch), flagged(from.score));
        let (has_hidden_by, hidden_by) = flagged(from.hidden_by);
        let (has_hidden_by_occluder, hidden_by_occluder) = flagged(from.hidden_by_occluder);
        Self {
            id,
            at: from.at.into(),
            distance,
            angle,
            pixels,
            weight,
            size,
            touch,
            score,
            hidden_by,
            hidden_by_occluder,
            index,
            outcome: from.outcome.into(),
            has_index,
            has_pixels,
            has_touch,
            has_score,
            has_hidden_by,
            has_hidden_by_occluder,
        }
    }
}

/// How much of the index a pick looked at.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwWork {
    /// Nodes opened.
    pub nodes: u64,
    /// Leaves tested.
    pub leaves: u64,
    /// Candidates scored exactly.
    pub scored: u64,
}

/// Lists the best `most` hits, and then what became of the `most` things nearest the ray: up to twice `most` in all.
/// It looks at every target, so it is for tools. `rule` and `work` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_explain(
    scene: *const PwScene,
    aim: *const PwAim,
    rule: *const PwRule,
    filter: *const PwFilter,
    most: usize,
    work: *mut PwWork,
    candidates: *mut PwCandidate,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        let (scene, mut room) = (shared(scene)?, None);
        let (aim, rule) = (aim_of(aim, &mut room)?, rule_of(rule)?);
        with_filter(filter, &mut |filter| {
            let candidates = List::new("candidates", candidates, capacity, count)?;
            let explanation = scene.search(aim, rule).filter(filter).explain(most)?;
            let Work { nodes, leaves, scored, .. } = explanation.work;
            Out::optional("work", work)?.put(PwWork { nodes, leaves, scored })?;
            candidates.fill(explanation.candidates)
        })
    })
}
