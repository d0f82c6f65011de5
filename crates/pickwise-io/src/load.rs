//! Reads a file and indexes what it holds.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use pickwise::{Cloud, CloudBuilder, Mesh, Transform};

use crate::stopwatch::Stopwatch;
use crate::{Error, ErrorKind, Info, Part, ReadOptions, Records, Result, ScenePart, Sink, Source, Stage, TriangleMesh};

/// A file's content, ready to be put into a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The counts, the bounds and the warnings.
    pub info: Info,
    /// The points. `None` for a file that has triangles and no points; an empty file gives an empty cloud.
    pub cloud: Option<Cloud>,
    /// The triangles, if there are any.
    pub mesh: Option<Mesh>,
    /// The same triangles as named parts, in the order of [`read_parts`](crate::read_parts). Only [`load_parts`] fills it.
    pub parts: Vec<Part<Mesh>>,
    /// Each record's red, green and blue, by its index. Empty unless they were asked for and the file has them.
    pub colours: Vec<[u8; 3]>,
    /// The time that went into the indexes, without the reading. Zero where there is no clock, as in a browser.
    pub build_time: Duration,
    /// For a saved index, the files that it was made from.
    pub(crate) sources: Vec<ScenePart>,
}

/// Reads a file and builds the indexes of its points and its triangles, or opens a saved index as one cloud.
///
/// A hit's index in the cloud is the record's place in the file, which [`record`](crate::record) takes.
pub fn load<'a>(source: impl Into<Source<'a>>, options: &ReadOptions<'_>) -> Result<Loaded> {
    let (source, mut content) = (source.into(), Content::default());
    if crate::is_index(source) {
        return load_index(source);
    }
    let info = crate::read(source, options, &mut content)?;
    finish(content, info, &[], source, options)
}

/// Does what [`load`] does, and also indexes each of the file's parts. Instances of one mesh share its index.
///
/// ```
/// use pickwise_io::{ReadOptions, Source};
///
/// let file = Source::bytes("hut.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no wall\nf 1 2 3\no floor\nf 1 4 2\n");
/// let parts = pickwise_io::load_parts(file, &ReadOptions::default())?.parts;
/// assert_eq!((parts[1].name.as_deref(), parts[1].mesh.vertices().len()), (Some("floor"), 3));
/// # Ok::<(), pickwise_io::Error>(())
/// ```
pub fn load_parts<'a>(source: impl Into<Source<'a>>, options: &ReadOptions<'_>) -> Result<Loaded> {
    let (source, mut content) = (source.into(), Content::default());
    if crate::is_index(source) {
        return load_index(source);
    }
    let (info, parts) = crate::read_parts(source, options, &mut content)?;
    finish(content, info, &parts, source, options)
}

fn finish(
    content: Content,
    info: Info,
    parts: &[Part],
    source: Source<'_>,
    options: &ReadOptions<'_>,
) -> Result<Loaded> {
    content.build(info, parts, options).map_err(|error| build_error(source.name, &error))
}

pub(crate) fn build_error(file: &Path, error: &pickwise::Error) -> Error {
    let is_cancelled = matches!(error.kind(), pickwise::ErrorKind::Cancelled);
    Error::new(if is_cancelled { ErrorKind::Cancelled } else { ErrorKind::Limit }, file, error.to_string())
}

fn load_index(source: Source<'_>) -> Result<Loaded> {
    let index = crate::open_index(source)?;
    let (cloud, sources) = (index.cloud()?, index.joined_parts());
    let info = match &sources[..] {
        [only] => only.info.clone(),
        _ => crate::index::info_of(&cloud),
    };
    let (mesh, parts, colours, build_time) = Default::default();
    Ok(Loaded { info, cloud: Some(cloud), mesh, parts, colours, build_time, sources })
}

/// Stands for the points without a colour in a file where others have one.
const GREY: [u8; 3] = [160; 3];

#[derive(Default)]
struct Content {
    cloud: CloudBuilder,
    records: usize,
    colours: Vec<[u8; 3]>,
    mesh: TriangleMesh,
}

impl Sink for Content {
    /// Refuses at once what cannot fit, which would otherwise end the program after a long read.
    fn announce(&mut self, points: u64, triangles: u64) -> Result<()> {
        // The least that each takes until its index is built. The pages are asked for here, and not yet touched.
        let bytes = points.saturating_mul(28).saturating_add(triangles.saturating_mul(100));
        let fits = |bytes: usize| std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
        if usize::try_from(bytes).is_ok_and(fits) && self.cloud.reserve(points as usize).is_ok() {
            return Ok(());
        }
        let cause = format!("indexing it takes at least {} MB, which is past the limit of the memory", bytes >> 20);
        Err(Error::new(ErrorKind::Limit, "", cause))
    }

    fn records(&mut self, records: Records<'_>) {
        for (i, &point) in records.points.iter().enumerate() {
            self.cloud.push(point, records.classes.map(|classes| classes[i]));
        }
        if let Some(colours) = records.colours {
            self.colours.resize(self.records, GREY);
            self.colours.extend_from_slice(colours);
        }
        self.records += records.points.len();
    }

    fn mesh(&mut self, vertices: &[[f64; 3]], triangles: &[[u32; 3]]) {
        self.mesh.mesh(vertices, triangles);
    }
}

impl Content {
    fn build(self, info: Info, parts: &[Part], options: &ReadOptions<'_>) -> pickwise::Result<Loaded> {
        let Self { cloud, records, mut colours, mesh: TriangleMesh { vertices, triangles, .. } } = self;
        // Many writers keep room for a colour and leave it black.
        if colours.iter().all(|&colour| colour == [0; 3]) {
            colours = Vec::new();
        } else {
            colours.resize(records, GREY);
            colours.shrink_to_fit();
        }
        let (building, progress) = (Stopwatch::default(), |share: f64| options.report(Stage::Build, share));
        let mesh = (!triangles.is_empty()).then(|| building.time(|| Mesh::new(&vertices, &triangles))).transpose()?;
        let parts = match (parts, &mesh) {
            ([only], Some(whole)) if only.transform == Transform::IDENTITY.columns() => {
                vec![only.clone().with_mesh(whole.clone())]
            }
            _ => building.time(|| index_parts(parts))?,
        };
        let cloud = (records > 0 || mesh.is_none()).then(|| building.time(|| cloud.finish_with(&progress)));
        Ok(Loaded {
            info,
            cloud: cloud.transpose()?,
            mesh,
            parts,
            colours,
            build_time: building.total(),
            sources: Vec::new(),
        })
    }
}

fn index_parts(parts: &[Part]) -> pickwise::Result<Vec<Part<Mesh>>> {
    let mut meshes = HashMap::new();
    let index = |part: &Part| {
        let mesh = match meshes.entry(Arc::as_ptr(&part.mesh)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Mesh::new(&part.mesh.vertices, &part.mesh.triangles)?),
        };
        Ok(part.clone().with_mesh(mesh.clone()))
    };
    parts.iter().map(index).collect()
}
