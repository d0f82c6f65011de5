//! What a pick found, as a table or as JSON.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use pickwise::sight::CastHit;
use pickwise::{Explanation, Hit, Ray};
use pickwise_io::{Field, HitAnswer, LoadedScene, ScenePart};
use serde_json::{Map, Value, json};

use super::explanation;
use crate::flags::NamedRule;
use crate::render::placed_meshes;
use crate::terminal::{Table, complain, counted, duration, name_of, point, rounded};

/// Some formats are read from their start for each record, so only this many hits get their fields.
const MOST_RECORDS: usize = 20;

pub struct Report<'a> {
    loaded: &'a LoadedScene,
    ray: Ray,
    read_time: Duration,
    pub pick_time: Duration,
    pub hits: Vec<Hit>,
    /// Where the ray meets an occluder, if there was nothing else to pick.
    pub surface: Option<CastHit>,
    pub explanation: Option<Explanation>,
}

impl<'a> Report<'a> {
    pub fn new(loaded: &'a LoadedScene, ray: Ray, read_time: Duration) -> Self {
        Self { loaded, ray, read_time, pick_time: Duration::ZERO, hits: Vec::new(), surface: None, explanation: None }
    }

    pub fn headline(&self) -> String {
        match (self.hits.first(), self.surface) {
            (Some(Hit { index: Some(index), .. }), _) => format!("point {index}"),
            (Some(hit), _) => name_of(&self.loaded.scene, hit.id).unwrap_or_else(|| format!("id {}", hit.id)),
            (None, Some(hit)) => format!("triangle {}", hit.triangle),
            (None, None) => "nothing".into(),
        }
    }

    pub fn sentence(&self, rule: &NamedRule) -> String {
        let place =
            |at, distance| format!("at ({}), {} away", point(at, distance).replace(',', ", "), rounded(distance));
        match (self.hits.first(), self.surface) {
            (Some(hit), _) => format!("{} picks {} {}", rule.heading(), self.headline(), place(hit.at, hit.distance)),
            (None, Some(hit)) => format!("The ray meets {} {}", self.headline(), place(hit.at, hit.distance)),
            (None, None) => format!("{} picks nothing", rule.heading()),
        }
    }

    pub fn print(&self) -> Result<()> {
        match self.surface {
            Some(hit) => self.print_surface(&hit)?,
            None if self.hits.is_empty() && self.explanation.is_some() => say!("Nothing was picked.")?,
            None if self.hits.is_empty() => say!("Nothing was picked. --explain says why.")?,
            None => self.print_hits()?,
        }
        if let Some(explanation) = &self.explanation {
            say!("\n{}", explanation::text(explanation, &self.loaded.scene))?;
        }
        let scene = &self.loaded.scene;
        let counts = [
            (scene.targets().len(), "target"),
            (scene.meshes().len(), "part"),
            (scene.clouds().map(|(_, placed)| placed.cloud.len()).sum(), "point"),
            (placed_meshes(scene).map(|(mesh, _)| mesh.triangles().len()).sum(), "triangle"),
        ];
        let named =
            |&(count, name): &(usize, &str)| format!("{} {name}{}", counted(count as u64), &"s"[..(count != 1).into()]);
        let content: Vec<String> = counts.iter().filter(|(count, _)| *count > 0).map(named).collect();
        let content = if content.is_empty() { "An empty scene".into() } else { content.join(", ") };
        let [read, build, pick] = [self.read_time, self.loaded.build_time, self.pick_time].map(duration);
        Ok(say!("\n{content}: read {read}, build {build}, pick {pick}")?)
    }

