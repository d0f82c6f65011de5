//! Typed, strided and sparse views of a buffer's bytes.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use glam::{DVec3, DVec4};

use super::buffers::Buffers;
use super::document::{self, Sparse, entry};
use crate::Result;
use crate::parse::draco::Attribute;
use crate::parse::encoding::quote;
use crate::parse::scalar::{ByteOrder, Scalar};

/// An accessor, or a run of its elements, all of which are known to lie within their buffer.
pub(super) struct Accessor<'a> {
    pub count: usize,
    pub scalar: Scalar,
    components: usize,
    normalized: bool,
    /// `None` stands for zeros.
    dense: Option<Strided<'a>>,
    /// The rising indices of the elements that are replaced, and their values.
    sparse: Option<(Strided<'a>, Scalar, Strided<'a>)>,
}

struct Strided<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    count: usize,
}

impl<'a> Strided<'a> {
    fn new(buffers: &'a Buffers<'_>, view: usize, offset: u64, count: u64, size: usize) -> Result<Self> {
        let bytes = buffers.view(view)?;
        let stride = stride(buffers, view, offset, count, size, bytes.len() as u64)?;
        Ok(Self { bytes: bytes[offset as usize..].into(), stride: stride as usize, count: count as usize })
    }

    fn at(&self, i: usize) -> &[u8] {
        &self.bytes[i * self.stride..]
    }
}

/// The stride of `count` elements from `offset` on, if the `len` bytes of the view hold them.
fn stride(buffers: &Buffers<'_>, view: usize, offset: u64, count: u64, size: usize, len: u64) -> Result<u64> {
    let stated = entry(&buffers.document.buffer_views, view, "buffer view")?.byte_stride;
    let stride = stated.filter(|&stride| stride > 0).unwrap_or(size as u64);
    if stride < size as u64 {
        refuse!(Invalid, "buffer view {view} has a stride of {stride} bytes for elements of {size}");
    } else if offset.saturating_add(span(count, stride, size)) > len {
        refuse!(Invalid, "an accessor claims {count} elements, more than the {len} bytes of buffer view {view} hold");
    }
    Ok(stride)
}

fn span(count: u64, stride: u64, size: usize) -> u64 {
    count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size as u64))
}

fn scalar(component_type: u32) -> Result<Scalar> {
    Ok(match component_type {
        5120 => Scalar::I8,
        5121 => Scalar::U8,
        5122 => Scalar::I16,
        5123 => Scalar::U16,
        5124 => Scalar::I32,
        5125 => Scalar::U32,
        5126 => Scalar::F32,
        5130 => Scalar::F64,
        other => refuse!(Invalid, "an accessor has the unknown component type {other}"),
    })
}

impl<'a> Accessor<'a> {
    /// Opens an accessor whose elements should have a number of components in `wanted`.
    pub fn new(buffers: &'a Buffers<'_>, index: usize, wanted: RangeInclusive<usize>) -> Result<Self> {
        /// An accessor without a view takes no bytes, whatever its count.
        const MOST_UNBACKED: u64 = 1 << 20;
        let (accessor, zeros) = Self::zeros(buffers, index, wanted)?;
        let (count, size) = (accessor.count, zeros.size());
        let dense = accessor.buffer_view.map(|view| Strided::new(buffers, view, accessor.byte_offset, count, size));
        if dense.is_none() && count > MOST_UNBACKED.max(buffers.stored_bytes()) {
            refuse!(Invalid, "accessor {index} claims {count} elements, but has no buffer view to hold them");
        }
        let sparse = accessor.sparse.as_ref().map(|sparse| replacements(buffers, index, sparse, size, count));
        Ok(Self { dense: dense.transpose()?, sparse: sparse.transpose()?, ..zeros })
    }

    /// An accessor whose `count` elements come from Draco, and not from a buffer view of its own.
    pub fn unpacked(
        buffers: &'a Buffers<'_>,
        index: usize,
        wanted: RangeInclusive<usize>,
        values: &'a Attribute,
        count: usize,
    ) -> Result<Self> {
        let (_, zeros) = Self::zeros(buffers, index, wanted)?;
        if values.components != zeros.components {
            refuse!(
                Invalid,
                "accessor {index} has {} components, but its Draco data has {}",
                zeros.components,
                values.components
            );
        }
        let dense = Strided { bytes: values.bytes[..].into(), stride: values.components * values.scalar.size(), count };
        Ok(Self { count, scalar: values.scalar, dense: Some(dense), ..zeros })
    }

