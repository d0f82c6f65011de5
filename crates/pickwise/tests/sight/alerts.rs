//! Noises, wounds and shouts.

use pickwise::awareness::EventKind::{Forgotten, Lost, Noticed, Spotted};
use pickwise::awareness::{Awareness, EventKind, Settings, Stage};
use pickwise::sight::Vision;
use pickwise::{Filter, Scene};

use crate::kit::*;

const NOISE: [f64; 3] = [3.0, 0.0, 4.0];

/// The events of one update of guard 9.
fn update(awareness: &mut Awareness, scene: &Scene, time: f64) -> Vec<(EventKind, f64)> {
    let mut events = Vec::new();
    awareness.update(scene, time, &[(9, guard(&Vision::default()))], &Filter::default(), &mut events).unwrap();
    events.iter().map(|event| (event.kind, event.time)).collect()
}

#[test]
fn an_alert_has_its_events_in_the_next_update_however_late_and_then_holds_and_drains() {
    let (scene, mut awareness) = (Scene::new(), Awareness::new());
    update(&mut awareness, &scene, 0.0);
    awareness.alert(9, 1, NOISE, 1.0).unwrap();
    assert_eq!(update(&mut awareness, &scene, 50.0), [(Noticed, 50.0), (Spotted, 50.0)]);
    let meter = awareness.meter(9, 1).unwrap();
    assert_eq!((meter.level, meter.in_sight, meter.last_position, meter.last_seen), (1.0, false, NOISE, 50.0));
    assert_eq!(update(&mut awareness, &scene, 60.0), [(Lost, 53.0), (Forgotten, 55.0)]);
}

#[test]
fn a_faint_alert_lowers_nothing_but_moves_the_last_known_position() {
    let (scene, mut awareness) = (Scene::new(), Awareness::with_settings(Settings::default().hold_time(0.0)).unwrap());
    awareness.alert(9, 1, [0.0; 3], 0.5).unwrap();
    awareness.alert(9, 1, NOISE, 0.1).unwrap();
    awareness.alert(9, 2, NOISE, 0.1).unwrap();
    assert_eq!(update(&mut awareness, &scene, 7.0), [(Noticed, 7.0)]);
    let meters: Vec<_> = awareness.meters().map(|meter| (meter.level, meter.stage, meter.last_position)).collect();
    assert_eq!(meters, [(0.5, Stage::Noticed, NOISE), (0.1, Stage::Unaware, NOISE)]);
}

#[test]
fn sight_fills_the_meter_on_from_where_an_alert_left_it() {
    let (scene, mut awareness) = (scene_of([person(bearing(0.0, 2.0))], []), Awareness::new());
    update(&mut awareness, &scene, 0.0);
    awareness.alert(9, 1, NOISE, 0.8).unwrap();
    assert_eq!(update(&mut awareness, &scene, 0.3), [(Noticed, 0.3), (Spotted, 0.3)]);
    assert_eq!(awareness.meter(9, 1).unwrap().last_position, bearing(0.0, 2.0));
}

#[test]
fn a_bad_alert_is_refused_by_name() {
    let mut awareness = Awareness::new();
    for (name, at, level) in [("`level`", NOISE, 1.5), ("`level`", NOISE, f64::NAN), ("`at`", [f64::NAN; 3], 0.5)] {
        assert!(awareness.alert(9, 1, at, level).unwrap_err().to_string().starts_with(name));
    }
    assert_eq!(awareness.meters().count(), 0);
}
