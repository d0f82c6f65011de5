use pickwise::Target;
use pickwise::sight::{Mesh, Occluder};
use pickwise::targeting::Action::{Click, Flick, Interact, Set, Update};
use pickwise::targeting::{Frame, Reason, Settings};

use crate::stage::{Stage, ball};

fn row() -> Stage {
    Stage::new([-8.0, -4.0, 0.0, 4.0, 8.0].map(|right| ball(right, 8.0)))
}

#[test]
fn a_held_stick_makes_one_step_and_a_resting_one_none() {
    let mut stage = row();
    stage.act(Set(1));
    let tilts = [0.1, 0.3, 0.9, 1.0, 0.33, 0.4, 1.0, 1.0, 1.0, 0.0, 0.8, -0.8, -0.8];
    let met = tilts.map(|tilt| stage.act(Flick([tilt, 0.0])).unwrap());
    assert_eq!(met, [1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 2]);
    stage.act(Update);
    assert_eq!(stage.act(Flick([-0.8, 0.0])), Some(2));
    assert_eq!(stage.act_at(10.0, Flick([-0.8, 0.0])), Some(1), "a stick not heard of has been let go");
}

#[test]
fn a_flick_goes_where_the_stick_points_or_nowhere() {
    let above = Target::sphere([0.5, 4.0, -8.0], 0.4);
    for (stick, expected) in [([0.0, 1.0], 2), ([1.0, 0.0], 3), ([0.0, -1.0], 4), ([-1.0, 0.0], 1)] {
        let mut stage = Stage::new([ball(0.0, 8.0), above, ball(7.0, 8.0), ball(0.0, 1.0), ball(12.0, 8.0)]);
        stage.act(Set(1));
        assert_eq!(stage.act(Flick(stick)), Some(expected), "{stick:?}");
    }
}

#[test]
fn with_no_target_a_flick_starts_from_the_centre() {
    assert_eq!(row().act(Flick([1.0, 0.0])), Some(4));
    assert_eq!(row().act(Flick([0.0, -1.0])), Some(3));
}

#[test]
fn a_click_takes_the_front_one_of_those_it_touches_over_a_nearer_centre() {
    let mut stage = Stage::new([ball(0.0, 10.0), Target::cuboid([1.5, 0.0, -6.0], [2.0, 2.0, 0.1])]);
    assert_eq!(stage.act(Click(stage.pixel_of(1))), Some(2));
}

#[test]
fn a_click_that_misses_takes_the_nearest_outline() {
    let mut stage = Stage::new([Target::cuboid([-5.0, 0.0, -8.0], [4.0, 1.0, 0.1]), ball(2.0, 8.0)]);
    assert_eq!(stage.act(Click([800.0, stage.pixel_of(2)[1]])), Some(1));
    assert_eq!(stage.act(Click([1590.0, 890.0])), Some(2));
}

#[test]
fn the_reach_of_a_click_can_be_limited_in_logical_pixels_and_a_miss_can_clear() {
    for (scale, clears, miss, expected) in
        [(1.0, false, 20.0, Some(2)), (1.0, false, 30.0, Some(1)), (2.0, false, 30.0, Some(2)), (1.0, true, 30.0, None)]
    {
        let settings = Settings::default().click_reach(Some(0.0)).click_clears(clears);
        let mut stage = Stage::new([ball(-5.0, 8.0), Target::point([5.0, 0.0, -8.0])]).with(settings);
        stage.pose.scale = scale;
        stage.act(Set(1));
        let [x, y] = stage.pixel_of(2);
        assert_eq!(stage.act(Click([x + miss, y])), expected);
        assert_eq!(stage.lost(), expected.is_none().then_some(Reason::Cleared));
    }
}

#[test]
fn a_click_in_another_viewport_changes_nothing() {
    let mut stage = row().with(Settings::default().click_clears(true));
    stage.act(Set(1));
    assert_eq!(stage.act(Click([1600.0, 400.0])), Some(1));
}

