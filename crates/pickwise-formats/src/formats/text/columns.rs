//! Chooses the columns for x, y and z.

use super::cells::{COMMA, Separator, TAB};
use super::headings::{self, Axes};
use super::numbers::{any_number, is_missing, is_whole};
use super::outline::Outline;
use crate::parse::encoding::quote;
use crate::{Error, Result};

/// A column that the user named.
pub(super) enum Named<'a> {
    Number(usize),
    Heading(&'a str),
}

pub(super) fn parse(columns: &str) -> Result<Vec<Named<'_>>> {
    let named = |name: &'_ str| name.parse::<usize>().ok();
    let names: Vec<&str> = columns.split(',').map(str::trim).collect();
    if !matches!(names.len(), 2 | 3) || names.iter().any(|&name| name.is_empty() || named(name) == Some(0)) {
        refuse!(
            Invalid,
            "`--columns` takes x, y and z by heading or by number from 1, as in `--columns 2,3,4`, not {}",
            quote(columns)
        );
    }
    Ok(names.into_iter().map(|name| named(name).map_or(Named::Heading(name), Named::Number)).collect())
}

pub(super) struct Choice {
    /// x, y and z; or x and y of a flat cloud.
    pub columns: Vec<usize>,
    pub in_degrees: bool,
    /// Whether the user should be told, because another reading is possible.
    pub is_guess: bool,
}

impl Outline<'_, '_> {
    /// Whether at least half of a column's values are numbers.
    pub fn is_numeric(&self, column: usize) -> bool {
        let numbers = self.column(column).filter(|cell| any_number(cell).is_some()).count();
        numbers > 0 && 2 * numbers >= self.column(column).filter(|cell| !is_missing(cell)).count()
    }

    pub fn choose_named(&self, named: &[Named<'_>]) -> Result<Choice> {
        let most = self.table.iter().map(|row| row.cells.len()).fold(self.headings.len(), usize::max);
        let find = |named: &Named<'_>| match *named {
            Named::Number(number) if number <= most => Ok(number - 1),
            Named::Number(number) => Err(fault!(Invalid, "`--columns` names column {number}, but there are {most}")),
            Named::Heading(name) => headings::find(&self.headings, name)
                .ok_or_else(|| fault!(Invalid, "`--columns` names {}, but {}", quote(name), self.listing())),
        };
        let columns = named.iter().map(find).collect::<Result<Vec<_>>>()?;
        if (1..columns.len()).any(|i| columns[..i].contains(&columns[i])) {
            refuse!(Invalid, "`--columns` names one column twice");
        }
        Ok(Choice { columns, in_degrees: false, is_guess: false })
    }

    pub fn choose(&mut self, separator: &Separator) -> Result<Choice> {
        self.align_headings(separator)?;
        let numeric: Vec<usize> = (0..self.width).filter(|&column| self.is_numeric(column)).collect();
        let Axes { columns, in_degrees } = Axes::find(&self.headings);
        if let [[x], [y], [z]] = columns.each_ref().map(Vec::as_slice)
            && x != y
            && ![x, y].contains(&z)
        {
            let (mut columns, count) = (vec![*x, *y, *z], self.headings.len());
            // Between spaces, a heading of two words shifts those after it.
            let is_shifted = count > self.width && columns.iter().any(|column| !numeric.contains(column));
            if separator.runs && is_shifted && numeric.len() == 3 {
                columns = columns.iter().map(|own| numeric[columns.iter().filter(|&c| c < own).count()]).collect();
                self.headings.clear();
            } else if separator.runs && is_shifted && numeric.len() > 3 {
                return Err(self.ambiguous(&format!("the header has {count} words for {} columns", self.width)));
            }
            return Ok(Choice { columns, in_degrees, is_guess: false });
        }
        // A title or a comment may happen to have three words, above three columns that can only be x, y and z.
        let named = columns.iter().filter(|columns| !columns.is_empty()).count();
        let is_prose = separator.runs || self.above.last().is_some_and(|row| row.is_comment());
        let may_be_title = self.headings.is_empty() || is_prose && named <= 1 && numeric.len() <= 3;
        if let Some(axis) = columns.iter().position(|columns| columns.len() > 1) {
            return Err(self.ambiguous(&format!("more than one column could be {}", ["x", "y", "z"][axis])));
        } else if let Some(axis) = columns.iter().position(Vec::is_empty).filter(|_| named > 0 && !may_be_title) {
            return Err(self.ambiguous(&format!("no heading says which column is {}", ["x", "y", "z"][axis])));
        }
        match numeric[..] {
            [] | [_] | [_, _] => Err(self.ambiguous(&format!("only {} columns hold numbers", numeric.len()))),
            [_, _, _, _, ..] if !may_be_title => Err(self.ambiguous("no heading says which columns are x, y and z")),
            [first, x, y, z, ..] if self.is_point_number(first, [x, y, z]) => {
                let [first, x, y, z] = [first, x, y, z].map(|column| column + 1);
                refuse!(
                    Ambiguous,
                    "there is no header, and column {first} may be x or a point number; name x, y and z with `--columns \
                     {x},{y},{z}` (number, east, north, height), `--columns {y},{x},{z}` (number, north, east, height) \
                     or `--columns {first},{x},{y}`"
                )
            }
            [x, _, z, ..] if *separator != TAB && (x..z).any(|column| self.column(column).all(is_missing)) => {
                Err(self.ambiguous("a column among the first numbers is empty, and may be a missing coordinate"))
            }
            [x, y, z, ..] => {
                let may_be_number = numeric.len() > 3 && (self.counts_up(x) || self.is_whole(x) && !self.is_whole(y));
                let is_guess = z > 2 || !self.headings.is_empty() || may_be_number;
                Ok(Choice { columns: vec![x, y, z], in_degrees: false, is_guess })
            }
        }
    }

