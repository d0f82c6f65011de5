//! The surface that a scan shows.
//!
//! Each point stands for a disc in the plane of its 12 nearest neighbours, as in surface splatting (Zwicker, Pfister,
//! van Baar and Gross 2001). A disc is cut back to where those neighbours reach, and ends at the outline that the points
//! make on screen. Discs are worked out when a ray comes near them, so they cost no memory and no build time.
//!
//! A cloud is a scan if a sample of its points shows flat parts. Any other cloud is bare points.
//!
//! Not every point of a scan has a disc. A stray lies too far from its neighbours' plane, and a star's neighbours have no plane.
//! Foliage and corners have none either, and are told from stars by being about as dense as the cloud's flat parts.

mod cast;
mod disc;
mod leaf;
mod neighbours;
mod patch;
mod probe;
mod splats;

pub(super) use cast::MARGIN;
pub(crate) use cast::{SurfaceCast, SurfaceHit};
pub(crate) use disc::Disc;
pub(crate) use splats::Splat;
