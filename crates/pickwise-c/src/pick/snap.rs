//! Snapping to the corners, edges and faces of meshes.

use pickwise::{Snap, SnapKind, Snapped};

use super::{PwAim, aim_of};
use crate::abi::{Out, guard, init, load, shared};
use crate::{PwBool, PwFilter, PwScene, PwSegment, PwStatus, PwVec3, flagged, with_filter};

/// What to snap to, and from how far.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwSnap {
    /// Set by `pw_snap_init`.
    pub struct_size: u32,
    /// How far from the pointer to look, in logical pixels.
    pub radius: f64,
    /// A fold of more than this many degrees is an edge. A rim always is.
    pub crease: f64,
    /// Whether to snap to where edges end or meet at an angle.
    pub vertex: PwBool,
    /// Whether to snap to the middle of a straight edge.
    pub midpoint: PwBool,
    /// Whether to snap to anywhere on an edge.
    pub edge: PwBool,
    /// Whether to snap to anywhere on a face.
    pub face: PwBool,
}
settings!(PwSnap = Snap: radius, crease, vertex, midpoint, edge, face);

/// The kind of place that a snap found.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwSnapKind {
    /// Where edges end or meet at an angle.
    Vertex = 0,
    /// Halfway between the two vertices of a straight edge.
    Midpoint = 1,
    /// On a rim or a crease.
    Edge = 2,
    /// On the surface.
    Face = 3,
}
mirror!(PwSnapKind = SnapKind: Vertex, Midpoint, Edge, Face);

/// A place on a mesh that shows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwSnapped {
    /// The id of the mesh.
    pub id: u64,
    /// Its owner.
    pub owner: u64,
    /// The place.
    pub at: PwVec3,
    /// From the ray's start.
    pub distance: f64,
    /// From the pointer, in device pixels.
    pub gap: f64,
    /// For a midpoint or an edge, the vertices at its two ends.
    pub ends: PwSegment,
    /// For a face, its unit normal on the side that is seen.
    pub normal: PwVec3,
    /// What kind of place it is.
    pub kind: PwSnapKind,
    /// Whether `ends` is given.
    pub has_ends: PwBool,
    /// Whether `normal` is given.
    pub has_normal: PwBool,
}

impl From<Snapped> for PwSnapped {
    fn from(snapped: Snapped) -> Self {
        let Snapped { id, owner, distance, gap, .. } = snapped;
        let (has_ends, ends) = flagged(snapped.ends.map(|[from, to]| PwSegment { from: from.into(), to: to.into() }));
        let (at, kind, (has_normal, normal)) = (snapped.at.into(), snapped.kind.into(), flagged(snapped.normal));
        Self { id, owner, at, distance, gap, ends, normal, kind, has_ends, has_normal }
    }
}

/// Fills in the defaults: every kind of place, within 12 pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_snap_init(snap: *mut PwSnap, size: usize) -> PwStatus {
    guard(|| init("snap", snap, size, PwSnap::default()))
}

/// Finds the vertex, midpoint, edge or face of a mesh that the pointer was meant for, among the places that show.
/// `snapped` is written only if there is one. `snap` may be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_snap(
    scene: *const PwScene,
    aim: *const PwAim,
    snap: *const PwSnap,
    filter: *const PwFilter,
    snapped: *mut PwSnapped,
    found: *mut PwBool,
) -> PwStatus {
    guard(|| {
        let (scene, mut room) = (shared(scene)?, None);
        let aim = aim_of(aim, &mut room)?;
        let snap = if snap.is_null() { Snap::default() } else { load("snap", snap)?.over(Snap::default())? };
        with_filter(filter, &mut |filter| {
            let (snapped, found) = (Out::new("snapped", snapped)?, Out::new("found", found)?);
            let place = scene.snap(aim, &snap, filter)?;
            place.map_or(Ok(()), |place| snapped.put(place))?;
            found.put(place.is_some())
        })
    })
}
