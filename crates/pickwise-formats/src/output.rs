//! What every reader writes to: it counts, measures, reports progress and feeds the caller's sink.

use glam::DVec3;

use crate::input::Input;
use crate::parse::no_data::or_skipped;
use crate::{Format, Info, Part, ReadOptions, Records, Result, Sink, Stage, TriangleMesh, Warning, WarningKind};

/// The most records in a cloud, and the most vertices in a mesh.
const MOST_RECORDS: u64 = 1 << 31;

/// A packed file may hold this many points, or 64 for each of its bytes. Real surveys take several bytes a point.
const MOST_UNPACKED: u64 = 1 << 25;

/// Records on their way out. `classes` and `colours` are empty or as long as `points`.
#[derive(Default)]
pub(crate) struct Batch {
    pub points: Vec<[f64; 3]>,
    pub classes: Vec<u8>,
    /// On the file's own scale.
    pub colours: Vec<[f32; 3]>,
}

impl Batch {
    pub const FULL: usize = 1 << 15;

    pub fn is_full(&self) -> bool {
        self.points.len() >= Self::FULL
    }
}

pub(crate) struct Output<'a> {
    pub options: &'a ReadOptions<'a>,
    input: &'a Input<'a>,
    sink: &'a mut dyn Sink,
    /// `None` unless the caller asked for parts.
    parts: Option<&'a mut Vec<Part>>,
    info: Info,
    records: u64,
    vertices: u64,
    expected: Option<u64>,
    low: DVec3,
    high: DVec3,
    /// The value of a full colour channel. Files use 1, 255 or 65,535, whatever their format says.
    white: f32,
}

