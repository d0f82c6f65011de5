//! Where a thing shows: its unhidden place nearest the pointer, or inside a lasso.
//!
//! The search takes one flat facet at a time, nearest first. It casts at the facet's nearest point. If something is in the
//! way, that thing's shadow is cut out of the facet, and the search goes on in what is left. So the answer is exact, and a
//! hidden facet costs about one cast for each triangle in front of it.
//!
//! Where those triangles are smaller than a few pixels, that would cost more than looking at every pixel. There the search
//! goes by a grid of samples instead, and may miss what shows only through a chink less than a pixel wide. So it does behind
//! a scan, which casts no shadow.

mod finder;
mod grid;
mod lasso;
mod search;
mod view;

pub(super) use finder::Finder;
pub(super) use lasso::is_enclosed;
pub(super) use search::{Place, PlaceSearch};
pub(super) use view::View;
