//! The presets among meshes, where every aim is on something.

use pickwise::pointer::EventKind::{Click, Enter};
use pickwise::pointer::{Preset, Settings};
use pickwise::{Aim, Filter, Mesh, PlacedMesh, Target, Transform};

use crate::heap::allocations;
use crate::rig::{Rig, ball, camera, place, ray};

const WALL: u64 = 10;

fn cuboid(centre: [f64; 3], half: [f64; 3]) -> PlacedMesh {
    PlacedMesh::new(Mesh::cuboid(half.map(|side| -side), half).unwrap()).transform(moved_to(centre))
}

fn moved_to(centre: [f64; 3]) -> Transform {
    Transform::from_parts(centre, [0.0, 0.0, 0.0, 1.0], [1.0; 3]).unwrap()
}

/// A knob about 1° wide.
fn knob(right: f64, up: f64) -> PlacedMesh {
    cuboid(place(right, up, 5.0), [0.04; 3])
}

/// A wall 6 ahead whose rim is 26.6° to each side, and meshes with the ids 1, 2, and so on.
fn room(settings: impl Into<Settings>, meshes: impl IntoIterator<Item = PlacedMesh>) -> Rig {
    let mut rig = Rig::new(settings, &[]);
    rig.scene.insert_mesh(WALL, cuboid([0.0, 0.0, -6.0], [3.0, 3.0, 0.0])).unwrap();
    (1..).zip(meshes).for_each(|(id, mesh)| rig.scene.insert_mesh(id, mesh).unwrap());
    rig
}

fn pixel_at(right: f64) -> f64 {
    camera().project(place(right, 0.0, 5.0)).unwrap()[0]
}

#[test]
fn every_preset_forgives_a_knob_and_the_rim_of_a_wall_and_takes_nothing_behind_it() {
    for &preset in Preset::ALL {
        for (right, hover) in [(0.7, 1), (20.0, WALL), (27.0, WALL)] {
            let fresh = || room(preset, [knob(0.0, 0.0), cuboid(place(20.0, 0.0, 8.0), [0.04; 3])]);
            assert_eq!(fresh().aim(right, 0.0), Some(hover), "{preset} along a ray at {right}°");
            assert_eq!(fresh().aim_pixel(pixel_at(right), 300.0), Some(hover), "{preset} at a pixel at {right}°");
        }
    }
}

#[test]
fn every_preset_forgives_the_rim_of_a_wide_panel_which_hides_the_target_behind_it() {
    for &preset in Preset::ALL {
        let targets = [Target::cuboid([0.0, 0.0, -4.0], [2.0, 2.0, 0.0]), ball(24.0, 0.0)];
        for right in [24.0, 27.0] {
            assert_eq!(Rig::new(preset, &targets).aim(right, 0.0), Some(1), "{preset} at {right}°");
        }
    }
}

#[test]
fn a_pick_with_no_rule_is_what_the_mouse_or_the_laser_hovers_first() {
    let camera = camera();
    for right in (0..400).map(|step| f64::from(step) * 0.1) {
        let by_pixel = camera.aim([pixel_at(right), 300.0]).unwrap();
        for (preset, aim) in [(Preset::Mouse, by_pixel), (Preset::Laser, Aim::from(ray(right, 0.0)))] {
            let Rig { scene, mut pointer, .. } = room(preset, [knob(3.0, 0.2), knob(6.0, 0.0)]);
            let hover = pointer.aim(&scene, 0.0, aim, &Filter::default()).unwrap().hover;
            assert_eq!(scene.pick(aim, None).unwrap(), hover, "{preset} at {right}°");
        }
    }
}

#[test]
fn a_finger_is_forgiven_more_than_a_mouse() {
    let hover = |preset| room(preset, [knob(0.0, 0.0)]).aim_pixel(413.0, 300.0);
    assert_eq!([hover(Preset::Mouse), hover(Preset::Touch)], [Some(WALL), Some(1)]);
}

#[test]
fn the_borders_of_meshes_do_not_flicker() {
    let slab = |x: f64| cuboid([x, 1.0, -5.0], [1.0, 2.0, 0.0]);
    let mut rig = room(Settings::default().smoothing(false), [slab(-1.0), slab(1.0)]);
    (0..90).for_each(|step| _ = rig.aim(if step % 2 == 0 { -0.1 } else { 0.1 }, 0.0));
    assert_eq!(rig.log, [(Enter, 1)]);
    assert_eq!(rig.aim(1.0, 0.0), Some(2));

    let is_knob = |right: &f64| room(Preset::Laser, [knob(0.0, 0.0)]).aim(*right, 0.0) == Some(1);
    let border = (0..100).map(|step| f64::from(step) * 0.05).take_while(is_knob).last().unwrap();
    let mut rig = room(Preset::Laser, [knob(0.0, 0.0)]);
    rig.rest(border - 0.2, 0.3);
    (0..270).for_each(|_| _ = rig.aim(border + 0.4 * (rig.time * 55.0).sin(), 0.0));
    assert_eq!(rig.log, [(Enter, 1)]);
}

#[test]
fn a_creeping_mouse_hovers_each_bar_of_a_railing_that_it_is_on() {
    let bars = [0.0, 0.3, 0.6, 0.9];
    let mut rig = room(Preset::Mouse, bars.map(|right| cuboid(place(right, 0.0, 5.0), [0.005, 1.0, 0.005])));
    rig.rate = 4.0;
    rig.aim_pixel(390.0, 250.0);
    for (id, right) in (1..).zip(bars) {
        rig.aim_pixel(pixel_at(right) - 1.5, 250.0);
        assert_eq!(rig.aim_pixel(pixel_at(right), 250.0), Some(id));
    }
}

