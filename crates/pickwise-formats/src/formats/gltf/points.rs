//! Point primitives, which may be Gaussian splats.

use glam::{DAffine3, DVec3};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::Primitive;
use super::primitive::{Attributes, POSITION};
use super::vertices::{Pose, Vertices};
use crate::Result;
use crate::output::{Batch, Output};
use crate::parse::no_data::{LEAST_OPACITY, SKIPPED};
use crate::parse::scalar::Scalar;

const COLOUR: &str = "COLOR_0";
const OPACITY: &str = "KHR_gaussian_splatting:OPACITY";

pub(super) fn deliver(
    primitive: &Primitive,
    buffers: &Buffers<'_>,
    pose: Pose<'_>,
    transform: &DAffine3,
    batch: &mut Batch,
    output: &mut Output<'_>,
) -> Result<()> {
    let (wants_colours, streamed) = (output.options.colours, streamed_count(primitive, buffers, pose));
    let mut deliver_run = |run| {
        let attributes = Attributes::open(primitive, buffers, run)?;
        let Some(vertices) = Vertices::open(&attributes, pose)? else { return Ok(()) };
        let is_whole = |accessor: &Accessor<'_>| accessor.count >= vertices.count();
        let colours = if wants_colours { attributes.get(COLOUR, 3..=4)?.filter(is_whole) } else { None };
        let opacities = attributes.get(OPACITY, 1..=1)?.filter(is_whole);
        // A batch has a colour for each of its points, or for none.
        if colours.is_some() == batch.colours.is_empty() {
            output.flush(batch)?;
        }
        (0..vertices.corner_count()).try_for_each(|corner| {
            let vertex = vertices.index(corner)?;
            let is_clear = opacities.as_ref().is_some_and(|opacities| opacities.vec4(vertex).x < LEAST_OPACITY);
            let point = transform.transform_point3(vertices.position(vertex)?);
            batch.points.push(if is_clear { SKIPPED } else { point.into() });
            batch.colours.extend(colours.as_ref().map(|colours| shown_colour(colours.vec3(vertex), colours.scalar)));
            output.flush_if_full(batch)
        })
    };
    let Some(count) = streamed else { return deliver_run(None) };
    (0..count)
        .step_by(Batch::FULL)
        .try_for_each(|first| deliver_run(Some(first..count.min(first + Batch::FULL as u64))))
}

/// The number of points, if they can be read from the file a run at a time and need not be held whole.
fn streamed_count(primitive: &Primitive, buffers: &Buffers<'_>, pose: Pose<'_>) -> Option<u64> {
    let accessors = &buffers.document.accessors;
    let count = accessors.get(*primitive.attributes.get(POSITION)?)?.count;
    let streams = |&index: &usize| Accessor::streams(buffers, index) && accessors[index].count >= count;
    let is_plain = primitive.indices.is_none() && primitive.extensions.draco.is_none();
    let is_rigid = primitive.targets.is_empty() && pose.joints.is_empty();
    let mut used = [POSITION, COLOUR, OPACITY].into_iter().filter_map(|name| primitive.attributes.get(name));
    (is_plain && is_rigid && used.all(streams)).then_some(count)
}

/// glTF's colours are linear. Scans put their sRGB bytes there unchanged, as eight bits are too few for linear light.
fn shown_colour(colour: DVec3, scalar: Scalar) -> [f32; 3] {
    let encode = |c: f64| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * libm::pow(c, 1.0 / 2.4) - 0.055 };
    colour.to_array().map(|channel| if scalar == Scalar::U8 { channel } else { encode(channel.min(1.0)) } as f32)
}
