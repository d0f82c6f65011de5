//! The promises of the manual, each over hundreds of seeded crowds.

use pickwise::targeting::Action::{Click, Flick, Interact, Left, Next, Previous, Right, Set, Update};
use pickwise::targeting::{Frame, Settings};
use pickwise::{Pose, Target};

use crate::crowd::{Crowd, spread};

fn crowds(settings: Settings) -> impl Iterator<Item = (u64, Crowd)> {
    (0..200).map(move |seed| (seed, Crowd::new(seed, settings.clone())))
}

fn sorted(mut ids: Vec<u64>) -> Vec<u64> {
    ids.sort_unstable();
    ids
}

#[test]
fn a_lap_meets_everyone_once_before_anyone_comes_again() {
    for action in [Next, Previous] {
        for (seed, mut crowd) in crowds(Settings::default()) {
            let count = crowd.homes.len();
            for lap in crowd.press(action, 3 * count).windows(count) {
                assert_eq!(sorted(lap.to_vec()), crowd.ids(), "{action:?}, seed {seed}");
            }
        }
    }
}

#[test]
fn a_lap_that_starts_from_a_chosen_target_meets_all_the_others_first() {
    for (seed, mut crowd) in crowds(Settings::default()) {
        let chosen = crowd.anyone();
        crowd.act(Set(chosen));
        let lap = crowd.press(Next, crowd.homes.len());
        assert_eq!((lap.last().copied(), sorted(lap)), (Some(chosen), crowd.ids()), "seed {seed}");
    }
}

#[test]
fn previous_retraces_exactly_even_as_others_join() {
    for (seed, mut crowd) in crowds(Settings::default()) {
        let mut path = vec![crowd.act(Next)];
        for _ in 0..80 {
            if crowd.rng.u8(0..10) == 0 {
                crowd.join();
            }
            if path.len() == 1 || crowd.rng.u8(0..5) < 3 {
                path.push(crowd.act(Next));
            } else {
                path.pop();
                assert_eq!(Some(&crowd.act(Previous)), path.last(), "seed {seed}");
            }
        }
    }
}

#[test]
fn scans_reach_everyone_in_both_directions() {
    for (seed, mut crowd) in crowds(Settings::default()) {
        let count = crowd.homes.len();
        crowd.press(Left, count);
        for action in [Right, Left] {
            let mut met = vec![crowd.stage.targeter.target().unwrap()];
            met.extend(crowd.press(action, count - 1));
            assert_eq!(sorted(met), crowd.ids(), "{action:?}, seed {seed}");
        }
    }
}

#[test]
fn a_scan_that_wraps_reaches_everyone_in_one_direction() {
    for (seed, mut crowd) in crowds(Settings::default().wrap(true)) {
        let met = crowd.press(if seed % 2 == 0 { Left } else { Right }, crowd.homes.len());
        assert_eq!(sorted(met), crowd.ids(), "seed {seed}");
    }
}

#[test]
fn joining_and_dying_in_mid_lap_upsets_no_other() {
    for (seed, mut crowd) in crowds(Settings::default()) {
        let mut met = vec![crowd.act(Next)];
        let planned = crowd.fresh_order();
        while crowd.ids().iter().any(|id| !met.contains(id)) {
            match crowd.rng.u8(0..6) {
                0 => _ = crowd.join(),
                1 if crowd.homes.len() > 2 => {
                    let victim = if crowd.rng.bool() { met[met.len() - 1] } else { crowd.anyone() };
                    crowd.kill(victim);
                    if crowd.ids().iter().all(|id| met.contains(id)) {
                        break;
                    }
                }
                _ => {}
            }
            let id = crowd.act(Next);
            assert!(!met.contains(&id), "seed {seed}: {id} came again after {met:?}");
            met.push(id);
        }
        let shared = |a: &[u64], b: &[u64]| a.iter().copied().filter(|id| b.contains(id)).collect::<Vec<_>>();
        assert_eq!(shared(&met, &planned), shared(&planned, &met), "seed {seed}");
    }
}

