//! The Point Cloud Library's format. `VIEWPOINT` says where the sensor stood, and does not move the points.

mod compressed;
mod header;
mod lzf;
mod text;

use header::{Column, Data, Header};
use text::Rows;

use super::TakeFields;
use crate::input::Input;
use crate::output::{Batch, Output};
use crate::parse::encoding::quote;
use crate::parse::lines::Lines;
use crate::parse::packed::Packed;
use crate::parse::roles::{Colour, Roles, unpack_colour};
use crate::parse::scalar::{ByteOrder, u32_at};
use crate::{Field, ReadOptions, Result, Value, WarningKind};

fn open<'a>(input: &'a Input<'a>, colours: bool) -> Result<(Header, Roles, Lines<'a>)> {
    let mut lines = Lines::open(input)?;
    let header = Header::read(input, &mut lines)?;
    let Some(roles) = Roles::find(&header.names(), colours) else {
        refuse!(Invalid, "there is no x, y and z among the FIELDS {}", quote(header.names().join(" ")));
    };
    match header.data {
        Data::Text => input.check_claim(header.points, "points", "0 0 0\n".len() as u64, header.start - 1)?,
        Data::Binary => input.check_claim(header.points, "points", header.size() as u64, header.start)?,
        Data::Compressed => {}
    }
    Ok((header, roles, lines))
}

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    let (header, roles, lines) = open(input, output.options.colours)?;
    if !matches!(roles.colour, Some(Colour::Channels([red, ..])) if !header.columns[red].scalar.is_integer()) {
        output.colours_are_integers();
    }
    if let Some(viewpoint) = &header.viewpoint {
        let message = format!("the sensor's pose, VIEWPOINT {viewpoint}, was not applied: the points are as stored");
        output.warn(WarningKind::LeftOut, message);
    }
    let mut batch = Batch::default();
    match header.data {
        // PCL writes no block for an empty cloud.
        Data::Compressed if header.points == 0 => {}
        Data::Compressed => compressed::read(input, &header, &roles, output)?,
        Data::Binary => {
            output.expect(header.points)?;
            let (fields, mut window) = (header.columns.iter().map(|c| (c.scalar, c.count)), input.window(header.start));
            let packed = Packed::new(fields, ByteOrder::Little, roles);
            packed.read(&mut window, header.points, &mut batch, |batch| output.flush_if_full(batch))?;
            // PCL pads a file with up to a page of zeros.
            let spare = window.left();
            if window.has_more_data()? {
                output.warn(WarningKind::Mismatch, format!("{spare} bytes after the header's points were not read"));
            }
        }
        Data::Text => {
            output.expect(header.points)?;
            let mut rows = Rows::new(lines, &header);
            for _ in 0..header.points {
                rows.advance()?;
                roles.push(&mut batch, |column| rows.values(column)[0]);
                output.flush_if_full(&mut batch)?;
            }
            if let Some(line) = rows.surplus()? {
                output.warn(
                    WarningKind::Mismatch,
                    format!("the header's count ends before line {line}; the rest was not read"),
                );
            }
        }
    }
    output.flush(&mut batch)
}

pub(super) fn records(input: &Input<'_>, indices: &[u32], _: &ReadOptions<'_>, take: TakeFields<'_>) -> Result<()> {
    let (header, roles, lines) = open(input, true)?;
    let mut indices = indices.iter().map(|&index| u64::from(index)).take_while(|&index| index < header.points);
    let is_colour = |field: usize| matches!(roles.colour, Some(Colour::Packed(colour)) if colour == field);
    let colour = |packed: f64| Value::several(unpack_colour(packed).map(|channel| Value::Integer(channel.into())));
    let mut take_values = |values: Vec<Value>| {
        let shown = header.columns.iter().zip(values).enumerate();
        let shown = shown.filter(|(field, (column, _))| !column.is_padding() && !roles.position.contains(field));
        take(
            shown
                .map(|(field, (c, value))| Field::new(if is_colour(field) { "colour" } else { &c.name }, value))
                .collect(),
        )
    };
    if header.data == Data::Text {
        let (mut rows, mut next) = (Rows::new(lines, &header), 0);
        return indices.try_for_each(|index| {
            (std::mem::replace(&mut next, index + 1)..=index).try_for_each(|_| rows.advance())?;
            let value = |(field, column): (usize, &Column)| match rows.values(field) {
                &[packed] if is_colour(field) => colour(packed),
                values => Value::several(values.iter().map(|&value| column.scalar.value(value))),
            };
            take_values(header.columns.iter().enumerate().map(value).collect())
        });
    }
    let mut take_bytes = |bytes: &[u8]| {
        let value = |rest: &mut &[u8], (field, column): (usize, &Column)| {
            Some(match rest.split_off(..column.size())? {
                own if own.len() == 4 && is_colour(field) => colour(u32_at(own, 0).into()),
                own => Value::several(own.chunks_exact(column.scalar.size()).map(|one| column.scalar.value_at(one))),
            })
        };
        take_values(header.columns.iter().enumerate().scan(bytes, value).collect())
    };
    let size = header.size() as u64;
    match header.data {
        Data::Binary => {
            indices.try_for_each(|at| take_bytes(&input.bytes(header.start + at * size, size, "the point")?))
        }
        _ => compressed::records(input, &header, &indices.collect::<Vec<_>>(), &mut take_bytes),
    }
}
