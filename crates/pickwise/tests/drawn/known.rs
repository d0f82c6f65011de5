//! Meshes and `visible` in scenes with known answers, and bad input.

use pickwise::*;

use crate::stage::{camera, cuboid, scene_of};

fn wall() -> PlacedMesh {
    cuboid([-4.0, -4.0, -10.2], [4.0, 4.0, -10.0])
}

fn picked(scene: &Scene, pixel: [f64; 2], filter: &Filter<'_>) -> Option<u64> {
    scene.search(camera().aim(pixel).unwrap(), Visible::default()).filter(filter).best().unwrap().map(|hit| hit.id)
}

fn reason(scene: &Scene, id: u64, filter: &Filter<'_>) -> (Outcome, Option<u64>) {
    let camera = camera();
    let search = scene.search(camera.aim([1000.0, 500.0]).unwrap(), Visible::default()).filter(filter);
    let candidate = search.explain(4).unwrap().candidates.into_iter().find(|it| it.id == id).unwrap();
    (candidate.outcome, candidate.hidden_by)
}

#[test]
fn a_handrail_before_a_wall_is_taken_from_three_pixels_off() {
    let scene = scene_of([wall(), cuboid([-2.0, -0.02, -9.9], [2.0, 0.02, -9.86])]);
    assert_eq!([504.0, 509.0].map(|y| picked(&scene, [1030.0, y], &Filter::default())), [Some(2), Some(1)]);
}

#[test]
fn a_large_thing_of_which_only_a_strip_shows_is_favoured_as_a_small_one_is() {
    // The panel is as large as the wall, and peeks out three pixels past its right rim at x = 1200.
    let panel = |shift: f64| cuboid([shift - 4.0, -4.0, -10.32], [shift + 4.0, 4.0, -10.3]);
    let near_the_rim = |shift| picked(&scene_of([wall(), panel(shift)]), [1199.0, 500.0], &Filter::default());
    assert_eq!([0.18, 8.0].map(near_the_rim), [Some(2), Some(1)]);
}

#[test]
fn no_bound_passes_over_a_thing_that_only_just_wins() {
    // None of the panel's sample points shows. The far end of the rod is drawn a twentieth as large as its near end.
    let panel = cuboid([-3.82, -4.0, -10.32], [4.18, 4.0, -10.3]);
    let rod = Mesh::from_corners(&[[0.5, -0.5, -0.5], [-0.5, 0.3, -9.9], [-0.5, 0.32, -9.9]]).unwrap();
    for (other, [x, y], [right, down]) in
        [(panel, [1190.0, 500.0], [1.0, 0.0]), (rod.into(), [985.0, 484.0], [0.0, 1.0])]
    {
        let (scene, camera, mut all, mut winners) = (scene_of([wall(), other]), camera(), Vec::new(), Vec::new());
        for step in (0..400).map(|step| f64::from(step) * 0.05) {
            let search = scene.search(camera.aim([x + right * step, y + down * step]).unwrap(), Visible::default());
            search.all(&mut all).unwrap();
            assert_eq!(search.best().unwrap().map(|hit| hit.id), Some(all[0].id), "{step} pixels on");
            winners.push(all[0].id);
        }
        assert!(winners.contains(&1) && winners.contains(&2));
    }
}

#[test]
fn every_one_of_a_ring_of_specks_around_the_pointer_is_found() {
    let scene = scene_of((0..200).map(|speck| {
        let (y, x) = (f64::from(speck) * std::f64::consts::TAU / 200.0).sin_cos();
        cuboid([0.2 * x, 0.2 * y, -10.0], [0.2 * x + 0.002, 0.2 * y + 0.002, -9.998])
    }));
    let mut all = Vec::new();
    scene.search(camera().aim([1000.0, 500.0]).unwrap(), Visible::default()).all(&mut all).unwrap();
    assert_eq!(all.len(), 200);
}

#[test]
fn a_stud_that_ends_flush_inside_a_wall_is_not_picked_by_its_rim() {
    let scene = scene_of([wall(), cuboid([-0.05, -0.05, -10.1], [0.05, 0.05, -10.0001])]);
    assert_eq!(picked(&scene, [1001.0, 500.0], &Filter::default()), Some(1));
}

