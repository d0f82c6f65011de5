//! Games as they are: floors, walls and skies that nobody has marked.

use bevy::picking::mesh_picking::ray_cast::SimplifiedMesh;
use bevy::prelude::*;

use crate::rig::{Game, MIDDLE};

#[test]
fn a_near_miss_beats_the_floor_with_or_without_mesh_picking() {
    for beside in [false, true] {
        let mut game = Game::with(|app| {
            if beside {
                app.add_plugins(MeshPickingPlugin);
            }
        });
        let floor = game.thing(Plane3d::new(Vec3::Y, Vec2::splat(30.0)), 0.0, -2.0, 0.0);
        let pebble = game.pebble(0.0, -1.9, -10.0);
        let at = game.pixel(0.0, -1.9, -10.0);
        assert_eq!(game.point(at + Vec2::Y * 11.0), [pebble], "the floor there is nearer than the pebble");
        assert_eq!(game.point(at + Vec2::Y * 25.0), [floor]);
        game.entity(floor).insert(Pickable { should_block_lower: true, is_hoverable: false });
        assert_eq!(game.point(at + Vec2::Y * 25.0), [pebble], "a floor that only blocks leaves it all its reach");
        game.entity(floor).remove::<Pickable>();

        let at = game.pixel(2.0, -2.0, -8.0);
        assert_eq!(game.point(at), [floor]);
        assert!(game.hit(floor).position.unwrap().distance(Vec3::new(2.0, -2.0, -8.0)) < 1e-2);
        assert_eq!(game.point(Vec2::new(400.0, 100.0)), []);
    }
}

#[test]
fn what_a_wall_hides_is_not_picked_beside_its_edge() {
    let mut game = Game::new();
    let wall = game.thing(Cuboid::new(20.0, 20.0, 0.1), 10.1, 0.0, -5.0);
    game.entity(wall).insert(Pickable { should_block_lower: true, is_hoverable: false });
    let hidden = game.pebble(0.4, 0.0, -10.0);
    assert_eq!(game.point(MIDDLE), []);
    let further = game.pebble(-0.43, 0.0, -10.0);
    assert_eq!(game.point(MIDDLE), [further]);
    game.entity(wall).insert(Pickable::IGNORE);
    assert_eq!(game.point(MIDDLE + Vec2::X * 5.0), [hidden]);
}

#[test]
fn a_ray_through_a_ring_picks_what_is_behind_it() {
    let mut game = Game::new();
    let ring = game.thing(Annulus::new(0.5, 0.7), 0.0, 0.0, -5.0);
    assert_eq!(game.point(MIDDLE), []);
    assert_eq!(game.point(MIDDLE + Vec2::X * 62.0), [ring], "its inner rim forgives a miss");
    let pebble = game.pebble(0.0, 0.0, -10.0);
    assert_eq!(game.point(MIDDLE), [pebble]);
}

#[test]
fn a_room_around_the_camera_takes_nothing() {
    let mut game = Game::new();
    game.thing(Cuboid::from_length(8.0), 0.0, 0.0, 0.0);
    assert_eq!(game.point(MIDDLE), [], "its faces look away, and are not drawn");
    let pebble = game.pebble(0.3, 0.0, -10.0);
    assert_eq!(game.point(MIDDLE), [pebble]);
}

#[test]
fn a_large_mesh_is_hit_once_its_index_is_built() {
    let mut game = Game::new();
    let land = game.thing(Plane3d::new(Vec3::Z, Vec2::splat(30.0)).mesh().subdivisions(70), 0.0, 0.0, -10.0);
    game.run_until(|game| game.point(MIDDLE) == [land]);
    assert!((game.hit(land).depth - 9.9).abs() < 1e-3);
}

#[test]
fn bevys_marks_for_back_faces_and_simplified_meshes_are_heeded() {
    let mut game = Game::new();
    let room = game.thing(Cuboid::from_length(8.0), 0.0, 0.0, 0.0);
    game.entity(room).insert(RayCastBackfaces);
    assert_eq!(game.point(MIDDLE), [room]);
    assert!((game.hit(room).depth - 3.9).abs() < 1e-3);

    let smaller = game.mesh(Cuboid::from_length(6.0));
    game.entity(room).insert(SimplifiedMesh(smaller.0));
    assert_eq!(game.point(MIDDLE), [room]);
    assert!((game.hit(room).depth - 2.9).abs() < 1e-3);
}
