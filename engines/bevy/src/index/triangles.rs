//! The triangles of mesh assets, indexed once and shared by all who use the asset.

use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, PrimitiveTopology};
use bevy_platform::collections::{HashMap, HashSet};
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool};
use pickwise::{Error, Result, sight};

/// Up to this many triangles are indexed in a frame, which takes a few milliseconds. The rest go to another thread.
const QUICK: usize = 8192;

#[derive(Resource, Default)]
pub(crate) struct Triangles {
    entries: HashMap<AssetId<Mesh>, Entry>,
    /// The assets that have changed, or whose triangles have been indexed, since the last sync.
    pub touched: HashSet<AssetId<Mesh>>,
    tasks: HashMap<AssetId<Mesh>, Task<Result<sight::Mesh>>>,
    /// The triangles that have been indexed in this frame.
    spent: usize,
}

#[derive(Default)]
struct Entry {
    /// Of the asset as it is, or as it was before a change.
    built: Option<Result<sight::Mesh>>,
    /// Whether its task, or without one `built`, is of the asset as it is.
    current: bool,
}

pub(crate) fn follow_assets(mut triangles: ResMut<Triangles>, mut events: MessageReader<AssetEvent<Mesh>>) {
    let Triangles { entries, touched, tasks, spent } = &mut *triangles;
    touched.clear();
    *spent = 0;
    for event in events.read() {
        match event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => {
                entries.entry(*id).and_modify(|entry| entry.current = false);
                touched.insert(*id);
            }
            AssetEvent::Removed { id } | AssetEvent::Unused { id } => {
                entries.remove(id);
                tasks.remove(id);
                touched.insert(*id);
            }
            AssetEvent::LoadedWithDependencies { .. } => {}
        }
    }
    tasks.retain(|&id, task| {
        let Some(built) = check_ready(task) else { return true };
        entries.entry(id).or_default().built = Some(built);
        touched.insert(id);
        false
    });
}

impl Triangles {
    /// The asset's triangles, whatever the wait, or none until it has loaded.
    pub fn now(&mut self, id: AssetId<Mesh>, assets: &Assets<Mesh>) -> Option<Result<sight::Mesh>> {
        let mesh = assets.get(id)?;
        let entry = self.entries.entry(id).or_default();
        if self.tasks.remove(&id).is_some() || !entry.current {
            *entry = Entry { built: Some(Soup::of(mesh).and_then(Soup::index)), current: true };
            self.touched.insert(id);
        }
        entry.built.clone()
    }

    /// The asset's triangles if they are quick to get. Otherwise they are indexed on another thread, and until that is
    /// done it has its old triangles, or none.
    pub fn soon(&mut self, id: AssetId<Mesh>, assets: &Assets<Mesh>) -> Option<Result<sight::Mesh>> {
        let mesh = assets.get(id)?;
        let entry = self.entries.entry(id).or_default();
        if !entry.current && !self.tasks.contains_key(&id) {
            entry.current = true;
            match Soup::of(mesh) {
                Ok(soup) if self.spent + soup.triangles.len() > QUICK => {
                    self.tasks.insert(id, in_background(|| soup.index()));
                }
                soup => {
                    self.spent += soup.as_ref().map_or(0, |soup| soup.triangles.len());
                    entry.built = Some(soup.and_then(Soup::index));
                }
            }
        }
        entry.built.clone()
    }
}

pub(super) fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(async move { work() })
}

pub(super) fn vertices(mesh: &Mesh) -> Result<&[[f32; 3]]> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(unreadable)?;
    positions.as_float3().ok_or_else(|| Error::invalid("mesh", "must have positions of three `f32`s"))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::invalid("mesh", format!("cannot be read: {cause}"))
}

/// A copy of a mesh's triangles, which another thread can own.
struct Soup {
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
}

impl Soup {
    fn of(mesh: &Mesh) -> Result<Self> {
        let vertices = vertices(mesh)?;
        let corners: Vec<u32> = match mesh.try_indices_option().map_err(unreadable)? {
            Some(indices) => indices.iter().map(|index| index as u32).collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        let triangles = match mesh.primitive_topology() {
            PrimitiveTopology::TriangleList => corners.as_chunks().0.to_vec(),
            PrimitiveTopology::TriangleStrip => {
                // The largest index of its type starts a new strip, and every second triangle is wound the other way.
                let restart = |&corner: &u32| corner == u32::MAX || corner == 0xffff && vertices.len() <= 0xffff;
                let strips = corners.split(restart).flat_map(|strip| strip.windows(3).enumerate());
                strips.map(|(at, run)| [run[at % 2], run[1 - at % 2], run[2]]).collect()
            }
            other => return Err(Error::invalid("mesh", format!("must be made of triangles, not a {other:?}"))),
        };
        Ok(Self { vertices: vertices.to_vec(), triangles })
    }

    fn index(self) -> Result<sight::Mesh> {
        sight::Mesh::new(&self.vertices, &self.triangles)
    }
}
