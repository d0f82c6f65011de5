//! How many simulated clicks are wrong under an exact ray, under `visible`, and for one who knows the whole picture.

use std::collections::BTreeMap;

use fastrand::Rng;
use pickwise::{RayCast, Rule, Visible};

use crate::model::{Click, Model, SIZE, View};

const CLICKS_A_VIEW: usize = 2500;

/// The part that was most likely meant, by Bayes' rule over every pixel, if each part is meant equally often.
fn likeliest(view: &View, [x, y]: [f64; 2], noise: f64) -> u32 {
    let near = |place: f64, side: usize| {
        let steps = (place - 4.0 * noise).max(0.0) as usize..((place + 4.0 * noise) as usize + 1).min(side);
        Vec::from_iter(steps.map(|step| (step, (-0.5 * ((step as f64 + 0.5 - place) / noise).powi(2)).exp())))
    };
    let (columns, mut sums) = (near(x, SIZE[0]), BTreeMap::<u32, f64>::new());
    for (row, weight) in near(y, SIZE[1]) {
        let id = |column: &(usize, f64)| view.ids[row * SIZE[0] + column.0];
        for run in columns.chunk_by(|a, b| id(a) == id(b)).filter(|run| id(&run[0]) > 0) {
            *sums.entry(id(&run[0])).or_default() += weight * run.iter().map(|column| column.1).sum::<f64>();
        }
    }
    let chances = sums.into_iter().map(|(id, sum)| (id, sum / view.pixels[&id].len() as f64));
    chances.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |best| best.0)
}

/// The percentage of wrong picks.
fn wrong(model: &Model, noise: f64, by_area: bool, pick: impl Fn(&View, [f64; 2]) -> u32) -> f64 {
    let (mut random, mut all, mut wrong) = (Rng::with_seed(5), 0, 0);
    for view in &model.views {
        for Click { pixel, meant } in view.clicks(&mut random, CLICKS_A_VIEW, noise, by_area) {
            (all, wrong) = (all + 1, wrong + u32::from(pick(view, pixel) != meant));
        }
    }
    100.0 * f64::from(wrong) / f64::from(all)
}

pub fn compare(models: &[Model]) {
    println!("\n| model | miss | exact ray | `visible` | all-knowing | of the way | by area: ray | `visible` |");
    println!("|---|---|---|---|---|---|---|---|");
    for (model, noise) in models.iter().filter(|it| it.scene.meshes().len() > 1).flat_map(|it| [(it, 2.0), (it, 6.0)]) {
        let under = |rule: Rule, by_area: bool| {
            wrong(model, noise, by_area, |view, pixel| {
                model.scene.pick(view.camera.aim(pixel).unwrap(), rule).unwrap().map_or(0, |hit| hit.id as u32)
            })
        };
        let rules = [RayCast::default().into(), Visible::default().spread(noise).into()];
        let [[ray, ours], [area_ray, area_ours]] = [false, true].map(|by_area| rules.map(|rule| under(rule, by_area)));
        let best = wrong(model, noise, false, |view, pixel| likeliest(view, pixel, noise));
        let (name, way) = (&model.name, 100.0 * (ray - ours) / (ray - best));
        println!(
            "| {name} | {noise} px | {ray:.1}% | {ours:.1}% | {best:.1}% | {way:.0}% | {area_ray:.1}% | {area_ours:.1}% |"
        );
    }
}
