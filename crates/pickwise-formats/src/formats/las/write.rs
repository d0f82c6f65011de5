//! Writes chosen records as LAS or LAZ, byte for byte, under a copy of the first file's header.

use std::io::{Seek, SeekFrom, Write};

use laz::{LasZipCompressor, LazVlrBuilder};

use super::each_raw;
use super::header::{Header, SIZES};
use super::point::Layout;
use crate::input::Input;
use crate::parse::scalar::{array, u16_at, until_nul};
use crate::write::{Chosen, Failed};
use crate::{Format, Result};

/// What the new file takes over from the first one.
struct Template {
    layout: Layout,
    /// The public header block, with the records that follow it and those that follow the points.
    head: Vec<u8>,
    records: Vec<Vec<u8>>,
    extended: Vec<Vec<u8>>,
    /// What the extra bytes mean.
    descriptors: Vec<u8>,
}

fn header_of(input: &Input<'_>, format: Format) -> Result<Header> {
    if !matches!(format, Format::Las | Format::Laz) {
        refuse!(Unsupported, "only LAS and LAZ records can be written as LAS or LAZ; write {format} as .ply or .csv");
    }
    Header::read(input)
}

impl Template {
    fn read(input: &Input<'_>, format: Format) -> Result<Self> {
        let header = header_of(input, format)?;
        let size = u16_at(&input.bytes(0, SIZES[0] as u64, "the LAS header")?, 94);
        let (mut records, mut extended) = (Vec::new(), Vec::new());
        for &(start, len, is_extended) in &header.spans {
            let name = input.bytes(start, 20, "a variable-length record")?;
            // These describe the packing, the place of each point in the file, and waveforms, none of which is kept.
            let is_stale = matches!(
                (until_nul(&name[2..18]), u16_at(&name, 18)),
                (b"laszip encoded" | b"copc" | b"entwine", _) | (b"LAStools", 30) | (b"LASF_Spec", 65535)
            );
            if !is_stale {
                let list = if is_extended { &mut extended } else { &mut records };
                list.push(input.bytes(start, len, "a variable-length record")?);
            }
        }
        let (head, descriptors) = (input.bytes(0, size.into(), "the LAS header")?, descriptors(&header).into());
        Ok(Self { layout: header.layout, head, records, extended, descriptors })
    }

    /// What to add to another file's whole-number coordinates. Its records have to be of the same kind.
    fn shift_from(&self, other: &Header) -> Result<[i64; 3]> {
        let (own, layout) = (&self.layout, &other.layout);
        let shift = [0, 1, 2].map(|axis| (layout.offset[axis] - own.offset[axis]) / own.scale[axis]);
        // The rest of a descriptor holds each file's own least and most values.
        let meaning = |all: &[u8]| {
            Vec::from_iter(all.as_chunks::<192>().0.iter().map(|it| [&it[2..3], &it[4..36], &it[112..160]].concat()))
        };
        if (own.format, own.size) != (layout.format, layout.size)
            || meaning(&self.descriptors) != meaning(descriptors(other))
        {
            refuse!(Unsupported, "its points have other fields than the first file's; write them as .ply or .csv");
        } else if own.scale != layout.scale || shift.iter().any(|shift| (shift - shift.round()).abs() > 1e-3) {
            refuse!(Unsupported, "its points are on another grid than the first file's; write them as .ply or .csv");
        }
        Ok(shift.map(|shift| shift.round() as i64))
    }
}

fn descriptors(header: &Header) -> &[u8] {
    header.vlr("LASF_Spec", 4).unwrap_or_default()
}

/// What the header says of the points.
#[derive(Default)]
struct Totals {
    count: u64,
    by_return: [u64; 15],
    /// By axis, the most and the least.
    bounds: [[f64; 2]; 3],
}

