//! Simulated players who see the world 0.2 s late, and follow an enemy that strafes at 3.5 m/s, 12 m away.
//!
//! `cargo test -p pickwise --test assist simulated -- --nocapture` prints the figures.

use fastrand::Rng;
use pickwise::assist::Settings;

use crate::range::{Range, enemy};

const DELAY: f64 = 0.2;
const SPEED: f64 = 3.5;
const SECONDS: f64 = 120.0;

/// The stick asks for `gain` times the error that the player saw, plus `matching` times the speed that they saw.
#[derive(Clone, Copy, Debug)]
struct Player {
    gain: f64,
    matching: f64,
}

/// The share of frames in which the crosshair itself is on the enemy. Bent shots do not count.
fn time_on_target(player: Player, settings: Settings, rate: f64) -> f64 {
    let mut range = Range { rate, ..Range::new([enemy(0.0)]).with(settings) };
    let (mut legs, mut shakes) = (Rng::with_seed(1), Rng::with_seed(2));
    let (mut x, mut way, mut turn_at, mut shake, mut shake_at) = (0.0_f64, 1.0, 0.5, 0.0, 0.0);
    let (mut seen, mut hits): (Vec<[f64; 2]>, u32) = (Vec::new(), 0);
    for frame in 0..(SECONDS * rate) as usize {
        if range.time >= turn_at {
            way = -way;
            // Legs last 0.5 to 1.5 s, and are a little longer on the way back to the middle.
            turn_at += (0.5 + legs.f64()) * if x * way < -2.0 { 1.3 } else { 1.0 };
        }
        if range.time >= shake_at {
            (shake, shake_at) = (6.0 * shakes.f64() - 3.0, shake_at + 0.15);
        }
        x += way * SPEED / rate;
        range.scene.set(1, enemy(x)).unwrap();
        seen.push([(x / 12.0).atan().to_degrees(), range.aim[0]]);
        hits += u32::from(range.hit_by(range.ray().dir()).is_some());

        let then = frame.saturating_sub((DELAY * rate).round() as usize);
        let ([bearing, aim], [before, _]) = (seen[then], seen[then.saturating_sub(1)]);
        range.frame([player.gain * (bearing - aim) + player.matching * (bearing - before) * rate + shake, 0.0]);
    }
    f64::from(hits) / (SECONDS * rate)
}

#[test]
fn late_players_are_on_target_half_as_long_again_at_the_default_strength() {
    for (gain, matching) in [(2.0, 0.0), (3.0, 0.0), (4.0, 0.0), (6.0, 0.0), (3.0, 0.5)] {
        let player = Player { gain, matching };
        let alone = time_on_target(player, Settings::default().strength(0.0), 60.0);
        let [slow, helped, fast] = [30.0, 60.0, 240.0].map(|rate| time_on_target(player, Settings::default(), rate));
        println!(
            "{player:?}: {alone:.2} alone, {helped:.2} helped, {:.1}×; {slow:.2} at 30 Hz, {fast:.2} at 240",
            helped / alone
        );
        assert!(helped >= 1.5 * alone && helped < 0.9, "{player:?}: {helped} against {alone}");
        assert!((slow - fast).abs() < 0.06, "{player:?}: {slow} at 30 Hz, {fast} at 240");
    }
}
