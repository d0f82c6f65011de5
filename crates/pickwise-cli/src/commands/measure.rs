//! `pickwise measure`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use pickwise::{Camera, Scene, Snap, SnapKind, Visible};
use pickwise_io::LoadedScene;
use serde::Serialize;
use serde_json::json;

use super::pick::picture::label;
use crate::flags::{BadUsage, FilterFlags, SceneFlags, ViewFlags, numbers, png};
use crate::picture::{Colour, Key, Sheet};
use crate::render::{Palette, Render};
use crate::terminal::{Table, name_of, point, rounded};

/// Measure the distance between two clicks
///
/// On a model a click snaps to a corner, a midpoint, an edge or a face. On a scan it takes a point of the surface.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pickwise measure house.glb --pixel 512,300 --pixel 700,340 --picture length.png
  pickwise measure scan.laz --from 0,-40,25 --to 3,10,2 --pixel 600,380 --pixel 700,340")]
pub struct Measure {
    #[command(flatten)]
    scene: SceneFlags,
    /// A pixel to click, from the top left corner of the view; give two
    #[arg(long = "pixel", value_name = "X,Y", required = true, value_parser = numbers::<2>, allow_hyphen_values = true)]
    pixels: Vec<[f64; 2]>,
    /// What a click may snap to: vertex, midpoint, edge, face [default: all]
    #[arg(long, value_name = "KIND,…", value_delimiter = ',', value_parser = snap_kind)]
    snap: Option<Vec<SnapKind>>,
    /// How far a click may snap
    #[arg(long, value_name = "PIXELS", default_value_t = Snap::default().radius)]
    radius: f64,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw the view with the length marked
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    picture: Option<PathBuf>,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    filter: FilterFlags,
}

fn snap_kind(word: &str) -> serde_json::Result<SnapKind> {
    serde_json::from_value(word.trim().into())
}

/// Where a click landed.
#[derive(Serialize)]
struct End {
    id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u32>,
    kind: &'static str,
    at: [f64; 3],
}

impl Measure {
    pub fn run(self) -> Result<()> {
        let [first, second] = self.pixels[..] else {
            return Err(BadUsage(format!("--pixel must be given twice, not {} times", self.pixels.len())).into());
        };
        let size = self.view.size.unwrap_or([1280, 720]);
        if self.picture.is_some() {
            Sheet::check_size(size)?;
        }
        let mut loaded = self.scene.load(self.picture.is_some())?;
        let camera = Camera::new(&self.view.pose(&self.scene, &mut loaded, size)?)?;
        let ends = [self.click(&loaded.scene, &camera, first)?, self.click(&loaded.scene, &camera, second)?];
        let offset = DVec3::from(ends[1].at) - DVec3::from(ends[0].at);
        let distance = offset.length();
        if let Some(file) = &self.picture {
            self.draw(&loaded, &camera, &ends, distance, file)?;
        }
        if self.json {
            return Ok(say!("{}", json!({"distance": distance, "offset": offset.to_array(), "ends": ends}))?);
        }
        let mut table = Table::new(["id", "name", "index", "snapped to", "at"]);
        for End { id, name, index, kind, at } in ends {
            let index = index.map(|index| index.to_string()).unwrap_or_default();
            table.row([id.to_string(), name.unwrap_or_default(), index, kind.into(), point(at, distance)]);
        }
        let [x, y, z] = offset.to_array().map(rounded);
        Ok(say!("{table}\n\nDistance {}: {x} along x, {y} along y, {z} along z", rounded(distance))?)
    }

    fn click(&self, scene: &Scene, camera: &Camera, pixel @ [x, y]: [f64; 2]) -> Result<End> {
        let ([.., width, height], aim, filter) = (camera.viewport(), camera.aim(pixel)?, self.filter.filter());
        let is_in_view = (0.0..width).contains(&x) && (0.0..height).contains(&y);
        ensure!(is_in_view, "the pixel {x},{y} is outside the view of {width}x{height}; --size sets that");
        let snap = Snap::default().radius(self.radius);
        let snapped = scene.snap(aim, &self.snap.as_ref().map_or(snap, |kinds| snap.to(kinds)), &filter)?;
        let hit = scene.search(aim, Visible::default()).filter(&filter).best()?.filter(|hit| hit.triangle.is_none());
        // A face is everywhere, so a point or a target that was clicked comes before it.
        let snapped = snapped.filter(|it| it.kind != SnapKind::Face || hit.is_none());
        let snapped = snapped.map(|it| (it.id, None, it.kind.name(), it.at));
        let picked = hit.map(|it| (it.id, it.index, if it.index.is_some() { "point" } else { "surface" }, it.at));
        let (id, index, kind, at) = snapped.or(picked).with_context(|| format!("nothing to measure at {x},{y}"))?;
        Ok(End { id, name: name_of(scene, id), index, kind, at })
    }

    fn draw(&self, loaded: &LoadedScene, camera: &Camera, ends: &[End; 2], distance: f64, file: &Path) -> Result<()> {
        let palette = Palette::new(&loaded.scene, &loaded.parts)?;
        let mut canvas = Render::new(&loaded.scene, camera, &palette, self.filter.section())?.canvas()?;
        let line @ [a, b] = [0, 1].map(|end| camera.project(ends[end].at).unwrap_or(self.pixels[end]));
        canvas.line(&line, 5.0, Colour::PAGE.alpha(0.75));
        canvas.line(&line, 2.2, Colour::ACCENT);
        for (end, &click) in line.into_iter().zip(&self.pixels) {
            canvas.disc(click, 2.5, Colour::WHITE);
            canvas.ring(end, 6.0, 4.8, Colour::PAGE.alpha(0.75));
            canvas.ring(end, 6.0, 2.2, Colour::ACCENT);
        }
        label(&mut canvas, [a[0].midpoint(b[0]), a[1].midpoint(b[1])], &rounded(distance));
        let [from, to] = ends
            .each_ref()
            .map(|end| format!("{} of {}", end.kind, end.name.clone().unwrap_or_else(|| format!("id {}", end.id))));
        let mut legend = vec![(Key::Dot(Colour::WHITE), "clicked".into()), (Key::Ring(Colour::ACCENT), "taken".into())];
        legend.extend(palette.legend(&loaded.scene));
        let subtitle = format!("{} from the {from} to the {to}", rounded(distance));
        Sheet { title: self.scene.name(), subtitle, rows: vec![vec![canvas.into()]], legend }.draw()?.save(file)
    }
}
