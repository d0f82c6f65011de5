//! The shared scenes with known answers, and a real scan.

use std::process::Command;

use crate::kit::{Desk, PROGRAM, assert_says, shared};

fn replay(name: &str) {
    let Some(cases) = shared().map(|shared| shared.join("cases")) else { return };
    let output = Command::new("python3").arg(cases.join("check")).arg(PROGRAM).arg(cases.join(name)).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    assert_says(&report, "cases hold");
}

#[test]
fn the_ray_cases_hold() {
    replay("rays.json");
}

#[test]
fn the_screen_cases_hold() {
    replay("screen.json");
}

#[test]
fn the_sight_cases_hold() {
    replay("sight.json");
}

#[test]
fn the_targeting_cases_hold() {
    replay("targeting.json");
}

#[test]
fn the_play_cases_hold() {
    replay("play.json");
}

#[test]
fn the_pointer_cases_hold() {
    replay("pointer.json");
}

#[test]
fn the_exact_cases_hold() {
    replay("exact.json");
}

#[test]
fn the_drawn_cases_hold() {
    replay("drawn.json");
}

#[test]
fn the_scan_cases_hold() {
    replay("scans.json");
}

#[test]
fn pointing_at_sirius_from_the_sun_names_it() {
    let Some(shared) = shared() else { return };
    let desk = Desk::new();
    desk.write("stars.csv", std::fs::read(shared.join("data/clouds/hyg_stars_mag65.csv")).unwrap());
    let answer = desk.json("pick stars.csv --from 0,0,0 --dir -0.49,2.48,-0.76 --range 1,1000");
    assert_eq!(answer["hits"][0]["fields"]["proper"], "Sirius");
}
