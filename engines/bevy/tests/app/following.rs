//! The index follows the world.

use bevy::ecs::entity_disabling::Disabled;
use bevy::picking::pointer::PointerId;
use bevy::prelude::*;
use pickwise_bevy::Refusal;
use pickwise_bevy::pickwise::Shape;
use pickwise_bevy::prelude::*;

use crate::rig::{Game, MIDDLE};

#[test]
fn a_child_of_a_mirrored_parent_is_where_it_is_drawn() {
    let mut game = Game::new();
    let mirror = Transform::from_xyz(0.0, 0.0, -10.0).with_scale(Vec3::new(-2.0, 1.0, 1.0));
    let parent = game.spawn((mirror, Visibility::default()));
    let child = game.thing(Cuboid::new(1.0, 0.2, 0.2), 1.0, 0.0, 0.0);
    game.entity(child).insert(ChildOf(parent));
    let (end, unmirrored) = (game.pixel(-3.1, 0.0, -10.0), game.pixel(2.0, 0.0, -10.0));
    assert_eq!(game.point(unmirrored), []);
    assert_eq!(game.point(end), [child]);
    assert_eq!(game.heard(), [("over", child), ("over", parent)]);

    assert_eq!(game.point(end + Vec2::X * 60.0), [child]);
    assert!(game.hit(child).normal.unwrap().abs_diff_eq(Vec3::Z, 1e-5), "the front face is still the front");
}

#[test]
fn an_entity_despawned_while_hovered_hands_over_to_the_next() {
    let mut game = Game::new();
    let (first, second) = (game.pebble(0.2, 0.0, -10.0), game.pebble(-0.4, 0.0, -10.0));
    assert_eq!(game.point(MIDDLE), [first]);
    game.entity(first).despawn();
    game.run(1);
    assert_eq!(game.hovered(PointerId::Mouse), [second], "even before the index has heard of it");
    game.click();
    assert_eq!(game.heard(), [("over", first), ("over", second), ("click", second)]);
    assert_eq!(game.ask(|pickwise| pickwise.scene().meshes().len()), 1);
}

#[test]
fn hidden_and_disabled_entities_are_left_out_until_they_return() {
    let mut game = Game::new();
    let pebble = game.pebble(0.2, 0.0, -10.0);
    let parent = game.spawn((Transform::default(), Visibility::Hidden));
    game.entity(pebble).insert(ChildOf(parent));
    assert_eq!(game.point(MIDDLE), []);
    game.entity(parent).insert(Visibility::Visible);
    assert_eq!(game.point(MIDDLE), [pebble]);
    game.entity(pebble).insert(Disabled);
    assert_eq!(game.ask(|pickwise| pickwise.scene().meshes().len()), 0);
    game.entity(pebble).remove::<Disabled>();
    assert_eq!(game.point(MIDDLE), [pebble]);
}

#[test]
fn an_edited_mesh_has_new_bounds_and_triangles() {
    let mut game = Game::new();
    let pebble = game.pebble(0.0, 0.0, -10.0);
    assert_eq!(game.point(MIDDLE), [pebble]);
    assert_eq!(game.point(MIDDLE + Vec2::X * 100.0), []);
    let id = game.get::<Mesh3d>(pebble).id();
    game.app.world_mut().resource_mut::<Assets<Mesh>>().insert(id, Cuboid::new(4.0, 0.2, 2.0).into()).unwrap();
    assert_eq!(game.point(MIDDLE + Vec2::X * 100.0), [pebble]);
    assert!(game.hit(pebble).normal.is_some());
}

