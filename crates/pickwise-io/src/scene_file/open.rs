//! From paths to a scene.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use pickwise::sight::Occluder;
use pickwise::{Scene, Transform};
use serde::de::IgnoredAny;

use super::mesh::{insert_all, placed_part};
use super::{Assembly, LoadedScene, ScenePart};
use crate::json::Document;
use crate::{Error, ErrorKind, ReadOptions, Result, Source, Stage, open_text};

/// Loads a scene file, or a cloud or model by itself, or a folder of them as [`load_tiles`] does.
///
/// A cloud gets id 0. A model's parts are meshes with ids from 1, and all of it is occluder 0 for casts and sight.
/// Paths in a scene file are relative to it. One that is given as bytes can name no files.
///
/// ```
/// use pickwise_io::{ReadOptions, Source};
///
/// let file = Source::bytes("room.json", br#"{"targets": [{"id": 7, "at": [0, 1, -20], "radius": 0.2}]}"#);
/// assert!(pickwise_io::load_scene(file, &ReadOptions::default())?.scene.contains(7));
/// # Ok::<(), pickwise_io::Error>(())
/// ```
pub fn load_scene<'a>(source: impl Into<Source<'a>>, options: &ReadOptions<'_>) -> Result<LoadedScene> {
    let source = source.into();
    if source.bytes.is_none() && source.name.is_dir() {
        return load_tiles(&[source.name], options);
    }
    let Some(text) = scene_text(source).map_err(|error| error.in_file(source.name))? else {
        return assemble(&[source], options);
    };
    let folder = source.name.parent().filter(|_| source.bytes.is_none()).map(PathBuf::from);
    let mut assembly = Assembly::new(folder.as_slice(), *options);
    match Document::new(&text).and_then(|document| assembly.scene(document)) {
        Ok(scene) => Ok(assembly.finish(scene)),
        Err(fault) => Err(Error::new(assembly.refusal, source.name, fault.in_document("a scene").to_string())),
    }
}

/// Loads clouds, meshes and folders of them as the tiles of one scene, with ids from 0 in the order given.
///
/// A saved index stands for the files that it was made from. The ids of the models' parts follow those of the tiles.
pub fn load_tiles(paths: &[impl AsRef<Path>], options: &ReadOptions<'_>) -> Result<LoadedScene> {
    if let Some(path) = paths.iter().find(|path| is_scene_file(path.as_ref())) {
        let cause = "a scene file cannot be a tile; give it alone, and name the other files in it";
        return Err(Error::new(ErrorKind::Invalid, path.as_ref(), cause));
    }
    let files = paths.iter().map(crate::tiles).collect::<Result<Vec<_>>>()?.concat();
    assemble(&files.iter().map(Source::from).collect::<Vec<_>>(), options)
}

/// Whether [`load_scene`] would take this for a scene file, and not for a cloud or a mesh.
pub fn is_scene_file<'a>(source: impl Into<Source<'a>>) -> bool {
    let source = source.into();
    // A look into a pipe would use it up, and only a scene file can come through one.
    let is_pipe = source.bytes.is_none() && fs::metadata(source.name).is_ok_and(|it| !it.is_file() && !it.is_dir());
    is_pipe || matches!(scene_text(source), Ok(Some(_)))
}

fn assemble(tiles: &[Source<'_>], options: &ReadOptions<'_>) -> Result<LoadedScene> {
    let (mut scene, mut assembly) = (Scene::new(), Assembly::new(&[], *options));
    let indexes = tiles.iter().map(|&tile| crate::is_index(tile).then(|| crate::open_index(tile)).transpose());
    let indexes = indexes.collect::<Result<Vec<_>>>()?;
    let count: usize = indexes.iter().map(|index| index.as_ref().map_or(1, |index| index.tiles().len())).sum();
    for (done, (&tile, index)) in tiles.iter().zip(indexes).enumerate() {
        let refusal = |error: pickwise::Error| Error::new(ErrorKind::Limit, tile.name, error.to_string());
        let id = assembly.parts.len() as u64;
        if let Some(index) = index {
            for (id, (cloud, part)) in (id..).zip(index.tiles()) {
                scene.insert_cloud(id, cloud.clone()).map_err(refusal)?;
                assembly.parts.push(ScenePart { cloud: Some(id), ..part });
            }
            continue;
        }
        // Many tiles report as one long read.
        let progress = |stage, share: f64| match (tiles.len(), stage) {
            (1, _) => options.report(stage, share),
            (count, Stage::Read) => options.report(Stage::Read, (done as f64 + share) / count as f64),
            (count, _) => options.report(Stage::Read, (done + 1) as f64 / count as f64),
        };
        let loaded = crate::load_parts(tile, &options.progress(&progress))?;
        let content = assembly.take(tile.name.into(), options.columns.map(String::from), loaded);
        let cloud = content.cloud.map(|cloud| scene.insert_cloud(id, cloud).map(|()| id));
        let occluder = content.mesh.map(|mesh| Occluder::new(mesh).sight_only(true));
        let occluder = occluder.map(|occluder| scene.insert_occluder(id, occluder).map(|()| id));
        let (cloud, occluder) = (cloud.transpose().map_err(refusal)?, occluder.transpose().map_err(refusal)?);
        let meshes = content.parts.iter().map(|part| placed_part(part, &Transform::IDENTITY));
        let (meshes, first) = (meshes.collect::<Result<_, _>>().map_err(refusal)?, count + scene.meshes().len());
        let meshes = assembly.building.time(|| insert_all(&mut scene, first as u64, meshes));
        let meshes = meshes.map_err(|fault| Error::new(ErrorKind::Limit, tile.name, fault.to_string()))?;
        assembly.parts.push(ScenePart { cloud, meshes, occluder, ..content.part });
    }
    Ok(assembly.finish(scene))
}

/// The text of a scene file, or none for any other file. Of the two kinds of JSON, glTF is the one with an `asset`.
fn scene_text(source: Source<'_>) -> Result<Option<String>> {
    let file: Box<dyn Read> = match source.bytes {
        Some(bytes) => Box::new(bytes),
        None => Box::new(File::open(source.name).map_err(Error::from_io)?),
    };
    // It may be a binary STL file. If not, the readers say what is wrong with it.
    let Ok(mut reader) = open_text(file) else { return Ok(None) };
    let named = |extension| source.name.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let mut bytes = Vec::new();
    reader.by_ref().take(4096).read_to_end(&mut bytes).map_err(Error::from_io)?;
    let head = String::from_utf8_lossy(&bytes);
    let opens_object = head.trim_start().strip_prefix('{').is_some_and(|rest| {
        // The free header of a binary STL may start with a brace too.
        rest.trim_start().chars().next().is_none_or(|next| next == '"' || next == '}')
    });
    let is_blank = head.trim().is_empty();
    if named("gltf") || named("glb") || !(opens_object || named("json") && (is_blank || head.contains(['{', '[']))) {
        return Ok(None);
    }
    reader.read_to_end(&mut bytes).map_err(Error::from_io)?;
    let text = String::from_utf8_lossy(&bytes);
    let is_gltf = serde_json::from_str(&text).is_ok_and(|keys: HashMap<String, IgnoredAny>| keys.contains_key("asset"));
    Ok((!is_gltf).then(|| text.into_owned()))
}
