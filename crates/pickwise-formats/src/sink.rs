//! Where a reader's points and triangles go.

use crate::{Result, TriangleMesh};

/// A run of consecutive records.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Records<'a> {
    /// The index in the file of the first of them.
    pub first: u32,
    /// Each record's position. A skipped record keeps its index, with a position that is not finite.
    pub points: &'a [[f64; 3]],
    /// Each record's LAS class, if the file has classes.
    pub classes: Option<&'a [u8]>,
    /// Each record's red, green and blue, if they were asked for and this part of the file has them.
    pub colours: Option<&'a [[u8; 3]]>,
}

/// Takes a file's content piece by piece, in the file's order, on the thread that called [`read`](crate::read).
///
/// A file that is refused may have delivered some pieces first.
pub trait Sink {
    /// Takes the counts that a header announces, before the content is read. An error refuses the file.
    fn announce(&mut self, points: u64, triangles: u64) -> Result<()> {
        let _ = (points, triangles);
        Ok(())
    }

    /// Takes the next records.
    fn records(&mut self, records: Records<'_>) {
        let _ = records;
    }

    /// Takes a piece of mesh in world space. Each vertex is finite and used, and indices count from this piece's first.
    fn mesh(&mut self, vertices: &[[f64; 3]], triangles: &[[u32; 3]]) {
        let _ = (vertices, triangles);
    }
}

/// Drops everything.
impl Sink for () {}

/// Collects each record's position, skipped ones too.
impl Sink for Vec<[f64; 3]> {
    fn records(&mut self, records: Records<'_>) {
        self.extend_from_slice(records.points);
    }
}

impl Sink for TriangleMesh {
    fn mesh(&mut self, vertices: &[[f64; 3]], triangles: &[[u32; 3]]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(vertices);
        self.triangles.extend(triangles.iter().map(|corners| corners.map(|corner| first + corner)));
    }
}