#[test]
fn explain_names_what_hides_a_thing_and_says_when_it_is_cut_away() {
    let mut scene = scene_of([wall(), cuboid([-0.1, -0.1, -12.2], [0.1, 0.1, -12.0])]);
    scene.insert(3, Target::sphere([0.0, 0.0, -13.0], 0.1)).unwrap();
    let (open, cut) = (Filter::default(), Filter::default().clip(&[[0.0, 0.0, -1.0, -11.0]]));
    assert_eq!([2, 3].map(|id| reason(&scene, id, &open)), [(Outcome::Hidden, Some(1)); 2]);
    let expected = [(Outcome::CutAway, None), (Outcome::Picked, None), (Outcome::Hidden, Some(2))];
    assert_eq!([1, 2, 3].map(|id| reason(&scene, id, &cut)), expected);
}

#[test]
fn range_goes_by_the_place_and_a_veto_takes_a_thing_away() {
    let scene = scene_of([wall(), cuboid([-9.0, -9.0, -13.0], [9.0, 9.0, -12.0])]);
    let near = Filter::default().range(0.0, 10.1);
    assert_eq!([1000.0, 1150.0].map(|x| picked(&scene, [x, 500.0], &near)), [Some(1), None]);
    let veto = |hit: &Hit| (hit.id != 1).then_some(1.0);
    assert_eq!(picked(&scene, [1000.0, 500.0], &Filter::default().adjust(1.0, &veto)), Some(2));
}

#[test]
fn a_bare_ray_counts_a_degree_as_forty_pixels() {
    let scene = scene_of([wall()]);
    let beside = |degrees: f64| {
        let angle = 0.4_f64.atan() + degrees.to_radians();
        scene.pick(Ray::new([0.0; 3], [angle.sin(), 0.0, -angle.cos()]).unwrap(), Visible::default()).unwrap()
    };
    assert!((beside(0.25).unwrap().gap.unwrap() - 10.0).abs() < 0.1);
    assert_eq!(beside(0.5), None);
}

#[test]
fn a_moved_or_removed_mesh_is_seen_by_the_next_pick() {
    let (mut scene, open) = (scene_of([wall(), wall()]), Filter::default());
    scene.move_mesh(2, Transform::from_parts([0.0, 0.0, 1.0], [0.0, 0.0, 0.0, 1.0], [1.0; 3]).unwrap()).unwrap();
    assert_eq!(picked(&scene, [1000.0, 500.0], &open), Some(2));
    scene.remove(1).unwrap();
    scene.set_mesh(2, wall().enabled(false)).unwrap();
    assert_eq!((picked(&scene, [1000.0, 500.0], &open), scene.meshes().len()), (None, 1));
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let (mut scene, camera) = (scene_of([wall()]), camera());
    let (aim, zero) = (camera.aim([1000.0, 500.0]).unwrap(), Filter::default().clip(&[[0.0; 4]]));
    let flat = Transform::from_parts([0.0; 3], [0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 1.0]).unwrap();
    let before = scene.pick(aim, Visible::default());
    let refusals = [
        ("triangles", Mesh::new(&[[0.0; 3]; 3], &[[0, 1, 3]]).map(drop)),
        ("transform", scene.move_mesh(1, flat)),
        ("transform", scene.insert_mesh(2, wall().transform(flat))),
        ("weight", scene.set_mesh(1, wall().weight(0.0))),
        ("vertices", scene.deform_mesh(1, &[[0.0; 3]; 7])),
        ("vertices", scene.deform_mesh(1, &[[f64::NAN; 3]; 8])),
        ("id 1", scene.insert(1, Target::point([0.0; 3]))),
        ("clip", scene.search(aim, Visible::default()).filter(&zero).best().map(drop)),
        ("spread", scene.pick(aim, Visible::default().spread(0.0)).map(drop)),
        ("radius", scene.snap(aim, &Snap::default().radius(-1.0), &Filter::default()).map(drop)),
    ];
    for (name, result) in refusals {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(name)), "{name}: {result:?}");
    }
    assert_eq!((scene.pick(aim, Visible::default()), scene.contains(2)), (before, false));
}
