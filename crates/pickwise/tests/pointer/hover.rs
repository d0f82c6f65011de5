use pickwise::pointer::EventKind::{Enter, Leave};
use pickwise::pointer::{Preset, Settings};
use pickwise::{Angle, Cloud, Filter, Target};

use crate::rig::{Rig, ball, ball_at_pixel, place, ray};

#[test]
fn a_hand_that_trembles_on_a_border_keeps_its_hover() {
    for rate in [30.0, 90.0, 240.0] {
        for preset in [Preset::Laser, Preset::Hand, Preset::Gaze] {
            let mut rig = Rig { rate, ..Rig::new(preset, &[ball(-2.0, 0.0), ball(2.0, 0.0)]) };
            rig.rest(-1.0, 0.5);
            for _ in 0..3 * rate as u32 {
                rig.aim(0.4 * (rig.time * 55.0).sin(), 0.0);
            }
            assert_eq!(rig.log, [(Enter, 1)], "{preset} at {rate} Hz");
        }
    }
}

#[test]
fn a_deliberate_move_changes_the_hover_as_promptly_at_any_rate() {
    for rate in [30.0, 90.0, 240.0] {
        let mut rig = Rig { rate, ..Rig::pair() };
        rig.rest(-2.0, 0.5);
        assert_eq!(rig.sweep(-2.0, 0.0, 0.1), Some(1), "at {rate} Hz");
        assert_eq!(rig.sweep(0.0, 2.0, 0.1), Some(2), "at {rate} Hz");
    }
}

#[test]
fn a_neighbour_closer_than_the_stickiness_can_still_be_reached() {
    let mut rig = Rig::new(Preset::Laser, &[0.0, 0.3].map(|right| Target::point(place(right, 0.0, 5.0))));
    assert_eq!(rig.rest(0.0, 0.5), Some(1));
    assert_eq!(rig.rest(0.3, 0.8), Some(2));
}

#[test]
fn the_border_between_two_long_buttons_does_not_flicker() {
    let button = |x: f64| Target::cuboid([x, 0.0, -5.0], [0.1, 2.0, 0.0]);
    let mut rig = Rig::new(Settings::default().smoothing(false), &[button(-0.1), button(0.1)]);
    for step in 0..90 {
        rig.aim(if step % 2 == 0 { -0.1 } else { 0.1 }, 15.0);
    }
    assert_eq!(rig.log, [(Enter, 1)]);
    assert_eq!(rig.aim(1.0, 15.0), Some(2));
}

#[test]
fn the_edge_of_the_reach_does_not_flicker() {
    let mut rig = Rig::new(Settings::default().smoothing(false), &[Target::point(place(0.0, 0.0, 5.0))]);
    for step in 0..90 {
        rig.aim(if step % 2 == 0 { 9.9 } else { 10.1 }, 0.0);
    }
    assert_eq!(rig.log, [(Enter, 1)]);
    assert_eq!(rig.aim(11.0, 0.0), None);
}

#[test]
fn a_sample_after_a_second_hovers_at_once() {
    let mut rig = Rig::pair();
    rig.pointer.aim(&rig.scene, 1.3, ray(-2.0, 0.0), &Filter::default()).unwrap();
    let report = rig.pointer.aim(&rig.scene, 2.3, ray(0.01, 0.0), &Filter::default()).unwrap();
    assert_eq!(report.hover.unwrap().id, 2);
}

#[test]
fn the_mouse_is_never_smoothed_and_hovers_nothing_outside_the_window() {
    let mut rig = Rig::new(Preset::Mouse, &[ball_at_pixel(760.0, 300.0), ball_at_pixel(790.0, 300.0)]);
    let path = [760.0, 790.0, 760.0, 776.0, 774.0, 776.0, 799.5, 800.5];
    let hovers = path.map(|x| rig.aim_pixel(x, 300.0).unwrap_or(0));
    assert_eq!(hovers, [1, 2, 1, 1, 1, 1, 2, 0]);
}

#[test]
fn following_a_moving_thing_holds_it_while_the_aim_crosses_a_still_one() {
    let chase = |settings: Settings| {
        let mut rig = Rig::new(settings, &[ball(-12.0, 0.8), ball(0.0, 0.0)]);
        for step in 1..=180 {
            let right = -12.0 + 12.0 * f64::from(step) / 90.0;
            rig.scene.set(1, ball(right + 0.5, 0.8)).unwrap();
            rig.aim(right, 0.0);
        }
        rig.log
    };
    assert_eq!(chase(Settings::default()), [(Enter, 1)]);
    assert!(chase(Settings::default().follow_time(0.0)).contains(&(Enter, 2)));
}

