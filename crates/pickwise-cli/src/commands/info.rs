//! `pickwise info`.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use glam::DVec3;
use pickwise_io::{LoadedScene, ReadOptions};
use serde::Serialize;

use crate::flags::SceneFlags;
use crate::render::placed_meshes;
use crate::terminal::{Progress, Table, counted, point, rounded, warn_of, warnings};

/// Count and measure what files hold, and check a saved index for damage
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pickwise info scan.laz\n  pickwise info tiles/ --json")]
pub struct Info {
    #[command(flatten)]
    scene: SceneFlags,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Summary {
    points: u64,
    triangles: u64,
    skipped: u64,
    min: Option<[f64; 3]>,
    max: Option<[f64; 3]>,
    area: Option<f64>,
    targets: usize,
    files: usize,
    formats: Vec<String>,
    warnings: Vec<String>,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let summary = match &self.scene.files[..] {
            [file] if pickwise_io::is_scene_file(file) => Summary::of_scene(&self.scene.load(false)?)?,
            _ => self.stream()?,
        };
        if self.json { Ok(say!("{}", serde_json::to_string(&summary)?)?) } else { summary.print() }
    }

    /// Clouds and meshes are measured as they are read, with little memory. Every byte of a saved index is checked.
    fn stream(&self) -> Result<Summary> {
        let files = self.scene.files.iter().map(pickwise_io::tiles).collect::<Result<Vec<_>, _>>()?.concat();
        let (mut summary, bar) = (Summary::default(), Progress::new());
        for (done, file) in files.iter().enumerate() {
            let progress = |_, share: f64| bar.show("reading", (done as f64 + share) / files.len() as f64);
            let options = ReadOptions::default().columns(self.scene.columns.as_deref()).progress(&progress);
            if pickwise_io::is_index(file) {
                let index = pickwise_io::open_index(file)?;
                index.verify()?;
                index.tiles().for_each(|(_, part)| summary.add(&part.file, &part.info, &bar));
            } else {
                summary.add(file, &pickwise_io::info(file, &options)?, &bar);
            }
        }
        Ok(summary)
    }
}

impl Summary {
    fn add(&mut self, file: &Path, info: &pickwise_io::Info, bar: &Progress) {
        bar.aside(|| warn_of(file, info));
        self.files += 1;
        self.points += info.points;
        self.triangles += info.triangles;
        self.skipped += info.skipped;
        info.area.into_iter().for_each(|area| self.cover(area));
        info.min.into_iter().chain(info.max).for_each(|corner| self.enclose(corner));
        self.warnings.extend(warnings(file, info));
        if !self.formats.contains(&info.format.to_string()) {
            self.formats.push(info.format.to_string());
        }
    }

    fn of_scene(LoadedScene { scene, parts, .. }: &LoadedScene) -> Result<Self> {
        for file in BTreeSet::from_iter(parts.iter().filter_map(|part| part.index_file.as_ref())) {
            pickwise_io::open_index(file)?.verify()?;
        }
        let warnings = parts.iter().flat_map(|part| warnings(&part.file, &part.info)).collect();
        let (targets, formats) = (scene.targets().len(), vec!["scene".into()]);
        let mut summary = Self { targets, files: 1, formats, warnings, ..Self::default() };
        for (_, placed) in scene.clouds() {
            summary.points += placed.cloud.len() as u64;
            summary.skipped += placed.cloud.skipped() as u64;
            // The bounds keep the file's own values, which the stored points round; but they do not survive a turn.
            let transform = placed.transform()?;
            if [1, 2, 4, 6, 8, 9].iter().all(|&entry| transform.columns()[entry] == 0.0) {
                placed.cloud.bounds().into_iter().flatten().for_each(|corner| summary.enclose(transform.apply(corner)));
            } else {
                placed.points()?.for_each(|(_, point)| summary.enclose(point));
            }
        }
        for (mesh, transform) in placed_meshes(scene) {
            summary.triangles += mesh.triangles().len() as u64;
            for triangle in mesh.triangles() {
                let corners = triangle.map(|corner| transform.apply(mesh.vertices()[corner as usize]));
                corners.into_iter().for_each(|corner| summary.enclose(corner));
                let [a, b, c] = corners.map(DVec3::from);
                summary.cover((b - a).cross(c - a).length() / 2.0);
            }
        }
        summary.skipped += parts.iter().filter(|part| part.cloud.is_none()).map(|part| part.info.skipped).sum::<u64>();
        Ok(summary)
    }

    fn enclose(&mut self, point: [f64; 3]) {
        self.min = Some(DVec3::from(self.min.unwrap_or(point)).min(point.into()).into());
        self.max = Some(DVec3::from(self.max.unwrap_or(point)).max(point.into()).into());
    }

    fn cover(&mut self, area: f64) {
        *self.area.get_or_insert(0.0) += area;
    }

    fn print(&self) -> Result<()> {
        let mut table = Table::plain();
        table.row(["format".into(), self.formats.join(", ")]);
        let counts = [
            ("files", self.files as u64, self.files > 1),
            ("targets", self.targets as u64, self.targets > 0),
            ("points", self.points, self.points > 0 || self.triangles == 0),
            ("triangles", self.triangles, self.triangles > 0),
            ("skipped", self.skipped, self.skipped > 0),
        ];
        for (name, count, _) in counts.into_iter().filter(|&(.., shown)| shown) {
            table.row([name.into(), counted(count)]);
        }
        if let (Some(min), Some(max)) = (self.min, self.max) {
            let size = DVec3::from(max) - DVec3::from(min);
            table.row(["min".into(), point(min, size.length())]);
            table.row(["max".into(), point(max, size.length())]);
            table.row(["size".into(), size.to_array().map(rounded).join(" × ")]);
        }
        self.area.into_iter().for_each(|area| table.row(["area".into(), rounded(area)]));
        Ok(say!("{table}")?)
    }
}