#[test]
fn a_crowd_that_moves_turns_and_is_replaced_stays_in_step() {
    let mut game = Game::new();
    let spawn = |game: &mut Game| game.app.world_mut().spawn(Target::sphere(0.5).offset(Vec3::Y)).id();
    let mut crowd: Vec<_> = (0..700).map(|_| spawn(&mut game)).collect();
    for (frame, every) in [1, 70, 3, 349, 1, 10, 64, 2].into_iter().enumerate() {
        for (place, &entity) in crowd.iter().enumerate().skip(frame).step_by(every) {
            let mut transform = game.edit::<Transform>(entity);
            transform.translation += Vec3::new(place as f32, 1.0, frame as f32);
            if (place + frame) % 5 == 0 {
                transform.rotate_x(0.7);
                transform.scale *= 1.5;
            }
        }
        game.entity(crowd[frame * 11]).despawn();
        crowd[frame * 11] = spawn(&mut game);

        let indexed = game.ask(|pickwise| pickwise.scene().targets().collect::<Vec<_>>());
        assert_eq!(indexed.len(), crowd.len());
        for (id, target) in indexed {
            let transform = game.get::<Transform>(Entity::from_bits(id));
            let at = Vec3::from(target.at.map(|x| x as f32));
            assert!(at.distance(transform.transform_point(Vec3::Y)) < 1e-3, "frame {frame}");
            assert!((target.shape.size() as f32 - 0.5 * transform.scale.x).abs() < 1e-4, "frame {frame}");
        }
    }
}

#[test]
fn a_mirrored_plank_that_keeps_turning_has_its_corner_where_it_is_drawn() {
    let mut game = Game::new();
    let (half, offset) = (Vec3::new(3.0, 0.5, 0.1), Vec3::new(1.0, 2.0, 0.0));
    let plank = game.spawn((Target::cuboid(half).offset(offset), Transform::from_scale(Vec3::new(-2.0, 1.0, 3.0))));
    for frame in 0..40 {
        let mut transform = game.edit::<Transform>(plank);
        transform.rotate_y(0.4);
        transform.rotate_x(0.3);
        transform.scale.y *= if frame % 9 == 8 { -1.01 } else { 1.0 };
        let target = game.ask(move |pickwise| pickwise.scene().target(plank.to_bits()).unwrap());
        let Shape::Box { half_extents, rotation } = target.shape else { panic!("{target:?} is no box") };
        let [at, sides] = [target.at, half_extents].map(|vector| Vec3::from(vector.map(|x| x as f32)));
        let corner = game.get::<Transform>(plank).transform_point(offset + half);
        let local = Quat::from_array(rotation.map(|x| x as f32)).inverse() * (corner - at);
        assert!(local.abs().abs_diff_eq(sides, 1e-3), "frame {frame}: {local} is no corner of {sides}");
    }
}

#[test]
fn a_capsule_scales_along_and_across_its_axis() {
    let mut game = Game::new();
    let id = game.spawn((Target::capsule(0.5, Vec3::Y), Transform::from_scale(Vec3::new(2.0, 8.0, 1.0)))).to_bits();
    let shape = game.ask(move |pickwise| pickwise.scene().target(id).unwrap().shape);
    assert_eq!(shape, Shape::Capsule { radius: 1.0, half_axis: [0.0, 11.0, 0.0] });
}

#[test]
fn a_bad_value_is_named_once_and_harms_no_other_entity() {
    let mut game = Game::new();
    let (bad, good) = (game.pebble(0.1, 0.0, -10.0), game.pebble(-0.4, 0.0, -10.0));
    assert_eq!(game.point(MIDDLE), [bad]);
    for _ in 0..3 {
        game.edit::<Transform>(bad).translation.x = f32::NAN;
        assert_eq!(game.point(MIDDLE), [good]);
    }
    game.edit::<Transform>(bad).translation.x = 0.0;
    assert_eq!(game.point(MIDDLE), [bad]);
    game.entity(bad).insert(Target::default().weight(-1.0));
    assert_eq!(game.point(MIDDLE), [good]);

    let told: Vec<_> = game.take::<Refusal>().into_iter().map(|it| (it.entity, it.error.to_string())).collect();
    assert!(
        matches!(&told[..], [(a, x), (_, y)] if *a == bad && x.contains("transform") && y.contains("weight")),
        "{told:?}"
    );
}

#[test]
fn components_can_be_made_by_reflection() {
    let game = Game::new();
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    for name in
        ["Target", "Cloud", "Occluder", "Vision", "Targeter", "Laser", "AwarenessFactor", "Overlay", "AimAssist"]
    {
        let found = registry.get_with_short_type_path(name).expect(name);
        assert!(found.data::<ReflectComponent>().is_some() && found.data::<ReflectDefault>().is_some(), "{name}");
    }
    let settings = PickwiseSettings::from_reflect(&*PickwiseSettings::default().to_dynamic()).unwrap();
    assert_eq!(settings.mouse, PickwiseSettings::default().mouse);
}
