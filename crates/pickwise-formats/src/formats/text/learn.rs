//! Learns a table's layout from the first rows of its file.

use super::cells::{COMMA, SPACES, TAB, after_line, count_lines, line_len};
use super::columns::{self, Choice, Named};
use super::numbers::{Marks, any_number, has_doubtful_comma, is_whole};
use super::outline::Outline;
use super::row::Kind;
use super::sample::{Row, Sample};
use super::table::{Role, Table};
use crate::parse::encoding::quote;
use crate::parse::roles::{self, Colour};
use crate::{ReadOptions, Result};

impl Table {
    /// Learns from the start of a file. `None` if that holds no table.
    pub fn learn(text: &[u8], options: &ReadOptions<'_>) -> Result<Option<Self>> {
        let sample = Sample::guess(text);
        let table = Self::from_sample(text, &sample, options);
        if *sample.separator != TAB {
            return table;
        }
        // Tabs may just line columns up, in runs or mixed with spaces.
        let loose = Self::from_sample(text, &Sample::new(text, &SPACES), options);
        let points = |table: &Result<Option<Self>>| {
            let table = table.as_ref().ok()?.as_ref()?;
            let is_point = |row: &&Row<'_>| matches!(table.row(row.text, false).0, Ok(Kind::Record(record)) if record.has_position() && !record.is_odd);
            Some(sample.rows.iter().filter(is_point).count())
        };
        let has_gap = |row: &Row<'_>| row.numbers >= 2 && row.cells.contains(&&b""[..]);
        let is_loose = match (points(&table), points(&loose)) {
            (Some(strict), Some(spaced)) => {
                spaced > strict && !sample.rows.iter().any(|row| lacks_a_value(row, &table))
            }
            (None, Some(_)) => sample.rows.iter().any(has_gap),
            _ => false,
        };
        if is_loose { loose } else { table }
    }

    fn from_sample(text: &[u8], sample: &Sample<'_>, options: &ReadOptions<'_>) -> Result<Option<Self>> {
        let named = options.columns.map(columns::parse).transpose()?;
        let heading = |named| if let &Named::Heading(name) = named { Some(name) } else { None };
        let wanted: Vec<&str> = named.iter().flatten().filter_map(heading).collect();
        let Some(mut outline) = Outline::find(sample, &wanted)? else { return Ok(None) };
        let choice = match &named {
            Some(named) => outline.choose_named(named)?,
            None => outline.choose(sample.separator)?,
        };
        let cells = || choice.columns.iter().flat_map(|&column| outline.column(column));
        let has_header = !outline.headings.is_empty();
        let headings = if has_header { outline.headings.clone() } else { customary_headings(&outline, &choice) };
        let least_width = choice.columns.iter().max().map_or(0, |last| last + 1);
        let is_text =
            |column: usize| !outline.is_numeric(column) && outline.column(column).any(|cell| !cell.is_empty());
        let last = outline.width.max(outline.headings.len());
        let most = if has_header { last } else { outline.table.iter().map(Row::width).fold(0, usize::max) };
        // The comments just above the first row are read with the rows, since they may be rows with a mark.
        let first = outline.above.iter().rev().take_while(|row| row.is_comment()).last().or(outline.table.first());
        let rest = first.map(|row| row.text.len()).or(outline.above.last().map(|row| after_line(row.text).len()));
        let mut table = Self {
            separator: sample.separator,
            marks: Marks::learn(cells(), *sample.separator == COMMA),
            roles: roles(&headings, &choice, options.colours),
            least_width,
            numeric_width: least_width + (least_width..most).take_while(|&column| outline.is_numeric(column)).count(),
            width: outline.width,
            ends_in_text: (least_width..=last).any(is_text),
            starts_with_text: is_text(0),
            headings,
            has_header,
            start: text.len() - rest.unwrap_or(0),
            count: outline.above.iter().rev().find_map(|row| row.count()),
            count_is_doubtful: has_header && outline.above.last().is_some_and(|row| row.count().is_none()),
            in_degrees: choice.in_degrees,
            assumptions: Vec::new(),
        };
        if choice.is_guess {
            let [x, y, z] = [0, 1, 2].map(|axis| choice.columns[axis] + 1);
            table
                .assumptions
                .push(format!("columns {x}, {y} and {z} were taken as x, y and z; `--columns` names others"));
        }
        let (named, widest) = (outline.headings.len(), outline.table.iter().map(Row::width).max());
        if let Some(widest) = widest.filter(|&widest| sample.separator.runs && (1..named).contains(&widest)) {
            table.assumptions.push(format!(
                "the header has {named} columns but the first rows have {widest}; the last were taken as the missing ones"
            ));
        }
        if let Some(cell) = cells().find(|cell| has_doubtful_comma(cell))
            && cells().all(|cell| has_doubtful_comma(cell) || is_whole(cell))
            && cells().any(is_whole)
        {
            table
                .assumptions
                .push(format!("the comma in {} was taken as a decimal one", String::from_utf8_lossy(cell)));
        }
        let is_like_a_row = |row: &&Row<'_>| match row.words() {
            0 => row.numbers >= 3,
            words => !has_header && words == 1 && row.numbers >= 2 && row.width() == outline.width,
        };
        if let Some(row) = outline.above.iter().find(is_like_a_row) {
            let line = 1 + count_lines(&text[..text.len() - row.text.len()]);
            let row = quote(&row.text[..line_len(row.text)]);
            table.assumptions.push(format!("line {line}, {row}, was taken as part of the header"));
        }
        Ok(Some(table))
    }
}

