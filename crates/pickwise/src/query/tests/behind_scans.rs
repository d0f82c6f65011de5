//! Things behind a scan: that what shows is found, that nothing else is, and what it costs.

use fastrand::Rng;

use super::made::signed;
use super::scans::{camera, scene_of, square, wall};
use crate::*;

/// The ids of the best few hits at a pixel, and the work that they took.
fn top(scene: &Scene, pixel: [f64; 2], rule: Visible, count: usize, is_hovering: bool) -> (Vec<u64>, Work) {
    let (camera, mut filter, mut hits) = (camera(), Filter::default(), Vec::new());
    filter.seeks_rivals = is_hovering;
    let search = scene.search(camera.aim(pixel).unwrap(), rule).filter(&filter);
    search.top(count, &mut hits).unwrap();
    (hits.iter().map(|hit| hit.id).collect(), search.work())
}

#[test]
fn a_click_or_a_hover_on_a_scan_costs_little_at_any_density_and_with_things_behind_it() {
    let mut random = Rng::with_seed(10);
    for count in [2000, 300_000] {
        let mut scene = scene_of(&[&wall(&mut random, count, 2.0, 10.0, 0.002)]);
        let work = |scene: &Scene, count, is_hovering| {
            let (ids, work) = top(scene, [1003.0, 498.0], Visible::default(), count, is_hovering);
            assert_eq!(ids, [0]);
            work
        };
        let alone = work(&scene, 8, false);
        scene.insert(1, Target::sphere([0.0, 0.0, -20.0], 1.2)).unwrap();
        let [click, hover, list] = [work(&scene, 1, false), work(&scene, 2, true), work(&scene, 8, false)];
        assert!(alone.scored <= 40, "{alone:?}");
        assert!(click.casts <= 800 && click.scored <= 2000, "{click:?}");
        assert!(hover.casts <= 8000 && hover.scored <= 2000, "{hover:?}");
        // A list has to look through each of the ball's 2,800 pixels.
        assert!(list.casts <= 40_000 && list.scored <= 8000, "{list:?}");
    }
}

#[test]
fn a_wide_margin_costs_little_more_before_a_scan_and_still_finds_what_shows() {
    let mut scene = scene_of(&[&wall(&mut Rng::with_seed(12), 100_000, 4.0, 10.0, 0.002)]);
    for id in 1..=9 {
        scene.insert(id, Target::cuboid([id as f64 - 5.0, 0.0, -20.0 - id as f64], [1.5; 3])).unwrap();
    }
    // It stands in the wall, and a corner of it sticks out.
    scene.insert(10, Target::cuboid([2.0, 0.0, -10.2], [0.3; 3])).unwrap();
    let (ids, work) = top(&scene, [1003.0, 498.0], Visible::default().margin(150.0), 8, false);
    assert_eq!(ids, [0, 10]);
    assert!(work.scored < 5000, "{work:?}");
}

#[test]
fn what_shows_through_a_slit_of_over_a_pixel_is_found_all_over_the_margin() {
    // A world unit on the wall is 50 pixels, so its points are a quarter of a pixel apart.
    let (camera, mut hits) = (camera(), Vec::new());
    for slit in [2.3, 5.0, 8.4, 12.7] {
        let grid =
            (-90..=90).flat_map(|x| (-90..=90).map(move |y| [f64::from(x) * 0.005, f64::from(y) * 0.005, -10.0]));
        let mut scene = scene_of(&[&Vec::from_iter(grid.filter(|at| (at[0] * 50.0 - slit).abs() > 0.6))]);
        scene.insert_mesh(1, square(0.8, -20.0)).unwrap();
        scene.search(camera.aim([1000.0, 500.0]).unwrap(), Visible::default()).top(8, &mut hits).unwrap();
        assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.id)), [0, 1], "a slit {slit} pixels off");
        assert!((hits[1].gap.unwrap() - slit).abs() < 1.0, "{:?} through a slit {slit} pixels off", hits[1]);
    }
}

#[test]
fn nothing_is_picked_through_the_gaps_that_chance_leaves_between_points() {
    let mut random = Rng::with_seed(13);
    for (count, noise) in [(1000, 0.0), (30_000, 0.0), (30_000, 0.02), (300_000, 0.002)] {
        let mut scene = scene_of(&[&wall(&mut random, count, 2.0, 10.0, noise)]);
        scene.insert_mesh(1, square(3.0, -20.0)).unwrap();
        let leaks = |_: &u32| {
            let pixel = [1000.0, 500.0].map(|middle| middle + 60.0 * signed(&mut random));
            top(&scene, pixel, Visible::default(), 8, false).0 != [0]
        };
        let leaked = (0..100).filter(leaks).count();
        // Each list makes 1,400 casts, and one hole that stays open shows in about four lists.
        assert!(leaked <= 15, "{leaked} of 100 lists go through a wall of {count} points with noise of {noise}");
    }
}

#[test]
fn a_triangle_is_found_by_whichever_corner_sticks_out_from_behind_a_scan() {
    // The wall's rim is at pixel 1,100.
    let (mut random, mut corners) = (Rng::with_seed(14), [[3.2, -0.06, -20.0], [3.2, 0.06, -20.0], [5.0, 0.0, -20.0]]);
    for _ in 0..18 {
        let mut scene = scene_of(&[&wall(&mut random, 1000, 2.0, 10.0, 0.0)]);
        scene.insert_mesh(1, Mesh::new(&corners, &[[0, 1, 2]]).unwrap()).unwrap();
        assert_eq!(top(&scene, [1075.0, 500.0], Visible::default().margin(70.0), 8, false).0, [0, 1], "{corners:?}");
        corners.rotate_left(1);
    }
}
