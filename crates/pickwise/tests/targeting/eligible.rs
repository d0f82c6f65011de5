use fastrand::Rng;
use pickwise::sight::Sightline;
use pickwise::targeting::Action::{Click, Flick, Left, Nearest, Next, Update};
use pickwise::targeting::{Reason, Settings, Viewpoint};
use pickwise::{Cloud, Filter, Hit, Target};

use crate::crowd::{any_shape, spread};
use crate::stage::{Stage, ball};
use crate::zones::points_of;

#[test]
fn a_giant_up_close_counts_with_no_corner_on_screen() {
    for action in [Next, Left, Click([10.0, 10.0])] {
        assert_eq!(Stage::new([Target::cuboid([90.0, 0.0, 2.0], [200.0, 200.0, 1.0])]).act(action), Some(1));
    }
}

#[test]
fn clouds_and_what_is_behind_or_beyond_the_camera_do_not_count() {
    let mut stage = Stage::new([ball(0.0, 5.0), ball(0.0, -12.0), ball(0.0, 60.0), ball(40.0, 5.0)]);
    stage.scene.insert_cloud(9, Cloud::new(&[[0.0, 0.0, -3.0]]).unwrap()).unwrap();
    stage.pose.far = Some(50.0);
    assert_eq!(stage.listed(), [1]);
}

#[test]
fn range_runs_from_the_player_to_the_nearest_part_even_one_off_screen() {
    let dragon = [ball(0.0, 30.0), ball(0.0, -9.0).owner(1)];
    let mut stage = Stage::new(dragon.into_iter().chain([Target::sphere([0.0, 0.0, -19.0], 10.0), ball(0.0, 11.0)]));
    stage.filter = Filter::default().range(0.0, 10.0);
    assert_eq!(stage.listed(), [1, 3]);
    stage.filter = Filter::default().range(8.8, 100.0);
    assert_eq!(stage.listed(), [3, 4]);
}

#[test]
fn skipping_an_owner_skips_its_nameplate_and_a_veto_counts() {
    let mut stage = Stage::new([ball(0.0, 5.0), ball(0.0, 6.0).owner(1), ball(1.0, 5.0), ball(2.0, 5.0)]);
    stage.filter = Filter::default().skip(&[1]).adjust(1.0, &|hit: &Hit| (hit.owner != 3).then_some(1.0));
    assert_eq!(stage.listed(), [4]);
}

#[test]
fn sight_lines_start_at_the_camera_or_at_the_players_eyes() {
    let mut stage = Stage::new([ball(0.0, 5.0)]);
    stage.wall(-3.0, 3.0, -2.0);
    assert!(stage.listed().is_empty());
    let mut stage = stage.with(Settings::default().look_from(Viewpoint::Player));
    assert_eq!(stage.listed(), [1]);
    stage.filter = Filter::default().line_of_sight(&|line: &Sightline| line.from != [0.0, 1.6, 0.0]);
    assert!(stage.listed().is_empty());
}

#[test]
fn the_list_matches_a_search_of_each_shape_for_a_point_on_screen() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut anywhere = || {
            let at = [(); 3].map(|()| spread(rng, 30.0));
            any_shape(rng, at, 2.0)
        };
        let mut stage = Stage::new((0..400).map(|_| anywhere()));
        stage.pose = stage.pose.height((seed % 3 == 0).then_some(20.0)).far((seed % 2 == 0).then_some(30.0));
        let (listed, camera) = (stage.listed(), stage.camera());
        let shows = |at, margin: f64| {
            camera
                .project(at)
                .is_some_and(|[x, y]| (x - 800.0).abs() < 800.0 + margin && (y - 450.0).abs() < 450.0 + margin)
        };
        for (id, target) in stage.scene.targets() {
            if points_of(&target, 0.93).any(|at| shows(at, 0.0)) {
                assert!(listed.contains(&id), "seed {seed}: {target:?} is missing");
            } else if listed.contains(&id) {
                assert!(points_of(&target, 1.2).any(|at| shows(at, 60.0)), "seed {seed}: {target:?} is off screen");
            }
        }
        assert!(listed.len() > 10);
    }
}

#[test]
fn nearest_goes_by_the_nearest_part_and_not_by_zones() {
    let mut stage = Stage::new([ball(0.0, 4.0), ball(3.5, -1.0), Target::sphere([-9.0, 0.0, -3.0], 7.0)]);
    assert_eq!(stage.press(Nearest, 2), [3, 3]);
    stage.scene.remove(3).unwrap();
    assert_eq!(stage.act(Nearest), Some(2));
}

#[test]
fn an_attacker_at_ones_back_is_eligible_within_the_off_screen_range_unless_hidden() {
    let mut stage = Stage::new([ball(0.0, 9.0), ball(0.5, -2.0), ball(0.0, -5.0)]);
    stage.pose.eye = [0.0; 3];
    assert_eq!(stage.act(Nearest), Some(1));
    let mut stage = stage.with(Settings::default().off_screen_range(3.0));
    assert_eq!((stage.listed(), stage.press(Next, 2)), (vec![1, 2], vec![2, 1]));
    assert_eq!(stage.act(Click([1599.0, 450.0])), Some(1), "a click takes only what is on screen");
    assert_eq!(stage.act(Flick([1.0, 0.0])), Some(2));
    assert_eq!([10.0, 20.0].map(|time| stage.act_at(time, Update)), [Some(2); 2]);
    stage.wall(-3.0, 3.0, -1.0);
    assert_eq!([21.0, 24.0].map(|time| stage.act_at(time, Update)), [Some(2), None]);
    assert_eq!(stage.lost(), Some(Reason::Hidden));
}
