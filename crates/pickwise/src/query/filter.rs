//! What a query may consider.

use std::fmt;

use glam::{DVec3, DVec4, Vec4Swizzles};

use super::Hit;
use super::occlusion::Sightline;
use super::skip::{Lookup, SkipSets};
use crate::bvh::MOST_PLANES;
use crate::scene::Attributes;
use crate::{Camera, Error, Footprint, Result, Target, check};

/// The caller's own rule: none for a veto, or a boost that divides the score.
pub(crate) type Adjust<'a> = &'a dyn Fn(&Hit) -> Option<f64>;

/// Confines a query. It works inside the search, so what it leaves out never hides anything else.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Filter<'a> {
    /// Keeps what shares a layer bit with this. All bits by default.
    pub layers: u32,
    /// The least and most distance from the ray's start to where the ray touches a shape, or else to its nearest part.
    pub range: [f64; 2],
    /// Keeps centres inside this box, given by its least and most corners.
    pub within: Option<[[f64; 3]; 2]>,
    /// Keeps centres where `a·x + b·y + c·z + d ≥ 0` for every `[a, b, c, d]`.
    pub planes: &'a [[f64; 4]],
    /// Keeps centres inside this outline on the ground.
    pub inside: Option<&'a Footprint>,
    /// Keeps centres outside this outline on the ground.
    pub outside: Option<&'a Footprint>,
    /// Keeps a cloud's points of these classes. A cloud without classes is all class 0; targets always pass.
    pub classes: Option<&'a [u8]>,
    /// Leaves out these ids.
    pub skip: &'a [u64],
    /// Leaves out everything of these owners. Their bodies among the occluders then hide nothing.
    pub skip_owners: &'a [u64],
    /// Leaves out what the occluders on these layers hide. All bits by default, and 0 looks through walls.
    pub blockers: u32,
    /// How `skip` and `skip_owners` are searched.
    lookups: [Lookup<'a>; 2],
    /// Owners that a pointer has stepped past. They are skipped, but their bodies among the occluders go on hiding things.
    pub(crate) passed: &'a [u64],
    /// The owner whose runner-up a pointer looks for. It is skipped, and goes on hiding things.
    pub(crate) leader: Option<u64>,
    /// Whether a pointer looks for the few best, for which a rougher search behind scans will do.
    pub(crate) seeks_rivals: bool,
    /// Section planes. What lies where `a·x + b·y + c·z + d < 0` for any `[a, b, c, d]` is not there: it is not picked,
    /// snapped to or selected, and hides nothing.
    pub clip: &'a [[f64; 4]],
    /// Whether `blockers` was asked for, since sight heeds it only then.
    has_blockers: bool,
    pub(crate) adjust: Option<(f64, Adjust<'a>)>,
    pub(crate) transmission: Option<&'a dyn Fn(&Sightline) -> f64>,
    pub(crate) line_of_sight: Option<&'a dyn Fn(&Sightline) -> bool>,
    /// Whether the occluders count beside `line_of_sight`.
    pub(crate) with_occluders: bool,
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::OPEN
    }
}

impl<'a> Filter<'a> {
    pub(crate) const OPEN: Self = Self {
        layers: u32::MAX,
        range: [0.0, f64::INFINITY],
        within: None,
        planes: &[],
        inside: None,
        outside: None,
        classes: None,
        skip: &[],
        skip_owners: &[],
        lookups: [Lookup::Scan; 2],
        passed: &[],
        leader: None,
        seeks_rivals: false,
        blockers: u32::MAX,
        clip: &[],
        has_blockers: false,
        adjust: None,
        transmission: None,
        line_of_sight: None,
        with_occluders: false,
    };

    /// Keeps what shares a layer bit with this.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Keeps what is from `least` to `most` away. `most` may be infinite.
    #[must_use]
    pub fn range(self, least: f64, most: f64) -> Self {
        Self { range: [least, most], ..self }
    }

    /// Keeps centres inside a box.
    #[must_use]
    pub fn within(self, min: impl Into<[f64; 3]>, max: impl Into<[f64; 3]>) -> Self {
        Self { within: Some([min.into(), max.into()]), ..self }
    }

    /// Keeps centres on the side that each plane's normal points to.
    #[must_use]
    pub fn planes(self, planes: &'a [[f64; 4]]) -> Self {
        Self { planes, ..self }
    }

