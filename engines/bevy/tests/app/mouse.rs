//! The backend's contract, under a mouse and a finger.

use bevy::input::touch::TouchPhase;
use bevy::picking::PickingSystems;
use bevy::picking::backend::{HitData, PointerHits};
use bevy::picking::pointer::PointerId;
use bevy::prelude::*;
use pickwise_bevy::Refusal;
use pickwise_bevy::prelude::*;

use crate::rig::{Game, MIDDLE};

#[test]
fn a_near_miss_hovers_and_clicks_a_plain_mesh() {
    let mut game = Game::new();
    let pebble = game.pebble(0.0, 0.0, -10.0);
    game.point(MIDDLE + Vec2::X * 30.0);
    game.click();
    assert_eq!(game.hit(pebble).extra_as::<Hit>().unwrap().touch, None);
    game.point(MIDDLE + Vec2::X * 90.0);
    assert_eq!(game.heard(), [("over", pebble), ("click", pebble), ("out", pebble)]);
}

#[test]
fn a_direct_hit_has_the_surface_and_its_normal() {
    let mut game = Game::new();
    let ball = game.thing(Sphere::new(1.0), 0.0, 0.0, -10.0);
    let at = game.pixel(0.6, 0.0, -9.2);
    game.point(at);
    let hit = game.hit(ball);
    assert!(hit.position.unwrap().distance(Vec3::new(0.6, 0.0, -9.2)) < 0.02, "{hit:?}");
    assert!(hit.normal.unwrap().distance(Vec3::new(0.6, 0.0, 0.8)) < 0.15, "{hit:?}");
    assert!((hit.depth - 9.12).abs() < 0.02, "depth runs from the near plane: {hit:?}");
}

#[test]
fn the_best_score_wins_over_a_nearer_near_miss() {
    let mut game = Game::new();
    let near = game.pebble(0.215, 0.0, -5.0);
    let far = game.pebble(-0.5, 0.0, -20.0);
    assert_eq!(game.point(MIDDLE), [far]);
    game.entity(near).insert(Target::default().weight(1e6));
    game.point(Vec2::ZERO);
    assert_eq!(game.point(MIDDLE), [near]);
}

#[test]
fn pickable_ignores_blocks_and_lets_through() {
    let mut game = Game::new();
    let front = game.thing(Cuboid::from_length(0.5), 0.0, 0.0, -5.0);
    let back = game.pebble(0.0, 0.0, -10.0);
    for (should_block_lower, is_hoverable, hovered) in
        [(true, true, vec![front]), (false, false, vec![back]), (true, false, vec![]), (false, true, vec![front, back])]
    {
        game.entity(front).insert(Pickable { should_block_lower, is_hoverable });
        assert_eq!(game.point(MIDDLE), hovered, "blocks {should_block_lower}, hoverable {is_hoverable}");
    }
}

#[test]
fn a_best_choice_that_lets_through_is_not_cut_off_by_a_nearer_second() {
    let mut game = Game::new();
    let (second, best) = (game.pebble(0.25, 0.0, -5.0), game.pebble(-0.5, 0.0, -20.0));
    game.entity(best).insert(Pickable { should_block_lower: false, is_hoverable: true });
    assert_eq!(game.point(MIDDLE), [best, second]);
}

#[test]
fn ui_and_nearer_hits_of_other_backends_stay_on_top() {
    for (order, depth, wins) in [(0.5, 100.0, true), (0.0, 5.0, true), (0.0, 15.0, false)] {
        let mut game = Game::new();
        let (pebble, other, camera) = (game.pebble(0.3, 0.0, -10.0), game.spawn(()), game.camera);
        let backend = move |mut hits: MessageWriter<PointerHits>| {
            hits.write(PointerHits::new(
                PointerId::Mouse,
                vec![(other, HitData::new(camera, depth, None, None))],
                order,
            ));
        };
        game.app.add_systems(PreUpdate, backend.in_set(PickingSystems::Backend));
        assert_eq!(game.point(MIDDLE), [if wins { other } else { pebble }], "order {order}, depth {depth}");
    }
}

#[test]
fn a_finger_reaches_further_than_the_mouse() {
    let mut game = Game::new();
    let pebble = game.pebble(0.0, 0.0, -10.0);
    let position = MIDDLE + Vec2::Y * 45.0;
    assert_eq!(game.point(position), []);
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        game.send(TouchInput { phase, position, window: game.window, force: None, id: 3 });
    }
    assert_eq!(game.heard(), [("over", pebble), ("click", pebble)]);
}

#[test]
fn parts_send_their_events_to_their_owner() {
    let mut game = Game::new();
    let body = game.spawn((Target::sphere(0.3), Transform::from_xyz(0.0, -2.0, -10.0)));
    let plate = game.spawn((Target::point().owner(body), Transform::from_xyz(0.2, 0.0, -10.0)));
    assert_eq!(game.point(MIDDLE), [body]);
    assert_eq!(game.hit(body).extra_as::<Hit>().unwrap().entity, plate);
}

#[test]
fn markers_can_be_required() {
    let mut game = Game::new();
    let pebble = game.pebble(0.2, 0.0, -10.0);
    assert_eq!(game.point(MIDDLE), [pebble]);
    game.app.world_mut().resource_mut::<PickwiseSettings>().require_markers = true;
    assert_eq!(game.point(MIDDLE), []);
    game.entity(pebble).insert(Pickable::default());
    assert_eq!(game.point(MIDDLE), []);
    assert!(game.take::<Refusal>()[0].error.to_string().contains("MeshPickingCamera"));
    game.entity(game.camera).insert(MeshPickingCamera);
    assert_eq!(game.point(MIDDLE), [pebble]);
    game.entity(pebble).remove::<Pickable>();
    assert_eq!(game.point(MIDDLE), []);
}
