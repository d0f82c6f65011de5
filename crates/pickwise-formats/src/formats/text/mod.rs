//! Tables of points as text: CSV, TSV, XYZ, ASC, TXT and PTS.
//!
//! The first rows show the separator, the header, the columns and the decimal mark. Every row is then held to that.

mod blocks;
mod cells;
mod columns;
mod headings;
mod learn;
mod numbers;
mod outline;
mod row;
mod sample;
mod table;

use blocks::{Note, Text};
use row::Kind;
use table::Table;

use super::TakeFields;
use crate::input::Input;
use crate::output::Output;
use crate::{ReadOptions, Result, WarningKind};

const MARK: &str = "a comment mark (#, //, % or !)";

fn open<'a>(input: &'a Input<'a>, options: &ReadOptions<'_>) -> Result<(Text<'a>, Table)> {
    let text = Text::open(input)?;
    let Some(table) = Table::learn(text.head(), options)? else {
        refuse!(Invalid, "the text holds no table of points: no early row has three numbers without {MARK}");
    };
    Ok((text, table))
}

/// Whether the text is meant as a table of points, readable or not, and not as notes.
pub(super) fn is_table(input: &Input<'_>) -> bool {
    let Ok(text) = Text::open(input) else { return true };
    let rows = sample::Sample::guess(text.head()).rows;
    let records = rows.iter().filter(|row| row.numbers >= 3).count();
    let is_sure =
        |table: Table| table.has_header && table.assumptions.is_empty() || table.count == Some(records as u64);
    2 * records > rows.iter().filter(|row| !row.is_comment()).count()
        || Table::learn(text.head(), &ReadOptions::default()).is_ok_and(|table| table.is_some_and(is_sure))
}

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    let (text, table) = open(input, output.options)?;
    let (mut rows, mut announced, mut notes) = (0, table.count, [None; 4]);
    text.read(&table, |mut piece, _| {
        rows += piece.batch.points.len() as u64;
        announced = announced.map(|count| count.saturating_add(piece.announced));
        notes = std::array::from_fn(|note| notes[note].or(piece.notes[note]));
        output.flush(&mut piece.batch).map(|()| true)
    })?;
    if let Some(line) = notes[Note::Marked as usize].filter(|_| rows == 0) {
        return Err(fault!(Ambiguous, "every row starts with {MARK}; take it off, or put the first cell in quotes")
            .on_line(line));
    }
    if let Some(count) = announced.filter(|&count| count != rows) {
        let mismatch = format!("the file announces {count} points but holds {rows}");
        if count > rows && (!table.count_is_doubtful || count > input.len.max(9999)) {
            refuse!(Invalid, "{mismatch}: it is cut short or the count is wrong");
        }
        output.warn(WarningKind::Mismatch, mismatch);
    }
    table.assumptions.iter().for_each(|message| output.warn(WarningKind::Assumed, message));
    for (note, kind, what) in [
        (Note::Skipped, WarningKind::LeftOut, "rows without a position were skipped, the first".into()),
        (Note::Odd, WarningKind::Mismatch, format!("not every row has {} values; the first other is", table.width)),
        (Note::Total, WarningKind::LeftOut, "the totals were left out,".into()),
        (Note::Marked, WarningKind::LeftOut, format!("rows that start with {MARK} were left out, the first")),
    ] {
        notes[note as usize].inspect(|line| output.warn(kind, format!("{what} on line {line}")));
    }
    if table.in_degrees && output.could_be_degrees() {
        output.warn_of_degrees();
    }
    Ok(())
}

pub(super) fn records(
    input: &Input<'_>,
    indices: &[u32],
    options: &ReadOptions<'_>,
    take: TakeFields<'_>,
) -> Result<()> {
    let (text, table) = open(input, options)?;
    let (mut indices, mut end) = (indices.iter().map(|&index| u64::from(index)).peekable(), 0);
    text.read(&table, |piece, mut text| {
        let mut next = end;
        end += piece.batch.points.len() as u64;
        while !text.is_empty() && indices.peek().is_some_and(|&index| index < end) {
            let (kind, rest) = table.row(text, false);
            if let Ok(Kind::Record(_)) = kind {
                indices.next_if_eq(&next).map_or(Ok(()), |_| take(table.fields(text)))?;
                next += 1;
            }
            text = rest;
        }
        Ok(indices.peek().is_some())
    })
}
