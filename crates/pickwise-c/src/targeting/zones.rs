//! The zones that decide who comes first.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use pickwise::targeting::{Anchor, Detector, Order, Strategy, Zone};

use super::PwTargeter;
use crate::abi::{Fault, HasSize, Out, Result, choose, exclusive, guard, init, load_all, shared, slice, text};
use crate::{PwBool, PwStatus, PwVec2, limit};

/// One of a targeter's two lists of zones.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwStrategy {
    /// The zones of `next` and `previous`.
    Tab = 0,
    /// The zones of `left` and `right`.
    Scan = 1,
}
choice!(PwStrategy: Tab, Scan);

/// The kind of region that a zone is. A target is in it if any part touches it.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwDetector {
    /// A polygon on screen, of `anchor` and `corners`.
    Polygon = 0,
    /// What is within `range` of the player and, seen from above, within `half_angle` of the way that they face.
    Volume = 1,
    /// Whatever the frame's `detector` accepts for `key`.
    Custom = 2,
}
choice!(PwDetector: Polygon, Volume, Custom);

/// What a zone's polygon is fixed to.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwAnchor {
    /// The viewport's top left corner.
    Screen = 0,
    /// The frame's cursor, or the centre of the viewport without one.
    Cursor = 1,
    /// The player's place on screen.
    Player = 2,
}
choice!(PwAnchor = Anchor: Screen, Cursor, Player);

/// Who comes first within a zone.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwOrder {
    /// The nearest to the player.
    Distance = 0,
    /// The nearest to the centre of the screen.
    Centre = 1,
    /// The highest by the frame's `priority`.
    Priority = 2,
    /// The furthest left on screen.
    LeftToRight = 3,
}
choice!(PwOrder = Order: Distance, Centre, Priority, LeftToRight);

/// A region, and the order of the targets in it. The fields of other detectors are ignored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwZone {
    /// Set by `pw_zone_init`.
    pub struct_size: u32,
    /// The kind of region.
    pub detector: MaybeUninit<PwDetector>,
    /// Who comes first.
    pub order: MaybeUninit<PwOrder>,
    /// What a polygon's corners are measured from.
    pub anchor: MaybeUninit<PwAnchor>,
    /// Tells one custom zone from another.
    pub key: u32,
    /// Of a volume, in degrees to each side, from 0 to 180.
    pub half_angle: f64,
    /// Of a volume, in world units. It may be infinite.
    pub range: f64,
    /// Of a polygon: offsets from the anchor in fractions of the viewport, x right and y down.
    pub corners: *const PwVec2,
    /// From 3 to 10,000.
    pub corner_count: usize,
    /// What to call it in pictures and editors, in UTF-8 with no zero after it.
    pub name: *const c_char,
    /// The bytes of `name`.
    pub name_length: usize,
}
unsafe impl HasSize for PwZone {}

static SCREEN: [[f64; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

impl Default for PwZone {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            detector: MaybeUninit::new(PwDetector::Polygon),
            order: MaybeUninit::new(PwOrder::Distance),
            anchor: MaybeUninit::new(PwAnchor::Screen),
            key: 0,
            half_angle: 180.0,
            range: f64::INFINITY,
            corners: SCREEN.as_ptr().cast(),
            corner_count: SCREEN.len(),
            name: null(),
            name_length: 0,
        }
    }
}

impl From<&Zone> for PwZone {
    fn from(zone: &Zone) -> Self {
        let (name, name_length, order) =
            (zone.name.as_ptr().cast(), zone.name.len(), MaybeUninit::new(zone.order.into()));
        let of = |kind| Self { detector: MaybeUninit::new(kind), order, name, name_length, ..Self::default() };
        match zone.detector {
            Detector::Polygon { anchor, ref corners, .. } => Self {
                anchor: MaybeUninit::new(anchor.into()),
                corners: corners.as_ptr().cast(),
                corner_count: corners.len(),
                ..of(PwDetector::Polygon)
            },
            Detector::Volume { half_angle, range, .. } => {
                Self { half_angle, range: range.unwrap_or(f64::INFINITY), ..of(PwDetector::Volume) }
            }
            Detector::Custom { key, .. } => Self { key, ..of(PwDetector::Custom) },
            _ => unreachable!("every detector is listed"),
        }
    }
}

impl PwZone {
    unsafe fn to_core(self) -> Result<Zone> {
        let detector = match choose("detector", self.detector)? {
            PwDetector::Polygon => Detector::polygon(
                choose("anchor", self.anchor)?.into(),
                slice("corners", self.corners.cast(), self.corner_count)?.iter().copied(),
            ),
            PwDetector::Volume => Detector::volume(self.half_angle, limit(self.range)),
            PwDetector::Custom => Detector::custom(self.key),
        };
        Ok(Zone::new(text("name", self.name, self.name_length)?, detector).order(choose("order", self.order)?.into()))
    }
}

unsafe fn replace(targeter: *mut PwTargeter, which: PwStrategy, strategy: Strategy) -> Result {
    let mut targeter = exclusive(targeter)?;
    let old = targeter.settings().clone();
    Ok(targeter.set_settings(match which {
        PwStrategy::Tab => old.tab(strategy),
        PwStrategy::Scan => old.scan(strategy),
    })?)
}

/// Fills in the defaults: all of the screen, nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_zone_init(zone: *mut PwZone, size: usize) -> PwStatus {
    guard(|| init("zone", zone, size, PwZone::default()))
}

/// Replaces a list of zones, best first. A target belongs to the first that it touches, or is passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_set_zones(
    targeter: *mut PwTargeter,
    strategy: MaybeUninit<PwStrategy>,
    zones: *const PwZone,
    zone_count: usize,
) -> PwStatus {
    guard(|| {
        let zones = load_all("zones", zones, zone_count)?.into_iter().map(|zone| zone.to_core());
        replace(targeter, choose("strategy", strategy)?, Strategy::new(zones.collect::<Result<Vec<_>>>()?))
    })
}

/// Sets the default tab zones, for a world in which a metre is `metre` units long.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_set_cones(targeter: *mut PwTargeter, metre: f64) -> PwStatus {
    guard(|| {
        if !(metre > 0.0 && metre.is_finite()) {
            return Err(Fault::invalid("metre", &format!("must be finite and above 0, not {metre}")));
        }
        replace(targeter, PwStrategy::Tab, Strategy::cones(metre))
    })
}

/// Reads the zone at a position, into a struct of `size` bytes. Past the last it is not `found`. Its pointers last
/// until the targeter's settings or zones change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_zone(
    targeter: *const PwTargeter,
    strategy: MaybeUninit<PwStrategy>,
    position: usize,
    zone: *mut PwZone,
    size: usize,
    found: *mut PwBool,
) -> PwStatus {
    guard(|| {
        let (targeter, found) = (shared(targeter)?, Out::new("found", found)?);
        let zones = match choose("strategy", strategy)? {
            PwStrategy::Tab => &targeter.settings().tab.zones,
            PwStrategy::Scan => &targeter.settings().scan.zones,
        };
        init("zone", zone, size, zones.get(position).map(PwZone::from).unwrap_or_default())?;
        found.put(position < zones.len())
    })
}
