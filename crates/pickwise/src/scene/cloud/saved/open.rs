//! Opens a saved index in place.

use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use glam::DVec3;
use twox_hash::XxHash64;

use super::{END, LINE, TRAILER, VERSION};
use crate::bvh::{ImplicitBvh, LEAF, LocalSpace, Packed};
use crate::platform::{Buffer, SharedBytes, zeroed};
use crate::scene::cloud::data::{CloudData, Column};
use crate::scene::cloud::statistics::PROBES;
use crate::{Cloud, Error, Result, check};

/// Clouds that were built earlier, read in place from a mapped file or any other bytes.
///
/// ```
/// use pickwise::{Cloud, IndexWriter, SavedIndex};
///
/// let mut writer = IndexWriter::new(Vec::new())?;
/// writer.add(&Cloud::new(&[[0.0, 0.0, -5.0], [1.0, 0.0, -5.0]])?, b"posts")?;
/// let index = SavedIndex::open(writer.finish()?)?;
/// assert_eq!(index.cloud()?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct SavedIndex {
    bytes: SharedBytes,
    /// Where the table starts, and the checksum of all before it.
    body: (usize, u64),
    /// Each with its note.
    clouds: Vec<(Cloud, Range<usize>)>,
}

impl SavedIndex {
    /// What a saved index starts with.
    pub const MAGIC: [u8; 16] = *b"\x89PICKWISE INDEX\n";

    /// Reads the table of contents and no more, so it is instant at any size. The clouds keep `bytes` alive.
    ///
    /// Bytes that start at a multiple of 64, as a mapped file's do, are used where they are. Others are copied.
    pub fn open(bytes: impl AsRef<[u8]> + Send + Sync + RefUnwindSafe + 'static) -> Result<Self> {
        let owner: SharedBytes = Arc::new(bytes);
        let bytes = (*owner).as_ref();
        let body = find_table(bytes)?;
        let bytes = if bytes.as_ptr().addr().is_multiple_of(LINE) { owner } else { Arc::new(Aligned::copy_of(bytes)?) };
        let mut table = Table { bytes: &bytes, at: body.0, arrays: LINE..body.0 };
        let clouds = table.clouds().ok_or_else(|| refusal("is damaged: its table does not match its arrays"))?;
        Ok(Self { bytes, body, clouds })
    }

    /// Opens a copy of the bytes.
    pub fn copy_of(bytes: &[u8]) -> Result<Self> {
        find_table(bytes)?;
        Self::open(Aligned::copy_of(bytes)?)
    }

    /// Checks every byte against the checksums. Damage that this would find can make a query answer wrongly.
    pub fn verify(&self) -> Result<()> {
        let (end, checksum) = self.body;
        let is_sound = XxHash64::oneshot(0, &(*self.bytes).as_ref()[..end]) == checksum;
        if is_sound { Ok(()) } else { Err(refusal("is damaged: its points do not match their checksum")) }
    }

    /// Each cloud with its note, in the order that they were added.
    pub fn clouds(&self) -> impl ExactSizeIterator<Item = (&Cloud, &[u8])> {
        self.clouds.iter().map(|(cloud, note)| (cloud, &(*self.bytes).as_ref()[note.clone()]))
    }

    /// All its clouds as one, whose indices run on from each to the next.
    pub fn cloud(&self) -> Result<Cloud> {
        let records: u64 = self.clouds.iter().map(|(cloud, _)| cloud.data().records as u64).sum();
        if records > 1 << 31 {
            return Err(refusal(format!("holds {records} points, which is over the limit of 2^31 for one cloud")));
        }
        let (mut shells, mut first) = (Vec::new(), 0);
        for (cloud, _) in &self.clouds {
            for shell in cloud.shells() {
                let mut shell = CloudData { records: records as usize, ..shell.data().clone() };
                shell.indices.first = first;
                shells.push(shell);
            }
            first += cloud.data().records as u32;
        }
        if shells.is_empty() {
            return Err(refusal("holds no cloud"));
        }
        let bounds = self.clouds.iter().filter_map(|(cloud, _)| cloud.bounds()).map(|bounds| bounds.map(DVec3::from));
        let bounds = bounds.reduce(|[min, max], [least, most]| [min.min(least), max.max(most)]).unwrap_or_default();
        Ok(Cloud::of_shells(shells, bounds.map(Into::into)))
    }
}

impl fmt::Debug for SavedIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedIndex").field("clouds", &self.clouds.len()).finish_non_exhaustive()
    }
}

fn refusal(cause: impl Into<String>) -> Error {
    Error::invalid("index", cause)
}

