use pickwise::pointer::EventKind::{Cancel, Click, Drag, Enter, Leave, Press, Release};
use pickwise::pointer::{Preset, Settings};
use pickwise::{Filter, Ray, Target};

use crate::rig::{Rig, ball, ball_at_pixel, place};

#[test]
fn a_jerk_after_a_rest_is_looked_past_at_any_rate() {
    for rate in [30.0, 90.0, 240.0, 2000.0] {
        for (seconds, smoothing) in [(0.033, true), (0.066, true), (0.033, false), (0.066, false)] {
            let mut rig = Rig { rate, ..Rig::pair() };
            rig.pointer.set_settings(Settings::default().smoothing(smoothing)).unwrap();
            rig.rest(-2.0, 0.7);
            let hover = rig.sweep(-2.0, 2.0, seconds);
            assert!(smoothing || hover == Some(2));
            assert_eq!(rig.press(), Some(1), "{seconds} s at {rate} Hz");
            assert_eq!(rig.rest(2.0, 0.1), Some(1));
            rig.sweep(2.0, -2.0, 0.1);
            assert_eq!((rig.release(), rig.count(Click)), (Some(1), 1));
        }
    }
}

#[test]
fn a_click_on_arrival_goes_to_where_the_aim_arrived() {
    for rate in [30.0, 90.0, 240.0] {
        for (from, seconds) in [(-20.0, 0.3), (-2.0, 0.17), (-2.0, 0.4), (-10.0, 0.12)] {
            let mut rig = Rig { rate, ..Rig::pair() };
            rig.rest(from, 0.5);
            rig.sweep(from, 2.0, seconds);
            assert_eq!(rig.press(), Some(2), "from {from}° in {seconds} s at {rate} Hz");
        }
    }
}

#[test]
fn a_leap_that_has_settled_is_meant() {
    let mut rig = Rig::pair();
    rig.rest(-2.0, 0.5);
    rig.rest(2.0, 0.1);
    assert_eq!(rig.press(), Some(2));
}

#[test]
fn a_blink_at_the_press_does_not_move_a_gaze() {
    let mut rig = Rig::new(Preset::Gaze, &[ball(0.0, 0.0), ball(0.0, -5.0)]);
    rig.rest(0.0, 0.5);
    let hovers = [-2.0, -6.0, -10.0, -14.0, -14.0, -12.0, -9.0, -7.0, -5.0, -4.0].map(|up| rig.aim(0.0, up));
    assert_eq!((hovers[9], rig.press()), (Some(2), Some(1)));
}

#[test]
fn a_quick_mouse_is_taken_at_its_word_and_drags_after_five_pixels() {
    let mut rig = Rig::new(Preset::Mouse, &[ball_at_pixel(400.0, 300.0), ball_at_pixel(440.0, 300.0)]);
    for x in [400.0; 40].into_iter().chain([440.0]) {
        rig.aim_pixel(x, 300.0);
    }
    assert_eq!(rig.press(), Some(2));
    rig.aim_pixel(444.0, 300.0);
    assert_eq!(rig.count(Drag), 0);
    rig.aim_pixel(446.0, 300.0);
    assert_eq!(rig.count(Drag), 1);
}

#[test]
fn a_drag_is_released_on_what_was_pressed_and_is_no_click() {
    let mut rig = Rig::pair();
    rig.rest(-2.0, 0.3);
    rig.press();
    assert_eq!(rig.sweep(-2.0, 4.0, 0.3), Some(2));
    assert_eq!(rig.release(), Some(1));
    assert_eq!(rig.log, [(Enter, 1), (Press, 1), (Drag, 1), (Leave, 1), (Enter, 2), (Release, 1)]);
}

