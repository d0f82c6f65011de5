//! Wavefront OBJ. Material files are opened only for parts, to see which are see-through.

mod groups;
mod materials;

use groups::Groups;

use crate::input::Input;
use crate::output::{Batch, Output};
use crate::parse::encoding::quote;
use crate::parse::lines::{self, Lines};
use crate::parse::polygon::Faces;
use crate::parse::words::{number, position, words};
use crate::{Result, TriangleMesh, WarningKind};

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    let mut lines = Lines::open(input)?;
    let mut model = Model::default();
    let mut statement = Vec::new();
    while lines.advance()? {
        let line = lines.line();
        statement.extend_from_slice(without_comment(line).trim_ascii_end());
        if statement.len() > lines::LONGEST {
            return Err(lines::too_long().on_line(lines.number()));
        } else if let Some(last @ b'\\') = statement.last_mut() {
            *last = b' ';
            continue;
        }
        model.take(&statement, lines.number(), output).map_err(|error| error.on_line(lines.number()))?;
        statement.clear();
        if lines.number().is_multiple_of(1 << 16) {
            output.report()?;
        }
    }
    if !statement.is_empty() {
        return Err(fault!(Invalid, "the file is cut short after a backslash").on_line(lines.number()));
    }
    model.finish(input, output)
}

/// A `#` starts a comment, unless it stands within a name such as SketchUp's `Group#1`.
fn without_comment(line: &[u8]) -> &[u8] {
    let has_names = || matches!(words(line).next(), Some(b"o" | b"g" | b"usemtl" | b"mtllib"));
    let start =
        memchr::memchr_iter(b'#', line).find(|&at| at == 0 || line[at - 1].is_ascii_whitespace() || !has_names());
    &line[..start.unwrap_or(line.len())]
}

#[derive(Default)]
struct Model {
    vertices: Vec<[f64; 3]>,
    /// As long as `vertices` while each of them has had a colour.
    colours: Vec<[f32; 3]>,
    faces: Faces,
    groups: Groups,
    /// The vertices that `p` statements name.
    points: Vec<u32>,
    has_lines: bool,
    corners: Vec<u32>,
    /// The highest vertex number used, and its line. It is checked last, since faces may come before their vertices.
    highest: (u64, u64),
}

impl Model {
    fn take(&mut self, statement: &[u8], line: u64, output: &mut Output<'_>) -> Result<()> {
        let mut words = words(statement);
        let keyword = words.next().unwrap_or_default();
        match keyword {
            b"v" => {
                self.vertices.push(position(&mut words)?);
                if output.options.colours
                    && let (Some(red), Some(green), Some(blue)) = (words.next(), words.next(), words.next())
                {
                    self.colours.push([red, green, blue].map(|word| number(word).unwrap_or(0.0) as f32));
                }
            }
            b"f" | b"fo" => {
                self.read_corners(words, line)?;
                let first = self.faces.triangle_count();
                self.faces.push(&self.corners);
                self.groups.add_triangles(first..self.faces.triangle_count());
            }
            b"o" | b"g" | b"usemtl" | b"mtllib" if output.wants_parts() => {
                self.groups.take(keyword, statement.trim_ascii()[keyword.len()..].trim_ascii());
            }
            b"p" => {
                self.read_corners(words, line)?;
                self.points.extend(&self.corners);
            }
            // The other file's vertices would count in every number after it.
            b"call" => refuse!(Unsupported, "\"call\" takes in another file; put that file's lines in its place"),
            b"l" => self.has_lines = true,
            b"surf" | b"curv" => {
                self.has_lines = true;
                output
                    .warn(WarningKind::LeftOut, "free-form curves and surfaces were left out; export them as polygons");
            }
            _ => {}
        }
        Ok(())
    }

    fn read_corners<'a>(&mut self, words: impl Iterator<Item = &'a [u8]>, line: u64) -> Result<()> {
        self.corners.clear();
        for word in words {
            let vertex = word.split(|&byte| byte == b'/').next().and_then(|digits| str::from_utf8(digits).ok());
            let Some(written) = vertex.and_then(|digits| digits.parse::<i32>().ok()).filter(|&n| n != 0) else {
                refuse!(Invalid, "{} is not a vertex number; they count from 1, or back from -1", quote(word));
            };
            let count = self.vertices.len() as i64;
            let index = if written < 0 { count + i64::from(written) } else { i64::from(written) - 1 };
            if index < 0 {
                refuse!(Invalid, "vertex {written} lies before the first of the {count} so far");
            } else if index as u64 >= self.highest.0 {
                self.highest = (index as u64 + 1, line);
            }
            self.corners.push(index as u32);
        }
        Ok(())
    }

    fn finish(mut self, input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
        let ((highest, line), count) = (self.highest, self.vertices.len());
        if highest > count as u64 {
            return Err(fault!(Invalid, "vertex {highest} is used, but the file has only {count}").on_line(line));
        } else if count == 0 {
            refuse!(Invalid, "no line gives a vertex as \"v x y z\", so this is no OBJ model");
        }
        if self.colours.len() != count {
            self.colours = Vec::new();
        }
        // Scanners save a cloud as vertices alone.
        if self.faces.is_empty() && !self.has_lines {
            return self.deliver_as_cloud(output);
        } else if self.faces.is_empty() && self.points.is_empty() {
            output.warn(WarningKind::LeftOut, "the model has only lines, which are left out");
        }
        let mut batch = Batch::default();
        for &i in &self.points {
            batch.points.push(self.vertices[i as usize]);
            batch.colours.extend(self.colours.get(i as usize));
            output.flush_if_full(&mut batch)?;
        }
        output.flush(&mut batch)?;
        let triangles = self.faces.split(&self.vertices, output)?;
        let mesh = TriangleMesh { vertices: self.vertices, triangles };
        self.groups.deliver(&mesh, input, output);
        output.mesh(mesh)
    }

    /// Takes the vertices from the end of their list, so that their memory goes as the cloud's comes.
    fn deliver_as_cloud(mut self, output: &mut Output<'_>) -> Result<()> {
        self.vertices.reverse();
        self.colours.reverse();
        let mut batch = Batch::default();
        while let Some(vertex) = self.vertices.pop() {
            batch.points.push(vertex);
            batch.colours.extend(self.colours.pop());
            output.flush_if_full(&mut batch)?;
            if self.vertices.len() < self.vertices.capacity() / 8 * 7 {
                self.vertices.shrink_to_fit();
                self.colours.shrink_to_fit();
            }
        }
        output.flush(&mut batch)
    }
}
