//! Words and numbers between white space.

use super::encoding::quote;
use crate::Result;

pub(crate) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A number as C's `printf` writes it, on any system and in any locale.
#[inline]
pub(crate) fn number(word: &[u8]) -> Result<f64> {
    fast_float2::parse(word).or_else(|_| {
        let with_point: Vec<u8> = word.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect();
        let number = if is_windows_nan(word) { Ok(f64::NAN) } else { fast_float2::parse(with_point) };
        number.map_err(|_| fault!(Invalid, "{} is not a number", quote(word)))
    })
}

/// Microsoft's C library writes `1.#QNAN`, `-1.#IND`, `1.#INF` and `-nan(ind)`.
pub(crate) fn is_windows_nan(word: &[u8]) -> bool {
    let word = word.strip_prefix(b"-").unwrap_or(word);
    word.starts_with(b"1.#") || word.starts_with(b"nan(")
}

/// The next three words as a position.
pub(crate) fn position<'a>(words: &mut impl Iterator<Item = &'a [u8]>) -> Result<[f64; 3]> {
    let mut next = || number(words.next().ok_or_else(|| fault!(Invalid, "a vertex needs three numbers"))?);
    Ok([next()?, next()?, next()?])
}

/// A header's count or size.
pub(crate) fn count(word: &[u8]) -> Result<u64> {
    let count = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
    count.ok_or_else(|| fault!(Invalid, "{} is not a count", quote(word)))
}
