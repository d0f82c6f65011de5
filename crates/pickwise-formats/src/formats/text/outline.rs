//! Tells a table's rows from the titles, comments, count and header above them.

use super::cells::{comment, line_len};
use super::headings::{self, Axes, is_unit};
use super::numbers::{any_number, is_whole};
use super::sample::{Row, Sample, usual};
use crate::Result;

/// The most bytes of text that are tried as a header.
const MOST_TRIED: usize = 1 << 17;

pub(super) struct Outline<'s, 'a> {
    /// The rows above the table, and those of the table, comments included.
    pub above: &'s [Row<'a>],
    pub table: &'s [Row<'a>],
    /// Empty without a header.
    pub headings: Vec<String>,
    /// How many cells most rows have, up to the last that is not empty.
    pub width: usize,
}

impl<'s, 'a> Outline<'s, 'a> {
    /// `wanted` are the headings that the user named. `None` if there is no table.
    pub fn find(sample: &'s Sample<'a>, wanted: &[&str]) -> Result<Option<Self>> {
        let rows = &sample.rows[..];
        refuse_other_formats(rows)?;
        let width = usual(rows.iter().filter(|row| row.numbers >= 2).map(Row::width));
        let (start, headings) = match (axis_header(sample, wanted, width), first_record(rows)) {
            (Some((index, headings)), _) => {
                let is_units = |row: &&Row<'_>| {
                    row.is_comment() || row.numbers == 0 && row.cells.iter().filter(|cell| is_unit(cell)).count() >= 2
                };
                let units = rows[index + 1..].iter().take_while(is_units).count();
                // The count may stand below the header too.
                let count = rows.get(index + 1 + units).is_some_and(|row| row.count().is_some());
                (index + 1 + units + usize::from(count), headings)
            }
            (None, Some(start)) if is_numbered_header(&rows[start..]) => (start + 1, Vec::new()),
            (None, Some(start)) => {
                let is_header = |row: &&Row<'_>| {
                    Some(row.width()) == width && row.numbers == 0 && !row.cells.iter().all(|cell| is_unit(cell))
                };
                // Between spaces, any title of the right length would pass, so only the row just above counts.
                let reach = if sample.separator.runs { 1 } else { 3 };
                let header = rows[..start].iter().rev().take(reach).find(is_header);
                let headings = header.map(|row| row.cells.iter().map(|cell| headings::text(cell)).collect());
                let is_word = |word: &String| any_number(word.as_bytes()).is_none();
                let fits = |words: &Vec<String>| Some(words.len()) == width && words.iter().all(is_word);
                let mut comments = rows[..start].iter().rev().map_while(|row| comment(row.text));
                let last = comments.find(|text| text.iter().any(u8::is_ascii_alphanumeric));
                let in_comment = || headings::splits(last?, sample.separator).into_iter().find(fits);
                (start, headings.or_else(in_comment).unwrap_or_default())
            }
            (None, None) if matches!(rows, [only] if only.count() == Some(0)) => {
                (1, ["x", "y", "z"].map(String::from).into())
            }
            (None, None) => return Ok(None),
        };
        let (above, table) = rows.split_at(start);
        let width = usual(table.iter().filter(|row| row.numbers >= 2).map(Row::width)).unwrap_or(headings.len());
        Ok(Some(Self { above, table, headings, width }))
    }

    /// The cells of one column, in the rows that hold numbers.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.table.iter().filter(|row| row.numbers >= 2).filter_map(move |row| row.cells.get(column).copied())
    }
}

