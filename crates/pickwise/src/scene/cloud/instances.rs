//! Clouds as they stand in a scene, and the index over them as wholes.
//!
//! Each of a cloud's shells stands by itself, so that one outlier does not put its tile's box in the way of every ray.

use std::sync::OnceLock;

use foldhash::HashMap;
use glam::DVec3;

use super::surface::MARGIN;
use super::{Cloud, CloudData, PlacedCloud};
use crate::bvh::{DynamicBvh, Entries, Entry, LocalSpace};
use crate::geometry::length;
use crate::{Error, Result, check};

/// One shell of a placed cloud that has passed its checks.
#[derive(Clone)]
pub(crate) struct CloudInstance {
    pub(crate) id: u64,
    /// For the bulk it is as it was given. For outliers, its `cloud` is that shell alone.
    pub(crate) placed: PlacedCloud,
    pub(crate) space: LocalSpace,
    /// Which of the cloud's shells it is, from 0 for the bulk.
    pub(super) number: usize,
    pub(crate) entry: Entry,
    /// As in [`CloudData`], for a shell that is stretched.
    pub(super) coarsest: OnceLock<f64>,
}

impl CloudInstance {
    /// All of a cloud's shells, the bulk first.
    pub(crate) fn shells(id: u64, placed: PlacedCloud) -> Result<Vec<Self>> {
        check::positive("weight", placed.weight)?;
        let place = |(number, shell): (usize, &Cloud)| {
            let (space, placed) = (placed.space(shell)?, PlacedCloud { cloud: shell.clone(), ..placed });
            let entry = entry(&placed, &space);
            let fits = (entry.at.abs() + entry.half).cmple(DVec3::splat(2.0 * check::LARGEST)).all();
            if !fits || !space.unit.is_normal() {
                return Err(Error::invalid("scale", "and `at` must leave the cloud's points within ±1e50"));
            }
            Ok(Self { id, placed, space, number, entry, coarsest: OnceLock::new() })
        };
        placed.cloud.shells().enumerate().map(place).collect()
    }

    #[inline(always)]
    pub(crate) fn points(&self) -> &CloudData {
        self.placed.cloud.data()
    }
}

fn entry(placed: &PlacedCloud, space: &LocalSpace) -> Entry {
    let (whole, weight) = (placed.cloud.data().tree.whole(), placed.weight);
    if whole.is_empty() {
        return Entry { at: space.origin, half: DVec3::ZERO, size: 0.0, weight, layers: 0 };
    }
    let (min, max, [x, y, z]) = (space.world(whole.min), space.world(whole.max), space.axes());
    let half = (DVec3::from(whole.max.map(f64::from)) - DVec3::from(whole.min.map(f64::from))) * 0.5;
    let half = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z + space.rounding(max) * space.unit;
    Entry {
        at: (min + max) * 0.5,
        half,
        size: 2.0 * MARGIN * length(half),
        weight,
        layers: placed.attributes(0).live_layers(),
    }
}

impl Entries for Vec<CloudInstance> {
    const BOXES: bool = true;

    fn count(&self) -> usize {
        self.len()
    }

    fn entry(&self, slot: usize) -> Entry {
        self[slot].entry
    }
}

#[derive(Clone, Default)]
pub(crate) struct Clouds {
    /// By their slots in `bvh`.
    pub(crate) shells: Vec<CloudInstance>,
    /// By a cloud's id and a shell's number.
    slots: HashMap<(u64, usize), usize>,
    pub(crate) bvh: DynamicBvh,
}

impl Clouds {
    /// The shells of one cloud, the bulk first.
    pub(crate) fn shells_of(&self, id: u64) -> impl Iterator<Item = &CloudInstance> {
        (0..).map_while(move |number| self.slots.get(&(id, number))).map(|&slot| &self.shells[slot])
    }

    /// Adds or replaces a cloud.
    pub(crate) fn put(&mut self, shells: Vec<CloudInstance>) {
        self.remove(shells[0].id, shells.len());
        for shell in shells {
            let slot = *self.slots.entry((shell.id, shell.number)).or_insert(self.shells.len());
            if let Some(old) = self.shells.get_mut(slot) {
                *old = shell;
                self.bvh.update(slot, &self.shells);
            } else {
                self.shells.push(shell);
                self.bvh.push(&self.shells);
            }
        }
    }

    /// Removes a cloud's shells from the number `first` on.
    pub(crate) fn remove(&mut self, id: u64, first: usize) {
        for number in first.. {
            let Some(slot) = self.slots.remove(&(id, number)) else { return };
            self.shells.swap_remove(slot);
            if let Some(moved) = self.shells.get(slot) {
                self.slots.insert((moved.id, moved.number), slot);
            }
            self.bvh.swap_remove(slot, &self.shells);
        }
    }

    /// A cloud that is placed several times counts once.
    pub(crate) fn bytes(&self) -> usize {
        let mut counted = foldhash::HashSet::default();
        let clouds = self.shells.iter().map(|it| &it.placed.cloud);
        clouds.filter(|cloud| counted.insert(std::ptr::from_ref(cloud.data()).addr())).map(Cloud::bytes).sum::<usize>()
            + self.shells.capacity() * size_of::<CloudInstance>()
            + self.slots.capacity() * 8 / 7 * (size_of::<((u64, usize), usize)>() + 1)
            + self.bvh.bytes()
    }
}
