//! One observer's query, in two phases. The first finds the targets in its cones, and takes no casts. The second casts
//! at them to find which are hidden.

use glam::DVec3;

use super::field_of_view::FieldOfView;
use super::view_cone::ViewCone;
use super::{Observer, Seen, Test};
use crate::bvh::mesh::PACKET;
use crate::bvh::set_bits;
use crate::geometry::Solid;
use crate::query::Volume;
use crate::query::occlusion::{Sightline, Visibility};
use crate::{Filter, Ray, Result, Scene, Shape, Target};

pub(crate) struct SightQuery<'a> {
    pub scene: &'a Scene,
    pub fov: FieldOfView,
    pub visibility: Visibility<'a>,
    pub test: Test,
    /// The owner who looks.
    pub owner: Option<u64>,
    filter: &'a Filter<'a>,
    layers: u32,
}

impl<'a> SightQuery<'a> {
    /// Takes a filter that has been checked.
    pub fn new(scene: &'a Scene, observer: &Observer, filter: &'a Filter<'a>) -> Result<Self> {
        let vision = observer.vision;
        let blockers = vision.blockers | filter.added_blockers();
        let visibility = Visibility { blockers, opaque_only: true, ..Visibility::new(scene, filter) };
        let (fov, layers) = (FieldOfView::new(observer, scene.up().into())?, vision.layers & filter.layers);
        Ok(Self { scene, fov, visibility, test: vision.test, owner: observer.owner, filter, layers })
    }

    /// Whether a target counts at all, wherever the observer looks.
    pub fn admits(&self, id: u64, target: &Target) -> bool {
        target.layers & self.layers != 0
            && self.owner != Some(target.owner.unwrap_or(id))
            && (self.filter.range == Filter::OPEN.range
                || self.filter.reaches(self.solid(target).distance_from(self.fov.eye)))
            && self.filter.admits(id, target)
    }

    /// What the test looks at: the shape, or only its centre.
    pub fn solid(&self, target: &Target) -> Solid {
        if self.test == Test::Centre { Solid { at: target.at.into(), shape: Shape::Point } } else { target.solid() }
    }

    /// False when everything in view is sure to show in full.
    pub fn takes_casts(&self) -> bool {
        self.visibility.can_hide() || self.has_own_sight()
    }

    /// Gives each of up to 32 points of an owner the share of sight that gets to it from the eye.
    pub fn trace(&self, owner: u64, points: &[DVec3], shares: &mut [f64]) {
        if self.filter.transmission.is_some() {
            return points.iter().zip(shares).for_each(|(&point, share)| *share = self.own_share(point, Some(owner)));
        }
        let (clear, dims) = (self.visibility.clear_each(self.fov.eye, points, &|_| owner, self.owner), self.dims());
        for (index, (&point, share)) in points.iter().zip(shares).enumerate() {
            *share = f64::from(clear >> index & 1);
            if dims && *share > 0.0 {
                let blockers = self.visibility.except([Some(owner), self.owner]);
                *share = self.scene.occluders.transmitted(self.fov.eye, point, blockers);
            }
        }
    }

    /// Whether any occluder only dims sight.
    fn dims(&self) -> bool {
        self.scene.occluders.translucent > 0 && self.heeds_occluders()
    }

    /// False when one of the game's functions is asked in their place.
    pub fn heeds_occluders(&self) -> bool {
        self.visibility.heeds_occluders() && self.filter.transmission.is_none()
    }

    /// Whether one of the game's functions is asked.
    pub fn has_own_sight(&self) -> bool {
        self.filter.has_own_sight()
    }

    /// The share of sight that gets to a point, by whichever function the game has given.
    pub fn own_share(&self, to: DVec3, owner: Option<u64>) -> f64 {
        let (from, observer, blockers) = (self.fov.eye, self.owner, self.visibility.blockers);
        match self.filter.transmission {
            Some(_) if self.filter.cuts(to) => 0.0,
            Some(share) if from != to => {
                let share = share(&Sightline { from: from.into(), to: to.into(), owner, observer, blockers });
                if share > 0.0 { share.min(1.0) } else { 0.0 }
            }
            Some(_) => 1.0,
            None => f64::from(self.visibility.clear(from, to, owner, observer)),
        }
    }