    /// Whether [`Self::run`] can read this accessor from its file piece by piece, and it is long enough to gain by it.
    pub fn streams(buffers: &Buffers<'_>, index: usize) -> bool {
        let (accessors, views) = (&buffers.document.accessors, &buffers.document.buffer_views);
        let accessor = accessors.get(index).filter(|accessor| accessor.count >= 1024 && accessor.sparse.is_none());
        // The specification allows no longer stride.
        accessor
            .and_then(|accessor| views.get(accessor.buffer_view?))
            .is_some_and(|view| view.extensions.meshopt.is_none() && view.byte_stride <= Some(252))
    }

    /// Some of the elements of an accessor that streams, counted from the first of them.
    pub fn run(buffers: &'a Buffers<'_>, index: usize, wanted: RangeInclusive<usize>, run: Range<u64>) -> Result<Self> {
        let (accessor, zeros) = Self::zeros(buffers, index, wanted)?;
        let (view, offset, count) =
            (accessor.buffer_view.unwrap_or_default(), accessor.byte_offset, run.end - run.start);
        let len = entry(&buffers.document.buffer_views, view, "buffer view")?.byte_length;
        let stride = stride(buffers, view, offset, accessor.count, zeros.size(), len)?;
        let bytes = buffers.part(view, offset + run.start * stride, span(count, stride, zeros.size()))?.into();
        let count = count as usize;
        Ok(Self { count, dense: Some(Strided { bytes, stride: stride as usize, count }), ..zeros })
    }

    /// The accessor's entry, and an accessor of its type that has no data yet.
    fn zeros(
        buffers: &'a Buffers<'_>,
        index: usize,
        wanted: RangeInclusive<usize>,
    ) -> Result<(&'a document::Accessor, Self)> {
        const SHAPES: [(&str, usize); 5] = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let accessor = entry(&buffers.document.accessors, index, "accessor")?;
        let suits = |(shape, components): &(&str, usize)| *shape == accessor.shape && wanted.contains(components);
        let Some((_, components)) = SHAPES.into_iter().find(suits) else {
            refuse!(Invalid, "accessor {index} is of type {}, which does not suit its use", quote(&accessor.shape));
        };
        let (count, scalar) = (accessor.count as usize, scalar(accessor.component_type)?);
        Ok((accessor, Self { count, scalar, components, normalized: accessor.normalized, dense: None, sparse: None }))
    }

    fn size(&self) -> usize {
        self.components * self.scalar.size()
    }

    /// Element `i`, which is below the count, as it is stored and padded with zeros.
    pub fn element<const N: usize>(&self, i: usize) -> [f64; N] {
        let mut element = [0.0; N];
        if let Some(bytes) = self.replacement(i).or_else(|| self.dense.as_ref().map(|dense| dense.at(i))) {
            for (index, component) in element.iter_mut().enumerate().take(self.components) {
                *component = self.scalar.read(&bytes[index * self.scalar.size()..], ByteOrder::Little);
            }
        }
        element
    }

    /// The same, scaled to ±1 if the accessor says so.
    pub fn vec4(&self, i: usize) -> DVec4 {
        let element = DVec4::from(self.element(i));
        let full = match self.scalar {
            _ if !self.normalized => return element,
            Scalar::I8 => 127.0,
            Scalar::U8 => 255.0,
            Scalar::I16 => 32767.0,
            Scalar::U16 => 65535.0,
            _ => return element,
        };
        (element / full).max(DVec4::NEG_ONE)
    }

    pub fn vec3(&self, i: usize) -> DVec3 {
        self.vec4(i).truncate()
    }

    fn replacement(&self, i: usize) -> Option<&[u8]> {
        let (indices, scalar, values) = self.sparse.as_ref()?;
        let (mut low, mut high) = (0, indices.count);
        while low < high {
            let middle = low.midpoint(high);
            match (scalar.read(indices.at(middle), ByteOrder::Little) as usize).cmp(&i) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(values.at(middle)),
            }
        }
        None
    }
}

fn replacements<'a>(
    buffers: &'a Buffers<'_>,
    index: usize,
    sparse: &Sparse,
    size: usize,
    count: u64,
) -> Result<(Strided<'a>, Scalar, Strided<'a>)> {
    let scalar = scalar(sparse.indices.component_type)?;
    let indices =
        Strided::new(buffers, sparse.indices.buffer_view, sparse.indices.byte_offset, sparse.count, scalar.size())?;
    let values = Strided::new(buffers, sparse.values.buffer_view, sparse.values.byte_offset, sparse.count, size)?;
    let listed = (0..indices.count).map(|i| scalar.read(indices.at(i), ByteOrder::Little));
    let rising = std::iter::once(-1.0).chain(listed).chain([count as f64]);
    // Once only, since millions of instances may each open it.
    if buffers.is_first_use(index) && !rising.is_sorted_by(|a, b| a < b) {
        refuse!(Invalid, "a sparse accessor's indices do not rise, or pass its count of {count}");
    }
    Ok((indices, scalar, values))
}
