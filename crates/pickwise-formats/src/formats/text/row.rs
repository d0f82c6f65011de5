//! Reads one row of a table.

use super::cells::{after_line, comment, line_len};
use super::headings::{self, is_unit};
use super::numbers::{any_number, is_whole};
use super::table::{Role, Table};
use crate::parse::encoding::quote;
use crate::parse::no_data::is_position;
use crate::{Field, Result, Value};

pub(super) struct Record {
    /// By [`Role`].
    pub values: [f64; 7],
    /// Whether it has more or fewer cells than most rows.
    pub is_odd: bool,
}

impl Record {
    pub fn has_position(&self) -> bool {
        is_position([self.values[0], self.values[1], self.values[2]])
    }
}

pub(super) enum Kind {
    Record(Record),
    /// The number of rows in a PTS file's next scan.
    Count(u64),
    /// A spreadsheet's last row, with the sums of those above.
    Total,
    /// A comment that would be a record but for its mark.
    Marked,
    /// An empty row, a comment, or the header once more.
    Nothing,
}

impl Table {
    /// The row with which `text` begins, and the text after it. `to_end` says that `text` reaches the file's end.
    #[inline]
    pub fn row<'a>(&self, text: &'a [u8], to_end: bool) -> (Result<Kind>, &'a [u8]) {
        let is_usual = matches!(text.first(), Some(b'0'..=b'9' | b'-'));
        if !is_usual && let Some(kind) = self.other_row(text, to_end) {
            return (Ok(kind), after_line(text));
        }
        match self.record(text, to_end) {
            Ok((Some(record), rest)) => (Ok(Kind::Record(record)), rest),
            Ok((None, rest)) => (Ok(Kind::Nothing), rest),
            Err(error) => (self.non_record(text).ok_or(error), after_line(text)),
        }
    }

    /// Comments and totals, which may look just like records.
    fn other_row(&self, text: &[u8], to_end: bool) -> Option<Kind> {
        const TOTALS: [&str; 7] = ["total", "totals", "grand total", "sum", "summe", "average", "mean"];
        if let Some(comment) = comment(text) {
            let is_record = |text| matches!(self.record(text, false), Ok((Some(record), _)) if record.has_position());
            // A point may be named #12.
            let is_name = self.starts_with_text && comment.first().is_some_and(u8::is_ascii_digit);
            let kind = if is_record(text) || is_record(comment) { Kind::Marked } else { Kind::Nothing };
            return (!is_name || self.record(text, false).is_err()).then_some(kind);
        } else if !to_end || text.len() > 1 << 12 {
            return None;
        }
        let first = self.separator.cells(text).next()?;
        let is_total =
            TOTALS.iter().any(|word| first.strip_suffix(b":").unwrap_or(first).eq_ignore_ascii_case(word.as_bytes()));
        (is_total && !after_line(text).iter().any(u8::is_ascii_alphanumeric)).then_some(Kind::Total)
    }

    /// `None` for a row of empty cells.
    #[inline]
    fn record<'a>(&self, text: &'a [u8], to_end: bool) -> Result<(Option<Record>, &'a [u8])> {
        let (mut cells, mut values, plain) = (self.separator.cells(text), [0.0; 7], self.marks.are_plain());
        // The number of cells, and of those up to the last that is not empty.
        let (mut count, mut width) = (0, 0);
        for &role in &self.roles {
            if plain
                && (role as usize) < values.len()
                && let Some(number) = cells.plain_number()
            {
                (values[role as usize], count, width) = (number, count + 1, count + 1);
                continue;
            }
            let Some(cell) = cells.next() else { break };
            count += 1;
            width = if cell.is_empty() { width } else { count };
            match role {
                Role::Other => {}
                Role::Hex => values[Role::Red as usize..].copy_from_slice(&hex_colour(cell).unwrap_or([160.0; 3])),
                Role::X | Role::Y | Role::Z => values[role as usize] = self.marks.number(cell)?,
                _ => values[role as usize] = self.marks.number(cell).unwrap_or(0.0),
            }
        }
        for cell in cells.by_ref() {
            count += 1;
            width = if cell.is_empty() { width } else { count };
        }
        let rest = cells.after_row();
        if width == 0 {
            return Ok((None, rest));
        }
        if count < self.least_width {
            let needed = self.least_width;
            refuse!(Invalid, "the row has {count} of the {needed} values that a position needs: {}", shown(text));
        }
        let is_odd = width != self.width && self.check_width(text, count, width, to_end && rest.is_empty())?;
        // Free text can fill up a row that lacks a value, so the count of cells is not enough.
        let may_lack = count < self.numeric_width || self.ends_in_text && (self.separator.runs || count < self.width);
        let last_number = || self.marks.number(self.separator.cells(text).nth(self.numeric_width - 1)?).ok();
        if may_lack && last_number().is_none() {
            refuse!(
                Invalid,
                "the row lacks a number, which may be a coordinate; write NaN in the gap: {}",
                shown(text)
            );
        }
        Ok((Some(Record { values, is_odd }), rest))
    }

    /// Refuses a row whose cells are likely to have shifted, and says whether one that passes deserves a warning.
    #[cold]
    fn check_width(&self, text: &[u8], count: usize, width: usize, is_last: bool) -> Result<bool> {
        let most = self.width.max(self.headings.len());
        if self.ends_in_text {
            return Ok(width > most && self.has_header && !self.separator.runs);
        } else if width > self.width && width <= most && self.has_header {
            return Ok(false);
        } else if count < self.width && is_last && line_len(text) == text.len() {
            refuse!(Invalid, "the file is cut short: its last row has {count} of {} values", self.width);
        }
        let ends_in_number = || self.separator.cells(text).nth(width - 1).and_then(any_number).is_some();
        if width > most && self.has_header && ends_in_number() {
            refuse!(Invalid, "the row has {width} values, but the header has {}: {}", self.headings.len(), shown(text));
        }
        Ok(count < self.width || width > self.width && ends_in_number())
    }

    /// Recognises the rows that are no records and no errors, such as the second header of two joined files.
    #[cold]
    fn non_record(&self, text: &[u8]) -> Option<Kind> {
        let line = text[..line_len(text)].trim_ascii();
        let words = |headings: &[String]| Vec::from_iter(headings.iter().map(|heading| headings::words(heading)));
        let is_header = || headings::splits(line, self.separator).iter().any(|it| words(it) == words(&self.headings));
        let is_rule = || self.separator.cells(line).all(|cell| cell.len() > 2 && is_unit(cell));
        if self.count.is_some() && is_whole(line) {
            str::from_utf8(line).ok()?.parse().ok().map(Kind::Count)
        } else {
            let is_end = ["end", "eof"].iter().any(|word| line.eq_ignore_ascii_case(word.as_bytes()));
            let is_remark = self.separator.runs && line.starts_with(b";");
            (is_end || is_remark || is_rule() || self.has_header && is_header()).then_some(Kind::Nothing)
        }
    }

    /// The cells other than x, y and z of the row with which `text` begins.
    pub fn fields(&self, text: &[u8]) -> Vec<Field> {
        let is_other = |column: usize| !matches!(self.roles.get(column), Some(Role::X | Role::Y | Role::Z));
        let cells =
            self.separator.cells(text).enumerate().filter(|(column, cell)| is_other(*column) && !cell.is_empty());
        let mut fields: Vec<Field> = Vec::new();
        for (column, cell) in cells {
            let name = self.headings.get(column).filter(|heading| !heading.is_empty());
            let is_more = column >= self.headings.len() && self.has_header && self.ends_in_text && self.separator.runs;
            if let Some(Field { value: Value::Text(words), .. }) = fields.last_mut().filter(|_| is_more) {
                *words += &format!(" {}", headings::text(cell));
            } else {
                fields.push(Field::new(name.cloned().unwrap_or(format!("column {}", column + 1)), self.value(cell)));
            }
        }
        fields
    }

    /// A number, unless that would lose something: the zeros of 007, or the last digits of a long id.
    fn value(&self, cell: &[u8]) -> Value {
        let text = headings::text(cell);
        if is_whole(cell) {
            return text.parse().ok().filter(|n: &i64| n.to_string() == text).map_or(Value::Text(text), Value::Integer);
        }
        let has_mark = cell.contains(&b'.') || cell.contains(&b',');
        let number = self.marks.number(cell).ok().filter(|number| number.is_finite() && has_mark);
        number.map_or(Value::Text(text), Value::Number)
    }
}

fn shown(text: &[u8]) -> String {
    quote(&text[..line_len(text)])
}

fn hex_colour(cell: &[u8]) -> Option<[f64; 3]> {
    let digits = str::from_utf8(cell.strip_prefix(b"#")?.get(..6)?).ok()?;
    let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(channels.map(f64::from))
}
