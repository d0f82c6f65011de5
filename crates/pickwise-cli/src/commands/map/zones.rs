//! The zones of tab targeting over a scene, with the targets numbered in tab order.

use std::collections::HashMap;

use anyhow::Result;
use glam::DVec2;
use pickwise::targeting::{Chart, Frame, Settings, Targeter};
use pickwise::{Camera, Filter, Scene};
use pickwise_io::ScenePart;

use crate::flags::{GivenSettings, numbers};
use crate::picture::{Canvas, Colour, Key, Sheet, Style};
use crate::render::{Drawn, Grid, Palette, Render, Section};

/// Only so many get a number, since more could not be read.
const MOST_NUMBERED: usize = 99;
const BADGE: f64 = 12.0;

#[derive(clap::Args)]
#[command(next_help_heading = "Tab targeting")]
#[group(conflicts_with = "rules")]
pub struct ZoneFlags {
    /// Draw the zones of tab targeting instead, and number the targets in tab order
    #[arg(long)]
    zones: bool,
    /// Where the player stands, and whom --range is measured from [default: the point looked at]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    player: Option<[f64; 3]>,
    /// The way that the player faces [default: the camera's]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    facing: Option<[f64; 3]>,
    /// Targeting settings, with zones of your own: a saved file, or a JSON object
    #[arg(long, value_name = "FILE|JSON")]
    settings: Option<String>,
}

/// What the zones are drawn over.
pub struct Stage<'a> {
    pub title: String,
    pub scene: &'a Scene,
    pub parts: &'a [ScenePart],
    pub camera: Camera,
    /// Unless the flags say otherwise.
    pub player: [f64; 3],
    pub filter: Filter<'a>,
}

impl ZoneFlags {
    /// Any of the flags asks for the zones.
    pub fn wanted(&self) -> bool {
        self.zones || self.player.is_some() || self.facing.is_some() || self.settings.is_some()
    }

    fn targeter(&self) -> Result<Targeter> {
        let Some(given) = &self.settings else { return Ok(Targeter::default()) };
        GivenSettings::read(given)?.over(&Settings::default(), Targeter::with_settings)
    }

    pub fn sheet(&self, Stage { title, scene, parts, camera, player, filter }: Stage<'_>) -> Result<Sheet> {
        let (targeter, player) = (self.targeter()?, self.player.unwrap_or(player));
        let frame = Frame::new(0.0, &camera, player).filter(filter);
        let chart = targeter.chart(scene, &self.facing.map_or(frame, |facing| frame.facing(facing)))?;

        let zone_of: HashMap<_, _> = chart.order.iter().map(|stop| (stop.candidate.id, stop.zone)).collect();
        let mut palette = Palette::new(scene, parts)?;
        for (&id, colour) in &mut palette.targets {
            let owner = scene.target(id).and_then(|target| target.owner).unwrap_or(id);
            *colour = zone_of.get(&owner).map_or(Colour::LINE, |&zone| Colour::series(zone));
        }
        let mut picture = tint(&Render::new(scene, &camera, &palette, Section::default())?, &chart)?;
        if let Some([x, y]) = camera.project(player) {
            picture.disc([x, y], 9.0, Colour::PAGE);
            picture.disc([x, y], 7.0, Colour::WHITE);
            picture.text([x, y + 22.0], "player", Style::LABEL.centred());
        }
        number(&mut picture, &chart, |id| camera.project(targeter.indicator_for(scene, &camera, id)?.arrow));

        let entry = |(index, name): (usize, &str)| {
            let name = if name.is_empty() { format!("zone {}", index + 1) } else { name.into() };
            let count = chart.order.iter().filter(|stop| stop.zone == index).count();
            (Key::Area(Colour::series(index)), format!("{name} ({count})"))
        };
        let names = targeter.settings().tab.zones.iter().map(|zone| zone.name.as_str());
        let mut legend: Vec<_> = names.enumerate().map(entry).collect();
        if palette.targets.values().any(|&colour| colour == Colour::LINE) {
            legend.push((Key::Dot(Colour::LINE), "cannot be targeted".into()));
        }
        let subtitle = match chart.order.len() {
            0 => "Nobody can be targeted from here.".into(),
            count if count > MOST_NUMBERED => format!("The first {MOST_NUMBERED} of {count} targets, in tab order."),
            _ => "Targets are numbered in tab order. Each has the colour of the first zone that it touches.".into(),
        };
        Ok(Sheet { title, subtitle, rows: vec![vec![picture.into()]], legend })
    }
}