#[test]
fn a_hand_that_moves_sideways_drags_unless_the_thing_rides_along() {
    for (rides, drags) in [(false, 1), (true, 0)] {
        let mut rig = Rig::new(Preset::Laser, &[ball(0.0, 0.0)]);
        rig.aim(0.0, 0.0);
        rig.press();
        if rides {
            rig.scene.set_positions(&[1], &[[1.0, 0.0, -5.0]][..]).unwrap();
        }
        let ray = Ray::new([1.0, 0.0, 0.0], place(0.0, 0.0, 1.0)).unwrap();
        let report = rig.pointer.aim(&rig.scene, 0.2, ray, &Filter::default()).unwrap();
        rig.note(report);
        assert_eq!(rig.count(Drag), drags);
    }
}

#[test]
fn what_is_removed_or_disabled_is_never_picked() {
    let removed: fn(&mut Rig) = |rig| rig.scene.remove(1).unwrap();
    let disabled: fn(&mut Rig) = |rig| rig.scene.set(1, ball(-2.0, 0.0).enabled(false)).unwrap();
    for take_away in [removed, disabled] {
        let mut rig = Rig::pair();
        rig.rest(-2.0, 0.3);
        take_away(&mut rig);
        assert_eq!((rig.press(), rig.release()), (None, None));
        assert_eq!(rig.log, [(Enter, 1), (Leave, 1)]);

        let mut rig = Rig::pair();
        rig.rest(-2.0, 0.3);
        rig.press();
        take_away(&mut rig);
        assert_eq!(rig.release(), None);
        assert_eq!(rig.log, [(Enter, 1), (Press, 1), (Cancel, 1), (Leave, 1)]);
    }
}

#[test]
fn a_press_outlives_a_blink_but_not_a_long_loss() {
    for (seconds, picked) in [(0.1, Some(1)), (1.0, None)] {
        let mut rig = Rig::pair();
        rig.rest(-2.0, 0.3);
        rig.press();
        rig.lose(seconds);
        rig.aim(-2.0, 0.0);
        assert_eq!(rig.release(), picked);
    }
}

#[test]
fn dwell_shows_its_progress_and_clicks_once_a_visit() {
    let mut rig = Rig::new(Preset::Gaze.settings().dwell(0.6), &[ball(-5.0, 0.0), ball(5.0, 0.0)]);
    rig.rest(-5.0, 0.3);
    rig.lose(0.2);
    assert!((rig.pointer.report().dwell - 0.5).abs() < 0.03);
    rig.rest(-5.0, 0.2);
    assert_eq!(rig.count(Click), 0);
    rig.rest(-5.0, 2.0);
    assert_eq!(rig.log, [(Enter, 1), (Press, 1), (Release, 1), (Click, 1)]);
    rig.rest(5.0, 0.7);
    assert_eq!(rig.log.last(), Some(&(Click, 2)));
}

#[test]
fn dwell_waits_while_a_button_is_held() {
    let mut rig = Rig::new(Settings::default().dwell(0.3), &[ball(-5.0, 0.0), ball(5.0, 0.0)]);
    rig.aim(-5.0, 0.0);
    rig.press();
    rig.rest(5.0, 1.0);
    assert_eq!((rig.count(Press), rig.count(Click)), (1, 0));
}

#[test]
fn dwell_starts_again_after_a_pause_or_a_long_loss_that_was_told_once() {
    for (loss, events) in [(false, &[(Enter, 1)][..]), (true, &[(Enter, 1), (Leave, 1), (Enter, 1)])] {
        let mut rig = Rig::new(Preset::Gaze.settings().dwell(0.6), &[ball(0.0, 0.0)]);
        rig.rest(0.0, 0.5);
        if loss {
            rig.lose(0.01);
        }
        rig.time += if loss { 0.7 } else { 5.0 };
        rig.rest(0.0, 0.5);
        assert_eq!(rig.log, events);
        rig.rest(0.0, 0.2);
        assert_eq!(rig.count(Click), 1);
    }
}

