//! The scene of engines/parity. At a depth of 10, a unit is 36 pixels.

use bevy::mesh::VertexAttributeValues;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes, MorphWeights};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use pickwise_bevy::Selection;
use pickwise_bevy::pickwise::{Angle, Filter, Snap, SnapKind, Visible};
use pickwise_bevy::prelude::*;

use crate::rig::Game;

const GEAR: Vec2 = Vec2::new(660.0, 154.0);

fn level() -> Game {
    let mut game = Game::new();
    game.edit::<Window>(game.window).resolution.set(1280.0, 720.0);
    let lens = PerspectiveProjection { fov: 90_f32.to_radians(), ..default() };
    game.entity(game.camera).insert(Projection::from(lens));

    let cuboid = |x, y, z| Mesh::from(Cuboid::new(x, y, z));
    let mut doorway = cuboid(2.0, 1.0, 0.2).translated_by(Vec3::Y * 1.5);
    for x in [-1.5, 1.5] {
        doorway.merge(&cuboid(1.0, 4.0, 0.2).translated_by(Vec3::X * x)).unwrap();
    }
    for (name, mesh, [x, y, z]) in [
        ("wall", cuboid(6.0, 6.0, 0.2), [-6.0, 0.0, -10.1]),
        ("knob", cuboid(0.1, 0.1, 0.1), [-6.0, 0.0, -9.95]),
        ("housing", cuboid(2.0, 2.0, 2.0), [0.0, 6.0, -11.0]),
        ("gear", cuboid(0.3, 0.3, 0.3), [0.6, 6.0, -10.5]),
        ("doorway", doorway, [0.0, 0.0, -10.0]),
        ("crate", cuboid(6.0, 2.0, 1.0), [0.0, 0.0, -15.0]),
        ("room", cuboid(4.0, 4.0, 4.0).with_inverted_winding().unwrap(), [8.0, 0.0, -12.0]),
        ("table", cuboid(1.0, 1.0, 1.0), [8.0, 0.0, -12.0]),
        ("handle", cuboid(1.0, 1.0, 1.0), [-10.5, -2.8, -14.0]),
    ] {
        let part = game.thing(mesh, x, y, z);
        game.entity(part).insert(Name::new(name));
    }
    let handle = named(&mut game, "handle");
    game.entity(handle).insert(Overlay(1));
    game
}

fn named(game: &mut Game, name: &str) -> Entity {
    let world = game.app.world_mut();
    world.query::<(Entity, &Name)>().iter(world).find(|it| it.1.as_str() == name).unwrap().0
}

fn click(game: &mut Game, position: Vec2) -> String {
    game.point(Vec2::new(1270.0, 710.0));
    game.point(position);
    game.click();
    let clicks = game.heard().into_iter().filter(|it| it.0 == "click");
    let names: Vec<_> = clicks.map(|it| game.get::<Name>(it.1).to_string()).collect();
    if names.is_empty() { "nothing".into() } else { names.join(" and ") }
}

#[test]
fn the_same_clicks_give_the_same_things_as_the_command_line_with_or_without_targets() {
    let mut game = level();
    for _ in ["plain meshes", "targets"] {
        for row in include_str!("../../../parity/clicks.txt").lines().filter(|row| !row.starts_with('#')) {
            let words: Vec<_> = row.split_whitespace().collect();
            let position = Vec2::new(words[0].parse().unwrap(), words[1].parse().unwrap());
            assert_eq!(click(&mut game, position), words[2], "{row}");
        }
        for name in ["wall", "knob", "doorway", "gear", "room", "handle"] {
            let part = named(&mut game, name);
            game.entity(part).insert(Target::default());
        }
    }
}

#[test]
fn a_section_opens_the_housing() {
    let mut game = level();
    game.app.world_mut().resource_mut::<PickwiseSettings>().clip = vec![Vec4::new(0.0, 0.0, -1.0, -10.2)];
    assert_eq!(click(&mut game, GEAR), "gear");
}

#[test]
fn a_mesh_comes_back_from_being_scaled_to_nothing_and_a_targets_mesh_moves_with_it() {
    let mut game = level();
    let housing = named(&mut game, "housing");
    for _ in ["plain", "target"] {
        for (scale, picked) in [(0.0, "gear"), (1.0, "housing"), (0.1, "gear"), (1.0, "housing")] {
            game.edit::<Transform>(housing).scale = Vec3::splat(scale);
            assert_eq!(click(&mut game, GEAR), picked, "at a scale of {scale}");
        }
        game.entity(housing).insert(Target::default());
    }
    game.entity(housing).despawn();
    assert_eq!(game.ask(|pickwise| (pickwise.scene().meshes().len(), pickwise.scene().targets().len())), (8, 0));
}

