//! Who a guard sees, and why not the others.

use std::cell::RefCell;

use pickwise::sight::{Cone, Observer, Sightline, Test, Unseen, Vision};
use pickwise::{Filter, Target};

use crate::kit::*;

#[test]
fn the_edge_of_a_cone_is_where_the_setting_says() {
    for angle in [1e-5, 1.0, 32.8, 45.0, 90.0, 135.0, 179.999] {
        let scene = scene_of([-1e-9, 0.0, 1e-9].map(|past| Target::point(bearing(angle + past, 10.0))), []);
        assert_eq!(ids(&see(&scene, &guard(&Vision::cone(angle, 20.0)))), [1, 2], "at {angle}°");
    }
    let scene = scene_of([-20.0, -20.000001, 0.0, 20.0].map(|z| Target::point([0.0, 0.0, z])), []);
    assert_eq!(ids(&see(&scene, &guard(&Vision::cone(0.0, 20.0)))), [1, 3]);
    let behind = scene.verdict(&guard(&Vision::cone(0.0, 20.0)), &Filter::default(), 4).unwrap();
    assert_eq!(behind.unseen, Some(Unseen::OutsideCone));
    assert_eq!(ids(&see(&scene, &guard(&Vision::cone(180.0, 20.0)))), [1, 3, 4]);
    assert_eq!(ids(&see(&scene, &guard(&Vision::cone(180.0, f64::INFINITY)))), [1, 2, 3, 4]);
}

#[test]
fn exposure_falls_as_the_wall_rises() {
    let eyes = Vision::cone(45.0, 20.0);
    let behind = |top| scene_of([person([0.0, 0.0, -10.0])], [block([-5.0, -5.0, -9.1], [5.0, top, -9.0])]);
    let exposure = |top| see(&behind(top), &guard(&eyes)).first().map_or(0.0, |seen| seen.exposure);
    let shares = [-1.0, -0.3, 0.3, 0.7, 1.0].map(exposure);
    assert!(shares[0] == 1.0 && shares.is_sorted_by(|a, b| a > b) && shares[4] == 0.0, "{shares:?}");
    assert!(see(&behind(0.3), &guard(&eyes))[0].glimpse[1] > 0.33);
    assert_eq!(see(&behind(0.3), &guard(&eyes.test(Test::Centre))), []);
}

#[test]
fn a_shoulder_in_the_cone_counts_unless_a_wall_hides_that_shoulder() {
    let (eyes, giant) = (Vision::cone(45.0, 20.0), Target::sphere(bearing(56.0, 10.0), 2.0));
    let seen = see(&scene_of([giant], []), &guard(&eyes));
    assert!(seen[0].exposure > 0.0 && seen[0].exposure < 0.1);
    // The rest of the giant shows past the wall's end, but outside the cone.
    assert_eq!(see(&scene_of([giant], [block([-5.0, -5.0, -3.01], [3.2, 5.0, -3.0])]), &guard(&eyes)), []);
}

#[test]
fn a_narrow_cone_sees_a_billboard_that_fills_it() {
    let scene = scene_of([Target::cuboid([30.0, 17.0, -10.0], [50.0, 50.0, 0.0])], []);
    assert_eq!(ids(&see(&scene, &guard(&Vision::cone(1.0, 10.5)))), [1]);
    assert_eq!(see(&scene, &guard(&Vision::cone(1.0, 9.5))), []);
}

#[test]
fn a_guard_misses_the_balcony_until_he_lies_on_his_side() {
    let eyes = Vision::default().cones(vec![Cone::new(70.0, 20.0).vertical_half_angle(Some(20.0))]);
    let mut scene = scene_of([Target::point([8.0, 0.0, -5.0]), Target::point([0.0, 8.0, -5.0])], []);
    assert_eq!(ids(&see(&scene, &guard(&eyes))), [1]);
    assert_eq!(ids(&see(&scene, &guard(&eyes).up([1.0, 0.0, 0.0]))), [2]);
    scene.set_up([1.0, 0.0, 0.0]).unwrap();
    assert_eq!(ids(&see(&scene, &guard(&eyes))), [2]);
}

#[test]
fn focus_periphery_and_the_near_radius_each_report_their_own() {
    let eyes = Vision::default().cones(vec![Cone::new(90.0, 8.0).weight(0.3), Cone::new(20.0, 30.0)]).near_radius(1.5);
    let places = [(0.0, 5.0), (10.0, 25.0), (70.0, 5.0), (70.0, 25.0), (180.0, 1.0), (180.0, 2.0)];
    let scene = scene_of(places.map(|(degrees, distance)| Target::point(bearing(degrees, distance))), []);
    let cones: Vec<_> = see(&scene, &guard(&eyes)).iter().map(|seen| (seen.id, seen.cone)).collect();
    assert_eq!(cones, [(1, Some(1)), (2, Some(1)), (3, Some(0)), (5, None)]);
}

#[test]
fn a_body_hides_others_but_neither_its_owner_nor_its_owners_view() {
    let (knight, shield, squire) = ([0.0, 0.0, -5.0], [0.0, 0.0, -5.8], [0.0, 0.0, -9.0]);
    let targets = [Target::point(knight), Target::point(shield).owner(1), Target::point(squire), person([0.0; 3])];
    let bodies = [block([-0.5, -1.0, -5.5], [0.5, 1.0, -4.5]).body_of(1), block([-0.4; 3], [0.4; 3]).body_of(4)];
    let (scene, eyes) = (scene_of(targets, bodies), Vision::cone(45.0, 20.0));
    let seen = see(&scene, &guard(&eyes).owner(4));
    assert_eq!((ids(&seen), seen[0].exposure), (vec![1], 1.0));
}

