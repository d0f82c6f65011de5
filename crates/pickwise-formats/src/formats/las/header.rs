//! The public header block and the variable-length records.

use super::point::Layout;
use crate::Result;
use crate::input::Input;
use crate::parse::scalar::{f64_at, u16_at, u32_at, u64_at, until_nul};

/// The header's size in LAS 1.0 to 1.2, 1.3 and 1.4.
pub(super) const SIZES: [usize; 3] = [227, 235, 375];

pub(super) struct Header {
    pub layout: Layout,
    pub compressed: bool,
    pub count: u64,
    /// The count of LAS 1.4, where the older field says otherwise.
    pub overruled_count: Option<u64>,
    /// Where the points start, and where whatever follows them does.
    pub start: u64,
    pub end: u64,
    /// Where each variable-length record starts, its whole length, and whether it is an extended one.
    pub spans: Vec<(u64, u64, bool)>,
    vlrs: Vec<Vlr>,
}

struct Vlr {
    user: &'static str,
    id: u16,
    data: Vec<u8>,
}

/// The records that are read: the packing, the extra bytes' names, and the coordinate system as keys and as text.
const WANTED: [(&str, u16); 4] =
    [("laszip encoded", 22204), ("LASF_Spec", 4), ("LASF_Projection", 34735), ("LASF_Projection", 2112)];

impl Header {
    pub fn read(input: &Input<'_>) -> Result<Self> {
        let head = input.bytes(0, SIZES[0] as u64, "the LAS header")?;
        let (major, minor, size) = (head[24], head[25], usize::from(u16_at(&head, 94)));
        if major != 1 {
            refuse!(Unsupported, "LAS {major}.{minor} cannot be read; versions 1.0 to 1.4 can");
        }
        let start = u64::from(u32_at(&head, 96));
        if size < SIZES[0] || start < size as u64 {
            refuse!(Invalid, "the header is damaged: it is {size} bytes long, and the points start at byte {start}");
        } else if start > input.len {
            refuse!(Invalid, "the file is cut short: its points start at byte {start}, but there are {}", input.len);
        }
        let head = input.bytes(0, size as u64, "the LAS header")?;
        let triple = |at: usize| [0, 8, 16].map(|axis| f64_at(&head, at + axis));
        let mut header = Self {
            layout: Layout::new(head[104] & 0x3F, u16_at(&head, 105).into(), triple(131), triple(155))?,
            compressed: head[104] & 0xC0 != 0,
            count: u32_at(&head, 107).into(),
            overruled_count: None,
            start,
            end: input.len,
            spans: Vec::new(),
            vlrs: Vec::new(),
        };
        header.read_vlrs(input, size as u64..start, u32_at(&head, 100), false)?;
        if minor >= 3 && size >= SIZES[1] && u16_at(&head, 6) & 2 != 0 {
            // The waveforms are in this file.
            header.ends_by(u64_at(&head, 227));
        }
        if minor >= 4 && size >= SIZES[2] {
            header.take_long_count(u64_at(&head, 247));
            let (extended, count) = (u64_at(&head, 235), u32_at(&head, 243));
            if count > 0 && extended >= start {
                header.ends_by(extended);
                header.read_vlrs(input, extended..input.len, count, true)?;
            }
        }
        if header.count > 0 {
            header.layout.check_scale()?;
        }
        Ok(header)
    }

    pub fn vlr(&self, user: &str, id: u16) -> Option<&[u8]> {
        self.vlrs.iter().find(|vlr| vlr.user == user && vlr.id == id).map(|vlr| &vlr.data[..])
    }

    /// The warning for a file with room for more points than its header counts.
    pub fn undercount(&self, room: u64) -> String {
        format!(
            "the header counts {} points, but the file seems to hold {room}; only those counted were read (LAStools' \
             `lasinfo -repair` corrects a header)",
            self.count
        )
    }

    /// Chooses between the 64-bit count of LAS 1.4 and the legacy one. For point formats 0 to 5 the specification lets
    /// a legacy count that is not zero win, so that all readers agree. Formats 6 to 10 have no legacy count.
    fn take_long_count(&mut self, long: u64) {
        if long == 0 || long == self.count {
            return;
        }
        if self.count == 0 || self.layout.is_extended() || long > u32::MAX.into() {
            self.count = long;
        } else {
            self.overruled_count = Some(long);
        }
    }

    fn ends_by(&mut self, position: u64) {
        if position >= self.start {
            self.end = self.end.min(position);
        }
    }

    /// Writers often get the number of records wrong, so the list simply ends where its room does.
    fn read_vlrs(&mut self, input: &Input<'_>, room: std::ops::Range<u64>, count: u32, extended: bool) -> Result<()> {
        const LARGEST_WANTED: u64 = 1 << 20;
        const MOST: u32 = 100_000;
        let head_size = if extended { 60 } else { 54 };
        let mut at = room.start;
        for _ in 0..count.min(MOST) {
            let Some(left) = room.end.checked_sub(at.saturating_add(head_size)) else { break };
            let head = input.bytes(at, head_size, "a variable-length record")?;
            let len = if extended { u64_at(&head, 20) } else { u16_at(&head, 20).into() };
            if len > left {
                break;
            }
            let wanted =
                WANTED.iter().find(|(user, id)| until_nul(&head[2..18]) == user.as_bytes() && u16_at(&head, 18) == *id);
            if let Some(&(user, id)) =
                wanted.filter(|(user, id)| len <= LARGEST_WANTED && self.vlr(user, *id).is_none())
            {
                self.vlrs.push(Vlr { user, id, data: input.bytes(at + head_size, len, "a variable-length record")? });
            }
            self.spans.push((at, head_size + len, extended));
            at += head_size + len;
        }
        Ok(())
    }
}
