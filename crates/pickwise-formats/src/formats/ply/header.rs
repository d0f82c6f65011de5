//! The header: which elements follow, and the properties of each.

use crate::Result;
use crate::input::Input;
use crate::parse::encoding::quote;
use crate::parse::lines::Lines;
use crate::parse::scalar::{ByteOrder, Scalar};
use crate::parse::words::{count, words};

/// The most elements and properties together.
const MOST_DECLARATIONS: usize = 1 << 16;

pub(super) struct Header {
    /// `None` for text.
    pub order: Option<ByteOrder>,
    pub elements: Vec<Element>,
    /// Where a binary file's records start.
    pub start: u64,
}

pub(super) struct Element {
    pub name: String,
    pub count: u64,
    pub properties: Vec<Property>,
}

pub(super) struct Property {
    pub name: String,
    pub scalar: Scalar,
    /// For a list, the type of its length.
    pub length: Option<Scalar>,
}

impl Element {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Each property's name. Lists have none here, so that they are never taken for a coordinate.
    pub fn scalar_names(&self) -> Vec<&str> {
        self.properties.iter().map(|property| if property.length.is_none() { &*property.name } else { "" }).collect()
    }

    /// The size of a binary record whose lists are empty.
    pub fn least_size(&self) -> usize {
        self.properties.iter().map(|property| property.length.unwrap_or(property.scalar).size()).sum()
    }
}

impl Header {
    /// Leaves `lines` on the header's last line.
    pub fn read(input: &Input<'_>, lines: &mut Lines<'_>) -> Result<Self> {
        let mut header = Self { order: None, elements: Vec::new(), start: 0 };
        let (mut has_format, mut declarations) = (false, 0);
        loop {
            if !lines.advance_to_text()? {
                refuse!(Invalid, "the file is cut short: its header has no \"end_header\"");
            }
            let line: Vec<&[u8]> = words(lines.line()).take(6).collect();
            let declared = match (&*line[0].to_ascii_lowercase(), &line[1..]) {
                (b"end_header", _) => break,
                (b"format", [name, ..]) => byte_order(name).map(|order| (header.order, has_format) = (order, true)),
                (b"element" | b"property", _) if declarations == MOST_DECLARATIONS => {
                    refuse!(Limit, "the header is past the limit of {MOST_DECLARATIONS} elements and properties")
                }
                (b"element", rest) => header.add_element(rest).map(|()| declarations += 1),
                (b"property", rest) => header.add_property(rest).map(|()| declarations += 1),
                ([b'0'..=b'9' | b'-' | 0..9 | 128.., ..], _) if !header.elements.is_empty() => {
                    Err(fault!(Invalid, "the records begin without an \"end_header\" before them"))
                }
                // Comments, and the remarks that some writers add without saying "comment".
                _ => Ok(()),
            };
            declared.map_err(|error| error.on_line(lines.number()))?;
        }
        if !has_format {
            refuse!(Invalid, "the header has no \"format\" line");
        }
        header.start = if header.order.is_some() { lines.binary_start(input)? } else { lines.text_start() };
        header.check_claims(input)?;
        Ok(header)
    }

    fn add_element(&mut self, words: &[&[u8]]) -> Result<()> {
        let [name, number, ..] = words else { refuse!(Invalid, "an element needs a name and a count") };
        self.elements.push(Element {
            name: String::from_utf8_lossy(name).into(),
            count: count(number)?,
            properties: Vec::new(),
        });
        Ok(())
    }

    fn add_property(&mut self, words: &[&[u8]]) -> Result<()> {
        let Some(element) = self.elements.last_mut() else { refuse!(Invalid, "a property comes before any element") };
        let (length, kind, name) = match words {
            [list, length, kind, name, ..] if list.eq_ignore_ascii_case(b"list") => {
                (Some(scalar(length)?), kind, &name[..])
            }
            // CloudCompare leaves the spaces in a field's name.
            [kind, name @ ..] if !name.is_empty() => (None, kind, &name.join(&b' ')[..]),
            _ => refuse!(Invalid, "a property needs a type and a name"),
        };
        element.properties.push(Property { name: String::from_utf8_lossy(name).into(), scalar: scalar(kind)?, length });
        Ok(())
    }

    fn check_claims(&self, input: &Input<'_>) -> Result<()> {
        // As text, each value takes a digit and a space, but for the very last.
        let mut start = self.start - u64::from(self.order.is_none());
        for element in self.elements.iter().filter(|element| !element.properties.is_empty()) {
            let least = if self.order.is_some() { element.least_size() } else { 2 * element.properties.len() } as u64;
            input.check_claim(element.count, &format!("{} records", quote(&element.name)), least, start)?;
            start += element.count * least;
        }
        Ok(())
    }
}

fn byte_order(format: &[u8]) -> Result<Option<ByteOrder>> {
    Ok(match &*format.to_ascii_lowercase() {
        b"ascii" => None,
        b"binary_little_endian" => Some(ByteOrder::Little),
        b"binary_big_endian" => Some(ByteOrder::Big),
        _ => refuse!(
            Invalid,
            "the format {} is none of ascii, binary_little_endian and binary_big_endian",
            quote(format)
        ),
    })
}

fn scalar(name: &[u8]) -> Result<Scalar> {
    Ok(match &*name.to_ascii_lowercase() {
        b"char" | b"int8" => Scalar::I8,
        b"uchar" | b"uint8" | b"bool" => Scalar::U8,
        b"short" | b"int16" => Scalar::I16,
        b"ushort" | b"uint16" => Scalar::U16,
        b"int" | b"int32" => Scalar::I32,
        b"uint" | b"uint32" => Scalar::U32,
        b"int64" => Scalar::I64,
        b"uint64" => Scalar::U64,
        b"half" | b"float16" => Scalar::F16,
        b"float" | b"float32" => Scalar::F32,
        b"double" | b"float64" => Scalar::F64,
        _ => refuse!(Invalid, "{} is no PLY type", quote(name)),
    })
}
