use pickwise::pointer::{Pointer, Preset};
use pickwise::{ErrorKind, Target};

use crate::rig::{Rig, ball, ball_at_pixel, place};

/// One press after a pause, aimed at a place, and what it picked.
fn attempt(rig: &mut Rig, right: f64, up: f64, meant: Option<u64>) -> Option<u64> {
    rig.time += 2.0;
    rig.aim(right, up);
    rig.press();
    let picked = rig.release();
    if let Some(id) = meant {
        rig.pointer.confirm(&rig.scene, id).unwrap();
    }
    picked
}

#[test]
fn a_steady_miss_is_learned_from_confirmations_alone_and_can_be_restored() {
    let mut rig = Rig::pair();
    assert!((0..30).all(|_| attempt(&mut rig, 0.5, -1.0, None) == Some(2)));
    assert_eq!(rig.pointer.offset(), [0.0; 2]);

    let picks: Vec<_> = (0..30).map(|_| attempt(&mut rig, 0.5, -1.0, Some(1))).collect();
    assert!(picks[2..].iter().all(|&pick| pick == Some(1)), "{picks:?}");
    let [right, up] = rig.pointer.offset();
    assert!((right + 2.5).abs() < 0.15 && (up - 1.0).abs() < 0.1, "{right} {up}");

    let mut next_day = Rig::pair();
    next_day.pointer.set_offset([right, up]).unwrap();
    assert_eq!(attempt(&mut next_day, 0.5, -1.0, None), Some(1));
}

#[test]
fn the_offset_turns_with_the_user() {
    let mut rig = Rig::new(Preset::Hand, &[ball(0.0, 0.0), ball(180.0, 0.0), ball(184.0, 0.0)]);
    (0..10).for_each(|_| _ = attempt(&mut rig, 3.0, 0.0, Some(1)));
    assert_eq!(attempt(&mut rig, 183.0, 0.0, None), Some(2));
}

#[test]
fn the_offset_is_bounded_and_ignores_a_change_of_mind() {
    let mut rig = Rig::new(Preset::Laser, &[ball(9.0, 0.0), ball(60.0, 0.0), ball(180.0, 0.0)]);
    attempt(&mut rig, 0.0, 0.0, Some(2));
    attempt(&mut rig, 0.0, 0.0, Some(3));
    assert_eq!(rig.pointer.offset(), [0.0; 2]);
    (0..100).for_each(|_| _ = attempt(&mut rig, 0.0, 0.0, Some(1)));
    assert!((rig.pointer.offset()[0] - 5.0).abs() < 1e-9);
}

#[test]
fn a_press_off_the_centre_of_a_large_thing_teaches_little() {
    let mut rig = Rig::new(Preset::Laser, &[Target::sphere(place(0.0, 0.0, 5.0), 2.0)]);
    attempt(&mut rig, 8.0, 0.0, Some(1));
    assert!(rig.pointer.offset()[0].abs() < 0.1);
}

#[test]
fn a_press_teaches_once_and_from_where_the_thing_then_was() {
    let mut rig = Rig::pair();
    attempt(&mut rig, -1.0, 0.0, Some(1));
    let once = rig.pointer.offset();
    assert!(once[0] < -0.3);
    rig.pointer.confirm(&rig.scene, 2).unwrap();
    rig.scene.remove(1).unwrap();
    rig.pointer.confirm(&rig.scene, 1).unwrap();
    assert_eq!(rig.pointer.offset(), once);
}

#[test]
fn a_finger_that_lands_low_is_corrected_and_a_mouse_is_not() {
    for (preset, picked) in [(Preset::Touch, 1), (Preset::Mouse, 2)] {
        let mut rig = Rig::new(preset, &[ball_at_pixel(400.0, 300.0), ball_at_pixel(400.0, 324.0)]);
        for _ in 0..10 {
            rig.time += 2.0;
            rig.aim_pixel(400.0, 316.0);
            rig.press();
            rig.pointer.confirm(&rig.scene, 1).unwrap();
        }
        assert_eq!(rig.release(), Some(picked), "{preset}");
    }
}

#[test]
fn confirming_needs_a_press_and_a_known_thing() {
    let mut rig = Rig::pair();
    assert!(rig.pointer.confirm(&rig.scene, 1).unwrap_err().to_string().contains("press"));
    attempt(&mut rig, 0.0, 0.0, None);
    assert_eq!(rig.pointer.confirm(&rig.scene, 5), Err(ErrorKind::UnknownId(5).into()));
    assert!(Pointer::default().set_offset([f64::NAN, 0.0]).unwrap_err().to_string().contains("offset"));
}

#[test]
fn an_old_offset_fades_when_the_headset_is_put_straight() {
    let mut rig = Rig::pair();
    (0..200).for_each(|_| _ = attempt(&mut rig, -4.0, 0.0, Some(1)));
    assert!(rig.pointer.offset()[0] > 1.9);
    (0..60).for_each(|_| _ = attempt(&mut rig, -2.0, 0.0, Some(1)));
    assert!(rig.pointer.offset()[0] < 0.3);
}

#[test]
fn an_offset_that_is_restored_after_a_press_outlasts_its_confirmation() {
    let mut rig = Rig::pair();
    attempt(&mut rig, -2.0, 0.0, None);
    rig.pointer.set_offset([2.0, 0.0]).unwrap();
    rig.pointer.confirm(&rig.scene, 1).unwrap();
    assert!((1.8..2.0).contains(&rig.pointer.offset()[0]));
}

#[test]
fn a_click_by_dwell_can_be_confirmed() {
    let mut rig = Rig::new(Preset::Gaze.settings().dwell(0.3), &[ball(0.0, 0.0)]);
    rig.rest(1.0, 0.4);
    rig.pointer.confirm(&rig.scene, 1).unwrap();
    assert!(rig.pointer.offset()[0] < -0.3);
}

#[test]
fn an_arm_that_overshoots_up_and_down_is_corrected_at_each_pitch() {
    let pitches = [-30.0, -24.0, 0.0, 24.0, 30.0];
    let mut rig = Rig::new(Preset::Hand, &pitches.map(|up| ball(0.0, up)));
    let mut round = || Vec::from_iter((1..).zip(pitches).map(|(id, up)| attempt(&mut rig, 0.0, 1.2 * up, Some(id))));
    let rounds = [(); 4].map(|()| round());
    assert_eq!(rounds[0][3], Some(5));
    assert_eq!(rounds[3], [1, 2, 3, 4, 5].map(Some));
}
