//! STL, as text or binary.

use std::collections::HashMap;
use std::sync::Arc;

use crate::input::Input;
use crate::mesh::part_name;
use crate::output::Output;
use crate::parse::encoding::quote;
use crate::parse::lines::Lines;
use crate::parse::polygon::Faces;
use crate::parse::scalar::{array, u16_at, u32_at};
use crate::parse::words::{number, words};
use crate::{Part, Result, TriangleMesh, WarningKind};

/// 80 bytes of anything, then the number of triangles.
const HEADER: u64 = 84;
/// A normal, three corners and two spare bytes.
const TRIANGLE: u64 = 50;

fn binary_len(head: &[u8]) -> Option<u64> {
    (head.len() as u64 >= HEADER).then(|| HEADER + TRIANGLE * u64::from(u32_at(head, 80)))
}

/// Whether the file is just as long as a binary header at its start would say.
pub(super) fn fits_binary(head: &[u8], len: u64) -> bool {
    binary_len(head) == Some(len)
}

/// The same, but for a line end or some padding after the last triangle.
pub(super) fn nearly_fits_binary(head: &[u8], len: u64) -> bool {
    binary_len(head).is_some_and(|needed| (needed..needed + TRIANGLE).contains(&len))
}

pub(super) fn could_be_binary(head: &[u8], len: u64) -> bool {
    binary_len(head).is_some_and(|needed| needed <= len)
}

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    let mut mesh = Welded::default();
    if is_text(input)? {
        read_text(input, output, &mut mesh)?
    } else {
        read_binary(input, output, &mut mesh)?
    }
    let Welded { vertices, faces, solids, .. } = mesh;
    let triangles = faces.split(&vertices, output)?;
    // A binary file has no solids, and a text file may lack its first "solid".
    let (mut name, mut start) = (None, 0);
    for (next_name, end) in solids.into_iter().chain([(None, triangles.len())]) {
        output.part(|| Part { name, ..Part::new(TriangleMesh::extract(&vertices, &triangles[start..end])) });
        (name, start) = (next_name, end);
    }
    output.mesh(TriangleMesh { vertices, triangles })
}

