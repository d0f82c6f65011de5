//! Aim assist, and small things on a wall. The arrow keys or the right stick turn, and a click marks a switch.

use bevy::prelude::*;
use pickwise_bevy::prelude::*;

/// In degrees a second.
const TURN_SPEED: f32 = 60.0;

#[derive(Component)]
struct Runner(f32);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PickwisePlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, (run, aim))
        .run();
}

fn setup(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let mut colour = |red, green, blue| MeshMaterial3d(materials.add(Color::srgb(red, green, blue)));
    let mut mesh = |mesh: Mesh| Mesh3d(meshes.add(mesh));
    commands.spawn((Camera3d::default(), AimAssist::default(), Transform::from_xyz(0.0, 1.4, 0.0)));
    commands.spawn((DirectionalLight::default(), Transform::from_xyz(1.0, 2.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));
    commands.spawn((mesh(Plane3d::new(Vec3::Y, Vec2::splat(80.0)).into()), colour(0.1, 0.12, 0.14)));

    let body = mesh(Capsule3d::new(0.4, 1.0).mesh().build().translated_by(Vec3::Y * 0.9));
    for place in [0.0, 1.0, 2.0] {
        let at = Transform::from_xyz(0.0, 0.0, -12.0 - 5.0 * place);
        commands.spawn((Target::default(), Runner(2.0 * place), body.clone(), colour(0.8, 0.2, 0.2), at));
    }

    // The wall hides the runners from aim assist. A click that just misses a switch takes the switch, not the wall.
    let wall = (mesh(Cuboid::new(3.0, 2.6, 0.2).into()), colour(0.45, 0.45, 0.5), Transform::from_xyz(-3.5, 1.3, -9.0));
    commands.spawn((wall, Occluder::default()));
    let (switch, off, on) = (mesh(Cuboid::from_length(0.06).into()), colour(0.1, 0.3, 0.9), colour(0.1, 1.0, 0.2));
    for x in [-4.0, -3.5, -3.0] {
        let on = on.clone();
        commands.spawn((switch.clone(), off.clone(), Transform::from_xyz(x, 1.4, -8.88))).observe(
            move |click: On<Pointer<Click>>, mut commands: Commands| {
                commands.entity(click.entity).insert(on.clone());
            },
        );
    }
}

fn run(time: Res<Time>, mut runners: Query<(&Runner, &mut Transform)>) {
    for (runner, mut transform) in &mut runners {
        transform.translation.x = 6.0 * (0.4 * time.elapsed_secs() + runner.0).sin();
    }
}

fn aim(
    pickwise: Pickwise,
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<&Gamepad>,
    time: Res<Time>,
    player: Single<(Entity, &mut AimAssist, &mut Transform)>,
    mut gizmos: Gizmos,
) -> Result {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let arrows = Vec2::new(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowDown, KeyCode::ArrowUp));
    let stick = arrows + gamepads.iter().map(Gamepad::right_stick).sum::<Vec2>();

    let (entity, mut assist, mut view) = player.into_inner();
    let steering = assist.steer(&pickwise, entity, Ray3d::new(view.translation, view.forward()), stick * TURN_SPEED)?;
    let turn = steering.turn * time.delta_secs();
    view.rotate_y(-turn.x.to_radians());
    view.rotate_local_x(turn.y.to_radians());

    let colour = if steering.target.is_some() { Color::srgb(1.0, 0.8, 0.1) } else { Color::WHITE };
    gizmos.circle(Isometry3d::new(view.translation + *view.forward(), view.rotation), 0.012, colour);
    Ok(())
}
