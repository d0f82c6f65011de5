//! How deep JSON is nested, found before a parser that recurses sees it.

/// How many lists and objects may lie one inside another.
pub const DEEPEST: usize = 64;

/// Whether the text nests deeper than [`DEEPEST`].
pub fn is_too_deep(json: &[u8]) -> bool {
    let (mut depth, mut rest) = (0, json);
    while let [byte, after @ ..] = rest {
        rest = after;
        match byte {
            b'[' | b'{' if depth == DEEPEST => return true,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' => rest = after_string(rest),
            _ => {}
        }
    }
    false
}

/// What follows the quote that closes a string.
fn after_string(mut rest: &[u8]) -> &[u8] {
    while let Some(i) = memchr::memchr2(b'"', b'\\', rest) {
        if rest[i] == b'"' {
            return &rest[i + 1..];
        }
        rest = rest.get(i + 2..).unwrap_or_default();
    }
    &[]
}
