//! What is drawn.

use std::io::Cursor;
use std::path::Path;

use crate::kit::{Desk, checkout};

fn pixels(file: &Path) -> Vec<[u8; 3]> {
    let mut reader = png::Decoder::new(Cursor::new(std::fs::read(file).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

#[test]
fn a_zone_covers_the_pixels_that_pick_its_target() {
    let desk = Desk::new();
    desk.write("dot.json", r#"{"targets": [{"id": 1, "at": [0, 0, -5]}]}"#);
    let orange = |radius: u32| {
        desk.text(&format!("map dot.json --from 0,0,0 --to 0,0,-5 --size 300x200 --rule screen:min_radius={radius}"));
        pixels(&desk.path("map.png")).iter().filter(|[red, _, blue]| red > blue).count() as f64
    };
    let ring = std::f64::consts::PI * (80.0 * 80.0 - 40.0 * 40.0);
    let grown = orange(80) - orange(40);
    assert!((grown / ring - 1.0).abs() < 0.03, "{grown} pixels for a ring of {ring}");
}

#[test]
fn a_cloud_is_drawn_in_its_own_colours_with_the_hit_ringed() {
    let desk = Desk::new();
    desk.write("green.obj", "v 0 0 -5 0 1 0\nv 1 0 -5 0 1 0\n");
    let count = |to: &str| {
        desk.text(&format!("pick green.obj --from 0,0,0 --to {to} --size 300x200 --picture hit.png"));
        let pixels = pixels(&desk.path("hit.png"));
        [[0, 255, 0], [0xff, 0xc2, 0x47]].map(|colour| pixels.iter().filter(|&&pixel| pixel == colour).count())
    };
    let ([green, marked], [_, unmarked]) = (count("0,0.1,-5"), count("-2,0,-5"));
    assert!(green > 15 && marked > unmarked + 50, "{green} green, {marked} and {unmarked} marked");
}

#[test]
fn the_opening_picture_is_what_its_command_draws() {
    let desk = Desk::new();
    desk.text("map --picture rules.png");
    let [drawn, kept] = [desk.path("rules.png"), checkout().join("docs/pictures/rules.png")].map(|file| pixels(&file));
    let differs = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|part| a[part].abs_diff(b[part]) > 8);
    assert_eq!(drawn.len(), kept.len());
    assert!(
        drawn.iter().zip(&kept).filter(differs).count() < 200,
        "run `pickwise map --picture docs/pictures/rules.png`"
    );
}

#[test]
fn a_missing_folder_is_refused_before_the_scene_is_read() {
    let desk = Desk::new();
    for command in ["pick gone.laz", "map gone.laz", "see gone.laz --from 0,0,0 --to 0,0,1", "score gone.jsonl"] {
        let outcome = desk.run(&format!("{command} --picture nowhere/a.png"));
        assert_eq!(outcome.status, Some(1), "{command}: {}", outcome.errors);
        assert!(outcome.errors.contains("a.png: cannot be written: its folder does not exist"), "{}", outcome.errors);
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_old_picture_and_a_good_one_keeps_its_link_and_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use crate::kit::{Outcome, PROGRAM};

    let desk = Desk::new();
    desk.write("out/old.png", "the old picture");
    std::fs::set_permissions(desk.path("out/old.png"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("out/old.png", desk.path("link.png")).unwrap();
    let words = "pick posts.csv --size 300x200 --picture link.png";
    // A limit on the size of files stands for a full disk.
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {words}");
    let outcome =
        Outcome::of(std::process::Command::new("sh").current_dir(desk.path("")).args(["-c", &script, PROGRAM]));
    assert!(outcome.status == Some(1) && outcome.errors.contains("link.png: cannot be written"), "{}", outcome.errors);
    assert_eq!(std::fs::read(desk.path("out/old.png")).unwrap(), b"the old picture");
    assert_eq!(std::fs::read_dir(desk.path("out")).unwrap().count(), 1);

    desk.text(words);
    assert!(desk.path("link.png").is_symlink() && !pixels(&desk.path("out/old.png")).is_empty());
    assert_eq!(desk.path("out/old.png").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