#[test]
fn grazing_a_small_thing_does_not_beat_a_better_aim_at_one_that_shows_beside_it() {
    let hover = |near_radius: f64, far: f64, settings: Settings| {
        let near = Target::sphere(place(0.0, 0.0, 2.0), 2.0 * near_radius.to_radians().sin());
        Rig::new(settings, &[near, Target::sphere(place(far, 0.0, 10.0), 0.05)]).aim(1.8, 0.0)
    };
    let by_angle = Settings::default().ray_rule(Angle::default().distance_power(0.0).into());
    for settings in [Settings::default(), by_angle] {
        assert_eq!(hover(2.0, 2.3, settings), Some(2));
        assert_eq!(hover(2.0, 1.5, settings), Some(1), "the far one is covered");
    }
    assert_eq!(hover(3.2, 3.4, by_angle), Some(1), "the near one is large");
    assert_eq!(hover(2.0, 2.3, by_angle.graze_radius(0.0)), Some(1));
}

#[test]
fn parts_of_one_owner_are_one_thing() {
    let mut rig = Rig::new(Preset::Laser, &[ball(-2.0, 0.0).owner(9), ball(2.0, 0.0).owner(9), ball(4.5, 0.0)]);
    rig.sweep(-2.0, 2.0, 0.5);
    assert_eq!(rig.log, [(Enter, 9)]);
    assert_eq!(rig.pointer.report().runner_up.unwrap().owner, 3);
    rig.scene.remove(2).unwrap();
    assert_eq!(rig.press(), Some(9));
}

#[test]
fn a_cloud_is_hovered_and_does_not_crowd_out_the_runner_up() {
    let mut rig = Rig::new(Preset::Laser, &[ball(3.0, 0.0)]);
    let points: Vec<_> = (0..100).map(|step| place(f64::from(step) * 0.01, 0.0, 5.0)).collect();
    rig.scene.insert_cloud(10, Cloud::new(&points).unwrap()).unwrap();
    rig.aim(0.5, 0.0);
    let report = rig.pointer.report();
    assert_eq!(report.hover.map(|hit| (hit.id, hit.index)), Some((10, Some(50))));
    assert_eq!(report.runner_up.unwrap().id, 1);
}

#[test]
fn a_filter_takes_the_hover_away_at_once() {
    let mut rig = Rig::pair();
    rig.rest(-2.0, 0.5);
    let report = rig.pointer.aim(&rig.scene, rig.time, ray(-2.0, 0.0), &Filter::default().skip(&[1])).unwrap();
    assert_eq!(report.hover.unwrap().id, 2);
}

#[test]
fn lost_tracking_is_bridged_briefly_and_then_ends_the_hover() {
    let mut rig = Rig::pair();
    rig.rest(-2.0, 0.5);
    assert_eq!(rig.lose(0.2), Some(1));
    rig.aim(-2.0, 0.0);
    assert_eq!(rig.lose(0.4), None);
    assert_eq!(rig.press(), None);
    assert_eq!(rig.aim(0.01, 0.0), Some(2));
    assert_eq!(rig.log, [(Enter, 1), (Leave, 1), (Enter, 2)]);
}

#[test]
fn stepping_visits_every_thing_in_line_and_holds_until_the_aim_moves() {
    let line: Vec<_> = (1..=12).map(|step| Target::sphere(place(0.0, 0.0, f64::from(step)), 0.2)).collect();
    let mut rig = Rig::new(Preset::Laser, &line);
    assert_eq!(rig.rest(0.0, 0.3), Some(1));
    for id in (2..=12).chain(1..=3) {
        assert_eq!(rig.step(), Some(id));
        assert_eq!(rig.rest(0.1, 0.1), Some(id));
    }
    assert_eq!((rig.press(), rig.release()), (Some(3), Some(3)));
    rig.rest(8.0, 0.3);
    assert_eq!(rig.rest(0.0, 0.3), Some(1));
}

#[test]
fn sureness_falls_from_the_centre_to_the_border() {
    let [centre, between, border] = [-2.0, -0.4, -0.01].map(|right| {
        let mut rig = Rig::pair();
        rig.aim(right, 0.0);
        rig.pointer.report().sureness
    });
    assert!(centre > 0.99 && (0.3..0.9).contains(&between) && border < 0.05, "{centre} {between} {border}");
}

