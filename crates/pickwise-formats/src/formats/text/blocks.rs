//! Reads a table's rows block by block, on every core.

use std::io::Read;
use std::ops::Range;

use super::cells::{LONGEST_QUOTE, after_line, count_lines};
use super::row::Kind;
use super::table::{Role, Table};
use crate::input::Input;
use crate::output::Batch;
use crate::parse::encoding::open_text;
use crate::parse::lines::{LONGEST, too_long};
use crate::parse::roles::as_class;
use crate::parse::threads;
use crate::{Error, Result};

/// The bytes that one core takes at a time.
const PIECE: usize = 1 << 18;

/// The part of a file's text that is in memory.
pub(super) struct Text<'a> {
    source: Box<dyn Read + 'a>,
    bytes: Vec<u8>,
    finished: bool,
}

/// The kinds of row that the user is warned of.
pub(super) enum Note {
    Skipped,
    Odd,
    Total,
    Marked,
}

/// A parsed run of rows. Its line numbers count from its own start until it is delivered.
#[derive(Default)]
pub(super) struct Piece {
    pub batch: Batch,
    /// The sum of the counts that stand among the rows.
    pub announced: u64,
    /// The first line of each kind of [`Note`].
    pub notes: [Option<u64>; 4],
    span: Range<usize>,
    lines: u64,
    error: Option<(Error, u64)>,
}

impl<'a> Text<'a> {
    pub fn open(input: &'a Input<'a>) -> Result<Self> {
        let mut text = Self { source: Box::new(open_text(input.cursor(0))?), bytes: Vec::new(), finished: false };
        text.fill(4 * PIECE)?;
        Ok(text)
    }

    /// The whole lines at the file's start.
    pub fn head(&self) -> &[u8] {
        let end = if self.finished { None } else { memchr::memrchr2(b'\n', b'\r', &self.bytes) };
        &self.bytes[..end.unwrap_or(self.bytes.len())]
    }

    fn fill(&mut self, more: usize) -> Result<()> {
        let count = self.source.by_ref().take(more as u64).read_to_end(&mut self.bytes).map_err(Error::from_io)?;
        self.finished = count < more;
        Ok(())
    }

    /// Hands each piece and the text from its start on to `take`, in order, for as long as that answers `true`.
    pub fn read(mut self, table: &Table, mut take: impl FnMut(Piece, &[u8]) -> Result<bool>) -> Result<()> {
        let (mut at, mut line) = (table.start, 1 + count_lines(&self.bytes[..table.start]));
        loop {
            let (bytes, to_end, mut wanted) = (&self.bytes[..], self.finished, true);
            let spans = self.cut(at);
            let ahead = spans.len();
            let work = |span: Range<usize>| (parse(table, bytes, span.clone(), to_end), span);
            threads::stream(spans.into_iter().map(Ok), ahead, work, |(mut piece, span)| {
                if !wanted {
                    return Ok(());
                } else if span.start != at {
                    // The cut fell inside a quoted cell.
                    piece = parse(table, bytes, at..span.end.max(at), to_end);
                }
                if let Some((error, within)) = piece.error {
                    return Err(error.on_line(line + within));
                }
                piece.notes.iter_mut().flatten().for_each(|within| *within += line);
                let text = &bytes[at..];
                (at, line) = (piece.span.end, line + piece.lines);
                wanted = take(piece, text)?;
                Ok(())
            })?;
            if self.finished || !wanted {
                return Ok(());
            }
            self.bytes.drain(..at);
            at = 0;
            if self.bytes.len() > LONGEST {
                return Err(too_long().on_line(line));
            }
            self.fill(threads::pieces_at_once() * PIECE)?;
        }
    }

    /// Cuts the text into pieces at line ends. The last few bytes wait for the next fill, so that quotes can close.
    fn cut(&self, mut at: usize) -> Vec<Range<usize>> {
        let len = self.bytes.len();
        let next_line = |at: usize| len - after_line(&self.bytes[at..]).len();
        let end = match self.finished {
            true => len,
            false => memchr::memrchr2(b'\n', b'\r', &self.bytes[..len.saturating_sub(4 * LONGEST_QUOTE)])
                .map_or(0, next_line),
        };
        let mut spans = Vec::new();
        while at < end {
            spans.push(at..next_line(end.min(at + PIECE)).min(end));
            at = spans[spans.len() - 1].end;
        }
        spans
    }
}

/// Reads the rows that start within `span`. The last may reach beyond it.
fn parse(table: &Table, bytes: &[u8], span: Range<usize>, to_end: bool) -> Piece {
    let (all, mut piece) = (&bytes[span.start..], Piece::default());
    let has = |role: Role| table.roles.contains(&role);
    let (has_class, has_colour) = (has(Role::Class), has(Role::Red) || has(Role::Hex));
    let lines_before = |text: &[u8]| count_lines(&all[..all.len() - text.len()]);
    // Room for rows of a usual length saves growing the batch step by step.
    piece.batch.points.reserve(span.len() / 24);
    let mut text = all;
    while all.len() - text.len() < span.len() {
        let (kind, rest) = table.row(text, to_end);
        let mut note = |note: Note| _ = piece.notes[note as usize].get_or_insert_with(|| lines_before(text));
        match if rest.is_empty() && !to_end { Err(too_long()) } else { kind } {
            Ok(Kind::Record(record)) => {
                let [x, y, z, class, red, green, blue] = record.values;
                piece.batch.points.push([x, y, z]);
                piece.batch.classes.extend(has_class.then(|| as_class(class)));
                piece.batch.colours.extend(has_colour.then_some([red as f32, green as f32, blue as f32]));
                if !record.has_position() || record.is_odd {
                    note(if record.has_position() { Note::Odd } else { Note::Skipped });
                }
            }
            Ok(Kind::Count(count)) => piece.announced = piece.announced.saturating_add(count),
            Ok(Kind::Total) => note(Note::Total),
            Ok(Kind::Marked) => note(Note::Marked),
            Ok(Kind::Nothing) => {}
            Err(error) => {
                piece.error = Some((error, lines_before(text)));
                break;
            }
        }
        text = rest;
    }
    Piece { span: span.start..bytes.len() - text.len(), lines: lines_before(text), ..piece }
}
