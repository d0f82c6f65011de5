//! What aim assist does for the player.

use fastrand::Rng;
use pickwise::assist::{Assist, Input, Settings};
use pickwise::{Ray, Target};

use crate::heap::allocations;
use crate::range::{Range, at_yaw, enemy};

#[test]
fn the_turn_slows_over_a_target_by_the_strength() {
    for (strength, turn) in [(0.0, 40.0), (0.5, 28.0), (1.0, 16.0)] {
        let report = Range::new([enemy(0.0)]).with(Settings::default().strength(strength)).frame([40.0, 0.0]);
        assert!(report.target == Some(1) && (report.turn[0] - turn).abs() < 1e-9, "{report:?}");
    }
}

#[test]
fn a_player_who_walks_turns_with_a_share_of_the_targets_motion_in_either_handedness() {
    for (left_handed, sign) in [(false, 1.0), (true, -1.0)] {
        let mut range = Range::new([enemy(0.0)]).with(Settings::default().left_handed(left_handed));
        range.moving = true;
        let report = range.play(2.0 / 60.0, [0.0; 2], 3.5)[1];
        let share = sign * report.turn[0] / (3.5_f64 / 12.0).to_degrees();
        assert!((0.3..0.4).contains(&share) && report.turn[1].abs() < 1e-9, "{report:?}");
        assert!((report.velocity[0] - 3.5).abs() < 1e-9);
    }
}

#[test]
fn a_target_that_runs_alongside_the_player_needs_no_turn() {
    let mut range = Range { moving: true, ..Range::new([enemy(0.0)]) };
    for _ in 0..30 {
        range.eye[0] += 0.05;
        range.shift(1, 0.05);
        assert!(range.frame([0.0; 2]).turn[0].abs() < 1e-9);
    }
}

#[test]
fn a_player_who_tracks_perfectly_is_not_pushed_off() {
    let mut range = Range::new([enemy(0.0)]);
    for frame in 0..240 {
        let (sin, cos) = (f64::from(frame) / 3.0).to_radians().sin_cos();
        range.scene.set_positions(&[1], &[[12.0 * sin, 0.0, -12.0 * cos]]).unwrap();
        assert_eq!(range.hit_by(range.ray().dir()), Some(1), "frame {frame}");
        range.frame([20.0, 0.0]);
    }
}

#[test]
fn the_target_is_chosen_by_the_nearest_part_that_shows_and_by_weight() {
    let bus = Target::cuboid([-5.3, 0.0, -12.0], [5.0, 1.0, 0.1]);
    let chosen = |range: &mut Range| range.frame([1.0, 0.0]).target;
    assert_eq!(chosen(&mut Range::new([bus, enemy(1.0)])), Some(1));
    assert_eq!(chosen(&mut Range::new([bus, enemy(1.0).weight(3.0)])), Some(2));
    let mut range = Range::new([bus, enemy(1.0)]);
    range.wall(-0.9, 0.0);
    assert_eq!(chosen(&mut range), Some(2));
}

#[test]
fn the_filter_works_as_in_targeting_and_the_players_own_body_is_no_target() {
    let mut range = Range::new([enemy(0.0), enemy(0.1).owner(1), Target::sphere([0.0; 3], 0.5)]);
    let open = range.filter;
    for (filter, target) in [(open.range(0.0, 11.7), Some(1)), (open.range(0.0, 11.5), None), (open.skip(&[1]), None)] {
        range.filter = filter;
        assert_eq!(range.frame([1.0, 0.0]).target, target);
    }
}

#[test]
fn a_near_miss_is_bent_onto_the_target_and_a_hit_or_a_wide_miss_is_not() {
    for (yaw, is_bent) in [(1.0, false), (2.5, true), (3.2, true), (4.0, false)] {
        let mut range = Range { aim: [yaw, 0.0], ..Range::new([enemy(0.0)]) };
        let shot = range.frame([0.0; 2]).shot;
        assert_eq!(shot != range.ray().dir(), is_bent, "{yaw}°");
        assert_eq!(range.hit_by(shot).is_some(), yaw < 4.0, "{yaw}°");
    }
}

#[test]
fn aiming_down_sights_snaps_once_if_the_game_allows_it() {
    for rate in [20.0, 60.0, 240.0] {
        for (snap, stick, hits) in [(0.0, 0.0, false), (12.0, 0.0, true), (6.0, 0.0, false), (12.0, -1.0, false)] {
            let mut range = Range { rate, ..Range::new([enemy(at_yaw(9.0))]).with(Settings::default().snap(snap)) };
            range.play(0.1, [0.0; 2], 0.0);
            range.aiming = true;
            range.play(0.3, [stick, 0.0], 0.0);
            assert_eq!(range.hit_by(range.ray().dir()).is_some(), hits, "{snap}° at {rate} Hz: {:?}", range.aim);

            range.shift(1, 1.0);
            for aiming in [true, false, true] {
                range.aiming = aiming;
                assert!(range.play(0.1, [0.0; 2], 0.0).iter().all(|report| report.turn == [0.0; 2]));
            }
        }
    }
}

#[test]
fn it_turns_alike_at_30_and_240_hz_and_with_physics_that_ticks_slower() {
    let yaw_after = |rate: f64, tick: f64| {
        let mut range = Range { rate, ..Range::new([enemy(0.0)]) };
        for frame in 0..rate as u32 {
            range.scene.set(1, enemy(3.5 * (f64::from(frame) * tick / rate).floor() / tick)).unwrap();
            range.frame([3.0, 0.0]);
        }
        range.aim[0]
    };
    let yaws = [(30.0, 30.0), (240.0, 240.0), (240.0, 60.0)].map(|(rate, tick)| yaw_after(rate, tick));
    assert!(yaws.iter().all(|yaw| *yaw > 10.0 && (yaw - yaws[1]).abs() < 0.6), "{yaws:?}");
}

#[test]
fn an_update_allocates_nothing() {
    let mut rng = Rng::with_seed(1);
    let mut range = Range::new((0..2000).map(|_| enemy(rng.f64() * 400.0 - 200.0)));
    range.wall(1.0, 2.0);
    let before = allocations();
    let helped = (0..300).filter(|_| range.frame([10.0, 0.0]).target.is_some()).count();
    assert!(helped > 200 && allocations() == before);
}

#[test]
fn bad_values_are_refused_by_name_and_change_nothing() {
    let mut range = Range::new([enemy(0.0)]);
    range.play(0.5, [5.0, 0.0], 1.0);
    let (before, ray) = (format!("{:?}", range.assist), Ray::new([0.0; 3], [0.0, 0.0, -1.0]).unwrap());
    for (name, input) in [
        ("`time`", Input::new(0.1, ray, [0.0; 2])),
        ("`time`", Input::new(f64::NAN, ray, [0.0; 2])),
        ("`turn`", Input::new(1.0, ray, [0.0, f64::NAN])),
        ("`player`", Input::new(1.0, ray, [0.0; 2]).player([f64::INFINITY; 3])),
        ("`range`", Input::new(1.0, ray, [0.0; 2]).filter(range.filter.range(2.0, 1.0))),
    ] {
        assert!(range.assist.update(&range.scene, &input).unwrap_err().to_string().starts_with(name));
    }
    assert_eq!(format!("{:?}", range.assist), before);
    let error = Assist::with_settings(Settings::default().strength(1.5)).unwrap_err();
    assert!(error.to_string().starts_with("`strength`"));
}
