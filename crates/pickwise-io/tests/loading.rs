//! From a file to its indexes.

use std::sync::Mutex;

use pickwise_io::{ErrorKind, ReadOptions, Source, Stage};

#[test]
fn a_cloud_keeps_its_records_places_and_colours() {
    let grid = "x,y,z,color\n1,2,3,\n,0,0,\n-1.5,0,0.25,\n4,5,6,#00FF00\n";
    let loaded =
        pickwise_io::load(Source::bytes("a.csv", grid.as_bytes()), &ReadOptions::default().colours(true)).unwrap();
    let placed = pickwise::PlacedCloud::new(loaded.cloud.unwrap());
    let mut points: Vec<_> = placed.points().unwrap().collect();
    points.sort_by_key(|point| point.0);
    assert_eq!(points, [(0, [1.0, 2.0, 3.0]), (2, [-1.5, 0.0, 0.25]), (3, [4.0, 5.0, 6.0])]);
    assert!(loaded.colours[3] == [0, 255, 0] && loaded.mesh.is_none());
}

#[test]
fn a_mesh_has_no_cloud() {
    let wedge = "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\n";
    let loaded = pickwise_io::load(Source::bytes("a.obj", wedge.as_bytes()), &ReadOptions::default()).unwrap();
    assert!(loaded.cloud.is_none() && loaded.mesh.is_some_and(|mesh| mesh.vertices().len() == 4));
}

#[test]
fn progress_rises_through_both_stages_and_can_cancel_either() {
    let (points, seen) = (String::from_iter((0..100_000).map(|i| format!("{i}.5 2 3\n"))), Mutex::new(Vec::new()));
    let file = format!("FIELDS x y z\nPOINTS 100000\nDATA ascii\n{points}");
    let source = Source::bytes("a.pcd", file.as_bytes());
    let note = |stage: Stage, share: f64| {
        seen.lock().unwrap().push(f64::from(stage == Stage::Build) + share);
        true
    };
    pickwise_io::load(source, &ReadOptions::default().progress(&note)).unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(seen.is_sorted() && seen[0] < 1.0 && seen.last() == Some(&2.0), "{seen:?}");
    for stop in [Stage::Read, Stage::Build] {
        let error = pickwise_io::load(source, &ReadOptions::default().progress(&|stage, _| stage != stop)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
    }
}
