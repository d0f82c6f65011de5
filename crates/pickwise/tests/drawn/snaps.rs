//! Snapping, on random scenes and in known ones.

use glam::DVec3;
use pickwise::*;

use crate::oracle::{Body, Oracle, outside};
use crate::stage::{Stage, camera, cuboid, for_seeds, one_of, pixels_between, scene_of, sheet};

fn snap(scene: &Scene, pixel: [f64; 2], snap: Snap) -> Option<(SnapKind, [f64; 3])> {
    let snapped = scene.snap(camera().aim(pixel).unwrap(), &snap, &Filter::default()).unwrap();
    snapped.map(|it| (it.kind, it.at.map(|part| (part * 1e3).round() / 1e3)))
}

#[test]
fn a_snap_is_on_its_mesh_within_the_radius_and_never_hidden() {
    let mut kinds = std::collections::HashSet::new();
    for_seeds(150, |random| {
        let stage = Stage::new(random, false);
        let filter = stage.filter();
        let oracle = Oracle::new(&stage.scene, &stage.camera, &filter);
        for _ in 0..20 {
            let (pixel, settings) = (stage.pixel(random), Snap::default().radius(one_of(random, &[3.0, 12.0])));
            let Some(it) = stage.scene.snap(stage.camera.aim(pixel).unwrap(), &settings, &filter).unwrap() else {
                let is_mesh = |shown: &(f64, u64)| stage.scene.mesh(shown.1).is_some();
                assert!(!oracle.shown(pixel).iter().any(is_mesh), "a face is under {pixel:?}");
                continue;
            };
            let (at, Body::Triangles(all, _)) = (DVec3::from(it.at), &oracle.thing(it.id).body) else { panic!() };
            let holds = |&[a, b, c]: &[DVec3; 3]| {
                let parts = [[a, b], [b, c], [c, a]].map(|[from, to]| (from - at).cross(to - at).length());
                parts.iter().sum::<f64>() <= (b - a).cross(c - a).length() + 1e-2 * stage.unit * a.distance(b)
            };
            assert!(all.iter().any(holds) && oracle.is_there(at, 1e-6 * stage.unit), "{it:?} is not there");
            // The oracle does not know that a shape around the start of the pointer's ray hides nothing at other pixels.
            let start = DVec3::from(stage.camera.ray(pixel).unwrap().start());
            let is_inside = stage.scene.targets().any(|(_, target)| outside(&target, start) < 0.0);
            assert!(is_inside || !oracle.hides(it.id, at, true, 0.01), "{it:?} is hidden");
            let gap = pixels_between(&stage.camera, it.at, pixel).unwrap_or(0.0);
            assert!(gap <= settings.radius * stage.camera.scale() + 1e-6, "{it:?} is {gap} pixels off");
            kinds.insert(it.kind);
        }
    });
    assert_eq!(kinds.len(), 4);
}

#[test]
fn the_nearest_corner_that_shows_is_found() {
    let mut checked = 0;
    for_seeds(150, |random| {
        let stage = Stage::new(random, false);
        let filter = stage.filter();
        let oracle = Oracle::new(&stage.scene, &stage.camera, &filter);
        for thing in oracle.things.iter().filter(|thing| thing.is_pickable) {
            let Body::Triangles(all, Sides::Both) = &thing.body else { continue };
            let corner = one_of(random, all.as_flattened());
            let Some([x, y]) = stage.camera.project(corner).filter(|_| all.len() == 12) else { continue };
            let distance = corner.distance(stage.camera.ray([x, y]).unwrap().start().into());
            let is_clear = |offset: [f64; 2]| {
                let met = oracle.met([x + offset[0], y + offset[1]]);
                met.iter().all(|&(t, it)| !it.hides || t > distance * (1.0 - 1e-7))
            };
            let is_in_view = (30.0..250.0).contains(&x) && (20.0..180.0).contains(&y);
            if is_in_view
                && oracle.is_there(corner, 0.0)
                && [[1e-6, 0.0], [-1e-6, 1e-6], [0.0, -1e-6]].map(is_clear) == [true; 3]
            {
                let aim = stage.camera.aim([x + 3.0, y - 4.0]).unwrap();
                let found = stage.scene.snap(aim, &Snap::default().to(&[SnapKind::Vertex]), &filter).unwrap();
                assert!(found.is_some_and(|it| it.gap < 5.001), "{corner} of {:?}: {found:?}", thing.id);
                checked += 1;
            }
        }
    });
    assert!(checked > 200, "only {checked} corners");
}

#[test]
fn a_finely_divided_panel_has_four_corners_four_midpoints_and_no_inner_edges() {
    let place = Transform::from_parts([0.0, 0.0, -10.0], [0.0, 0.0, 0.0, 1.0], [2.0; 3]).unwrap();
    let scene = scene_of([PlacedMesh::new(sheet(9, |_, _| 0.0, || true)).transform(place)]);
    let all = Snap::default();
    assert_eq!(snap(&scene, [1096.0, 403.0], all), Some((SnapKind::Vertex, [2.0, 2.0, -10.0])));
    assert_eq!(snap(&scene, [1003.0, 397.0], all), Some((SnapKind::Midpoint, [0.0, 2.0, -10.0])));
    assert_eq!(snap(&scene, [1033.0, 403.0], all), Some((SnapKind::Edge, [0.66, 2.0, -10.0])));
    assert_eq!(snap(&scene, [1011.0, 489.0], all), Some((SnapKind::Face, [0.22, 0.22, -10.0])));
    assert_eq!(snap(&scene, [1011.0, 489.0], all.face(false)), None);
}

