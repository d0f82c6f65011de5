//! A primitive's attributes and indices, from its accessors or from Draco.

use std::ops::{Range, RangeInclusive};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, FAN, POINTS, Primitive, STRIP, TRIANGLES, entry};
use crate::Result;
use crate::parse::draco::Unpacked;
use crate::parse::encoding::quote;

pub(super) const POSITION: &str = "POSITION";

/// How many points or triangles a primitive gives, from the counts alone. Refuses one that cannot be read.
pub(super) fn size(primitive: &Primitive, document: &Document) -> Result<u64> {
    let Some(&position) = primitive.attributes.get(POSITION) else { return Ok(0) };
    let positions = entry(&document.accessors, position, "accessor")?;
    // An extension that packs the geometry leaves the accessors empty, unless the file has a plain copy too.
    if positions.buffer_view.is_none()
        && positions.sparse.is_none()
        && primitive.extensions.draco.is_none()
        && let Some(name) = primitive.extensions.others.keys().next()
    {
        refuse!(Unsupported, "the geometry is packed with {}; export it without compression", quote(name));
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

/// Opens a primitive's attributes.
pub(super) struct Attributes<'a> {
    pub primitive: &'a Primitive,
    pub buffers: &'a Buffers<'a>,
    draco: Option<&'a Unpacked>,
    /// The vertices that are read, of a cloud that is streamed. `None` for all.
    run: Option<Range<u64>>,
}

/// Which vertex each corner of a primitive uses.
pub(super) enum Indices<'a> {
    InOrder,
    Stored(Accessor<'a>),
    /// A plain list of triangles, whatever the primitive's mode.
    Draco(&'a [u32]),
}

impl<'a> Attributes<'a> {
    pub fn open(primitive: &'a Primitive, buffers: &'a Buffers<'a>, run: Option<Range<u64>>) -> Result<Self> {
        let mut attributes = Self { primitive, buffers, draco: None, run };
        if let Some(draco) = &primitive.extensions.draco {
            // Encoders split vertices and drop degenerate triangles, often without a word in the accessors. So the
            // declared size, which is known to be within the limits, is held to be the most and not the exact count.
            let size = size(primitive, buffers.document)?;
            let (vertices, triangles) = if primitive.mode == POINTS { (size, 0) } else { (3 * size, size) };
            let unpacked = buffers.draco(draco.buffer_view, vertices, triangles)?;
            let found = if primitive.mode == POINTS { unpacked.vertex_count } else { unpacked.triangles.len() } as u64;
            if found > size || found == 0 && size > 0 {
                refuse!(Invalid, "a primitive claims {size} points or triangles, but its Draco data holds {found}");
            }
            attributes.draco = Some(unpacked);
        }
        Ok(attributes)
    }

    /// The attribute of this name, whose number of components should be in `wanted`.
    pub fn get(&self, name: &str, wanted: RangeInclusive<usize>) -> Result<Option<Accessor<'a>>> {
        let Some(&index) = self.primitive.attributes.get(name) else { return Ok(None) };
        let draco_id = self.primitive.extensions.draco.as_ref().and_then(|draco| draco.attributes.get(name));
        let accessor = match (self.draco.zip(draco_id), &self.run) {
            (Some((unpacked, &id)), _) => {
                let Some(values) = unpacked.attributes.iter().find(|attribute| attribute.id == id) else {
                    refuse!(Invalid, "the Draco data has no attribute {id}, which should be {name}");
                };
                Accessor::unpacked(self.buffers, index, wanted, values, unpacked.vertex_count)
            }
            (None, _) if self.draco.is_some() && name == POSITION => refuse!(Invalid, "the Draco data has no {name}"),
            (None, Some(run)) => Accessor::run(self.buffers, index, wanted, run.clone()),
            (None, None) => Accessor::new(self.buffers, index, wanted),
        };
        accessor.map(Some)
    }

    pub fn indices(&self) -> Result<Indices<'a>> {
        Ok(match (self.draco, self.primitive.indices) {
            (Some(unpacked), _) if self.primitive.mode != POINTS => Indices::Draco(unpacked.triangles.as_flattened()),
            (None, Some(index)) => Indices::Stored(Accessor::new(self.buffers, index, 1..=1)?),
            _ => Indices::InOrder,
        })
    }
}
