//! A mesh's points, triangles, strips and fans. Lines are left out.

use glam::{DAffine3, DVec3};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, Mesh, Primitive, entry};
use crate::Result;
use crate::output::{Batch, Output};
use crate::parse::encoding::quote;
use crate::parse::scalar::Scalar;

pub(super) const POINTS: u32 = 0;
pub(super) const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// How many points or triangles a primitive gives, from the counts alone. Refuses one that cannot be read.
pub(super) fn size(primitive: &Primitive, document: &Document) -> Result<u64> {
    let Some(position) = primitive.attributes.position else { return Ok(0) };
    let positions = entry(&document.accessors, position, "accessor")?;
    // An extension that packs the geometry leaves the accessors empty, unless the file has a plain copy too.
    if positions.buffer_view.is_none() && positions.sparse.is_none() {
        if primitive.extensions.contains_key("KHR_draco_mesh_compression") {
            refuse!(
                Unsupported,
                "the meshes are packed with Draco (KHR_draco_mesh_compression), which cannot be read; unpack them with \
                 `gltf-transform copy in.glb out.glb`, or export without compression"
            );
        } else if let Some(name) = primitive.extensions.keys().next() {
            refuse!(Unsupported, "the geometry is packed with {}; export it without compression", quote(name));
        }
    }
    let corners = primitive.indices.map_or(Ok(positions), |index| entry(&document.accessors, index, "accessor"))?.count;
    Ok(match primitive.mode {
        POINTS => corners,
        1..TRIANGLES => 0,
        TRIANGLES => corners / 3,
        STRIP | FAN => corners.saturating_sub(2),
        mode => refuse!(Invalid, "a primitive has the unknown mode {mode}"),
    })
}

/// A primitive's vertices in the order in which it uses them.
struct Corners<'a> {
    positions: Accessor<'a>,
    indices: Option<Accessor<'a>>,
}

impl<'a> Corners<'a> {
    fn new(primitive: &Primitive, buffers: &'a Buffers<'_>) -> Result<Option<Self>> {
        let Some(position) = primitive.attributes.position else { return Ok(None) };
        let indices = primitive.indices.map(|index| Accessor::new(buffers, index, 1..=1)).transpose()?;
        Ok(Some(Self { positions: Accessor::new(buffers, position, 3..=3)?, indices }))
    }

    fn count(&self) -> usize {
        self.indices.as_ref().unwrap_or(&self.positions).count
    }

    fn vertex(&self, corner: usize) -> Result<usize> {
        let Some(indices) = &self.indices else { return Ok(corner) };
        let (index, count) = (indices.vec4(corner).x, self.positions.count);
        if index as usize as f64 != index || index as usize >= count {
            refuse!(Invalid, "a primitive uses vertex {index}, but has only {count}");
        }
        Ok(index as usize)
    }
}

pub(super) fn deliver_points(
    primitive: &Primitive,
    buffers: &Buffers<'_>,
    transform: &DAffine3,
    batch: &mut Batch,
    output: &mut Output<'_>,
) -> Result<()> {
    let Some(position) = primitive.attributes.position else { return Ok(()) };
    let count = |index: usize| entry(&buffers.document.accessors, index, "accessor").map(|accessor| accessor.count);
    let (vertices, colour) = (count(position)?, primitive.attributes.colour.filter(|_| output.options.colours));
    let colour = if colour.map(count).transpose()? < Some(vertices) { None } else { colour };
    if colour.is_some() == batch.colours.is_empty() {
        output.flush(batch)?;
    }
    let mut deliver = |corners: Corners<'_>, colours: Option<Accessor<'_>>| {
        (0..corners.count()).try_for_each(|corner| {
            let vertex = corners.vertex(corner)?;
            batch.points.push(transform.transform_point3(corners.positions.vec3(vertex)).into());
            batch.colours.extend(colours.as_ref().map(|colours| shown_colour(colours.vec3(vertex), colours.scalar)));
            output.flush_if_full(batch)
        })
    };
    let streams = |index: usize| Accessor::streams(buffers, index);
    if primitive.indices.is_some() || !streams(position) || !colour.is_none_or(streams) {
        let colours = colour.map(|index| Accessor::new(buffers, index, 3..=4)).transpose()?;
        return Corners::new(primitive, buffers)?.map_or(Ok(()), |corners| deliver(corners, colours));
    }
    (0..vertices).step_by(Batch::FULL).try_for_each(|first| {
        let run =
            |index, wanted| Accessor::run(buffers, index, wanted, first..vertices.min(first + Batch::FULL as u64));
        let corners = Corners { positions: run(position, 3..=3)?, indices: None };
        deliver(corners, colour.map(|index| run(index, 3..=4)).transpose()?)
    })
}

/// glTF's colours are linear. Scans put their sRGB bytes there unchanged, as eight bits are too few for linear light.
fn shown_colour(colour: DVec3, scalar: Scalar) -> [f32; 3] {
    let encode = |c: f64| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * libm::pow(c, 1.0 / 2.4) - 0.055 };
    colour.to_array().map(|channel| if scalar == Scalar::U8 { channel } else { encode(channel.min(1.0)) } as f32)
}

/// All of a mesh's triangles, in its own space.
#[derive(Default)]
pub(super) struct Surface {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    pub fn read(mesh: &Mesh, buffers: &Buffers<'_>) -> Result<Self> {
        let mut surface = Self::default();
        for primitive in mesh.primitives.iter().filter(|primitive| primitive.mode >= TRIANGLES) {
            let Some(corners) = Corners::new(primitive, buffers)? else { continue };
            let list = surface.add_vertices(&corners)?;
            let triangles = &mut surface.triangles;
            match primitive.mode {
                TRIANGLES => triangles.extend(list.as_chunks::<3>().0),
                STRIP => triangles.extend(list.windows(3).enumerate().map(|(i, w)| [w[0], w[1 + i % 2], w[2 - i % 2]])),
                _ => triangles.extend(list.windows(2).skip(1).map(|w| [w[0], w[1], list[0]])),
            }
        }
        Ok(surface)
    }

    /// Adds the vertices that are used, and returns each corner's place among them.
    fn add_vertices(&mut self, corners: &Corners<'_>) -> Result<Vec<u32>> {
        let first = self.vertices.len();
        let list = (0..corners.count()).map(|corner| corners.vertex(corner));
        if corners.positions.count <= corners.count() {
            self.vertices.extend((0..corners.positions.count).map(|vertex| corners.positions.vec3(vertex)));
            return list.map(|vertex| Ok((first + vertex?) as u32)).collect();
        }
        // Many primitives may each use a little of one large accessor; copying it for each would take quadratic time.
        let list = list.collect::<Result<Vec<_>>>()?;
        let mut used = list.clone();
        used.sort_unstable();
        used.dedup();
        self.vertices.extend(used.iter().map(|&vertex| corners.positions.vec3(vertex)));
        Ok(list.iter().map(|vertex| (first + used.partition_point(|other| other < vertex)) as u32).collect())
    }
}