#[test]
fn a_pause_starts_afresh_from_the_best() {
    for (seed, mut crowd) in crowds(Settings::default()) {
        let current = crowd.press(Next, 2 + seed as usize % 5).pop();
        crowd.stage.time += 5.0;
        let taken = crowd.act(Next);
        assert_eq!(Some(taken), crowd.fresh_order().into_iter().find(|&id| Some(id) != current), "seed {seed}");
    }
}

#[test]
fn a_lap_meets_everyone_at_leisure_however_the_camera_turns() {
    for (seed, mut crowd) in crowds(Settings::default()) {
        let count = crowd.homes.len();
        let press = |_| {
            // From anywhere on this circle, they are all on screen.
            let (sin, cos) = spread(&mut crowd.rng, 3.0).sin_cos();
            crowd.stage.pose.eye = [80.0 * sin, 30.0, 80.0 * cos];
            crowd.stage.time += 4.8 * crowd.rng.f64();
            crowd.act(Next)
        };
        let met: Vec<u64> = (0..3 * count).map(press).collect();
        assert!(met.windows(count).all(|lap| sorted(lap.to_vec()) == crowd.ids()), "seed {seed}: {met:?}");
    }
}

#[test]
fn higher_tiers_come_first_and_a_lap_can_stay_in_the_top_one() {
    let in_combat = |id: u64| i32::from(id % 3 == 1);
    for top_tier_only in [false, true] {
        for (seed, mut crowd) in crowds(Settings::default().top_tier_only(top_tier_only)) {
            let fighters: Vec<_> = crowd.ids().into_iter().filter(|&id| in_combat(id) == 1).collect();
            let lap = if top_tier_only { fighters.clone() } else { crowd.ids() };
            let mut met = Vec::new();
            for _ in 0..2 * lap.len() {
                crowd.jostle();
                let (camera, stage) = (crowd.stage.camera(), &mut crowd.stage);
                let frame = Frame::new(stage.time, &camera, stage.player).tier(&in_combat);
                met.extend(stage.targeter.act(&stage.scene, &frame, Next).unwrap().target);
            }
            assert_eq!(sorted(met[..fighters.len()].to_vec()), fighters, "seed {seed}");
            assert!(met.windows(lap.len()).all(|window| sorted(window.to_vec()) == lap), "seed {seed}");
        }
    }
}

/// A long, mixed session.
fn play(seed: u64, prepare: impl Fn(&mut Crowd)) -> Vec<u64> {
    let mut crowd = Crowd::new(seed, Settings::default());
    prepare(&mut crowd);
    let mut met = vec![crowd.act(Next)];
    for _ in 0..60 {
        let [x, y] = [(); 2].map(|()| spread(&mut crowd.rng, 1.0));
        let click = Click([800.0 + 700.0 * x, 450.0 + 400.0 * y]);
        let actions = [Next, Next, Previous, Left, Right, Flick([x, y]), click, Interact, Update];
        let action = actions[crowd.rng.u32(0..9) as usize];
        met.push(crowd.act(action));
    }
    met
}

#[test]
fn the_same_inputs_give_the_same_targets_on_every_platform() {
    // A fingerprint of 3,050 answers, which every platform that runs the tests has to match.
    let fold = |hash: u64, id: u64| (hash ^ id).wrapping_mul(0x100_0000_01b3);
    assert_eq!((0..50).flat_map(|seed| play(seed, |_| ())).fold(0, fold), 4_091_280_191_925_583_592);
}

#[test]
fn neither_the_order_of_insertion_nor_things_off_screen_change_a_target() {
    let rebuild = |crowd: &mut Crowd| {
        let targets: Vec<_> = crowd.stage.scene.targets().collect();
        crowd.stage.scene = pickwise::Scene::new();
        let Pose { eye: [x, y, z], .. } = crowd.stage.pose;
        let behind = (0..500).map(|step| (5000 + step, Target::sphere([x, y, z + 5.0 + step as f64], 1.0)));
        for (id, target) in behind.chain(targets.into_iter().rev()) {
            crowd.stage.scene.insert(id, target).unwrap();
        }
    };
    for seed in 0..30 {
        assert_eq!(play(seed, |_| ()), play(seed, rebuild), "seed {seed}");
    }
}
