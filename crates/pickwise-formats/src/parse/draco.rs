//! Google's Draco compression of meshes and clouds, unpacked by `draco-core` within limits that the caller sets.

use draco_core::{
    DataType, DecodeLimits, DecoderBuffer, DracoError, ErrorKind, GeometryAttributeType, Mesh, MeshDecoder,
    PointAttribute, PointIndex,
};

use super::guard::guarded;
use super::scalar::Scalar;
use crate::field::printable;
use crate::{Error, Result};

const WHAT: &str = "the Draco data";

/// The most that a stream may unpack to. The decoder holds its counts to these before it sets memory aside.
pub(crate) struct Limits {
    /// Of a cloud. A mesh's vertices are limited by their bytes.
    pub points: u64,
    pub triangles: u64,
    pub bytes: u64,
}

pub(crate) struct Unpacked {
    pub vertex_count: usize,
    /// Without normals and texture coordinates.
    pub attributes: Vec<Attribute>,
    /// Empty for a cloud. Each index is below `vertex_count`.
    pub triangles: Vec<[u32; 3]>,
}

pub(crate) struct Attribute {
    /// What glTF refers to it by.
    pub id: u32,
    pub kind: GeometryAttributeType,
    pub scalar: Scalar,
    pub components: usize,
    /// One value for each vertex, tightly packed.
    pub bytes: Vec<u8>,
}

impl Unpacked {
    pub fn size(&self) -> u64 {
        self.attributes.iter().map(|attribute| attribute.bytes.len() as u64).sum::<u64>()
            + 12 * self.triangles.len() as u64
    }
}

pub(crate) fn unpack(packed: &[u8], limits: Limits) -> Result<Unpacked> {
    let ceilings = DecodeLimits::default()
        .with_max_points(limits.points)
        .with_max_faces(limits.triangles)
        .with_max_decoded_bytes(limits.bytes);
    let (mut buffer, mut mesh) = (DecoderBuffer::new(packed).with_limits(ceilings), Mesh::new());
    guarded(WHAT, || MeshDecoder::new().decode(&mut buffer, &mut mesh).map_err(refusal))?;

    let vertex_count = mesh.num_points();
    let triangles: Vec<[u32; 3]> = mesh.faces().iter().map(|face| face.map(|corner| corner.0)).collect();
    if triangles.as_flattened().iter().any(|&corner| corner as usize >= vertex_count) {
        refuse!(Invalid, "{WHAT} is damaged: a triangle uses a vertex past the last of {vertex_count}");
    }
    let wanted = (0..mesh.num_attributes()).map(|index| mesh.attribute(index)).filter(|attribute| {
        !matches!(attribute.attribute_type(), GeometryAttributeType::Normal | GeometryAttributeType::TexCoord)
    });
    // Vertices may share a value, which is copied to each of them.
    let bytes =
        wanted.clone().map(|attribute| value_size(attribute) as u64).sum::<u64>().saturating_mul(vertex_count as u64);
    if bytes > limits.bytes {
        refuse!(Limit, "{WHAT} claims {bytes} bytes of vertices, past the limit of {} for this file", limits.bytes);
    }
    let attributes = wanted.map(|attribute| by_vertex(attribute, vertex_count)).collect::<Result<_>>()?;
    Ok(Unpacked { vertex_count, attributes, triangles })
}

fn refusal(error: DracoError) -> Error {
    let cause = printable(error.message());
    match error.kind() {
        ErrorKind::LimitExceeded => fault!(Limit, "{WHAT} claims more than the limit for this file: {cause:.200}"),
        _ => fault!(Invalid, "{WHAT} cannot be unpacked, and may be cut short or damaged: {cause:.200}"),
    }
}

fn value_size(attribute: &PointAttribute) -> usize {
    attribute.data_type().byte_length() * usize::from(attribute.num_components())
}

fn by_vertex(attribute: &PointAttribute, vertex_count: usize) -> Result<Attribute> {
    let damaged = || fault!(Invalid, "{WHAT} is damaged: attribute {} lacks values", attribute.unique_id());
    let scalar = match attribute.data_type() {
        DataType::Int8 => Scalar::I8,
        DataType::Uint8 | DataType::Bool => Scalar::U8,
        DataType::Int16 => Scalar::I16,
        DataType::Uint16 => Scalar::U16,
        DataType::Int32 => Scalar::I32,
        DataType::Uint32 => Scalar::U32,
        DataType::Int64 => Scalar::I64,
        DataType::Uint64 => Scalar::U64,
        DataType::Float32 => Scalar::F32,
        DataType::Float64 => Scalar::F64,
        DataType::Invalid => return Err(damaged()),
    };
    let (size, stride, values) = (value_size(attribute), attribute.byte_stride() as usize, attribute.buffer().data());
    let mut bytes = Vec::with_capacity(vertex_count * size);
    for vertex in 0..vertex_count as u32 {
        let start = (attribute.mapped_index(PointIndex(vertex)).0 as usize).saturating_mul(stride);
        bytes.extend_from_slice(values.get(start..).and_then(|rest| rest.get(..size)).ok_or_else(damaged)?);
    }
    let (id, kind, components) = (attribute.unique_id(), attribute.attribute_type(), attribute.num_components().into());
    Ok(Attribute { id, kind, scalar, components, bytes })
}
