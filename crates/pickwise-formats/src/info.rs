//! What a file turned out to hold. A saved index stores formats and warnings under their names here.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A file format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// ASPRS LAS.
    Las,
    /// LAS packed by LASzip, COPC included.
    Laz,
    /// The Stanford polygon format.
    Ply,
    /// The Point Cloud Library's format.
    Pcd,
    /// ASTM E57.
    E57,
    /// A table of points as text: CSV, TSV, XYZ, ASC, TXT or PTS.
    Text,
    /// glTF 2, as JSON or as GLB.
    Gltf,
    /// Wavefront OBJ.
    Obj,
    /// STL, as text or binary.
    Stl,
    /// A Draco mesh or cloud by itself, outside glTF.
    Draco,
    /// A saved index that does not say what it was made from. `pickwise-io` opens those, and no reader does.
    Index,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Las => "LAS",
            Self::Laz => "LAZ",
            Self::Ply => "PLY",
            Self::Pcd => "PCD",
            Self::E57 => "E57",
            Self::Text => "text",
            Self::Gltf => "glTF",
            Self::Obj => "OBJ",
            Self::Stl => "STL",
            Self::Draco => "Draco",
            Self::Index => "saved index",
        })
    }
}

/// A file's counts and bounds, from its records and never from its header.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// The format that the content showed.
    pub format: Format,
    /// Points that are finite and valid. A mesh's vertices are not points.
    pub points: u64,
    /// Triangles, with n − 2 for a face of n corners, and every instance counted.
    pub triangles: u64,
    /// Records and triangles left out because they are not finite, stand for no data, or are marked as not there.
    pub skipped: u64,
    /// The low corner of the box around all points and triangles; `None` if there are none.
    pub min: Option<[f64; 3]>,
    /// The high corner of that box.
    pub max: Option<[f64; 3]>,
    /// The triangles' total area; `None` if there are none.
    pub area: Option<f64>,
    /// What the user should know about how the file was read.
    pub warnings: Vec<Warning>,
}

impl Info {
    /// That of a file with nothing in it.
    pub fn empty(format: Format) -> Self {
        Self { format, points: 0, triangles: 0, skipped: 0, min: None, max: None, area: None, warnings: Vec::new() }
    }
}

/// The sort of thing that a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum WarningKind {
    /// x and y are degrees, so distances and angles in the cloud are distorted.
    Degrees,
    /// A part of the file was not read or not applied.
    LeftOut,
    /// The file left something open, and the usual reading was taken.
    Assumed,
    /// A count in the file disagrees with its content.
    Mismatch,
}

/// Something odd about a file that was read all the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub kind: WarningKind,
    /// A sentence for the user, without the file's name.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