/// The scene, with all but its targets in the colour of the first zone there.
fn tint(render: &Render, chart: &Chart) -> Result<Canvas> {
    let (grid, zones) = (render.grid, first_zones(render.grid, chart));
    let corners = [0, grid.width - 1, zones.len() - grid.width, zones.len() - 1];
    render.tinted(|place, sample| {
        let Some(zone) = zones[place].map(usize::from).filter(|_| sample.drawn != Drawn::Target) else {
            return sample.colour;
        };
        let later = |&other: &usize| zones[other].is_none_or(|other| usize::from(other) > zone);
        let share = if grid.around(place, grid.fineness + 1).iter().any(later) {
            0.85
        } else if chart.zones[zone].floor.is_empty() && corners.iter().any(|&corner| zones[corner] == zones[place]) {
            // The rest of the screen is only a backdrop.
            0.06
        } else {
            0.22
        };
        sample.colour.mix(Colour::series(zone), share)
    })
}

/// The first zone at each sample, filled row by row by the even-odd rule.
fn first_zones(grid: Grid, chart: &Chart) -> Vec<Option<u8>> {
    let mut zones = vec![None; grid.width * grid.height];
    for (row, samples) in zones.chunks_mut(grid.width).enumerate() {
        let y = grid.pixel(0, row)[1];
        for (zone, patch) in (0..=u8::MAX).zip(&chart.zones) {
            let edges = patch.pixels.iter().zip(patch.pixels.iter().cycle().skip(1));
            let mut crossings: Vec<usize> = edges
                .filter(|(a, b)| (a[1] > y) != (b[1] > y))
                .map(|(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]))
                .map(|x| ((x * grid.fineness as f64).round() as usize).min(grid.width))
                .collect();
            crossings.sort_unstable();
            for span in crossings.chunks_exact(2) {
                samples[span[0]..span[1]].iter_mut().for_each(|sample| *sample = sample.or(Some(zone)));
            }
        }
    }
    zones
}

/// Puts a numbered badge over each target, moved aside where it would cover another.
fn number(picture: &mut Canvas, chart: &Chart, top: impl Fn(u64) -> Option<[f64; 2]>) {
    let (size, mut badges) = (DVec2::from(picture.size()), Vec::<DVec2>::new());
    let within = |at: DVec2| at.max(DVec2::splat(BADGE)).min(size - BADGE);
    for stop in chart.order.iter().take(MOST_NUMBERED) {
        let over = DVec2::from(top(stop.candidate.id).unwrap_or(stop.candidate.pixel));
        let wanted = over - DVec2::Y * (BADGE - 2.0);
        let mut spiral = (0..200).map(f64::from).map(|step| within(wanted + DVec2::from_angle(-step) * step));
        let free = spiral.find(|at| badges.iter().all(|other| other.distance(*at) > 2.0 * BADGE + 1.0));
        let at = free.unwrap_or(within(wanted));
        if at.distance(wanted) > BADGE / 2.0 {
            picture.line(&[stop.candidate.pixel, at.into()], 1.2, Colour::TEXT.alpha(0.7));
        }
        badges.push(at);
    }
    for (place, (stop, &at)) in chart.order.iter().zip(&badges).enumerate() {
        picture.disc(at.into(), BADGE, Colour::PAGE.alpha(0.9));
        picture.ring(at.into(), BADGE - 0.5, 1.5, Colour::series(stop.zone));
        picture.text(at.into(), &(place + 1).to_string(), Style::new(14.0, Colour::TEXT).bold().centred());
    }
}