    /// Where rows have more cells than the header, adds a heading for row names, or refuses decimal commas.
    fn align_headings(&mut self, separator: &Separator) -> Result<()> {
        let count = self.headings.len();
        let is_whole_or_text = |column: usize| !self.is_numeric(column) || self.column(column).all(is_whole);
        let may_be_split = *separator == COMMA && (0..self.width).all(is_whole_or_text);
        let is_fraction = |column: usize| self.column(column).any(|cell| matches!(cell, [b'0', b'0'..=b'9', ..]));
        let why = match count {
            0 if may_be_split && self.width >= 6 && [1, 3, 5].into_iter().any(is_fraction) => {
                "the numbers are all whole and some begin with 0".into()
            }
            _ if count == 0 || count >= self.width => return Ok(()),
            _ if count + 1 == self.width && self.starts_with_row_names() => {
                self.headings.insert(0, String::new());
                return Ok(());
            }
            _ if may_be_split && self.is_numeric(self.width - 1) => {
                format!("the header has {count} columns but the rows have {}", self.width)
            }
            _ => return Ok(()),
        };
        refuse!(
            Ambiguous,
            "{why}, so some commas may be decimal ones; save the file with semicolons between the columns, or name x, y \
             and z with `--columns`"
        )
    }

    /// R and pandas write no heading above the rows' names.
    fn starts_with_row_names(&self) -> bool {
        let is_name = !self.is_numeric(0) && Axes::find(&self.headings).columns.iter().any(|c| c.contains(&0));
        let is_quoted = self.table.iter().all(|row| row.text.starts_with(b"\""));
        is_name || self.counts_up(0) && (is_quoted || self.is_point_number(0, [1, 2, 3]))
    }

    /// Whether a column holds whole numbers before three that do not, or counts the rows for too long to be chance.
    fn is_point_number(&self, column: usize, after: [usize; 3]) -> bool {
        let fractions = after.iter().filter(|&&column| !self.is_whole(column)).count();
        let starts_at_zero = self.column(column).next() == Some(b"0") && self.headings.is_empty();
        let is_long = |rows: usize| self.column(column).count() >= rows;
        let is_no_chance = is_long(10) || fractions > 0 && (is_long(5) || !starts_at_zero && self.width <= 5);
        self.is_whole(column) && fractions == 3 || self.counts_up(column) && is_no_chance
    }

    fn is_whole(&self, column: usize) -> bool {
        self.column(column).all(|cell| is_whole(cell) || any_number(cell).is_none())
    }

    fn counts_up(&self, column: usize) -> bool {
        let numbers = self.column(column).map(|cell| any_number(cell).filter(|_| is_whole(cell)));
        numbers.clone().count() > 1
            && numbers.clone().zip(numbers.skip(1)).all(|(a, b)| a.is_some() && a.map(|a| a + 1.0) == b)
    }

    fn ambiguous(&self, why: &str) -> Error {
        fault!(
            Ambiguous,
            "{why} ({}); name x, y and z by heading or by number, as in `--columns 1,2,3`, or x and y alone for a flat cloud",
            self.listing()
        )
    }

    fn listing(&self) -> String {
        const MOST: usize = 12;
        let shown: Vec<String> = self.headings.iter().take(MOST).map(quote).collect();
        match self.headings.len() {
            0 => "there is no header".into(),
            count => format!("the headings are {}{}", shown.join(", "), if count > MOST { ", …" } else { "" }),
        }
    }
}
