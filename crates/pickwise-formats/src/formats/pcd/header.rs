//! The header: the fields of a point, how many there are, and how they are stored.

use crate::Result;
use crate::input::Input;
use crate::parse::encoding::quote;
use crate::parse::lines::Lines;
use crate::parse::scalar::Scalar;
use crate::parse::words::{count, number, words};

/// The most values in one point. PCL's longest descriptor has 1,980.
const MOST_VALUES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Data {
    Text,
    Binary,
    Compressed,
}

pub(super) struct Column {
    pub name: String,
    pub scalar: Scalar,
    /// How many values it has in each point.
    pub count: usize,
}

impl Column {
    pub fn size(&self) -> usize {
        self.scalar.size() * self.count
    }

    pub fn is_padding(&self) -> bool {
        self.name == "_"
    }
}

pub(super) struct Header {
    pub columns: Vec<Column>,
    pub points: u64,
    pub data: Data,
    /// The sensor's pose as it is written, unless that is the identity.
    pub viewpoint: Option<String>,
    /// Where the points start.
    pub start: u64,
}

/// The header's lines as they stand, since they may come in any order.
#[derive(Default)]
struct Entries {
    names: Vec<String>,
    sizes: Option<Vec<u64>>,
    types: Option<Vec<u8>>,
    counts: Option<Vec<u64>>,
    width: Option<u64>,
    height: Option<u64>,
    points: Option<u64>,
    viewpoint: Option<String>,
}

impl Header {
    /// Leaves `lines` on the header's last line.
    pub fn read(input: &Input<'_>, lines: &mut Lines<'_>) -> Result<Self> {
        let mut entries = Entries::default();
        while lines.advance_to_text()? {
            if let Some(data) = entries.take(lines.line()).map_err(|error| error.on_line(lines.number()))? {
                let start = if data == Data::Text { lines.text_start() } else { lines.binary_start(input)? };
                return Ok(Self {
                    columns: entries.columns()?,
                    points: entries.points()?,
                    data,
                    viewpoint: entries.viewpoint,
                    start,
                });
            }
        }
        refuse!(Invalid, "the file is cut short: its header has no DATA line")
    }

    /// The bytes of one binary point.
    pub fn size(&self) -> usize {
        self.columns.iter().map(Column::size).sum()
    }

    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| &*column.name).collect()
    }
}

impl Entries {
    /// Gives the kind of data at the header's last line.
    fn take(&mut self, line: &[u8]) -> Result<Option<Data>> {
        let mut words = words(line).take_while(|word| word[0] != b'#').take(MOST_VALUES as usize);
        let key = words.next().unwrap_or_default().to_ascii_uppercase();
        let first = words.clone().next().unwrap_or_default();
        match &key[..] {
            b"FIELDS" | b"COLUMNS" => self.names = words.map(|name| String::from_utf8_lossy(name).into()).collect(),
            b"SIZE" => self.sizes = Some(words.map(count).collect::<Result<_>>()?),
            b"TYPE" => self.types = Some(words.map(|word| word[0].to_ascii_uppercase()).collect()),
            b"COUNT" => self.counts = Some(words.map(count).collect::<Result<_>>()?),
            b"WIDTH" => self.width = Some(count(first)?),
            b"HEIGHT" => self.height = Some(count(first)?),
            b"POINTS" => self.points = Some(count(first)?),
            b"VIEWPOINT" => {
                // A translation, then a quaternion with w first, whose sign does not matter.
                let is_identity = words.clone().enumerate().all(|(i, word)| i == 3 || number(word) == Ok(0.0));
                self.viewpoint = (!is_identity).then(|| quote(words.collect::<Vec<_>>().join(&b' ')));
            }
            b"DATA" => {
                return Ok(Some(match &*first.to_ascii_lowercase() {
                    b"ascii" => Data::Text,
                    b"binary" => Data::Binary,
                    // The second is how pypcd4 spells it.
                    b"binary_compressed" | b"binaryscompressed" => Data::Compressed,
                    _ => refuse!(Unsupported, "DATA {} is none of ascii, binary and binary_compressed", quote(first)),
                }));
            }
            [b'0'..=b'9' | b'-' | 0..9, ..] => refuse!(Invalid, "the points begin without a DATA line before them"),
            _ => {}
        }
        Ok(None)
    }

    /// The oldest files give only names, and mean one float each.
    fn columns(&self) -> Result<Vec<Column>> {
        let fields = self.names.len();
        let lens =
            [self.sizes.as_ref().map(Vec::len), self.types.as_ref().map(Vec::len), self.counts.as_ref().map(Vec::len)];
        for (key, len) in ["SIZE", "TYPE", "COUNT"].into_iter().zip(lens) {
            if let Some(len) = len.filter(|&len| len != fields) {
                refuse!(Invalid, "the header has {fields} FIELDS, but {len} entries for {key}");
            }
        }
        let (mut columns, mut values) = (Vec::new(), 0_u64);
        for (i, name) in self.names.iter().enumerate() {
            let count = self.counts.as_ref().map_or(1, |counts| counts[i]);
            values = values.saturating_add(count);
            if values > MOST_VALUES {
                refuse!(Limit, "a point claims {values} values, past the limit of {MOST_VALUES}");
            }
            let (kind, size) =
                (self.types.as_ref().map_or(b'F', |all| all[i]), self.sizes.as_ref().map_or(4, |all| all[i]));
            let Some(scalar) = scalar(kind, size) else {
                refuse!(
                    Invalid,
                    "the field {} has TYPE {} and SIZE {size}, which is no number",
                    quote(name),
                    quote([kind])
                );
            };
            columns.extend((count > 0).then(|| Column { name: name.clone(), scalar, count: count as usize }));
        }
        Ok(columns)
    }

    fn points(&self) -> Result<u64> {
        let grid = self.width.map(|width| width.saturating_mul(self.height.unwrap_or(1)));
        match (self.points, grid) {
            // Some writers leave the grid's size at zero.
            (Some(points), Some(grid @ 1..)) if points != grid => {
                refuse!(Invalid, "the header claims {points} POINTS, but WIDTH × HEIGHT is {grid}")
            }
            (points, grid) => points.or(grid).ok_or_else(|| fault!(Invalid, "the header has neither POINTS nor WIDTH")),
        }
    }
}

fn scalar(kind: u8, size: u64) -> Option<Scalar> {
    use Scalar::*;
    let of_kind: &[Scalar] = match kind {
        b'I' => &[I8, I16, I32, I64],
        b'U' => &[U8, U16, U32, U64],
        b'F' => &[F16, F32, F64],
        _ => &[],
    };
    of_kind.iter().copied().find(|scalar| scalar.size() as u64 == size)
}