#[test]
fn a_press_that_jerks_off_a_knob_or_wobbles_on_a_wall_still_clicks_it() {
    let mut rig = room(Preset::Laser, [knob(0.0, 0.0)]);
    rig.rest(0.0, 0.5);
    assert_eq!(rig.sweep(0.0, 5.0, 0.06), Some(WALL));
    assert_eq!((rig.press(), rig.release()), (Some(1), Some(1)));

    rig.rest(15.0, 0.5);
    rig.press();
    rig.sweep(15.0, 20.0, 0.15);
    rig.sweep(20.0, 15.0, 0.15);
    rig.rest(15.0, 0.05);
    rig.release();
    assert_eq!(rig.log.last(), Some(&(Click, WALL)));
}

#[test]
fn a_steady_miss_is_learned_from_the_middle_of_a_mesh_and_not_from_a_wall() {
    let mut rig = room(Preset::Laser, [knob(0.0, 0.0)]);
    let mut attempt = |right: f64, meant: u64| {
        rig.time += 2.0;
        rig.aim(right, 0.0);
        let picked = rig.press();
        rig.pointer.confirm(&rig.scene, meant).unwrap();
        (picked, rig.pointer.offset()[0])
    };
    assert!(attempt(8.0, WALL).1.abs() < 0.05);
    let attempts: Vec<_> = (0..30).map(|_| attempt(4.0, 1)).collect();
    assert_eq!([attempts[0].0, attempts[29].0], [Some(WALL), Some(1)]);
    assert!((attempts[29].1 + 4.0).abs() < 0.25, "{attempts:?}");
}

#[test]
fn following_a_moving_mesh_holds_it_while_the_aim_crosses_a_still_one() {
    let chase = |settings: Settings| {
        let mut rig = room(settings, [knob(-12.0, 1.0), knob(0.0, 0.0)]);
        for right in (1..=180).map(|step| -12.0 + 12.0 * f64::from(step) / 90.0) {
            rig.scene.move_mesh(1, moved_to(place(right + 0.3, 1.0, 5.0))).unwrap();
            rig.aim(right, 0.0);
        }
        rig.log
    };
    assert_eq!(chase(Settings::default()), [(Enter, 1)]);
    assert!(chase(Settings::default().follow_time(0.0)).contains(&(Enter, 2)));
}

#[test]
fn the_wall_behind_a_knob_that_flies_through_a_resting_aim_does_not_count_as_followed() {
    let mut rig = room(Preset::Laser, [knob(-5.0, 0.0)]);
    let last = (-30..=0).fold(None, |_, step| {
        rig.scene.move_mesh(1, moved_to(place(f64::from(step) / 6.0, 0.0, 5.0))).unwrap();
        rig.aim(0.0, 0.0)
    });
    assert_eq!(last, Some(1));
}

#[test]
fn a_press_moves_on_to_another_mesh_of_its_owner_and_ends_with_the_last() {
    let mut rig = room(Preset::Laser, [knob(0.0, 0.0).owner(7), knob(9.0, 0.0).owner(7)]);
    for (gone, released) in [(1, Some(7)), (2, None)] {
        rig.rest(9.0 * (gone - 1) as f64, 0.5);
        assert_eq!(rig.press(), Some(7));
        rig.scene.remove(gone).unwrap();
        assert_eq!(rig.release(), released);
    }
}

#[test]
fn a_gizmo_on_top_is_hovered_for_sure() {
    let mut rig = room(Preset::Laser, [cuboid([0.0, 0.0, -9.0], [0.3; 3]).overlay(1)]);
    rig.scene.insert(2, ball(1.0, 0.0)).unwrap();
    assert_eq!((rig.rest(1.0, 0.1), rig.pointer.report().sureness), (Some(1), 1.0));
}

#[test]
fn the_runner_up_is_never_hidden_by_the_hover_but_a_step_reaches_what_is() {
    let tiles = (0..9).map(|tile| cuboid([f64::from(tile - 4) * 0.1, 0.0, -1.0], [0.05, 0.5, 0.0]).owner(20));
    let mut rig = room(Preset::Hand, tiles);
    assert_eq!((rig.aim(0.0, 0.0), rig.pointer.report().runner_up), (Some(20), None));
    assert_eq!([rig.step(), rig.step()], [Some(WALL), Some(20)]);
}

#[test]
fn no_sample_among_meshes_allocates() {
    let Rig { scene, mut pointer, .. } = room(Preset::Laser, (0..9).map(|step| knob(f64::from(step), 0.0)));
    let before = allocations();
    for step in 0..200 {
        let aim = ray(f64::from(step) * 0.05, 0.3);
        assert!(pointer.aim(&scene, f64::from(step) / 90.0, aim, &Filter::default()).unwrap().hover.is_some());
    }
    assert_eq!(allocations(), before);
}

#[test]
fn a_thing_that_is_far_beyond_the_hover_is_no_rival_but_is_hovered_when_alone() {
    let runner_up = |right: f64| {
        let mut rig = Rig::new(Preset::Laser, &[ball(-4.0, 0.0), ball(right, 0.0)]);
        assert_eq!(rig.aim(0.0, 0.0), Some(1));
        rig.pointer.report().runner_up.map(|hit| hit.id)
    };
    assert_eq!([runner_up(6.5), runner_up(9.0)], [Some(2), None]);
    assert_eq!(Rig::new(Preset::Laser, &[ball(9.0, 0.0)]).aim(0.0, 0.0), Some(1));
}
