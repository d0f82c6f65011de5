//! Records as rows: CSV, or binary PLY. A first pass finds the columns, since not every record has every field.

use std::collections::HashMap;
use std::io::{self, Write};

use super::{Chosen, Failed};
use crate::input::Input;
use crate::read::{each_record, stream};
use crate::{Field, Format, Records, Result, Sink, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Csv,
    Ply,
}

/// So many would be a list that was never meant as columns.
const MOST_COLUMNS: usize = 4096;

struct Column {
    name: String,
    has_text: bool,
    /// The least and most of its values, while they are all whole numbers.
    whole: Option<[i64; 2]>,
    /// Whether its numbers all have a short form that an `f32` gives back.
    is_single: bool,
    filled: usize,
}

/// The columns, and each one's number by its name and by how many of that name come before it in a record.
#[derive(Default)]
struct Columns {
    list: Vec<Column>,
    numbers: HashMap<(String, usize), usize>,
}

impl Columns {
    /// Hands over each chosen record of one open file as a row, with the columns so far.
    fn each_row(
        &mut self,
        file: &Chosen<'_>,
        input: &Input<'_>,
        format: Format,
        mut take: impl FnMut(&mut [Column], &[Option<Value>]) -> Result<()>,
    ) -> Result<()> {
        let mut row = vec![None; self.list.len()];
        each_record(input, format, file.indices, &file.options, &mut |fields| {
            self.fill(fields, &mut row)?;
            take(&mut self.list, &row)
        })
    }

    /// As [`Self::each_row`], for all the files.
    fn read(
        chosen: &[Chosen<'_>],
        mut take: impl FnMut(&mut [Column], &[Option<Value>]) -> Result<()>,
    ) -> Result<Self> {
        let mut columns = Self::default();
        for file in chosen.iter().filter(|file| !file.indices.is_empty()) {
            file.open(|input, format| columns.each_row(file, input, format, &mut take))?;
        }
        Ok(columns)
    }

    /// Puts a record's values in a row, and adds the columns that it lacks.
    fn fill(&mut self, fields: Vec<Field>, row: &mut Vec<Option<Value>>) -> Result<()> {
        row.fill(None);
        for (name, value) in fields.into_iter().flat_map(cells) {
            let mut key = (name, 0);
            while self.numbers.get(&key).is_some_and(|&number| row[number].is_some()) {
                key.1 += 1;
            }
            let number = self.numbers.get(&key).copied().unwrap_or(self.list.len());
            if number == MOST_COLUMNS {
                refuse!(Limit, "the records have more fields than the limit of {MOST_COLUMNS}");
            } else if number == self.list.len() {
                // No other column may pass for the position.
                let repeats = key.1 + usize::from(["x", "y", "z"].contains(&&*key.0.to_ascii_lowercase()));
                let name = if repeats == 0 { key.0.clone() } else { format!("{}_{}", key.0, repeats + 1) };
                self.list.push(Column { name, has_text: false, whole: Some([0; 2]), is_single: true, filled: 0 });
                self.numbers.insert(key, number);
                row.push(None);
            }
            row[number] = Some(value);
        }
        Ok(())
    }
}

/// A field's values, each with a name of its own.
fn cells(Field { name, value }: Field) -> Vec<(String, Value)> {
    match value {
        Value::List(values) if name == "colour" && values.len() == 3 => {
            ["red", "green", "blue"].map(String::from).into_iter().zip(values).collect()
        }
        Value::List(values) => (0..).map(|number| format!("{name}_{number}")).zip(values).collect(),
        value => vec![(name, value)],
    }
}

impl Column {
    fn note(&mut self, value: &Value) {
        self.filled += 1;
        match *value {
            Value::Integer(value) => {
                self.whole = self.whole.map(|[least, most]| [least.min(value), most.max(value)]);
                self.is_single &= value.unsigned_abs() <= 1 << 24;
            }
            Value::Number(value) => {
                self.whole = None;
                self.is_single =
                    self.is_single && (!value.is_finite() || (value as f32).to_string().parse() == Ok(value));
            }
            _ => self.has_text = true,
        }
    }

    fn ply_type(&self, rows: usize) -> &'static str {
        let within = |least: i64, most: i64| self.whole.is_some_and(|[low, high]| least <= low && high <= most);
        match () {
            () if self.has_text => "list uint uchar",
            // A value that is missing is NaN, which no whole number can be.
            () if self.filled == rows && within(0, u8::MAX.into()) => "uchar",
            () if self.filled == rows && within(0, u16::MAX.into()) => "ushort",
            () if self.filled == rows && within(i32::MIN.into(), i32::MAX.into()) => "int",
            () if self.is_single => "float",
            () => "double",
        }
    }
}

/// Collects the positions of some records.
struct Positions<'a>(&'a [u32], Vec<[f64; 3]>);

impl Sink for Positions<'_> {
    fn records(&mut self, records: Records<'_>) {
        let wanted =
            self.0[self.1.len()..].iter().map_while(|&index| records.points.get((index - records.first) as usize));
        self.1.extend(wanted);
    }
}

