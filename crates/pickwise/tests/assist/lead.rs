use fastrand::Rng;
use glam::DVec3;
use pickwise::assist::lead;

fn times(speed: f64, at: [f64; 3], velocity: [f64; 3], gravity: [f64; 3]) -> Vec<f64> {
    let shots = lead([0.0; 3], speed, at, velocity, gravity).unwrap();
    shots.iter().map(|shot| (shot.time * 1e4).round() / 1e4).collect()
}

#[test]
fn a_target_as_fast_as_the_shot_is_met_only_if_it_comes_closer() {
    let ahead = [0.0, 0.0, -8.0];
    assert_eq!(times(10.0, ahead, [0.0, 0.0, 10.0], [0.0; 3]), [0.4]);
    for away in [[0.0, 0.0, -10.0], [10.0, 0.0, 0.0], [6.0, 8.0, 0.0], [2.8, 0.0, -9.6]] {
        assert_eq!(times(10.0, ahead, away, [0.0; 3]), [0.0; 0], "{away:?}");
    }
    assert_eq!(
        times(10.0, ahead, [0.0, 0.0, 30.0], [0.0; 3]),
        [0.2, 0.4],
        "a faster one also runs into a shot from behind"
    );
}

#[test]
fn gravity_gives_two_arcs_within_range_one_at_its_end_and_none_beyond() {
    let at = |distance: f64| times(10.0, [0.0, 0.0, -distance], [0.0; 3], [0.0, -10.0, 0.0]);
    assert_eq!([at(5.0), at(10.0), at(10.001)], [vec![0.5176, 1.9319], vec![(2e8_f64.sqrt()).round() / 1e4], vec![]]);
}

#[test]
fn every_shot_meets_the_target_and_none_is_missed_in_any_unit() {
    let (mut rng, mut counts) = (Rng::with_seed(1), [0; 5]);
    for round in 0..3000 {
        let unit = [1.0, 100.0, 1e-6][round % 3];
        let mut vector = |size: f64| DVec3::from([(); 3].map(|()| rng.f64() * 2.0 - 1.0)) * size * unit;
        let (from, offset, velocity) = (vector(1e3), vector(20.0), vector(12.0));
        let (gravity, speed) = (vector([0.0, 1e-7, 3.0, 10.0][round % 4]), 12.0 * unit);
        let shots = lead(from, speed, from + offset, velocity, gravity).unwrap();
        let to_target = |time: f64| offset + velocity * time - gravity * (time * time / 2.0);
        for shot in shots.iter() {
            let miss = to_target(shot.time).distance(DVec3::from(shot.dir) * speed * shot.time);
            assert!(miss < 1e-9 * speed * (1.0 + shot.time), "round {round}: {shot:?}");
        }
        assert!(shots.is_sorted_by(|a, b| a.time < b.time), "round {round}");
        let is_reached = |step: i32| to_target(1.02_f64.powi(step)).length() < speed * 1.02_f64.powi(step);
        assert!(shots.len() >= (-400..1200).filter(|&step| is_reached(step) != is_reached(step + 1)).count());
        counts[shots.len()] += 1;
    }
    assert!(counts[..3].iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn bad_values_are_refused_by_name() {
    let (zero, one, bad) = ([0.0; 3], [1.0; 3], [f64::NAN; 3]);
    for (name, answer) in [
        ("`from`", lead(bad, 1.0, one, zero, zero)),
        ("`speed`", lead(zero, 0.0, one, zero, zero)),
        ("`at`", lead(one, 1.0, one, zero, zero)),
        ("`velocity`", lead(zero, 1.0, one, bad, zero)),
        ("`gravity`", lead(zero, 1.0, one, zero, bad)),
    ] {
        assert!(answer.unwrap_err().to_string().starts_with(name));
    }
}
