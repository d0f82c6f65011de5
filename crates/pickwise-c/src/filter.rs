//! What a query may consider, and what its callbacks are shown.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use pickwise::sight::Sightline;
use pickwise::{Filter, Footprint, Hit};

use crate::abi::{HasSize, Result, guard, init, load, slice};
use crate::{PwBool, PwBounds, PwHit, PwPlane, PwStatus, PwVec3, flagged, given};

/// One question to a game's own physics: is the way between these points clear?
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwSightline {
    /// The eye.
    pub from: PwVec3,
    /// The point looked at, which lies inside the thing.
    pub to: PwVec3,
    /// The owner of the thing looked at, whose colliders must not block. None for the outline of a cone.
    pub owner: u64,
    /// The owner who is looking, if the query names one, whose colliders must not block either.
    pub observer: u64,
    /// The query's mask of what blocks, for the callback to read as it likes.
    pub blockers: u32,
    /// Whether `owner` is given.
    pub has_owner: PwBool,
    /// Whether `observer` is given.
    pub has_observer: PwBool,
}

impl From<&Sightline> for PwSightline {
    fn from(line: &Sightline) -> Self {
        let ((has_owner, owner), (has_observer, observer)) = (flagged(line.owner), flagged(line.observer));
        let (from, to, blockers) = (line.from.into(), line.to.into(), line.blockers);
        Self { from, to, owner, observer, blockers, has_owner, has_observer }
    }
}

/// The caller's own rule: 0 vetoes a candidate, 1 leaves it alone, and any other boost divides its score. It is asked
/// only about candidates that might win, and perhaps more than once about one.
pub type PwAdjustFn = Option<unsafe extern "C" fn(context: *mut c_void, hit: *const PwHit) -> f64>;

/// Says whether a line is clear.
pub type PwLineOfSightFn = Option<unsafe extern "C" fn(context: *mut c_void, line: *const PwSightline) -> PwBool>;

/// Gives the share of sight that gets along a line, from 0 to 1.
pub type PwTransmissionFn = Option<unsafe extern "C" fn(context: *mut c_void, line: *const PwSightline) -> f64>;

/// Confines a query, inside the search, so that what it leaves out never hides anything else. Wherever a function
/// takes one, NULL stands for the defaults.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwFilter {
    /// Set by `pw_filter_init`.
    pub struct_size: u32,
    /// Keeps what shares a layer bit with this. All bits by default.
    pub layers: u32,
    /// Leaves out what the occluders on these layers hide. All bits by default, and 0 looks through walls.
    pub blockers: u32,
    /// Whether sight adds `blockers` to a vision's own even when they are all bits. It always adds any other value.
    pub has_blockers: PwBool,
    /// Whether `within` is given.
    pub has_within: PwBool,
    /// The least distance from the ray's start to where the ray touches a shape, or else to its nearest part.
    pub min_range: f64,
    /// The greatest such distance, which may be infinite.
    pub max_range: f64,
    /// Keeps centres inside this box.
    pub within: PwBounds,
    /// The largest boost that `adjust` gives. A larger one counts as this.
    pub max_boost: f64,
    /// Keeps centres on the inner side of all of these.
    pub planes: *const PwPlane,
    /// How many `planes` there are.
    pub plane_count: usize,
    /// Section planes. What is outside any of them is not there: it is not picked, snapped to or selected, and hides
    /// nothing.
    pub clip: *const PwPlane,
    /// How many planes `clip` has.
    pub clip_count: usize,
    /// Keeps centres inside the outline on the ground through these corners, which may be concave. Up is the axis that it
    /// faces most. NULL keeps all.
    pub inside: *const PwVec3,
    /// How many corners `inside` has.
    pub inside_count: usize,
    /// Cuts out the centres inside such an outline. May be NULL.
    pub outside: *const PwVec3,
    /// How many corners `outside` has.
    pub outside_count: usize,
    /// Keeps a cloud's points of these classes. NULL keeps all.
    pub classes: *const u8,
    /// How many `classes` there are.
    pub class_count: usize,
    /// Leaves out these ids.
    pub skip: *const u64,
    /// How many ids `skip` has.
    pub skip_count: usize,
    /// Leaves out everything of these owners. Their bodies among the occluders then hide nothing.
    pub skip_owners: *const u64,
    /// How many owners `skip_owners` has.
    pub skip_owner_count: usize,
    /// Vetoes or boosts candidates. May be NULL.
    pub adjust: PwAdjustFn,
    /// Passed to `adjust`.
    pub adjust_context: *mut c_void,
    /// Is asked in place of the scene's occluders. May be NULL.
    pub line_of_sight: PwLineOfSightFn,
    /// Passed to `line_of_sight`.
    pub line_of_sight_context: *mut c_void,
    /// Whether the occluders count as well as `line_of_sight`, which is then asked only about lines that they leave open.
    pub with_occluders: PwBool,
    /// Is asked by cones, outlines and awareness, in place of both `line_of_sight` and the occluders. May be NULL.
    pub transmission: PwTransmissionFn,
    /// Passed to `transmission`.
    pub transmission_context: *mut c_void,
}
unsafe impl HasSize for PwFilter {}