    /// Appends the owners that show, by id.
    pub fn see(&self, observer: usize, seen: &mut Vec<Seen>) {
        if self.test == Test::Centre && !self.has_own_sight() && !self.dims() {
            return self.see_centres(observer, seen);
        }
        let (mut read, mut written) = (seen.len(), seen.len());
        self.gather(observer, seen);
        while let Some(&Seen { id, .. }) = seen.get(read) {
            let parts = seen[read..].iter().take_while(|part| part.id == id).count();
            if let Some(found) =
                self.sighting(&seen[read..read + parts], &mut |points, shares| self.trace(id, points, shares))
            {
                seen[written] = found;
                written += 1;
            }
            read += parts;
        }
        seen.truncate(written);
    }

    /// Casts to centres in the order of the index, where neighbours make a tight ray packet. Only the targets that
    /// show are read in full and sorted.
    fn see_centres(&self, observer: usize, seen: &mut Vec<Seen>) {
        let (start, eye) = (seen.len(), self.fov.eye);
        let mut cast = |centres: &[DVec3], found: &[(usize, Option<usize>); PACKET]| {
            let owner = |index: usize| {
                let (id, target) = self.scene.target_in(found[index].0);
                target.owner.unwrap_or(id)
            };
            for index in set_bits(self.visibility.clear_each(eye, centres, &owner, self.owner)) {
                let ((part, target), cone) = (self.scene.target_in(found[index].0), found[index].1);
                if self.admits(part, &target) {
                    let (id, at, distance) = (target.owner.unwrap_or(part), target.at, eye.distance(centres[index]));
                    seen.push(Seen { observer, id, part, at, distance, glimpse: at, cone, exposure: 1.0 });
                }
            }
        };
        let (mut centres, mut found, mut waiting) = ([DVec3::ZERO; PACKET], [(0, None); PACKET], 0);
        for cone in self.fov.cones() {
            self.scene.visit_centres(&self.volume(cone), self.layers, |slot, at| {
                if self.fov.cone_holding(at).is_some_and(|own| own.index == cone.index) && self.filter.encloses(at) {
                    (centres[waiting], found[waiting]) = (at, (slot, cone.index));
                    waiting = (waiting + 1) % PACKET;
                    if waiting == 0 {
                        cast(&centres, &found);
                    }
                }
            });
        }
        cast(&centres[..waiting], &found);

        seen[start..].sort_unstable_by_key(|part| (part.id, part.part));
        let mut last = None;
        seen.extract_if(start.., |part| last.replace(part.id) == Some(part.id)).for_each(drop);
    }

    /// Appends an entry for each target that is in view if nothing hides it, by owner and then by id.
    pub fn gather(&self, observer: usize, parts: &mut Vec<Seen>) {
        let start = parts.len();
        for cone in self.fov.cones() {
            self.scene.visit_targets(&self.volume(cone), self.layers, |id, target| {
                if self.admits(id, target) {
                    parts.extend(self.in_view(observer, id, target).filter(|part| part.cone == cone.index));
                }
            });
        }
        parts[start..].sort_unstable_by_key(|part| (part.id, part.part));
    }

    /// What to search for a cone. A target that comes up for several is taken from the one that it is reported in.
    fn volume(&self, cone: &ViewCone) -> Volume<'static> {
        Volume::cone(&Ray { start: self.fov.eye, dir: self.fov.ahead() }, cone.widest(), cone.range)
    }

    #[inline]
    pub fn in_view(&self, observer: usize, id: u64, target: &Target) -> Option<Seen> {
        let (glimpse, cone) = self.fov.overlap(&self.solid(target))?;
        Some(Seen {
            observer,
            id: target.owner.unwrap_or(id),
            part: id,
            at: target.at,
            distance: self.fov.eye.distance(target.at.into()),
            glimpse: glimpse.into(),
            cone: cone.index,
            exposure: 1.0,
        })
    }
}
