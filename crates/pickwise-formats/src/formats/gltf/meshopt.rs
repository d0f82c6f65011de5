//! Buffer views packed by Arseny Kapoulkine's meshoptimizer.

use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::document::Meshopt;
use crate::Result;
use crate::parse::encoding::quote;
use crate::parse::guard::guarded;

const WHAT: &str = "a meshopt block";

/// The size that a block claims to unpack to, if its bytes could hold that.
pub(super) fn unpacked_len(packing: &Meshopt) -> Result<u64> {
    // At best, two bits stand for one byte of each of 256 vertices.
    const BEST_RATIO: u64 = 1024;
    let len = packing.count.saturating_mul(packing.byte_stride);
    if len / BEST_RATIO > packing.byte_length {
        refuse!(Invalid, "{WHAT} of {} bytes claims to unpack to {len}", packing.byte_length);
    }
    Ok(len)
}

pub(super) fn unpack(packing: &Meshopt, packed: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (packing.count as usize, packing.byte_stride as usize);
    let damaged = || fault!(Invalid, "{WHAT} is damaged");
    guarded(WHAT, || match (&*packing.mode, packing.byte_stride) {
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => {
            let mut bytes = vec![0; count * stride];
            vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, packed).map_err(|_| damaged())?;
            unfilter(&mut bytes, packing.filter.as_deref().unwrap_or("NONE"), stride)?;
            Ok(bytes)
        }
        // Each triangle, and each index of a plain list, takes at least a byte.
        (mode @ ("TRIANGLES" | "INDICES"), 2 | 4) if count / 3 <= packed.len() => {
            let mut indices = vec![0_u32; count];
            match mode {
                "INDICES" => indexcodec::decode_index_sequence(&mut indices, packed).map_err(|_| damaged())?,
                _ if !count.is_multiple_of(3) => return Err(damaged()),
                _ => indexcodec::decode_index_buffer(&mut indices, packed).map_err(|_| damaged())?,
            }
            Ok(indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
        }
        (mode, _) => refuse!(Invalid, "{WHAT} in mode {} cannot have {count} entries of {stride} bytes", quote(mode)),
    })
}

fn unfilter(bytes: &mut [u8], filter: &str, stride: usize) -> Result<()> {
    /// Runs a filter on the bytes as little-endian numbers.
    macro_rules! run {
        ($filter:ident, $type:ty) => {{
            let words = bytes.as_chunks_mut().0;
            let mut numbers: Vec<$type> = words.iter().map(|&word| <$type>::from_le_bytes(word)).collect();
            vertexfilter::$filter(&mut numbers);
            words.iter_mut().zip(numbers).for_each(|(word, number)| *word = number.to_le_bytes());
        }};
    }
    match (filter, stride) {
        ("NONE", _) => {}
        ("EXPONENTIAL", _) => run!(decode_filter_exp, u32),
        ("QUATERNION", 8) => run!(decode_filter_quat, i16),
        ("OCTAHEDRAL", 4) => run!(decode_filter_oct8, i8),
        ("OCTAHEDRAL", 8) => run!(decode_filter_oct16, i16),
        ("COLOR", 4) => run!(decode_filter_color8, u8),
        ("COLOR", 8) => run!(decode_filter_color16, u16),
        _ => refuse!(Invalid, "the meshopt filter {} does not fit entries of {stride} bytes", quote(filter)),
    }
    Ok(())
}
