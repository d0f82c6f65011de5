//! Finds the XML section, and makes sure that it is safe to parse.

use memchr::memmem;

use super::pages::Pages;
use crate::Result;
use crate::input::Input;
use crate::parse::scalar::{u32_at, u64_at};

const LONGEST: u64 = 32 << 20;
/// The parser recurses into elements, and compares each attribute of a tag with all others.
const DEEPEST: usize = 64;
const MOST_ATTRIBUTES: usize = 64;
const MOST_TAGS: usize = 1 << 21;

pub(super) fn read(input: &Input<'_>) -> Result<String> {
    let head = input.bytes(0, 48, "the E57 header")?;
    let (version, claimed, start, len) = (u32_at(&head, 8), u64_at(&head, 16), u64_at(&head, 24), u64_at(&head, 32));
    if version > 1 {
        refuse!(Unsupported, "E57 version {version} cannot be read; version 1 can");
    } else if claimed > input.len {
        refuse!(Invalid, "the file is cut short: its header claims {claimed} bytes, but there are {}", input.len);
    } else if len == 0 || !input.holds(start, len) {
        refuse!(Invalid, "the file is cut short or was never finished: its XML section is not where the header says");
    } else if len > LONGEST {
        refuse!(Limit, "the XML section of {len} bytes is past the limit of {} MB", LONGEST >> 20);
    }
    let xml = String::from_utf8_lossy(Pages::new(input, start)?.take(len as usize)?).into_owned();
    check_shape(xml.as_bytes())?;
    Ok(xml)
}

fn check_shape(mut xml: &[u8]) -> Result<()> {
    let (mut depth, mut tags) = (0_usize, 0);
    while let Some(at) = memchr::memchr(b'<', xml) {
        xml = &xml[at + 1..];
        tags += 1;
        let past = |end: &str| memmem::find(xml, end.as_bytes()).map_or(&[][..], |at| &xml[at + end.len()..]);
        match xml {
            [b'!', b'[', ..] => xml = past("]]>"),
            [b'!', b'-', b'-', ..] => xml = past("-->"),
            [b'?', ..] => xml = past("?>"),
            [b'/', ..] => depth = depth.saturating_sub(1),
            _ => depth += usize::from(opens(&mut xml)?),
        }
        if depth > DEEPEST {
            refuse!(Limit, "the XML is nested deeper than the limit of {DEEPEST}");
        } else if tags > MOST_TAGS {
            refuse!(Limit, "the XML has more tags than the limit of {MOST_TAGS}");
        }
    }
    Ok(())
}

/// Moves past a tag, and says whether it leaves an element open.
fn opens(xml: &mut &[u8]) -> Result<bool> {
    for _ in 0..=MOST_ATTRIBUTES {
        let Some(at) = memchr::memchr3(b'"', b'\'', b'>', xml) else { return Ok(true) };
        let (before, mark, after) = (&xml[..at], xml[at], &xml[at + 1..]);
        if mark == b'>' {
            *xml = after;
            return Ok(!before.ends_with(b"/"));
        }
        *xml = memchr::memchr(mark, after).map_or(&[], |end| &after[end + 1..]);
    }
    refuse!(Limit, "an XML tag has more attributes than the limit of {MOST_ATTRIBUTES}")
}
