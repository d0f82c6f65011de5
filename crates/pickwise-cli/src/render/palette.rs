//! Which colour each thing is drawn in.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;
use glam::DVec3;
use pickwise::Scene;
use pickwise_io::ScenePart;

use super::Extent;
use crate::picture::{Colour, Key};
use crate::terminal::rounded;

/// More targets than this are not listed in a legend, since their colours repeat.
const MOST_LISTED: usize = 12;

pub struct Palette {
    /// The mesh to draw in the accent colour.
    pub highlighted: Option<u64>,
    pub targets: BTreeMap<u64, Colour>,
    /// The colours of the clouds whose files have them. The others go by height.
    records: HashMap<u64, Arc<Vec<[u8; 3]>>>,
    up: DVec3,
    heights: [f64; 2],
}

impl Palette {
    pub fn new(scene: &Scene, parts: &[ScenePart]) -> Result<Self> {
        let mut ids: Vec<u64> = scene.targets().filter(|(_, target)| target.enabled).map(|(id, _)| id).collect();
        ids.sort_unstable();
        let coloured = parts.iter().filter(|part| !part.colours.is_empty());
        let (extent, up) = (Extent::new(scene)?, scene.up().into());
        Ok(Self {
            targets: ids.into_iter().enumerate().map(|(n, id)| (id, Colour::series(n))).collect(),
            records: coloured.filter_map(|part| Some((part.cloud?, part.colours.clone()))).collect(),
            heights: extent.cloud_span(up).unwrap_or_default(),
            highlighted: None,
            up,
        })
    }

    pub fn target(&self, id: u64) -> Colour {
        self.targets.get(&id).copied().unwrap_or(Colour::MUTED)
    }

    /// Grey with a hint of colour, which is enough to tell parts apart.
    pub fn mesh(&self, id: u64) -> Colour {
        if self.highlighted == Some(id) { Colour::ACCENT } else { Colour::MESH.mix(self.zone(id), 0.14) }
    }

    /// The colour of the pixels that pick a target or a mesh.
    pub fn zone(&self, id: u64) -> Colour {
        self.targets.get(&id).copied().unwrap_or(Colour::series(id as usize))
    }

    /// The colour of each point of one cloud, by its index and position.
    pub fn cloud(&self, id: u64) -> impl Fn(u32, DVec3) -> Colour {
        let (records, [low, high]) = (self.records.get(&id), self.heights);
        move |index, at| match records.and_then(|colours| colours.get(index as usize)) {
            Some(&colour) => Colour(colour),
            None => Colour::ramp(if high > low { (at.dot(self.up) - low) / (high - low) } else { 0.5 }),
        }
    }

    pub fn legend(&self, scene: &Scene) -> Vec<(Key, String)> {
        let mut legend = Vec::new();
        if self.targets.len() <= MOST_LISTED {
            legend.extend(self.targets.iter().map(|(id, &colour)| (Key::Dot(colour), format!("id {id}"))));
        } else {
            legend
                .push((Key::Dot(Colour::series(0)), format!("one of {} targets; colours repeat", self.targets.len())));
        }
        if scene.clouds().any(|(id, placed)| !placed.cloud.is_empty() && !self.records.contains_key(&id)) {
            let [low, high] = self.heights.map(rounded);
            legend.push((Key::Ramp, format!("height, {low} to {high}")));
        }
        if scene.occluders().len() + scene.meshes().len() > 0 {
            legend.push((Key::Area(Colour::MESH), "mesh".into()));
        }
        legend
    }
}
