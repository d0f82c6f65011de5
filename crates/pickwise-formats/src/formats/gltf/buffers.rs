//! The bytes behind buffer views, fetched when first needed, so that textures are never read.

use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::document::{Document, entry};
use super::meshopt;
use crate::input::{Input, is_relative};
use crate::parse::draco::{self, Unpacked};
use crate::parse::encoding::quote;
use crate::{Error, Result};

pub(super) struct Buffers<'a> {
    pub document: &'a Document,
    input: &'a Input<'a>,
    binary: Option<Range<u64>>,
    embedded: Vec<OnceCell<Vec<u8>>>,
    views: Vec<OnceCell<Vec<u8>>>,
    draco_views: Vec<OnceCell<Unpacked>>,
    used_accessors: Vec<Cell<bool>>,
    stored_bytes: u64,
    /// Views may overlap, be packed, or be applied many times as morph targets, so their sum has a limit.
    spent: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, input: &'a Input<'a>, binary: Option<Range<u64>>) -> Self {
        let uris = document.buffers.iter().filter_map(|buffer| buffer.uri.as_deref());
        let mut files: Vec<PathBuf> =
            uris.flat_map(|uri| companion(input, uri)).flat_map(std::fs::canonicalize).collect();
        files.sort();
        files.dedup();
        let stored_bytes = input.len + files.iter().flat_map(std::fs::metadata).map(|file| file.len()).sum::<u64>();
        let cells = |count: usize| vec![OnceCell::new(); count];
        let (embedded, views) = (cells(document.buffers.len()), cells(document.buffer_views.len()));
        let draco_views = document.buffer_views.iter().map(|_| OnceCell::new()).collect();
        let used_accessors = vec![Cell::new(false); document.accessors.len()];
        Self {
            document,
            input,
            binary,
            embedded,
            views,
            draco_views,
            used_accessors,
            stored_bytes,
            spent: Cell::new(0),
        }
    }

    /// The size of the file and of the buffer files beside it.
    pub fn stored_bytes(&self) -> u64 {
        self.stored_bytes
    }

    /// True the first time that it is asked of an accessor.
    pub fn is_first_use(&self, accessor: usize) -> bool {
        !self.used_accessors[accessor].replace(true)
    }

    /// A view's bytes, unpacked. They are held from then on.
    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = entry(&self.document.buffer_views, index, "buffer view")?;
        let bytes = cached(&self.views[index], || match &view.extensions.meshopt {
            Some(packing) => {
                let packed = self.range(packing.buffer, packing.byte_offset, packing.byte_length, true)?;
                self.spend(meshopt::unpacked_len(packing)?)?;
                meshopt::unpack(packing, &packed)
            }
            None => self.range(view.buffer, view.byte_offset, view.byte_length, true),
        });
        Ok(bytes?)
    }

    /// A view of Draco data, unpacked if it has at most so many vertices and triangles. It is held from then on.
    pub fn draco(&self, index: usize, vertices: u64, triangles: u64) -> Result<&Unpacked> {
        /// Twice what a Gaussian splat takes with all its harmonics.
        const MOST_BYTES_A_VERTEX: u64 = 512;
        cached(entry(&self.draco_views, index, "buffer view")?, || {
            let packed = self.view(index)?;
            let left = Input::allowance(self.stored_bytes) - self.spent.get();
            let bytes = left.min(vertices.saturating_mul(MOST_BYTES_A_VERTEX));
            let limits = draco::Limits { points: vertices, triangles: triangles.min(left / 12), bytes };
            let unpacked = draco::unpack(packed, limits)?;
            self.spend(unpacked.size()).map(|()| unpacked)
        })
    }

    /// Some bytes of a view that is not packed, read afresh.
    pub fn part(&self, index: usize, start: u64, len: u64) -> Result<Vec<u8>> {
        let view = entry(&self.document.buffer_views, index, "buffer view")?;
        self.range(view.buffer, view.byte_offset.saturating_add(start), len, false)
    }

    /// Counts bytes that are held or worked through against the file's allowance.
    pub fn spend(&self, bytes: u64) -> Result<()> {
        let (total, most) = (self.spent.get().saturating_add(bytes), Input::allowance(self.stored_bytes));
        if total > most {
            refuse!(Limit, "the buffer views claim {total} bytes, past the limit of {most} for a file of this size");
        }
        self.spent.set(total);
        Ok(())
    }

    /// `len` bytes of a buffer. They count against the allowance if they are to be `held`.
    fn range(&self, index: usize, start: u64, len: u64, held: bool) -> Result<Vec<u8>> {
        let check = |available: u64| match start.checked_add(len) {
            Some(end) if end <= available => self.spend(if held { len } else { 0 }),
            _ => Err(fault!(
                Invalid,
                "buffer {index} is cut short: a view claims {len} bytes from byte {start}, but there are {available}"
            )),
        };
        match (entry(&self.document.buffers, index, "buffer")?.uri.as_deref(), &self.binary) {
            (Some(uri), _) if is_embedded(uri) => {
                let bytes = cached(&self.embedded[index], || embedded(uri, index))?;
                check(bytes.len() as u64)?;
                Ok(bytes[start as usize..][..len as usize].to_vec())
            }
            (Some(uri), _) => {
                let about = |error: Error| {
                    Error::unnamed(error.kind(), format!("its buffer file {}: {}", quote(uri), error.cause()))
                };
                let path = companion(self.input, uri)?;
                let file = Input::open((&path).into()).map_err(about)?;
                check(file.len).and_then(|()| file.bytes(start, len, "a view")).map_err(about)
            }
            (None, Some(chunk)) if index == 0 => {
                check(chunk.end - chunk.start)?;
                self.input.bytes(chunk.start + start, len, "a buffer view")
            }
            (None, _) => refuse!(Invalid, "buffer {index} has no data: neither a URI nor a binary chunk"),
        }
    }
}

fn cached<T>(cell: &OnceCell<T>, fetch: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => fetch().map(|value| cell.get_or_init(|| value)),
    }
}

fn is_embedded(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

fn embedded(uri: &str, index: usize) -> Result<Vec<u8>> {
    let (kind, data) = uri.split_once(',').unwrap_or((uri, ""));
    let mut data: Vec<u8> = percent_decode_str(data).collect();
    if !kind.ends_with(";base64") {
        return Ok(data);
    }
    data.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    STANDARD_NO_PAD.decode(data).map_err(|_| fault!(Invalid, "the base64 data of buffer {index} is damaged"))
}

/// The file that a buffer's URI names.
fn companion(input: &Input<'_>, uri: &str) -> Result<PathBuf> {
    if is_embedded(uri) || !is_relative(&percent_decode_str(uri).decode_utf8_lossy()) {
        refuse!(
            Unsupported,
            "the buffer {} is not a path relative to the file, and nothing is fetched from elsewhere; put it beside the \
             file, or export a GLB",
            quote(uri)
        );
    }
    let Some(decoded) = input.companion(&percent_decode_str(uri).decode_utf8_lossy()) else {
        refuse!(Unsupported, "the geometry is in a second file, {}; export the model as one GLB file", quote(uri));
    };
    // Some writers leave a percent sign in a name as it is.
    Ok(input.companion(uri).filter(|literal| !decoded.exists() && literal.exists()).unwrap_or(decoded))
}