impl<'a> Output<'a> {
    pub fn new(
        format: Format,
        input: &'a Input<'a>,
        options: &'a ReadOptions<'a>,
        sink: &'a mut dyn Sink,
        parts: Option<&'a mut Vec<Part>>,
    ) -> Self {
        let info = Info::empty(format);
        let (low, high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        Self { options, input, sink, parts, info, records: 0, vertices: 0, expected: None, low, high, white: 1.0 }
    }

    /// Announces the number of records, for the limits and for progress.
    pub fn expect(&mut self, records: u64) -> Result<()> {
        self.expected = Some(records);
        check_count(records, "points")?;
        let most = MOST_UNPACKED.max(self.input.len.saturating_mul(64));
        if records > most {
            refuse!(Limit, "the file claims {records} points, past the limit of {most} for a file of this size");
        }
        self.announce(records, 0)
    }

    /// Tells the sink how much is to come, so that it can refuse before a long read.
    pub fn announce(&mut self, points: u64, triangles: u64) -> Result<()> {
        self.sink.announce(points, triangles)
    }

    /// Says that colours are whole numbers, so that 1 is nearly black and not white.
    pub fn colours_are_integers(&mut self) {
        self.white = self.white.max(255.0);
    }

    pub fn warn(&mut self, kind: WarningKind, message: impl Into<String>) {
        let warning = Warning { kind, message: message.into() };
        if !self.info.warnings.contains(&warning) {
            self.info.warnings.push(warning);
        }
    }

    pub fn warn_of_degrees(&mut self) {
        self.warn(
            WarningKind::Degrees,
            "x and y are degrees of longitude and latitude, so distances and angles are distorted; reproject the file \
             to metres or feet, for example with PDAL's filters.reprojection",
        );
    }

    /// Whether x and y of all that was delivered so far lie within the range of longitudes and latitudes.
    pub fn could_be_degrees(&self) -> bool {
        self.bounds().is_some_and(|(low, high)| low.x >= -180.0 && high.x <= 360.0 && low.y >= -90.0 && high.y <= 90.0)
    }

    fn bounds(&self) -> Option<(DVec3, DVec3)> {
        self.low.is_finite().then_some((self.low, self.high))
    }

    /// Delivers the batch and empties it.
    pub fn flush(&mut self, batch: &mut Batch) -> Result<()> {
        let count = batch.points.len() as u64;
        if count == 0 {
            return Ok(());
        }
        check_count(self.records + count, "points")?;
        batch.points.iter_mut().for_each(|point| *point = or_skipped(*point));
        let finite = self.enclose(&batch.points);
        self.info.points += finite;
        self.info.skipped += count - finite;
        let colours = self.scaled(&batch.colours);
        self.sink.records(Records {
            first: self.records as u32,
            points: &batch.points,
            classes: (!batch.classes.is_empty()).then_some(&batch.classes),
            colours: (!colours.is_empty()).then_some(&colours),
        });
        self.records += count;
        batch.points.clear();
        batch.classes.clear();
        batch.colours.clear();
        self.report()
    }

    pub fn flush_if_full(&mut self, batch: &mut Batch) -> Result<()> {
        if batch.is_full() { self.flush(batch) } else { Ok(()) }
    }

    /// Delivers a piece of mesh in world space, whose indices are in range. Triangles without a position are skipped.
    pub fn mesh(&mut self, mut mesh: TriangleMesh) -> Result<()> {
        check_count(self.vertices + mesh.vertices.len() as u64, "vertices")?;
        self.skip_triangles(mesh.clean());
        let TriangleMesh { vertices, triangles } = mesh;
        if !triangles.is_empty() {
            self.enclose(&vertices);
            let area = |corners: &[u32; 3]| {
                let [a, b, c] = corners.map(|i| DVec3::from(vertices[i as usize]));
                (b - a).cross(c - a).length() / 2.0
            };
            *self.info.area.get_or_insert(0.0) += triangles.iter().map(area).sum::<f64>();
            self.info.triangles += triangles.len() as u64;
            self.vertices += vertices.len() as u64;
            self.sink.mesh(&vertices, &triangles);
        }
        self.report()
    }

    /// Delivers the mesh of a format that has no parts, as one unnamed part too.
    pub fn whole_mesh(&mut self, mesh: TriangleMesh) -> Result<()> {
        self.part(|| Part::new(TriangleMesh::extract(&mesh.vertices, &mesh.triangles)));
        self.mesh(mesh)
    }

    pub fn skip_triangles(&mut self, count: u64) {
        self.info.skipped += count;
    }

    pub fn wants_parts(&self) -> bool {
        self.parts.is_some()
    }

    /// Makes the next part if parts are wanted, and keeps it unless it is empty. Its triangles go to [`Self::mesh`] too.
    pub fn part(&mut self, make: impl FnOnce() -> Part) {
        if let Some(parts) = &mut self.parts {
            parts.extend(Some(make()).filter(|part| !part.mesh.triangles.is_empty()));
        }
    }

    /// Reports progress, which gives the caller the chance to cancel.
    pub fn report(&self) -> Result<()> {
        self.report_share(match self.expected {
            Some(expected) => (self.records as f64 / expected.max(1) as f64).min(1.0),
            None => self.input.share_read(),
        })
    }

    pub fn finish(self) -> Result<Info> {
        self.report_share(1.0)?;
        let (min, max) = self.bounds().map(|(low, high)| (low.into(), high.into())).unzip();
        Ok(Info { min, max, ..self.info })
    }

    fn report_share(&self, share: f64) -> Result<()> {
        if self.options.report(Stage::Read, share) { Ok(()) } else { Err(fault!(Cancelled, "reading was cancelled")) }
    }

    /// Grows the bounds around the finite points, and counts them.
    fn enclose(&mut self, points: &[[f64; 3]]) -> u64 {
        let (mut low, mut high, mut finite) = (self.low, self.high, 0);
        for point in points.iter().map(|&point| DVec3::from(point)).filter(|point| point.is_finite()) {
            (low, high, finite) = (low.min(point), high.max(point), finite + 1);
        }
        (self.low, self.high) = (low, high);
        finite
    }

    fn scaled(&mut self, colours: &[[f32; 3]]) -> Vec<[u8; 3]> {
        let brightest = colours.as_flattened().iter().fold(0.0, |most: f32, &channel| most.max(channel));
        // Colours from 0 to 1 may overshoot a little.
        if brightest >= 2.0 {
            self.white = self.white.max(if brightest > 255.0 { 65535.0 } else { 255.0 });
        }
        let scale = 255.0 / self.white;
        colours.iter().map(|colour| colour.map(|channel| (channel * scale + 0.5) as u8)).collect()
    }
}

pub(crate) fn check_count(count: u64, what: &str) -> Result<()> {
    if count > MOST_RECORDS {
        refuse!(Limit, "{count} {what} are past the limit of 2^31 in one file; split it into tiles");
    }
    Ok(())
}