#[test]
fn an_owner_is_seen_once_by_the_part_that_shows() {
    let parts = [Target::sphere([0.0, 0.0, -10.0], 0.5).owner(9), Target::sphere([0.0, 2.0, -10.0], 0.25).owner(9)];
    let scene = scene_of(parts, [block([-5.0, -5.0, -9.1], [5.0, 1.0, -9.0])]);
    let [seen] = see(&scene, &guard(&Vision::default()))[..] else { panic!("one owner shows") };
    assert_eq!((seen.id, seen.part), (9, 2));
    assert!((seen.exposure - 0.2).abs() < 1e-6);
    let verdict = scene.verdict(&guard(&Vision::default()), &Filter::default(), 1).unwrap();
    assert_eq!((verdict.id, verdict.part), (9, 2), "a part's id stands for its owner");
}

#[test]
fn each_of_the_unseen_has_a_reason() {
    let places = [(-30.0, 10.0), (0.0, 25.0), (100.0, 5.0), (30.0, 10.0), (-10.0, 5.0)];
    let mut targets = places.map(|(degrees, distance)| person(bearing(degrees, distance)));
    targets[4].layers = 2;
    let scene = scene_of(targets, [block([50.0; 3], [51.0; 3]), block([1.0, -5.0, -5.1], [9.0, 5.0, -5.0])]);
    let (eyes, mut verdicts) = (Vision::cone(45.0, 20.0).layers(1), Vec::new());
    scene.verdicts(&guard(&eyes), &Filter::default(), &mut verdicts).unwrap();
    let reasons: Vec<_> = verdicts.iter().map(|verdict| verdict.unseen.map_or("seen", Unseen::name)).collect();
    assert_eq!(reasons, ["seen", "out_of_range", "outside_cone", "hidden", "filtered"]);
    assert!(matches!(verdicts[3].unseen, Some(Unseen::Hidden { occluder: Some(2), .. })));
    assert!((verdicts[3].line_end[2] + 5.0).abs() < 1e-9 && (verdicts[2].angle - 100.0).abs() < 1e-9);
    assert!(scene.verdict(&guard(&eyes), &Filter::default(), 77).is_err());
}

#[test]
fn a_games_own_function_is_asked_only_about_those_in_view() {
    let places = [(-20.0, 10.0), (20.0, 10.0), (120.0, 10.0), (0.0, 40.0)];
    let scene = scene_of(places.map(|(degrees, distance)| person(bearing(degrees, distance))), []);
    for (test, calls) in [(Test::Centre, [1, 1]), (Test::Any, [1, 18]), (Test::Shape, [18, 18])] {
        let (asked, mut seen) = (RefCell::new([0; 2]), Vec::new());
        let left_is_clear = |line: &Sightline| {
            asked.borrow_mut()[line.owner.unwrap() as usize - 1] += 1;
            line.to[0] < 0.0
        };
        let eyes = Vision::cone(45.0, 20.0).test(test);
        scene.see(&guard(&eyes), &Filter::default().line_of_sight(&left_is_clear), &mut seen).unwrap();
        assert_eq!((ids(&seen), asked.take()), (vec![1], calls));
    }
}

#[test]
fn bad_eyes_are_refused_by_name_and_leave_the_list_alone() {
    let scene = scene_of([person([0.0, 0.0, -5.0])], []);
    let (good, filter) = (Vision::default(), Filter::default());
    let mut seen = see(&scene, &guard(&good));
    for (vision, field) in [
        (Vision::cone(181.0, 1.0), "`half_angle`"),
        (Vision::cone(45.0, f64::NAN), "`range`"),
        (Vision::default().near_radius(-1.0), "`near_radius`"),
        (Vision::default().cones(vec![Cone::default(); 9]), "`cones`"),
        (Vision::default().cones(vec![Cone::default().vertical_half_angle(Some(91.0))]), "`vertical_half_angle`"),
    ] {
        assert!(scene.see(&guard(&vision), &filter, &mut seen).unwrap_err().to_string().starts_with(field));
    }
    let crowd = [guard(&good), Observer::new([0.0; 3], [0.0; 3], &good)];
    assert!(scene.see_many(&crowd, &filter, &mut seen).unwrap_err().to_string().contains("index 1: `dir`"));
    assert_eq!(ids(&seen), [1]);
}

#[test]
fn a_filter_narrows_the_visions_layers_and_adds_to_its_blockers() {
    let people =
        [(-30.0, 1), (-10.0, 2), (30.0, 1)].map(|(degrees, layers)| person(bearing(degrees, 10.0)).layers(layers));
    let scene = scene_of(people, [block([1.0, -5.0, -5.1], [9.0, 5.0, -5.0]).layers(4)]);
    let (eyes, mut seen) = (Vision::default().blockers(1), Vec::new());
    for (filter, expected) in [(Filter::default().layers(1), [1, 3]), (Filter::default().blockers(4), [1, 2])] {
        scene.see(&guard(&eyes), &filter, &mut seen).unwrap();
        assert_eq!(ids(&seen), expected);
    }
}