/// Hands over the other fields of each chosen record as a row, and gives the names of the columns.
///
/// They are the columns that [`write_records`](super::write_records) writes. A row ends at the last column that has been met
/// so far. Reading stops with an error when `take` gives false.
pub fn read_table(chosen: &[Chosen<'_>], take: &mut dyn FnMut(&[Option<Value>]) -> bool) -> Result<Vec<String>> {
    let columns =
        Columns::read(
            chosen,
            |_, row| if take(row) { Ok(()) } else { Err(fault!(Cancelled, "reading was cancelled")) },
        )?;
    Ok(columns.list.into_iter().map(|column| column.name).collect())
}

pub(super) fn write(chosen: &[Chosen<'_>], kind: Kind, out: &mut dyn Write, failed: Failed<'_>) -> Result<()> {
    let mut columns = Columns::read(chosen, |columns, row| {
        columns.iter_mut().zip(row).for_each(|(column, value)| value.iter().for_each(|value| column.note(value)));
        Ok(())
    })?;
    let files = || chosen.iter().filter(|file| !file.indices.is_empty());
    let rows = files().map(|file| file.indices.len()).sum();
    let types: Vec<&str> = columns.list.iter().map(|column| column.ply_type(rows)).collect();
    let names = columns.list.iter().map(|column| &column.name);
    let header = match kind {
        Kind::Csv => names.fold("x,y,z".to_owned(), |header, name| header + "," + &csv_text(name)) + "\n",
        Kind::Ply => {
            let word = |name: &String| name.replace(|c: char| c.is_whitespace() || c.is_control(), "_");
            let others: String =
                names.zip(&types).map(|(name, kind)| format!("property {kind} {}\n", word(name))).collect();
            let position = "property double x\nproperty double y\nproperty double z";
            format!("ply\nformat binary_little_endian 1.0\nelement vertex {rows}\n{position}\n{others}end_header\n")
        }
    };
    out.write_all(header.as_bytes()).map_err(failed)?;
    for file in files() {
        file.open(|input, format| {
            let mut positions = Positions(file.indices, Vec::with_capacity(file.indices.len()));
            stream(input, format, &file.options, &mut positions, None)?;
            let mut positions = positions.1.into_iter();
            columns.each_row(file, input, format, |_, row| {
                let at = positions.next().unwrap_or([f64::NAN; 3]);
                let written = if kind == Kind::Csv { csv_row(out, at, row) } else { ply_row(out, at, row, &types) };
                written.map_err(failed)
            })
        })?;
    }
    Ok(())
}

/// Text as a cell. A spreadsheet runs one that starts with `=`, `+`, `-` or `@`, unless an apostrophe comes first.
fn csv_text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = text.bytes().all(|byte| b"0123456789+-.eE".contains(&byte)) && text.parse::<f64>().is_ok();
    let text = if is_formula && !is_number { format!("'{text}") } else { text.into() };
    // Where the list separator is a semicolon, a spreadsheet would start a new cell there.
    let needs_quotes = text.contains([',', ';', '"', '\t', '\n', '\r']) || text.trim() != text;
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

fn csv_row(out: &mut dyn Write, [x, y, z]: [f64; 3], row: &[Option<Value>]) -> io::Result<()> {
    write!(out, "{},{},{}", Value::Number(x), Value::Number(y), Value::Number(z))?;
    for value in row {
        match value {
            None => write!(out, ","),
            Some(Value::Text(text)) => write!(out, ",{}", csv_text(text)),
            Some(value @ Value::Number(number)) if !number.is_finite() => {
                write!(out, ",{}", csv_text(&value.to_string()))
            }
            Some(value) => write!(out, ",{value}"),
        }?;
    }
    writeln!(out)
}

fn ply_row(out: &mut dyn Write, at: [f64; 3], row: &[Option<Value>], types: &[&str]) -> io::Result<()> {
    out.write_all(at.map(f64::to_le_bytes).as_flattened())?;
    for (value, &kind) in row.iter().zip(types) {
        let number = match value {
            Some(Value::Integer(value)) => *value as f64,
            Some(Value::Number(value)) => *value,
            _ => f64::NAN,
        };
        match kind {
            "uchar" => out.write_all(&[number as u8]),
            "ushort" => out.write_all(&(number as u16).to_le_bytes()),
            "int" => out.write_all(&(number as i32).to_le_bytes()),
            "float" => out.write_all(&(number as f32).to_le_bytes()),
            "double" => out.write_all(&number.to_le_bytes()),
            // PLY has no text, so it is a list of UTF-8 bytes.
            _ => {
                let text = match value {
                    Some(Value::Text(text)) => text.clone(),
                    other => other.as_ref().map(Value::to_string).unwrap_or_default(),
                };
                out.write_all(&(text.len() as u32).to_le_bytes()).and_then(|()| out.write_all(text.as_bytes()))
            }
        }?;
    }
    Ok(())
}
