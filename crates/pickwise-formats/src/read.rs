//! The ways to read a file without building an index.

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
    let index = u64::from(index);
    open(source.into(), |input, format| {
        let fields = match formats::record_reader(format) {
            Some(record) => record(input, index, options)?,
            None => {
                let mut colour = ColourOf { index, found: None };
                stream(input, format, &options.colours(true), &mut colour, None)?;
                colour.found
            }
        };
        fields.ok_or_else(|| fault!(Invalid, "there is no record with the index {index}"))
    })
}

fn open<T>(source: Source<'_>, work: impl FnOnce(&Input<'_>, Format) -> Result<T>) -> Result<T> {
    Input::open(source)
        .and_then(|input| work(&input, formats::detect(&input)?))
        .map_err(|error| error.in_file(source.name))
}

fn stream(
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

/// Finds one record in the formats whose points have at most a colour.
struct ColourOf {
    index: u64,
    found: Option<Vec<Field>>,
}

impl Sink for ColourOf {
    fn records(&mut self, records: Records<'_>) {
        if let Some(i) = self.index.checked_sub(records.first.into()).filter(|&i| i < records.points.len() as u64) {
            let colour = records.colours.map(|colours| colours[i as usize].map(|c| Value::Integer(c.into())));
            self.found = Some(Vec::from_iter(colour.map(|colour| Field::new("colour", Value::several(colour)))));
        }
    }
}
