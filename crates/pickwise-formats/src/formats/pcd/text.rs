//! `ascii`: a point on each line.

use std::ops::Range;

use super::header::{Column, Header};
use crate::Result;
use crate::parse::lines::Lines;
use crate::parse::words::{number, words};

pub(super) struct Rows<'a> {
    lines: Lines<'a>,
    header: &'a Header,
    /// Where each column lies in a row that has its padding, and in one that does not. PCL writes the second kind.
    layouts: [Vec<Range<usize>>; 2],
    layout: usize,
    values: Vec<f64>,
    done: u64,
}

impl<'a> Rows<'a> {
    pub fn new(lines: Lines<'a>, header: &'a Header) -> Self {
        let layouts = [true, false].map(|keeps_padding| {
            let span = |end: &mut usize, column: &Column| {
                let start = *end;
                *end += if keeps_padding || !column.is_padding() { column.count } else { 0 };
                Some(start..*end)
            };
            header.columns.iter().scan(0, span).collect()
        });
        Self { lines, header, layouts, layout: 0, values: Vec::new(), done: 0 }
    }

    /// Moves to the next point.
    pub fn advance(&mut self) -> Result<()> {
        if !self.advance_to_row()? {
            refuse!(
                Invalid,
                "the file is cut short: it ends after {} of its header's {} points",
                self.done,
                self.header.points
            );
        }
        self.done += 1;
        self.parse().map_err(|error| error.on_line(self.lines.number()))
    }

    /// The current point's values in a column.
    #[inline]
    pub fn values(&self, column: usize) -> &[f64] {
        &self.values[self.layouts[self.layout][column].clone()]
    }

    /// The line of a further row, if there is one.
    pub fn surplus(&mut self) -> Result<Option<u64>> {
        Ok(self.advance_to_row()?.then(|| self.lines.number()))
    }

    fn advance_to_row(&mut self) -> Result<bool> {
        while self.lines.advance_to_text()? {
            if !matches!(self.lines.line()[0], b'#' | 0 | 0x1A) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn parse(&mut self) -> Result<()> {
        self.values.clear();
        for word in words(self.lines.line()) {
            self.values.push(number(word)?);
        }
        let (found, lens) =
            (self.values.len(), self.layouts.each_ref().map(|spans| spans.last().map_or(0, |last| last.end)));
        let Some(layout) = lens.iter().position(|&len| len == found) else {
            refuse!(Invalid, "the line has {found} values, but the header's fields have {}", lens[0]);
        };
        self.layout = layout;
        Ok(())
    }
}
