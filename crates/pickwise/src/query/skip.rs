//! Looking an id up in a filter's `skip` or `skip_owners`, at a cost that does not grow with the list.
//!
//! A short list is scanned, and one in ascending order is searched by halving. Any other list is scanned until that has
//! cost about as much as hashing it would, and is hashed then. So a query that asks about a few ids allocates nothing,
//! and one that asks about thousands reads the list a fixed number of times.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use foldhash::HashSet;

/// Up to this many ids, a scan is as quick as anything.
const SHORT: usize = 32;
/// Hashing a list costs about as much as this many scans of it.
const SCANS: u32 = 16;

/// How one list is searched.
#[derive(Clone, Copy)]
pub(super) enum Lookup<'a> {
    Scan,
    /// This slice is in ascending order. The lists are public fields, so it may have been replaced since.
    Ascending(&'a [u64]),
    Hashed(&'a IdSet),
}

impl<'a> Lookup<'a> {
    pub fn of(ids: &'a [u64]) -> Self {
        if ids.len() > SHORT && ids.is_sorted() { Self::Ascending(ids) } else { Self::Scan }
    }

    /// The same, with somewhere to hash the list if it needs that. `set` must serve no other list.
    #[inline]
    pub fn with(self, ids: &[u64], set: &'a IdSet) -> Self {
        if self.scans_long(ids) { Self::Hashed(set) } else { self }
    }

    #[inline]
    pub fn scans_long(self, ids: &[u64]) -> bool {
        ids.len() > SHORT
            && match self {
                Self::Scan => true,
                Self::Ascending(sorted) => !std::ptr::eq(sorted, ids),
                Self::Hashed(_) => false,
            }
    }

    #[inline]
    pub fn contains(&self, ids: &[u64], id: u64) -> bool {
        !ids.is_empty() && if ids.len() <= SHORT { ids.contains(&id) } else { self.contains_in_long(ids, id) }
    }

    fn contains_in_long(&self, ids: &[u64], id: u64) -> bool {
        match *self {
            Self::Ascending(sorted) if std::ptr::eq(sorted, ids) => ids.binary_search(&id).is_ok(),
            Self::Hashed(set) if set.is_due() => set.hashed.get_or_init(|| read(ids).copied().collect()).contains(&id),
            _ => read(ids).as_slice().contains(&id),
        }
    }
}

/// The hash set of one list, built when it is first worth it.
#[derive(Debug, Default)]
pub(super) struct IdSet {
    scans: AtomicU32,
    hashed: OnceLock<HashSet<u64>>,
    /// What was hashed, for a set that outlives its query.
    source: Vec<u64>,
}

impl IdSet {
    fn is_due(&self) -> bool {
        self.hashed.get().is_some() || self.scans.fetch_add(1, Ordering::Relaxed) >= SCANS
    }

    /// Hashes a list that needs it, unless it is the same as last time. The memory is reused.
    pub fn refresh(&mut self, ids: &[u64], lookup: Lookup<'_>) {
        if lookup.scans_long(ids) && self.source != ids {
            let mut hashed = self.hashed.take().unwrap_or_default();
            hashed.clear();
            hashed.extend(read(ids));
            self.hashed = hashed.into();
            ids.clone_into(&mut self.source);
        }
    }
}

/// Room to hash a filter's two lists. A query has its own, and a state machine keeps one from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct SkipSets {
    pub(super) ids: IdSet,
    pub(super) owners: IdSet,
}

impl Clone for SkipSets {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Goes through a whole long list, which tests count.
fn read(ids: &[u64]) -> std::slice::Iter<'_, u64> {
    #[cfg(test)]
    tests::PASSES.set(tests::PASSES.get() + 1);
    ids.iter()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::SCANS;
    use crate::awareness::Awareness;
    use crate::pointer::Pointer;
    use crate::sight::{Observer, Test, Vision};
    use crate::targeting::{Action, Frame, Targeter};
    use crate::{Angle, Camera, Filter, Polygon, Pose, Ray, Scene, Target};

    thread_local! {
        /// How often this thread has scanned or hashed a long list.
        pub static PASSES: Cell<u32> = const { Cell::new(0) };
    }

