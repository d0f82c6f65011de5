//! Aim assist, the nearest target, smoke and noises.

use bevy::prelude::*;
use pickwise_bevy::Steering;
use pickwise_bevy::pickwise::Filter;
use pickwise_bevy::prelude::*;

use crate::rig::Game;

#[derive(Resource)]
struct Last(Steering);

fn steer(pickwise: Pickwise, mut player: Single<(Entity, &mut AimAssist)>, mut commands: Commands) -> Result {
    let (entity, crosshair) = (player.0, Ray3d::new(Vec3::ZERO, Dir3::NEG_Z));
    commands.insert_resource(Last(player.1.steer(&pickwise, entity, crosshair, Vec2::X * 40.0)?));
    Ok(())
}

#[test]
fn the_turn_slows_over_a_target_a_runner_is_led_and_a_wall_ends_it() {
    let mut game = Game::with(|app| {
        app.add_systems(Update, steer);
    });
    game.spawn((AimAssist::default(), Target::sphere(0.5)));
    let rival = game.spawn((Target::sphere(0.5), Transform::from_xyz(0.0, 0.0, -12.0)));
    let last = |game: &Game| game.app.world().resource::<Last>().0;
    game.run(3);
    assert_eq!((last(&game).turn, last(&game).target), (Vec2::X * 22.0, Some(rival)));
    for _ in 0..10 {
        game.edit::<Transform>(rival).translation.x += 0.06;
        game.run(1);
    }
    assert!((last(&game).lead(Vec3::ZERO, 10.0, Vec3::ZERO).unwrap()[0].x - 0.3).abs() < 0.04, "{:?}", last(&game));
    let wall = game.thing(Cuboid::new(9.0, 9.0, 0.1), 0.0, 0.0, -5.0);
    game.entity(wall).insert(Occluder::default());
    game.run(2);
    assert_eq!((last(&game).turn, last(&game).target), (Vec2::X * 40.0, None));
}

#[test]
fn nearest_passes_over_a_higher_tier() {
    let mut game = Game::new();
    let player = game.spawn(Targeter::default());
    game.spawn((Target::sphere(0.5).tier(1), Transform::from_xyz(0.0, 0.0, -12.0)));
    let near = game.spawn((Target::sphere(0.5), Transform::from_xyz(2.0, 0.0, -6.0)));
    game.edit::<Targeter>(player).act(Action::Nearest);
    game.run(1);
    assert_eq!(game.get::<Targeter>(player).target(), Some(near));
}

#[test]
fn smoke_dims_sight_and_a_noise_raises_a_meter() {
    let mut game = Game::new();
    let (guard, stone) = (game.spawn(Vision::default()), game.spawn(()));
    game.edit::<Vision>(guard).alert(stone, Vec3::Z, 0.5);
    game.run(1);
    let heard: Vec<_> = game.take::<AwarenessEvent>().iter().map(|it| (it.target, it.kind, it.last_position)).collect();
    assert_eq!(heard, [(stone, AwarenessKind::Noticed, Vec3::Z)]);

    game.spawn((Target::point(), Transform::from_xyz(0.0, 0.0, -10.0)));
    let smoke = game.thing(Sphere::new(2.0), 0.0, 0.0, -5.0);
    game.entity(smoke).insert(Occluder::default().transmission(0.25));
    assert_eq!(game.ask(move |it| it.see(guard, &Vision::default(), &Filter::default()).unwrap()[0].exposure), 0.25);
}
