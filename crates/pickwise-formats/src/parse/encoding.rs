//! Bytes into text, and text into messages.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::field::printable;
use crate::{Error, Result};

/// A text file's content without its byte-order mark, and as UTF-8 if that mark says UTF-16.
///
/// Other bytes pass through unchanged, so the ASCII in a file from a Windows code page is read as it stands. UTF-16
/// without a mark is refused. The error has no file name yet: [`Error::in_file`] adds it.
pub fn open_text(file: impl Read) -> Result<impl BufRead> {
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file));
    if let [b'\t'..=b'~', 0, b'\t'..=b'~', ..] | [0, b'\t'..=b'~', 0, ..] = text.fill_buf().map_err(Error::from_io)? {
        refuse!(Unsupported, "{UNMARKED}");
    }
    Ok(text)
}

pub(crate) const UNMARKED: &str =
    "the text has zero bytes, as UTF-32 has, or UTF-16 without a byte-order mark; save it as UTF-8";

/// A piece of the file in quotes, short and harmless enough for a message.
pub(crate) fn quote(bytes: impl AsRef<[u8]>) -> String {
    const MOST: usize = 60;
    let text = String::from_utf8_lossy(bytes.as_ref());
    let shown: String = text.chars().take(MOST).collect();
    format!("\"{}{}\"", printable(&shown), if shown.len() < text.len() { "…" } else { "" })
}
