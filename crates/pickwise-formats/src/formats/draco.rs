//! A Draco file by itself: with triangles it is a mesh, and without them a cloud.

use draco_core::GeometryAttributeType;

use crate::input::Input;
use crate::output::{Batch, Output};
use crate::parse::draco::{Attribute, Limits, Unpacked, unpack};
use crate::parse::scalar::ByteOrder;
use crate::{Result, TriangleMesh};

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    // A point's position and a triangle's indices each take 12 bytes.
    let bytes = Input::allowance(input.len);
    let limits = Limits { points: bytes / 12, triangles: bytes / 12, bytes };
    let Unpacked { vertex_count, attributes, triangles } = unpack(&input.head(input.len)?, limits)?;
    let find = |kind| attributes.iter().find(|attribute| attribute.kind == kind && attribute.components >= 3);
    let Some(positions) = find(GeometryAttributeType::Position) else {
        refuse!(Invalid, "the Draco data has no positions");
    };
    if !triangles.is_empty() {
        output.announce(0, triangles.len() as u64)?;
        let vertices = (0..vertex_count).map(|vertex| vector(positions, vertex)).collect();
        return output.whole_mesh(TriangleMesh { vertices, triangles });
    }
    output.expect(vertex_count as u64)?;
    let colours = find(GeometryAttributeType::Color).filter(|_| output.options.colours);
    if colours.is_some_and(|colours| colours.scalar.is_integer()) {
        output.colours_are_integers();
    }
    let mut batch = Batch::default();
    for vertex in 0..vertex_count {
        batch.points.push(vector(positions, vertex));
        batch.colours.extend(colours.map(|colours| vector(colours, vertex).map(|channel| channel as f32)));
        output.flush_if_full(&mut batch)?;
    }
    output.flush(&mut batch)
}

fn vector(Attribute { scalar, components, bytes, .. }: &Attribute, vertex: usize) -> [f64; 3] {
    [0, 1, 2].map(|axis| scalar.read(&bytes[(vertex * components + axis) * scalar.size()..], ByteOrder::Little))
}