#[test]
fn snaps_selections_and_picks_answer_in_entities() {
    let mut game = level();
    let (camera, [wall, knob, housing, gear]) =
        (game.camera, ["wall", "knob", "housing", "gear"].map(|it| named(&mut game, it)));
    for part in [wall, housing] {
        game.entity(part).insert(Target::default());
    }
    game.ask(move |pickwise| {
        let all = Filter::default();
        let corner = pickwise.snap_at(camera, Vec2::new(320.0, 255.0), &Snap::default(), &all).unwrap().unwrap();
        assert!(corner.entity == wall && corner.kind == SnapKind::Vertex, "{corner:?}");
        assert!(corner.at.distance(Vec3::new(-9.0, 3.0, -10.0)) < 1e-5);

        let lasso = [[400.0, 90.0], [700.0, 90.0], [700.0, 200.0], [400.0, 380.0]].map(Vec2::from);
        for (enclosed, front, mut wanted) in [
            (false, false, vec![wall, knob, housing, gear]),
            (true, false, vec![knob, housing, gear]),
            (false, true, vec![wall, knob, housing]),
        ] {
            let found = pickwise.select_only(camera, &lasso, Selection { enclosed, front }, &all).unwrap();
            wanted.sort_by_key(|entity| entity.to_bits());
            assert_eq!(found.iter().map(|it| it.entity).collect::<Vec<_>>(), wanted);
        }

        let pick = |filter: &Filter| pickwise.pick_at(camera, GEAR, Visible::default(), filter).unwrap().unwrap();
        assert_eq!((pick(&all).entity, pick(&all).normal), (housing, Some(Vec3::Z)));
        assert_eq!(pick(&all.skip(&[housing.to_bits()])).entity, gear);
        let shape = pickwise.pick_at(camera, GEAR, Angle::default(), &all.layers(1)).unwrap().unwrap();
        assert_eq!((shape.entity, shape.triangle), (housing, None));
    });
}

#[test]
fn a_skin_is_picked_in_its_pose() {
    let mut game = level();
    // As Mixamo exports it: the armature is in centimetres, and the bind poses make up for that.
    let hips = game.spawn(Transform::from_xyz(0.0, -7.0, -10.0).with_scale(Vec3::splat(0.01)));
    let mesh = Mesh::from(Cuboid::from_length(1.0))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(vec![[0; 4]; 24]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![[1.0, 0.0, 0.0, 0.0]; 24]);
    let binds = SkinnedMeshInverseBindposes::from(vec![Mat4::from_scale(Vec3::splat(100.0))]);
    let inverse_bindposes = game.app.world_mut().resource_mut::<Assets<_>>().add(binds);
    let hero = game.thing(mesh, 0.0, 0.0, 0.0);
    game.entity(hero).insert((Name::new("hero"), SkinnedMesh { inverse_bindposes, joints: vec![hips] }));
    let [here, there] = [655.0, 784.0].map(|x| Vec2::new(x, 612.0));
    assert_eq!([here, there].map(|at| click(&mut game, at)), ["hero", "nothing"]);
    game.edit::<Transform>(hips).translation.x = 4.0;
    assert_eq!([here, there].map(|at| click(&mut game, at)), ["nothing", "hero"]);
}

#[test]
fn a_morphed_mesh_is_picked_in_its_shape() {
    let mut game = level();
    let targets = [Vec3::Y * 50.0, Vec3::X * 8.0].map(|step| [MorphAttributes::new(step, Vec3::ZERO, Vec3::ZERO); 24]);
    let blob = game.thing(Mesh::from(Cuboid::from_length(1.0)).with_morph_targets(targets.concat()), 0.0, -7.0, -10.0);
    let holder = game.spawn(MorphWeights::new(vec![0.0, 0.5], None).unwrap());
    game.entity(blob).insert((Name::new("blob"), MeshMorphWeights::Reference(holder)));
    let [here, there] = [655.0, 784.0].map(|x| Vec2::new(x, 612.0));
    assert_eq!([here, there].map(|at| click(&mut game, at)), ["nothing", "blob"]);
    game.edit::<MorphWeights>(holder).weights_mut()[1] = 0.0;
    assert_eq!([here, there].map(|at| click(&mut game, at)), ["blob", "nothing"]);
}
