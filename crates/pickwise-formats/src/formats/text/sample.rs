//! The first rows of a file, from which its layout is learned.

use super::cells::{COMMA, PUNCTUATION, SPACES, Separator, USUAL, after_line, comment, line_len};
use super::numbers::{any_number, is_missing};

const MOST_ROWS: usize = 400;

/// Cells beyond these tell nothing more about a row.
const MOST_CELLS: usize = 4096;

pub(super) struct Row<'a> {
    /// The text from the row's start to the sample's end.
    pub text: &'a [u8],
    /// None for a comment.
    pub cells: Vec<&'a [u8]>,
    /// How many of the cells are numbers.
    pub numbers: usize,
}

impl Row<'_> {
    pub fn is_comment(&self) -> bool {
        self.cells.is_empty()
    }

    /// How many cells are neither numbers nor missing values.
    pub fn words(&self) -> usize {
        self.cells.iter().filter(|cell| !is_missing(cell)).count().saturating_sub(self.numbers)
    }

    /// The number of cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// The row's number, if it holds one whole number and nothing else.
    pub fn count(&self) -> Option<u64> {
        str::from_utf8(self.cells.first().filter(|_| self.width() == 1)?).ok()?.parse().ok()
    }
}

pub(super) struct Sample<'a> {
    pub separator: &'static Separator,
    /// Without the empty ones.
    pub rows: Vec<Row<'a>>,
}

impl<'a> Sample<'a> {
    pub fn new(mut text: &'a [u8], separator: &'static Separator) -> Self {
        let (mut rows, mut comments) = (Vec::<Row<'a>>::new(), 0);
        while !text.is_empty() && rows.len() - comments < MOST_ROWS {
            if comment(text).is_some() {
                // Of a long run of comments, only the last can be the header.
                if comments >= MOST_ROWS && rows.pop_if(|last| last.is_comment()).is_some() {
                    comments -= 1;
                }
                rows.push(Row { text, cells: Vec::new(), numbers: 0 });
                (text, comments) = (after_line(text), comments + 1);
                continue;
            }
            let mut all = separator.cells(text);
            let cells: Vec<&[u8]> = all.by_ref().take(MOST_CELLS).collect();
            if cells.iter().any(|cell| !cell.is_empty()) {
                // Cut at its commas, `1,25 300,5` would seem to hold the number 25 300.
                let may_be_number = |cell: &[u8]| *separator != COMMA || !cell.contains(&b' ') || cell.contains(&b'#');
                let numbers = cells.iter().filter(|cell| may_be_number(cell) && any_number(cell).is_some()).count();
                rows.push(Row { text, cells, numbers });
            }
            text = all.after_row();
        }
        Self { separator, rows }
    }

    /// Splits the text at the separator that gives the most rows of numbers.
    pub fn guess(text: &'a [u8]) -> Self {
        let mut samples: Vec<Self> = USUAL.iter().map(|separator| Self::new(text, separator)).collect();
        let is_tidy = |sample: &Self| sample.rows.iter().any(|row| row.numbers >= 2 && row.words() == 0);
        if !samples.iter().any(is_tidy) {
            // Without a point or a bracket, its commas may well be decimal ones.
            let loose = Self::new(text, &PUNCTUATION);
            let is_plain = |row: &Row<'_>| row.text[..line_len(row.text)].iter().any(|b| b".([".contains(b));
            if loose.rows.iter().any(|row| row.numbers >= 3 && row.words() == 0 && is_plain(row)) {
                samples.push(loose);
            }
        }
        let score = |sample: &Self| -> usize { sample.rows.iter().map(|row| [0, 0, 1, 3][row.numbers.min(3)]).sum() };
        // A title can give a later separator a small lead, which does not count.
        let best = samples.iter().map(score).max().unwrap_or(0);
        let chosen = match best {
            0 => samples.iter().position(|sample| sample.rows.iter().any(|row| row.cells.len() >= 3)),
            _ => samples.iter().position(|sample| 2 * score(sample) >= best),
        };
        chosen.map_or_else(|| Self::new(text, &SPACES), |chosen| samples.swap_remove(chosen))
    }
}

/// The most frequent of the values; of several, the first to appear.
pub(super) fn usual(values: impl Iterator<Item = usize>) -> Option<usize> {
    let values: Vec<usize> = values.collect();
    values.iter().rev().copied().max_by_key(|value| values.iter().filter(|&other| other == value).count())
}
