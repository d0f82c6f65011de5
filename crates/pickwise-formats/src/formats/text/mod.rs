//! Tables of points as text: CSV, TSV, XYZ, ASC, TXT and PTS.
//!
//! The first rows show the separator, the header, the columns and the decimal mark. Every row is then held to that.

mod blocks;
mod cells;
mod columns;
mod headings;
mod numbers;
mod outline;
mod row;
mod sample;
mod table;

use blocks::Text;
use row::Kind;
use table::Table;

use crate::input::Input;
use crate::output::Output;
use crate::{Field, ReadOptions, Result, WarningKind};

fn open<'a>(input: &'a Input<'a>, options: &ReadOptions<'_>) -> Result<(Text<'a>, Table)> {
    let text = Text::open(input)?;
    match Table::learn(text.head(), options)? {
        Some(table) => Ok((text, table)),
        None => refuse!(Invalid, "the text holds no table of points: no row near its start has x, y and z as numbers"),
    }
}

/// Whether the text is meant as a table of points, readable or not, and not as notes.
pub(super) fn is_table(input: &Input<'_>) -> bool {
    Text::open(input).map_or(true, |text| {
        let rows = sample::Sample::guess(text.head()).rows;
        let records = rows.iter().filter(|row| row.numbers >= 3).count();
        2 * records > rows.iter().filter(|row| !row.is_comment()).count()
            || Table::learn(text.head(), &ReadOptions::default()).is_ok_and(|table| {
                table.is_some_and(|table| {
                    table.has_header && table.warnings.is_empty() || table.count == Some(records as u64)
                })
            })
    })
}

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    let (text, table) = open(input, output.options)?;
    let (mut rows, mut announced, mut notes) = (0, table.count, [None; 3]);
    text.read(&table, |mut piece, _| {
        rows += piece.batch.points.len() as u64;
        announced = announced.map(|count| count.saturating_add(piece.announced));
        notes = [notes[0].or(piece.first_skipped), notes[1].or(piece.first_odd), piece.total];
        output.flush(&mut piece.batch).map(|()| true)
    })?;
    match announced {
        Some(count) if count > rows && (!table.count_is_doubtful || count > input.len.max(9999)) => {
            refuse!(
                Invalid,
                "the file announces {count} points but holds {rows}: it is cut short or the count is wrong"
            )
        }
        Some(count) if count != rows => {
            output.warn(WarningKind::Mismatch, format!("the file announces {count} points but holds {rows}"));
        }
        _ => {}
    }
    table.warnings.iter().for_each(|(kind, message)| output.warn(*kind, message));
    let [skipped, odd, total] = notes;
    if let Some(line) = skipped {
        output.warn(WarningKind::LeftOut, format!("rows without a position were skipped, the first on line {line}"));
    }
    if let Some(line) = odd {
        let width = table.width;
        output.warn(
            WarningKind::Mismatch,
            format!("not every row has {width} values; the first other is on line {line}"),
        );
    }
    if let Some(line) = total {
        output.warn(WarningKind::LeftOut, format!("the totals on line {line} were left out"));
    }
    if table.in_degrees && output.could_be_degrees() {
        output.warn_of_degrees();
    }
    Ok(())
}

pub(super) fn record(input: &Input<'_>, mut index: u64, options: &ReadOptions<'_>) -> Result<Option<Vec<Field>>> {
    let (text, table) = open(input, options)?;
    let mut fields = None;
    text.read(&table, |piece, mut text| {
        if let Some(later) = index.checked_sub(piece.batch.points.len() as u64) {
            index = later;
            return Ok(true);
        }
        while !text.is_empty() && fields.is_none() {
            let (kind, rest) = table.row(text, false);
            if let Ok(Kind::Record(_)) = kind {
                fields = (index == 0).then(|| table.fields(text));
                index = index.saturating_sub(1);
            }
            text = rest;
        }
        Ok(false)
    })?;
    Ok(fields)
}
