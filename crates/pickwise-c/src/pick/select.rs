//! All that a region of the screen holds.

use std::mem::MaybeUninit;

use pickwise::{Polygon, Select, Selected, Surface};

use crate::abi::{HasSize, List, Out, Result, choose, guard, init, load, shared, slice};
use crate::{PwBool, PwCamera, PwFilter, PwScene, PwStatus, PwVec2, camera_of, flagged, with_filter};

/// The shape of a region.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwRegionKind {
    /// A lasso through `corners`, by the even-odd rule.
    Polygon = 0,
    /// The upright rectangle between `from` and `to`.
    Rectangle = 1,
    /// The circle of `centre` and `radius`.
    Circle = 2,
}
choice!(PwRegionKind: Polygon, Rectangle, Circle);

/// A region of the screen, in device pixels. The fields of other kinds are ignored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwRegion {
    /// Set by `pw_region_init`.
    pub struct_size: u32,
    /// Its shape.
    pub kind: MaybeUninit<PwRegionKind>,
    /// Any corner of a rectangle.
    pub from: PwVec2,
    /// The opposite corner.
    pub to: PwVec2,
    /// Of a circle.
    pub centre: PwVec2,
    /// Of a circle.
    pub radius: f64,
    /// Whether to take only the things that it wholly holds.
    pub enclosed: PwBool,
    /// Whether to take only what shows inside it: things hide each other, and a cloud's surface hides its far side.
    pub front: PwBool,
    /// With `front`, the surface rule's `radius`.
    pub front_radius: f64,
    /// With `front`, the surface rule's `slab`.
    pub front_slab: f64,
    /// Of a polygon. The last is joined to the first.
    pub corners: *const PwVec2,
    /// From 3 to 10,000.
    pub corner_count: usize,
}
unsafe impl HasSize for PwRegion {}

impl Default for PwRegion {
    fn default() -> Self {
        let (zero, surface) = (PwVec2::default(), Surface::default());
        Self {
            struct_size: Self::SIZE,
            kind: MaybeUninit::new(PwRegionKind::Polygon),
            from: zero,
            to: zero,
            centre: zero,
            radius: 0.0,
            enclosed: 0,
            front: 0,
            front_radius: surface.radius,
            front_slab: surface.slab,
            corners: std::ptr::null(),
            corner_count: 0,
        }
    }
}

/// A target, a mesh or one point of a cloud, that a region holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwSelected {
    /// The id of the target, the mesh or the cloud.
    pub id: u64,
    /// For a cloud, the point's position in the caller's array.
    pub index: u32,
    /// Whether `index` is given.
    pub has_index: PwBool,
}

impl From<Selected> for PwSelected {
    fn from(selected: Selected) -> Self {
        let (has_index, index) = flagged(selected.index);
        Self { id: selected.id, index, has_index }
    }
}

unsafe fn with_select(
    scene: *const PwScene,
    camera: *const PwCamera,
    region: *const PwRegion,
    filter: *const PwFilter,
    query: &mut dyn FnMut(Select<'_>) -> Result,
) -> Result {
    let scene = shared(scene)?;
    if camera.is_null() && region.is_null() {
        return with_filter(filter, &mut |filter| query(scene.select_all().filter(filter)));
    }
    let (camera, region) = (camera_of(camera)?, load("region", region)?);
    let polygon = match choose("kind", region.kind)? {
        PwRegionKind::Polygon => Polygon::new(slice("corners", region.corners.cast(), region.corner_count)?),
        PwRegionKind::Rectangle => Polygon::rectangle(region.from, region.to),
        PwRegionKind::Circle => Polygon::circle(region.centre, region.radius),
    }?;
    with_filter(filter, &mut |filter| {
        let select = scene.select(&camera, &polygon).filter(filter).enclosed(region.enclosed != 0);
        let surface = Surface::default().radius(region.front_radius).slab(region.front_slab);
        query(if region.front == 0 { select } else { select.front(surface) })
    })
}

/// Fills in the defaults: a polygon that has no corners yet, and selects at every depth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_region_init(region: *mut PwRegion, size: usize) -> PwStatus {
    guard(|| init("region", region, size, PwRegion::default()))
}

/// Lists, by id and index, all whose outline the region touches inside the viewport, between near and far.
/// With NULL for both `camera` and `region`, here and for a mask, it takes all that the filter keeps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_select(
    scene: *const PwScene,
    camera: *const PwCamera,
    region: *const PwRegion,
    filter: *const PwFilter,
    selected: *mut PwSelected,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        with_select(scene, camera, region, filter, &mut |select| {
            let (list, mut found) = (List::new("selected", selected, capacity, count)?, Vec::new());
            let total = select.first(capacity, &mut found)?;
            list.write(found);
            list.finish(usize::try_from(total).unwrap_or(usize::MAX))
        })
    })
}

/// Lists words with a bit for each record of one cloud: point i is selected when `mask[i / 64] >> (i % 64) & 1`.
/// `total` gets the number of bits that are set, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_select_mask(
    scene: *const PwScene,
    camera: *const PwCamera,
    region: *const PwRegion,
    filter: *const PwFilter,
    cloud: u64,
    total: *mut u64,
    mask: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        with_select(scene, camera, region, filter, &mut |select| {
            let (list, mut words) = (List::new("mask", mask, capacity, count)?, Vec::new());
            Out::optional("total", total)?.put(select.mask(cloud, &mut words)?)?;
            list.fill(words)
        })
    })
}
