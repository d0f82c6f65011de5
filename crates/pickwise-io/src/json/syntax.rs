//! Checks that text is one JSON value, and says near which field it stops being one.

use serde_json::value::RawValue;

use super::fault::excerpt;
use super::{Fault, Json, Parsed};
use pickwise_formats::depth::{DEEPEST, is_too_deep};

impl<'a> Json<'a> {
    pub fn new(text: &'a str) -> Parsed<Self> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if is_too_deep(text.as_bytes()) {
            return Err(Fault::new(format!("is nested too deep: the limit is a depth of {DEEPEST}")));
        }
        match serde_json::from_str::<&RawValue>(text) {
            Ok(value) => Ok(Self(value.get())),
            Err(error) => Err(describe(text, &error)),
        }
    }
}

fn describe(text: &str, error: &serde_json::Error) -> Fault {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let (before, rest) = text.split_at(text.floor_char_boundary(line_start + error.column().saturating_sub(1)));
    // Python, among others, writes these words for numbers that JSON cannot hold.
    let word = ["NaN", "Infinity"].into_iter().find(|word| rest.starts_with(word));
    let fault = Fault::new(match word {
        Some(word) => format!("must be a finite number, not {word}"),
        None => format!("is not valid JSON: {error}"),
    });
    trail(before).iter().rev().fold(fault, |fault, step| match *step {
        Step::Field(None) => fault,
        Step::Field(Some(name)) => fault.within(&excerpt(name)),
        Step::Item(index) => fault.within(&format!("[{index}]")),
    })
}

enum Step<'a> {
    Field(Option<&'a str>),
    Item(usize),
}

/// The lists and objects that are still open at the end of the text.
fn trail(text: &str) -> Vec<Step<'_>> {
    let (mut open, mut bytes) = (Vec::new(), text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match (byte, open.last_mut()) {
            (b'{', _) => open.push(Step::Field(None)),
            (b'[', _) => open.push(Step::Item(0)),
            (b'}' | b']', _) => drop(open.pop()),
            (b',', Some(Step::Item(index))) => *index += 1,
            (b',', Some(Step::Field(name))) => *name = None,
            (b'"', step) => {
                let mut escaped = false;
                let end = bytes.find(|&(_, byte)| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                });
                if let (Some(Step::Field(name @ None)), Some((end, _))) = (step, end) {
                    *name = Some(&text[at + 1..end]);
                }
            }
            _ => {}
        }
    }
    open
}
