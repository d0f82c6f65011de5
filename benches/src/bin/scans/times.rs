//! A click on the surface beside the `surface` rule, and a lasso with `front` beside one without.

use glam::DVec3;
use pickwise::{Polygon, Rule, Surface, Visible};
use pickwise_benches::{Times, duration};

use crate::{camera, click, scene_of, views};

pub fn compare(points: &[[f64; 3]]) {
    let scene = scene_of(points);
    // Each rule has views of its own, so that neither warms the cache for the other.
    let [plain, visible] = [(Rule::from(Surface::default()), 1), (Visible::default().into(), 2)]
        .map(|(rule, seed)| Times::of(&views(points, seed), |camera| click(&scene, camera, rule)));
    println!("\n| on `autzen_stadium.laz` | | beside | ratio |\n|---|---|---|---|");
    let row = |name: &str, ours: f64, twin: f64| {
        println!("| {name} | {} | {} | {:.1}× |", duration(ours), duration(twin), ours / twin);
    };
    row("`visible` beside `surface`, median", visible.median(), plain.median());
    row("the same, 99th percentile", visible.quantile(0.99), plain.quantile(0.99));

    let [min, max] = scene.cloud(0).unwrap().cloud.bounds().unwrap().map(DVec3::from);
    let camera = camera(min.midpoint(max) + DVec3::new(0.2, -0.8, 0.8) * (max.x - min.x), min.midpoint(max));
    for (name, size) in [("a lasso around half of the points", 1.0), ("one a fifth as wide", 0.2)] {
        let corner = |at: u8| {
            let turn = f64::from(at) / 64.0 * std::f64::consts::TAU;
            let radius = size * (1.0 + 0.1 * (5.0 * turn).sin());
            [960.0 + 330.0 * radius * turn.cos(), 570.0 + 215.0 * radius * turn.sin()]
        };
        let lasso = Polygon::new(&Vec::from_iter((0..64).map(corner))).unwrap();
        let (select, mut mask) = (scene.select(&camera, &lasso), Vec::new());
        let [front, all] =
            [select.front(Surface::default()), select].map(|it| Times::of(0..7, |_| it.mask(0, &mut mask).unwrap()));
        let name = format!("{name}: `front` keeps {} of {}", front.answers[0], all.answers[0]);
        row(&name, front.median(), all.median());
    }
}
