//! All that is known of a table before its rows are read.

use super::cells::Separator;
use super::numbers::Marks;

/// Where a column's value goes: the first seven are indices into a record's values.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    X,
    Y,
    Z,
    Class,
    Red,
    Green,
    Blue,
    /// A colour as `#RRGGBB`.
    Hex,
    Other,
}

pub(super) struct Table {
    pub separator: &'static Separator,
    pub marks: Marks,
    /// Each column's role, up to the last that has one.
    pub roles: Vec<Role>,
    /// How many cells a row needs for its position.
    pub least_width: usize,
    /// The same, with the columns of numbers that follow the position. In a row with fewer, cells may have shifted.
    pub numeric_width: usize,
    pub width: usize,
    /// Whether rows may end in free text, which may hold separators or be left out.
    pub ends_in_text: bool,
    pub starts_with_text: bool,
    pub headings: Vec<String>,
    /// Whether the headings are the file's own.
    pub has_header: bool,
    /// Where the rows start in the text.
    pub start: usize,
    /// The number of rows that the file announces.
    pub count: Option<u64>,
    /// Whether that number could be a title, as it can above a header.
    pub count_is_doubtful: bool,
    pub in_degrees: bool,
    pub assumptions: Vec<String>,
}