/// Whether a row has all its cells and one of them is empty. Then two tabs in a row mean a missing value.
fn lacks_a_value(row: &Row<'_>, table: &Result<Option<Table>>) -> bool {
    let Ok(Some(Table { width, headings, .. })) = table else { return false };
    let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let is_short = filled < headings.iter().filter(|heading| !heading.is_empty()).count() || row.numbers < 3;
    row.cells.len() == headings.len().max(*width) && filled < row.cells.len() && row.numbers > 0 && is_short
}

/// Names for the columns after x, y and z in the layouts that scanners' programs write without a header.
fn customary_headings(outline: &Outline<'_, '_>, choice: &Choice) -> Vec<String> {
    let is_channel =
        |column: usize| outline.column(column).all(|cell| any_number(cell).is_some_and(|n| n == f64::from(n as u8)));
    let is_colour = |first: usize| {
        (first..first + 3).all(is_channel)
            && (first..first + 3).any(|column| outline.column(column).any(|cell| any_number(cell) > Some(1.0)))
    };
    let names = match outline.width {
        _ if choice.columns != [0, 1, 2] => "",
        6 | 9 if is_colour(3) => "x y z red green blue",
        7 | 10 if is_colour(4) => "x y z intensity red green blue",
        7 if is_colour(3) => "x y z red green blue",
        _ => "",
    };
    names.split_whitespace().map(String::from).collect()
}

fn roles(headings: &[String], choice: &Choice, colours: bool) -> Vec<Role> {
    let mut given = Vec::from_iter(roles::class(headings).map(|column| (column, Role::Class)));
    match Colour::find(headings) {
        _ if !colours => {}
        Some(Colour::Channels(columns)) => given.extend(columns.into_iter().zip([Role::Red, Role::Green, Role::Blue])),
        _ => given.extend(roles::find(headings, &["color", "colour"]).map(|column| (column, Role::Hex))),
    }
    given.extend(choice.columns.iter().copied().zip([Role::X, Role::Y, Role::Z]));
    let mut roles = vec![Role::Other; given.iter().map(|(column, _)| column + 1).max().unwrap_or(0)];
    given.into_iter().for_each(|(column, role)| roles[column] = role);
    roles
}
