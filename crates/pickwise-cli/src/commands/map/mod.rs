//! `pickwise map`.

mod arena;
mod clicks;
mod selection;
mod showcase;
mod zones;

use std::path::PathBuf;

use anyhow::Result;
use pickwise::{Camera, Filter, RayCast, Rule, Scene};
use pickwise_io::OwnedFilter;

use self::clicks::{ClickFlags, Clicks};
use self::selection::SelectionMap;
use self::zones::{Stage, ZoneFlags};
use crate::flags::{FilterFlags, NamedRule, SceneFlags, ViewFlags, png, rules_help};
use crate::picture::{Colour, Key, Panel, Sheet};
use crate::render::{Palette, Render, Section};
use crate::terminal::Progress;

/// Draw what a click on each pixel would pick, under one rule or several side by side
///
/// With no file it compares four rules on spheres of its own. With --zones it draws the zones of tab targeting.
#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.required(false)), mut_args(needing_a_file))]
#[command(after_help = format!("{}

Examples:
  pickwise map --picture rules.png
  pickwise map house.glb --rule ray --rule visible --clicks 1000 --picture clicks.png
  pickwise map scene.json --zones --from 0,6,9 --to 0,0,-4 --player 0,0,0 --picture zones.png
  pickwise map scene.json --from 0,1,5 --to 0,1,0 --rule ray --rule angle:max_angle=20 --picture map.png", rules_help()))]
pub struct Map {
    #[command(flatten)]
    scene: SceneFlags,
    /// A rule, with any settings; repeat it to compare rules
    #[arg(long = "rule", value_name = "KIND[:NAME=VALUE,…]", default_value = "visible")]
    rules: Vec<NamedRule>,
    /// The picture to write
    #[arg(long, value_name = "FILE.png", value_parser = png, default_value = "map.png")]
    picture: PathBuf,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    filter: FilterFlags,
    #[command(flatten)]
    clicks: ClickFlags,
    #[command(flatten)]
    zones: ZoneFlags,
}

/// The scenes that are drawn without a file have their own view and rules, and would pass these flags over.
fn needing_a_file(flag: clap::Arg) -> clap::Arg {
    let shapes_the_scene = matches!(flag.get_help_heading(), Some("View" | "Filter")) && flag.get_id() != "size";
    if shapes_the_scene || flag.get_id() == "rules" { flag.requires("files") } else { flag }
}

impl Map {
    pub fn run(self) -> Result<()> {
        let sheet = if self.zones.wanted() {
            self.zone_map()?
        } else if self.scene.files.is_empty() {
            showcase::sheet(self.view.size)?
        } else {
            self.selection_maps()?
        };
        sheet.draw()?.save(&self.picture)?;
        for Panel { caption, note, .. } in sheet.rows.iter().flatten().filter(|_| self.clicks.is_wanted()) {
            say!("{caption}: {note}")?;
        }
        Ok(say!("Wrote {}", self.picture.display())?)
    }

    fn zone_map(&self) -> Result<Sheet> {
        let (size, filter) = (self.view.size.unwrap_or([1280, 720]), self.filter.filter());
        Sheet::check_size(size)?;
        if self.scene.files.is_empty() {
            let (scene, pose) = arena::arena()?;
            let camera = Camera::new(&pose.viewport([0.0, 0.0, size[0].into(), size[1].into()]))?;
            let title = "Whom would Tab take?".into();
            return self.zones.sheet(Stage { title, scene: &scene, parts: &[], camera, player: [0.0; 3], filter });
        }
        let mut loaded = self.scene.load(true)?;
        let pose = self.view.pose(&self.scene, &mut loaded, size)?;
        let (scene, parts, camera) = (&loaded.scene, &loaded.parts[..], Camera::new(&pose)?);
        self.zones.sheet(Stage { title: self.scene.name(), scene, parts, camera, player: pose.look_at, filter })
    }

    fn selection_maps(&self) -> Result<Sheet> {
        let (columns, usual_size) = match self.rules.len() {
            1 => (1, [1280, 720]),
            2 | 4 => (2, [760, 520]),
            _ => (3, [560, 420]),
        };
        Sheet::check_grid(self.view.size.unwrap_or(usual_size), columns, self.rules.len().div_ceil(columns))?;
        let mut loaded = self.scene.load(true)?;
        let camera = Camera::new(&self.view.pose(&self.scene, &mut loaded, usual_size)?)?;
        let (scene, bar) = (&loaded.scene, Progress::new());
        let palette = Palette::new(scene, &loaded.parts)?;
        let render = Render::new(scene, &camera, &palette, self.filter.section())?;
        let under = |rule: Rule| {
            let camera = &camera;
            move |pixel| scene.search(camera.aim(pixel)?, rule).filter(&self.filter.filter()).best()
        };
        let clicks = self.clicks.simulate(camera.viewport(), &under(RayCast::default().into()))?;
        let mut rows: Vec<Vec<Panel>> = Vec::new();
        for (done, rule) in self.rules.iter().enumerate() {
            let progress = |share: f64| _ = bar.show("picking", (done as f64 + share) / self.rules.len() as f64);
            let (picture, note) = if let Some(clicks) = &clicks {
                let mut picture = render.canvas()?;
                let note = clicks.draw(&mut picture, &under(rule.rule))?;
                (picture, note)
            } else {
                let map = SelectionMap::new(render.grid, scene, &palette, &under(rule.rule), &progress)?;
                (map.draw(&render)?, map.summary(scene, &camera))
            };
            if done % columns == 0 {
                rows.push(Vec::new());
            }
            let (heading, caption) = (rule.heading().into(), rule.text.clone());
            rows[done / columns].push(Panel { picture, heading, caption, note });
        }
        let title = self.scene.name();
        if clicks.is_some() {
            return Ok(Sheet { title, subtitle: self.clicks.subtitle(), rows, legend: Clicks::legend() });
        }
        Ok(sheet_of_maps(title, rows, palette.legend(scene)))
    }
}

fn sheet_of_maps(title: String, rows: Vec<Vec<Panel>>, mut legend: Vec<(Key, String)>) -> Sheet {
    legend.push((Key::Area(Colour::PANEL), "a click picks nothing".into()));
    let subtitle = "Each pixel is tinted with the colour of what a click there picks.".into();
    Sheet { title, subtitle, rows, legend }
}

/// A PNG of what a click on each pixel picks. The rule `None` is the default one.
pub fn selection_map(scene: &Scene, camera: &Camera, rule: Option<Rule>, filter: &OwnedFilter) -> Result<Vec<u8>> {
    let (palette, Filter { clip, skip, .. }) = (Palette::new(scene, &[])?, filter.borrow());
    let render = Render::new(scene, camera, &palette, Section { clip, skip })?;
    let pick = |pixel| scene.search(camera.aim(pixel)?, rule).filter(&filter.borrow()).best();
    let map = SelectionMap::new(render.grid, scene, &palette, &pick, &|_| ())?;
    let panel = Panel { note: map.summary(scene, camera), ..map.draw(&render)?.into() };
    sheet_of_maps("What a click picks".into(), vec![vec![panel]], palette.legend(scene)).draw()?.png()
}