/// Binary files begin with "solid" too, but do not go on to a line with another keyword.
fn is_text(input: &Input<'_>) -> Result<bool> {
    let is_binary = nearly_fits_binary(&input.head(HEADER)?, input.len);
    let Some(mut lines) = Lines::open(input).ok().filter(|_| !is_binary) else { return Ok(false) };
    while lines.number() < 64 && lines.advance_to_text().unwrap_or(false) && lines.line().iter().all(|&b| b >= 9) {
        if words(lines.line()).next().is_some_and(|word| is(word, "facet") || is(word, "endsolid")) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// STL repeats a corner for each triangle around it; sharing them takes a sixth of the memory.
#[derive(Default)]
struct Welded {
    vertices: Vec<[f64; 3]>,
    indices: HashMap<[u64; 3], u32>,
    faces: Faces,
    /// Each solid's name and first triangle.
    solids: Vec<(Option<Arc<str>>, usize)>,
}

impl Welded {
    fn corner(&mut self, at: [f64; 3]) -> u32 {
        *self.indices.entry(at.map(f64::to_bits)).or_insert_with(|| {
            self.vertices.push(at);
            self.vertices.len() as u32 - 1
        })
    }
}

fn read_binary(input: &Input<'_>, output: &mut Output<'_>, mesh: &mut Welded) -> Result<()> {
    let mut count = u64::from(u32_at(&input.bytes(0, HEADER, "the STL header")?, 80));
    input.check_claim(count, "triangles", TRIANGLE, HEADER)?;
    let room = (input.len - HEADER) / TRIANGLE;
    let has_attributes = has_attributes(input, count)?;
    if count == 0 && room > 0 && (input.len - HEADER).is_multiple_of(TRIANGLE) {
        // A writer that streams cannot go back to fill in the count.
        output.warn(WarningKind::Mismatch, format!("the header counts no triangles; the {room} after it were read"));
        count = room;
    } else if count < room && !has_attributes {
        let spare = input.len - HEADER - count * TRIANGLE;
        output.warn(WarningKind::Mismatch, format!("{spare} bytes after the header's {count} triangles were not read"));
    }
    output.announce(0, count)?;
    let mut window = input.window(HEADER);
    for done in 0..count {
        let Some(bytes) = window.take(TRIANGLE as usize)? else { refuse!(Invalid, "the file is cut short") };
        let position = |at: usize| [0, 4, 8].map(|axis| f32::from_le_bytes(array(bytes, at + axis)).into());
        let corners = [12, 24, 36].map(|at| mesh.corner(position(at)));
        mesh.faces.push(&corners);
        if has_attributes {
            let len = u16_at(bytes, 48);
            window.skip(len.into());
        }
        if done.is_multiple_of(1 << 16) {
            output.report()?;
        }
    }
    Ok(())
}

/// Whether each triangle's spare bytes give the length of more data after it, as the format meant them to. Most writers
/// keep a colour or nothing there, so they are believed only if they lead to the file's very end.
fn has_attributes(input: &Input<'_>, count: u64) -> Result<bool> {
    let mut spare = input.len - HEADER - count * TRIANGLE;
    if spare == 0 {
        return Ok(false);
    }
    let mut window = input.window(HEADER);
    for _ in 0..count {
        let len = window.take(TRIANGLE as usize)?.map(|bytes| u64::from(u16_at(bytes, 48)));
        let Some(len) = len.filter(|&len| len <= spare) else { return Ok(false) };
        window.skip(len);
        spare -= len;
    }
    Ok(spare == 0)
}

fn is(word: &[u8], keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword.as_bytes())
}

fn read_text(input: &Input<'_>, output: &mut Output<'_>, mesh: &mut Welded) -> Result<()> {
    let mut lines = Lines::open(input)?;
    let mut facets = Facets::default();
    while lines.advance()? {
        facets.take(lines.line(), mesh).map_err(|error| error.on_line(lines.number()))?;
        if lines.number().is_multiple_of(1 << 16) {
            output.report()?;
        }
    }
    if !facets.closed {
        return Err(fault!(Invalid, "the file is cut short: it ends without \"endsolid\"").on_line(lines.number()));
    }
    Ok(())
}

/// Follows the keywords of a text file, wherever its lines break.
#[derive(Default)]
struct Facets {
    corners: Vec<u32>,
    /// The numbers so far of the vertex that is being read.
    vertex: Option<([f64; 3], usize)>,
    in_normal: bool,
    closed: bool,
}

impl Facets {
    fn take(&mut self, line: &[u8], mesh: &mut Welded) -> Result<()> {
        for word in words(line) {
            if let Some((at, filled)) = &mut self.vertex {
                at[*filled] = number(word)?;
                *filled += 1;
                if *filled == 3 {
                    self.corners.push(mesh.corner(*at));
                    self.vertex = None;
                }
            } else if is(word, "vertex") {
                (self.vertex, self.in_normal, self.closed) = (Some(([0.0; 3], 0)), false, false);
            } else if is(word, "facet") || is(word, "endloop") || is(word, "endfacet") {
                self.end_face(mesh)?;
                (self.in_normal, self.closed) = (is(word, "facet"), false);
            } else if word.get(..5).is_some_and(|start| is(start, "solid")) {
                self.closed = false;
                // The rest of the line is a name.
                let keyword = line.windows(5).position(|start| is(start, "solid")).unwrap_or(0);
                mesh.solids.push((part_name(&line[keyword + 5..]), mesh.faces.triangle_count()));
                break;
            } else if word.get(..8).is_some_and(|start| is(start, "endsolid")) || is(word, "end") {
                self.end_face(mesh)?;
                self.closed = true;
                break;
            } else if is(word, "color") || word[0] == b'#' || self.closed && matches!(word[0], 0 | 0x1A) {
                break;
            } else if !self.in_normal {
                refuse!(Invalid, "{} is no STL keyword", quote(word));
            }
        }
        Ok(())
    }

    fn end_face(&mut self, mesh: &mut Welded) -> Result<()> {
        match self.corners.len() {
            0 => {}
            count @ (1 | 2) => refuse!(Invalid, "a facet has {count} of its three vertices"),
            _ => mesh.faces.push(&self.corners),
        }
        self.corners.clear();
        Ok(())
    }
}
