//! `pickwise select`.

use std::path::PathBuf;

use anyhow::Result;
use pickwise::{Camera, Polygon, Surface};
use pickwise_io::Replacement;
use serde_json::json;

use crate::flags::{BadUsage, FilterFlags, SceneFlags, ViewFlags, lasso};
use crate::terminal::{counted, plural, printable};

/// Count the points in a lasso, a box or a filter, and write their records to a new file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pickwise select scan.laz --within 0,0,0,50,50,20 --output plot.laz
  pickwise select tiles/ --inside '0,0 90,0 90,40 30,15 0,40' --classes 2 --output ground.csv
  pickwise select scan.laz --from 0,-40,25 --to 3,10,2 --lasso '500,200 800,250 650,500' --front --output roof.ply")]
pub struct Select {
    #[command(flatten)]
    scene: SceneFlags,
    /// Pixels of the view, as `pick --picture` shows it. Two are the corners of a rectangle
    #[arg(long, value_name = "'X,Y X,Y …'", value_parser = lasso, allow_hyphen_values = true)]
    lasso: Option<Polygon>,
    /// Keep only what shows in the view
    #[arg(long)]
    front: bool,
    /// Write the records with all their fields: as .las or .laz from LAS or LAZ, or as .ply or .csv from any cloud
    #[arg(long, short, value_name = "FILE", value_parser = records)]
    output: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    filter: FilterFlags,
}

fn records(text: &str) -> Result<PathBuf, String> {
    let is_known = |file: &PathBuf| {
        file.extension()
            .is_some_and(|it| ["las", "laz", "ply", "csv"].iter().any(|known| it.eq_ignore_ascii_case(known)))
    };
    Some(text.into()).filter(is_known).ok_or("expected a name that ends in .las, .laz, .ply or .csv".into())
}

impl Select {
    pub fn run(self) -> Result<()> {
        let has_view = self.lasso.is_some() || self.front;
        if !has_view && (self.view.from.is_some() || self.view.to.is_some()) {
            anyhow::bail!(BadUsage("a view selects nothing by itself; give --lasso or --front too".into()));
        }
        // An output that cannot be written is refused before the long work.
        self.output.iter().try_for_each(|output| Replacement::new(output)?.sparing(&self.scene.files).map(drop))?;
        let mut loaded = self.scene.load(false)?;
        let pose = has_view.then(|| self.view.pose(&self.scene, &mut loaded, [1280, 720])).transpose()?;
        let view = match pose {
            Some(pose) => {
                let [_, _, width, height] = pose.viewport;
                let polygon = self.lasso.map_or_else(|| Polygon::rectangle([0.0; 2], [width, height]), Ok)?;
                Some((Camera::new(&pose)?, polygon))
            }
            None => None,
        };
        let (scene, filter, mut selected) = (&loaded.scene, self.filter.filter(), Vec::new());
        let select = view.as_ref().map_or(scene.select_all(), |(camera, polygon)| scene.select(camera, polygon));
        let select = if self.front { select.front(Surface::default()) } else { select };
        select.filter(&filter).list(&mut selected)?;
        self.output.iter().try_for_each(|output| loaded.write_selection(&selected, output))?;

        let ids = Vec::from_iter(selected.iter().filter(|it| it.index.is_none()).map(|it| it.id));
        let points = (selected.len() - ids.len()) as u64;
        if self.json {
            return Ok(say!("{}", json!({"total": selected.len(), "points": points, "ids": ids}))?);
        }
        let all = plural(scene.clouds().map(|(_, placed)| placed.cloud.len() as u64).sum(), "point");
        let written = self.output.map(|output| format!(", written to {}", printable(&output.to_string_lossy())));
        say!("{} of {all}{}", counted(points), written.unwrap_or_default())?;
        if !ids.is_empty() {
            say!("ids: {}", Vec::from_iter(ids.iter().map(u64::to_string)).join(","))?;
        }
        Ok(())
    }
}
