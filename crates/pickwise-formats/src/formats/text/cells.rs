//! Splits a row into its cells.

use crate::parse::lines::ending_len;

/// How far a closing quote may lie from its opening one, in bytes. Beyond that, the quote is an ordinary character.
pub(super) const LONGEST_QUOTE: usize = 1 << 16;

const BLANK: u8 = 1;
const ENDS_CELL: u8 = 2;

/// What stands between the cells of a row.
#[derive(PartialEq)]
pub(super) struct Separator {
    kinds: [u8; 256],
    /// Whether a run of separators counts as one, so that no cell is empty.
    pub runs: bool,
}

pub(super) static TAB: Separator = Separator::new(b"\t", false);
pub(super) static SEMICOLON: Separator = Separator::new(b";", false);
pub(super) static BAR: Separator = Separator::new(b"|", false);
pub(super) static COMMA: Separator = Separator::new(b",", false);
pub(super) static SPACES: Separator = Separator::new(b" \t", true);
/// For rows such as `(1.5, 2, 3)` or `1.5 2 3;`, which programs print.
pub(super) static PUNCTUATION: Separator = Separator::new(b" \t,;()[]", true);

/// Commas and spaces come last, since they stand inside numbers and names too.
pub(super) static USUAL: [&Separator; 5] = [&TAB, &SEMICOLON, &BAR, &COMMA, &SPACES];

impl Separator {
    const fn new(bytes: &[u8], runs: bool) -> Self {
        let mut kinds = [0; 256];
        // Old tools pad a file with zeros or close it with Ctrl-Z.
        (kinds[b' ' as usize], kinds[b'\t' as usize], kinds[0], kinds[0x1A]) = (BLANK, BLANK, BLANK, BLANK);
        (kinds[b'\n' as usize], kinds[b'\r' as usize]) = (ENDS_CELL, ENDS_CELL);
        let mut i = 0;
        while i < bytes.len() {
            kinds[bytes[i] as usize] = if runs { BLANK | ENDS_CELL } else { ENDS_CELL };
            i += 1;
        }
        Self { kinds, runs }
    }

    /// The cells of the row with which `text` begins.
    pub fn cells<'a>(&'static self, text: &'a [u8]) -> Cells<'a> {
        Cells { separator: self, rest: text, started: false, done: false }
    }

    #[inline]
    fn is(&self, kind: u8, byte: u8) -> bool {
        self.kinds[usize::from(byte)] & kind != 0
    }

    #[inline]
    fn after_blanks<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[text.iter().position(|&byte| !self.is(BLANK, byte)).unwrap_or(text.len())..]
    }

    /// If a cell may end where `text` begins, the text from its separator on.
    #[inline]
    fn cell_end<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let text = if self.runs { text } else { self.after_blanks(text) };
        text.first().is_none_or(|&byte| self.is(ENDS_CELL, byte)).then_some(text)
    }
}

/// Gives each cell without its padding and its quotes. A quoted cell may hold separators and line ends.
#[derive(Clone)]
pub(super) struct Cells<'a> {
    separator: &'static Separator,
    rest: &'a [u8],
    started: bool,
    done: bool,
}

impl<'a> Cells<'a> {
    /// Takes the next cell if it is a bare number with a decimal point, which nearly all are.
    #[inline]
    pub fn plain_number(&mut self) -> Option<f64> {
        let text = self.separator.after_blanks(self.rest);
        let (number, len) = fast_float2::parse_partial(text).ok()?;
        self.close(self.separator.cell_end(&text[len..])?);
        Some(number)
    }

    /// The text after this row and its line end.
    #[inline]
    pub fn after_row(mut self) -> &'a [u8] {
        while self.next().is_some() {}
        &self.rest[ending_len(self.rest)..]
    }

    #[inline]
    fn close(&mut self, rest: &'a [u8]) {
        (self.started, self.done) = (true, matches!(rest, [] | [b'\n' | b'\r', ..]));
        self.rest = if self.done { rest } else { &rest[1..] };
    }

    /// The cell inside the quote that `text` opens, unless that quote is not properly closed.
    fn quoted(&mut self, text: &'a [u8]) -> Option<&'a [u8]> {
        let (near, mut at) = (&text[..text.len().min(LONGEST_QUOTE)], 1);
        loop {
            at += memchr::memchr(b'"', near.get(at..)?)?;
            if text.get(at + 1) != Some(&b'"') {
                self.close(self.separator.cell_end(&text[at + 1..])?);
                return Some(text[1..at].trim_ascii());
            }
            at += 2;
        }
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        if self.done {
            return None;
        }
        let (separator, text) = (self.separator, self.separator.after_blanks(self.rest));
        match text {
            [b'"', ..] => {
                if let Some(cell) = self.quoted(text) {
                    return Some(cell);
                }
            }
            [] | [b'\n' | b'\r', ..] if separator.runs => {
                self.close(text);
                return None;
            }
            [b'#', b' ', ..] if separator.runs && self.started => {
                self.close(&text[line_len(text)..]);
                return None;
            }
            _ => {}
        }
        let len = text.iter().position(|&byte| separator.is(ENDS_CELL, byte)).unwrap_or(text.len());
        self.close(&text[len..]);
        Some(&text[..text[..len].iter().rposition(|&byte| !separator.is(BLANK, byte)).map_or(0, |last| last + 1)])
    }
}

/// The length of the first line, without its end.
pub(super) fn line_len(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// The text after the first line and its end.
pub(super) fn after_line(text: &[u8]) -> &[u8] {
    let rest = &text[line_len(text)..];
    &rest[ending_len(rest)..]
}

pub(super) fn count_lines(text: &[u8]) -> u64 {
    let bare_returns = memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', text).count() + bare_returns.count()) as u64
}

/// What a comment says, if the row with which `text` begins is one. A spreadsheet's `#N/A` is a value.
pub(super) fn comment(text: &[u8]) -> Option<&[u8]> {
    const VALUES: [&[u8]; 7] = [b"#N/A", b"#DIV/0", b"#VALUE!", b"#NUM!", b"#REF!", b"#NAME?", b"#NULL!"];
    let text = SPACES.after_blanks(text);
    if !matches!(text, [b'#' | b'%' | b'!', ..] | [b'/', b'/' | b'*', ..] | [b'`', b'`', b'`', ..])
        || VALUES.iter().any(|value| text.starts_with(value))
    {
        return None;
    }
    let line = &text[..line_len(text)];
    Some(&line[line.iter().take_while(|byte| b"#%!/*`".contains(byte)).count()..])
}