pub(crate) fn write(
    chosen: &[Chosen<'_>],
    packs: bool,
    out: &mut (impl Write + Seek + Send + Sync),
    failed: Failed<'_>,
) -> Result<()> {
    let Some(first) = chosen.iter().find(|file| !file.indices.is_empty()).or(chosen.first()) else {
        refuse!(Unsupported, "only the records of LAS and LAZ files can be written as LAS or LAZ");
    };
    let mut template = first.open(Template::read)?;
    let packing = packs.then(|| {
        let extra = template.layout.extra_bytes() as u16;
        let builder = LazVlrBuilder::default().with_point_format(template.layout.format, extra);
        builder.map(LazVlrBuilder::build).map_err(|error| fault!(Unsupported, "these points cannot be packed: {error}"))
    });
    let packing = packing.transpose()?;
    if let Some(packing) = &packing {
        let mut record = [&[0, 0][..], b"laszip encoded\0\0", &22204_u16.to_le_bytes(), &[0; 34]].concat();
        packing.write_to(&mut record).map_err(failed)?;
        let len = record.len() as u16 - 54;
        record[20..22].copy_from_slice(&len.to_le_bytes());
        template.records.push(record);
    }
    let before = [template.head.clone(), template.records.concat()].concat();
    out.write_all(&before).map_err(failed)?;
    let totals = match packing {
        None => copy(chosen, &template, &mut |record| out.write_all(record).map_err(failed))?,
        Some(packing) => {
            let mut packer = LasZipCompressor::new(&mut *out, packing)
                .map_err(|error| failed(std::io::Error::other(error.to_string())))?;
            let totals = copy(chosen, &template, &mut |record| packer.compress_one(record).map_err(failed))?;
            packer.done().map_err(failed)?;
            totals
        }
    };
    let end = out.seek(SeekFrom::End(0)).map_err(failed)?;
    out.write_all(&template.extended.concat()).map_err(failed)?;
    let head = header_for(&template, &totals, packs, before.len() as u32, end)?;
    out.rewind().and_then(|()| out.write_all(&head)).map_err(failed)
}

fn copy(chosen: &[Chosen<'_>], template: &Template, write: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<Totals> {
    let (mut totals, mut record, layout) = (Totals::default(), Vec::new(), &template.layout);
    for file in chosen.iter().filter(|file| !file.indices.is_empty()) {
        file.open(|input, format| {
            let header = header_of(input, format)?;
            let shift = template.shift_from(&header)?;
            each_raw(input, &header, file.indices, &mut |raw| {
                raw.clone_into(&mut record);
                for (axis, [most, least]) in totals.bounds.iter_mut().enumerate() {
                    let whole = i64::from(i32::from_le_bytes(array(raw, 4 * axis))).saturating_add(shift[axis]);
                    let Ok(whole) = i32::try_from(whole) else {
                        refuse!(
                            Limit,
                            "its points are too far from the first file's for LAS; write them as .ply or .csv"
                        );
                    };
                    record[4 * axis..][..4].copy_from_slice(&whole.to_le_bytes());
                    let value = f64::from(whole) * layout.scale[axis] + layout.offset[axis];
                    (*most, *least) =
                        if totals.count == 0 { (value, value) } else { (most.max(value), least.min(value)) };
                }
                let number = usize::from(raw[14] & if layout.is_extended() { 15 } else { 7 });
                number.checked_sub(1).into_iter().for_each(|number| totals.by_return[number] += 1);
                totals.count += 1;
                write(&record)
            })
        })?;
    }
    Ok(totals)
}

/// The template's header for points that run from `start` to `end`.
fn header_for(template: &Template, totals: &Totals, packs: bool, start: u32, end: u64) -> Result<Vec<u8>> {
    let (mut head, minor, size) = (template.head.clone(), template.head[25], template.head.len());
    let has_long_counts = minor >= 4 && size >= SIZES[2];
    let fits = u32::try_from(totals.count).is_ok();
    if !fits && !has_long_counts {
        refuse!(Limit, "{} points are past the limit of LAS before 1.4", totals.count);
    }
    let short = |count: u64| if fits && !(has_long_counts && template.layout.is_extended()) { count as u32 } else { 0 };
    // Waveforms inside the file are not copied.
    let encoding = u16_at(&head, 6) & !2;
    let mut put = |at: usize, bytes: &[u8]| head[at..at + bytes.len()].copy_from_slice(bytes);
    put(6, &encoding.to_le_bytes());
    put(58, &[b"pickwise", &[0; 24][..]].concat());
    put(96, [start, template.records.len() as u32].map(u32::to_le_bytes).as_flattened());
    put(104, &[template.layout.format | if packs { 0x80 } else { 0 }]);
    put(107, &short(totals.count).to_le_bytes());
    put(111, &totals.by_return.map(|count| short(count).to_le_bytes()).as_flattened()[..20]);
    put(179, totals.bounds.map(|bounds| bounds.map(f64::to_le_bytes)).as_flattened().as_flattened());
    if minor >= 3 && size >= SIZES[1] {
        put(227, &[0; 8]);
    }
    if has_long_counts {
        put(235, &if template.extended.is_empty() { 0 } else { end }.to_le_bytes());
        put(243, &(template.extended.len() as u32).to_le_bytes());
        put(247, &totals.count.to_le_bytes());
        put(255, totals.by_return.map(u64::to_le_bytes).as_flattened());
    }
    Ok(head)
}
