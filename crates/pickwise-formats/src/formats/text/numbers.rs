//! Numbers as people and spreadsheets write them.

use crate::Result;
use crate::parse::encoding::quote;
use crate::parse::words::is_windows_nan;

/// No number is longer, in bytes.
const LONGEST: usize = 400;

/// What a mark means in `1,234` or `1.234`, where the number alone does not tell.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Meaning {
    Decimal,
    Thousands,
    Unknown,
}

/// How a file uses the point and the comma.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks([Meaning; 2]);

/// A cell's number, and which of the two marks it shows to be the decimal one and the one between thousands.
struct Reading {
    number: f64,
    decimal: Option<usize>,
    thousands: Option<usize>,
    /// The mark that was taken as the decimal one, but could be either.
    doubtful: Option<usize>,
}

const POINT: usize = 0;
const COMMA: usize = 1;

impl Marks {
    /// Learns from the cells that can be read in only one way. With `quoted_commas`, commas separate the cells too.
    pub fn learn<'a>(cells: impl Iterator<Item = &'a [u8]>, quoted_commas: bool) -> Self {
        let (mut decimal, mut thousands) = ([false; 2], [false; 2]);
        for reading in cells.filter_map(read) {
            reading.decimal.inspect(|&mark| decimal[mark] = true);
            reading.thousands.inspect(|&mark| thousands[mark] = true);
        }
        Self([POINT, COMMA].map(|mark| match (decimal[mark], thousands[mark]) {
            (true, false) => Meaning::Decimal,
            (false, true) => Meaning::Thousands,
            (false, false) if !decimal[1 - mark] => Meaning::Decimal,
            (false, false) if mark == COMMA && quoted_commas => Meaning::Thousands,
            _ => Meaning::Unknown,
        }))
    }

    /// Whether `1.234` is what any program would take it for.
    pub fn are_plain(self) -> bool {
        self.0[POINT] == Meaning::Decimal
    }

    /// A cell's number; NaN for a cell that says that there is none.
    #[inline]
    pub fn number(self, cell: &[u8]) -> Result<f64> {
        self.simple(cell).map_or_else(|| self.unusual(cell), Ok)
    }

    /// Digits with the file's decimal mark, which need no second look.
    #[inline]
    fn simple(self, cell: &[u8]) -> Option<f64> {
        let mut digits = [0; 32];
        let digits = digits.get_mut(..cell.len())?;
        for (digit, &byte) in digits.iter_mut().zip(cell) {
            *digit = match byte {
                b'.' | b',' if self.0[usize::from(byte == b',')] == Meaning::Decimal => b'.',
                b'.' => return None,
                _ => byte,
            };
        }
        fast_float2::parse(digits).ok()
    }

    fn unusual(self, cell: &[u8]) -> Result<f64> {
        let Some(Reading { number, doubtful, .. }) = read(cell) else {
            return is_missing(cell)
                .then_some(f64::NAN)
                .ok_or_else(|| fault!(Invalid, "{} is not a number", quote(cell)));
        };
        let thousands = (number * 1000.0).round();
        match doubtful.map_or(Meaning::Decimal, |mark| self.0[mark]) {
            Meaning::Decimal => Ok(number),
            Meaning::Thousands => Ok(thousands),
            Meaning::Unknown => refuse!(
                Ambiguous,
                "{} may be {number} or {thousands}, since other numbers have another decimal mark; save the file \
                 without thousands separators and with one decimal mark",
                quote(cell)
            ),
        }
    }
}

/// What a cell counts as while the layout is learned, with a doubtful mark taken as the decimal one.
///
/// An accountant's `(1.5)` or `1.5-` counts too. Its row is then refused, where it could otherwise pass for a title.
pub(super) fn any_number(cell: &[u8]) -> Option<f64> {
    let ([b'(', cell @ .., b')'] | [cell @ .., b'-'] | cell) = cell;
    read(cell).map(|reading| reading.number)
}

