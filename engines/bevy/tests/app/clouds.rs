//! Clouds, built in the background.

use bevy::prelude::*;
use pickwise_bevy::Refusal;
use pickwise_bevy::prelude::*;

use crate::rig::{Game, MIDDLE};

fn wait(game: &mut Game) {
    game.run_until(|game| !game.take::<CloudReady>().is_empty());
}

fn index_at(game: &mut Game, position: Vec2) -> Option<u32> {
    let cloud = *game.point(position).first()?;
    game.hit(cloud).extra_as::<Hit>().unwrap().index
}

#[test]
fn a_click_takes_a_point_and_follows_the_entity() {
    let mut game = Game::new();
    let points = [Vec3::new(0.0, 0.0, -10.0), Vec3::NAN, Vec3::new(0.05, 0.0, 0.0), Vec3::new(1.0, 0.0, 0.0)];
    let cloud = game.spawn((Cloud::new(points), Transform::from_xyz(0.0, 0.0, -10.0)));
    wait(&mut game);
    assert_eq!(index_at(&mut game, MIDDLE + Vec2::X * 5.0), Some(2));

    let mut transform = game.edit::<Transform>(cloud);
    transform.rotate_z(std::f32::consts::FRAC_PI_2);
    transform.scale *= 2.0;
    let at = game.pixel(0.2, 2.0, -10.0);
    assert_eq!(index_at(&mut game, at), Some(3));
    assert_eq!(game.take::<CloudReady>(), [], "a move builds nothing");

    game.entity(cloud).insert(Cloud::new([Vec3::X]));
    wait(&mut game);
    assert_eq!(index_at(&mut game, at), Some(0));
    game.entity(cloud).despawn();
    assert_eq!(game.ask(|pickwise| pickwise.scene().clouds().count()), 0);
}

#[test]
fn a_mesh_becomes_a_cloud_of_its_vertices_and_a_mesh_again() {
    let mut game = Game::new();
    let square = game.thing(Rectangle::new(2.0, 2.0), 0.0, 0.0, -10.0);
    assert_eq!(game.point(MIDDLE), [square]);
    game.entity(square).insert(Cloud::default());
    wait(&mut game);
    assert_eq!(game.point(MIDDLE), []);
    let corner = game.pixel(1.0, 1.0, -10.0);
    assert_eq!(index_at(&mut game, corner), Some(0));
    game.entity(square).remove::<Cloud>();
    assert_eq!(game.point(MIDDLE), [square]);
    assert_eq!(game.take::<Refusal>(), []);
}

#[test]
fn a_mirrored_cloud_from_a_saved_index_is_picked_where_it_is_drawn() {
    let mut game = Game::new();
    let built = pickwise_bevy::pickwise::Cloud::new(&[[1.0_f32, 0.0, 0.0], [-2.0, 0.0, 0.0]]).unwrap();
    let mut writer = pickwise_bevy::pickwise::IndexWriter::new(Vec::new()).unwrap();
    writer.add(&built, &[]).unwrap();
    let bytes = writer.finish().unwrap();
    assert!(Cloud::saved(bytes[..bytes.len() - 9].to_vec()).is_err());
    game.spawn((
        Cloud::saved(bytes).unwrap(),
        Transform::from_xyz(0.0, 0.0, -10.0).with_scale(Vec3::new(-1.0, 1.0, 1.0)),
    ));
    let right = game.pixel(2.0, 0.0, -10.0);
    assert_eq!(index_at(&mut game, right), Some(1));
    assert_eq!(game.take::<Refusal>(), []);
}
