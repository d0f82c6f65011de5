//! Where each field lies in the eleven point formats.

use crate::output::Batch;
use crate::parse::no_data::SKIPPED;
use crate::parse::scalar::{ByteOrder, Scalar, array, f64_at, u16_at, until_nul};
use crate::{Field, Result, Value};

/// Each format's size without extra bytes.
const SIZES: [usize; 11] = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];

pub(super) struct Layout {
    pub format: u8,
    /// A record's size, extra bytes included.
    pub size: usize,
    pub scale: [f64; 3],
    pub offset: [f64; 3],
}

impl Layout {
    pub fn new(format: u8, size: usize, scale: [f64; 3], offset: [f64; 3]) -> Result<Self> {
        match SIZES.get(usize::from(format)) {
            None => refuse!(Invalid, "point format {format} is unknown; LAS has 0 to 10"),
            Some(&least) if size < least => {
                refuse!(Invalid, "the header says that a point takes {size} bytes, but format {format} needs {least}")
            }
            Some(_) => Ok(Self { format, size, scale, offset }),
        }
    }

    pub fn check_scale(&self) -> Result<()> {
        if !self.scale.iter().all(|scale| scale.is_normal()) || !self.offset.iter().all(|offset| offset.is_finite()) {
            refuse!(Invalid, "the header's scale {:?} or offset {:?} is unusable", self.scale, self.offset);
        }
        Ok(())
    }

    /// Whether this is one of the formats that came with LAS 1.4.
    pub fn is_extended(&self) -> bool {
        self.format >= 6
    }

    pub fn extra_bytes(&self) -> usize {
        self.size - SIZES[usize::from(self.format)]
    }

    fn colour_at(&self) -> Option<usize> {
        match self.format {
            2 => Some(20),
            3 | 5 => Some(28),
            7 | 8 | 10 => Some(30),
            _ => None,
        }
    }

    fn class(&self, record: &[u8]) -> u8 {
        // The older formats keep three flags in the class's byte.
        if self.is_extended() { record[16] } else { record[15] & 0x1F }
    }

    /// LAS defines a withheld point as deleted.
    fn is_withheld(&self, record: &[u8]) -> bool {
        record[15] & if self.is_extended() { 1 << 2 } else { 1 << 7 } != 0
    }

    /// Adds whole records to the batch.
    pub fn decode(&self, bytes: &[u8], colours: bool, batch: &mut Batch) {
        let records = bytes.chunks_exact(self.size);
        let axis = |record: &[u8], i: usize| {
            f64::from(i32::from_le_bytes(array(record, 4 * i))) * self.scale[i] + self.offset[i]
        };
        batch.points.extend(records.clone().map(|record| {
            if self.is_withheld(record) { SKIPPED } else { [axis(record, 0), axis(record, 1), axis(record, 2)] }
        }));
        batch.classes.extend(records.clone().map(|record| self.class(record)));
        if let Some(at) = self.colour_at().filter(|_| colours) {
            batch.colours.extend(records.map(|record| [0, 2, 4].map(|i| f32::from(u16_at(record, at + i)))));
        }
    }

    /// All but the position. `descriptors` is the record that names the extra bytes.
    pub fn fields(&self, record: &[u8], descriptors: &[u8]) -> Vec<Field> {
        let byte = |value: u8| Value::Integer(value.into());
        let short = |at: usize| Scalar::U16.value_at(&record[at..]);
        let extended = self.is_extended();
        let (bits, flags) = if extended { (4, record[15] & 0xF) } else { (3, record[15] >> 5) };
        let mask = (1 << bits) - 1;
        let mut fields = vec![Field::new("intensity", short(12)), Field::new("class", byte(self.class(record)))];
        fields
            .extend(self.colour_at().map(|at| Field::new("colour", Value::several([0, 2, 4].map(|i| short(at + i))))));
        fields.extend(matches!(self.format, 8 | 10).then(|| Field::new("near_infrared", short(36))));
        fields.push(Field::new("return", byte(record[14] & mask)));
        fields.push(Field::new("returns", byte(record[14] >> bits & mask)));
        let degrees = match extended {
            true => Value::Number(Scalar::I16.read(&record[18..], ByteOrder::Little) * 6.0 / 1000.0),
            false => Scalar::I8.value_at(&record[16..]),
        };
        fields.push(Field::new("scan_angle", degrees));
        fields.push(Field::new("user_data", byte(record[17])));
        fields.push(Field::new("point_source", short(if extended { 20 } else { 18 })));
        if !matches!(self.format, 0 | 2) {
            fields.push(Field::new("gps_time", Value::Number(f64_at(record, if extended { 22 } else { 20 }))));
        }
        for (bit, name) in ["synthetic", "key_point", "withheld", "overlap"].into_iter().enumerate() {
            fields.extend((flags >> bit & 1 == 1).then(|| Field::new(name, byte(1))));
        }
        add_extra(&record[self.size - self.extra_bytes()..], descriptors, &mut fields);
        fields
    }
}

fn add_extra(mut bytes: &[u8], descriptors: &[u8], fields: &mut Vec<Field>) {
    use Scalar::*;
    const TYPES: [Scalar; 10] = [U8, I8, U16, I16, U32, I32, U64, I64, F32, F64];
    for descriptor in descriptors.as_chunks::<192>().0 {
        let (scalar, count, options) = match usize::from(descriptor[2]) {
            // Untyped bytes. The options field gives how many.
            0 => (U8, descriptor[3].into(), 0),
            // Types 11 to 30 are pairs and triples.
            code @ 1..=30 => (TYPES[(code - 1) % 10], (code - 1) / 10 + 1, descriptor[3]),
            _ => return,
        };
        let Some((own, rest)) = bytes.split_at_checked(scalar.size() * count) else { return };
        let values = own.chunks_exact(scalar.size()).enumerate().map(|(i, stored)| {
            let scale = (options & 8 != 0).then(|| f64_at(descriptor, 112 + 8 * i));
            let offset = (options & 16 != 0).then(|| f64_at(descriptor, 136 + 8 * i));
            match scale.or(offset) {
                None => scalar.value_at(stored),
                Some(_) => {
                    Value::Number(scalar.read(stored, ByteOrder::Little) * scale.unwrap_or(1.0) + offset.unwrap_or(0.0))
                }
            }
        });
        fields.push(Field::new(String::from_utf8_lossy(until_nul(&descriptor[4..36])), Value::several(values)));
        bytes = rest;
    }
}