/// Whether a number is written as a count is.
pub(super) fn is_whole(cell: &[u8]) -> bool {
    let digits = cell.strip_prefix(b"-").unwrap_or(cell);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// Whether the cell could be `1,234` with a comma between thousands as well as with a decimal one.
pub(super) fn has_doubtful_comma(cell: &[u8]) -> bool {
    read(cell).is_some_and(|reading| reading.doubtful == Some(COMMA))
}

/// Whether a cell says that there is no value.
pub(super) fn is_missing(cell: &[u8]) -> bool {
    const WORDS: [&str; 12] = ["", "-", "--", "?", "na", "n/a", "n.a.", "<na>", "#n/a", "null", "none", "\\n"];
    WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes())) || is_windows_nan(cell)
}

fn read(cell: &[u8]) -> Option<Reading> {
    let text = in_ascii(cell)?;
    let (sign, text) = match &text[..] {
        [b'-', inner @ ..] => (-1.0, inner),
        [b'+', inner @ ..] => (1.0, inner),
        text => (1.0, text),
    };
    if !matches!(text.first()?, b'0'..=b'9' | b'.' | b',') {
        // The words for infinity and NaN.
        let number = fast_float2::parse(text).ok().filter(|number: &f64| !number.is_finite())?;
        return Some(Reading { number, decimal: None, thousands: None, doubtful: None });
    }
    // Fortran writes its exponents with a D.
    let (digits, exponent) = text.split_at(text.iter().position(|byte| b"eEdD".contains(byte)).unwrap_or(text.len()));
    let mark = |byte: u8| [b'.', b','].iter().position(|&mark| mark == byte);
    let last_mark = digits.iter().rposition(|&byte| mark(byte).is_some());
    let decimal_at = last_mark.filter(|&at| !digits[..at].contains(&digits[at]));
    let (whole, fraction) = decimal_at.map_or((digits, &[][..]), |at| (&digits[..at], &digits[at + 1..]));
    let between = whole.iter().copied().find(|byte| !byte.is_ascii_digit());
    if between.is_some_and(|between| !is_grouped(whole, between)) || digits.ends_with(b",") {
        return None;
    }
    let mut plain: Vec<u8> = whole.iter().copied().filter(u8::is_ascii_digit).collect();
    plain.push(b'.');
    plain.extend(fraction);
    if let [_, exponent @ ..] = exponent {
        plain.push(b'e');
        plain.extend(exponent);
    }
    let decimal = decimal_at.and_then(|at| mark(digits[at]));
    let is_doubtful =
        fraction.len() == 3 && exponent.is_empty() && matches!(whole, [b'1'..=b'9', ..] if whole.len() <= 3);
    Some(Reading {
        number: sign * fast_float2::parse::<f64, _>(plain).ok()?,
        decimal: decimal.filter(|_| !is_doubtful),
        thousands: between.and_then(mark),
        doubtful: decimal.filter(|_| is_doubtful),
    })
}

/// Whether `whole` is groups of three digits with `between` them, after a first group that may be shorter.
fn is_grouped(whole: &[u8], between: u8) -> bool {
    b"., '".contains(&between)
        && whole[0] != b'0'
        && whole.split(|&byte| byte == between).enumerate().all(|(i, group)| {
            (group.len() == 3 || i == 0 && matches!(group.len(), 1 | 2)) && group.iter().all(u8::is_ascii_digit)
        })
}

/// The cell without a remark after it, and with typographic signs and spaces as ASCII.
fn in_ascii(cell: &[u8]) -> Option<Vec<u8>> {
    if cell.len() > LONGEST {
        return None;
    }
    let cell = &cell[..memchr::memmem::find(cell, b" #").unwrap_or(cell.len())];
    let to_ascii = |c: char| match c {
        '−' | '–' => Some(b'-'),
        '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{feff}' => Some(b' '),
        // A Windows code page's no-break space is not UTF-8. As an apostrophe, it passes only between thousands.
        '’' | char::REPLACEMENT_CHARACTER => Some(b'\''),
        _ => c.is_ascii().then_some(c as u8),
    };
    Some(String::from_utf8_lossy(cell).chars().map(to_ascii).collect::<Option<Vec<u8>>>()?.trim_ascii().to_vec())
}
