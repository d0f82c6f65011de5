//! The records after the header, one at a time.

use std::ops::Range;

use super::header::{Element, Header};
use crate::input::{Input, Window};
use crate::parse::encoding::quote;
use crate::parse::lines::Lines;
use crate::parse::scalar::ByteOrder;
use crate::parse::words::{number, words};
use crate::{Error, Result};

/// The most values in one record, lists included.
const MOST_VALUES: usize = 1 << 24;

/// Some writers end a binary file with a few zeros, which are too few to be a point of three floats.
const PADDING: u64 = 11;

/// One record.
#[derive(Default)]
pub(super) struct Row {
    values: Vec<f64>,
    /// Where each property lies among the values.
    spans: Vec<Range<usize>>,
}

impl Row {
    /// The value of a property that is no list.
    #[inline]
    pub fn scalar(&self, property: usize) -> f64 {
        self.values[self.spans[property].start]
    }

    pub fn list(&self, property: usize) -> &[f64] {
        &self.values[self.spans[property].clone()]
    }

    /// Marks the next property at `start`, as a list of `length` or as one value.
    fn mark(&mut self, start: usize, length: Option<f64>) -> Result<usize> {
        let length = length.unwrap_or(1.0);
        if length as usize as f64 != length {
            refuse!(Invalid, "{length} is not the length of a list");
        } else if length > MOST_VALUES.saturating_sub(start) as f64 {
            refuse!(Limit, "a list claims {length} values, past the limit of {MOST_VALUES} in one record");
        }
        self.spans.push(start..start + length as usize);
        Ok(length as usize)
    }
}

pub(super) enum Body<'a> {
    Text { lines: Lines<'a>, spare_values: bool },
    Binary(Window<'a>, ByteOrder),
}

impl<'a> Body<'a> {
    pub fn open(input: &'a Input<'a>) -> Result<(Header, Self)> {
        let mut lines = Lines::open(input)?;
        let header = Header::read(input, &mut lines)?;
        let body = match header.order {
            Some(order) => Self::Binary(input.window(header.start), order),
            None => Self::Text { lines, spare_values: false },
        };
        Ok((header, body))
    }

    /// Reads the element's record at `index`, which is the next in the file.
    pub fn read(&mut self, element: &Element, index: u64, row: &mut Row) -> Result<()> {
        row.values.clear();
        row.spans.clear();
        let whole = match self {
            Self::Text { lines, spare_values } => read_text(lines, element, row, spare_values),
            Self::Binary(window, order) => read_binary(window, *order, element, row),
        };
        if !whole.map_err(|error| self.locate(error))? {
            let (count, name) = (element.count, quote(&element.name));
            refuse!(Invalid, "the file is cut short: it ends after {index} of its header's {count} {name} records");
        }
        Ok(())
    }

    /// Puts an error on the current line, if the file has lines.
    pub fn locate(&self, error: Error) -> Error {
        match self {
            Self::Text { lines, .. } if error.line().is_none() => error.on_line(lines.number()),
            _ => error,
        }
    }

    /// What the file holds beyond what its header declares.
    pub fn surplus(&mut self) -> Result<Option<String>> {
        Ok(match self {
            // Even one byte counts: a stray one after the header shifts every record.
            Self::Binary(window, _) => {
                let spare = window.left();
                (spare > PADDING || window.has_more_data()?)
                    .then(|| format!("{spare} bytes after the records that the header counts were not read"))
            }
            Self::Text { spare_values: true, .. } => {
                Some("some lines hold more values than the header declares; those were not read".into())
            }
            Self::Text { lines, .. } => (lines.advance_to_text()? && lines.line()[0] > 0x1A)
                .then(|| format!("the header's counts end before line {}; the rest was not read", lines.number())),
        })
    }
}

fn read_binary(window: &mut Window<'_>, order: ByteOrder, element: &Element, row: &mut Row) -> Result<bool> {
    for property in &element.properties {
        let mut length = None;
        if let Some(scalar) = property.length {
            let Some(bytes) = window.take(scalar.size())? else { return Ok(false) };
            length = Some(scalar.read(bytes, order));
        }
        let (count, scalar) = (row.mark(row.values.len(), length)?, property.scalar);
        let Some(bytes) = window.take(count * scalar.size())? else { return Ok(false) };
        row.values.extend(bytes.chunks_exact(scalar.size()).map(|bytes| scalar.read(bytes, order)));
    }
    Ok(true)
}

/// A record starts on a line of its own, and may go on over several.
fn read_text(lines: &mut Lines<'_>, element: &Element, row: &mut Row, spare_values: &mut bool) -> Result<bool> {
    let (mut used, mut first_line) = (0, None);
    let mut fill = |values: &mut Vec<f64>, wanted: usize| -> Result<bool> {
        while values.len() < wanted {
            if !lines.advance_to_text()? {
                return Ok(false);
            } else if !lines.line().starts_with(b"comment") {
                first_line.get_or_insert(lines.number());
                for word in words(lines.line()).take_while(|word| !matches!(word[0], b'#' | b'{')) {
                    values.push(number(word)?);
                }
            }
        }
        Ok(true)
    };
    for property in &element.properties {
        let mut length = None;
        if property.length.is_some() {
            if !fill(&mut row.values, used + 1)? {
                return Ok(false);
            }
            (length, used) = (Some(row.values[used]), used + 1);
        }
        used += row.mark(used, length)?;
        if !fill(&mut row.values, used)? {
            return Ok(false);
        }
    }
    if let Some(first) = first_line.filter(|&first| used < row.values.len() && first != lines.number()) {
        let name = quote(&element.name);
        return Err(fault!(Invalid, "the line has fewer than the {used} values of a {name} record").on_line(first));
    }
    *spare_values |= used < row.values.len();
    Ok(true)
}
