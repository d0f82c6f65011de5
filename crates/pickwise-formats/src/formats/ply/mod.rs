//! The Stanford polygon format, after Greg Turk's description. With faces it is a mesh, and without them a cloud.

mod body;
mod faces;
mod header;
mod splats;

use body::{Body, Row};
use faces::Corners;
use header::{Element, Header};
use splats::PackedSplats;

use super::TakeFields;
use crate::input::Input;
use crate::output::{Batch, Output, check_count};
use crate::parse::encoding::quote;
use crate::parse::packed::Packed;
use crate::parse::polygon::Faces;
use crate::parse::roles::{Colour, Roles};
use crate::{Field, ReadOptions, Result, TriangleMesh, Value, WarningKind};

/// How a vertex record becomes a point.
enum Vertices {
    Plain(Roles),
    Splats(PackedSplats),
}

/// The index of the element that holds the positions, and how to read it.
fn find_vertices(header: &Header, colours: bool) -> Result<(usize, Vertices)> {
    let elements = &header.elements;
    let named = elements.iter().position(|element| element.is("vertex"));
    let with_positions = || elements.iter().position(|element| Roles::find(&element.scalar_names(), false).is_some());
    let Some(number) = named.or_else(with_positions) else {
        refuse!(Invalid, "the header declares no \"vertex\" element")
    };
    let names = elements[number].scalar_names();
    let vertices = Roles::find(&names, colours).map(Vertices::Plain);
    match vertices.or_else(|| PackedSplats::find(header, &elements[number]).map(Vertices::Splats)) {
        Some(vertices) => Ok((number, vertices)),
        None => refuse!(Invalid, "the vertices have no x, y and z among their properties: {}", quote(names.join(" "))),
    }
}

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    let (header, mut body) = Body::open(input)?;
    if header.elements.iter().all(|element| element.count == 0) {
        return Ok(());
    }
    let is_mesh = header.elements.iter().any(|element| Corners::find(element).is_some());
    let (vertex_element, mut vertices) = find_vertices(&header, output.options.colours && !is_mesh)?;
    let vertex_count = header.elements[vertex_element].count;
    if is_mesh {
        check_count(vertex_count, "vertices")?
    } else {
        output.expect(vertex_count)?
    }

    // A mesh's vertices stay in the batch until its faces are known.
    let (mut batch, mut faces, mut row, mut scratch) = (Batch::default(), Faces::default(), Row::default(), Vec::new());
    let chunk_element = header.elements.iter().position(|element| element.is("chunk"));
    for (number, element) in header.elements.iter().enumerate().filter(|(_, element)| !element.properties.is_empty()) {
        if let Vertices::Plain(roles) = &vertices
            && number == vertex_element
        {
            read_vertices(&mut body, element, roles, &mut batch, (!is_mesh).then_some(&mut *output))?;
            continue;
        }
        let corners = Corners::find(element);
        for index in 0..element.count {
            body.read(element, index, &mut row)?;
            match (corners, &mut vertices) {
                (Some(corners), _) => corners
                    .add(row.list(corners.property), vertex_count, &mut scratch, &mut faces)
                    .map_err(|error| body.locate(error))?,
                (None, Vertices::Splats(splats)) if Some(number) == chunk_element => splats.add_chunk(&row),
                (None, Vertices::Splats(splats)) if number == vertex_element => {
                    batch.points.push(splats.centre(index, &row)?)
                }
                _ => {}
            }
            if index.is_multiple_of(Batch::FULL as u64) {
                if is_mesh { output.report()? } else { output.flush(&mut batch)? }
            }
        }
    }
    if let Some(surplus) = body.surplus()? {
        output.warn(WarningKind::Mismatch, surplus);
    }
    if faces.is_empty() {
        return output.flush(&mut batch);
    } else if batch.points.len() as u64 != vertex_count {
        refuse!(Invalid, "one element holds both the vertices and the faces");
    }
    let triangles = faces.split(&batch.points, output)?;
    output.whole_mesh(TriangleMesh { vertices: batch.points, triangles })
}

/// Adds the vertices to the batch, and passes them on to `output` if there is one.
fn read_vertices(
    body: &mut Body<'_>,
    element: &Element,
    roles: &Roles,
    batch: &mut Batch,
    mut output: Option<&mut Output<'_>>,
) -> Result<()> {
    if let (Some(Colour::Channels([red, ..])), Some(output)) = (roles.colour, &mut output)
        && element.properties[red].scalar.is_integer()
    {
        output.colours_are_integers();
    }
    let mut pass_on = |batch: &mut Batch| output.as_mut().map_or(Ok(()), |output| output.flush_if_full(batch));
    if let Body::Binary(window, order) = body
        && element.properties.iter().all(|property| property.length.is_none())
    {
        let fields = element.properties.iter().map(|property| (property.scalar, 1));
        return Packed::new(fields, *order, *roles).read(window, element.count, batch, pass_on);
    }
    let mut row = Row::default();
    (0..element.count).try_for_each(|index| {
        body.read(element, index, &mut row)?;
        roles.push(batch, |property| row.scalar(property));
        pass_on(batch)
    })
}

pub(super) fn records(input: &Input<'_>, indices: &[u32], _: &ReadOptions<'_>, take: TakeFields<'_>) -> Result<()> {
    let (header, mut body) = Body::open(input)?;
    let (number, vertices) = find_vertices(&header, false)?;
    let (element, mut row, mut next) = (&header.elements[number], Row::default(), 0);
    for earlier in &header.elements[..number] {
        pass_over(&mut body, earlier, earlier.count)?;
    }
    let is_other = |number: &usize| !matches!(vertices, Vertices::Plain(roles) if roles.position.contains(number));
    for index in indices.iter().map(|&index| u64::from(index)).take_while(|&index| index < element.count) {
        pass_over(&mut body, element, index - next)?;
        body.read(element, index, &mut row)?;
        next = index + 1;
        let field = |number: usize| {
            let property = &element.properties[number];
            Field::new(&property.name, Value::several(row.list(number).iter().map(|&it| property.scalar.value(it))))
        };
        take((0..element.properties.len()).filter(is_other).map(field).collect())?;
    }
    Ok(())
}

fn pass_over(body: &mut Body<'_>, element: &Element, count: u64) -> Result<()> {
    let mut row = Row::default();
    match body {
        _ if element.properties.is_empty() => {}
        Body::Binary(window, _) if element.properties.iter().all(|property| property.length.is_none()) => {
            window.skip(count * element.least_size() as u64);
        }
        _ => (0..count).try_for_each(|index| body.read(element, index, &mut row))?,
    }
    Ok(())
}
