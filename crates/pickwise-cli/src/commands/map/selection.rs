//! What a click on each pixel picks.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use pickwise::{Camera, Hit, Scene};
use rayon::prelude::*;

use crate::picture::{Canvas, Colour};
use crate::render::{Drawn, Grid, Palette, Render};

#[derive(Clone, Copy, PartialEq)]
enum Picked {
    Nothing,
    Target(u64, Colour),
    Point(Colour),
}

pub struct SelectionMap {
    grid: Grid,
    picks: Vec<Picked>,
}

impl SelectionMap {
    pub fn new(
        grid: Grid,
        scene: &Scene,
        palette: &Palette,
        pick: &(dyn Fn([f64; 2]) -> pickwise::Result<Option<Hit>> + Sync),
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Self> {
        // The zones of clouds and models are too many to smooth, so one pick serves a whole pixel.
        let step = if scene.clouds().next().is_some() || scene.meshes().len() > 0 { grid.fineness } else { 1 };
        let coarse = Grid { fineness: grid.fineness / step, ..grid };
        let (mut picks, done) = (vec![Picked::Nothing; grid.width * grid.height], AtomicUsize::new(0));
        picks.par_chunks_mut(grid.width * step).enumerate().try_for_each(|(y, rows)| -> Result<()> {
            for (x, samples) in rows[..grid.width].chunks_mut(step).enumerate() {
                samples.fill(pick(coarse.pixel(x, y))?.map_or(Picked::Nothing, |hit| picked(&hit, palette)));
            }
            (1..step).for_each(|row| rows.copy_within(..grid.width, row * grid.width));
            progress(done.fetch_add(step, Ordering::Relaxed) as f64 / grid.height as f64);
            Ok(())
        })?;
        Ok(Self { grid, picks })
    }

    pub fn draw(&self, render: &Render) -> Result<Canvas> {
        render.tinted(|number, sample| {
            let faded = sample.colour.mix(Colour::PANEL, 0.6);
            let is_on_edge = || {
                self.grid
                    .around(number, self.grid.fineness)
                    .iter()
                    .any(|&other| self.picks[other] != self.picks[number])
            };
            match (self.picks[number], sample.drawn) {
                (Picked::Nothing, _) => faded,
                (Picked::Point(colour), Drawn::Nothing | Drawn::Mesh) => faded.mix(colour, 0.42),
                (Picked::Point(colour), _) => sample.colour.mix(colour, 0.6),
                (Picked::Target(_, colour), _) if is_on_edge() => faded.mix(colour, 0.85),
                (Picked::Target(_, colour), Drawn::Target) => sample.colour.mix(colour, 0.22),
                (Picked::Target(_, colour), Drawn::Mesh) => sample.colour.mix(Colour::PANEL, 0.3).mix(colour, 0.35),
                (Picked::Target(_, colour), _) => faded.mix(colour, 0.3),
            }
        })
    }

    /// How many pixels pick each target.
    pub fn areas(&self) -> HashMap<u64, f64> {
        let (mut areas, sample) = (HashMap::new(), 1.0 / self.grid.fineness.pow(2) as f64);
        for run in self.picks.chunk_by(|a, b| a == b) {
            if let Picked::Target(id, _) = run[0] {
                *areas.entry(id).or_default() += sample * run.len() as f64;
            }
        }
        areas
    }

    pub fn summary(&self, scene: &Scene, camera: &Camera) -> String {
        let hits = self.picks.iter().filter(|&&picked| picked != Picked::Nothing).count();
        let mut summary = format!("{:.1}% of clicks pick something", 100.0 * hits as f64 / self.picks.len() as f64);
        let ([.., width, height], areas) = (camera.viewport(), self.areas());
        let in_view = |[x, y]: [f64; 2]| (0.0..width).contains(&x) && (0.0..height).contains(&y);
        let shown = scene.targets().filter(|(_, it)| it.enabled && camera.project(it.at).is_some_and(in_view));
        match shown.filter(|(id, _)| !areas.contains_key(id)).count() {
            0 => {}
            1 => summary += "; 1 target is out of reach",
            lost => summary += &format!("; {lost} targets are out of reach"),
        }
        summary
    }
}

fn picked(hit: &Hit, palette: &Palette) -> Picked {
    let Some(index) = hit.index else { return Picked::Target(hit.id, palette.zone(hit.id)) };
    // Neighbouring points are alike in colour, so each gets a shade of its own to set its zone apart.
    let shade = f64::from(index.wrapping_mul(0x9e37_79b9) >> 24) / 255.0;
    Picked::Point(palette.cloud(hit.id)(index, hit.at.into()).lit(0.85 + 0.3 * shade))
}
