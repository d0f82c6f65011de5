//! What aim assist never does, even at full strength.

use fastrand::Rng;
use pickwise::Target;
use pickwise::assist::Settings;
use pickwise::sight::{Mesh, Occluder};

use crate::range::{Range, at_yaw, enemy};

fn strongest(targets: impl IntoIterator<Item = Target>) -> Range {
    Range::new(targets).with(Settings::default().strength(1.0))
}

#[test]
fn a_player_who_gives_no_input_is_never_turned() {
    let reports = strongest([enemy(-1.0)]).play(0.6, [0.0; 2], 3.5);
    assert!(reports.iter().all(|report| report.turn == [0.0; 2] && report.target == Some(1)));
}

#[test]
fn with_nobody_near_or_at_no_strength_the_turn_and_the_shot_come_back_as_they_are() {
    for mut range in
        [strongest([enemy(at_yaw(20.0))]), Range::new([enemy(0.5)]).with(Settings::default().strength(0.0))]
    {
        for _ in 0..10 {
            range.shift(1, 0.05);
            let (dir, report) = (range.ray().dir(), range.frame([3.0, -2.0]));
            assert_eq!((report.turn, report.shot), ([3.0, -2.0], dir));
        }
    }
}

#[test]
fn nobody_is_followed_through_a_wall() {
    let mut range = strongest([enemy(0.0)]);
    range.wall(1.0, 30.0);
    let reports = range.play(1.0, [10.0, 0.0], 3.0);
    assert!(reports[..20].iter().all(|report| report.target == Some(1)));
    assert!(reports[30..].iter().all(|report| report.target.is_none() && report.turn == [10.0, 0.0]));
}

#[test]
fn a_stick_that_pulls_away_always_gets_away() {
    for (stick, speed) in [(-2.0, 3.5), (-20.0, 3.5), (-20.0, 0.0), (-200.0, 7.0)] {
        let mut range = strongest([enemy(0.0)]);
        for report in range.play(1.0, [stick, 0.0], speed) {
            assert!(report.turn[0] <= 0.4 * stick + 1e-9, "{report:?}");
        }
        assert!(range.aim[0] < 0.8 * stick, "{stick}°/s got to {}°", range.aim[0]);
    }
}

#[test]
fn it_never_closes_in_on_a_target_or_keeps_up_with_one_by_itself() {
    let mut range = Range { moving: true, ..strongest([enemy(at_yaw(3.0))]) };
    range.play(2.0, [0.0; 2], 0.0);
    assert_eq!(range.aim, [0.0; 2]);

    for stick in [0.0, 0.01] {
        let mut range = Range { moving: true, ..strongest([enemy(0.0)]) };
        range.play(0.4, [stick, 0.0], 3.5);
        assert_eq!(range.hit_by(range.ray().dir()), None);
    }
}

#[test]
fn a_target_that_respawns_nearby_does_not_drag_the_aim_along() {
    let mut range = Range { moving: true, ..strongest([enemy(0.0)]) };
    range.play(0.2, [0.0; 2], 0.0);
    range.shift(1, 1.0);
    range.play(0.2, [0.0; 2], 0.0);
    assert_eq!(range.aim, [0.0; 2]);
}

#[test]
fn someone_who_crosses_in_front_does_not_take_the_aim_even_if_their_body_hides_the_target() {
    for (rate, yaw, has_body) in [(30.0, 0.0, false), (240.0, 2.5, false), (60.0, 0.0, true)] {
        let crosser = Target::capsule([-2.0, 0.0, -6.0], 0.4, [0.0, 0.5, 0.0]);
        let mut range = Range { rate, moving: true, aim: [yaw, 0.0], ..strongest([crosser, enemy(0.0)]) };
        for _ in 0..(2.0 * rate) as u32 {
            if has_body {
                let [x, ..] = range.scene.target(1).unwrap().at;
                let body = Occluder::new(Mesh::cuboid([x - 0.4, -0.9, -6.0], [x + 0.4, 0.9, -6.0]).unwrap());
                _ = range.scene.remove_occluder(1);
                range.scene.insert_occluder(1, body.body_of(1)).unwrap();
            }
            assert_ne!(range.play(1.0 / rate, [0.0; 2], 2.0)[0].target, Some(1), "at {rate} Hz");
        }
        assert_eq!((range.aim, range.frame([0.0; 2]).target), ([yaw, 0.0], Some(2)));
    }
}

#[test]
fn the_player_can_still_move_on_to_the_next_target() {
    let mut range = strongest([enemy(0.0), enemy(at_yaw(5.0))]);
    assert_eq!(range.frame([0.0; 2]).target, Some(1));
    while range.aim[0] < 4.0 {
        range.frame([30.0, 0.0]);
    }
    assert_eq!(range.frame([0.0; 2]).target, Some(2));
}

#[test]
fn a_bent_shot_always_hits_a_place_that_shows() {
    let (mut rng, mut bent) = (Rng::with_seed(3), 0);
    for round in 0..3000 {
        let mut spread = |reach: f64| (rng.f64() * 2.0 - 1.0) * reach;
        let at = [spread(1.0), spread(1.0), spread(4.0) - 12.0];
        let target = match round % 3 {
            0 => Target::sphere(at, 0.4 + spread(0.3)),
            1 => Target::capsule(at, 0.2, [(); 3].map(|()| spread(2.0))),
            _ => Target::cuboid(at, [(); 3].map(|()| 0.5 + spread(0.45))).rotation([(); 4].map(|()| spread(1.0))),
        };
        let (mut range, edge) = (strongest([target]), spread(1.0));
        range.wall(edge, edge + spread(2.0));
        let (dir, report) = (range.ray().dir(), range.frame([0.0; 2]));
        if report.shot != dir {
            assert_eq!((range.hit_by(dir), range.hit_by(report.shot)), (None, Some(1)), "round {round}");
            assert!(-report.shot[2] >= 2_f64.to_radians().cos(), "round {round}");
            bent += 1;
        }
    }
    assert!(bent > 500, "{bent}");
}
