//! Most structs take their defaults from the core. These have no core value to start from, so they repeat them.

use pickwise::sight::{Mesh, Occluder};
use pickwise::targeting::{Detector, Zone};
use pickwise::{Cloud, PlacedCloud, PlacedMesh};
use pickwise_c::{PwOccluder, PwPlacedMesh, PwPlacement, PwZone};

#[test]
fn a_placement_starts_as_a_placed_cloud_does() {
    let (ours, core) = (PwPlacement::default(), PlacedCloud::new(Cloud::new(&[[0.0; 3]]).unwrap()));
    assert_eq!((ours.at.into(), ours.rotation.into(), ours.scale), (core.at, core.rotation, core.scale));
    assert_eq!((ours.weight, ours.layers), (core.weight, core.layers));
    assert_eq!((ours.has_owner != 0, ours.enabled != 0), (core.owner.is_some(), core.enabled));
    assert_eq!((ours.hides != 0, ours.overlay), (core.hides, core.overlay));
}

#[test]
#[allow(unsafe_code)]
fn a_placed_mesh_starts_as_the_cores_does() {
    let fields = |it: PwPlacedMesh| {
        // SAFETY: both ways to make one write the enum.
        let sides = unsafe { it.sides.assume_init() } as u32;
        (it.transform.columns, it.weight, [it.layers, it.has_owner, it.enabled, sides, it.hides, it.overlay])
    };
    let core = PlacedMesh::new(Mesh::cuboid([0.0; 3], [1.0; 3]).unwrap());
    assert_eq!(fields(PwPlacedMesh::default()), fields((&core).into()));
}

#[test]
fn an_occluder_starts_as_the_cores_does() {
    let (ours, core) = (PwOccluder::default(), Occluder::new(Mesh::cuboid([0.0; 3], [1.0; 3]).unwrap()));
    assert_eq!((ours.transform.columns, ours.layers), (core.transform.columns(), core.layers));
    assert_eq!(ours.transmission, core.transmission);
    assert_eq!((ours.has_body_of != 0, ours.enabled != 0), (core.body_of.is_some(), core.enabled));
}

#[test]
#[allow(unsafe_code)]
fn a_zone_starts_as_the_cores_does() {
    let (ours, core) = (PwZone::default(), Zone::default());
    let theirs = PwZone::from(&core);
    // SAFETY: both conversions write every enum, and the default's corners are static.
    let choices = |zone: &PwZone| unsafe {
        [zone.detector.assume_init() as u32, zone.order.assume_init() as u32, zone.anchor.assume_init() as u32]
    };
    let listed: &[[f64; 2]] = unsafe { std::slice::from_raw_parts(ours.corners.cast(), ours.corner_count) };
    assert_eq!(choices(&ours), choices(&theirs));
    assert!(matches!(&core.detector, Detector::Polygon { corners, .. } if corners == listed));
}
