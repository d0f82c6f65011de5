//! The cloud points and target centres that are nearest to a place.

use pickwise::{Near, Neighbour, Neighbourhoods};

use crate::abi::{List, Result, guard, read, shared};
use crate::{PwBool, PwFilter, PwPoints, PwScene, PwStatus, PwVec3, flagged, limit, with_filter};

/// A cloud's point or a target's centre near a place.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwNeighbour {
    /// The id of the target or the cloud.
    pub id: u64,
    /// Where it is.
    pub at: PwVec3,
    /// From the place that was asked about.
    pub distance: f64,
    /// For a cloud, the point's position in the caller's array.
    pub index: u32,
    /// Whether `index` is given.
    pub has_index: PwBool,
}

impl From<Neighbour> for PwNeighbour {
    fn from(Neighbour { id, index, at, distance, .. }: Neighbour) -> Self {
        let (has_index, index) = flagged(index);
        Self { id, at: at.into(), distance, index, has_index }
    }
}

unsafe fn with_near(
    scene: *const PwScene,
    (most, radius): (usize, f64),
    filter: *const PwFilter,
    query: &mut dyn FnMut(Near<'_>) -> Result,
) -> Result {
    let scene = shared(scene)?;
    with_filter(filter, &mut |filter| {
        let near = scene.near().filter(filter);
        let near = if most > 0 { near.count(most) } else { near };
        query(limit(radius).into_iter().fold(near, Near::radius))
    })
}

/// Lists the `most` nearest within `radius` of a place, nearest first. Either may be left open: `most` as 0, or `radius`
/// as INFINITY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_near(
    scene: *const PwScene,
    at: *const PwVec3,
    most: usize,
    radius: f64,
    filter: *const PwFilter,
    neighbours: *mut PwNeighbour,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        with_near(scene, (most, radius), filter, &mut |near| {
            let (list, mut found) = (List::new("neighbours", neighbours, capacity, count)?, Vec::new());
            near.find(read("at", at)?, &mut found)?;
            list.fill(found)
        })
    })
}

/// As `pw_scene_near` for many places, on all cores. It lists the neighbours of one place after those of another.
/// `counts` has an item for each place, which gets its number of neighbours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_near_many(
    scene: *const PwScene,
    places: *const PwPoints,
    most: usize,
    radius: f64,
    filter: *const PwFilter,
    counts: *mut usize,
    neighbours: *mut PwNeighbour,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        with_near(scene, (most, radius), filter, &mut |near| {
            let (places, mut found) = (read("places", places)?, Neighbourhoods::default());
            let list = List::new("neighbours", neighbours, capacity, count)?;
            let counts = List::exact("counts", counts, places.count)?;
            near.find_many(places.view("places", &mut Vec::new())?, &mut found)?;
            counts.fill(found.iter().map(<[_]>::len))?;
            list.fill(found.iter().flatten().copied())
        })
    })
}
