use pickwise::targeting::Action::{Clear, Interact, Next, Set, Update, Use};
use pickwise::targeting::{Event, Frame, Preset, Reason, Settings};

use crate::stage::{Stage, ball};

fn locked(settings: Settings) -> Stage {
    let mut stage = Stage::new([ball(0.0, 5.0)]).with(settings);
    stage.wall(3.0, 9.0, 4.0);
    stage.filter = stage.filter.range(0.0, 30.0).layers(1);
    assert_eq!(stage.act_at(0.0, Next), Some(1));
    stage
}

#[test]
fn a_moment_keeps_the_lock_and_three_seconds_lose_it_with_the_reason() {
    for (away, why) in [
        (ball(6.0, 5.0), Reason::Hidden),
        (ball(0.0, -20.0), Reason::OffScreen),
        (ball(0.0, 40.0), Reason::OutOfRange),
        (ball(0.0, 5.0).layers(2), Reason::Filtered),
        (ball(0.0, 5.0).enabled(false), Reason::Filtered),
    ] {
        let mut stage = locked(Preset::LockOn.settings());
        for (time, target) in [(1.0, away), (3.9, away), (4.0, ball(0.0, 5.0)), (4.1, away), (7.0, away)] {
            stage.scene.set(1, target).unwrap();
            assert_eq!(stage.act_at(time, Update), Some(1), "{why:?} at {time}");
        }
        assert_eq!((stage.act_at(7.1, Update), stage.lost()), (None, Some(why)));
        assert_eq!((stage.act(Update), stage.lost()), (None, None));
    }
}

#[test]
fn a_change_of_reason_does_not_renew_the_grace() {
    let mut stage = locked(Preset::LockOn.settings());
    stage.scene.set(1, ball(6.0, 5.0)).unwrap();
    stage.act_at(1.0, Update);
    stage.scene.set(1, ball(0.0, -20.0)).unwrap();
    stage.act_at(3.0, Next);
    assert_eq!((stage.act_at(4.0, Update), stage.lost()), (None, Some(Reason::OffScreen)));
}

#[test]
fn mmo_keeps_a_target_off_screen_but_not_out_of_range() {
    let mut stage = locked(Preset::Mmo.settings());
    stage.scene.set(1, ball(0.0, -20.0)).unwrap();
    assert_eq!([1.0, 100.0].map(|time| stage.act_at(time, Update)), [Some(1); 2]);
    stage.scene.set(1, ball(0.0, -40.0)).unwrap();
    assert_eq!([101.0, 104.0].map(|time| stage.act_at(time, Update)), [Some(1), None]);
    assert_eq!(stage.lost(), Some(Reason::OutOfRange));
}

#[test]
fn a_hidden_target_can_be_kept() {
    let mut stage = locked(Settings::default().keep_hidden(true));
    stage.scene.set(1, ball(6.0, 5.0)).unwrap();
    assert_eq!([1.0, 100.0].map(|time| stage.act_at(time, Update)), [Some(1); 2]);
}

#[test]
fn a_removed_target_is_lost_at_once_and_a_setting_moves_on_by_one() {
    for (advance, action, expected) in
        [(false, Update, None), (true, Update, Some(3)), (true, Next, Some(3)), (true, Clear, None)]
    {
        let mut stage = Stage::new([2.0, 3.0, 4.0, 5.0].map(|ahead| ball(0.0, ahead)));
        stage = stage.with(Settings::default().advance(advance));
        stage.press(Next, 2);
        stage.scene.remove(2).unwrap();
        assert_eq!((stage.act(action), stage.lost()), (expected, Some(Reason::Removed)));
    }
}

#[test]
fn an_owner_lasts_as_long_as_any_of_its_parts() {
    let mut stage = Stage::new([ball(0.0, 5.0).owner(9), ball(1.0, 5.0).owner(9)]);
    assert_eq!(stage.act(Set(2)), Some(9));
    stage.scene.remove(1).unwrap();
    assert_eq!(stage.act(Update), Some(9));
    stage.scene.remove(2).unwrap();
    assert_eq!((stage.act(Update), stage.lost()), (None, Some(Reason::Removed)));
}