    /// The owners that each kind of query finds, and the most passes over a list that any of them made.
    fn ask_everything(scene: &Scene, filter: &Filter) -> (Vec<Vec<u64>>, u32) {
        let camera = Camera::new(&Pose::default().viewport([0.0, 0.0, 800.0, 600.0])).unwrap();
        let (ray, eyes) = (Ray::new([0.0; 3], [0.0, 0.0, -1.0]).unwrap(), Vision::cone(60.0, 99.0).test(Test::Any));
        let guard = Observer::new([0.0; 3], ray.dir(), &eyes);
        let queries: [&dyn Fn() -> Vec<u64>; 6] = [
            &|| {
                let mut hits = Vec::new();
                scene.search(ray, Angle::default()).filter(filter).top(200, &mut hits).unwrap();
                hits.iter().map(|hit| hit.owner).collect()
            },
            &|| {
                let (lasso, mut list) = (Polygon::rectangle([0.0, 0.0], [800.0, 600.0]).unwrap(), Vec::new());
                scene.select(&camera, &lasso).filter(filter).list(&mut list).unwrap();
                list.iter().map(|selected| selected.id).collect()
            },
            &|| {
                let mut seen = Vec::new();
                scene.see(&guard, filter, &mut seen).unwrap();
                seen.iter().map(|seen| seen.id).collect()
            },
            &|| {
                let (mut targeter, frame) = (Targeter::default(), Frame::new(0.0, &camera, [0.0; 3]).filter(*filter));
                (0..30).map(|_| targeter.act(scene, &frame, Action::Next).unwrap().target.unwrap()).collect()
            },
            &|| {
                let mut pointer = Pointer::default();
                (0..30).map(|_| pointer.aim(scene, 0.0, ray, filter).unwrap().hover.unwrap().owner).collect()
            },
            &|| {
                let mut awareness = Awareness::new();
                awareness.update(scene, 0.0, &[(0, guard)], filter, &mut Vec::new()).unwrap();
                awareness.meters().map(|meter| meter.id).collect()
            },
        ];
        let mut most = 0;
        let answers = queries.map(|query| {
            PASSES.set(0);
            let answer = query();
            most = most.max(PASSES.get());
            answer
        });
        (answers.into(), most)
    }

    #[test]
    fn a_long_list_in_any_order_gives_the_same_answers_as_layers_and_is_read_only_a_few_times() {
        let (mut rng, mut scene, mut skipped) = (fastrand::Rng::with_seed(1), Scene::new(), Vec::new());
        for _ in 0..3000 {
            let (id, skip) = (rng.u64(..), rng.bool());
            let at = [rng.f64() * 20.0 - 10.0, rng.f64() * 20.0 - 10.0, -30.0];
            scene.insert(id, Target::sphere(at, 0.1).layers(1 + u32::from(skip))).unwrap();
            skipped.extend(skip.then_some(id));
        }
        let mut sorted = skipped.clone();
        sorted.sort_unstable();
        let (open, (wanted, _)) = (Filter::default(), ask_everything(&scene, &Filter::default().layers(1)));
        let mut replaced = open.skip(&sorted);
        replaced.skip = &skipped;
        for (filter, allowed) in [
            (open.skip(&sorted), 0),
            (open.skip_owners(&sorted), 0),
            (open.skip(&skipped), SCANS + 1),
            (open.skip_owners(&skipped), SCANS + 1),
            (replaced, SCANS + 1),
        ] {
            assert_eq!(ask_everything(&scene, &filter), (wanted.clone(), allowed));
        }
    }

    #[test]
    fn a_targeter_notices_a_list_that_is_edited_in_place() {
        let camera = Camera::new(&Pose::default().viewport([0.0, 0.0, 800.0, 600.0])).unwrap();
        let (mut scene, mut targeter, mut skip) = (Scene::new(), Targeter::default(), Vec::from_iter((2..99).rev()));
        scene.insert(1, Target::point([0.0, 0.0, -5.0])).unwrap();
        for (id, listed) in [(50, 1), (1, 0), (50, 1)] {
            skip[40] = id;
            let frame = Frame::new(0.0, &camera, [0.0; 3]).filter(Filter::default().skip(&skip));
            targeter.act(&scene, &frame, Action::Update).unwrap();
            assert_eq!(targeter.on_screen().len(), listed);
        }
    }
}
