//! The system parameter.

use bevy::prelude::*;
use pickwise_bevy::pickwise::{Angle, Filter, Screen, Visible};
use pickwise_bevy::prelude::*;

use crate::rig::{Game, MIDDLE};

const AHEAD: Ray3d = Ray3d { origin: Vec3::ZERO, direction: Dir3::NEG_Z };

#[test]
fn picks_and_regions_answer_in_entities() {
    let mut game = Game::new();
    let (plain, camera) = (game.pebble(0.2, 0.0, -10.0), game.camera);
    let marked = game.spawn((Target::point(), Transform::from_xyz(-0.4, 0.0, -10.0)));
    game.ask(move |pickwise| {
        let (all, rule) = (Filter::default(), Angle::default());
        let top = pickwise.top(AHEAD, Visible::default().margin(100.0), &all, 5).unwrap();
        assert_eq!(top.iter().map(|hit| hit.entity).collect::<Vec<_>>(), [plain, marked]);
        assert_eq!(pickwise.pick(AHEAD, rule, &all.layers(!Target::UNMARKED)).unwrap().unwrap().entity, marked);
        let hit = pickwise.pick_at(camera, MIDDLE - Vec2::X * 20.0, Screen::default(), &all).unwrap().unwrap();
        assert_eq!((hit.entity, hit.at), (marked, Vec3::new(-0.4, 0.0, -10.0)));
        let left = [Vec2::new(0.0, 300.0), Vec2::new(400.0, 0.0), Vec2::new(400.0, 600.0)];
        assert_eq!(
            pickwise.select(camera, &left, &all).unwrap().iter().map(|it| it.entity).collect::<Vec<_>>(),
            [marked]
        );
        assert!(pickwise.pick_at(plain, MIDDLE, rule, &all).unwrap_err().to_string().contains("`Camera`"));
    });
}

#[test]
fn casts_and_looks_answer_in_entities() {
    let mut game = Game::new();
    let (wall, camera) = (game.thing(Cuboid::new(4.0, 2.0, 0.2), 0.0, -1.0, -5.0), game.camera);
    game.entity(wall).insert(Occluder::default().layers(2));
    let player = game.spawn((Target::sphere(1.0), Transform::from_xyz(0.0, -0.2, -10.0)));
    game.ask(move |pickwise| {
        let (from, to) = (Vec3::new(0.0, -0.5, 0.0), Vec3::new(0.0, -0.5, -10.0));
        let hit = pickwise.cast(from, to, 2).unwrap().unwrap();
        assert!(hit.entity == wall && (hit.distance - 4.9).abs() < 1e-5, "{hit:?}");
        assert_eq!(pickwise.cast(from, to, 1).unwrap(), None);
        let seen = pickwise.see(camera, &Vision::default(), &Filter::default()).unwrap();
        assert!(seen.len() == 1 && seen[0].entity == player && seen[0].exposure < 0.6, "{seen:?}");
        assert_eq!((seen[0].part, seen[0].at), (player, Vec3::new(0.0, -0.2, -10.0)));
    });
}

#[test]
fn occluders_hide_by_default_and_a_room_comes_last() {
    let mut game = Game::new();
    let room = game.spawn((Target::sphere(50.0), Transform::from_xyz(0.0, 0.0, -1.0)));
    let beam = game.spawn((Target::capsule(0.1, Vec3::Z * 5.0), Transform::from_xyz(0.0, 0.0, -12.0)));
    let pick = |game: &mut Game, blockers: Option<u32>| {
        game.ask(move |pickwise| {
            let filter = Filter::default().layers(!Target::UNMARKED).range(0.0, 8.0);
            let filter = blockers.map_or(filter, |blockers| filter.blockers(blockers));
            pickwise.pick(AHEAD, Angle::default(), &filter).unwrap().map(|hit| hit.entity)
        })
    };
    game.run(2);
    assert_eq!(pick(&mut game, None), Some(beam));
    let wall = game.thing(Cuboid::new(4.0, 4.0, 0.1), 0.0, 0.0, -5.0);
    game.entity(wall).insert(Occluder::default());
    game.run(2);
    assert_eq!([None, Some(0)].map(|blockers| pick(&mut game, blockers)), [Some(room), Some(beam)]);
}
