//! Gaussian splats as PlayCanvas packs them: each is a few bits within the box of its chunk of 256.

use super::body::Row;
use super::header::{Element, Header};
use crate::Result;
use crate::parse::no_data::{LEAST_OPACITY, SKIPPED};
use crate::parse::roles::{find, find_three};

pub(super) struct PackedSplats {
    /// The chunk's properties that give its box, and the splat's that gives its position.
    corners: [[usize; 3]; 2],
    position: usize,
    /// The low byte of the packed colour is the opacity.
    colour: Option<usize>,
    boxes: Vec<[[f64; 3]; 2]>,
}

impl PackedSplats {
    pub fn find(header: &Header, vertex: &Element) -> Option<Self> {
        let names = header.elements.iter().find(|element| element.is("chunk"))?.scalar_names();
        let corners =
            [find_three(&names, ["min_x", "min_y", "min_z"])?, find_three(&names, ["max_x", "max_y", "max_z"])?];
        let [position, colour] = ["packed_position", "packed_color"].map(|name| find(&vertex.scalar_names(), &[name]));
        Some(Self { corners, position: position?, colour, boxes: Vec::new() })
    }

    pub fn add_chunk(&mut self, row: &Row) {
        self.boxes.push(self.corners.map(|corner| corner.map(|property| row.scalar(property))));
    }

    pub fn centre(&self, index: u64, row: &Row) -> Result<[f64; 3]> {
        let Some([low, high]) = self.boxes.get((index / 256) as usize) else {
            refuse!(Invalid, "splat {index} has no chunk: there are only {} before it", self.boxes.len());
        };
        if self.colour.is_some_and(|colour| f64::from(row.scalar(colour) as u32 & 0xFF) / 255.0 < LEAST_OPACITY) {
            return Ok(SKIPPED);
        }
        let bits = row.scalar(self.position) as u32;
        let share = |shift: u32, most: u32| f64::from(bits >> shift & most) / f64::from(most);
        let shares = [share(21, 2047), share(11, 1023), share(0, 2047)];
        Ok([0, 1, 2].map(|axis| low[axis] + shares[axis] * (high[axis] - low[axis])))
    }
}
