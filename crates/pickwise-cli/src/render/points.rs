//! Clouds, as discs just large enough to close up a surface.

use anyhow::Result;
use glam::DVec3;
use pickwise::{Camera, PlacedCloud, Scene};

use super::{Drawn, Palette, Render, Sample, Section, depth};

/// The least and most radius of a point, in pixels.
const RADIUS: [f64; 2] = [0.75, 2.6];

impl Render {
    pub(super) fn draw_points(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        palette: &Palette,
        section: Section<'_>,
    ) -> Result<()> {
        for (id, placed) in scene.clouds().filter(|&(id, placed)| placed.enabled && section.keeps(id)) {
            let (spacing, colour) = (spacing(placed)?, palette.cloud(id));
            for (index, at) in placed.points()?.filter(|&(_, at)| !section.cuts(at)) {
                if let Some(pixel) = camera.project(at) {
                    let depth = depth(camera, at.into());
                    let radius = (spacing * camera.pixels_per_unit(depth)).clamp(RADIUS[0], RADIUS[1]);
                    let depth = (depth - camera.near()) as f32;
                    self.disc(pixel, radius, || Sample {
                        drawn: Drawn::Point,
                        colour: colour(index, at.into()),
                        depth,
                    });
                }
            }
        }
        Ok(())
    }

    fn disc(&mut self, pixel: [f64; 2], radius: f64, sample: impl FnOnce() -> Sample) {
        let fineness = self.grid.fineness as f64;
        let ([x, y], radius) = (pixel.map(|place| place * fineness), radius * fineness);
        let span =
            |middle: f64, end: usize| (middle - radius + 0.5) as usize..((middle + radius + 0.5) as usize).min(end);
        let (columns, rows) = (span(x, self.grid.width), span(y, self.grid.height));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let sample = sample();
        for row in rows {
            for column in columns.clone() {
                let (across, down) = (column as f64 + 0.5 - x, row as f64 + 0.5 - y);
                let under = &mut self.samples[row * self.grid.width + column];
                if sample.depth < under.depth && across * across + down * down <= radius * radius {
                    *under = sample;
                }
            }
        }
    }
}

/// The usual gap between neighbours. Points come in the order of the index, so a point's neighbours are in its run.
fn spacing(placed: &PlacedCloud) -> Result<f64> {
    const RUN: usize = 32;
    let (mut points, mut gaps) = (placed.points()?.map(|(_, at)| DVec3::from(at)), Vec::new());
    while let Some(first) = points.nth(placed.cloud.len() / 500) {
        let distances = points.by_ref().take(RUN).map(|other| other.distance(first));
        gaps.extend(distances.filter(|&gap| gap > 0.0).reduce(f64::min));
    }
    gaps.sort_by(f64::total_cmp);
    Ok(gaps.get(gaps.len() / 2).copied().unwrap_or(f64::MAX))
}