/// The header that names the axes or the wanted columns, and its index among the rows.
fn axis_header(sample: &Sample<'_>, wanted: &[&str], width: Option<usize>) -> Option<(usize, Vec<String>)> {
    let names_axes = |headings: &Vec<String>| match wanted {
        [] => Axes::find(headings).found() >= if Some(headings.len()) == width { 2 } else { 3 },
        _ => wanted.iter().all(|name| headings::find(headings, name).is_some()),
    };
    let fits = |headings: &Vec<String>| width.is_none_or(|width| width == headings.len());
    let (mut best, mut after_numbers): (Option<(usize, Vec<String>)>, bool) = (None, false);
    let mut tried = 0;
    for (index, row) in sample.rows.iter().enumerate() {
        if row.numbers >= 2 && (best.is_some() || row.numbers >= row.words() || wanted.is_empty() && row.words() < 3) {
            if best.is_some() {
                break;
            }
            after_numbers = true;
            continue;
        }
        // A real header outranks a comment, and a comment among the rows is no header.
        if row.is_comment() && (after_numbers || best.as_ref().is_some_and(|best| !sample.rows[best.0].is_comment())) {
            continue;
        }
        tried += line_len(row.text);
        if tried > MOST_TRIED {
            break;
        }
        let mut ways = headings::splits(comment(row.text).unwrap_or(row.text), sample.separator);
        // With the table's own separator, the header may have more or fewer cells than the rows.
        let is_sure = !sample.separator.runs || !row.is_comment() || ways[0].len() == 3;
        let way = match ways.iter().position(|way| fits(way) && names_axes(way)) {
            _ if !sample.separator.runs && names_axes(&ways[0]) => Some(0),
            None if is_sure && names_axes(&ways[0]) => Some(0),
            None => ways.iter().position(|way| way.len() == 3 && names_axes(way)),
            way => way,
        };
        best = way.map(|way| (index, ways.swap_remove(way))).or(best);
    }
    best
}

/// The first row that looks like most rows, or like a damaged one of them: that must be reported, not passed over.
fn first_record(rows: &[Row<'_>]) -> Option<usize> {
    // From the end, so that a title loses a tie.
    let records = || rows.iter().rev().filter(|row| row.numbers >= 2);
    let (numbers, words) = (usual(records().map(|row| row.numbers))?, usual(records().map(Row::words))?);
    let mostly = |test: fn(&Row<'_>) -> bool| 2 * records().filter(|row| test(row)).count() >= records().count();
    let opens_with_number = |row: &Row<'_>| any_number(row.cells[0]).is_some();
    let has_fractions = |row: &Row<'_>| row.cells.iter().any(|cell| any_number(cell).is_some() && !is_whole(cell));
    let (usually_opens, usually_fractions) = (mostly(opens_with_number), mostly(has_fractions));
    rows.iter().position(|row| match row.numbers {
        0 => row.width() >= numbers && row.words() == 0 && !row.cells.iter().any(|cell| is_unit(cell)),
        1 => row.cells.len() >= numbers && row.words() <= words && row.count().is_none(),
        _ if row.numbers >= numbers.min(3) && opens_with_number(row) => true,
        _ if row.words() <= words && (opens_with_number(row) || !usually_opens) => true,
        _ if !usually_opens && row.numbers >= numbers && has_fractions(row) => true,
        _ if row.words() > words + 1 || matches!(row.cells[0], [.., b':' | b'=']) => false,
        // The numbers in a title are dates and counts.
        _ => has_fractions(row) || !usually_fractions && row.width() >= numbers,
    })
}

/// pandas heads unnamed columns with 0, 1, 2, and writes the fractions below them with a point.
fn is_numbered_header(rows: &[Row<'_>]) -> bool {
    let headings = || rows[0].cells.iter().enumerate().skip_while(|(_, cell)| cell.is_empty());
    rows.len() > 3
        && rows[0].text.trim_ascii_start().strip_prefix(b",").unwrap_or(rows[0].text).starts_with(b"0,1,2")
        && headings().zip(0..).all(|((column, cell), number)| {
            *cell == format!("{number}").as_bytes()
                && rows[1..].iter().all(|row| row.cells.get(column).is_some_and(|cell| !is_whole(cell)))
        })
}

/// Text that holds numbers in rows, but not a point in each.
fn refuse_other_formats(rows: &[Row<'_>]) -> Result<()> {
    let first_word = |row: &Row<'_>| Some(row.text.trim_ascii_start().get(..5)?.to_ascii_lowercase());
    let opens = |word: &str| rows.iter().take(6).filter_map(first_word).any(|first| first == word.as_bytes());
    let shape: Vec<usize> = rows.iter().take(10).map(|row| row.numbers).collect();
    if opens("ncols") && opens("nrows") {
        refuse!(Unsupported, "this is an Esri ASCII grid; convert it with `gdal_translate -of XYZ in.asc out.xyz`");
    } else if shape == [1, 1, 3, 3, 3, 3, 4, 4, 4, 4] {
        refuse!(Unsupported, "this is a Leica PTX scan; save it as E57, for example from CloudCompare");
    } else if rows.first().is_some_and(|row| row.cells.first().is_some_and(|cell| *cell == b"DSAA")) {
        refuse!(Unsupported, "this is a Surfer grid; convert it with `gdal_translate -of XYZ in.grd out.xyz`");
    }
    Ok(())
}