    fn print_hits(&self) -> Result<()> {
        let mut table = Table::new(["id", "name", "index", "at", "distance", "score", "touch", "gap", "file"]);
        for hit in &self.hits {
            let file = self.part(hit).filter(|_| self.loaded.parts.len() > 1);
            table.row([
                hit.id.to_string(),
                name_of(&self.loaded.scene, hit.id).unwrap_or_default(),
                hit.index.map(|index| index.to_string()).unwrap_or_default(),
                point(hit.at, hit.distance),
                rounded(hit.distance),
                rounded(hit.score),
                hit.touch.map(rounded).unwrap_or_default(),
                hit.gap.map(rounded).unwrap_or_default(),
                file.map(|part| part.file.display().to_string()).unwrap_or_default(),
            ]);
        }
        say!("{table}")?;
        self.print_records()
    }

    /// A row for each field, and a column for each hit.
    fn print_records(&self) -> Result<()> {
        let records = self.hits.iter().take(MOST_RECORDS).map(|hit| self.fields(hit)).collect::<Result<Vec<_>>>()?;
        let (mut table, mut listed) = (Table::plain(), HashSet::new());
        if records.len() > 1 {
            let indices = self.hits.iter().take(records.len()).map(|hit| hit.index.map(|index| index.to_string()));
            table.row(["index".into()].into_iter().chain(indices.map(Option::unwrap_or_default)));
        }
        for Field { name, value, .. } in records.iter().flatten() {
            if !value.to_string().is_empty() && listed.insert(name) {
                let fields = records.iter().map(|fields| fields.iter().find(|field| field.name == *name));
                let values = fields.map(|field| field.map(|field| field.value.to_string()).unwrap_or_default());
                table.row([name.clone()].into_iter().chain(values));
            }
        }
        if !listed.is_empty() {
            say!("\n{table}")?;
        }
        Ok(())
    }

    fn print_surface(&self, hit: &CastHit) -> Result<()> {
        let mut table = Table::new(["occluder", "triangle", "at", "distance"]);
        table.row([hit.id.to_string(), hit.triangle.to_string(), point(hit.at, hit.distance), rounded(hit.distance)]);
        Ok(say!("{table}")?)
    }

    pub fn print_json(&self) -> Result<()> {
        let mut hits = Vec::new();
        for (rank, hit) in self.hits.iter().enumerate() {
            let mut object = json!(HitAnswer::new(*hit, &self.loaded.scene));
            if let Some(part) = self.part(hit) {
                object["file"] = part.file.to_string_lossy().into();
                if rank < MOST_RECORDS {
                    let fields = self.fields(hit)?.into_iter().map(|field| (field.name, json!(field.value)));
                    object["fields"] = Value::Object(Map::from_iter(fields));
                }
            }
            hits.push(object);
        }
        let [read, build, pick] = [self.read_time, self.loaded.build_time, self.pick_time].map(|it| it.as_secs_f64());
        let mut answer = json!({
            "hits": hits, "ray": {"from": self.ray.start(), "dir": self.ray.dir()},
            "read_seconds": read, "build_seconds": build, "pick_seconds": pick,
        });
        if let Some(CastHit { id, triangle, at, distance, .. }) = self.surface {
            answer["occluder"] = json!({"id": id, "triangle": triangle, "at": at, "distance": distance});
        }
        self.explanation.iter().for_each(|it| answer["candidates"] = json!(it.candidates));
        Ok(say!("{answer}")?)
    }

    fn part(&self, hit: &Hit) -> Option<&ScenePart> {
        let of_mesh = || self.loaded.parts.iter().find(|part| part.meshes.contains(&hit.id));
        hit.index.map_or_else(of_mesh, |index| self.loaded.part_of(hit.id, index))
    }

    /// What the hit's record in its file holds beside the position.
    fn fields(&self, hit: &Hit) -> Result<Vec<Field>> {
        let (Some(part), Some(index)) = (self.part(hit), hit.index) else { return Ok(Vec::new()) };
        // An index answers by itself, so the pick stands even if its source is gone.
        if let Err(error) = part.check_source() {
            complain("warning", &error.to_string());
            return Ok(Vec::new());
        }
        Ok(part.record(index)?)
    }
}