/// Checks the header, the trailer and the table's checksum. Gives the table's start and the checksum of the rest.
fn find_table(bytes: &[u8]) -> Result<(usize, u64)> {
    let Some(rest) = bytes.strip_prefix(&SavedIndex::MAGIC) else {
        return Err(refusal("is not a saved index: it starts with other bytes"));
    };
    let version = rest.first_chunk().map_or(VERSION, |&version| u32::from_le_bytes(version));
    if version != VERSION {
        return Err(refusal(format!("is of version {version}, and this pickwise reads version {VERSION}")));
    }
    let Some(trailer) = bytes.last_chunk::<TRAILER>().filter(|trailer| trailer.ends_with(&END)) else {
        return Err(refusal("is cut short: it lacks its end mark"));
    };
    let [start, body, table, _]: [u64; 4] = bytemuck::cast(*trailer);
    let start = usize::try_from(start).ok().filter(|start| (LINE..=bytes.len() - TRAILER).contains(start));
    match start.filter(|&start| XxHash64::oneshot(0, &bytes[start..bytes.len() - TRAILER / 2]) == table) {
        Some(start) => Ok((start, body)),
        None => Err(refusal("is damaged: its table does not match its checksum")),
    }
}

/// A copy that starts at a multiple of [`LINE`].
struct Aligned(Vec<u8>, Range<usize>);

impl Aligned {
    fn copy_of(bytes: &[u8]) -> Result<Self> {
        let too_large = |_| refusal("is too large to copy: it is past the limit of the memory");
        let mut room: Vec<u8> = zeroed(bytes.len() + LINE).map_err(too_large)?;
        let start = room.as_ptr().addr().wrapping_neg() % LINE;
        room[start..][..bytes.len()].copy_from_slice(bytes);
        Ok(Self(room, start..start + bytes.len()))
    }
}

impl AsRef<[u8]> for Aligned {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1.clone()]
    }
}

/// Reads the table. Each step gives none for a value that no writer gives.
struct Table<'a> {
    bytes: &'a SharedBytes,
    at: usize,
    /// The arrays that have yet to be taken.
    arrays: Range<usize>,
}

impl Table<'_> {
    fn rest(&self) -> &[u8] {
        let bytes = (**self.bytes).as_ref();
        bytes.get(self.at..bytes.len() - TRAILER).unwrap_or_default()
    }

    fn word(&mut self) -> Option<u64> {
        let word = u64::from_le_bytes(*self.rest().first_chunk()?);
        self.at += 8;
        Some(word)
    }

    fn count(&mut self, most: usize) -> Option<usize> {
        usize::try_from(self.word()?).ok().filter(|&count| count <= most)
    }

    fn vector(&mut self) -> Option<DVec3> {
        check::vector("", [self.word()?, self.word()?, self.word()?].map(f64::from_bits)).ok()
    }

    fn array(&mut self, bytes: usize) -> Option<Range<usize>> {
        let start = self.arrays.start;
        let end = start.checked_add(bytes).filter(|&end| end <= self.arrays.end)?;
        self.arrays.start = end.next_multiple_of(LINE);
        Some(start..end)
    }

    fn buffer<T: bytemuck::Pod>(&mut self, len: usize) -> Option<Buffer<T>> {
        Buffer::within(self.bytes, self.array(len.checked_mul(size_of::<T>())?)?)
    }

    fn clouds(&mut self) -> Option<Vec<(Cloud, Range<usize>)>> {
        let mut clouds = Vec::new();
        while !self.rest().is_empty() {
            let (records, bounds) = (self.count(1 << 31)?, [self.vector()?.into(), self.vector()?.into()]);
            let (note, start) = (self.count(self.rest().len())?, self.at);
            self.at += note.next_multiple_of(8);
            let shells = (0..self.count(u8::MAX.into())?).map(|_| self.shell(records)).collect::<Option<Vec<_>>>()?;
            shells.first()?;
            (shells.iter().map(|shell| shell.len as u64).sum::<u64>() <= records as u64).then_some(())?;
            clouds.push((Cloud::of_shells(shells, bounds), start..start + note));
        }
        (self.arrays.start == self.arrays.end).then_some(clouds)
    }

    fn shell(&mut self, records: usize) -> Option<CloudData> {
        let (len, has_classes) = (self.count(records)?, self.count(1)? == 1);
        let (origin, unit, leaves) = (self.vector()?, f64::from_bits(self.word()?), len.div_ceil(LEAF));
        let space = Some(LocalSpace::around(origin, unit)).filter(|space| space.unit == unit && unit.is_finite())?;
        let piles = (0..self.count(leaves)?).map(|_| Some(self.count(leaves)?..self.count(leaves)?));
        let piles = piles.collect::<Option<Vec<_>>>()?;
        piles.iter().flat_map(|pile| [pile.start, pile.end]).is_sorted().then_some(())?;
        let probes = (0..self.count(PROBES)?).map(|_| Some(self.vector()?.as_vec3().to_array()));
        let probes = probes.collect::<Option<Vec<_>>>()?;
        let tree = ImplicitBvh::within(self.bytes, leaves, has_classes, &mut |bytes| self.array(bytes))?;
        let mut column = || self.buffer(leaves * LEAF).map(Column::of);
        let columns = [column()?, column()?, column()?];
        let indices = Packed::from_words(self.buffer(Packed::words_for(len, records))?, records);
        let classes = self.buffer(if has_classes { len } else { 0 })?;
        Some(CloudData {
            tree,
            columns,
            indices,
            classes,
            piles,
            len,
            space,
            records,
            probes,
            coarsest: Default::default(),
        })
    }
}