#[test]
fn a_press_is_cancelled_when_the_ray_gives_way_to_a_pixel() {
    let mut rig = Rig::pair();
    rig.aim(-2.0, 0.0);
    rig.press();
    rig.aim_pixel(380.0, 300.0);
    assert_eq!((rig.count(Cancel), rig.release()), (1, None));
}

#[test]
fn a_press_does_not_look_back_to_before_tracking_was_lost() {
    let mut rig = Rig::new(Settings::default().grace(0.01), &[ball(-2.0, 0.0), ball(2.0, 0.0)]);
    rig.rest(-2.0, 0.5);
    rig.lose(0.03);
    rig.aim(2.0, 0.0);
    assert_eq!(rig.press(), Some(2));
}

#[test]
fn a_slow_sweep_is_no_rest_to_look_back_to() {
    let mut rig = Rig::new(Settings::default().smoothing(false), &[ball(-2.0, 0.0), ball(2.0, 0.0)]);
    rig.sweep(-7.0, -2.0, 0.5);
    rig.sweep(-2.0, 2.0, 0.033);
    assert_eq!(rig.press(), Some(2));
}

#[test]
fn keeping_up_with_a_moving_thing_is_a_rest_to_look_back_to() {
    let mut rig = Rig::new(Settings::default().smoothing(false), &[ball(-12.0, 0.0), ball(0.0, 4.0)]);
    for right in (-90..=0).map(|step| f64::from(step) * 12.0 / 90.0) {
        rig.scene.set(1, ball(right, 0.0)).unwrap();
        rig.aim(right, 0.0);
    }
    assert_eq!((rig.aim(0.0, 4.0), rig.press()), (Some(2), Some(1)));
}

#[test]
fn a_held_press_keeps_the_hover_from_a_step_but_not_from_a_sample_after_a_pause() {
    let mut rig = Rig::new(Preset::Laser, &[ball(-1.0, 0.0), ball(1.0, 0.0)]);
    rig.aim(-0.8, 0.0);
    rig.press();
    assert_eq!((rig.step(), rig.rest(0.8, 0.5)), (Some(1), Some(1)));
    rig.time += 2.0;
    assert_eq!((rig.aim(0.8, 0.0), rig.release()), (Some(2), Some(1)));
}

/// A laser that has pressed the middle of a button, which spans so many degrees to each side.
fn on_a_button(degrees: f64, rate: f64) -> Rig {
    let button = Target::cuboid([0.0, 0.0, -2.0], [2.0 * degrees.to_radians().tan(), 0.2, 0.0]);
    let mut rig = Rig { rate, ..Rig::new(Preset::Laser, &[button]) };
    rig.rest(0.0, 0.5);
    rig.press();
    rig
}

#[test]
fn a_wobble_inside_a_wide_button_is_a_click_but_one_that_leaves_the_button_is_a_drag() {
    for (rate, seconds) in [(30.0, 0.1), (90.0, 0.1), (240.0, 0.25), (90.0, 0.5)] {
        for (width, clicks) in [(11.0, 1), (2.0, 0)] {
            let mut rig = on_a_button(width, rate);
            rig.sweep(0.0, 5.0, seconds);
            rig.sweep(5.0, 0.0, seconds);
            rig.release();
            assert_eq!((rig.count(Click), rig.count(Drag)), (clicks, 1 - clicks), "{seconds} s at {rate} Hz");
        }
    }
}

#[test]
fn a_move_inside_a_wide_panel_is_a_drag_if_it_goes_far_or_stays_or_is_released_there() {
    for (to, stay, drags_before_release) in [(12.0, 0.0, 1), (5.0, 0.8, 1), (5.0, 0.1, 0)] {
        let mut rig = on_a_button(30.0, 90.0);
        rig.sweep(0.0, to, 0.2);
        rig.rest(to, stay);
        assert_eq!(rig.count(Drag), drags_before_release, "{to}° for {stay} s");
        rig.release();
        assert_eq!(rig.log, [(Enter, 1), (Press, 1), (Drag, 1), (Release, 1)]);
    }
}