    /// Keeps centres inside an outline on the ground.
    #[must_use]
    pub fn inside(self, footprint: &'a Footprint) -> Self {
        Self { inside: Some(footprint), ..self }
    }

    /// Cuts out the centres inside an outline on the ground.
    #[must_use]
    pub fn outside(self, footprint: &'a Footprint) -> Self {
        Self { outside: Some(footprint), ..self }
    }

    /// Keeps a cloud's points of these classes.
    #[must_use]
    pub fn classes(self, classes: &'a [u8]) -> Self {
        Self { classes: Some(classes), ..self }
    }

    /// Leaves out these ids. A long list may be in any order, and is quickest in ascending order.
    #[must_use]
    pub fn skip(self, skip: &'a [u64]) -> Self {
        Self { skip, lookups: [Lookup::of(skip), self.lookups[1]], ..self }
    }

    /// Leaves out everything of these owners.
    #[must_use]
    pub fn skip_owners(self, skip_owners: &'a [u64]) -> Self {
        Self { skip_owners, lookups: [self.lookups[0], Lookup::of(skip_owners)], ..self }
    }

    /// Leaves out what the occluders on these layers hide.
    #[must_use]
    pub fn blockers(self, blockers: u32) -> Self {
        Self { blockers, has_blockers: true, ..self }
    }

    /// Cuts away all that is behind any of these planes, of things and of occluders.
    #[must_use]
    pub fn clip(self, clip: &'a [[f64; 4]]) -> Self {
        Self { clip, ..self }
    }

    /// Its `blockers` if they were set, and otherwise none. That is what it adds to a vision's own.
    pub(crate) fn added_blockers(&self) -> u32 {
        if self.has_blockers || self.blockers != u32::MAX { self.blockers } else { 0 }
    }

    /// Adds the caller's own rule. It answers `None` to veto a candidate, or a boost that multiplies its weight.
    ///
    /// The search allows for boosts up to `max_boost`, and counts a larger one as that. The closure runs on the calling
    /// thread, only for candidates that might win or hide one, and perhaps more than once for one of them.
    #[must_use]
    pub fn adjust(self, max_boost: f64, adjust: &'a dyn Fn(&Hit) -> Option<f64>) -> Self {
        Self { adjust: Some((max_boost, adjust)), ..self }
    }

    /// Asks a game's own physics, in place of the scene's occluders, whether a line is clear. It runs on the calling
    /// thread.
    #[must_use]
    pub fn line_of_sight(self, is_clear: &'a dyn Fn(&Sightline) -> bool) -> Self {
        Self { line_of_sight: Some(is_clear), ..self }
    }

    /// Has the scene's occluders count as well as [`line_of_sight`](Self::line_of_sight), for a game that has some walls
    /// as meshes and others only as colliders. The function is then asked only about lines that they leave open.
    #[must_use]
    pub fn with_occluders(self, with_occluders: bool) -> Self {
        Self { with_occluders, ..self }
    }

    /// As [`line_of_sight`](Self::line_of_sight), for a function that gives the share of sight that gets along a line,
    /// from 0 to 1. Cones, outlines and awareness ask it in place of both that and the occluders. Other queries do not.
    #[must_use]
    pub fn transmission(self, share: &'a dyn Fn(&Sightline) -> f64) -> Self {
        Self { transmission: Some(share), ..self }
    }

    /// Whether sight asks one of the game's own functions, and so stays on the calling thread.
    pub(crate) fn has_own_sight(&self) -> bool {
        self.line_of_sight.is_some() || self.transmission.is_some()
    }

