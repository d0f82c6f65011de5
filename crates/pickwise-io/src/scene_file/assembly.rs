//! A scene while it is put together, and what is kept of the files that went into it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pickwise::{Cloud, Mesh, Scene};

use crate::index::Fingerprint;
use crate::json::{Fault, Parsed};
use crate::stopwatch::Stopwatch;
use crate::{ErrorKind, Info, Loaded, Part, ReadOptions};

/// A scene, with the files that it came from.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct LoadedScene {
    /// The scene, ready for queries.
    pub scene: Scene,
    /// One for each cloud or mesh file that the scene names.
    pub parts: Vec<ScenePart>,
    /// The time that went into the indexes, without the reading. Zero where there is no clock, as in a browser.
    pub build_time: Duration,
}

impl LoadedScene {
    /// Which way is up by the custom of its first file's format: y in graphics, and z in surveying. PLY and OBJ serve both,
    /// and a flat one shows which.
    pub fn usual_up(&self) -> [f64; 3] {
        let is_y_up = self.parts.first().is_none_or(|part| {
            let [min, max] = [part.info.min, part.info.max].map(Option::unwrap_or_default);
            match part.info.format {
                crate::Format::Gltf => true,
                crate::Format::Ply | crate::Format::Obj => {
                    2.0 * (max[2] - min[2]) >= (max[0] - min[0]).min(max[1] - min[1])
                }
                _ => false,
            }
        });
        if is_y_up { [0.0, 1.0, 0.0] } else { [0.0, 0.0, 1.0] }
    }
}

/// A cloud or mesh file in a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScenePart {
    /// Where it was read from.
    pub file: PathBuf,
    /// The id of the cloud that holds its points.
    pub cloud: Option<u64>,
    /// The ids of the meshes that hold its triangles, whole or as parts.
    pub meshes: Vec<u64>,
    /// The id of the occluder that holds its triangles.
    pub occluder: Option<u64>,
    /// The columns that it was read with, which [`record`](crate::record) needs again.
    pub columns: Option<String>,
    /// Its counts, its warnings, and its bounds before it was placed.
    pub info: Info,
    /// Each record's colour, as in [`Loaded::colours`].
    pub colours: Arc<Vec<[u8; 3]>>,
    /// The saved index that its points were taken from, in place of `file`.
    pub index_file: Option<PathBuf>,
    /// The index in the cloud of the file's first record. It is 0 unless a saved index joins several files.
    pub first: u32,
    /// What `file` was like when it was indexed.
    pub(crate) fingerprint: Option<Fingerprint>,
}

impl ScenePart {
    pub(crate) fn new(file: PathBuf, info: Info) -> Self {
        let (cloud, meshes, occluder, columns, colours, index_file, first, fingerprint) = Default::default();
        Self { file, cloud, meshes, occluder, columns, info, colours, index_file, first, fingerprint }
    }
}

#[derive(Clone)]
pub(super) struct Content {
    pub part: ScenePart,
    /// For a saved index, the files that stand in for `part`.
    pub sources: Vec<ScenePart>,
    pub cloud: Option<Cloud>,
    pub mesh: Option<Mesh>,
    /// Empty unless they were asked for.
    pub parts: Arc<[Part<Mesh>]>,
}

pub(crate) struct Assembly<'a> {
    /// Where relative paths are looked for, in order. With none, no file is opened.
    folders: &'a [PathBuf],
    options: ReadOptions<'a>,
    /// A file that is named many times, by whatever path, is read and held once.
    read: HashMap<(PathBuf, Option<String>), Content>,
    pub(super) parts: Vec<ScenePart>,
    /// Why a named file was refused, so that the scene is refused with the same kind of error.
    pub(super) refusal: ErrorKind,
    pub building: Stopwatch,
}

impl<'a> Assembly<'a> {
    pub fn new(folders: &'a [PathBuf], options: ReadOptions<'a>) -> Self {
        let (read, parts, building) = Default::default();
        Self { folders, options, read, parts, refusal: ErrorKind::Invalid, building }
    }

    pub fn finish(self, scene: Scene) -> LoadedScene {
        LoadedScene { scene, parts: self.parts, build_time: self.building.total() }
    }

    /// The content of a file that a scene names.
    pub(super) fn named(&mut self, name: &str, columns: Option<String>, as_parts: bool) -> Parsed<Content> {
        let mut places = self.folders.iter().map(|folder| folder.join(name));
        let Some(file) = places.clone().find(|place| place.exists()).or_else(|| places.next()) else {
            return Err(Fault::of("file", "cannot be opened, since this scene has no folder to find files in"));
        };
        let key = (file.canonicalize().unwrap_or(file.clone()), columns.or(self.options.columns.map(String::from)));
        if let Some(content) = self.read.get(&key).filter(|content| !(as_parts && content.parts.is_empty())) {
            return Ok(content.clone());
        }
        let options = self.options.columns(key.1.as_deref());
        let loaded = if as_parts { crate::load_parts(&file, &options) } else { crate::load(&file, &options) };
        let loaded = loaded.map_err(|error| {
            self.refusal = error.kind();
            Fault::sentence(error).within("file")
        })?;
        let content = self.take(file, key.1.clone(), loaded);
        self.read.insert(key, content.clone());
        Ok(content)
    }

    pub(super) fn take(&self, file: PathBuf, columns: Option<String>, loaded: Loaded) -> Content {
        let Loaded { info, cloud, mesh, parts, colours, build_time, sources, .. } = loaded;
        self.building.add(build_time);
        let part = ScenePart { columns, colours: Arc::new(colours), ..ScenePart::new(file, info) };
        Content { part, sources, cloud, mesh, parts: parts.into() }
    }
}
