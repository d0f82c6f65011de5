use pickwise::targeting::Action::{Clear, Interact, Left, Next, Previous, Right, Set, Update};
use pickwise::targeting::{Frame, Settings, Strategy};

use crate::stage::{Stage, ball};

fn queue() -> Stage {
    Stage::new([2.0, 3.0, 4.0, 5.0].map(|ahead| ball(0.0, ahead)))
}

fn row() -> Stage {
    Stage::new([-12.0, -6.0, 0.2, 6.0, 12.0].map(|right| ball(right, 8.0)))
}

#[test]
fn with_no_target_next_previous_and_interact_all_find_the_best() {
    for action in [Next, Previous, Interact] {
        assert_eq!(queue().act(action), Some(1));
        assert_eq!(Stage::new([]).act(action), None);
    }
}

#[test]
fn a_tab_after_a_pause_never_seems_to_do_nothing() {
    let mut stage = queue();
    stage.act(Next);
    assert_eq!(stage.act_at(10.0, Next), Some(2));
    assert_eq!(stage.press(Next, 1), [3]);
    assert_eq!(stage.act_at(20.0, Next), Some(1));
    assert_eq!(stage.act(Previous), Some(3), "previous undoes the fresh start too");
}

#[test]
fn previous_from_a_chosen_target_takes_the_next_better() {
    let mut stage = queue();
    stage.act(Set(3));
    assert_eq!(stage.press(Previous, 4), [2, 1, 4, 3]);
}

#[test]
fn clearing_ends_the_lap() {
    let mut stage = queue();
    stage.press(Next, 2);
    assert_eq!(stage.act(Clear), None);
    assert_eq!(stage.press(Next, 2), [1, 2]);
}

#[test]
fn one_who_blinks_out_is_met_once_in_the_lap() {
    for (when, expected) in [(1, [3, 2, 4, 1]), (2, [3, 4, 1, 2])] {
        let mut stage = queue();
        stage.press(Next, when);
        stage.scene.set(2, ball(0.0, -50.0)).unwrap();
        let mut met = stage.press(Next, 1);
        stage.scene.set(2, ball(0.0, 3.0)).unwrap();
        met.extend(stage.press(Next, 3));
        assert_eq!(met, expected);
    }
}

#[test]
fn the_soft_target_takes_nothing_and_can_be_turned_off() {
    let mut stage = queue();
    assert_eq!((stage.act(Update), stage.targeter.soft_target()), (None, Some(1)));
    let mut stage = stage.with(Settings::default().soft_target(false));
    assert_eq!((stage.act(Next), stage.targeter.soft_target()), (Some(1), None));
}

#[test]
fn a_scan_starts_in_the_middle_and_stops_or_wraps_at_the_edge() {
    assert_eq!(row().press(Left, 4), [3, 2, 1, 1]);
    assert_eq!(row().press(Right, 4), [3, 4, 5, 5]);
    assert_eq!(row().with(Settings::default().wrap(true)).press(Right, 5), [3, 4, 5, 1, 2]);
}

#[test]
fn a_scan_steps_through_two_on_one_spot() {
    let mut stage = Stage::new([ball(0.0, 8.0), ball(5.0, 8.0), ball(5.0, 8.0), ball(9.0, 8.0)]);
    assert_eq!(stage.press(Right, 4), [1, 2, 3, 4]);
    assert_eq!(stage.press(Left, 3), [3, 2, 1]);
}

#[test]
fn a_scan_finds_one_who_ran_across_the_screen_where_they_now_are() {
    let mut stage = row();
    stage.act(Right);
    stage.scene.set(1, ball(3.0, 8.0)).unwrap();
    stage.scene.set(5, ball(-10.0, 8.0)).unwrap();
    assert_eq!(stage.press(Right, 3), [1, 4, 4]);
    assert_eq!(stage.press(Left, 4), [1, 3, 2, 5]);
}

#[test]
fn a_scan_goes_on_from_a_hidden_target_and_starts_again_without_one_on_screen() {
    let mut stage = row();
    stage.act(Set(4));
    stage.wall(4.0, 7.0, 7.0);
    assert_eq!(stage.act(Right), Some(5));
    stage.scene.set(5, ball(0.0, -50.0)).unwrap();
    assert_eq!(stage.act(Right), Some(3));
}

#[test]
fn new_zones_start_a_new_lap() {
    let mut stage = queue();
    stage.press(Next, 3);
    assert_eq!(stage.with(Settings::default().tab(Strategy::cones(2.0))).act(Next), Some(1));
}

#[test]
fn small_turns_add_up_to_a_real_one_after_which_the_best_of_those_not_yet_met_comes_next() {
    let mut stage = Stage::new([ball(0.0, 2.0), ball(0.0, 3.0), ball(0.0, 4.0), ball(0.0, 12.0), ball(-8.0, 11.0)]);
    let met = [0.0, 12.0, 24.0, 36.0, 36.0, 0.0].map(|degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        stage.pose.eye = [12.0 * sin, 4.0, 12.0 * cos - 4.0];
        stage.act(Next).unwrap()
    });
    assert_eq!(met, [1, 2, 3, 5, 4, 1]);
}

#[test]
fn presses_five_seconds_apart_are_one_lap() {
    let mut stage = queue();
    assert_eq!([3.3, 8.3, 13.3, 18.3, 23.3].map(|time| stage.act_at(time, Next).unwrap()), [1, 2, 3, 4, 1]);
}

#[test]
fn a_lap_that_runs_backwards_meets_one_who_joins() {
    let mut stage = queue();
    stage.act(Set(3));
    stage.act(Previous);
    stage.scene.insert(5, ball(0.0, 6.0)).unwrap();
    assert_eq!(stage.press(Previous, 4), [5, 1, 4, 3]);
}

#[test]
fn a_scan_meets_one_who_joins_where_they_stand() {
    let mut stage = row();
    stage.act(Right);
    stage.scene.insert(6, ball(3.0, 8.0)).unwrap();
    assert_eq!(stage.press(Right, 3), [6, 4, 5]);
}

#[test]
fn two_who_swap_places_keep_their_order_in_a_scan_until_a_pause() {
    for (time, expected) in [(1.0, 2), (10.0, 3)] {
        let mut stage = Stage::new([ball(0.0, 8.0), ball(5.0, 8.0), ball(5.3, 8.0)]);
        stage.act(Right);
        stage.scene.set(2, ball(5.6, 8.0)).unwrap();
        assert_eq!(stage.act_at(time, Right), Some(expected));
    }
}

#[test]
fn the_soft_target_is_a_far_fighter_before_a_near_bystander_and_can_stay_among_fighters() {
    for (top_tier_only, after_the_fighter) in [(false, 1), (true, 2)] {
        let stage = Stage::new([ball(0.0, 2.0), ball(0.0, 40.0), ball(0.0, 3.0)]);
        let mut stage = stage.with(Settings::default().top_tier_only(top_tier_only));
        let (camera, in_combat) = (stage.camera(), |id| i32::from(id == 2));
        let frame = Frame::new(0.0, &camera, stage.player).tier(&in_combat);
        let soft = [Update, Set(2)].map(|action| stage.targeter.act(&stage.scene, &frame, action).unwrap().soft_target);
        assert_eq!(soft, [Some(2), Some(after_the_fighter)]);
    }
}