#[test]
fn a_seam_with_t_junctions_is_no_edge_unless_it_folds_or_ends() {
    // Two courses of bricks whose joints do not line up. The upper one is shorter, and leans back by `lean`.
    let wall = |lean: f64| {
        let brick = |ends: &[f64], y: f64, z: f64| {
            [[ends[0], 0.0, -10.0], [ends[1], 0.0, -10.0], [ends[1], y, z], [ends[0], y, z]]
        };
        let lower = [-4.0, -1.0, 4.0].windows(2).map(|ends| brick(ends, -2.0, -10.0));
        let upper = [-4.0, -3.0, -2.0, 0.5, 2.0].windows(2).map(|ends| brick(ends, 2.0, -10.0 - lean));
        let vertices = Vec::from_iter(lower.chain(upper).flatten());
        let triangles = Vec::from_iter((0..6).flat_map(|at| [[0, 1, 2], [0, 2, 3]].map(|it| it.map(|it| 4 * at + it))));
        scene_of([PlacedMesh::new(Mesh::new(&vertices, &triangles).unwrap())])
    };
    for (lean, kind) in [(0.0, SnapKind::Face), (0.1, SnapKind::Face), (1.0, SnapKind::Edge)] {
        let (scene, no_midpoints) = (wall(lean), Snap::default().midpoint(false));
        for x in [850.0, 901.0, 950.0, 1025.0, 1070.0] {
            assert_eq!(snap(&scene, [x, 502.0], no_midpoints).unwrap().0, kind, "at {x}, leaning by {lean}");
        }
        assert_eq!(snap(&scene, [1102.0, 498.0], Snap::default()), Some((SnapKind::Vertex, [2.0, 0.0, -10.0])));
        assert_eq!(snap(&scene, [1152.0, 498.0], Snap::default()), Some((SnapKind::Midpoint, [3.0, 0.0, -10.0])));
    }
}

#[test]
fn a_fold_is_an_edge_only_past_the_crease_angle_in_the_world() {
    // The two halves meet at 11.4 degrees, or at half that when the sheet is flattened.
    for (depth, crease, kind) in [(1.0, 10.0, SnapKind::Edge), (1.0, 12.0, SnapKind::Face), (0.5, 10.0, SnapKind::Face)]
    {
        let place = Transform::from_parts([0.0, 0.0, -10.0], [0.0, 0.0, 0.0, 1.0], [1.0, 3.0, depth]).unwrap();
        let scene = scene_of([PlacedMesh::new(sheet(4, |x, _| 0.1 * x.abs(), || true)).transform(place)]);
        assert_eq!(snap(&scene, [1003.0, 450.0], Snap::default().crease(crease)).unwrap().0, kind);
    }
}

#[test]
fn the_foot_of_a_post_on_a_floor_can_be_had_and_a_cut_corner_cannot() {
    let scene =
        scene_of([cuboid([-9.0, -3.0, -20.0], [9.0, -2.0, -1.0]), cuboid([1.0, -2.0, -11.0], [2.0, 2.0, -10.0])]);
    assert_eq!(snap(&scene, [1103.0, 602.0], Snap::default()), Some((SnapKind::Vertex, [2.0, -2.0, -10.0])));
    let (camera, cut) = (camera(), Filter::default().clip(&[[0.0, -1.0, 0.0, 1.0]]));
    assert_eq!(scene.snap(camera.aim([1100.0, 400.0]).unwrap(), &Snap::default(), &cut), Ok(None));
}

#[test]
fn a_section_makes_corners_and_rims_to_snap_to() {
    let (scene, camera) = (scene_of([cuboid([-2.0, -2.0, -14.0], [2.0, 2.0, -10.0])]), camera());
    let snap = |planes: &[[f64; 4]], pixel: [f64; 2]| {
        let found = scene.snap(camera.aim(pixel).unwrap(), &Snap::default(), &Filter::default().clip(planes));
        found.unwrap().map(|it| (it.kind, it.at.map(|part| (part * 1e3).round() / 1e3)))
    };
    let (below, left) = ([0.0, -1.0, 0.0, 1.0], [-3.0, 0.0, 0.0, 1.5]);
    assert_eq!(snap(&[below], [1097.0, 447.0]), Some((SnapKind::Vertex, [2.0, 1.0, -10.0])));
    assert_eq!(snap(&[below], [1030.0, 455.0]), Some((SnapKind::Edge, [0.6, 1.0, -10.0])));
    assert_eq!(snap(&[[0.0, -1.0, 0.0, 1.9]], [1030.0, 408.0]), Some((SnapKind::Edge, [0.6, 1.9, -10.0])));
    assert_eq!(snap(&[below, left], [1022.0, 453.0]), Some((SnapKind::Vertex, [0.5, 1.0, -10.0])));
    assert_eq!(snap(&[[-1.0, -1.0, 0.0, 0.3]], [1008.0, 493.0]), Some((SnapKind::Edge, [0.16, 0.14, -10.0])));
}
