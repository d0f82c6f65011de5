//! The ways to read a file without building an index.

use crate::formats::TakeFields;
use crate::input::Input;
use crate::output::Output;
use crate::{Field, Format, Info, Part, ReadOptions, Records, Result, Sink, Source, Value, formats};

/// Streams a file's records and triangles into `sink`, and says what the file held.
pub fn read<'a>(source: impl Into<Source<'a>>, options: &ReadOptions<'_>, sink: &mut impl Sink) -> Result<Info> {
    open(source.into(), |input, format| stream(input, format, options, sink, None))
}

/// Does what [`read`] does, and also gives the file's triangles as named parts. Pass `&mut ()` for the parts alone.
///
/// The order is the file's: a glTF scene's nodes depth first, each before its children, and OBJ objects, OBJ groups and
/// STL solids by their first face. What has no triangles is no part. Any other mesh file is one unnamed part.
///
/// ```
/// use pickwise_formats::{ReadOptions, Source};
///
/// let file = Source::bytes("hut.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no wall\nf 1 2 3\no floor\nf 1 4 2\n");
/// let (info, parts) = pickwise_formats::read_parts(file, &ReadOptions::default(), &mut ())?;
/// assert_eq!((info.triangles, parts.len(), parts[1].name.as_deref()), (2, 2, Some("floor")));
/// # Ok::<(), pickwise_formats::Error>(())
/// ```
pub fn read_parts<'a>(
    source: impl Into<Source<'a>>,
    options: &ReadOptions<'_>,
    sink: &mut impl Sink,
) -> Result<(Info, Vec<Part>)> {
    let mut parts = Vec::new();
    let info = open(source.into(), |input, format| stream(input, format, options, sink, Some(&mut parts)))?;
    Ok((info, parts))
}

/// Counts and measures what a file holds, without keeping it.
pub fn info<'a>(source: impl Into<Source<'a>>, options: &ReadOptions<'_>) -> Result<Info> {
    read(source, options, &mut ())
}

/// What the record at a hit's `index` holds beside its position: intensity, class, colour, a name.
///
/// Binary LAS, LAZ and PCD files are read only near the record; the others up to it.
pub fn record<'a>(source: impl Into<Source<'a>>, index: u32, options: &ReadOptions<'_>) -> Result<Vec<Field>> {
    let mut found = Vec::new();
    let mut take = |fields| {
        found = fields;
        Ok(())
    };
    open(source.into(), |input, format| each_record(input, format, &[index], options, &mut take))?;
    Ok(found)
}

/// Hands over the other fields of the records at some indices, which are in ascending order.
pub(crate) fn each_record(
    input: &Input<'_>,
    format: Format,
    indices: &[u32],
    options: &ReadOptions<'_>,
    take: TakeFields<'_>,
) -> Result<()> {
    let mut taken = 0;
    let take = &mut |fields| {
        taken += 1;
        take(fields)
    };
    match formats::record_reader(format) {
        Some(records) => records(input, indices, options, take)?,
        None => {
            let mut colours = Colours(indices, Vec::new());
            stream(input, format, &options.colours(true), &mut colours, None)?;
            let field =
                |colour: [u8; 3]| Field::new("colour", Value::several(colour.map(|c| Value::Integer(c.into()))));
            colours.1.into_iter().try_for_each(|colour| take(Vec::from_iter(colour.map(field))))?;
        }
    }
    indices.get(taken).map_or(Ok(()), |index| Err(no_record(*index)))
}

pub(crate) fn no_record(index: u32) -> crate::Error {
    fault!(Invalid, "there is no record with the index {index}")
}

fn open<T>(source: Source<'_>, work: impl FnOnce(&Input<'_>, Format) -> Result<T>) -> Result<T> {
    Input::open(source)
        .and_then(|input| work(&input, formats::detect(&input)?))
        .map_err(|error| error.in_file(source.name))
}

pub(crate) fn stream(
    input: &Input<'_>,
    format: Format,
    options: &ReadOptions<'_>,
    sink: &mut dyn Sink,
    parts: Option<&mut Vec<Part>>,
) -> Result<Info> {
    let mut output = Output::new(format, input, options, sink, parts);
    formats::read(format, input, &mut output)?;
    output.finish()
}

/// Collects some records in the formats whose points have at most a colour.
struct Colours<'a>(&'a [u32], Vec<Option<[u8; 3]>>);

impl Sink for Colours<'_> {
    fn records(&mut self, records: Records<'_>) {
        let here = self.0[self.1.len()..].iter().map(|&index| (index - records.first) as usize);
        self.1.extend(here.take_while(|&at| at < records.points.len()).map(|at| Some(records.colours?[at])));
    }
}
