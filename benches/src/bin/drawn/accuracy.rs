//! How many simulated clicks are wrong under an exact ray, under `visible`, and for one who knows the whole picture.

use std::collections::BTreeMap;

use fastrand::Rng;
use pickwise::{RayCast, Rule, Visible};
use rayon::prelude::*;

use crate::model::{Click, Model, SIZE, View};

const CLICKS_A_VIEW: usize = 2500;
/// A part with no more pixels than this is mostly one that shows through a crack.
const SPECK: usize = 2;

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

/// The percentage of wrong picks: of all clicks, and of those that are not meant for specks.
fn wrong(model: &Model, noise: f64, by_area: bool, pick: impl Fn(&View, [f64; 2]) -> u32 + Sync) -> [f64; 2] {
    let (mut random, mut outcomes) = (Rng::with_seed(5), Vec::new());
    for view in &model.views {
        let judge = |Click { pixel, meant }| (view.pixels[&meant].len(), pick(view, pixel) != meant);
        outcomes.par_extend(view.clicks(&mut random, CLICKS_A_VIEW, noise, by_area).into_par_iter().map(judge));
    }
    [0, SPECK].map(|least| {
        let counted = || outcomes.iter().filter(|outcome| outcome.0 > least);
        100.0 * counted().filter(|outcome| outcome.1).count() as f64 / counted().count() as f64
    })
}

pub fn compare(models: &[Model]) {
    println!(
        "\n| model | miss | ray | `visible` | all-knowing | of the way | without specks | by area: ray | `visible` |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for (model, noise) in models.iter().filter(|it| it.scene.meshes().len() > 1).flat_map(|it| [(it, 2.0), (it, 6.0)]) {
        let under = |rule: Rule, by_area: bool| {
            wrong(model, noise, by_area, |view, pixel| {
                model.scene.pick(view.camera.aim(pixel).unwrap(), rule).unwrap().map_or(0, |hit| hit.id as u32)
            })
        };
        let rules = [RayCast::default().into(), Visible::default().spread(noise).into()];
        let [[ray, ours], [area_ray, area_ours]] = [false, true].map(|by_area| rules.map(|rule| under(rule, by_area)));
        let best = wrong(model, noise, false, |view, pixel| likeliest(view, pixel, noise));
        let [way, large] = [0, 1].map(|set| 100.0 * (ray[set] - ours[set]) / (ray[set] - best[set]));
        let [ray, ours, best, area_ray, area_ours] = [ray, ours, best, area_ray, area_ours].map(|it| it[0]);
        println!(
            "| {} | {noise} px | {ray:.1}% | {ours:.1}% | {best:.1}% | {way:.0}% | {large:.0}% | {area_ray:.1}% | {area_ours:.1}% |",
            model.name
        );
    }
}