#[test]
fn the_curve_leaves_along_the_ray_and_ends_on_the_hover() {
    let mut rig = Rig::new(Preset::Laser, &[ball(5.0, 0.0)]);
    let mut points = [[9.0; 3]; 101];
    assert!(!rig.pointer.report().curve(&mut points));
    rig.aim(0.0, 0.0);
    assert!(rig.pointer.report().curve(&mut points));
    assert_eq!(points[0], [0.0; 3]);
    assert!(points[1][0] / -points[1][2] < 0.001);
    let from_centre = glam::DVec3::from(points[100]).distance(place(5.0, 0.0, 5.0).into());
    assert!((from_centre - 0.05).abs() < 1e-9, "it ends on the ball's surface");
}

#[test]
fn a_border_holds_a_creeping_aim_and_not_a_flying_one() {
    for (seconds, hover) in [(20.0, 1), (0.2, 2)] {
        let mut rig = Rig::new(Settings::default().smoothing(false), &[ball(-2.0, 0.0), ball(2.0, 0.0)]);
        assert_eq!(rig.sweep(-10.0, 0.2, seconds), Some(hover), "in {seconds} s");
    }
}

#[test]
fn a_thing_that_is_put_under_the_aim_does_not_count_as_flying_past() {
    let mut rig = Rig::new(Preset::Laser, &[ball(-8.0, 0.0), ball(1.0, 0.0)]);
    assert_eq!(rig.rest(0.0, 0.5), Some(2));
    rig.scene.set(1, ball(0.0, 0.0)).unwrap();
    assert_eq!(rig.aim(0.0, 0.0), Some(1));
}

#[test]
fn a_thing_that_moves_along_far_from_the_aim_does_not_beat_the_one_under_it() {
    for (up, hover) in [(2.0, 1), (5.0, 2)] {
        let mut rig = Rig::new(Settings::default().smoothing(false), &[ball(-40.0, up), ball(0.0, 0.0)]);
        let last = (-90..=0).map(|step| f64::from(step) * 40.0 / 90.0).fold(None, |_, right| {
            rig.scene.set(1, ball(right, up)).unwrap();
            rig.aim(right, 0.0)
        });
        assert_eq!(last, Some(hover), "{up}° above");
    }
}

#[test]
fn the_grace_is_as_long_as_its_setting_and_a_silence_before_the_loss_counts() {
    let mut rig = Rig::pair();
    rig.aim(-2.0, 0.0);
    assert_eq!((rig.lose(0.28), rig.lose(0.05)), (Some(1), None));
    rig.aim(-2.0, 0.0);
    rig.time += 5.0;
    assert_eq!(rig.lose(0.01), None);
}

/// Four in line, with the second stepped to.
fn stepped() -> Rig {
    let line = [1.0, 2.0, 3.0, 4.0].map(|distance| Target::sphere(place(0.0, 0.0, distance), 0.2));
    let mut rig = Rig::new(Preset::Laser, &line);
    rig.rest(0.0, 0.5);
    assert_eq!(rig.step(), Some(2));
    rig
}

#[test]
fn a_jerk_at_the_press_does_not_undo_a_step() {
    let mut rig = stepped();
    rig.aim(1.0, 0.0);
    assert_eq!(rig.press(), Some(2));
}

#[test]
fn steps_start_from_the_front_again_once_the_aim_has_left_or_the_thing_has_gone() {
    let mut rig = stepped();
    rig.step();
    rig.rest(8.0, 0.3);
    assert_eq!((rig.rest(0.0, 0.3), rig.step()), (Some(1), Some(2)));
    rig.scene.remove(2).unwrap();
    assert_eq!(rig.aim(0.0, 0.0), Some(1));
}

#[test]
fn the_room_around_the_hand_never_takes_the_hover_from_a_thing_in_it() {
    let room = Target::cuboid(place(0.5, 0.0, 3.0), [8.0, 3.0, 12.0]);
    let mut rig = Rig::new(Preset::Laser, &[room, ball(0.0, 0.0)]);
    // The ray grazes the ball, and points straight at the middle of the room.
    assert_eq!((rig.rest(0.5, 0.3), rig.pointer.report().sureness), (Some(2), 1.0));
    // The ball flies past, and the aim keeps up with the room far better.
    for step in 0..30 {
        rig.scene.set(2, ball(f64::from(step) * 0.2, 0.0)).unwrap();
        assert_eq!(rig.aim(0.5, 0.0), Some(2));
    }
    assert_eq!(rig.rest(40.0, 0.5), Some(1));
}