#[test]
fn events_tell_the_story() {
    let mut stage = Stage::new([ball(0.0, 2.0), ball(0.0, 4.0)]);
    stage.act(Interact);
    assert_eq!(stage.events(), [("entered", 1), ("entered", 2), ("acquired", 1), ("interacted", 1)]);
    stage.act(Next);
    assert!(matches!(stage.targeter.events(), [Event::Changed { id: 2, from: 1, .. }]));
    stage.act(Set(2));
    assert_eq!(stage.events(), []);
    stage.scene.set(1, ball(0.0, -20.0)).unwrap();
    stage.act(Clear);
    assert_eq!((stage.events(), stage.lost()), (vec![("exited", 1), ("lost", 2)], Some(Reason::Cleared)));
}

#[test]
fn each_target_that_is_set_out_of_sight_gets_its_own_grace_from_that_moment() {
    let mut stage = Stage::new([ball(0.0, -20.0), ball(1.0, -20.0)]);
    stage.act_at(0.0, Set(1));
    stage.act_at(1.1, Set(2));
    assert_eq!([4.0, 4.1].map(|time| stage.act_at(time, Update)), [Some(2), None]);
}

#[test]
fn the_lock_does_not_move_on_from_a_target_that_slipped_away() {
    let mut stage = Stage::new([ball(0.0, -20.0), ball(0.0, 5.0)]).with(Settings::default().advance(true));
    stage.act_at(0.0, Set(1));
    assert_eq!((stage.act_at(5.0, Update), stage.lost()), (None, Some(Reason::OffScreen)));
}

#[test]
fn interact_never_uses_a_target_that_is_not_eligible_now() {
    let faults = [ball(6.0, 5.0), ball(0.0, -20.0), ball(0.0, 40.0), ball(0.0, 5.0).enabled(false)];
    for (away, preset) in faults.into_iter().flat_map(|away| Preset::ALL.iter().map(move |preset| (away, preset))) {
        let mut stage = locked(preset.settings().keep_hidden(true));
        stage.scene.set(1, away).unwrap();
        assert_eq!((stage.act(Interact), stage.events()), (Some(1), vec![("exited", 1)]));
        stage.scene.insert(2, ball(-2.0, 5.0)).unwrap();
        stage.act(Interact);
        assert_eq!(stage.events(), [("entered", 2), ("changed", 2), ("interacted", 2)]);
    }
}

#[test]
fn a_chest_is_used_without_dropping_the_lock_or_the_lap() {
    let chests = [ball(1.0, 1.0).layers(2), ball(0.0, 6.0).layers(2)];
    let mut stage = Stage::new([ball(0.0, 9.0), ball(0.0, 12.0), ball(0.0, 15.0)].into_iter().chain(chests));
    let (enemies, in_reach) = (stage.filter.layers(1), stage.filter.layers(2).range(0.0, 2.0));
    stage.filter = enemies;
    stage.press(Next, 2);
    for (player, usable) in [([0.0; 3], Some(4)), ([0.0, 0.0, -5.0], Some(5)), ([9.0, 0.0, 0.0], None)] {
        (stage.player, stage.filter) = (player, in_reach);
        let camera = stage.camera();
        let prompt = stage.targeter.usable(&stage.scene, &Frame::new(0.0, &camera, player).filter(in_reach));
        assert_eq!((prompt.unwrap(), stage.act(Use)), (usable, Some(2)));
        assert_eq!(stage.events(), Vec::from_iter(usable.map(|id| ("interacted", id))));
    }
    stage.filter = enemies;
    assert_eq!((stage.act(Next), stage.events()), (Some(3), vec![("changed", 3)]));
    stage.act(Use);
    assert_eq!(stage.events(), [("interacted", 3)], "the lock comes first where the filter lets it through");
}