    /// Makes copies without the closures, on any thread.
    pub(crate) fn without_closures(&self) -> impl Fn() -> Self + Sync + use<'a> {
        let Self {
            layers,
            range,
            within,
            planes,
            inside,
            outside,
            classes,
            skip,
            skip_owners,
            blockers,
            lookups,
            passed,
            leader,
            seeks_rivals,
            clip,
            has_blockers,
            ..
        } = *self;
        move || Self {
            layers,
            range,
            within,
            planes,
            inside,
            outside,
            classes,
            skip,
            skip_owners,
            blockers,
            lookups,
            passed,
            leader,
            seeks_rivals,
            clip,
            has_blockers,
            ..Self::OPEN
        }
    }

    /// Whether a list is long and out of order, so that a query should go through [`Self::with_sets`].
    #[inline]
    pub(crate) fn needs_sets(&self) -> bool {
        self.lookups[0].scans_long(self.skip) || self.lookups[1].scans_long(self.skip_owners)
    }

    /// The same filter, which hashes its long lists into fresh `sets` once that pays.
    pub(crate) fn with_sets(mut self, sets: &'a SkipSets) -> Self {
        self.lookups =
            [self.lookups[0].with(self.skip, &sets.ids), self.lookups[1].with(self.skip_owners, &sets.owners)];
        self
    }

    /// As [`Self::with_sets`], for sets that are kept between frames. A list is hashed again only if it has changed.
    pub(crate) fn with_kept_sets(self, sets: &'a mut SkipSets) -> Self {
        sets.ids.refresh(self.skip, self.lookups[0]);
        sets.owners.refresh(self.skip_owners, self.lookups[1]);
        self.with_sets(sets)
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        let [least, most] = self.range;
        if check::non_negative("range", least)? > check::limit("range", most)? {
            return Err(Error::invalid("range", format!("must not start at {least}, past its end at {most}")));
        }
        if let Some([min, max]) = self.within
            && !(0..3).all(|axis| min[axis] <= max[axis])
        {
            return Err(Error::invalid("within", format!("must go from least to most, not {min:?} to {max:?}")));
        }
        for (field, planes) in [("planes", self.planes), ("clip", self.clip)] {
            for &[a, b, c, d] in planes {
                check::direction(field, check::vector(field, [a, b, c])?.into())?;
                check::finite(field, d)?;
            }
        }
        self.adjust.map_or(Ok(()), |(max_boost, _)| check::positive("max_boost", max_boost).map(drop))
    }

    /// Whether a target passes all but the range, the closures and the blockers.
    #[inline]
    pub(crate) fn admits(&self, id: u64, target: &Target) -> bool {
        self.keeps(id, &target.attributes(id)) && self.encloses(target.at.into())
    }

    /// Whether a thing passes by its id and its attributes. Its geometry has still to.
    #[inline]
    pub(crate) fn keeps(&self, id: u64, thing: &Attributes) -> bool {
        thing.live_layers() & self.layers != 0 && !self.skips(id, thing.owner)
    }

    #[inline]
    pub(crate) fn skips(&self, id: u64, owner: u64) -> bool {
        self.looks_through(id, owner) || self.leader == Some(owner)
    }

    /// Whether a thing is skipped so that it hides nothing either.
    #[inline]
    pub(crate) fn looks_through(&self, id: u64, owner: u64) -> bool {
        self.skips_id(id) || self.skips_owner(owner) || self.passed.contains(&owner)
    }

    #[inline]
    pub(crate) fn skips_id(&self, id: u64) -> bool {
        self.lookups[0].contains(self.skip, id)
    }

    #[inline]
    pub(crate) fn skips_owner(&self, owner: u64) -> bool {
        self.lookups[1].contains(self.skip_owners, owner)
    }

    #[inline(always)]
    pub(crate) fn encloses(&self, at: DVec3) -> bool {
        let has_region =
            self.within.is_some() | self.inside.is_some() | self.outside.is_some() | !self.planes.is_empty();
        !has_region || self.region_holds(at)
    }

    fn region_holds(&self, at: DVec3) -> bool {
        self.within.is_none_or(|[min, max]| at.cmpge(min.into()).all() && at.cmple(max.into()).all())
            && self.planes.iter().map(|&plane| DVec4::from(plane)).all(|plane| plane.xyz().dot(at) + plane.w >= 0.0)
            && self.inside.is_none_or(|footprint| footprint.contains(at))
            && self.outside.is_none_or(|footprint| !footprint.contains(at))
    }

    /// Whether the outlines on the ground keep all of a box, or none of it. None if they may keep a part.
    #[inline]
    pub(crate) fn outlines_keep(&self, centre: DVec3, half: DVec3) -> Option<bool> {
        let inside = self.inside.map_or(Some(true), |footprint| footprint.holds_box(centre, half));
        let outside =
            self.outside.map_or(Some(true), |footprint| footprint.holds_box(centre, half).map(|is_in| !is_in));
        if inside == Some(false) || outside == Some(false) { Some(false) } else { inside.and(outside) }
    }

    #[inline]
    pub(crate) fn reaches(&self, distance: f64) -> bool {
        (self.range[0]..=self.range[1]).contains(&distance)
    }

    #[inline]
    pub(crate) fn keeps_class(&self, class: u8) -> bool {
        self.classes.is_none_or(|classes| classes.contains(&class))
    }

    /// The boost that the caller's closure gives a hit, or none after a veto.
    pub(crate) fn boost(&self, hit: &Hit) -> Result<Option<f64>> {
        let Some((most, adjust)) = self.adjust else { return Ok(Some(1.0)) };
        match adjust(hit) {
            None => Ok(None),
            Some(boost) if boost > 0.0 => Ok(Some(boost.min(most))),
            Some(boost) => Err(Error::invalid("adjust", format!("must answer a boost above 0, not {boost:?}"))),
        }
    }

    /// Whether a section cuts a point away. One that only rounding puts behind a plane is on it, and stays.
    #[inline]
    pub(crate) fn cuts(&self, at: DVec3) -> bool {
        self.clip.iter().any(|&plane| lenient_height(plane.into(), at) < 0.0)
    }

    /// The part of a stretch of the line `from + t · delta` that the section leaves.
    #[inline]
    pub(crate) fn uncut(&self, from: DVec3, delta: DVec3, [mut least, mut most]: [f64; 2]) -> Option<[f64; 2]> {
        for plane in self.clip.iter().map(|&plane| DVec4::from(plane)) {
            let (start, speed) = (lenient_height(plane, from), plane.xyz().dot(delta));
            match speed {
                0.0 if start < 0.0 => return None,
                0.0 => {}
                ..0.0 => most = most.min(-start / speed),
                _ => least = least.max(-start / speed),
            }
        }
        (least <= most).then_some([least, most])
    }

    /// The section's planes, for offsets from `origin`.
    #[inline]
    pub(crate) fn clip_from(&self, origin: DVec3) -> impl Iterator<Item = DVec4> + use<'a> {
        self.clip.iter().map(move |&plane| DVec4::from(plane).with_w(lenient_height(plane.into(), origin)))
    }

    /// Hands over as many of its planes as a traversal can use, after a camera's near and far planes.
    #[inline]
    pub(crate) fn with_planes<T>(&self, camera: Option<&Camera>, run: impl FnOnce(&[DVec4]) -> T) -> T {
        let mut room;
        let mut planes: &[DVec4] = &[];
        if camera.is_some()
            || self.within.is_some()
            || self.inside.is_some()
            || !self.planes.is_empty()
            || !self.clip.is_empty()
        {
            room = [DVec4::ZERO; MOST_PLANES];
            let mut count = 0;
            let mut keep = |plane| {
                if count < MOST_PLANES {
                    room[count] = plane;
                    count += 1;
                }
            };
            camera.into_iter().flat_map(Camera::depth_planes).for_each(&mut keep);
            self.each_plane(keep);
            planes = &room[..count];
        }
        run(planes)
    }

    /// The box, the planes and the section, all as planes. Part of all that is kept is inside each.
    pub(crate) fn each_plane(&self, mut take: impl FnMut(DVec4)) {
        if let Some([min, max]) = self.within {
            for (axis, normal) in DVec3::AXES.iter().enumerate() {
                take(normal.extend(-min[axis]));
                take((-*normal).extend(max[axis]));
            }
        }
        self.planes.iter().chain(self.clip).for_each(|&plane| take(plane.into()));
        self.inside.iter().flat_map(|footprint| footprint.planes()).for_each(take);
    }
}

/// The height of a point over a plane, with the rounding of `f64` in its favour.
#[inline]
pub(super) fn lenient_height(plane: DVec4, at: DVec3) -> f64 {
    plane.xyz().dot(at) + plane.w + (plane.xyz().abs().dot(at.abs()) + plane.w.abs()) * (16.0 * f64::EPSILON)
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { layers, range, within, planes, classes, skip, skip_owners, blockers, clip, .. } = self;
        f.debug_struct("Filter")
            .field("layers", layers)
            .field("range", range)
            .field("within", within)
            .field("planes", planes)
            .field("inside", &self.inside)
            .field("outside", &self.outside)
            .field("classes", classes)
            .field("skip", skip)
            .field("skip_owners", skip_owners)
            .field("blockers", blockers)
            .field("clip", clip)
            .finish_non_exhaustive()
    }
}
