//! Faces and triangle strips.

use super::header::Element;
use crate::Result;
use crate::parse::polygon::Faces;

/// Where an element keeps its corners.
#[derive(Clone, Copy)]
pub(super) struct Corners {
    pub property: usize,
    strips: bool,
}

impl Corners {
    /// `None` for an element that gives no triangles.
    pub fn find(element: &Element) -> Option<Self> {
        let strips = element.is("tristrips");
        if element.count == 0 || !(strips || ["face", "faces", "polygon"].iter().any(|name| element.is(name))) {
            return None;
        }
        let lists = || element.properties.iter().enumerate().filter(|(_, property)| property.length.is_some());
        let named = lists().find(|(_, property)| property.name.to_ascii_lowercase().starts_with("vertex_ind"));
        let (property, _) = named.or_else(|| lists().find(|(_, property)| property.scalar.is_integer()))?;
        Some(Self { property, strips })
    }

    /// Adds a record's faces. `corners` is scratch space.
    pub fn add(self, list: &[f64], vertices: u64, corners: &mut Vec<u32>, faces: &mut Faces) -> Result<()> {
        // -1 ends one strip and starts the next.
        for run in list.split(|&index| self.strips && index == -1.0) {
            corners.clear();
            for &index in run {
                if f64::from(index as u32) != index || index as u64 >= vertices {
                    refuse!(Invalid, "a face uses vertex {index}, but the file's {vertices} are numbered from 0");
                }
                corners.push(index as u32);
            }
            if !self.strips {
                faces.push(corners);
                continue;
            }
            for (i, three) in corners.windows(3).enumerate() {
                faces.push(&[three[0], three[1 + i % 2], three[2 - i % 2]]);
            }
        }
        Ok(())
    }
}
