//! Why an owner is seen or not.

use pickwise::sight::{Unseen, Verdict};

use super::{PwObserver, PwVision, observer_of};
use crate::abi::{List, Out, guard, shared};
use crate::{PwBool, PwFilter, PwScene, PwStatus, PwVec3, flagged, with_filter};

/// Why an owner is not seen: the first test that it fails, for the part of it that gets furthest.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwUnseen {
    /// It is seen.
    None = 0,
    /// It is disabled, on other layers, left out by the filter, or the observer itself.
    Filtered = 1,
    /// It is too far away for every cone, or for those that face it.
    OutOfRange = 2,
    /// It is near enough, but no cone faces it.
    OutsideCone = 3,
    /// It is in view, but behind something.
    Hidden = 4,
}

/// Whether an observer sees one owner, and if not, why.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwVerdict {
    /// The owner.
    pub id: u64,
    /// The id of the owner's target that the rest is about.
    pub part: u64,
    /// The centre of that target.
    pub at: PwVec3,
    /// From the eye to that centre.
    pub distance: f64,
    /// Degrees between the direction of view and that centre.
    pub angle: f64,
    /// Where a sight line to draw would end: at a point that shows, on the occluder in the way, or else at `at`.
    pub line_end: PwVec3,
    /// An estimate of the share that shows, and 0 when unseen.
    pub exposure: f64,
    /// The first occluder in the way, if one of the scene's hides it.
    pub occluder: u64,
    /// Why it is not seen.
    pub unseen: PwUnseen,
    /// The position of the cone that it is seen in, if any.
    pub cone: u32,
    /// Whether `cone` is given.
    pub has_cone: PwBool,
    /// Whether `occluder` is given.
    pub has_occluder: PwBool,
}

impl From<Verdict> for PwVerdict {
    fn from(verdict: Verdict) -> Self {
        let Verdict { id, part, distance, angle, exposure, .. } = verdict;
        let (unseen, occluder) = match verdict.unseen {
            None => (PwUnseen::None, None),
            Some(Unseen::OutOfRange) => (PwUnseen::OutOfRange, None),
            Some(Unseen::OutsideCone) => (PwUnseen::OutsideCone, None),
            Some(Unseen::Hidden { occluder, .. }) => (PwUnseen::Hidden, occluder),
            Some(Unseen::Filtered) => (PwUnseen::Filtered, None),
            Some(_) => unreachable!("every reason is listed"),
        };
        let (has_occluder, occluder) = flagged(occluder);
        let (has_cone, cone) = flagged(verdict.cone.map(|cone| cone as u32));
        let (at, line_end) = (verdict.at.into(), verdict.line_end.into());
        Self { id, part, at, distance, angle, line_end, exposure, occluder, unseen, cone, has_cone, has_occluder }
    }
}

/// Whether the observer sees one owner, as `pw_scene_see` would have it, and if not, why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_verdict(
    scene: *const PwScene,
    observer: *const PwObserver,
    vision: *const PwVision,
    filter: *const PwFilter,
    owner: u64,
    verdict: *mut PwVerdict,
) -> PwStatus {
    guard(|| {
        let (scene, mut room) = (shared(scene)?, None);
        let observer = observer_of(observer, vision, &mut room)?;
        with_filter(filter, &mut |filter| Out::new("verdict", verdict)?.put(scene.verdict(&observer, filter, owner)?))
    })
}

/// Lists the verdict on every owner of a target, by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_verdicts(
    scene: *const PwScene,
    observer: *const PwObserver,
    vision: *const PwVision,
    filter: *const PwFilter,
    verdicts: *mut PwVerdict,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        let (scene, mut room) = (shared(scene)?, None);
        let observer = observer_of(observer, vision, &mut room)?;
        with_filter(filter, &mut |filter| {
            let (list, mut found) = (List::new("verdicts", verdicts, capacity, count)?, Vec::new());
            scene.verdicts(&observer, filter, &mut found)?;
            list.fill(found)
        })
    })
}