#[test]
fn a_click_passes_through_what_the_near_plane_cuts_away() {
    let mut stage = Stage::new([Target::capsule([2.0, 0.0, -3.0], 0.2, [2.0, 0.0, -2.0]), ball(0.0, 10.0)]);
    stage.pose = stage.pose.eye([0.0; 3]).near(2.0);
    assert_eq!(stage.listed(), [1, 2]);
    assert_eq!(stage.act(Click([800.0, 450.0])), Some(2));
}

/// A camera at the origin that looks along -z, and walls 5 ahead that span these stretches of x.
fn behind_walls<const N: usize>(targets: [Target; N], walls: &[[f64; 2]]) -> Stage {
    let mut stage = Stage::new(targets);
    (stage.pose.eye, stage.filter) = ([0.0; 3], stage.filter.blockers(1));
    for (id, &[left, right]) in (1..).zip(walls) {
        let wall = Mesh::cuboid([left, -9.0, -5.0], [right, 9.0, -5.0]).unwrap();
        stage.scene.insert_occluder(id, Occluder::new(wall)).unwrap();
    }
    stage
}

fn click_at(stage: &mut Stage, x: f64) -> Option<u64> {
    stage.act(Click(stage.camera().project([x, 0.0, -5.0]).unwrap()))
}

#[test]
fn a_bus_that_is_clicked_through_a_chink_is_kept_for_as_long_as_it_shows_there() {
    let bus = Target::cuboid([0.0, 0.0, -12.0], [7.0, 1.5, 1.0]);
    let mut stage = behind_walls([bus], &[[-30.0, 1.0], [1.01, 30.0]]);
    assert!(stage.listed().is_empty(), "no sample point shows");
    assert_eq!([0.9, 1.005].map(|x| click_at(&mut stage, x)), [None, Some(1)]);
    assert_eq!([1.0, 10.0].map(|time| stage.act_at(time, Interact)), [Some(1); 2]);
    assert_eq!(stage.events(), [("interacted", 1)]);
    stage.wall(0.0, 2.0, 4.0);
    assert_eq!([11.0, 14.0].map(|time| stage.act_at(time, Update)), [Some(1), None]);
}

#[test]
fn a_click_on_a_wall_goes_by_what_shows_and_not_by_what_is_behind_it() {
    let half_hidden = Target::cuboid([0.0, 0.0, -10.0], [4.0, 1.0, 0.1]);
    for (x, expected) in [(-0.1, Some(1)), (0.1, Some(1)), (0.7, None), (1.5, Some(2))] {
        let stage = behind_walls([half_hidden, Target::sphere([1.3, 0.0, -4.0], 0.05)], &[[0.0, 30.0]]);
        let mut stage = stage.with(Settings::default().click_reach(Some(0.0)));
        assert_eq!(click_at(&mut stage, x), expected, "{x}");
    }
}

#[test]
fn the_room_that_holds_the_camera_takes_only_the_clicks_that_nothing_else_does() {
    let room = Target::cuboid([0.0, 0.0, -3.0], [8.0, 3.0, 12.0]);
    for (x, expected) in [(0.0, 2), (0.35, 2), (3.0, 1)] {
        let mut stage = behind_walls([room, ball(0.0, 7.0)], &[]).with(Settings::default().click_reach(Some(0.0)));
        assert_eq!(click_at(&mut stage, x), Some(expected), "{x}");
    }
}

#[test]
fn a_click_through_a_corpse_can_take_the_higher_tier_behind_it_but_not_through_a_wall() {
    for (by_tier, walls, expected) in [(false, &[][..], 1), (true, &[], 2), (true, &[[-9.0, 9.0]], 1)] {
        let stage = behind_walls([ball(0.0, 4.0), ball(0.0, 7.0), ball(0.6, 4.0)], walls);
        let mut stage = stage.with(Settings::default().click_by_tier(by_tier));
        let (camera, tier) = (stage.camera(), |id| id as i32);
        let frame = Frame::new(0.0, &camera, stage.player).filter(stage.filter).tier(&tier);
        assert_eq!(stage.targeter.act(&stage.scene, &frame, Click([800.0, 450.0])).unwrap().target, Some(expected));
    }
}
