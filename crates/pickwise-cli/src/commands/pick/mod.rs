//! `pickwise pick`.

mod explanation;
pub(super) mod picture;
mod report;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use pickwise::{Aim, Camera, Ray, Rule};

use self::picture::Marks;
use self::report::Report;
use crate::flags::{FilterFlags, NamedRule, SceneFlags, ViewFlags, numbers, png, rules_help};
use crate::picture::Sheet;
use crate::render::{Extent, Palette};
use crate::terminal::complain;

/// How many candidates `--explain` shows at least.
const EXPLAINED: usize = 6;

/// Pick along a ray or at a pixel
///
/// The ray runs from --from through --to. With --pixel it runs through that pixel of the same view, which is 1280x720
/// unless --size says otherwise. A model is picked by its parts.
#[derive(clap::Args)]
#[command(after_help = format!("{}

Examples:
  pickwise pick house.glb --pixel 700,340 --picture hit.png
  pickwise pick scan.laz --from 0,-40,25 --to 3,10,2 --picture hit.png
  pickwise pick scene.json --from 0,1,5 --to 0,1,0 --pixel 700,340 --rule screen:margin=30 --explain", rules_help()))]
pub struct Pick {
    #[command(flatten)]
    scene: SceneFlags,
    /// The pixel to pick at, from the top left corner of the view
    #[arg(long, value_name = "X,Y", value_parser = numbers::<2>, allow_hyphen_values = true)]
    pixel: Option<[f64; 2]>,
    /// The rule, with any settings
    #[arg(long, value_name = "KIND[:NAME=VALUE,…]", default_value = "visible")]
    rule: NamedRule,
    /// How many hits to list, best first
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Show the candidates near the ray, and why each won or lost
    #[arg(long)]
    explain: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw the view with the hits marked
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    picture: Option<PathBuf>,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    filter: FilterFlags,
}

impl Pick {
    pub fn run(self) -> Result<()> {
        let size = self.view.size.unwrap_or([1280, 720]);
        if self.picture.is_some() {
            Sheet::check_size(size)?;
        }
        let start = Instant::now();
        let mut loaded = self.scene.load(self.picture.is_some())?;
        let read_time = start.elapsed().saturating_sub(loaded.build_time);
        let pose = self.view.pose(&self.scene, &mut loaded, size)?;
        let (camera, scene) = (Camera::new(&pose)?, &loaded.scene);
        let pixel = self.pixel.unwrap_or(size.map(|side| f64::from(side) / 2.0));
        let is_in_pixels = self.rule.rule.needs_camera() || matches!(self.rule.rule, Rule::Visible(_));
        let aim: Aim<'_> = match self.view.dir {
            _ if self.pixel.is_some() || is_in_pixels || pose.height.is_some() => camera.aim(pixel)?,
            Some(dir) => Ray::new(pose.eye, dir)?.into(),
            None => Ray::through(pose.eye, pose.look_at)?.into(),
        };

        let (filter, count) = (self.filter.filter(), self.count as usize);
        let search = scene.search(aim, self.rule.rule).filter(&filter);
        let mut report = Report::new(&loaded, aim.ray(), read_time);
        let start = Instant::now();
        search.top(count, &mut report.hits)?;
        report.pick_time = start.elapsed();
        let in_view = (0..2).all(|axis| (0.0..f64::from(size[axis])).contains(&pixel[axis]));
        if !in_view {
            complain("warning", &format!("the pixel is outside the view of {}x{}; --size sets that", size[0], size[1]));
        } else if report.hits.is_empty()
            && scene.targets().len() + scene.meshes().len() == 0
            && scene.occluders().len() > 0
        {
            let (extent, start) = (Extent::new(scene)?, Instant::now());
            report.surface = extent.cast(scene, aim.ray())?;
            report.pick_time = start.elapsed();
        }
        report.explanation = self.explain.then(|| search.explain(count.max(EXPLAINED))).transpose()?;

        // Before anything is printed, so that a closed pipe does not cost the picture.
        if let Some(file) = &self.picture {
            let places = report.hits.iter().map(|hit| hit.at).chain(report.surface.map(|hit| hit.at)).collect();
            let close_up = report.hits.first().is_some_and(|hit| hit.index.is_some());
            let section = self.filter.section();
            let marks = Marks { pointer: pixel, places, label: report.headline(), close_up, section };
            let mut palette = Palette::new(scene, &loaded.parts)?;
            palette.highlighted = report.hits.first().map(|hit| hit.id);
            let mut sheet = picture::sheet(scene, &palette, &pose, &marks)?;
            sheet.title = self.scene.name();
            sheet.subtitle = report.sentence(&self.rule);
            sheet.draw()?.save(file)?;
        }
        if self.json { report.print_json() } else { report.print() }
    }
}