impl Default for PwFilter {
    fn default() -> Self {
        let Filter { layers, blockers, range: [min_range, max_range], .. } = Filter::default();
        Self {
            struct_size: Self::SIZE,
            layers,
            blockers,
            has_blockers: 0,
            has_within: 0,
            min_range,
            max_range,
            within: PwBounds::default(),
            max_boost: 1.0,
            planes: null(),
            plane_count: 0,
            clip: null(),
            clip_count: 0,
            inside: null(),
            inside_count: 0,
            outside: null(),
            outside_count: 0,
            classes: null(),
            class_count: 0,
            skip: null(),
            skip_count: 0,
            skip_owners: null(),
            skip_owner_count: 0,
            adjust: None,
            adjust_context: null_mut(),
            line_of_sight: None,
            line_of_sight_context: null_mut(),
            with_occluders: 0,
            transmission: None,
            transmission_context: null_mut(),
        }
    }
}

/// Fills in the defaults, which leave out only what occluders hide.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_filter_init(filter: *mut PwFilter, size: usize) -> PwStatus {
    guard(|| init("filter", filter, size, PwFilter::default()))
}

#[inline]
unsafe fn footprint(name: &str, corners: *const PwVec3, count: usize) -> Result<Option<Footprint>> {
    if corners.is_null() && count == 0 {
        Ok(None)
    } else {
        Ok(Some(Footprint::new(slice(name, corners.cast(), count)?)?))
    }
}

/// Runs a query with the core's filter, whose closures live on this stack frame.
pub(crate) unsafe fn with_filter(raw: *const PwFilter, query: &mut dyn FnMut(&Filter<'_>) -> Result) -> Result {
    if raw.is_null() {
        return query(&Filter::default());
    }
    let raw = load("filter", raw)?;
    let mut filter = Filter::default()
        .layers(raw.layers)
        .range(raw.min_range, raw.max_range)
        .clip(slice("clip", raw.clip.cast(), raw.clip_count)?)
        .planes(slice("planes", raw.planes.cast(), raw.plane_count)?)
        .skip(slice("skip", raw.skip, raw.skip_count)?)
        .skip_owners(slice("skip_owners", raw.skip_owners, raw.skip_owner_count)?);
    // As a field, so that the default of all bits adds nothing to a vision's own mask.
    filter.blockers = raw.blockers;
    if raw.has_blockers != 0 {
        filter = filter.blockers(raw.blockers);
    }
    filter.within = given(raw.has_within, [raw.within.min.into(), raw.within.max.into()]);
    let inside = footprint("inside", raw.inside, raw.inside_count)?;
    let outside = footprint("outside", raw.outside, raw.outside_count)?;
    (filter.inside, filter.outside) = (inside.as_ref(), outside.as_ref());
    if !raw.classes.is_null() || raw.class_count > 0 {
        filter = filter.classes(slice("classes", raw.classes, raw.class_count)?);
    }
    let adjust = raw.adjust.map(|adjust| {
        move |hit: &Hit| Some(adjust(raw.adjust_context, &PwHit::from(*hit))).filter(|&boost| boost != 0.0)
    });
    let is_clear = raw
        .line_of_sight
        .map(|is_clear| move |line: &Sightline| is_clear(raw.line_of_sight_context, &PwSightline::from(line)) != 0);
    let share =
        raw.transmission.map(|share| move |line: &Sightline| share(raw.transmission_context, &PwSightline::from(line)));
    if let Some(share) = &share {
        filter = filter.transmission(share);
    }
    if let Some(adjust) = &adjust {
        filter = filter.adjust(raw.max_boost, adjust);
    }
    if let Some(is_clear) = &is_clear {
        filter = filter.line_of_sight(is_clear).with_occluders(raw.with_occluders != 0);
    }
    query(&filter)
}
